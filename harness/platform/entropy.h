/* The system's random numbers, which no game or agent may use. */
#ifndef RUNBACK_PLATFORM_ENTROPY_H
#define RUNBACK_PLATFORM_ENTROPY_H

#include <stdint.h>

/* Bits that differ from run to run. */
uint64_t rbk_entropy(void);

#endif
