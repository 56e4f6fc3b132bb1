/* Lists and reads the members of archives, with whatever unpacker the program has. */
#include "platform/archive.h"

#include "platform/endings.h"
#include "platform/files.h"

#include <runback/data.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NESTING = 2 };
enum { UNCACHED_OPENS = 16, UNCACHED_MEMBERS = 32 };

static const rbk_unpacker *unpacker;

void rbk_archives_enable(const rbk_unpacker *chosen) {
    unpacker = chosen;
}

bool rbk_archives_are_enabled(void) {
    return unpacker != NULL;
}

static rbk_status check_enabled(const char *path, rbk_error *error) {
    if (!unpacker)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: this program was built without libarchive, so unpack it first",
                        path);
    return RBK_OK;
}

static rbk_status open_archive(rbk_stream *stream, const char *path, rbk_error *error) {
    RBK_TRY(check_enabled(path, error));
    if (rbk_archive_depth(path) >= MAX_NESTING)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: archives are nested more than %d deep; unpack the outer one", path,
                        MAX_NESTING);
    return rbk_stream_open(stream, path, error);
}

/* One walk through an archive's members. */
typedef struct walk {
    const char *archive;
    rbk_status (*visit)(struct walk *self, rbk_archive_member member, rbk_error *error);
    void *user;
    rbk_unpacking *unpacking;
    int32_t visited;
    bool is_done, read_failed;
} walk;

static rbk_status read_member(walk *self, size_t limit, rbk_buffer *contents, rbk_error *error) {
    rbk_buffer_cut(contents, 0);
    rbk_status status = unpacker->read(self->unpacking, limit, contents, error);
    self->read_failed |= status != RBK_OK;
    return status;
}

static rbk_status visit_remaining(walk *self, rbk_error *error) {
    rbk_archive_member member;
    for (int32_t i = 0; !self->is_done; i++) {
        RBK_TRY(unpacker->next(self->unpacking, &member, error));
        self->is_done = !member.name;
        if (self->is_done || i < self->visited)
            continue;
        self->visited++;
        RBK_TRY(self->visit(self, member, error));
    }
    return RBK_OK;
}

/* A damaged member can leave the unpacker unable to go on. A fresh one skips it, so that it costs no other member. */
static rbk_status walk_archive(walk *self, rbk_error *error) {
    rbk_stream archive = {0};
    RBK_TRY(open_archive(&archive, self->archive, error));
    rbk_status status = RBK_OK;
    do {
        self->read_failed = false;
        rbk_stream_seek(&archive, 0);
        status = unpacker->begin(&archive, rbk_path_packing(self->archive), &self->unpacking, error);
        if (status == RBK_OK)
            status = visit_remaining(self, error);
        unpacker->end(self->unpacking);
    } while (status != RBK_OK && self->read_failed);
    rbk_stream_close(&archive);
    return status == RBK_OK ? RBK_OK : rbk_error_at(error, "%s", self->archive);
}

typedef struct listing {
    rbk_archive_visitor *visit;
    void *user;
} listing;

static rbk_status list_member(walk *self, rbk_archive_member member, rbk_error *error) {
    const listing *list = self->user;
    return list->visit(list->user, member, error);
}

rbk_status rbk_archive_list(const char *path, rbk_archive_visitor *visit, void *user, rbk_error *error) {
    return walk_archive(&(walk){.archive = path, .visit = list_member, .user = &(listing){visit, user}}, error);
}

/* Adds what the stream decompresses to, and closes it. */
static rbk_status decompress(rbk_stream *packed, const char *path, size_t limit, rbk_buffer *contents,
                             rbk_error *error) {
    rbk_unpacking *unpacking = NULL;
    rbk_archive_member member = {0};
    rbk_status status = unpacker->begin(packed, RBK_COMPRESSED, &unpacking, error);
    if (status == RBK_OK)
        status = unpacker->next(unpacking, &member, error);
    if (status == RBK_OK && member.name)
        status = unpacker->read(unpacking, limit, contents, error);
    unpacker->end(unpacking);
    rbk_stream_close(packed);
    return status == RBK_OK ? RBK_OK : rbk_error_at(error, "%s", path);
}

/* Some members of one archive, to be read whole. */
typedef struct request {
    rbk_names paths; /* sorted */
    size_t prefix, limit;
    rbk_file_taker *take;
    void *user;
    int32_t first_index, taken_count;
    bool *taken;
    rbk_buffer contents;
} request;

static int32_t find_requested(const request *wanted, const char *name) {
    for (int32_t low = 0, high = wanted->paths.count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        int order = strcmp(name, wanted->paths.items[middle] + wanted->prefix + 1);
        if (order == 0)
            return middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return -1;
}

static rbk_status read_requested(walk *self, const char *path, rbk_error *error) {
    request *wanted = self->user;
    if (read_member(self, wanted->limit, &wanted->contents, error) != RBK_OK)
        return rbk_error_at(error, "%s", path);
    if (rbk_path_packing(path) != RBK_COMPRESSED)
        return RBK_OK;
    rbk_stream packed = {.memory = rbk_buffer_bytes(&wanted->contents), .unpacked = wanted->contents};
    wanted->contents = (rbk_buffer){0};
    return decompress(&packed, path, wanted->limit, &wanted->contents, error);
}

static rbk_status take_if_requested(walk *self, rbk_archive_member member, rbk_error *error) {
    request *wanted = self->user;
    int32_t index = member.is_link ? -1 : find_requested(wanted, member.name);
    if (index < 0 || wanted->taken[index])
        return RBK_OK;
    bool is_read = read_requested(self, wanted->paths.items[index], error) == RBK_OK;
    wanted->take(wanted->user, wanted->first_index + index, rbk_buffer_bytes(&wanted->contents),
                 is_read ? NULL : error);
    wanted->taken[index] = true;
    self->is_done = ++wanted->taken_count == wanted->paths.count;
    return RBK_OK;
}

static void read_members(request wanted) {
    rbk_error error = {0};
    char *archive = strndup(wanted.paths.items[0], wanted.prefix);
    wanted.taken = calloc((size_t)wanted.paths.count, sizeof *wanted.taken);
    rbk_status status =
        archive && wanted.taken
            ? walk_archive(&(walk){.archive = archive, .visit = take_if_requested, .user = &wanted}, &error)
            : rbk_fail_memory(&error);
    for (int32_t i = 0; i < wanted.paths.count; i++) {
        if (wanted.taken && wanted.taken[i])
            continue;
        rbk_error fault = error;
        if (status == RBK_OK)
            (void)rbk_fail(&fault, RBK_ERROR_USAGE, "the %s holds no such file; `runback info` lists those it holds",
                           rbk_path_packing(archive) == RBK_ZIP ? "zip" : "archive");
        rbk_error_at(&fault, "%s", wanted.paths.items[i]);
        wanted.take(wanted.user, wanted.first_index + i, (rbk_bytes){0}, &fault);
    }
    rbk_buffer_free(&wanted.contents);
    free(wanted.taken);
    free(archive);
}

static void read_alone(const char *path, int32_t index, rbk_file_taker *take, void *user) {
    rbk_error error = {0};
    rbk_buffer contents = {0};
    bool is_read = rbk_file_read(path, &contents, &error) == RBK_OK;
    take(user, index, rbk_buffer_bytes(&contents), is_read ? NULL : &error);
    rbk_buffer_free(&contents);
}

static bool follows_in_archive(const char *path, const char *earlier, size_t prefix) {
    return strncmp(path, earlier, prefix + 1) == 0 && strcmp(path, earlier) > 0 && rbk_archive_prefix(path) == prefix;
}

void rbk_files_read_each(rbk_names paths, rbk_file_taker *take, void *user) {
    for (int32_t first = 0, end = 1; first < paths.count; first = end++) {
        size_t prefix = rbk_archive_prefix(paths.items[first]);
        while (prefix > 0 && end < paths.count && follows_in_archive(paths.items[end], paths.items[end - 1], prefix))
            end++;
        if (prefix > 0)
            read_members((request){
                {paths.items + first, end - first}, prefix, RBK_MAX_TEXT_BYTES, take, user, .first_index = first});
        else
            read_alone(paths.items[first], first, take, user);
    }
}

typedef struct caching {
    rbk_buffer path, contents;
    size_t bytes;
} caching;

static rbk_status cache_member(walk *self, rbk_archive_member member, rbk_error *error) {
    caching *cache = self->user;
    bool is_reopened = rbk_path_has_ending(member.name, ".rbk") || rbk_path_packing(member.name) > RBK_COMPRESSED;
    if (self->visited <= UNCACHED_MEMBERS || member.is_link || !is_reopened ||
        read_member(self, (size_t)RBK_MAX_MEMBER_MIB << 20, &cache->contents, error) != RBK_OK)
        return RBK_OK;

    rbk_buffer_cut(&cache->path, 0);
    rbk_buffer_print(&cache->path, "%s/%s", self->archive, member.name);
    cache->bytes += cache->contents.size;
    self->is_done = cache->path.failed || cache->bytes >> 20 >= RBK_MAX_ARCHIVE_MIB ||
                    !unpacker->keep(cache->path.data, rbk_buffer_bytes(&cache->contents));
    return RBK_OK;
}

/* To reach a member is to pass all those before it, and recordings are opened several times and in any order. So once
 * a run has opened many, a large archive's are unpacked together. Whatever this misses is still read directly. */
static void cache_archive(const char *path, size_t prefix) {
    static atomic_int opens;
    if (opens < UNCACHED_OPENS) {
        opens++;
        return;
    }
    char *mark = strndup(path, prefix + 1), *archive = strndup(path, prefix); /* no member's path ends in a slash */
    caching cache = {0};
    if (mark && archive && !unpacker->recall(mark, &cache.contents) && unpacker->keep(mark, (rbk_bytes){0}))
        walk_archive(&(walk){.archive = archive, .visit = cache_member, .user = &cache}, &(rbk_error){0});
    rbk_buffer_free(&cache.path);
    rbk_buffer_free(&cache.contents);
    free(archive);
    free(mark);
}

typedef struct only_member {
    rbk_buffer *contents;
    rbk_error *error;
    rbk_status status;
} only_member;

static void take_only_member(void *user, int32_t index, rbk_bytes contents, const rbk_error *fault) {
    (void)index;
    only_member *self = user;
    if (fault)
        *self->error = *fault;
    else
        rbk_buffer_add(self->contents, contents.data, contents.size);
    self->status = fault ? fault->status : rbk_buffer_check(self->contents, self->error);
}

static rbk_status unpack(const char *path, rbk_buffer *contents, rbk_error *error) {
    const size_t limit = (size_t)RBK_MAX_MEMBER_MIB << 20, prefix = rbk_archive_prefix(path);
    RBK_TRY(check_enabled(path, error));
    if (prefix == 0) {
        rbk_stream packed = {0};
        RBK_TRY(rbk_stream_open_file(&packed, path, error));
        return decompress(&packed, path, limit, contents, error);
    }

    cache_archive(path, prefix);
    if (unpacker->recall(path, contents))
        return RBK_OK;
    only_member member = {contents, error, RBK_OK};
    read_members((request){{&path, 1}, prefix, limit, take_only_member, .user = &member});
    return member.status;
}

rbk_status rbk_packed_file_open(rbk_stream *stream, const char *path, rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = unpack(path, &contents, error);
    if (status == RBK_OK)
        *stream = (rbk_stream){.memory = rbk_buffer_bytes(&contents), .unpacked = contents};
    else
        rbk_buffer_free(&contents);
    return status;
}
