/* Threads, mutexes and batches of tasks. */
#pragma once

#include <runback/error.h>

/* Calls `work` once for each user pointer, all at the same time, and waits for them. */
void rbk_threads_run(void *(*work)(void *user), void *const *users, int32_t count);

int32_t rbk_core_count(void);

typedef struct rbk_mutex rbk_mutex;

/* NULL if memory has run out. */
rbk_mutex *rbk_mutex_create(void);
/* Safe on NULL. */
void rbk_mutex_destroy(rbk_mutex *mutex);
void rbk_mutex_lock(rbk_mutex *mutex);
void rbk_mutex_unlock(rbk_mutex *mutex);
/* Lets go of the locked mutex until some time after another thread's rbk_mutex_wake, or for no reason. */
void rbk_mutex_wait(rbk_mutex *mutex);
void rbk_mutex_wake(rbk_mutex *mutex);

/* Numbered tasks to run on several threads. */
typedef struct rbk_batch {
    void *const *workers; /* one thread each; a task must give the same result on any of them */
    int32_t worker_count;
    int64_t first, end;
    rbk_status (*task)(void *worker, int64_t number, rbk_error *error);
    /* Unless NULL, called after each task, on its thread but never two at a time. */
    void (*gather)(void *worker, int64_t number);
    bool finishes; /* even after an interrupt */
    /* Unless 0, tasks are gathered in order, on any thread, and none after one that failed. Fewer than this many may
     * start ahead of the next to be gathered, so a task can leave its result at `number % window`. */
    int32_t window;
} rbk_batch;

/* Tasks start in order. After an interrupt or a failure no more start, and those from `first` to `*reached` are all
 * done. If several fail, the error is the earliest one's, and `*reached` is its number. */
rbk_status rbk_batch_run(const rbk_batch *batch, int64_t *reached, rbk_error *error);

/* Runs tasks 0 to `count` - 1 to the end, all with the same user pointer. */
rbk_status rbk_batch_each(int32_t jobs, int64_t count, rbk_status (*task)(void *user, int64_t number, rbk_error *error),
                          void *user, rbk_error *error);
