/* A `.scenario` file, read and checked against its game. */
#pragma once

#include "adapters/agent_spec.h"

#include <runback/script.h>

typedef enum subject { SUBJECT_FIELD, SUBJECT_PREDICTION, SUBJECT_RESULT } subject;

/* A number that must lie from `low` to `high`: a field's value, or how many of some attacks went a certain way. */
typedef struct expectation {
    int32_t line;
    const char *text; /* as written */
    subject about;
    int32_t low, high;
    int32_t percent; /* of the seeds */
    int32_t frame, field;
    const char *noun;         /* the attacks, as the file calls them */
    int32_t action, category; /* RBK_NOBODY for any */
    int32_t skipped, counted; /* attacks */
    int32_t result;           /* an rbk_result */
    bool is_float;            /* so the bounds are ranks */
} expectation;

/* A whole number that sorts as the float with these bits does. */
static inline int32_t float_rank(int32_t bits) {
    return bits < 0 ? -(bits & INT32_MAX) : bits;
}

typedef struct scenario {
    const char *name;
    rbk_game *game;
    int32_t seeds, frames;
    int32_t side;                   /* the AI's, from 0 */
    const rbk_agent_spec *opponent; /* the other side's agent, or NULL if it follows `script` */
    rbk_script script;
    rbk_buffer script_text; /* the script's lines, each where it stands in the file */
    rbk_buffer expectations;
    rbk_arena arena;
} scenario;

/* Opens a game of its own, with the file's settings on top of those of `game`. Start from zeroes, and free the
 * scenario whatever this returns. */
rbk_status scenario_load(scenario *self, rbk_file file, const rbk_catalog *catalog, const rbk_game *game,
                         rbk_error *error);
void scenario_free(scenario *self);

/* Reads a line that starts with `frame` or `after`, and leaves `text` to the caller. */
rbk_status expectation_parse(const rbk_line *line, const rbk_game_info *info, rbk_arena *arena, expectation *expected,
                             rbk_error *error);
