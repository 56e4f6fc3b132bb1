#include "web/assets.h"

#include <assert.h>
#include <string.h>

rbk_status web_check_built(rbk_error *error) {
    if (web_assets.count > 0)
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE,
                    "this runback was built without WebAssembly, so it can't put a fight in a page. Install clang, "
                    "lld, wasi-libc, libclang-rt-dev-wasm32 and node-pako, and build it with -Dweb=enabled");
}

rbk_bytes web_asset(const char *name) {
    for (int32_t i = 0; i < web_assets.count; i++)
        if (strcmp(web_assets.items[i].name, name) == 0)
            return web_assets.items[i].bytes;
    assert(false); /* it is missing from a meson.build */
    return (rbk_bytes){"", 0};
}
