#include "platform/system.h"

#include <runback/random.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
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
    if (pipe2(ends, O_CLOEXEC) != 0)
        return rbk_fail_system(error, arguments[0], "start it");
    pid_t child = fork();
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

typedef struct worker {
    pthread_t thread;
    void *(*work)(void *user);
    void *user;
} worker;

static void *run_worker(void *argument) {
    const worker *self = argument;
    rbk_crash_guard(self->work, self->user);
    return NULL;
}

static bool start_worker(worker *self, void *(*work)(void *user), void *user) {
    *self = (worker){.work = work, .user = user};
    return pthread_create(&self->thread, NULL, run_worker, self) == 0;
}

void rbk_threads_run(void *(*work)(void *user), void *const *users, int32_t count) {
    worker *threads = calloc((size_t)count, sizeof *threads);
    int32_t started = 1;
    while (threads && started < count && start_worker(&threads[started], work, users[started]))
        started++;
    work(users[0]);
    for (int32_t i = started; i < count; i++) /* those that the system had no thread for */
        work(users[i]);
    for (int32_t i = 1; i < started; i++)
        pthread_join(threads[i].thread, NULL);
    free(threads);
}

rbk_status rbk_library_function(const char *path, const char *name, rbk_function **function, rbk_error *error) {
    char *whole_path = realpath(path, NULL);
    if (!whole_path)
        return rbk_fail_system(error, path, "load it");
    void *library = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    free(whole_path);
    if (!library)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: cannot load it: %s", path, dlerror());
    void *symbol = dlsym(library, name);
    dlclose(library);
    if (!symbol)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: it exports no function %s", path, name);
    memcpy((void *)function, (const void *)&symbol, sizeof symbol); /* C has no cast between the two */
    return RBK_OK;
}

int32_t rbk_core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int32_t)count : 1;
}

bool rbk_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

static int64_t read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t rbk_clock_nanoseconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

int64_t rbk_clock_cpu_nanoseconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

void rbk_clock_print(char *text, size_t size, const char *format) {
    time_t now = time(NULL);
    struct tm local;
    if (!localtime_r(&now, &local) || strftime(text, size, format, &local) == 0)
        text[0] = '\0';
}

uint64_t rbk_entropy(void) {
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof bits) == 0)
        return bits;
    return rbk_random_stream((uint64_t)read_clock(CLOCK_REALTIME), (uint64_t)getpid()).state;
}

static atomic_bool interrupted; /* a signal handler can reach nothing but a global */

static void note_interrupt(int number) {
    (void)number;
    interrupted = true;
}

void rbk_interrupt_catch(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool rbk_interrupted(void) {
    return interrupted;
}
