#include "platform/process.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/posix/fork.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { INPUT, OUTPUT, ERRORS, LAUNCH, PIPES }; /* LAUNCH carries errno if the program can't be run */
enum { READ, WRITE };
enum { DEFAULT_TIMEOUT = 10000, MAX_TIMEOUT = 86400000, GRACE = 1000, SLICE = 50 }; /* milliseconds */
enum { MILLISECOND = 1000000, BLOCK = 1 << 16, TAIL = 500, FLOOD_MIB = 64 };

struct rbk_child {
    const char *const *arguments; /* only while it starts */
    int pipes[PIPES][2], log;
    int32_t timeout;
    pthread_t keeper;
    bool kept;
    atomic_int id;
    atomic_bool ended;
    siginfo_t ending; /* set before `ended` */
    size_t traffic;   /* bytes read in this exchange */
    char tail[TAIL + 1];
};

static void shut(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void report_errno(const rbk_child *child) {
    int number = errno;
    while (write(child->pipes[LAUNCH][WRITE], &number, sizeof number) < 0 && errno == EINTR) {
    }
}

static _Noreturn void become_program(const rbk_child *child, pid_t parent) {
    bool ready = setpgid(0, 0) == 0;
#ifdef __linux__
    ready = ready && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
#endif
    for (int i = INPUT; ready && i <= ERRORS; i++)
        ready = dup2(child->pipes[i][i == INPUT ? READ : WRITE], i) >= 0 && fcntl(i, F_SETFD, 0) == 0;
    if (ready && getppid() == parent)
        execvp(child->arguments[0], (char *const *)child->arguments);
    report_errno(child);
    _exit(RBK_NOT_INSTALLED);
}

/* The death signal comes when the *thread* that forked ends, so each child has a thread that outlives it. The child
 * is left unreaped, so that nothing else can take its number before its group is killed. */
static void *keep(void *user) {
    rbk_child *child = user;
    pid_t parent = getpid(), id = rbk_fork();
    if (id == 0)
        become_program(child, parent);
    if (id < 0)
        report_errno(child);
    child->id = id;
    shut(&child->pipes[OUTPUT][WRITE]);
    shut(&child->pipes[ERRORS][WRITE]);
    shut(&child->pipes[LAUNCH][WRITE]);
    while (id > 0 && waitid(P_PID, (id_t)id, &child->ending, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
    child->ended = true;
    return NULL;
}

static rbk_status read_environment(rbk_child *child, rbk_error *error) {
    const char *timeout = getenv("RUNBACK_EXEC_TIMEOUT"), *log = getenv("RUNBACK_EXEC_LOG");
    if (timeout && *timeout)
        RBK_TRY(rbk_word_thousandths(timeout, "RUNBACK_EXEC_TIMEOUT", 1, MAX_TIMEOUT, &child->timeout, error));
    if (!log || !*log)
        return RBK_OK;
    child->log = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    return child->log < 0 ? rbk_fail_system(error, log, "write it") : RBK_OK;
}

/* The input's reading end stays open here too, so that writing to a dead child never raises SIGPIPE. */
static rbk_status launch(rbk_child *child, rbk_error *error) {
    bool ready = true;
    for (int i = 0; ready && i < PIPES; i++)
        ready = rbk_pipe_make(child->pipes[i]) &&
                (i == LAUNCH || fcntl(child->pipes[i][i == INPUT ? WRITE : READ], F_SETFL, O_NONBLOCK) == 0);
    int number = ready ? pthread_create(&child->keeper, NULL, keep, child) : errno;
    child->kept = ready && number == 0;
    while (child->kept) {
        ssize_t size = read(child->pipes[LAUNCH][READ], &number, sizeof number);
        if (size == 0 || (size < 0 && errno != EINTR))
            break;
    }
    shut(&child->pipes[LAUNCH][READ]);
    if (child->kept && number == 0)
        return RBK_OK;
    errno = number;
    rbk_fail_system(error, child->arguments[0], "start it");
    return error->status = RBK_ERROR_AGENT;
}

rbk_status rbk_child_start(const char *const *arguments, rbk_child **started, rbk_error *error) {
    rbk_child *child = *started = calloc(1, sizeof *child);
    if (!child)
        return rbk_fail_memory(error);
    child->arguments = arguments;
    child->timeout = DEFAULT_TIMEOUT;
    child->log = -1;
    for (int i = 0; i < PIPES; i++)
        child->pipes[i][READ] = child->pipes[i][WRITE] = -1;
    RBK_TRY(read_environment(child, error));
    return launch(child, error);
}

static void keep_errors(rbk_child *child, const char *text, size_t size) {
    if (child->log >= 0 && write(child->log, text, size) < 0)
        shut(&child->log);
    size_t added = size < TAIL ? size : TAIL, had = strlen(child->tail);
    size_t kept = had < TAIL - added ? had : TAIL - added;
    memmove(child->tail, child->tail + had - kept, kept);
    for (const char *at = text + size - added; at < text + size; at++)
        child->tail[kept++] = (char)(*at ? *at : ' ');
    child->tail[kept] = '\0';
}

/* Reads what is waiting, and says whether there was any. Output is dropped if there is no `reply`. */
static bool take(rbk_child *child, int stream, rbk_buffer *reply) {
    char block[BLOCK];
    int *descriptor = &child->pipes[stream][READ];
    ssize_t size = *descriptor < 0 ? 0 : read(*descriptor, block, sizeof block);
    if (size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN))
        shut(descriptor);
    if (size <= 0)
        return false;
    child->traffic += (size_t)size;
    if (stream == ERRORS)
        keep_errors(child, block, (size_t)size);
    else if (reply)
        rbk_buffer_add(reply, block, (size_t)size);
    return true;
}

/* A quick child answers sooner than a sleeping core wakes, so look for a moment before sleeping. */
static void wait_for(struct pollfd *pipes, nfds_t count, int64_t start, int milliseconds) {
    enum { EAGER_NANOSECONDS = 100000 };
    while (poll(pipes, count, 0) == 0) {
        if (rbk_clock_nanoseconds() - start > EAGER_NANOSECONDS) {
            poll(pipes, count, milliseconds);
            return;
        }
        sched_yield();
    }
}

/* Waits a little for any pipe, reads, and returns the nanoseconds to charge: time spent suspended doesn't count. */
static int64_t attend(rbk_child *child, bool sending, rbk_buffer *reply) {
    struct pollfd waits[] = {{sending ? child->pipes[INPUT][WRITE] : -1, POLLOUT, 0},
                             {child->pipes[OUTPUT][READ], POLLIN, 0},
                             {child->pipes[ERRORS][READ], POLLIN, 0}};
    int64_t start = rbk_clock_nanoseconds(), most = (int64_t)4 * SLICE * MILLISECOND;
    wait_for(waits, RBK_COUNT(waits), start, waits[OUTPUT].fd < 0 ? 1 : SLICE);
    for (int i = OUTPUT; i <= ERRORS; i++)
        if (waits[i].revents)
            take(child, i, reply);
    int64_t spent = rbk_clock_nanoseconds() - start;
    return spent < most ? spent : most;
}

static rbk_status fail_ended(const rbk_child *child, rbk_error *error) {
    int number = child->ending.si_status;
    if (child->ending.si_code == CLD_KILLED || child->ending.si_code == CLD_DUMPED)
        return rbk_fail(error, RBK_ERROR_AGENT, "it was killed by signal %d (%s)", number, strsignal(number));
    return rbk_fail(error, RBK_ERROR_AGENT, "it exited with code %d", number);
}

static rbk_status check_limits(const rbk_child *child, int64_t spent, const rbk_buffer *reply, rbk_error *error) {
    if (child->traffic > (size_t)FLOOD_MIB << 20)
        return rbk_fail(error, RBK_ERROR_AGENT, "it flooded its standard %s, past the limit of %d MiB for one call",
                        reply->size > child->traffic / 2 ? "output" : "error", FLOOD_MIB);
    if (spent < (int64_t)child->timeout * MILLISECOND)
        return rbk_buffer_check(reply, error);
    if (child->pipes[OUTPUT][READ] < 0)
        return rbk_fail(error, RBK_ERROR_AGENT, "it closed its standard output");
    return rbk_fail(error, RBK_ERROR_AGENT,
                    "it gave no %sanswer within %d ms; flush each answer, or raise RUNBACK_EXEC_TIMEOUT (seconds)",
                    reply->size > 0 ? "whole " : "", child->timeout);
}

rbk_status rbk_child_exchange(rbk_child *child, rbk_bytes request, rbk_buffer *reply,
                              bool (*is_whole)(void *user, rbk_bytes reply), void *user, rbk_error *error) {
    size_t sent = 0;
    child->traffic = 0;
    for (int64_t spent = 0;;) {
        if (sent < request.size) {
            ssize_t size = write(child->pipes[INPUT][WRITE], (const char *)request.data + sent, request.size - sent);
            sent += size > 0 ? (size_t)size : 0;
        }
        if (sent == request.size && !is_whole)
            return RBK_OK;
        bool ended = child->ended; /* before reading, so that its last words are heard */
        size_t had = reply->size;
        spent += attend(child, sent < request.size, reply);
        if (reply->size > had && (sent < request.size || is_whole(user, rbk_buffer_bytes(reply))))
            return RBK_OK;
        if (ended && reply->size == had)
            return fail_ended(child, error);
        RBK_TRY(check_limits(child, spent, reply, error));
    }
}

static void stop(rbk_child *child) {
    if (!child->kept)
        return;
    pid_t id = child->id;
    if (id > 0) {
        kill(-id, SIGKILL);
        kill(id, SIGKILL); /* it may have left its group */
    }
    pthread_join(child->keeper, NULL);
    while (id > 0 && waitpid(id, NULL, 0) < 0 && errno == EINTR) {
    }
    child->kept = false;
    for (int i = 0; i < 16 && take(child, ERRORS, NULL); i++) {
    }
}

/* A full tail has lost the start of its first line, which is left out unless nothing follows it. */
static char *whole_lines(char *tail) {
    char *end = strchr(tail, '\n');
    return strlen(tail) == TAIL && end && end[strspn(end, "\r\n")] ? end : tail;
}

void rbk_child_abandon(rbk_child *child, rbk_error *error) {
    stop(child);
    rbk_buffer text = {0};
    char *rest = NULL;
    for (char *line = strtok_r(whole_lines(child->tail), "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        rbk_buffer_print(&text, "\n  ");
        rbk_buffer_add_clean(&text, line);
    }
    child->tail[0] = '\0';
    rbk_error cause = *error;
    if (text.size > 0)
        rbk_error_print(error, "%s. Its last error output:%s", cause.message, rbk_buffer_text(&text));
    rbk_buffer_free(&text);
}

void rbk_child_close(rbk_child *child) {
    if (!child)
        return;
    shut(&child->pipes[INPUT][WRITE]);
    for (int64_t spent = 0; child->kept && !child->ended && spent < (int64_t)GRACE * MILLISECOND;)
        spent += attend(child, false, NULL);
    stop(child);
    for (int i = 0; i < PIPES; i++) {
        shut(&child->pipes[i][READ]);
        shut(&child->pipes[i][WRITE]);
    }
    shut(&child->log);
    free(child);
}
