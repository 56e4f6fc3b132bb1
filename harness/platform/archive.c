/* What a path says about archives. */
#include "platform/archive.h"

#include "platform/endings.h"
#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

enum { GZIP_FIRST_BYTE = 0x1f };

rbk_packing rbk_path_packing(const char *path) {
    static const struct {
        const char *endings;
        rbk_packing packing;
    } kinds[] = {{".zip", RBK_ZIP}, {".tar .tgz .tbz2 .txz .tzst", RBK_TAR}, {".7z", RBK_7ZIP}, {".rar", RBK_RAR}};
    for (int32_t i = 0; i < RBK_COUNT(kinds); i++)
        if (rbk_path_has_ending(path, kinds[i].endings))
            return kinds[i].packing;
    if (rbk_path_is_compressed(path, ".tar"))
        return RBK_TAR;
    return rbk_path_is_compressed(path, ".slp") ? RBK_COMPRESSED : RBK_NOT_PACKED;
}

static bool has_archive_ending(const char *path) {
    return rbk_path_packing(path) > RBK_COMPRESSED;
}

bool rbk_path_is_archive(const char *path) {
    if (!has_archive_ending(path) || rbk_path_is_folder(path))
        return false;
    if (rbk_path_packing(path) != RBK_ZIP || rbk_archive_prefix(path) > 0)
        return true;
    rbk_stream file = {0}; /* a recording may have any name */
    bool is_recording =
        rbk_stream_open(&file, path, &(rbk_error){0}) == RBK_OK && rbk_stream_byte(&file) == GZIP_FIRST_BYTE;
    rbk_stream_close(&file);
    return !is_recording;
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

int32_t rbk_archive_depth(const char *path) {
    return find_archives(path, &(size_t){0}, &(size_t){0});
}
