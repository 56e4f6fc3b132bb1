#include "platform/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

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

void rbk_file_limit_catch(void) {
    signal(SIGXFSZ, SIG_IGN);
}
