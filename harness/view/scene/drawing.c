#include "view/scene/drawing.h"

#include "view/scene/scene.h"

#include <math.h>

enum { MOST_SHAPES = 1 << 14, MOST_PIXELS_ACROSS = 4096, LINE_WIDTH = 2, FARTHEST = 8 * CANVAS_WIDTH };

static rbk_status check(const rbk_drawing *drawing, rbk_error *error) {
    if (drawing->width <= 0 || drawing->height <= 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game's drawing is %d by %d; `draw` must set its width and height",
                        drawing->width, drawing->height);
    if (drawing->pixels && rbk_max(drawing->width, drawing->height) > MOST_PIXELS_ACROSS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the game's drawing is %d by %d pixels, and the most is %d each way",
                        drawing->width, drawing->height, MOST_PIXELS_ACROSS);
    if (drawing->shape_count > MOST_SHAPES)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the game's drawing has %d shapes, and the most is %d",
                        drawing->shape_count, MOST_SHAPES);
    return RBK_OK;
}

rbk_status drawing_make(const rbk_game *game, rbk_instance *instance, const int32_t *state, rbk_buffer *room,
                        rbk_drawing *drawing, rbk_error *error) {
    rbk_buffer_cut(room, 0);
    *drawing =
        (rbk_drawing){.shapes = rbk_buffer_grow(room, MOST_SHAPES * sizeof(rbk_shape)), .shape_capacity = MOST_SHAPES};
    RBK_TRY(rbk_buffer_check(room, error));
    if (instance)
        RBK_TRY(rbk_instance_draw(instance, drawing, error));
    else
        RBK_TRY(game->api->draw(game->rules, NULL, state, drawing, error));
    return check(drawing, error);
}

static rect fitted(const rbk_drawing *drawing, rect area) {
    bool has_aspect = isfinite(drawing->aspect) && drawing->aspect > 0;
    float aspect = has_aspect ? drawing->aspect : (float)drawing->width / (float)drawing->height;
    float width = roundf(fminf(area.w, area.h * aspect)), height = roundf(fminf(area.h, area.w / aspect));
    return (rect){roundf((area.w - width) / 2) + area.x, roundf((area.h - height) / 2) + area.y, width, height};
}

static void show_ellipse(canvas *surface, rect box, rgba colour) {
    vertex corners[MAX_CORNERS];
    for (int32_t i = 0; i < MAX_CORNERS; i++) {
        float angle = FULL_TURN * (float)i / MAX_CORNERS;
        corners[i] = vertex_at(box.x + box.w * (1 + cosf(angle)) / 2, box.y + box.h * (1 + sinf(angle)) / 2, colour);
    }
    canvas_polygon(surface, corners, MAX_CORNERS);
}

/* The nearest of the canvas's sizes. */
static text_size size_for(float height) {
    static const float tallest[TEXT_SIZE_COUNT - 1] = {22, 32, 64};
    text_size size = TEXT_SMALL;
    while (size < TEXT_HUGE && height > tallest[size])
        size++;
    return size;
}

/* A back end can't place what is far outside, or not a number. */
static float bounded(float value) {
    return fminf(fmaxf(value, -FARTHEST), FARTHEST);
}

static void show_shape(canvas *surface, const rbk_shape *shape, point2 scale) {
    point2 from = {bounded(shape->x * scale.x), bounded(shape->y * scale.y)};
    point2 to = {bounded((shape->x + shape->width) * scale.x), bounded((shape->y + shape->height) * scale.y)};
    rect box = {fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x), fabsf(to.y - from.y)};
    int32_t colour = (int32_t)(shape->colour & WHITE);
    switch (shape->kind) {
    case RBK_SHAPE_BOX:
        if (box.w > 0 && box.h > 0)
            canvas_box(surface, box, paint(colour, 1));
        break;
    case RBK_SHAPE_ELLIPSE: show_ellipse(surface, box, paint(colour, 1)); break;
    case RBK_SHAPE_LINE: canvas_line(surface, from, to, LINE_WIDTH, paint(colour, 1)); break;
    case RBK_SHAPE_TEXT:
        canvas_text(surface, from.x, box.y + box.h / 2, (text_style){size_for(box.h), colour, FROM_LEFT, 0}, "%.*s",
                    (int)sizeof shape->text, shape->text);
        break;
    default: break;
    }
}

void drawing_show(canvas *surface, const rbk_drawing *drawing, rect area) {
    rect place = fitted(drawing, area), whole = {0, 0, place.w, place.h};
    point2 scale = {place.w / (float)drawing->width, place.h / (float)drawing->height};
    canvas_set_viewport(surface, (viewport){place, 1});
    if (drawing->pixels)
        canvas_pixels(surface, whole, drawing->pixels, drawing->width, drawing->height);
    else
        canvas_box(surface, whole, paint(0, 1));
    for (int32_t i = 0; i < drawing->shape_count; i++)
        show_shape(surface, &drawing->shapes[i], scale);
    canvas_set_viewport(surface, WHOLE_CANVAS);
}
