#include "platform/threads.h"

#include "platform/signals.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum { LEAST_STACK_BYTES = 2 << 20 }; /* macOS gives a thread 512 KiB */

typedef struct worker {
    pthread_t thread;
    void *(*work)(void *user);
    void *user;
} worker;

static void *run_worker(void *argument) {
    const worker *self = argument;
    rbk_crash_guard(self->work, self->user);
    return NULL;
}

static bool start_worker(worker *self, void *(*work)(void *user), void *user) {
    *self = (worker){.work = work, .user = user};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    size_t stack_size = 0;
    if (pthread_attr_getstacksize(&attributes, &stack_size) == 0 && stack_size < LEAST_STACK_BYTES)
        pthread_attr_setstacksize(&attributes, LEAST_STACK_BYTES);
    bool is_started = pthread_create(&self->thread, &attributes, run_worker, self) == 0;
    pthread_attr_destroy(&attributes);
    return is_started;
}

void rbk_threads_run(void *(*work)(void *user), void *const *users, int32_t count) {
    assert(count > 0);
    worker *threads = calloc((size_t)count, sizeof *threads);
    int32_t started = 1;
    while (threads && started < count && start_worker(&threads[started], work, users[started]))
        started++;
    work(users[0]);
    for (int32_t i = started; i < count; i++) /* those that the system had no thread for */
        work(users[i]);
    for (int32_t i = 1; i < started; i++)
        pthread_join(threads[i].thread, NULL);
    free(threads);
}

int32_t rbk_core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int32_t)count : 1;
}

struct rbk_mutex {
    pthread_mutex_t handle;
    pthread_cond_t woken;
};

rbk_mutex *rbk_mutex_create(void) {
    rbk_mutex *mutex = malloc(sizeof *mutex);
    if (mutex && pthread_mutex_init(&mutex->handle, NULL) == 0) {
        if (pthread_cond_init(&mutex->woken, NULL) == 0)
            return mutex;
        pthread_mutex_destroy(&mutex->handle);
    }
    free(mutex);
    return NULL;
}

void rbk_mutex_destroy(rbk_mutex *mutex) {
    if (!mutex)
        return;
    pthread_cond_destroy(&mutex->woken);
    pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void rbk_mutex_lock(rbk_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void rbk_mutex_unlock(rbk_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

void rbk_mutex_wait(rbk_mutex *mutex) {
    pthread_cond_wait(&mutex->woken, &mutex->handle);
}

void rbk_mutex_wake(rbk_mutex *mutex) {
    pthread_cond_broadcast(&mutex->woken);
}
