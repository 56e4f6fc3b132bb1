/* Rewrites the frames of a recording whose rules can't be run any more as frames of today's game, matching by name. */
#pragma once

#include <runback/recording.h>

typedef struct old_frames {
    const rbk_game_info *then;
    const rbk_game *today;
    int32_t *fields;                  /* the recording's for each of today's, or RBK_NOBODY */
    int32_t *actions, *contexts;      /* today's for each of the recording's, or RBK_NOBODY */
    int32_t buttons[RBK_MAX_BUTTONS]; /* likewise */
    int32_t *state;                   /* a field that the recording lacks keeps its value of frame 0 */
    rbk_input *inputs;
    rbk_events events;
} old_frames;

rbk_status old_frames_start(old_frames *self, const rbk_header *header, const rbk_game *today, rbk_arena *arena,
                            rbk_error *error);

/* It lasts until the next call. Actions that have gone are left out, and so is a state that today's game can't be in.
 */
rbk_frame old_frames_rewrite(old_frames *self, const rbk_frame *recorded);
