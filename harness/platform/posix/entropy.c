#include "platform/entropy.h"

#include <runback/random.h>

#include <time.h>
#include <unistd.h>

uint64_t rbk_entropy(void) {
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof bits) == 0)
        return bits;

    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return rbk_random_stream((uint64_t)now.tv_sec << 32 | (uint64_t)now.tv_nsec, (uint64_t)getpid()).state;
}
