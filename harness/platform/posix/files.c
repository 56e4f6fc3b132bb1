#include "platform/files.h"

#include "platform/stream.h"

#include <runback/data.h>

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

rbk_status rbk_fail_system(rbk_error *error, const char *path, const char *doing) {
    return rbk_fail(error, RBK_ERROR_SYSTEM, "%s: cannot %s: %s", path, doing, strerror(errno));
}

rbk_status rbk_fail_exists(rbk_error *error, const char *path) {
    return rbk_fail(error, RBK_ERROR_USAGE,
                    "%s: the file already exists; choose another name, or replace it with --force", path);
}

rbk_status rbk_refuse_folder(const char *path, rbk_error *error) {
    if (rbk_path_is_folder(path))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: this is a folder; name a file in it", path);
    return RBK_OK;
}

void rbk_file_remove(const char *path) {
    remove(path);
}

bool rbk_file_append(const char *path, const char *text) {
    FILE *file = fopen(path, "abe");
    if (!file)
        return false;
    bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

int64_t rbk_file_size(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? facts.st_size : 0;
}

bool rbk_path_exists(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0;
}

bool rbk_paths_are_one_file(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool rbk_path_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

rbk_path_kind rbk_path_kind_of(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return RBK_PATH_UNREACHABLE;
    return S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode) ? RBK_PATH_ORDINARY : RBK_PATH_SPECIAL;
}

const char *rbk_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *rbk_path_unused(const char *stem, const char *ending, rbk_arena *arena) {
    const char *path = rbk_arena_print(arena, "%s%s", stem, ending);
    for (int32_t number = 2; rbk_path_exists(path); number++)
        path = rbk_arena_print(arena, "%s-%d%s", stem, number, ending);
    return path;
}

rbk_status rbk_folder_make(const char *path, rbk_error *error) {
    char *above = strdup(path);
    if (!above)
        return rbk_fail_memory(error);
    for (char *slash = strchr(above, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(above, 0777); /* if this matters, the last step fails too, and says why */
        *slash = '/';
    }
    free(above);

    /* Looking first would let another run make it in between. */
    int failure = mkdir(path, 0777) == 0 ? 0 : errno;
    if (failure == 0 || rbk_path_is_folder(path))
        return RBK_OK;
    errno = failure;
    return rbk_fail_system(error, path, "make the folder");
}

rbk_status rbk_folder_make_for(const char *file, rbk_error *error) {
    const char *name = rbk_path_name(file);
    if (name <= file + 1)
        return RBK_OK;
    char *folder = strndup(file, (size_t)(name - file - 1));
    if (!folder)
        return rbk_fail_memory(error);
    bool blocked = rbk_path_exists(folder) && !rbk_path_is_folder(folder);
    errno = ENOTDIR;
    rbk_status status = blocked ? rbk_fail_system(error, file, "create it") : rbk_folder_make(folder, error);
    free(folder);
    return status;
}

static int compare_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void rbk_sort_text(const char **items, int32_t count) {
    if (count > 1)
        qsort(items, (size_t)count, sizeof *items, compare_text);
}

const char *rbk_config_folder(rbk_arena *arena) {
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (config && *config)
        return rbk_arena_print(arena, "%s/runback", config);
    return rbk_arena_print(arena, "%s/.config/runback", home ? home : ".");
}

rbk_status rbk_folder_make_temporary(rbk_arena *arena, const char **path, rbk_error *error) {
    const char *parent = getenv("TMPDIR");
    char *pattern = (char *)rbk_arena_print(arena, "%s/runback-XXXXXX", parent && *parent ? parent : "/tmp");
    RBK_TRY(rbk_arena_check(arena, error));
    *path = mkdtemp(pattern);
    return *path ? RBK_OK : rbk_fail_system(error, pattern, "make the folder");
}

void rbk_folder_remove(const char *path) {
    rbk_arena arena = {0};
    rbk_names names = {0};
    if (rbk_folder_list(path, &arena, &names, &(rbk_error){0}) == RBK_OK)
        for (int32_t i = 0; i < names.count; i++)
            rbk_file_remove(rbk_arena_print(&arena, "%s/%s", path, names.items[i]));
    rbk_file_remove(path);
    rbk_arena_free(&arena);
}

static rbk_status list_folder(const char *path, bool with_hidden, rbk_arena *arena, rbk_names *names,
                              rbk_error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return rbk_fail_system(error, path, "read the folder");
    rbk_buffer found = {0};
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        bool is_self_or_parent = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
        if (entry->d_name[0] == '.' && (!with_hidden || is_self_or_parent))
            continue;
        const char *name = rbk_arena_print(arena, "%s", entry->d_name);
        rbk_buffer_add(&found, &name, sizeof name);
    }
    closedir(folder);
    names->count = RBK_LENGTH(found, const char *);
    rbk_sort_text(RBK_ITEMS(found, const char *), names->count);
    names->items = (const void *)rbk_arena_copy(arena, found.data, found.size);
    arena->failed |= found.failed;
    rbk_buffer_free(&found);
    return rbk_arena_check(arena, error);
}

rbk_status rbk_folder_list(const char *path, rbk_arena *arena, rbk_names *names, rbk_error *error) {
    return list_folder(path, false, arena, names, error);
}

rbk_status rbk_folder_list_all(const char *path, rbk_arena *arena, rbk_names *names, rbk_error *error) {
    return list_folder(path, true, arena, names, error);
}

rbk_status rbk_file_read(const char *path, rbk_buffer *contents, rbk_error *error) {
    rbk_stream file = {0};
    RBK_TRY(rbk_refuse_folder(path, error));
    RBK_TRY(rbk_stream_open(&file, path, error));

    char block[1 << 14];
    size_t total = 0, size = 0;
    do {
        size = rbk_stream_read(&file, block, sizeof block);
        total += size;
        rbk_buffer_add(contents, block, size);
    } while (size == sizeof block && total <= RBK_MAX_TEXT_BYTES);
    rbk_status status =
        rbk_stream_failed(&file) ? rbk_fail_system(error, path, "read it") : rbk_buffer_check(contents, error);
    rbk_stream_close(&file);

    if (total > RBK_MAX_TEXT_BYTES)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: the file is larger than the limit of %d MiB; split it", path,
                        RBK_MAX_TEXT_BYTES >> 20);
    return status;
}
