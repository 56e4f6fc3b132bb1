/* Flat drawing and text, in a window or in memory. The canvas is always 1280 by 720, however large its window. */
#ifndef RUNBACK_VIEW_CANVAS_H
#define RUNBACK_VIEW_CANVAS_H

#include <runback/error.h>

#include <SDL.h>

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

typedef struct canvas canvas;

typedef enum text_size { TEXT_SMALL, TEXT_BODY, TEXT_LARGE, TEXT_HUGE, TEXT_SIZE_COUNT } text_size;
typedef enum text_anchor { FROM_LEFT, FROM_CENTRE, FROM_RIGHT } text_anchor;

typedef struct text_style {
    text_size size;
    int32_t colour;
    text_anchor anchor;
    float widest; /* longer text is squeezed, then cut, to fit; 0 for no limit */
} text_style;

/* With no title it needs no display. Close it whatever this returns. */
rbk_status canvas_open(const char *title, canvas **opened, rbk_error *error);
void canvas_close(canvas *paper);

void canvas_begin(canvas *paper);
/* Shows what was drawn, and waits a little so that the loop doesn't spin. */
void canvas_show(canvas *paper);
rbk_status canvas_save_png(canvas *paper, const char *path, rbk_error *error);
void canvas_toggle_fullscreen(canvas *paper);

/* 0xRRGGBB, and an opacity from 0 to 1. */
SDL_Color paint(int32_t colour, float opacity);
int32_t mix_colours(int32_t from, int32_t to, float share);

static inline SDL_Vertex vertex(float x, float y, SDL_Color colour) {
    return (SDL_Vertex){{x, y}, colour, {0, 0}};
}

void canvas_box(canvas *paper, SDL_FRect box, SDL_Color colour);
void canvas_gradient(canvas *paper, SDL_FRect box, SDL_Color top, SDL_Color bottom);
/* A convex polygon of at most MAX_CORNERS. */
enum { MAX_CORNERS = 32 };
void canvas_polygon(canvas *paper, const SDL_Vertex *corners, int32_t count);
/* Fills between two closed outlines. */
void canvas_band(canvas *paper, const SDL_Vertex *outer, const SDL_Vertex *inner, int32_t count);
void canvas_line(canvas *paper, SDL_FPoint from, SDL_FPoint to, float width, SDL_Color colour);
/* `y` is the middle of the line. */
void canvas_text(canvas *paper, float x, float y, text_style style, const char *format, ...) RBK_PRINTF(5);

#endif
