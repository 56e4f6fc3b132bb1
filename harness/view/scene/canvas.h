/* Flat drawing and text, in a window or in memory. The canvas is always 1280 by 720, however large its window.
 * A back end draws boxes, triangles, pixels and text, in the order given; every other shape is made of those. */
#pragma once

#include <runback/error.h>

#include <stdint.h>

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };
enum {
    WHITE = 0xffffff,
    INK = 0x10131a,
    DIM = 0xb4bcc8,
    GOLD = 0xffd24a,
    RED = 0xf0382c,
    GREEN = 0x38c85a,
    BLUE = 0x3c8cff
};

enum { MAX_CORNERS = 32, MAX_VERTICES = 6 * MAX_CORNERS };

typedef struct canvas canvas;

typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

/* In pixels, from the top left. */
typedef struct point2 {
    float x, y;
} point2;

typedef struct rect {
    float x, y, w, h;
} rect;

/* A part of the canvas that shows a whole one, scaled from the top left and cut to fit. */
typedef struct viewport {
    rect area;
    float scale;
} viewport;

#define WHOLE_CANVAS ((viewport){{0, 0, CANVAS_WIDTH, CANVAS_HEIGHT}, 1})

typedef struct vertex {
    point2 at;
    rgba colour;
} vertex;

typedef enum text_size { TEXT_SMALL, TEXT_BODY, TEXT_LARGE, TEXT_HUGE, TEXT_SIZE_COUNT } text_size;
typedef enum text_anchor { FROM_LEFT, FROM_CENTRE, FROM_RIGHT } text_anchor;

typedef struct text_style {
    text_size size;
    int32_t colour;
    text_anchor anchor;
    float widest; /* longer text is squeezed, then cut, to fit; 0 for no limit */
} text_style;

/* The back end's part. */

/* With no title it needs no display. Close it whatever this returns. */
rbk_status canvas_open(const char *title, canvas **opened, rbk_error *error);
void canvas_close(canvas *surface);

void canvas_begin(canvas *surface);
/* Shows what was drawn, and waits a little so that the loop doesn't spin. */
void canvas_show(canvas *surface);
/* Red, green and blue for each pixel, row by row. Only SDL's back end has it. */
rbk_status canvas_read_pixels(canvas *surface, uint8_t *pixels, rbk_error *error);
rbk_status canvas_save_png(canvas *surface, const char *path, rbk_error *error);
void canvas_toggle_fullscreen(canvas *surface);

/* For all that is drawn from now on. Where it shrinks things, text is set one size smaller, to stay readable. */
void canvas_set_viewport(canvas *surface, viewport place);

void canvas_box(canvas *surface, rect box, rgba colour);
/* At most MAX_VERTICES. Each three indices make a triangle; without indices, each three vertices do. */
void canvas_triangles(canvas *surface, const vertex *vertices, int32_t count, const int *indices, int32_t index_count);
/* Stretches rows of 0xRRGGBB over the box, keeping each pixel's edges sharp. */
void canvas_pixels(canvas *surface, rect box, const uint32_t *pixels, int32_t width, int32_t height);
/* `y` is the middle of the line. */
void canvas_text(canvas *surface, float x, float y, text_style style, const char *format, ...) RBK_PRINTF(5);
float canvas_text_width(canvas *surface, text_size size, const char *text);

/* shapes.c */

/* 0xRRGGBB, and an opacity from 0 to 1. */
rgba paint(int32_t colour, float opacity);
int32_t mix_colours(int32_t from, int32_t to, float share);

static inline vertex vertex_at(float x, float y, rgba colour) {
    return (vertex){{x, y}, colour};
}

void canvas_gradient(canvas *surface, rect box, rgba top, rgba bottom);
/* A convex polygon of at most MAX_CORNERS. */
void canvas_polygon(canvas *surface, const vertex *corners, int32_t count);
/* Fills between two closed outlines. */
void canvas_band(canvas *surface, const vertex *outer, const vertex *inner, int32_t count);
void canvas_line(canvas *surface, point2 from, point2 to, float width, rgba colour);
