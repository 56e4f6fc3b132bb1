/* The guided warm-up: a minute with a trainer, who teaches the two guards and the punish. It plays the duel's own
 * bout, with no rounds, no session and no recording. Nothing here draws. */
#pragma once

#include "view/play/feedback.h"

typedef enum lesson_step {
    LESSON_ATTACK,
    LESSON_HIGH,
    LESSON_LOW,
    LESSON_MIX,
    LESSON_PUNISH,
    LESSON_STEPS
} lesson_step;

enum { LESSON_STEP_FRAMES = 12 * RBK_DUEL_RATE }; /* at most */

typedef struct lesson {
    const rbk_duel_rules *rules;
    rbk_duel_state state;
    rbk_input inputs[RBK_SIDES];
    rbk_event events[8];
    rbk_frame frame; /* the latest */

    lesson_step step; /* LESSON_STEPS once it is over */
    int32_t frames_left, successes;
    int32_t attacks, wait; /* how many the trainer has begun in this step, and the frames until it may again */
    int32_t height;        /* an rbk_duel_height: of the attack that is coming or under way */
    bool paused;
} lesson;

/* `start` is the first frame of a duel. */
void lesson_begin(lesson *self, const rbk_duel_rules *rules, const rbk_duel_state *start);
/* Plays a frame, with the player on the first side. */
void lesson_play(lesson *self, rbk_input input);
/* Then counts what the frame came to, and moves on when the step is learned or its time is up. */
void lesson_judge(lesson *self, const feedback *contacts);

int32_t lesson_successes_wanted(const lesson *self);
bool lesson_step_is_learned(const lesson *self);
/* Whether the trainer's next attack is being announced, or is on its way. */
bool lesson_is_warning(const lesson *self);
/* Whether a hit now would punish the trainer. */
bool lesson_is_open(const lesson *self);
