#include "platform/private_library.h"

#include "platform/files.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The loader knows a library by its path, so the descriptor in that path stays open as long as it is loaded. */
struct rbk_private_library {
    int descriptor;
    char path[sizeof "/proc/self/fd/2147483647"];
    void *handle;
};

static rbk_status load(rbk_private_library *library, const char *name, rbk_bytes file, rbk_error *error) {
    library->descriptor = memfd_create("runback-library", MFD_CLOEXEC);
    if (library->descriptor < 0)
        return rbk_fail_system(error, name, "make a private copy of it");
    snprintf(library->path, sizeof library->path, "/proc/self/fd/%d", library->descriptor);
    RBK_TRY(rbk_output_write(&(rbk_output){.descriptor = library->descriptor, .path = "a private copy"}, file, error));

    library->handle = dlopen(library->path, RTLD_NOW | RTLD_LOCAL);
    if (library->handle)
        return RBK_OK;
    const char *reason = dlerror();
    size_t size = strlen(library->path);
    if (strncmp(reason, library->path, size) == 0)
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
    bool stays_loaded = library->handle && dlopen(library->path, RTLD_LAZY | RTLD_NOLOAD);
    if (library->descriptor >= 0 && !stays_loaded)
        close(library->descriptor);
    free(library);
}
