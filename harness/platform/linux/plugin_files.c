#include "platform/linux/plugin_files.h"

#include "platform/files.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* A process can hold only one of each of these, wherever it is installed. */
static const char *const runtimes[] = {
    "ld-*",        "ld64.so*",   "libc.so*",      "libm.so*",    "libdl.so*",   "librt.so*",       "libpthread.so*",
    "libutil.so*", "libgcc_s.*", "libstdc++.so*", "libc++*.so*", "libunwind.*", "lib[atl]san.so*", "libubsan.so*",
    "libgomp*",    "libomp.so*", "libiomp5.so*",  "libpython3*", "libjvm.so",   "libcuda.so*",     "librunback.so*"};

static const char *const system_folders[] = {"/lib/*", "/lib64/*", "/usr/lib/*", "/usr/lib64/*"};

static bool matches_any(const char *text, const char *const *patterns, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (fnmatch(patterns[i], text, 0) == 0)
            return true;
    return false;
}

static const char *folder_of(const char *path, rbk_arena *arena) {
    const char *name = rbk_path_name(path);
    return name == path ? "." : rbk_arena_copy(arena, path, (size_t)(name - path - 1));
}

const char *rbk_plugin_expand_origin(const rbk_plugin_file *file, const char *text, rbk_arena *arena) {
    static const char *const spellings[] = {"$ORIGIN", "${ORIGIN}"};
    const char *folder = folder_of(file->path, arena), *done = "";
    for (const char *mark = strchr(text, '$'); mark; mark = strchr(mark + 1, '$')) {
        const char *spelling = spellings[mark[1] == '{'];
        if (strncmp(mark, spelling, strlen(spelling)) != 0)
            continue;
        done = rbk_arena_print(arena, "%s%.*s%s", done, (int)(mark - text), text, folder);
        text = mark + strlen(spelling);
    }
    return rbk_arena_print(arena, "%s%s", done, text);
}

/* `folders` are parted by colons, and an empty one is the current folder. */
static const char *search_folders(const char *folders, const char *name, rbk_arena *arena) {
    if (!folders || !*folders)
        return NULL;
    for (;;) {
        int size = (int)strcspn(folders, ":");
        const char *path = rbk_arena_print(arena, "%.*s%s/%s", size, folders, size > 0 ? "" : ".", name);
        if (rbk_file_size(path) > 0)
            return path;
        if (!folders[size])
            return NULL;
        folders += size + 1;
    }
}

static const char *search_entry(const rbk_plugin_file *file, int32_t tag, const char *name, rbk_arena *arena) {
    const rbk_elf_entry *entry = rbk_elf_find(&file->elf, tag);
    if (!entry)
        return NULL;
    const char *folders = rbk_plugin_expand_origin(file, rbk_elf_text(&file->elf, entry->d_un.d_val), arena);
    return search_folders(folders, name, arena);
}

/* In the order of ld.so(8), up to where it turns to the system's folders. */
static const char *search(const rbk_plugin_file *user, const char *name, rbk_arena *arena) {
    if (strchr(name, '/')) {
        const char *path = rbk_plugin_expand_origin(user, name, arena);
        return rbk_path_exists(path) ? path : NULL;
    }

    const char *path = NULL;
    if (!rbk_elf_find(&user->elf, DT_RUNPATH))
        for (const rbk_plugin_file *file = user; file && !path; file = file->needed_by)
            path = search_entry(file, DT_RPATH, name, arena);
    if (!path)
        path = search_folders(getenv("LD_LIBRARY_PATH"), name, arena);
    return path ? path : search_entry(user, DT_RUNPATH, name, arena);
}

static const char *find_intended(const rbk_plugin_file *file, rbk_arena *arena) {
    const char *name = rbk_path_name(file->name);
    const char *path = search_entry(file->needed_by, DT_RUNPATH, name, arena);
    if (path && !rbk_paths_are_one_file(path, file->path))
        return path;

    for (const rbk_plugin_file *user = file->needed_by; user; user = user->needed_by) {
        path = rbk_arena_print(arena, "%s/%s", folder_of(user->path, arena), name);
        if (rbk_file_size(path) > 0)
            return path;
    }
    return file->path;
}

rbk_plugin_file *rbk_plugin_file_named(const rbk_plugin *plugin, const char *name) {
    for (rbk_plugin_file *file = plugin->files; file; file = file->next)
        if (strcmp(file->name, name) == 0)
            return file;
    return NULL;
}

static const rbk_plugin_file *file_at(const rbk_plugin *plugin, const char *path) {
    for (const rbk_plugin_file *file = plugin->files; file; file = file->next)
        if (rbk_paths_are_one_file(file->path, path))
            return file;
    return NULL;
}

bool rbk_library_is_loaded(const char *name) {
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (handle)
        dlclose(handle);
    return handle != NULL;
}

bool rbk_plugin_may_share(const rbk_plugin *plugin, const char *path) {
    if (plugin->request.exclusive)
        return false;
    for (const rbk_plugin *other = plugin->earlier; other; other = other->earlier)
        if (other->request.agent && !other->copied && file_at(other, path))
            return false;
    return rbk_library_is_loaded(path);
}

/* The earlier agent whose private library the loader would hand over for this name; or NULL. */
static const rbk_plugin *holder_of_name(const rbk_plugin *plugin, const char *name) {
    for (const rbk_plugin *other = plugin->earlier; other; other = other->earlier)
        if (other->request.agent && !other->copied && rbk_plugin_file_named(other, name))
            return other;
    return NULL;
}

static bool same_contents(const char *first_path, const char *second_path) {
    if (rbk_paths_are_one_file(first_path, second_path))
        return true;
    rbk_elf first = {0}, second = {0};
    rbk_error ignored;
    bool same = rbk_elf_read(first_path, &first, &ignored) == RBK_OK &&
                rbk_elf_read(second_path, &second, &ignored) == RBK_OK && first.bytes.size == second.bytes.size &&
                memcmp(first.bytes.data, second.bytes.data, first.bytes.size) == 0;
    rbk_elf_free(&first);
    rbk_elf_free(&second);
    return same;
}

static rbk_status refuse_one_file_for_two_builds(const rbk_plugin *plugin, const rbk_plugin_file *file,
                                                 rbk_error *error) {
    for (const rbk_plugin *other = plugin->earlier; other; other = other->earlier) {
        const rbk_plugin_file *twin = file_at(other, file->path);
        if (!twin || same_contents(twin->intended_path, file->intended_path))
            continue;
        const char *unused = same_contents(file->path, file->intended_path) ? twin->intended_path : file->intended_path;
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "it and %s would both run %s, and never %s; link each with -Wl,-rpath,'$ORIGIN' and take that "
                        "folder out of LD_LIBRARY_PATH",
                        other->request.path, file->path, unused);
    }
    return RBK_OK;
}

static rbk_status add_needed(rbk_plugin *plugin, rbk_plugin_file *user, const char *name, rbk_error *error) {
    if (rbk_plugin_file_named(plugin, name) || matches_any(rbk_path_name(name), runtimes, RBK_COUNT(runtimes)))
        return RBK_OK;

    rbk_arena *arena = &plugin->arena;
    const char *path = search(user, name, arena);
    const rbk_plugin *holder = holder_of_name(plugin, name);
    if (!path && holder)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "it doesn't say where its %s is, so it would run that of %s; link it with "
                        "-Wl,-rpath,'$ORIGIN', or with the folder that holds its own",
                        name, holder->request.path);
    if (!path)
        return RBK_OK;

    bool with_plugin = strcmp(folder_of(path, arena), folder_of(plugin->files->path, arena)) == 0;
    bool of_system = !with_plugin && matches_any(path, system_folders, RBK_COUNT(system_folders));
    if (!holder && (of_system || rbk_plugin_may_share(plugin, path)))
        return RBK_OK;

    rbk_plugin_file *file = RBK_NEW(arena, rbk_plugin_file, 1), *last = user;
    if (!file)
        return rbk_fail_memory(error);
    *file = (rbk_plugin_file){.needed_by = user, .name = rbk_arena_print(arena, "%s", name), .path = path};
    file->intended_path = find_intended(file, arena);
    while (last->next)
        last = last->next;
    last->next = file;
    return refuse_one_file_for_two_builds(plugin, file, error);
}

rbk_status rbk_plugin_find_files(rbk_plugin *plugin, rbk_error *error) {
    for (rbk_plugin_file *file = plugin->files; file; file = file->next) {
        const rbk_elf *elf = &file->elf;
        RBK_TRY(rbk_elf_read(file->path, &file->elf, error));
        const rbk_elf_entry *soname = rbk_elf_find(elf, DT_SONAME);
        if (soname && !file->needed_by)
            file->name = rbk_arena_print(&plugin->arena, "%s", rbk_elf_text(elf, soname->d_un.d_val));

        for (size_t i = 0; i < elf->entry_count; i++)
            if (elf->entries[i].d_tag == DT_NEEDED)
                RBK_TRY(add_needed(plugin, file, rbk_elf_text(elf, elf->entries[i].d_un.d_val), error));
    }
    return rbk_arena_check(&plugin->arena, error);
}
