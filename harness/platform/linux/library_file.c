/* In memory, since the temporary folder may forbid running code. */
#include "platform/posix/library_file.h"

#include "platform/files.h"

#include <sys/mman.h>
#include <unistd.h>

rbk_status rbk_library_file_create(rbk_library_file *file, const char *name, rbk_bytes bytes, rbk_error *error) {
    *file = (rbk_library_file){.descriptor = memfd_create("runback-library", MFD_CLOEXEC)};
    if (file->descriptor < 0)
        return rbk_fail_system(error, name, "make a private copy of it");
    file->path = rbk_arena_print(&file->arena, "/proc/self/fd/%d", file->descriptor);
    RBK_TRY(rbk_arena_check(&file->arena, error));
    return rbk_output_write(&(rbk_output){.descriptor = file->descriptor, .path = "a private copy"}, bytes, error);
}

void rbk_library_file_close(rbk_library_file *file, bool stays_loaded) {
    if (file->descriptor >= 0 && !stays_loaded)
        close(file->descriptor);
    rbk_arena_free(&file->arena);
}
