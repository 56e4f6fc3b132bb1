/* Says which agent was running when the process crashed. A signal handler can reach nothing but globals. */
#include "platform/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { SPARE_STACK_SIZE = 64 * 1024 };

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
static atomic_flag reported = ATOMIC_FLAG_INIT;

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

static _Noreturn void report(const rbk_crash_context *crash_context, const char *fault) {
    while (atomic_flag_test_and_set(&reported)) /* another worker crashed first, and is about to end the process */
        pause();
    put_text(program_name);
    put_text(": agent '");
    put_text(crash_context->agent);
    put_text("'");
    if (crash_context->side > 0) {
        put_number(" on side ", (uint64_t)crash_context->side);
        put_number(", seed ", crash_context->seed);
        put_number(", frame ", crash_context->frame ? (uint64_t)*crash_context->frame : 0);
    }
    put_text(crash_context->side > 0 ? ": it crashed with " : ": while opening or closing, it crashed with ");
    put_text(fault);
    put_text("\n");
    _exit(crash_code);
}

static void on_fault(int number, siginfo_t *info, void *context) {
    (void)context;
    int32_t index = 0;
    while (index < RBK_COUNT(faults) - 1 && faults[index].number != number)
        index++;
    bool was_sent = info->si_code <= 0;
    if (rbk_crash_context_now && (!was_sent || info->si_pid == getpid()))
        report(rbk_crash_context_now, faults[index].name);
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
    lend_stack(spare_stack);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (int32_t i = 0; i < RBK_COUNT(faults); i++)
        sigaction(faults[i].number, &action, &earlier_actions[i]);
}

void rbk_crash_guard(void *(*work)(void *user), void *user) {
    char spare_stack[SPARE_STACK_SIZE];
    bool lent = program_name && lend_stack(spare_stack);
    work(user);
    if (lent)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
}
