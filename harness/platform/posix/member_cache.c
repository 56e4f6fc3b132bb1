#include "platform/posix/member_cache.h"

#include <fcntl.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct cached {
    const char *path;
    off_t offset;
    size_t size;
} cached;

static struct {
    pthread_mutex_t lock;
    void *entries; /* a tree */
    rbk_arena arena;
    int file;
    off_t end;
} cache = {.lock = PTHREAD_MUTEX_INITIALIZER, .file = -1};

static int by_path(const void *first, const void *second) {
    return strcmp(((const cached *)first)->path, ((const cached *)second)->path);
}

static int make_file(void) {
    const char *parent = getenv("TMPDIR");
    rbk_buffer pattern = {0};
    rbk_buffer_print(&pattern, "%s/runback-XXXXXX", parent && *parent ? parent : "/tmp");
    int file = pattern.failed ? -1 : mkostemp(pattern.data, O_CLOEXEC);
    if (file >= 0)
        unlink(pattern.data);
    rbk_buffer_free(&pattern);
    return file;
}

static bool add_entry(const char *path, rbk_bytes contents) {
    if (contents.size > 0 && cache.file < 0)
        cache.file = make_file();
    if (contents.size > 0 && pwrite(cache.file, contents.data, contents.size, cache.end) != (ssize_t)contents.size)
        return false;
    cached *added = RBK_NEW(&cache.arena, cached, 1);
    if (!added)
        return false;
    *added = (cached){rbk_arena_print(&cache.arena, "%s", path), cache.end, contents.size};
    cache.end += (off_t)contents.size;
    return !cache.arena.failed && tsearch(added, &cache.entries, by_path);
}

bool rbk_member_cache_keep(const char *path, rbk_bytes contents) {
    pthread_mutex_lock(&cache.lock);
    bool is_kept = add_entry(path, contents);
    pthread_mutex_unlock(&cache.lock);
    return is_kept;
}

bool rbk_member_cache_recall(const char *path, rbk_buffer *contents) {
    pthread_mutex_lock(&cache.lock);
    const cached *const *node = (const cached *const *)tfind(&(cached){.path = path}, &cache.entries, by_path);
    const cached *found = node ? *node : NULL;
    int file = cache.file;
    pthread_mutex_unlock(&cache.lock);
    if (!found || found->size == 0)
        return found != NULL;

    size_t before = contents->size;
    void *bytes = rbk_buffer_grow(contents, found->size);
    bool is_read = bytes && pread(file, bytes, found->size, found->offset) == (ssize_t)found->size;
    if (!is_read)
        rbk_buffer_cut(contents, before);
    return is_read;
}
