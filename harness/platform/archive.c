#include "platform/archive.h"

#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MEMBER_MIB = 256, MAX_TOTAL_MIB = 4096, MAX_MEMBERS = 10000, MAX_NESTING = 2, GZIP_FIRST_BYTE = 0x1f };

/* The kinds of file that a search takes from an archive. Copies of any other kind would count twice. */
static const char *const archived_endings[] = {".rbk"};

static const rbk_unpacker *unpacker;

/* One search of an archive and of those inside it, which share the limits. */
typedef struct search {
    const char *endings;
    rbk_arena *arena;
    rbk_buffer *found;
    int64_t bytes;
    int32_t members;
} search;

typedef struct listing {
    search *search;
    const char *archive;
    rbk_buffer paths;
} listing;

void rbk_archives_enable(const rbk_unpacker *chosen) {
    unpacker = chosen;
}

static bool has_archive_ending(const char *path) {
    return rbk_word_ends(path, ".zip");
}

bool rbk_path_is_archive(const char *path) {
    if (!has_archive_ending(path) || rbk_path_is_folder(path))
        return false;
    if (rbk_archive_prefix(path) > 0)
        return true;
    rbk_stream file = {0}; /* a recording may have any name */
    bool is_archive =
        rbk_stream_open(&file, path, &(rbk_error){0}) == RBK_OK && rbk_stream_byte(&file) != GZIP_FIRST_BYTE;
    rbk_stream_close(&file);
    return is_archive;
}

bool rbk_archive_is_searched(const char *path, const char *endings) {
    for (int32_t i = 0; unpacker && i < RBK_COUNT(archived_endings); i++)
        if (rbk_choices_find(endings, archived_endings[i]) >= 0)
            return rbk_path_is_archive(path);
    return false;
}

/* Counts the archives that the path goes through, and gives the lengths of the outermost's and innermost's paths. */
static int32_t find_archives(const char *path, size_t *outermost, size_t *innermost) {
    int32_t count = 0;
    char *start = strdup(path);
    for (char *slash = start ? strchr(start, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (has_archive_ending(start) && (count > 0 || (rbk_path_exists(start) && !rbk_path_is_folder(start)))) {
            *innermost = (size_t)(slash - start);
            if (count++ == 0)
                *outermost = *innermost;
        }
        *slash = '/';
    }
    free(start);
    return count;
}

size_t rbk_archive_prefix(const char *path) {
    size_t outermost = 0, innermost = 0;
    find_archives(path, &outermost, &innermost);
    return innermost;
}

bool rbk_archive_holds(const char *archive, const char *path) {
    size_t outermost = 0, innermost = 0;
    char *file = find_archives(path, &outermost, &innermost) > 0 ? strndup(path, outermost) : NULL;
    bool holds = file && rbk_paths_are_one_file(file, archive);
    free(file);
    return holds;
}

static rbk_status open_archive(rbk_stream *stream, const char *path, rbk_error *error) {
    if (!unpacker)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: this program was built without libarchive, so unpack the zip first", path);
    if (find_archives(path, &(size_t){0}, &(size_t){0}) >= MAX_NESTING)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: zips are nested more than %d deep; unpack the outer one", path,
                        MAX_NESTING);
    return rbk_stream_open(stream, path, error);
}

static bool is_wanted(const search *self, const char *path) {
    const char *name = rbk_path_name(path), *ending = strrchr(name, '.');
    if (!ending || name[0] == '.') /* hidden, as in a folder; macOS adds one beside each file */
        return false;
    return has_archive_ending(name) ||
           (rbk_choices_find(self->endings, ending) >= 0 &&
            rbk_names_find((rbk_names){archived_endings, RBK_COUNT(archived_endings)}, ending) >= 0);
}

static bool is_past_limits(const search *self) {
    return self->members > MAX_MEMBERS || self->bytes > (int64_t)MAX_TOTAL_MIB << 20;
}

static rbk_status note_member(void *user, rbk_archive_member member, rbk_error *error) {
    listing *list = user;
    search *self = list->search;
    if (!is_wanted(self, member.name))
        return RBK_OK;

    const int64_t largest = (int64_t)MAX_MEMBER_MIB << 20; /* a larger one is refused when it is opened */
    self->members++;
    self->bytes += member.size >= 0 && member.size < largest ? member.size : largest;
    if (is_past_limits(self))
        return rbk_fail(error, RBK_ERROR_LIMIT,
                        "the zip holds more than the limit of %d files or %d MiB; unpack it, or split it", MAX_MEMBERS,
                        MAX_TOTAL_MIB);
    const char *path = rbk_arena_print(self->arena, "%s/%s", list->archive, member.name);
    rbk_buffer_add(&list->paths, (const void *)&path, sizeof path);
    return rbk_buffer_check(&list->paths, error);
}

static rbk_status list_members(listing *list, rbk_error *error) {
    rbk_stream archive = {0};
    RBK_TRY(open_archive(&archive, list->archive, error));
    rbk_status status = unpacker->list(&archive, note_member, list, error);
    rbk_stream_close(&archive);
    if (status != RBK_OK)
        return rbk_error_at(error, "%s", list->archive);

    const char **paths = RBK_ITEMS(list->paths, const char *);
    int32_t count = RBK_LENGTH(list->paths, const char *);
    rbk_sort_text(paths, count);
    for (int32_t i = 1; i < count; i++)
        if (strcmp(paths[i - 1], paths[i]) == 0)
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "%s: the zip holds two files of this name; unpack it, and rename one", paths[i]);
    return RBK_OK;
}

static rbk_status search_archive(search *self, const char *archive, rbk_error *error) {
    listing list = {.search = self, .archive = archive};
    rbk_status status = list_members(&list, error);
    for (int32_t i = 0; status == RBK_OK && i < RBK_LENGTH(list.paths, const char *); i++) {
        const char *path = RBK_ITEMS(list.paths, const char *)[i];
        if (has_archive_ending(path) && search_archive(self, path, error) == RBK_OK)
            continue;
        rbk_buffer_add(self->found, (const void *)&path, sizeof path);
        status = is_past_limits(self) ? RBK_ERROR_LIMIT : RBK_OK;
    }
    rbk_buffer_free(&list.paths);
    return status;
}

rbk_status rbk_archive_search(const char *path, const char *endings, rbk_arena *arena, rbk_buffer *found,
                              rbk_error *error) {
    size_t before = found->size;
    rbk_status status = search_archive(&(search){.endings = endings, .arena = arena, .found = found}, path, error);
    if (status != RBK_OK)
        rbk_buffer_cut(found, before);
    return status;
}

rbk_status rbk_archive_open_member(rbk_stream *stream, const char *path, rbk_error *error) {
    size_t prefix = rbk_archive_prefix(path);
    char *archive_path = strndup(path, prefix);
    rbk_stream archive = {0};
    rbk_status status = archive_path ? open_archive(&archive, archive_path, error) : rbk_fail_memory(error);
    free(archive_path);
    RBK_TRY(status);

    rbk_buffer contents = {0};
    status = unpacker->read(&archive, path + prefix + 1, (size_t)MAX_MEMBER_MIB << 20, &contents, error);
    rbk_stream_close(&archive);
    if (status != RBK_OK) {
        rbk_buffer_free(&contents);
        return rbk_error_at(error, "%s", path);
    }
    *stream = (rbk_stream){.memory = rbk_buffer_bytes(&contents), .unpacked = contents};
    return RBK_OK;
}
