/* What the tests share. Criterion runs each test in a process of its own; all that these hand out lasts until then. */
#pragma once

#include "built_in_agents.h"
#include "reports/results.h"

#include <runback/recording.h>

#include <criterion/criterion.h>
#include <stdarg.h>

extern rbk_error error;
extern rbk_arena test_arena;
/* So that the leak checker passes over it. */
void *keep_reachable(void *thing);

#define must(call) cr_assert((call) == RBK_OK, "%s", error.message)
#define must_hold(text, part) assert_holds((text), (part), __FILE__, __LINE__)
#define must_fail(call, part) (assert_failed((call), __FILE__, __LINE__), must_hold(error.message, part))
void assert_holds(const char *text, const char *part, const char *file, int line);
void assert_failed(rbk_status status, const char *file, int line);

const char *text_of(const char *format, ...) RBK_PRINTF(1);
const char *text_of_list(const char *format, va_list arguments);
const char *replaced(const char *text, const char *old, const char *new);
int32_t occurrences(const char *text, const char *part);

/* Moves into an empty folder that is removed afterwards: `TestSuite(name, IN_SCRATCH);` */
void scratch_enter(void);
void scratch_leave(void);
#define IN_SCRATCH .init = scratch_enter, .fini = scratch_leave

void write_text(const char *path, const char *text);
void write_bytes(const char *path, rbk_bytes bytes);
/* With a NUL after them. */
rbk_bytes read_bytes(const char *path);
const char *read_text(const char *path);

const char *source_path(const char *relative);
/* A path in the `shared` folder beside the checkout. Without it the test is skipped. */
const char *shared_path(const char *relative);

typedef struct outcome {
    int code;
    const char *out, *err;
} outcome;

/* Runs a shell command in which `runback` is the program under test. */
outcome shell(const char *format, ...) RBK_PRINTF(1);
/* The same, for one that must exit with `code`; and for one that must also print JSON. */
outcome shell_exits(int code, const char *format, ...) RBK_PRINTF(2);
json_t *shell_json(int code, const char *format, ...) RBK_PRINTF(2);
/* The `results` row of an AI; and of an opponent, unless that is NULL. */
const json_t *result_row(const json_t *results, const char *ai, const char *opponent);
/* Runs `predict`, and gives the AI's row. */
const json_t *predict_row(const char *path, const char *ai);
/* An item of the array under the key, or NULL. */
const json_t *get_item(const json_t *object, const char *key, size_t index);

/* `settings` are KEY=VALUE, parted by spaces. */
const rbk_game *open_game(const char *name, const char *settings);
const rbk_game *open_duel(const char *settings);
/* Either agent may be NULL. */
rbk_session *open_session(const rbk_game *game, const char *first, const char *second, uint64_t seed);
void play_frames(rbk_session *session, int32_t frames);
/* A hash of the frame's state, inputs and events. */
uint64_t frame_digest(const rbk_game_info *info, const rbk_frame *frame, uint64_t seed);

/* An agent for the duel, outside any session. A mind is the `self` that its `create` makes. */
rbk_agent *open_agent(const char *spec);
void *new_mind(const rbk_agent *agent);
rbk_bytes saved_mind(const rbk_agent *agent, const void *mind, rbk_save_kind kind);
/* Whether they save to the same bytes. */
bool minds_alike(const rbk_agent *agent, const void *first, const void *second, rbk_save_kind kind);
