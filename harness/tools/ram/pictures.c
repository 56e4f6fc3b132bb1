#include "tools/ram/ram.h"

#include "platform/files.h"
#include "reports/writers/png_file.h"

#include <string.h>

enum { ACROSS = 4, GAP = 4, GAP_COLOUR = 0x808080 };

static void copy_screen(const rbk_drawing *screen, uint32_t *corner, size_t stride) {
    size_t width = (size_t)screen->width;
    for (size_t row = 0; row < (size_t)screen->height; row++)
        memcpy(corner + row * stride, screen->pixels + row * width, width * sizeof *corner);
}

/* Every mark's screen, in rows. A console may change its screen's size, so the cells fit the largest. */
static rbk_status save_overview(ram_result *result, rbk_error *error) {
    const ram_mark *marks = RBK_ITEMS(result->marks, ram_mark);
    int32_t count = RBK_LENGTH(result->marks, ram_mark), cell_width = GAP, cell_height = GAP;
    for (int32_t i = 0; i < count; i++) {
        if (marks[i].screen.width + GAP > cell_width)
            cell_width = marks[i].screen.width + GAP;
        if (marks[i].screen.height + GAP > cell_height)
            cell_height = marks[i].screen.height + GAP;
    }

    int32_t width = cell_width * (count < ACROSS ? count : ACROSS) - GAP;
    int32_t height = cell_height * ((count + ACROSS - 1) / ACROSS) - GAP;
    size_t area = (size_t)width * (size_t)height;
    uint32_t *pixels = RBK_NEW(&result->arena, uint32_t, area);
    if (!pixels)
        return rbk_fail_memory(error);
    for (size_t i = 0; i < area; i++)
        pixels[i] = GAP_COLOUR;
    for (int32_t i = 0; i < count; i++) {
        int32_t left = i % ACROSS * cell_width, top = i / ACROSS * cell_height;
        copy_screen(&marks[i].screen, pixels + (size_t)top * (size_t)width + left, (size_t)width);
    }
    return png_file_write(result->overview, pixels, width, height, error);
}

rbk_status ram_pictures_save(ram_result *result, const char *folder, rbk_error *error) {
    const char *slash = rbk_word_ends(folder, "/") ? "" : "/";
    RBK_TRY(rbk_folder_make(folder, error));
    for (int32_t i = 0; i < RBK_LENGTH(result->marks, ram_mark); i++) {
        ram_mark *mark = &RBK_ITEMS(result->marks, ram_mark)[i];
        mark->picture = rbk_arena_print(&result->arena, "%s%s%s.png", folder, slash, mark->name);
        RBK_TRY(png_file_write(mark->picture, mark->screen.pixels, mark->screen.width, mark->screen.height, error));
    }
    result->overview = rbk_arena_print(&result->arena, "%s%sall-marks.png", folder, slash);
    return save_overview(result, error);
}
