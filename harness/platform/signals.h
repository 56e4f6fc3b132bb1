/* Signals that would otherwise end the process: interrupts, file-size quotas, and crashes and exits in a plugin. */
#pragma once

#include <runback/error.h>

/* From now on Ctrl-C or SIGTERM only raises a flag; a second one ends the process. */
void rbk_interrupt_catch(void);
bool rbk_interrupted(void);

/* From now on a write past a file-size quota fails like any other. */
void rbk_file_limit_catch(void);

/* Whom to name if the thread crashes. */
typedef struct rbk_crash_context {
    const char *agent; /* or NULL for a game */
    int32_t side;      /* from 1, or 0 outside a session */
    uint64_t seed;
    const int32_t *frame; /* NULL until the session has begun */
    const char *game;
} rbk_crash_context;

/* Set for just as long as this thread is in an agent's code, or an instance's. */
extern _Thread_local const rbk_crash_context *volatile rbk_crash_context_now;

static inline int32_t rbk_crash_context_clear(int32_t result) {
    rbk_crash_context_now = NULL;
    return result;
}

/* Make a call into an agent: one that yields a status, one that yields a number, and one that yields nothing. */
#define RBK_AGENT_CALL(context, call) ((rbk_status)RBK_AGENT_NUMBER(context, (int32_t)(call)))
#define RBK_AGENT_NUMBER(context, call) (rbk_crash_context_now = (context), rbk_crash_context_clear(call))
#define RBK_AGENT_DO(context, call) ((void)RBK_AGENT_NUMBER(context, ((call), 0)))

#define RBK_GAME_CALL RBK_AGENT_CALL
#define RBK_GAME_DO RBK_AGENT_DO

/* From now on a crash in an agent or an instance names it on standard error and exits with the code; other crashes are
 * left as they were. So does any exit before rbk_exit_expect, once a plugin is loaded. It is for a program's main
 * thread to call, once: the library never does. */
void rbk_crash_catch(const char *program, int exit_code);
/* Runs a new thread's work so that even a stack overflow in it can be reported. */
void rbk_crash_guard(void *(*work)(void *user), void *user);

/* The program is about to return from main. */
void rbk_exit_expect(void);
/* Reports, as a crash, a call that would end the process. It returns if no plugin can be to blame. `caller` is an
 * address in the code that made the call, or NULL. */
void rbk_exit_report(const char *function, const void *caller);
/* Likewise for a call that would end this thread, unless the thread is a plugin's own. */
void rbk_thread_exit_report(const char *function, const void *caller);
