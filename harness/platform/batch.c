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
} queue;

typedef struct runner {
    queue *queue;
    int32_t index;
    int64_t failed_task;
    rbk_error error;
} runner;

static void *run(void *user) {
    runner *self = user;
    const rbk_batch *batch = self->queue->batch;
    while (!self->queue->failed && (batch->finishes || !rbk_interrupted())) {
        int64_t number = atomic_fetch_add(&self->queue->next, 1);
        if (number >= batch->end)
            break;
        if (batch->task(batch->workers[self->index], number, &self->error) != RBK_OK) {
            self->failed_task = number;
            self->queue->failed = true;
        } else if (batch->gather) {
            rbk_mutex_lock(self->queue->gather_mutex);
            batch->gather(batch->workers[self->index], number);
            rbk_mutex_unlock(self->queue->gather_mutex);
        }
    }
    return NULL;
}

rbk_status rbk_batch_run(const rbk_batch *batch, int64_t *reached, rbk_error *error) {
    assert(batch->worker_count > 0 && batch->task);
    rbk_arena arena = {0};
    queue tasks = {.batch = batch, .next = batch->first, .gather_mutex = rbk_mutex_create()};
    runner *runners = RBK_NEW(&arena, runner, batch->worker_count);
    void **users = RBK_NEW(&arena, void *, batch->worker_count);
    rbk_status status = runners && users && tasks.gather_mutex ? RBK_OK : rbk_fail_memory(error);
    if (status == RBK_OK) {
        for (int32_t i = 0; i < batch->worker_count; i++) {
            runners[i] = (runner){.queue = &tasks, .index = i, .failed_task = INT64_MAX};
            users[i] = &runners[i];
        }
        rbk_threads_run(run, users, batch->worker_count);
        int64_t earliest = INT64_MAX;
        for (int32_t i = 0; i < batch->worker_count; i++)
            if (runners[i].failed_task < earliest) {
                earliest = runners[i].failed_task;
                *error = runners[i].error;
                status = error->status;
            }
    }
    *reached = tasks.next < batch->end ? tasks.next : batch->end;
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
