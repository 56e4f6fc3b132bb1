/* How every back end sets a line of text. */
#pragma once

#include "view/scene/canvas.h"

#include <math.h>

enum { LONGEST_TEXT = 256 }; /* bytes */

typedef struct text_font {
    int32_t height, shadow; /* pixels */
    bool bold;
} text_font;

static inline text_font text_font_of(text_size size) {
    static const text_font fonts[TEXT_SIZE_COUNT] = {{15, 1, false}, {22, 2, true}, {34, 2, true}, {84, 4, true}};
    return fonts[size];
}

static inline text_style text_style_in(viewport place, text_style style) {
    style.widest *= place.scale;
    if (place.scale < 1 && style.size > TEXT_SMALL)
        style.size--;
    return style;
}

typedef struct text_span {
    float left, width; /* on the canvas */
    float kept;        /* how much of the text's own width is squeezed in there; the rest is cut */
} text_span;

static inline text_span text_span_at(float x, text_style style, float own_width) {
    float width = style.widest > 0 ? fminf(own_width, style.widest) : own_width;
    return (text_span){roundf(x - width * (float)style.anchor / 2), width, fminf(own_width, width * 1.3F)};
}
