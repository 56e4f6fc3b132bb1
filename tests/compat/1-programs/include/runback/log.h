/* For a game that keeps its own loop: a few calls record it, and two more replay it.
 *
 * The game's state is an array or a struct of 32-bit fields, each an int32_t or a float. */
#ifndef RUNBACK_LOG_H
#define RUNBACK_LOG_H

#include <runback/recording.h>

RBK_BEGIN

/* What it points to must last until the log closes. */
typedef struct rbk_log_config {
    const char *path;
    bool replace; /* otherwise an existing file is an error */
    const char *game;
    int32_t revision; /* from 1; raise it when a change to the game changes results */
    /* The observation and the facts are not needed. With no contexts or categories, there is one of each. */
    rbk_game_info info;
    uint64_t seed;
    rbk_side sides[RBK_SIDES];
    rbk_options settings, tags;
} rbk_log_config;

typedef struct rbk_log rbk_log;

/* `start` is the state before the first frame. The file is written every second, so a crash loses no more. */
RBK_API rbk_status rbk_log_open(const rbk_log_config *config, const void *start, rbk_log **log, rbk_error *error);

/* These four tell what happens during a frame. A mistake in them is reported by the rbk_log_frame that ends it. */
RBK_API void rbk_log_action(rbk_log *log, int32_t actor, int32_t target, int32_t context, int32_t action);
/* Of the actor's latest action. */
RBK_API void rbk_log_result(rbk_log *log, int32_t actor, rbk_result result, int32_t damage);
/* What the game's own AI expected of the actor's latest action, before it knew: a weight for each action. */
RBK_API void rbk_log_prediction(rbk_log *log, int32_t actor, const uint32_t *weights);
/* `winner` is a side, or RBK_NOBODY for a draw. */
RBK_API void rbk_log_match_end(rbk_log *log, int32_t winner);

/* Ends a frame: each seat's input, and the state that came of it. */
RBK_API rbk_status rbk_log_frame(rbk_log *log, const rbk_input *inputs, const void *state, rbk_error *error);

/* Completes the recording, and frees the log even if that fails. */
RBK_API rbk_status rbk_log_close(rbk_log *log, rbk_error *error);

typedef struct rbk_playback rbk_playback;

/* Fails unless the recording has the fields and seats of `info`. */
RBK_API rbk_status rbk_playback_open(const char *path, const rbk_game_info *info, rbk_playback **playback,
                                     rbk_error *error);
/* For the seed and the settings to start from. */
RBK_API const rbk_header *rbk_playback_header(const rbk_playback *playback);

/* Gives each seat's input for the next frame; or false at the end. */
RBK_API bool rbk_playback_inputs(rbk_playback *playback, rbk_input *inputs);
/* Checks the state that came of them, or before any, the starting state. A difference is RBK_ERROR_MISMATCH, and its
 * message names the frame, the field and both values. */
RBK_API rbk_status rbk_playback_check(rbk_playback *playback, const void *state, rbk_error *error);

/* Frees it. Fails if the inputs ran out because the recording is cut short or damaged. */
RBK_API rbk_status rbk_playback_close(rbk_playback *playback, rbk_error *error);

RBK_END
#endif
