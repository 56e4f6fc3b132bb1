/* Bytes in a file that dlopen can load, under a path that no other loaded library has. */
#pragma once

#include <runback/memory.h>

typedef struct rbk_library_file {
    const char *path;
    const char *folder; /* that was made for it; or NULL */
    int descriptor;     /* that the path names; or -1 */
    rbk_arena arena;
} rbk_library_file;

/* `name` stands for the library in messages. Call rbk_library_file_close whatever it returns. */
rbk_status rbk_library_file_create(rbk_library_file *file, const char *name, rbk_bytes bytes, rbk_error *error);
/* If the library stays loaded, its path is never used again. */
void rbk_library_file_close(rbk_library_file *file, bool stays_loaded);
