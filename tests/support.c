#include "support.h"

#include "built_in_agents.h"
#include "platform/files.h"
#include "platform/process.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

rbk_error error;

static rbk_arena arena;
static char scratch[] = "/tmp/runback-test-XXXXXX";

/* Keeps a thing reachable, so that the leak checker passes over it. */
static void *kept(void *thing) {
    *RBK_NEW(&arena, void *, 1) = thing;
    return thing;
}

void assert_holds(const char *text, const char *part, const char *file, int line) {
    cr_assert(strstr(text, part), "%s:%d: \"%s\" is not in:\n%.3000s", file, line, part, text);
}

void assert_failed(rbk_status status, const char *file, int line) {
    cr_assert(status != RBK_OK, "%s:%d: it should have failed", file, line);
}

static const char *formatted(const char *format, va_list arguments) {
    char *text = NULL;
    cr_assert(vasprintf(&text, format, arguments) >= 0);
    return kept(text);
}

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = formatted(format, arguments);
    va_end(arguments);
    return text;
}

void scratch_enter(void) {
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

void scratch_leave(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void write_bytes(const char *path, rbk_bytes bytes) {
    must(rbk_file_write(path, &(rbk_buffer){.data = (char *)bytes.data, .size = bytes.size}, true, &error));
}

void write_text(const char *path, const char *text) {
    write_bytes(path, (rbk_bytes){text, strlen(text)});
}

rbk_bytes read_bytes(const char *path) {
    rbk_buffer contents = {0};
    must(rbk_file_read(path, &contents, &error));
    return (rbk_bytes){kept(contents.data), contents.size};
}

const char *read_text(const char *path) {
    return read_bytes(path).data;
}

const char *replaced(const char *text, const char *old, const char *new) {
    must_hold(text, old);
    const char *at = strstr(text, old);
    return text_of("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

const char *source_path(const char *relative) {
    return text_of("%s/%s", SOURCE_ROOT, relative);
}

const char *shared_path(const char *relative) {
    const char *path = text_of("%s/../shared/%s", SOURCE_ROOT, relative);
    if (!rbk_path_exists(path)) {
        /* Not cr_log_warn: after any warning, Criterion exits 1. */
        fprintf(stderr, "skipped: there is no ../shared/%s\n", relative);
        cr_skip_test();
    }
    return path;
}

static outcome run_shell(const char *command) {
    const char *program = RUNBACK_PROGRAM, *errors = text_of("/tmp/runback-test-%d.err", (int)getpid());
    const char *script = text_of("PATH='%.*s':\"$PATH\"; exec 2>%s\n%s", (int)(rbk_path_name(program) - program),
                                 program, errors, command);
    rbk_buffer out = {0};
    outcome result = {0};
    must(rbk_program_run((const char *[]){"sh", "-c", script, NULL}, ".", &out, &result.code, &error));
    result.out = out.data ? kept(out.data) : "";
    result.err = read_text(errors);
    remove(errors);
    cr_assert(!strstr(result.err, "Sanitizer") && !strstr(result.err, "runtime error"), "%s\n%.3000s", command,
              result.err);
    return result;
}

static outcome run_expecting(int code, const char *command) {
    outcome result = run_shell(command);
    cr_assert(result.code == code, "`%s` exited %d, not %d:\n%.2000s%.2000s", command, result.code, code, result.out,
              result.err);
    return result;
}

outcome shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    outcome result = run_shell(formatted(format, arguments));
    va_end(arguments);
    return result;
}

outcome shell_exits(int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    outcome result = run_expecting(code, formatted(format, arguments));
    va_end(arguments);
    return result;
}

json_t *shell_json(int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    outcome result = run_expecting(code, formatted(format, arguments));
    va_end(arguments);
    json_t *parsed = json_loads(result.out, 0, NULL);
    cr_assert(get_number(parsed, "schema") == RESULTS_SCHEMA, "not results: %.2000s", result.out);
    return kept(parsed);
}

const json_t *result_row(const json_t *results, const char *ai, const char *opponent) {
    EACH(row, results, "results") {
        if (strcmp(get_text(row, "ai"), ai) == 0 && (!opponent || strcmp(get_text(row, "opponent"), opponent) == 0))
            return row;
    }
    cr_assert_fail("there is no row for %s", ai);
    return NULL;
}

const rbk_game *open_game(const char *name, const char *settings) {
    rbk_option items[16];
    int32_t count = 0;
    for (char *word = strtok((char *)text_of("%s", settings), " "); word; word = strtok(NULL, " "))
        must(rbk_option_parse(word, &arena, &items[count++], &error));
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_game_find(name, 0, &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(api, (rbk_options){items, count}, data, &game, &error));
    return kept(game);
}

const rbk_game *open_duel(const char *settings) {
    return open_game("duel", settings);
}

rbk_session *open_session(const rbk_game *game, const char *first, const char *second, uint64_t seed) {
    rbk_session_config config = {.game = game, .seed = seed};
    const char *specs[] = {first, second};
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (specs[side]) {
            must(rbk_agent_open(&built_in_catalog, specs[side], game, &config.agents[side], &error));
            kept(config.agents[side]);
        }
    rbk_session *session = NULL;
    must(rbk_session_create(&config, &session, &error));
    return kept(session);
}
