/* In a temporary folder. */
#include "platform/posix/library_file.h"

#include "platform/files.h"

rbk_status rbk_library_file_create(rbk_library_file *file, const char *name, rbk_bytes bytes, rbk_error *error) {
    *file = (rbk_library_file){.descriptor = -1};
    RBK_TRY(rbk_folder_make_temporary(&file->arena, &file->folder, error));
    file->path = rbk_arena_print(&file->arena, "%s/copy-of-%s", file->folder, rbk_path_name(name));
    RBK_TRY(rbk_arena_check(&file->arena, error));
    return rbk_file_write(file->path, &(rbk_buffer){.data = (char *)bytes.data, .size = bytes.size}, false, error);
}

void rbk_library_file_close(rbk_library_file *file, bool stays_loaded) {
    (void)stays_loaded; /* each folder's name is drawn afresh */
    if (file->folder)
        rbk_folder_remove(file->folder);
    rbk_arena_free(&file->arena);
}
