/* Turns the time that passes into whole game frames, whatever the display's rate. */
#pragma once

#include <stdint.h>

/* Start from zeroes. */
typedef struct pacer {
    int64_t last; /* nanoseconds; 0 before the first call */
    int64_t owed; /* billionths of a frame */
} pacer;

/* How many frames are due at `now`. A stall of more than a quarter of a second counts as a pause, so that nobody is
 * beaten up while the window is frozen. */
static inline int32_t pacer_frames(pacer *clock, int64_t now, int32_t frames_a_second) {
    const int64_t second = 1000000000;
    int64_t passed = clock->last > 0 ? now - clock->last : 0;
    clock->last = now;
    clock->owed += passed <= second / 4 ? passed * frames_a_second : second;
    int64_t due = clock->owed / second;
    clock->owed %= second;
    return (int32_t)due;
}
