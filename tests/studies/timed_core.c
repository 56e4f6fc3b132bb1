/* A libretro core that is the one it is linked with, but counts its frames and their CPU time, and prints both. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static double seconds;
static long frames;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void retro_run(void);
void retro_run(void) {
    static void (*run)(void);
    if (!run) {
        void *symbol = dlsym(RTLD_NEXT, "retro_run");
        memcpy((void *)&run, (const void *)&symbol, sizeof symbol);
    }
    double start = now();
    run();
    seconds += now() - start;
    frames++;
}

__attribute__((destructor)) static void report(void) {
    fprintf(stderr, "core: %ld frames, %f seconds\n", frames, seconds);
}
