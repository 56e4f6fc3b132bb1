#include "platform/process.h"

#include "platform/files.h"
#include "platform/posix/fork.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become_program(const char *const *arguments, const char *folder, int output) {
    int nothing = open("/dev/null", O_RDONLY);
    if (nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0 && chdir(folder) == 0)
        execvp(arguments[0], (char *const *)arguments);
    _exit(RBK_NOT_INSTALLED);
}

rbk_status rbk_program_run(const char *const *arguments, const char *folder, rbk_buffer *output, int *exit_code,
                           rbk_error *error) {
    int ends[2];
    if (!rbk_pipe_make(ends))
        return rbk_fail_system(error, arguments[0], "start it");
    pid_t child = rbk_fork();
    if (child == 0)
        become_program(arguments, folder, ends[1]);
    rbk_status status = child < 0 ? rbk_fail_system(error, arguments[0], "start it") : RBK_OK;
    close(ends[1]);
    char block[4096];
    for (ssize_t size = 1; size > 0 || (size < 0 && errno == EINTR);)
        if ((size = read(ends[0], block, sizeof block)) > 0)
            rbk_buffer_add(output, block, (size_t)size);
    close(ends[0]);
    int outcome = 0;
    while (child > 0 && waitpid(child, &outcome, 0) < 0 && errno == EINTR) {
    }
    *exit_code = WIFEXITED(outcome) ? WEXITSTATUS(outcome) : -1;
    return status;
}

bool rbk_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}
