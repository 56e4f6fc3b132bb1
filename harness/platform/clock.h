/* Clocks and the system's random numbers: what differs from run to run, and so no game or agent may use. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* From an arbitrary start. */
int64_t rbk_clock_nanoseconds(void);
/* The processor time that this process has had. */
int64_t rbk_clock_cpu_nanoseconds(void);
/* The local time, as strftime writes it. */
void rbk_clock_print(char *text, size_t size, const char *format);

uint64_t rbk_entropy(void);
