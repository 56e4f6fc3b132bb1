/* Keeps the list of loaded plugins, and decides whether a new one is loaded as it is or as a private copy. */
#include "platform/library.h"

#include "platform/files.h"
#include "platform/linux/plugin_files.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The loader's state is the whole process's, so this is too. A plugin's constructor may load another plugin. */
static pthread_mutex_t loading = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Atomic(rbk_plugin *) newest;
static atomic_bool any_requested;

static rbk_plugin *find_loaded(const rbk_library_request *request, const char *whole_path) {
    for (rbk_plugin *plugin = newest; plugin; plugin = plugin->earlier)
        if (strcmp(plugin->files->path, whole_path) == 0 && !plugin->taken &&
            rbk_library_requests_match(&plugin->request, request))
            return plugin;
    return NULL;
}

static bool symbol_clashes(const rbk_plugin *plugin, const rbk_elf *elf, const rbk_elf_symbol *symbol) {
    const char *name = rbk_elf_text(elf, symbol->st_name);
    /* C++ makes its inline variables and the like unique in the process, whatever library they are in. */
    if (rbk_elf_is_unique(symbol))
        for (const rbk_plugin *other = plugin->earlier; other; other = other->earlier)
            if (dlsym(other->handle, name))
                return true;
    return rbk_elf_exports(symbol) && rbk_symbol_would_be_replaced(name);
}

static bool needs_copy(const rbk_plugin *plugin) {
    if (rbk_plugin_may_share(plugin, plugin->files->path))
        return false;

    for (const rbk_plugin_file *file = plugin->files; file; file = file->next) {
        if (rbk_library_is_loaded(file->path) || (file->needed_by && rbk_library_is_loaded(file->name)))
            return true;
        for (size_t i = 0; i < file->elf.symbol_count; i++)
            if (symbol_clashes(plugin, &file->elf, &file->elf.symbols[i]))
                return true;
    }
    return false;
}

static bool follows_an_agent(const rbk_plugin *plugin) {
    for (const rbk_plugin *other = plugin->earlier; other; other = other->earlier)
        if (other->request.agent)
            return true;
    return false;
}

static rbk_status isolate(rbk_plugin *plugin, rbk_error *error) {
    rbk_status status = rbk_plugin_find_files(plugin, error);
    /* The loader may accept a file that can't be read here, and otherwise says best what is wrong with it. */
    if (status == RBK_ERROR_FORMAT && !follows_an_agent(plugin) && !plugin->request.exclusive)
        return RBK_OK;
    if (status == RBK_OK && needs_copy(plugin))
        status = rbk_plugin_copy(plugin, error);
    return status == RBK_OK ? RBK_OK : rbk_error_at(error, "%s: cannot load it", plugin->request.path);
}

static const char *loaded_name(const rbk_plugin_file *file) {
    return file->copy_path ? file->copy_path : file->path;
}

static void note_addresses(rbk_plugin *plugin, rbk_plugin_file *file) {
    struct link_map *map = NULL;
    void *handle = dlopen(loaded_name(file), RTLD_LAZY | RTLD_NOLOAD);
    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map) != 0)
        return;
    file->start = map->l_addr;
    file->end = map->l_addr + file->elf.extent;

    /* dladdr and debuggers read this name. The added "/." keeps dlopen from taking the copy for the real file. */
    if (plugin->copied) {
        file->loader_name = map->l_name;
        map->l_name = (char *)rbk_arena_print(&plugin->arena, "%s%s", file->path[0] == '/' ? "/." : "./", file->path);
    }
}

static rbk_status fail_to_load(const rbk_plugin *plugin, const char *reason, rbk_error *error) {
    const char *real_path = "";
    for (const rbk_plugin_file *file = plugin->files; file; file = file->next) {
        size_t size = strlen(loaded_name(file));
        if (strncmp(reason, loaded_name(file), size) == 0 && reason[size] == ':') {
            real_path = file->path;
            reason += size;
        }
    }
    return rbk_fail(error, RBK_ERROR_FORMAT, "%s: cannot load it: %s%s", plugin->request.path, real_path, reason);
}

static rbk_status open_files(rbk_plugin *plugin, rbk_error *error) {
    RBK_TRY(isolate(plugin, error));
    plugin->handle = dlopen(loaded_name(plugin->files), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!plugin->handle)
        return fail_to_load(plugin, dlerror(), error);
    for (rbk_plugin_file *file = plugin->files; file; file = file->next)
        note_addresses(plugin, file);
    return RBK_OK;
}

/* The plugin lives in its own arena. NULL if memory has run out. */
static rbk_plugin *create_plugin(const rbk_library_request *request, const char *whole_path) {
    rbk_arena arena = {0};
    rbk_plugin *plugin = RBK_NEW(&arena, rbk_plugin, 1);
    rbk_plugin_file *file = RBK_NEW(&arena, rbk_plugin_file, 1);
    rbk_library_request kept = rbk_library_request_copy(request, &arena);
    if (!plugin || !file || arena.failed) {
        rbk_arena_free(&arena);
        return NULL;
    }

    file->name = file->path = file->intended_path = rbk_arena_print(&arena, "%s", whole_path);
    plugin->request = kept;
    plugin->files = file;
    plugin->earlier = newest;
    plugin->arena = arena;
    return plugin;
}

static rbk_status load(const rbk_library_request *request, const char *whole_path, rbk_plugin **loaded,
                       rbk_error *error) {
    rbk_plugin *plugin = create_plugin(request, whole_path);
    if (!plugin)
        return rbk_fail_memory(error);
    rbk_status status = open_files(plugin, error);
    for (rbk_plugin_file *file = plugin->files; file; file = file->next) {
        rbk_elf_free(&file->elf);
        if (file->copy_path)
            close(file->descriptor);
    }
    if (status != RBK_OK) {
        rbk_arena arena = plugin->arena;
        rbk_arena_free(&arena);
        return status;
    }

    plugin->earlier = newest; /* a constructor may have added one */
    newest = plugin;
    if (plugin->copied)
        rbk_plugin_construct(plugin->files);
    *loaded = plugin;
    return RBK_OK;
}

rbk_status rbk_library_function(const rbk_library_request *request, const char *name, rbk_function **function,
                                rbk_error *error) {
    char *whole_path = realpath(request->path, NULL);
    if (!whole_path)
        return rbk_fail_system(error, request->path, "load it");

    any_requested = true;
    pthread_mutex_lock(&loading);
    rbk_plugin *plugin = find_loaded(request, whole_path);
    rbk_status status = plugin ? RBK_OK : load(request, whole_path, &plugin, error);
    if (plugin)
        plugin->taken = request->exclusive;
    pthread_mutex_unlock(&loading);
    free(whole_path);
    if (!plugin)
        return status;

    void *symbol = dlsym(plugin->handle, name);
    if (!symbol)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: it exports no function %s", request->path, name);
    memcpy((void *)function, (const void *)&symbol, sizeof symbol); /* C has no cast between the two */
    return RBK_OK;
}

static rbk_plugin *plugin_at(uintptr_t address) {
    for (rbk_plugin *plugin = newest; plugin; plugin = plugin->earlier)
        for (const rbk_plugin_file *file = plugin->files; file; file = file->next)
            if (address >= file->start && address < file->end)
                return plugin;
    return NULL;
}

void rbk_library_release(rbk_function *function) {
    pthread_mutex_lock(&loading);
    rbk_plugin *plugin = plugin_at((uintptr_t)function);
    if (plugin)
        plugin->taken = false;
    pthread_mutex_unlock(&loading);
}

const rbk_library_request *rbk_library_at(const void *address) {
    const rbk_plugin *plugin = plugin_at((uintptr_t)address);
    return plugin ? &plugin->request : NULL;
}

const rbk_library_request *rbk_library_of(rbk_function *function) {
    const rbk_plugin *plugin = plugin_at((uintptr_t)function);
    return plugin ? &plugin->request : NULL;
}

bool rbk_library_any(void) {
    return any_requested;
}
