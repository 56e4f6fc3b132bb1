/* The lock is on a file of its own: NFS can't lock a folder, and a user's script may hold one with flock(1). */
#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_at(int descriptor, const char *path) {
    struct stat held, named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

/* Each holder removes the file, so one who waited for it must start again. Returns -1 if it can't be made. */
static int wait_for_file(const char *path) {
    for (;;) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor < 0)
            return -1;
        bool is_locked = flock(descriptor, LOCK_EX) == 0;
        bool has_no_locks = !is_locked && errno != EINTR;
        if (has_no_locks || (is_locked && is_at(descriptor, path)))
            return descriptor;
        close(descriptor);
    }
}

void rbk_folder_lock_take(rbk_folder_lock *lock, const char *folder) {
    if (lock->path)
        return;
    rbk_buffer path = {0};
    rbk_buffer_print(&path, "%s/.runback-lock", folder);
    int descriptor = path.failed ? -1 : wait_for_file(path.data);
    if (descriptor >= 0)
        *lock = (rbk_folder_lock){path.data, descriptor};
    else
        rbk_buffer_free(&path);
}

void rbk_folder_lock_release(rbk_folder_lock *lock) {
    if (!lock->path)
        return;
    unlink(lock->path);
    flock(lock->descriptor, LOCK_UN); /* a child that a plugin forked may share the descriptor */
    close(lock->descriptor);
    free(lock->path);
    *lock = (rbk_folder_lock){0};
}
