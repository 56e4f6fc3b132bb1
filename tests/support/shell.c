/* Runs the program, and reads its results. */
#include "support.h"

#include "platform/files.h"
#include "platform/process.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static outcome run_shell(const char *command) {
    const char *program = RUNBACK_PROGRAM, *errors = text_of("/tmp/runback-test-%d.err", (int)getpid());
    const char *script = text_of("PATH='%.*s':\"$PATH\"; exec 2>%s\n%s", (int)(rbk_path_name(program) - program),
                                 program, errors, command);
    rbk_buffer out = {0};
    outcome result = {0};
    must(rbk_program_run((const char *[]){"sh", "-c", script, NULL}, ".", &out, &result.code, &error));
    result.out = out.data ? keep_reachable(out.data) : "";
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
    outcome result = run_shell(text_of_list(format, arguments));
    va_end(arguments);
    return result;
}

outcome shell_exits(int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    outcome result = run_expecting(code, text_of_list(format, arguments));
    va_end(arguments);
    return result;
}

json_t *shell_json(int code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    outcome result = run_expecting(code, text_of_list(format, arguments));
    va_end(arguments);
    json_t *parsed = json_loads(result.out, 0, NULL);
    cr_assert(get_number(parsed, "schema") == RESULTS_SCHEMA, "not results: %.2000s", result.out);
    return keep_reachable(parsed);
}

const json_t *result_row(const json_t *results, const char *ai, const char *opponent) {
    EACH(row, results, "results") {
        if (strcmp(get_text(row, "ai"), ai) == 0 && (!opponent || strcmp(get_text(row, "opponent"), opponent) == 0))
            return row;
    }
    cr_assert_fail("there is no row for %s", ai);
    return NULL;
}

const json_t *predict_row(const char *path, const char *ai) {
    return result_row(shell_json(0, "runback predict '%s' --ai %s --json", path, ai), ai, NULL);
}

const json_t *get_item(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}
