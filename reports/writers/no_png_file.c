/* Stands in for png_file.c in a build without libpng. */
#include "reports/writers/png_file.h"

rbk_status png_file_write(const char *path, const uint32_t *pixels, int32_t width, int32_t height, rbk_error *error) {
    (void)pixels, (void)width, (void)height;
    return rbk_fail(error, RBK_ERROR_USAGE,
                    "%s: this Runback was built without libpng; install libpng-dev and build again", path);
}
