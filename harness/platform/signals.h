/* Signals that would otherwise end the process. For crashes, see crash.h. */
#ifndef RUNBACK_PLATFORM_SIGNALS_H
#define RUNBACK_PLATFORM_SIGNALS_H

#include <stdbool.h>

/* From now on Ctrl-C or SIGTERM only raises a flag; a second one ends the process. */
void rbk_interrupt_catch(void);
bool rbk_interrupted(void);

/* From now on a write past a file-size quota fails like any other. */
void rbk_file_limit_catch(void);

#endif
