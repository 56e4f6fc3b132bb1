#include "view/scene/scene.h"

#include <math.h>
#include <string.h>

static const float focal_length = 1150, centre_y = 0.52F * CANVAS_HEIGHT, nearest = 200;

camera camera_for(const rbk_duel_state *state) {
    const rbk_duellist *a = &state->duellists[0], *b = &state->duellists[1];
    float x = (float)(b->x - a->x), z = (float)(b->z - a->z), lift = (float)rbk_max(a->y, b->y);
    vector middle = {(float)a->x + x / 2, 900 + lift * 0.45F, (float)a->z + z / 2};
    return (camera){middle, atan2f(z, x), 0.17F, 5100 + fmaxf(hypotf(x, z) - 2200, 0) * 0.85F + lift * 0.8F};
}

void camera_ease(camera *from, camera to, float share) {
    from->target.x += (to.target.x - from->target.x) * share;
    from->target.y += (to.target.y - from->target.y) * share;
    from->target.z += (to.target.z - from->target.z) * share;
    from->yaw += remainderf(to.yaw - from->yaw, FULL_TURN) * share;
    from->pitch += (to.pitch - from->pitch) * share;
    from->distance += (to.distance - from->distance) * share;
}

projection camera_projection(camera from) {
    float across = cosf(from.yaw), along = sinf(from.yaw), level = cosf(from.pitch), dip = sinf(from.pitch);
    vector forward = {along * level, -dip, -across * level};
    vector eye = {from.target.x - forward.x * from.distance, from.target.y - forward.y * from.distance,
                  from.target.z - forward.z * from.distance};
    return (projection){eye, {across, 0, along}, {along * dip, level, -across * dip}, forward, from.distance};
}

static float dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

vector to_view_space(const projection *eye, vector point) {
    vector apart = {point.x - eye->eye.x, point.y - eye->eye.y, point.z - eye->eye.z};
    return (vector){dot(apart, eye->right), dot(apart, eye->up), dot(apart, eye->forward)};
}

float perspective_scale(float depth) {
    return focal_length / fmaxf(depth, nearest);
}

point2 to_screen(vector seen) {
    return (point2){CANVAS_WIDTH / 2.0F + seen.x * perspective_scale(seen.z),
                    centre_y - seen.y * perspective_scale(seen.z)};
}

/* Keeps the part of a polygon that is on the plane's inner side (Sutherland and Hodgman). */
static int32_t clip(vector *corners, int32_t count, vector inward, float offset) {
    vector kept[MAX_CORNERS];
    int32_t kept_count = 0;
    for (int32_t i = 0; i < count && kept_count + 2 <= MAX_CORNERS; i++) {
        vector a = corners[i], b = corners[(i + 1) % count];
        float a_in = dot(a, inward) - offset, b_in = dot(b, inward) - offset;
        if (a_in >= 0)
            kept[kept_count++] = a;
        if ((a_in >= 0) != (b_in >= 0)) {
            float share = a_in / (a_in - b_in);
            kept[kept_count++] =
                (vector){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
        }
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

void draw_world_polygon(canvas *surface, const projection *eye, const vector *corners, int32_t count, rgba colour) {
    static const vector sides[] = {{1, 0, 0.58F}, {-1, 0, 0.58F}, {0, 1, 0.34F}, {0, -1, 0.34F}};
    vector seen[MAX_CORNERS];
    for (int32_t i = 0; i < count; i++)
        seen[i] = to_view_space(eye, corners[i]);
    count = clip(seen, count, (vector){0, 0, 1}, nearest);
    for (int32_t i = 0; i < RBK_COUNT(sides); i++)
        count = clip(seen, count, sides[i], 0);
    vertex flat[MAX_CORNERS];
    for (int32_t i = 0; i < count; i++)
        flat[i] = vertex_at(to_screen(seen[i]).x, to_screen(seen[i]).y, colour);
    canvas_polygon(surface, flat, count);
}
