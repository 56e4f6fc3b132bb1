#include "reports/writers/png_file.h"

#include "platform/files.h"

#include <png.h>

static rbk_status encode(png_image *image, const uint32_t *pixels, rbk_buffer *file, rbk_error *error) {
    rbk_buffer colours = {0};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t colour[] = {(uint8_t)(pixels[i] >> 16), (uint8_t)(pixels[i] >> 8), (uint8_t)pixels[i]};
        rbk_buffer_add(&colours, colour, sizeof colour);
    }

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(*image);
    rbk_status status = RBK_OK;
    if (colours.failed || !rbk_buffer_grow(file, size))
        status = rbk_fail_memory(error);
    else if (png_image_write_to_memory(image, file->data, &size, 0, colours.data, 0, NULL))
        rbk_buffer_cut(file, size);
    else
        status = rbk_fail(error, RBK_ERROR_SYSTEM, "cannot encode the picture: %s", image->message);
    rbk_buffer_free(&colours);
    return status;
}

rbk_status png_file_write(const char *path, const uint32_t *pixels, int32_t width, int32_t height, rbk_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    rbk_buffer file = {0};
    rbk_status status = encode(&image, pixels, &file, error);
    if (status == RBK_OK)
        status = rbk_file_write(path, &file, true, error);
    rbk_buffer_free(&file);
    return status;
}
