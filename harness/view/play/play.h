/* The inside of `play`. */
#pragma once

#include "run/scorecard.h"
#include "view/pacer.h"
#include "view/play/controls.h"
#include "view/play/journal.h"
#include "view/play/lesson.h"
#include "view/play/tap_buffer.h"
#include "view/scene/drawing.h"
#include "view/scene/scene.h"
#include "view/sound.h"
#include "view/view.h"

#include <runback/recording.h>

typedef enum screen {
    SCREEN_TITLE,
    SCREEN_SELECT,
    SCREEN_LESSON,
    SCREEN_BRIEFING,
    SCREEN_FIGHT,
    SCREEN_PAUSE,
    SCREEN_RESULT,
    SCREEN_CONTROLS,
    SCREEN_QUESTION,
    SCREEN_THANKS,
    SCREEN_CLOSED
} screen;

enum { PICK_COUNT = 3 };                               /* the two fighters and the stage */
enum { WARM_UP, FIRST_PART, SECOND_PART, PART_COUNT }; /* of a blind playtest */
enum { QUESTION_COUNT = 3, ANSWER_NEITHER = 2, INTRO_FRAMES = 80 };

/* One session and its recording. */
typedef struct fight {
    const char *path;
    rbk_agent *agent; /* NULL between two people */
    rbk_session *session;
    rbk_writer *writer;
    scorer score;
} fight;

/* A setting that the select screen changes. */
typedef struct pick {
    rbk_names choices;
    int32_t chosen;
} pick;

typedef struct play {
    const play_config *config;
    play_result *result;
    canvas *surface;
    audio_device *audio;
    gamepads *gamepads;
    controls controls;
    pacer clock;
    journal *journal; /* NULL unless it may have to be resumed */
    bool resuming;
    rbk_arena arena;

    screen screen, before_controls;
    int32_t cursor, column;
    bool rebinding, two_people, thoughts;
    bool has_pointer;   /* the first motion only says where the pointer rests as the window opens */
    const char *notice; /* shown on the controls screen */

    rbk_game *game;
    rbk_session *backdrop; /* its first frame stands behind the menus */
    int32_t intro;         /* frames for which the game is still held before a round */

    bool is_duel; /* it has a select screen and a scene */
    pick picks[PICK_COUNT];
    camera camera;
    rbk_buffer sparks;
    feedback feedback;
    tap_buffer taps[RBK_SIDES];
    lesson lesson;

    rbk_drawing drawing; /* any other game's picture of the shown frame */
    rbk_buffer shapes;

    fight fights[PART_COUNT]; /* outside a playtest, only the first is used */
    int32_t part, sessions_begun;
    const char *stem, *participant, *players[RBK_SIDES];
    bool swapped;                                  /* the second blind AI goes first */
    int32_t answers[QUESTION_COUNT], answer_count; /* 0 for the first opponent, 1 for the second, or neither */
} play;

/* play.c */
rbk_status play_open(play *self, const play_config *config, play_result *result, rbk_error *error);
/* Handles the events that are waiting, and plays the frames that are due by `now`, in nanoseconds. */
rbk_status play_update(play *self, int64_t now, rbk_error *error);
/* Straight after play_open: goes through the journal, pauses any fight, and from then on adds to it. */
rbk_status play_resume(play *self, journal *earlier, rbk_error *error);
void play_draw(play *self);
/* Completes the recordings, even after a failure. */
rbk_status play_close(play *self, rbk_error *error);
/* The options, then `more`, in the arena. */
rbk_options play_join_options(play *self, rbk_options options, const rbk_option *more, int32_t count);

static inline bool play_is_blind(const play *self) {
    return self->config->blind[0] != NULL;
}

static inline const rbk_session *play_shown_session(const play *self) {
    const rbk_session *session = self->fights[self->part].session;
    return session ? session : self->backdrop;
}

static inline const rbk_frame *play_shown_frame(const play *self) {
    return self->screen == SCREEN_LESSON ? &self->lesson.frame : rbk_session_frame(play_shown_session(self));
}

/* picks.c */
rbk_status picks_prepare(play *self, rbk_error *error);
/* Opens the game, with the picks if it is the duel. */
rbk_status picks_apply(play *self, rbk_error *error);

/* fight.c */
uint64_t fight_next_seed(const play *self);
/* Checks that every opponent can play, and plans the recordings. */
rbk_status fights_plan(play *self, rbk_error *error);
rbk_status fight_begin(play *self, rbk_error *error);
rbk_status fight_step(play *self, rbk_error *error);
rbk_status fights_finish(play *self, rbk_error *error);
const char *fight_name(const play *self, int32_t side);

/* duel_effects.c */
/* As controls_take, with taps buffered. */
rbk_input duel_input(play *self, int32_t side, bool alone);
/* Call it after every frame. */
void duel_effects_note(play *self, const rbk_frame *frame);
void duel_effects_clear(play *self);

/* lesson_screen.c */
void lesson_screen_open(play *self);
void lesson_screen_handle(play *self, const input_event *event);
void lesson_screen_advance(play *self);
void lesson_screen_draw(play *self, const scene *shown);

/* fight_screen.c */
void fight_screen_draw(play *self);

/* recordings.c */
/* Settles the recordings' names and, in a playtest, the order. */
rbk_status fights_name_recordings(play *self, rbk_error *error);
rbk_status fight_open_recording(play *self, fight *next, rbk_header *header, rbk_error *error);
/* Completes the part's recording, and adds it to the result. */
rbk_status fight_finish_recording(play *self, int32_t part, rbk_error *error);

/* blind_playtest.c */
extern const char *const blind_part_names[PART_COUNT];
/* Settles the participant's id, their name if they gave none, and the order. */
void blind_enrol(play *self, const char *folder);
const char *blind_opponent(const play *self, int32_t part);
/* The answers as the part's recording keeps them, in the room given. */
rbk_options blind_answers(const play *self, int32_t part, rbk_option answers[QUESTION_COUNT]);

/* menus.c */
void screen_go(play *self, screen next);
rbk_status menu_handle(play *self, const input_event *event, rbk_error *error);
/* The item under the pointer, or RBK_NOBODY. */
int32_t menu_item_at(const play *self, point2 pointer);
void menu_draw(play *self);

/* controls_screen.c */
void controls_screen_handle(play *self, const input_event *event);
void controls_screen_draw(play *self);
void draw_control_hints(play *self);
