/* The parts of a game in a child process. */
#pragma once

#include <runback/controls.h>
#include <runback/pack.h>

enum { RBK_EXEC_GAME_PROTOCOL = 1 };

/* Where an observed field comes from. */
typedef struct rbk_exec_source {
    int32_t fields[RBK_SIDES]; /* in the state, for each observing seat */
    bool is_late;              /* it is the opponent's */
} rbk_exec_source;

/* A child's answer to `hello`. These are the `rules` of its game. */
typedef struct rbk_exec_description {
    const char *name;
    int32_t revision;
    rbk_options defaults;
    bool saves, draws, takes_turns;
    rbk_game_info info;
    rbk_move *moves;
    rbk_controls controls;
    rbk_cpu cpu;

    /* Only for a game without controls. */
    rbk_exec_source *sources; /* one for each observed field */
    bool has_score;
    int32_t scores[RBK_SIDES]; /* fields */

    rbk_arena arena;
} rbk_exec_description;

/* exec_description.c */

/* `game` comes in as zeroes. Free its arena whatever this returns. */
rbk_status rbk_exec_description_read(rbk_unpacked *in, const rbk_value *hello, rbk_exec_description *game,
                                     rbk_error *error);
/* Whether one table of calls serves both. */
bool rbk_exec_same_table(const rbk_exec_description *a, const rbk_exec_description *b);
/* Whether their fields, inputs and events mean the same. */
bool rbk_exec_same_names(const rbk_exec_description *a, const rbk_exec_description *b);

/* exec_observation.c: what Runback works out for a game without controls. */

rbk_status rbk_exec_observation_plan(rbk_exec_description *game, rbk_error *error);
void rbk_exec_observe(const void *rules, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation);
int32_t rbk_exec_score(const void *rules, const int32_t *state, int32_t side);
rbk_input rbk_exec_perform(const void *rules, int32_t seat, int32_t action);

/* exec_replies.c: like the getters of pack.h, these note their faults in `in`. */

/* Which of the `choices`, parted by spaces, the text is. Otherwise 0, and the fault is noted. */
int32_t rbk_exec_get_choice(rbk_unpacked *in, const rbk_value *value, const char *choices, const char *fault);
rbk_input rbk_exec_get_input(rbk_unpacked *in, const rbk_value *value, const rbk_game_info *info);
void rbk_exec_get_fields(rbk_unpacked *in, const rbk_value *values, rbk_fields fields, int32_t *state);
void rbk_exec_get_events(rbk_unpacked *in, const rbk_value *values, const rbk_game_info *info, rbk_events *events);
/* `pixels` keeps the picture, if there is one. */
void rbk_exec_get_drawing(rbk_unpacked *in, const rbk_value *map, rbk_buffer *pixels, rbk_drawing *drawing);
