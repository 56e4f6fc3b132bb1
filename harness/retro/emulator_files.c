/* Finds, reads and hashes cores and ROMs. */
#include "retro/emulator.h"

#include "platform/files.h"

#include <runback/data.h>

#include <sha1.h>

rbk_status rbk_core_find(const char *name, rbk_arena *arena, const char **path, rbk_error *error) {
    static const char *const folders[] = {RBK_CORE_FOLDERS};
    for (int32_t i = 0; i < RBK_COUNT(folders); i++) {
        *path = rbk_arena_print(arena, "%s/%s_libretro.so", folders[i], name);
        if (rbk_path_exists(*path))
            return RBK_OK;
    }
    return rbk_fail(error, RBK_ERROR_USAGE,
                    "there is no core %s_libretro.so in %s; install it (Debian's are named like libretro-nestopia), or "
                    "add --set core=FILE",
                    name, folders[0]);
}

rbk_status rbk_emulator_file_read(const char *path, rbk_arena *arena, rbk_file *file, const char **sha1,
                                  rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(path, &contents, error);
    if (status == RBK_OK) {
        char digits[SHA1_DIGEST_STRING_LENGTH];
        *sha1 = rbk_arena_print(arena, "%s", SHA1Data((const uint8_t *)contents.data, contents.size, digits));
        *file = (rbk_file){rbk_arena_print(arena, "%s", path),
                           {rbk_arena_copy(arena, contents.data, contents.size), contents.size}};
        status = rbk_arena_check(arena, error);
    }
    rbk_buffer_free(&contents);
    return status;
}
