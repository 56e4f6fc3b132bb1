/* The canvas in a page. It gathers triangles into long runs, which painter.js draws. */
#include "view/scene/canvas.h"

#include "platform/wasi/host.h"
#include "view/text_layout.h"

#include <runback/words.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert(sizeof(vertex) == 12, "painter.js reads two floats and four bytes");

WASM_IMPORT(paint_begin) void paint_begin(void);
WASM_IMPORT(paint_clip) void paint_clip(float x, float y, float width, float height);
WASM_IMPORT(paint_triangles) void paint_triangles(const vertex *vertices, int32_t count);
WASM_IMPORT(paint_pixels) void paint_pixels(const rgba *pixels, int32_t columns, int32_t rows, const rect *box);
WASM_IMPORT(paint_text)
void paint_text(const char *text, int32_t height, bool bold, int32_t shadow, int32_t colour, float left, float middle,
                float width, float kept);
WASM_IMPORT(measure_text) float measure_text(const char *text, int32_t height, bool bold);
WASM_IMPORT(toggle_full_screen) void toggle_full_screen(void);

struct canvas {
    viewport place;
    rbk_buffer vertices; /* of the triangles that are yet to be drawn */
    rbk_buffer scratch;
};

rbk_status canvas_open(const char *title, canvas **opened, rbk_error *error) {
    (void)title;
    canvas *surface = *opened = calloc(1, sizeof *surface);
    if (!surface)
        return rbk_fail_memory(error);
    surface->place = WHOLE_CANVAS;
    return RBK_OK;
}

void canvas_close(canvas *surface) {
    if (!surface)
        return;
    rbk_buffer_free(&surface->vertices);
    rbk_buffer_free(&surface->scratch);
    free(surface);
}

static void flush(canvas *surface) {
    if (surface->vertices.size > 0)
        paint_triangles(RBK_ITEMS(surface->vertices, vertex), RBK_LENGTH(surface->vertices, vertex));
    rbk_buffer_cut(&surface->vertices, 0);
}

void canvas_begin(canvas *surface) {
    paint_begin();
    canvas_set_viewport(surface, surface->place);
}

void canvas_show(canvas *surface) {
    flush(surface);
}

rbk_status canvas_save_png(canvas *surface, const char *path, rbk_error *error) {
    (void)surface;
    return rbk_fail(error, RBK_ERROR_USAGE, "%s: a page can't save a picture", path);
}

void canvas_toggle_fullscreen(canvas *surface) {
    (void)surface;
    toggle_full_screen();
}

void canvas_set_viewport(canvas *surface, viewport place) {
    flush(surface);
    surface->place = place;
    paint_clip(place.area.x, place.area.y, place.area.w, place.area.h);
}

static point2 placed(const canvas *surface, point2 at) {
    viewport place = surface->place;
    return (point2){place.area.x + at.x * place.scale, place.area.y + at.y * place.scale};
}

void canvas_box(canvas *surface, rect box, rgba colour) {
    canvas_gradient(surface, box, colour, colour);
}

void canvas_triangles(canvas *surface, const vertex *vertices, int32_t count, const int *indices, int32_t index_count) {
    int32_t corners = indices ? index_count : count;
    vertex *added = rbk_buffer_grow(&surface->vertices, (size_t)corners * sizeof *added);
    for (int32_t i = 0; added && i < corners; i++) {
        vertex corner = vertices[indices ? indices[i] : i];
        added[i] = (vertex){placed(surface, corner.at), corner.colour};
    }
}

void canvas_pixels(canvas *surface, rect box, const uint32_t *pixels, int32_t width, int32_t height) {
    rbk_buffer_cut(&surface->scratch, 0);
    rgba *colours = rbk_buffer_grow(&surface->scratch, (size_t)width * (size_t)height * sizeof *colours);
    if (!colours)
        return;
    for (int32_t i = 0; i < width * height; i++)
        colours[i] = paint((int32_t)pixels[i], 1);

    point2 corner = placed(surface, (point2){box.x, box.y});
    float scale = surface->place.scale;
    flush(surface);
    paint_pixels(colours, width, height, &(rect){corner.x, corner.y, box.w * scale, box.h * scale});
}

/* It lasts until the canvas is next used. */
static const char *cleaned(canvas *surface, const char *text) {
    rbk_buffer_cut(&surface->scratch, 0);
    rbk_buffer_add_clean(&surface->scratch, text);
    return rbk_buffer_text(&surface->scratch);
}

float canvas_text_width(canvas *surface, text_size size, const char *text) {
    text_font font = text_font_of(size);
    return measure_text(cleaned(surface, text), font.height, font.bold);
}

void canvas_text(canvas *surface, float x, float y, text_style style, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!*text)
        return;

    point2 at = placed(surface, (point2){x, y});
    style = text_style_in(surface->place, style);
    text_font font = text_font_of(style.size);
    text_span span = text_span_at(at.x, style, canvas_text_width(surface, style.size, text));
    flush(surface);
    paint_text(cleaned(surface, text), font.height, font.bold, font.shadow, style.colour, span.left, at.y, span.width,
               span.kept);
}
