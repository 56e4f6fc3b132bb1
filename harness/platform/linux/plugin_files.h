/* A plugin and its private libraries: those that come with it, and not with the system or the program. */
#pragma once

#include "platform/library.h"
#include "platform/linux/elf_file.h"

typedef struct rbk_plugin_file {
    struct rbk_plugin_file *next;
    const struct rbk_plugin_file *needed_by; /* the first to need it; NULL for the plugin itself */
    const char *name;                        /* as that one asks for it */
    const char *path;
    const char
        *intended_path;   /* a file of its name that came with the plugin, if the loader passes that by; or `path` */
    rbk_elf elf;          /* only while the plugin is being loaded */
    uintptr_t start, end; /* addresses, once it is loaded */

    /* For a copy. */
    const char *copy_path; /* NULL if there is no copy */
    int descriptor;
    char *loader_name; /* the loader's own string for `copy_path`, kept so that it isn't leaked */
    struct rbk_plugin_file **needs;
    size_t need_count;
    bool constructed;
    size_t init_offset, init_array_offset, init_array_size; /* bytes; an offset is from `start`, and 0 for none */
} rbk_plugin_file;

typedef struct rbk_plugin {
    struct rbk_plugin *earlier; /* the one loaded before it */
    rbk_library_request request;
    rbk_plugin_file *files; /* the plugin itself first */
    bool copied;
    bool taken; /* by an exclusive request */
    void *handle;
    rbk_arena arena;
} rbk_plugin;

/* Reads the files that the first one needs, at any depth: those that the loader would pick if it were the only plugin.
 * It fails if one of them can't be kept apart from an earlier plugin's. */
rbk_status rbk_plugin_find_files(rbk_plugin *plugin, rbk_error *error);
/* The private library that a DT_NEEDED entry names; or NULL. */
rbk_plugin_file *rbk_plugin_file_named(const rbk_plugin *plugin, const char *name);
/* The text with $ORIGIN replaced by the file's folder. */
const char *rbk_plugin_expand_origin(const rbk_plugin_file *file, const char *text, rbk_arena *arena);

/* Whether dlopen would answer this name or path with something that is loaded already. */
bool rbk_library_is_loaded(const char *name);
/* Whether the program or a game loaded the file, and no earlier agent has it as its own. */
bool rbk_plugin_may_share(const rbk_plugin *plugin, const char *path);

/* Whether the program, or a library that it links, would replace a plugin's own symbol of this name. */
bool rbk_symbol_would_be_replaced(const char *name);
/* Writes edited copies of the files to memory, and sets their `copy_path` and `descriptor`. */
rbk_status rbk_plugin_copy(rbk_plugin *plugin, rbk_error *error);
/* Runs the constructors of a loaded copy, which dlopen was made to skip, after those of the copies that it needs. */
void rbk_plugin_construct(rbk_plugin_file *file);
