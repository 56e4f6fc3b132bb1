#include "tools/lint/data_folder.h"

#include "platform/files.h"
#include "run/text_list.h"

#include <runback/data.h>

#include <string.h>

enum { DEEPEST = 3, MOST_WARNINGS = 10 };

static const rbk_data_kind kinds[] = {{"fighters", ".fgt"},    {"stages", ".stage"},     {"battles", ".battle"},
                                      {"tactics", ".tactics"}, {"personas", ".persona"}, {"rivals", ".rival"},
                                      {"scripts", ".inputs"},  {"profiles", ".retro"}};

typedef struct folder_walk {
    const char *root;
    rbk_names arguments;
    rbk_arena *arena;
    rbk_buffer folders; /* of data_subfolder: those found so far, the root first */
    data_folder_survey survey;
} folder_walk;

typedef struct data_subfolder {
    const char *path;
    int32_t depth;
    const rbk_data_kind *kind; /* that its name suggests, or NULL */
} data_subfolder;

static const rbk_data_kind *kind_of_folder(const char *name, rbk_arena *arena) {
    const char *plural = rbk_arena_print(arena, "%ss", name);
    for (const rbk_data_kind *kind = kinds; kind < kinds + RBK_COUNT(kinds); kind++)
        if (rbk_word_is(name, kind->folder) || rbk_word_is(plural, kind->folder))
            return kind;
    return NULL;
}

/* An editor may have added an ending of its own. */
static const rbk_data_kind *kind_of_file(const char *name, rbk_arena *arena) {
    if (rbk_word_ends(name, ".txt"))
        name = rbk_arena_copy(arena, name, strlen(name) - strlen(".txt"));
    for (const rbk_data_kind *kind = kinds; kind < kinds + RBK_COUNT(kinds); kind++)
        if (rbk_word_ends(name, kind->ending))
            return kind;
    return NULL;
}

/* What people keep beside their data, and the programs that a project's own scripts/ holds. */
static bool is_other_material(const char *name) {
    const char *ending = strrchr(name, '.');
    if (ending && rbk_choices_find(".md .bak .orig .png .rbk .sh .py .nes", ending) >= 0)
        return true;
    return rbk_word_ends(name, "~") || rbk_choices_find("readme readme.txt license license.txt", name) >= 0;
}

static bool is_an_argument(const folder_walk *walk, const char *name) {
    for (int32_t i = 0; i < walk->arguments.count; i++)
        if (strchr(name, '.') && strstr(walk->arguments.items[i], name))
            return true;
    return false;
}

/* Where the file would be loaded from; or NULL if it doesn't seem to be data. */
static const char *proper_path(const folder_walk *walk, const data_subfolder *folder, const char *name) {
    const rbk_data_kind *kind = kind_of_file(name, walk->arena);
    if (!kind && !is_other_material(name))
        kind = folder->kind;
    if (!kind)
        return NULL;
    return rbk_arena_print(walk->arena, "%s/%s/%.*s%s", walk->root, kind->folder, (int)strcspn(name, "."), name,
                           kind->ending);
}

static void add_subfolder(folder_walk *walk, const data_subfolder *parent, const char *path) {
    data_subfolder found = {path, parent->depth + 1,
                            parent->depth == 0 ? kind_of_folder(rbk_path_name(path), walk->arena) : NULL};
    if (found.depth <= DEEPEST)
        rbk_buffer_add(&walk->folders, &found, sizeof found);
}

static void check_folder(folder_walk *walk, data_subfolder folder) {
    rbk_names names = {0};
    if (rbk_folder_list(folder.path, walk->arena, &names, &(rbk_error){0}) != RBK_OK)
        return;
    const char *warning = NULL;
    int32_t strays = 0;
    for (int32_t i = 0; i < names.count; i++) {
        const char *path = rbk_arena_print(walk->arena, "%s/%s", folder.path, names.items[i]);
        if (rbk_path_is_folder(path)) {
            add_subfolder(walk, &folder, path);
            continue;
        }
        const char *proper = proper_path(walk, &folder, names.items[i]);
        if (proper && rbk_paths_are_one_file(path, proper))
            walk->survey.loadable++;
        else if (proper && !is_an_argument(walk, names.items[i]) && strays++ == 0)
            warning = rbk_arena_print(walk->arena, "%s is not loaded; --data would find it as %s", path, proper);
    }

    if (strays > 1)
        warning = rbk_arena_print(walk->arena, "%s (and %d more in that folder)", warning, strays - 1);
    if (warning && walk->survey.warnings.count < MOST_WARNINGS)
        text_list_add(&walk->survey.warnings, warning, walk->arena);
}

data_folder_survey data_folder_check(const char *folder, rbk_names arguments, rbk_arena *arena) {
    size_t size = strlen(folder);
    while (size > 1 && folder[size - 1] == '/')
        size--;
    folder_walk walk = {.root = rbk_arena_copy(arena, folder, size), .arguments = arguments, .arena = arena};
    rbk_buffer_add(&walk.folders, &(data_subfolder){.path = walk.root}, sizeof(data_subfolder));
    for (int32_t i = 0; i < RBK_LENGTH(walk.folders, data_subfolder); i++)
        check_folder(&walk, RBK_ITEMS(walk.folders, data_subfolder)[i]);
    arena->failed |= walk.folders.failed;
    rbk_buffer_free(&walk.folders);
    return walk.survey;
}
