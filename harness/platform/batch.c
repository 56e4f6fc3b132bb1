#include "platform/threads.h"

#include "platform/signals.h"

#include <runback/memory.h>

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct queue {
    const rbk_batch *batch;
    atomic_llong next;
    atomic_bool failed;
    rbk_mutex *gather_mutex;
    int64_t next_gathered; /* with a window */
    bool *is_done;         /* for each place in it */
} queue;

typedef struct runner {
    queue *queue;
    int32_t index;
    int64_t failed_task;
    rbk_error error;
} runner;

/* False if an earlier task has failed, so that there will never be room. */
static bool wait_for_room(queue *tasks, int64_t number) {
    int32_t window = tasks->batch->window;
    if (window == 0)
        return true;
    rbk_mutex_lock(tasks->gather_mutex);
    while (number >= tasks->next_gathered + window && !tasks->failed)
        rbk_mutex_wait(tasks->gather_mutex);
    bool has_room = number < tasks->next_gathered + window;
    rbk_mutex_unlock(tasks->gather_mutex);
    return has_room;
}

static void gather(queue *tasks, void *worker, int64_t number) {
    const rbk_batch *batch = tasks->batch;
    if (batch->window == 0) {
        batch->gather(worker, number);
        return;
    }
    tasks->is_done[number % batch->window] = true;
    for (; tasks->is_done[tasks->next_gathered % batch->window]; tasks->next_gathered++) {
        tasks->is_done[tasks->next_gathered % batch->window] = false;
        batch->gather(worker, tasks->next_gathered);
    }
}

static void *run(void *user) {
    runner *self = user;
    queue *tasks = self->queue;
    const rbk_batch *batch = tasks->batch;
    void *worker = batch->workers[self->index];
    while (!tasks->failed && (batch->finishes || !rbk_interrupted())) {
        int64_t number = atomic_fetch_add(&tasks->next, 1);
        if (number >= batch->end || !wait_for_room(tasks, number))
            break;
        bool succeeded = batch->task(worker, number, &self->error) == RBK_OK;
        if (!succeeded) {
            self->failed_task = number;
            tasks->failed = true;
        }
        if (!batch->gather)
            continue;

        rbk_mutex_lock(tasks->gather_mutex);
        if (succeeded)
            gather(tasks, worker, number);
        rbk_mutex_wake(tasks->gather_mutex);
        rbk_mutex_unlock(tasks->gather_mutex);
    }
    return NULL;
}

rbk_status rbk_batch_run(const rbk_batch *batch, int64_t *reached, rbk_error *error) {
    assert(batch->worker_count > 0 && batch->task && (batch->gather || batch->window == 0));
    rbk_arena arena = {0};
    queue tasks = {.batch = batch,
                   .next = batch->first,
                   .gather_mutex = rbk_mutex_create(),
                   .next_gathered = batch->first,
                   .is_done = RBK_NEW(&arena, bool, batch->window + 1)};
    runner *runners = RBK_NEW(&arena, runner, batch->worker_count);
    void **users = RBK_NEW(&arena, void *, batch->worker_count);
    rbk_status status = runners && users && tasks.gather_mutex && tasks.is_done ? RBK_OK : rbk_fail_memory(error);
    int64_t earliest = batch->end;
    if (status == RBK_OK) {
        for (int32_t i = 0; i < batch->worker_count; i++) {
            runners[i] = (runner){.queue = &tasks, .index = i, .failed_task = INT64_MAX};
            users[i] = &runners[i];
        }
        rbk_threads_run(run, users, batch->worker_count);
        for (int32_t i = 0; i < batch->worker_count; i++)
            if (runners[i].failed_task < earliest) {
                earliest = runners[i].failed_task;
                *error = runners[i].error;
                status = error->status;
            }
    }
    *reached = tasks.next < earliest ? tasks.next : earliest;
    rbk_mutex_destroy(tasks.gather_mutex);
    rbk_arena_free(&arena);
    return status;
}

rbk_status rbk_batch_each(int32_t jobs, int64_t count, rbk_status (*task)(void *user, int64_t number, rbk_error *error),
                          void *user, rbk_error *error) {
    int32_t threads = count > 0 && count < jobs ? (int32_t)count : jobs;
    void **workers = calloc((size_t)threads, sizeof *workers);
    if (!workers)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < threads; i++)
        workers[i] = user;
    rbk_batch batch = {.workers = workers, .worker_count = threads, .end = count, .task = task, .finishes = true};
    rbk_status status = rbk_batch_run(&batch, &(int64_t){0}, error);
    free(workers);
    return status;
}
