#include "platform/private_library.h"

#include "platform/posix/library_file.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* The loader knows a library by its path, so the file stays as long as it is loaded. */
struct rbk_private_library {
    rbk_library_file file;
    void *handle;
};

static rbk_status load(rbk_private_library *library, const char *name, rbk_bytes file, rbk_error *error) {
    RBK_TRY(rbk_library_file_create(&library->file, name, file, error));

    library->handle = dlopen(library->file.path, RTLD_NOW | RTLD_LOCAL);
    if (library->handle)
        return RBK_OK;
    const char *reason = dlerror();
    size_t size = strlen(library->file.path);
    if (strncmp(reason, library->file.path, size) == 0)
        reason += size + strspn(reason + size, ": ");
    return rbk_fail(error, RBK_ERROR_FORMAT, "%s: cannot load it: %s", name, reason);
}

rbk_status rbk_private_library_open(const char *name, rbk_bytes file, rbk_private_library **library, rbk_error *error) {
    *library = calloc(1, sizeof **library);
    if (!*library)
        return rbk_fail_memory(error);
    rbk_status status = load(*library, name, file, error);
    if (status != RBK_OK) {
        rbk_private_library_close(*library);
        *library = NULL;
    }
    return status;
}

rbk_function *rbk_private_library_function(const rbk_private_library *library, const char *name) {
    void *symbol = dlsym(library->handle, name);
    rbk_function *function = NULL;
    memcpy((void *)&function, (const void *)&symbol, sizeof symbol); /* C has no cast between the two */
    return function;
}

void rbk_private_library_close(rbk_private_library *library) {
    if (!library)
        return;
    if (library->handle)
        dlclose(library->handle);
    bool stays_loaded = library->handle && dlopen(library->file.path, RTLD_LAZY | RTLD_NOLOAD);
    rbk_library_file_close(&library->file, stays_loaded);
    free(library);
}
