/* What a server needs of the system: a socket, secrets, a lock, and files that outlast a crash. */
#pragma once

#include <runback/memory.h>

typedef struct rbk_listener {
    int socket;
    int32_t port;
    bool is_loopback;
    bool is_wildcard; /* it listens on every address of the machine */
} rbk_listener;

/* `address` is IPv4 or IPv6, in figures. Port 0 takes any that is free. */
rbk_status rbk_listen(const char *address, int32_t port, rbk_listener *listener, rbk_error *error);

/* Unlike rbk_entropy, it fails rather than give bytes that could be guessed. */
rbk_status rbk_secret_draw(void *bytes, size_t size, rbk_error *error);

/* Makes the file if need be. `*lock` is -1 if another process holds it. The lock ends with the process, however that
 * ends. */
rbk_status rbk_lock_take(const char *path, int *lock, rbk_error *error);
void rbk_lock_release(int lock);

typedef enum rbk_readers { RBK_USUAL_READERS, RBK_OWNER_ONLY } rbk_readers;

/* Makes or replaces the file in one step, and returns once it is on the disk. The caller must be its only writer. */
rbk_status rbk_file_commit(const char *path, rbk_bytes contents, rbk_readers readers, rbk_error *error);

/* Both count seconds from 1970. A file that can't be found gives 0. */
int64_t rbk_file_modified(const char *path);
int64_t rbk_calendar_seconds(void);
