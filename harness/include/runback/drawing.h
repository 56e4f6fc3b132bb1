/* What a game shows of one frame, for `watch` and `play`. */
#ifndef RUNBACK_DRAWING_H
#define RUNBACK_DRAWING_H

#include <runback/error.h>

#include <stdint.h>

RBK_BEGIN

typedef enum rbk_shape_kind { RBK_SHAPE_BOX, RBK_SHAPE_ELLIPSE, RBK_SHAPE_LINE, RBK_SHAPE_TEXT } rbk_shape_kind;

/* A box and an ellipse fill the rectangle. A line crosses it from (x, y). A text starts at (x, y), `height` tall. */
typedef struct rbk_shape {
    int32_t kind; /* an rbk_shape_kind */
    float x, y, width, height;
    uint32_t colour; /* 0xRRGGBB */
    char text[40];
} rbk_shape;

/* It comes in empty, with room for shapes. (0, 0) is the top left corner. */
typedef struct rbk_drawing {
    int32_t width, height; /* the game sets these, in any unit; the viewer scales them to fit */
    float aspect;          /* optional: its width over its height on a screen, where pixels aren't square */
    /* Optional, behind the shapes: `width` by `height` of 0xRRGGBB. They last until the instance's next call. */
    const uint32_t *pixels;
    rbk_shape *shapes;
    int32_t shape_count, shape_capacity;
} rbk_drawing;

static inline void rbk_drawing_add(rbk_drawing *drawing, rbk_shape shape) {
    if (drawing->shape_count < drawing->shape_capacity)
        drawing->shapes[drawing->shape_count++] = shape;
}

RBK_END
#endif
