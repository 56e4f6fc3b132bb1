/* Stands in for the server in a build without libmicrohttpd. */
#include "tools/serve/serve.h"

rbk_status serve_check_available(rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_USAGE,
                    "this build has no server; install libmicrohttpd (sudo apt install libmicrohttpd-dev) and build "
                    "again, or send the file that `runback play --html FILE` writes");
}

rbk_status serve_run(const serve_config *config, serve_result *result, rbk_error *error) {
    (void)config;
    (void)result;
    return serve_check_available(error);
}
