/* Pictures, as PNG files. */
#pragma once

#include <runback/error.h>

/* `pixels` are `width` by `height` of 0xRRGGBB. It replaces any file at the path. */
rbk_status png_file_write(const char *path, const uint32_t *pixels, int32_t width, int32_t height, rbk_error *error);
