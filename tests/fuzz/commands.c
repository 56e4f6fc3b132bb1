/* Runs the program's commands in this process. This file takes the place of platform/posix/process.c, so no input can
 * start gnuplot or a compiler. */
#include "fuzz.h"

#include "platform/process.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WORDS = 32 };

int run_program(int count, char **arguments); /* cli/main.c's `main` */

/* The sanitizers must keep their signal handlers. */
void ignore_crashes(const char *program, int exit_code);
void ignore_crashes(const char *program, int exit_code) {
    (void)program, (void)exit_code;
}

rbk_status rbk_program_run(const char *const *arguments, const char *folder, rbk_buffer *output, int *exit_code,
                           rbk_error *fault) {
    (void)arguments, (void)folder, (void)output, (void)fault;
    *exit_code = RBK_NOT_INSTALLED;
    return RBK_OK;
}

bool rbk_is_terminal(FILE *stream) {
    (void)stream;
    return false;
}

int run_command(const char *line) {
    char *words[MOST_WORDS + 1] = {0}, *rest = (char *)rbk_arena_print(&texts, "runback %s", line);
    int count = 0;
    while (rest && count < MOST_WORDS)
        words[count++] = strsep(&rest, " ");

    char said[2] = "";
    FILE *output = stdout, *errors = stderr;
    stdout = fopen("/dev/null", "w");
    stderr = fmemopen(said, sizeof said, "w");
    int code = run_program(count, words);
    fclose(stdout);
    fclose(stderr);
    stdout = output;
    stderr = errors;
    require(code != 2 || said[0], "a refusal says why");
    return code;
}
