/* Threads and mutexes. For numbered tasks, see batch.h. */
#ifndef RUNBACK_PLATFORM_THREADS_H
#define RUNBACK_PLATFORM_THREADS_H

#include <stdint.h>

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

#endif
