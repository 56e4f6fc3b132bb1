/* The program exports these in place of the C library's, so that a plugin can't end it with a code of its own choice.
 */
#include "platform/signals.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

/* Inside the call instruction: one that never returns may be the last of its library. */
#define CALLER ((const char *)__builtin_return_address(0) - 1)

/* C has no cast from dlsym's result to a function. */
static void find_original(const char *name, void *function) {
    void *symbol = dlsym(RTLD_NEXT, name);
    memcpy(function, (const void *)&symbol, sizeof symbol);
}

static _Noreturn void call_original(const char *name, int code) {
    __attribute__((noreturn)) void (*original)(int) = NULL;
    find_original(name, (void *)&original);
    original(code);
}

/* dlsym is not safe in a forked child or a signal handler, which is where _exit is called. */
static _Noreturn void end_process(int code) {
    syscall(SYS_exit_group, code);
    abort();
}

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
void exit(int code) {
    fflush(stdout); /* the plugin may have said why */
    rbk_exit_report("exit", CALLER);
    call_original("exit", code);
}

void quick_exit(int code) {
    rbk_exit_report("quick_exit", CALLER);
    call_original("quick_exit", code);
}

void _exit(int code) {
    rbk_exit_report("_exit", CALLER);
    end_process(code);
}

void _Exit(int code) {
    rbk_exit_report("_Exit", CALLER);
    end_process(code);
}

void thrd_exit(int code) {
    rbk_thread_exit_report("thrd_exit", CALLER);
    call_original("thrd_exit", code);
}

void pthread_exit(void *result) {
    rbk_thread_exit_report("pthread_exit", CALLER);
    __attribute__((noreturn)) void (*original)(void *) = NULL; /* so that AddressSanitizer releases this frame */
    find_original("pthread_exit", (void *)&original);
    original(result);
}
/* NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
