/* Colours, and the shapes that are made of triangles. */
#include "view/scene/canvas.h"

#include <assert.h>
#include <math.h>
#include <string.h>

rgba paint(int32_t colour, float opacity) {
    return (rgba){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour,
                  (uint8_t)(255 * fminf(fmaxf(opacity, 0), 1))};
}

int32_t mix_colours(int32_t from, int32_t to, float share) {
    int32_t mixed = 0;
    share = fminf(fmaxf(share, 0), 1);
    for (int32_t shift = 0; shift < 24; shift += 8)
        mixed |= (int32_t)((float)(from >> shift & 0xff) * (1 - share) + (float)(to >> shift & 0xff) * share) << shift;
    return mixed;
}

void canvas_gradient(canvas *surface, rect box, rgba top, rgba bottom) {
    float right = box.x + box.w, low = box.y + box.h;
    canvas_polygon(surface,
                   (vertex[]){vertex_at(box.x, box.y, top), vertex_at(right, box.y, top), vertex_at(right, low, bottom),
                              vertex_at(box.x, low, bottom)},
                   4);
}

void canvas_polygon(canvas *surface, const vertex *corners, int32_t count) {
    assert(count <= MAX_CORNERS);
    int indices[3 * MAX_CORNERS], used = 0;
    for (int32_t i = 1; i + 1 < count; i++) {
        indices[used++] = 0;
        indices[used++] = i;
        indices[used++] = i + 1;
    }
    if (used > 0)
        canvas_triangles(surface, corners, count, indices, used);
}

void canvas_band(canvas *surface, const vertex *outer, const vertex *inner, int32_t count) {
    assert(count <= MAX_CORNERS);
    vertex triangles[MAX_CORNERS][6];
    for (int32_t i = 0; i < count; i++) {
        int32_t next = (i + 1) % count;
        memcpy(triangles[i], (vertex[]){outer[i], outer[next], inner[i], inner[i], outer[next], inner[next]},
               sizeof triangles[i]);
    }
    canvas_triangles(surface, (const vertex *)triangles, 6 * count, NULL, 0);
}

void canvas_line(canvas *surface, point2 from, point2 to, float width, rgba colour) {
    float scale = width / 2 / fmaxf(hypotf(to.x - from.x, to.y - from.y), 0.001F);
    float x = (from.y - to.y) * scale, y = (to.x - from.x) * scale;
    canvas_polygon(surface,
                   (vertex[]){vertex_at(from.x + x, from.y + y, colour), vertex_at(to.x + x, to.y + y, colour),
                              vertex_at(to.x - x, to.y - y, colour), vertex_at(from.x - x, from.y - y, colour)},
                   4);
}
