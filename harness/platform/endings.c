#include "platform/endings.h"

#include "platform/files.h"

#include <stdio.h>
#include <string.h>

static bool has_last_ending(const char *path, const char *endings) {
    const char *ending = strrchr(rbk_path_name(path), '.');
    return ending && rbk_choices_find(endings, ending) >= 0;
}

bool rbk_path_has_ending(const char *path, const char *endings) {
    return has_last_ending(path, endings) ||
           (rbk_path_is_compressed(path, ".slp") && rbk_choices_find(endings, ".slp") >= 0);
}

bool rbk_path_has_inner_ending(const char *path, const char *endings) {
    char before_last[16]; /* longer than any ending */
    const char *name = rbk_path_name(path), *last = strrchr(name, '.');
    if (!last)
        return false;
    size_t length = (size_t)(last - name) < sizeof before_last ? (size_t)(last - name) : sizeof before_last - 1;
    snprintf(before_last, sizeof before_last, "%.*s", (int)length, last - length);
    return has_last_ending(before_last, endings);
}

bool rbk_path_is_compressed(const char *path, const char *endings) {
    return has_last_ending(path, ".gz .xz .zst .bz2 .lz4 .lzma") && rbk_path_has_inner_ending(path, endings);
}
