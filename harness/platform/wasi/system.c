/* What a page has no need of: it runs one thread, hears no signals, and its files have no owners or rivals. */
#include "platform/files.h"
#include "platform/signals.h"
#include "platform/threads.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

_Thread_local const rbk_crash_context *volatile rbk_crash_context_now;

bool rbk_interrupted(void) {
    return false;
}

void rbk_threads_run(void *(*work)(void *user), void *const *users, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        work(users[i]);
}

int32_t rbk_core_count(void) {
    return 1;
}

struct rbk_mutex {
    char unused;
};

rbk_mutex *rbk_mutex_create(void) {
    static rbk_mutex only;
    return &only;
}

void rbk_mutex_destroy(rbk_mutex *mutex) {
    (void)mutex;
}

void rbk_mutex_lock(rbk_mutex *mutex) {
    (void)mutex;
}

void rbk_mutex_unlock(rbk_mutex *mutex) {
    (void)mutex;
}

void rbk_mutex_wait(rbk_mutex *mutex) {
    (void)mutex;
}

void rbk_mutex_wake(rbk_mutex *mutex) {
    (void)mutex;
}

void rbk_folder_lock_take(rbk_folder_lock *lock, const char *folder) {
    (void)lock, (void)folder;
}

void rbk_folder_lock_release(rbk_folder_lock *lock) {
    (void)lock;
}

/* wasi-libc leaves these out, and posix/ calls them. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int flock(int descriptor, int operation) {
    (void)descriptor, (void)operation;
    return 0;
}

int fchown(int descriptor, uid_t user, gid_t group) {
    (void)descriptor, (void)user, (void)group;
    return 0;
}

int fchmod(int descriptor, mode_t mode) {
    (void)descriptor, (void)mode;
    return 0;
}

pid_t getpid(void) {
    return 1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
