/* Stands in for the window in a build without it. */
#include "view/view.h"

const bool window_is_built = false;

static rbk_status fail_no_window(rbk_error *error) {
    return rbk_fail(
        error, RBK_ERROR_USAGE,
        "this runback was built without its window, which needs SDL2, SDL2_ttf, fontconfig, libpng and inih; install "
        "them (sudo apt install libsdl2-ttf-dev libfontconfig-dev libpng-dev libinih-dev) and build it again");
}

rbk_status play_run(const play_config *config, play_result *result, rbk_error *error) {
    (void)config, (void)result;
    return fail_no_window(error);
}

rbk_status watch_run(const watch_config *config, watch_result *result, rbk_error *error) {
    (void)config, (void)result;
    return fail_no_window(error);
}
