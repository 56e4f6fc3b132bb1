/* The sky, the floor and what stands around it. */
#include "view/scene/scene.h"

#include <math.h>
#include <stdlib.h>

enum { SECTORS = 32, PROPS = 28, TILE = 1000, KERB = 140 };

typedef struct stage_context {
    canvas *surface;
    const projection *eye;
    const rbk_stage *stage;
} stage_context;

static int32_t fogged(const stage_context *context, int32_t colour, vector at) {
    return mix_colours(colour, context->stage->sky[1],
                       (to_view_space(context->eye, at).z - context->eye->distance) / 70000);
}

static void draw_sky(const stage_context *context) {
    const rbk_stage *stage = context->stage;
    const vector *forward = &context->eye->forward;
    float horizon = fmaxf(to_screen((vector){0, -forward->y * 1e4F, hypotf(forward->x, forward->z) * 1e4F}).y, 0);
    int32_t ground = mix_colours(stage->floor[1], INK, 0.5F);
    canvas_gradient(context->surface, (rect){0, 0, CANVAS_WIDTH, horizon + 1}, paint(stage->sky[0], 1),
                    paint(stage->sky[1], 1));
    canvas_box(context->surface, (rect){0, horizon, CANVAS_WIDTH, CANVAS_HEIGHT}, paint(ground, 1));
    canvas_gradient(context->surface, (rect){0, horizon, CANVAS_WIDTH, 130},
                    paint(mix_colours(ground, stage->sky[1], 0.7F), 1), paint(ground, 1));
}

static void draw_tile(const stage_context *context, const vector corners[4], int32_t colour) {
    bool is_triangle =
        corners[0].x == corners[3].x && corners[0].z == corners[3].z; /* a renderer may drop it as a quad */
    draw_world_polygon(context->surface, context->eye, corners, is_triangle ? 3 : 4,
                       paint(fogged(context, colour, corners[0]), 1));
}

static void draw_slab(const stage_context *context, float left, float right, float back, float front, int32_t colour) {
    draw_tile(context, (vector[]){{left, 0, back}, {right, 0, back}, {right, 0, front}, {left, 0, front}}, colour);
}

static vector around(float radius, float turns) {
    return (vector){radius * cosf(turns * FULL_TURN), 0, radius * sinf(turns * FULL_TURN)};
}

/* The floor reaches a little past the bounds, which hold a fighter's middle and not its feet. */
static void draw_floor(const stage_context *context) {
    const rbk_stage *stage = context->stage;
    float width = (float)stage->half_width + 450, depth = (float)stage->half_depth + 450;
    int32_t across = (int32_t)(2 * width / TILE), along = (int32_t)(2 * depth / TILE),
            kerb = mix_colours(stage->scenery_colour, WHITE, 0.2F);
    if (!stage->round) {
        float x = 2 * width / (float)across, z = 2 * depth / (float)along;
        draw_slab(context, -width - KERB, width + KERB, -depth - KERB, depth + KERB, kerb);
        for (int32_t i = 0; i < across; i++)
            for (int32_t j = 0; j < along; j++)
                draw_slab(context, (float)i * x - width, (float)(i + 1) * x - width, (float)j * z - depth,
                          (float)(j + 1) * z - depth, stage->floor[(i + j) % 2]);
        return;
    }
    int32_t rings = across / 2;
    for (int32_t ring = 0; ring <= rings; ring++)
        for (int32_t i = 0; i < SECTORS; i++) {
            float inner = width * (float)ring / (float)rings,
                  outer = ring < rings ? width * (float)(ring + 1) / (float)rings : width + KERB;
            int32_t shade = (ring + (ring > 0 ? i / 2 : 0)) % 2;
            float from = (float)i / SECTORS, to = (float)(i + 1) / SECTORS;
            draw_tile(context,
                      (vector[]){around(inner, from), around(outer, from), around(outer, to), around(inner, to)},
                      ring < rings ? stage->floor[shade] : kerb);
        }
}

/* A flat shape that faces the camera: its half widths at the bottom and the top, lit from the left. */
typedef struct billboard {
    float bottom, top, bottom_width, top_width, shift;
} billboard;

static void draw_billboard(const stage_context *context, vector at, billboard shape, int32_t colour) {
    for (int32_t half = -1; half <= 1; half += 2) {
        const float across[] = {0, (float)half * shape.bottom_width, (float)half * shape.top_width, 0};
        vector corners[4];
        for (int32_t i = 0; i < 4; i++)
            corners[i] =
                (vector){at.x + context->eye->right.x * (across[i] + shape.shift), i < 2 ? shape.bottom : shape.top,
                         at.z + context->eye->right.z * (across[i] + shape.shift)};
        draw_world_polygon(context->surface, context->eye, corners, 4,
                           paint(fogged(context, mix_colours(colour, INK, half > 0 ? 0.22F : 0), at), 1));
    }
}

static void draw_tower(const stage_context *context, vector at, float size, rbk_random *random) {
    float height = 900 + 5200 * size;
    draw_billboard(context, at, (billboard){0, height, 1700, 1700, 0}, context->stage->scenery_colour);
    for (int32_t storey = 1; (float)storey * 620 < height - 500; storey++)
        for (int32_t column = -2; column <= 2; column++)
            if (rbk_random_percent(random, 40))
                draw_billboard(
                    context, at,
                    (billboard){(float)storey * 620, (float)storey * 620 + 280, 130, 130, (float)column * 600},
                    0xffd98a);
}

static void draw_prop(const stage_context *context, vector at, rbk_random *random) {
    int32_t colour = context->stage->scenery_colour;
    float size = (float)rbk_random_below(random, 100) / 100;
    switch (context->stage->scenery) {
    case RBK_SCENERY_PILLARS:
        draw_billboard(context, at, (billboard){0, 9000, 230, 230, 0}, colour);
        draw_billboard(context, at, (billboard){0, 300, 360, 300, 0}, 0x3a302a);
        draw_billboard(context, at, (billboard){2100, 2500, 150, 150, 480}, 0xffdf9a);
        break;
    case RBK_SCENERY_TREES:
        draw_billboard(context, at, (billboard){0, 900, 150, 120, 0}, 0x5a4030);
        for (int32_t tier = 0; tier < 3; tier++)
            draw_billboard(context, at,
                           (billboard){650 + 650 * (float)tier, 2000 + (600 + 500 * size) * (float)tier,
                                       1150 - 260 * (float)tier, 0, 0},
                           mix_colours(colour, WHITE, 0.05F * (float)tier));
        break;
    case RBK_SCENERY_TOWERS: draw_tower(context, at, size, random); break;
    default:
        draw_billboard(context, at, (billboard){0, 2600 + 3200 * size, 6000, 0, 0}, colour);
        draw_billboard(context, at, (billboard){(2600 + 3200 * size) * 0.72F, 2600 + 3200 * size, 1680, 0, 0},
                       0xf4f7fb);
    }
}

typedef struct prop {
    vector at;
    float depth;
    rbk_random random;
} prop;

static int farthest_first(const void *a, const void *b) {
    float more = ((const prop *)b)->depth - ((const prop *)a)->depth;
    return (more > 0) - (more < 0);
}

static void draw_props(const stage_context *context) {
    static const float margins[] = {[RBK_SCENERY_PILLARS] = 3500,
                                    [RBK_SCENERY_TREES] = 4500,
                                    [RBK_SCENERY_TOWERS] = 14000,
                                    [RBK_SCENERY_PEAKS] = 26000};
    const rbk_stage *stage = context->stage;
    prop props[PROPS];
    for (int32_t i = 0; i < PROPS; i++) {
        rbk_random random = rbk_random_stream((uint64_t)i, 0);
        float stray = stage->scenery == RBK_SCENERY_PILLARS ? 1 : 1 + (float)rbk_random_below(&random, 60) / 100;
        vector at = around((float)rbk_max(stage->half_width, stage->half_depth) + margins[stage->scenery] * stray,
                           ((float)i + 0.5F) / PROPS);
        props[i] = (prop){at, to_view_space(context->eye, at).z, random};
    }
    qsort(props, PROPS, sizeof *props, farthest_first);
    for (int32_t i = 0; i < PROPS && props[i].depth > context->eye->distance; i++) /* none may hide the fight */
        draw_prop(context, props[i].at, &props[i].random);
}

void draw_stage(canvas *surface, const projection *eye, const rbk_stage *stage) {
    const stage_context context = {surface, eye, stage};
    draw_sky(&context);
    draw_floor(&context);
    draw_props(&context);
}
