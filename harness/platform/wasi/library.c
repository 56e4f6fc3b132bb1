/* A page loads no library. Its plugins were linked in when it was written, by web/plugins.c. */
#include "platform/library.h"

/* The entry of the plugin that an agent's spec names, or NULL. A module with plugins brings its own. */
rbk_function *rbk_linked_plugin(const char *spec);
__attribute__((weak)) rbk_function *rbk_linked_plugin(const char *spec) {
    (void)spec;
    return NULL;
}

rbk_status rbk_library_function(const rbk_library_request *request, const char *name, rbk_function **function,
                                rbk_error *error) {
    (void)name;
    *function = request->agent ? rbk_linked_plugin(request->agent) : NULL;
    if (!*function)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: it was not built into this page", request->path);
    return RBK_OK;
}

void rbk_library_release(rbk_function *function) {
    (void)function;
}

const rbk_library_request *rbk_library_of(rbk_function *function) {
    (void)function;
    return NULL;
}
