/* Loads plugins with dlopen alone. A file that is loaded again gets a copy, but the libraries that it needs don't. */
#include "platform/library.h"

#include "platform/files.h"
#include "platform/posix/library_file.h"

#include <runback/data.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct plugin {
    struct plugin *earlier;
    rbk_library_request request;
    const char *whole_path;
    void *handle;
    _Atomic(const void *) base; /* its first address, once a function of it has been found */
    bool taken;                 /* by an exclusive request */
    rbk_arena arena;
} plugin;

/* The loader's state is the whole process's, so this is too. */
static pthread_mutex_t listing = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(plugin *) newest;
static atomic_bool any_requested;

static const void *base_of(const void *address) {
    Dl_info found;
    return address && dladdr(address, &found) ? found.dli_fbase : NULL;
}

static rbk_status open_file(plugin *self, const char *path, rbk_error *error) {
    self->handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!self->handle)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: cannot load it: %s", self->request.path, dlerror());
    return RBK_OK;
}

static rbk_status open_copy(plugin *self, rbk_error *error) {
    rbk_buffer bytes = {0};
    rbk_library_file copy = {.descriptor = -1};
    rbk_status status = rbk_file_read(self->whole_path, &bytes, error);
    if (status == RBK_OK)
        status = rbk_library_file_create(&copy, self->whole_path, rbk_buffer_bytes(&bytes), error);
    if (status == RBK_OK)
        status = open_file(self, copy.path, error);
    rbk_library_file_close(&copy, status == RBK_OK);
    rbk_buffer_free(&bytes);
    return status;
}

static rbk_status load(const rbk_library_request *request, const char *whole_path, plugin **loaded, rbk_error *error) {
    bool is_in_use = request->exclusive;
    for (plugin *other = newest; other; other = other->earlier) {
        if (strcmp(other->whole_path, whole_path) != 0)
            continue;
        if (!other->taken && rbk_library_requests_match(&other->request, request)) {
            *loaded = other;
            return RBK_OK;
        }
        is_in_use = true;
    }

    rbk_arena arena = {0};
    plugin *self = RBK_NEW(&arena, plugin, 1);
    if (!self)
        return rbk_fail_memory(error);
    self->request = rbk_library_request_copy(request, &arena);
    self->whole_path = rbk_arena_print(&arena, "%s", whole_path);
    rbk_status status = rbk_arena_check(&arena, error);
    if (status == RBK_OK)
        status = is_in_use ? open_copy(self, error) : open_file(self, whole_path, error);
    if (status != RBK_OK) {
        rbk_arena_free(&arena);
        return status;
    }
    self->arena = arena;
    self->earlier = newest;
    newest = *loaded = self;
    return RBK_OK;
}

rbk_status rbk_library_function(const rbk_library_request *request, const char *name, rbk_function **function,
                                rbk_error *error) {
    char *whole_path = realpath(request->path, NULL);
    if (!whole_path)
        return rbk_fail_system(error, request->path, "load it");

    any_requested = true;
    plugin *loaded = NULL;
    pthread_mutex_lock(&listing);
    rbk_status status = load(request, whole_path, &loaded, error);
    if (loaded)
        loaded->taken = request->exclusive;
    pthread_mutex_unlock(&listing);
    free(whole_path);
    if (!loaded)
        return status;

    void *symbol = dlsym(loaded->handle, name);
    if (!symbol)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: it exports no function %s", request->path, name);
    loaded->base = base_of(symbol);
    memcpy((void *)function, (const void *)&symbol, sizeof symbol); /* C has no cast between the two */
    return RBK_OK;
}

static plugin *plugin_at(const void *address) {
    const void *base = base_of(address);
    for (plugin *each = newest; base && each; each = each->earlier)
        if (each->base == base)
            return each;
    return NULL;
}

static const void *address_of(rbk_function *function) {
    const void *address = NULL;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    return address;
}

void rbk_library_release(rbk_function *function) {
    plugin *found = plugin_at(address_of(function));
    pthread_mutex_lock(&listing);
    if (found)
        found->taken = false;
    pthread_mutex_unlock(&listing);
}

const rbk_library_request *rbk_library_at(const void *address) {
    const plugin *found = plugin_at(address);
    return found ? &found->request : NULL;
}

const rbk_library_request *rbk_library_of(rbk_function *function) {
    return rbk_library_at(address_of(function));
}

bool rbk_library_any(void) {
    return any_requested;
}
