/* Says which agent was running when the process crashed or was ended. A signal handler can reach only globals. */
#include "platform/signals.h"

#include "platform/library.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif

enum { SPARE_STACK_SIZE = 64 * 1024, MAX_THREADS = 1024 };

static const struct {
    int number;
    const char *name;
} faults[] = {{SIGSEGV, "SIGSEGV (a bad address, or a stack overflow)"},
              {SIGBUS, "SIGBUS (a bad address)"},
              {SIGFPE, "SIGFPE (an arithmetic fault, such as a division by zero)"},
              {SIGILL, "SIGILL (an illegal instruction)"},
              {SIGABRT, "SIGABRT (an abort, or a failed assertion)"}};

_Thread_local const rbk_crash_context *volatile rbk_crash_context_now;
static struct sigaction earlier_actions[RBK_COUNT(faults)];
static const char *program_name; /* NULL until crashes are caught */
static int crash_code;
static pid_t program_id; /* a forked child has another, and may exit as it likes */
static atomic_flag reported = ATOMIC_FLAG_INIT;
static atomic_bool exit_expected;

/* Where each of the program's threads keeps its context, for a plugin's own thread to look at. */
typedef const rbk_crash_context *volatile *context_place;
static _Atomic(context_place) thread_contexts[MAX_THREADS];
static _Thread_local bool is_program_thread;

static void put_text(const char *text) {
    for (ssize_t size = 0; *text && size >= 0; text += size > 0 ? size : 0)
        size = write(STDERR_FILENO, text, strlen(text));
}

static void put_number(const char *label, uint64_t number) {
    char digits[24] = "", *first = digits + sizeof digits - 1;
    do
        *--first = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    put_text(label);
    put_text(first);
}

static void begin_report(void) {
    while (atomic_flag_test_and_set(&reported)) /* another worker crashed first, and is about to end the process */
        pause();
    put_text(program_name);
    put_text(": ");
}

static void put_name(const char *kind, const char *name) {
    put_text(kind);
    put_text(" '");
    put_text(name);
    put_text("'");
}

static void put_context(const rbk_crash_context *crash_context) {
    if (crash_context->agent)
        put_name("agent", crash_context->agent);
    else
        put_name("game", crash_context->game);
    if (crash_context->side > 0)
        put_number(" on side ", (uint64_t)crash_context->side);

    bool playing = crash_context->side > 0 || crash_context->frame;
    if (playing) {
        put_number(", seed ", crash_context->seed);
        put_number(", frame ", crash_context->frame ? (uint64_t)*crash_context->frame : 0);
    }
    put_text(playing ? ": " : ": while opening or closing, ");
}

static void end_report(const char *deed, const char *detail) {
    put_text(deed);
    put_text(detail);
    put_text("\n");
#ifdef __linux__
    syscall(SYS_exit_group, crash_code); /* linux/exit_hooks.c would report _exit in its turn */
#else
    _exit(crash_code);
#endif
}

/* The context of the only thread that is in a call to this agent; or NULL. */
static const rbk_crash_context *only_call_to(const char *agent) {
    const rbk_crash_context *found = NULL;
    for (int32_t i = 0; i < MAX_THREADS; i++) {
        context_place place = thread_contexts[i];
        const rbk_crash_context *context = place ? *place : NULL;
        if (!context || !context->agent || strcmp(context->agent, agent) != 0)
            continue;
        if (found)
            return NULL;
        found = context;
    }
    return found;
}

void rbk_exit_report(const char *function, const void *caller) {
    const rbk_crash_context *context = rbk_crash_context_now;
    if (getpid() != program_id || (!context && !rbk_library_any()))
        return;
    const rbk_library_request *plugin = rbk_library_at(caller);
    if (!context && plugin && plugin->agent)
        context = only_call_to(plugin->agent);

    begin_report();
    if (context) {
        put_context(context);
    } else if (plugin) {
        put_name(plugin->agent ? "agent" : "game", plugin->agent ? plugin->agent : plugin->path);
        put_text(": ");
    }
    end_report(context || plugin ? "it called " : "a plugin or a library called ", function);
}

void rbk_thread_exit_report(const char *function, const void *caller) {
    if (is_program_thread)
        rbk_exit_report(function, caller);
}

void rbk_exit_expect(void) {
    exit_expected = true;
}

/* The C library's own calls of exit, as in errx, pass by the program's hooks. */
static void on_any_exit(void) {
    if (!exit_expected)
        rbk_exit_report("exit", NULL);
}

/* The thread's place in `thread_contexts`, or -1 if that is full. */
static int32_t add_program_thread(void) {
    is_program_thread = true;
    for (int32_t i = 0; i < MAX_THREADS; i++) {
        context_place none = NULL;
        if (atomic_compare_exchange_strong(&thread_contexts[i], &none, &rbk_crash_context_now))
            return i;
    }
    return -1;
}

static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    int32_t index = 0;
    while (index < RBK_COUNT(faults) - 1 && faults[index].number != number)
        index++;
    bool was_sent = info->si_code <= 0 || info->si_code == SI_USER; /* which is above 0 on macOS */
    if (rbk_crash_context_now && (!was_sent || info->si_pid == getpid())) {
        begin_report();
        put_context(rbk_crash_context_now);
        end_report("it crashed with ", faults[index].name);
    }
    /* No agent did this, so it takes its usual course. A real fault happens again as soon as this returns. */
    sigaction(number, &earlier_actions[index], NULL);
    if (was_sent)
        raise(number);
}

/* A handler needs a stack of its own to survive an overflow. A sanitizer may have given the thread one already. */
static bool lend_stack(void *memory) {
    stack_t present, spare = {.ss_sp = memory, .ss_size = SPARE_STACK_SIZE};
    return sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE) && sigaltstack(&spare, NULL) == 0;
}

void rbk_crash_catch(const char *program, int exit_code) {
    static char spare_stack[SPARE_STACK_SIZE];
    program_name = program;
    crash_code = exit_code;
    program_id = getpid();
    add_program_thread();
    atexit(on_any_exit);

    lend_stack(spare_stack);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (int32_t i = 0; i < RBK_COUNT(faults); i++)
        sigaction(faults[i].number, &action, &earlier_actions[i]);
}

void rbk_crash_guard(void *(*work)(void *user), void *user) {
    char spare_stack[SPARE_STACK_SIZE];
    bool lent = program_name && lend_stack(spare_stack);
    int32_t place = add_program_thread();
    work(user);
    if (place >= 0)
        thread_contexts[place] = NULL;
    if (lent)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
}
