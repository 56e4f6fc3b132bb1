#include "platform/clock.h"

#include <runback/random.h>

#include <sys/random.h>
#include <time.h>
#include <unistd.h>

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

    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return rbk_random_stream((uint64_t)now.tv_sec << 32 | (uint64_t)now.tv_nsec, (uint64_t)getpid()).state;
}
