#include "platform/library.h"

#include "platform/files.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

rbk_status rbk_library_function(const char *path, const char *name, rbk_function **function, rbk_error *error) {
    char *whole_path = realpath(path, NULL);
    if (!whole_path)
        return rbk_fail_system(error, path, "load it");
    void *library = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    free(whole_path);
    if (!library)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: cannot load it: %s", path, dlerror());
    void *symbol = dlsym(library, name);
    dlclose(library);
    if (!symbol)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: it exports no function %s", path, name);
    memcpy((void *)function, (const void *)&symbol, sizeof symbol); /* C has no cast between the two */
    return RBK_OK;
}
