#include "platform/server.h"

#include "platform/files.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

typedef union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

static bool parse_address(const char *text, int32_t port, socket_address *address, rbk_listener *listener) {
    struct in_addr v4;
    if (inet_pton(AF_INET, text, &v4) == 1) {
        address->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr = v4};
        listener->is_loopback = ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
        listener->is_wildcard = v4.s_addr == INADDR_ANY;
        return true;
    }

    struct in6_addr v6;
    if (inet_pton(AF_INET6, text, &v6) != 1)
        return false;
    address->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port), .sin6_addr = v6};
    listener->is_loopback = IN6_IS_ADDR_LOOPBACK(&v6);
    listener->is_wildcard = IN6_IS_ADDR_UNSPECIFIED(&v6);
    return true;
}

rbk_status rbk_listen(const char *text, int32_t port, rbk_listener *listener, rbk_error *error) {
    socket_address address = {0};
    if (!parse_address(text, port, &address, listener))
        return rbk_fail(error, RBK_ERROR_USAGE, "'%s' is not an address in figures, such as 127.0.0.1, 0.0.0.0 or ::1",
                        text);

    bool is_v4 = address.any.sa_family == AF_INET;
    socklen_t size = is_v4 ? sizeof address.v4 : sizeof address.v6;
    int reuse = 1; /* or a restart would wait for the old connections to time out */
    int opened = socket(address.any.sa_family, SOCK_STREAM, 0);
    if (opened < 0 || fcntl(opened, F_SETFD, FD_CLOEXEC) != 0 || fcntl(opened, F_SETFL, O_NONBLOCK) != 0 ||
        setsockopt(opened, SOL_SOCKET, SO_REUSEADDR, &reuse, sizeof reuse) != 0 ||
        bind(opened, &address.any, size) != 0 || listen(opened, SOMAXCONN) != 0 ||
        getsockname(opened, &address.any, &size) != 0) {
        rbk_fail_system(error, text, "listen there");
        if (opened >= 0)
            close(opened);
        return rbk_error_at(error, "port %d", port);
    }
    listener->socket = opened;
    listener->port = ntohs(is_v4 ? address.v4.sin_port : address.v6.sin6_port);
    return RBK_OK;
}

rbk_status rbk_secret_draw(void *bytes, size_t size, rbk_error *error) {
    return getentropy(bytes, size) == 0 ? RBK_OK : rbk_fail_system(error, "the system's random numbers", "read them");
}

rbk_status rbk_lock_take(const char *path, int *lock, rbk_error *error) {
    *lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (*lock < 0)
        return rbk_fail_system(error, path, "create it");
    if (flock(*lock, LOCK_EX | LOCK_NB) == 0)
        return RBK_OK;

    rbk_status status = errno == EWOULDBLOCK ? RBK_OK : rbk_fail_system(error, path, "lock it");
    close(*lock);
    *lock = -1;
    return status;
}

void rbk_lock_release(int lock) {
    if (lock >= 0)
        close(lock);
}

static bool write_all(int file, rbk_bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t size = write(file, (const char *)bytes.data + done, bytes.size - done);
        if (size < 0 && errno != EINTR)
            return false;
        done += size > 0 ? (size_t)size : 0;
    }
    return true;
}

/* A rename is on the disk only once its folder is. */
static rbk_status sync_folder_of(const char *path, rbk_error *error) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", (int)(rbk_path_name(path) - path), path);
    int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return rbk_fail_system(error, path, "write it");
    rbk_status status = fsync(folder) == 0 || errno == EINVAL ? RBK_OK : rbk_fail_system(error, path, "write it");
    close(folder);
    return status;
}

rbk_status rbk_file_commit(const char *path, rbk_bytes contents, rbk_readers readers, rbk_error *error) {
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.part", path) >= (int)sizeof draft)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: the path is too long", path);
    unlink(draft); /* a crash may have left one */
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, readers == RBK_OWNER_ONLY ? 0600 : 0666);
    if (file < 0)
        return rbk_fail_system(error, path, "create it");

    bool is_written = write_all(file, contents) && fsync(file) == 0 && rename(draft, path) == 0;
    rbk_status status = is_written ? sync_folder_of(path, error) : rbk_fail_system(error, path, "write it");
    close(file);
    if (!is_written)
        unlink(draft);
    return status;
}

int64_t rbk_file_modified(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? facts.st_mtime : 0;
}

int64_t rbk_calendar_seconds(void) {
    return time(NULL);
}
