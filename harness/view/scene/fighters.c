/* The fighters, their shadows and their sparks. A capsule looks the same from every side, so each is drawn as a flat
 * outline with shading, farthest first. */
#include "view/scene/scene.h"

#include <math.h>
#include <stdlib.h>

enum { OUTLINE = 24, SPARK_RAYS = 14, YELLOW = 0xf2d22e, SHADE = 0x141428 };

typedef struct limb {
    vector from, to; /* in the world */
    float radius, depth;
    int32_t skin, role; /* colours: as a body, and as a collision shape */
} limb;

static vector in_world(const rbk_figure *figure, rbk_point point) {
    float angle = (float)figure->facing * FULL_TURN / RBK_TURN, x = (float)point.x, z = (float)point.z;
    return (vector){(float)figure->at.x + x * cosf(angle) - z * sinf(angle), (float)(figure->at.y + point.y),
                    (float)figure->at.z + x * sinf(angle) + z * cosf(angle)};
}

/* Unlike the rules, this goes on showing an attack's parts after it has connected. */
static rbk_part_set attacking_parts(const rbk_duellist *self, const rbk_fighter *fighter) {
    if (self->stance != RBK_STANCE_ATTACK)
        return 0;
    const rbk_attack *attack = &fighter->attacks[self->attack];
    return self->time >= attack->startup && self->time < attack->startup + attack->active ? attack->move.parts : 0;
}

static void find_colliding(const rbk_figure figures[2], const rbk_part_set attacking[2], rbk_part_set colliding[2]) {
    for (int32_t side = 0; side < 2; side++)
        for (int32_t part = 0; part < figures[side].part_count; part++) {
            rbk_part_set touched =
                rbk_parts_touched(&figures[side], attacking[side] & 1U << part, &figures[!side], RBK_ALL_PARTS);
            colliding[!side] |= touched;
            colliding[side] |= touched ? 1U << part : 0;
        }
}

/* In a mirror match the second fighter's colours are turned around, so that the two can be told apart. */
static int32_t skin_of(const scene *shown, int32_t side, int32_t part) {
    const rbk_corner *corners = shown->rules->corners;
    const rbk_duellist *self = &shown->state->duellists[side];
    int32_t colour = corners[side].fighter->parts[part].colour;
    rgba split = paint(colour, 1);
    bool flesh = split.r > split.g && split.g > split.b && split.r < 2.5 * split.b;
    if (side == 1 && corners[0].fighter == corners[1].fighter && !flesh)
        colour = split.b << 16 | split.r << 8 | split.g * 2 / 3;
    bool just_hit = (self->stance == RBK_STANCE_STUN || self->stance == RBK_STANCE_FALL) && self->time < 4;
    return mix_colours(colour, WHITE, just_hit ? 0.3F : 0);
}

static int32_t shape_colour(int32_t part, rbk_part_set colliding, rbk_part_set attacking, rbk_part_set blocking) {
    if (colliding >> part & 1)
        return BLUE;
    if (attacking >> part & 1)
        return RED;
    return blocking >> part & 1 ? GREEN : YELLOW;
}

static int32_t gather_limbs(const scene *shown, const projection *eye, limb *limbs) {
    rbk_figure figures[2];
    rbk_part_set attacking[2], colliding[2] = {0, 0};
    for (int32_t side = 0; side < 2; side++) {
        figures[side] = rbk_duellist_figure(&shown->state->duellists[side], shown->rules->corners[side].fighter);
        attacking[side] = attacking_parts(&shown->state->duellists[side], shown->rules->corners[side].fighter);
    }
    find_colliding(figures, attacking, colliding);
    int32_t count = 0;
    for (int32_t side = 0; side < 2; side++) {
        rbk_part_set blocking =
            rbk_duellist_blocking(&shown->state->duellists[side], shown->rules->corners[side].fighter);
        for (int32_t i = 0; i < figures[side].part_count; i++) {
            const rbk_capsule *part = &figures[side].body->parts[i];
            vector from = in_world(&figures[side], part->from), to = in_world(&figures[side], part->to);
            int32_t role = shape_colour(i, colliding[side], attacking[side], blocking);
            float depth = (to_view_space(eye, from).z + to_view_space(eye, to).z) / 2 -
                          (float)part->radius * (shown->rules->corners[side].fighter->parts[i].sphere ? 2 : 0.5F);
            limbs[count++] = (limb){from, to, (float)part->radius, depth, skin_of(shown, side, i), role};
        }
    }
    return count;
}

static int farthest_first(const void *a, const void *b) {
    float more = ((const limb *)b)->depth - ((const limb *)a)->depth;
    return (more > 0) - (more < 0);
}

/* A limb's outline, scaled by `size`, widened by `margin` pixels and slid toward the light. */
static void trace_outline(const projection *eye, const limb *part, float size, float margin, rgba colour,
                          vertex *outline) {
    const vector ends[] = {to_view_space(eye, part->from), to_view_space(eye, part->to)};
    const point2 points[] = {to_screen(ends[0]), to_screen(ends[1])};
    float heading = atan2f(points[1].y - points[0].y, points[1].x - points[0].x);
    for (int32_t i = 0; i < OUTLINE; i++) {
        int32_t end = i < OUTLINE / 2;
        float angle =
            heading + FULL_TURN / 2 * ((float)(i % (OUTLINE / 2)) / (OUTLINE / 2.0F - 1) + (end ? -0.5F : 0.5F));
        float radius = part->radius * perspective_scale(ends[end].z), slide = radius * (1 - size) * 0.42F,
              reach = radius * size + margin;
        outline[i] = vertex_at(points[end].x + reach * cosf(angle) - slide * 0.7F,
                               points[end].y + reach * sinf(angle) - slide, colour);
    }
}

static void draw_solid(canvas *surface, const projection *eye, const limb *part, int32_t colour) {
    vertex rings[4][OUTLINE];
    int32_t edge = mix_colours(colour, SHADE, 0.55F);
    trace_outline(eye, part, 1, 1.5F, paint(edge, 0), rings[0]); /* a soft rim in place of antialiasing */
    trace_outline(eye, part, 1, 0, paint(edge, 1), rings[1]);
    trace_outline(eye, part, 0.7F, 0, paint(colour, 1), rings[2]);
    trace_outline(eye, part, 0.15F, 0, paint(mix_colours(colour, WHITE, 0.3F), 1), rings[3]);
    for (int32_t i = 0; i < 3; i++)
        canvas_band(surface, rings[i], rings[i + 1], OUTLINE);
    canvas_polygon(surface, rings[3], OUTLINE);
}

static void draw_translucent(canvas *surface, const projection *eye, const limb *part) {
    vertex outer[OUTLINE], inner[OUTLINE];
    trace_outline(eye, part, 1, 0, paint(part->role, part->role == YELLOW ? 0.1F : 0.5F), inner);
    canvas_polygon(surface, inner, OUTLINE);
    trace_outline(eye, part, 1, 1.5F, paint(part->role, 1), outer);
    trace_outline(eye, part, 1, -0.5F, paint(part->role, 1), inner);
    canvas_band(surface, outer, inner, OUTLINE);
}

static void draw_shadow(canvas *surface, const projection *eye, const limb *part) {
    const vector ends[] = {{part->from.x + part->from.y * 0.08F, 0, part->from.z - part->from.y * 0.15F},
                           {part->to.x + part->to.y * 0.08F, 0, part->to.z - part->to.y * 0.15F}};
    float heading = atan2f(ends[1].z - ends[0].z, ends[1].x - ends[0].x);
    vector corners[8];
    for (int32_t i = 0; i < 8; i++) {
        float angle = heading + FULL_TURN / 2 * ((float)(i % 4) / 3 + (i < 4 ? -0.5F : 0.5F));
        corners[i] = (vector){ends[i < 4].x + part->radius * 1.5F * cosf(angle), 0,
                              ends[i < 4].z + part->radius * 1.5F * sinf(angle)};
    }
    draw_world_polygon(surface, eye, corners, 8, paint(SHADE, 0.26F));
}

/* Its randomness comes from its frame, so it looks the same after a seek. */
static void draw_spark(canvas *surface, const projection *eye, const spark *flash, int32_t age) {
    rbk_random random = rbk_random_stream((uint64_t)flash->frame, (uint64_t)flash->side);
    vector seen = to_view_space(eye, flash->at);
    point2 centre = to_screen(seen);
    float life = (float)(age + 1) / SPARK_LIFE;
    for (int32_t i = 0; i < SPARK_RAYS; i++) {
        float angle = (float)rbk_random_below(&random, 1000) * FULL_TURN / 1000;
        float reach = (float)(250 + rbk_random_below(&random, 300)) * perspective_scale(seen.z) * sqrtf(life),
              start = reach * (0.3F + 0.6F * life);
        point2 from = {centre.x + start * cosf(angle), centre.y + start * sinf(angle)},
               to = {centre.x + reach * cosf(angle), centre.y + reach * sinf(angle)};
        canvas_line(surface, from, to, 6 - 4 * life,
                    paint(mix_colours(flash->blocked ? BLUE : RED, WHITE, i % 3 == 0 ? 0.5F : 0), 1.5F - life));
    }
}

void scene_draw(canvas *surface, const scene *shown) {
    projection eye = camera_projection(shown->camera);
    limb limbs[2 * RBK_MAX_PARTS];
    int32_t count = gather_limbs(shown, &eye, limbs);
    qsort(limbs, (size_t)count, sizeof *limbs, farthest_first);
    while (count > 0 && limbs[count - 1].depth < 900) /* about to pass through the camera */
        count--;
    draw_stage(surface, &eye, &shown->rules->stages[shown->state->stage]);
    for (int32_t i = 0; i < count; i++)
        draw_shadow(surface, &eye, &limbs[i]);
    for (int32_t i = 0; i < count; i++)
        draw_solid(surface, &eye, &limbs[i], shown->view == VIEW_SHAPES ? limbs[i].role : limbs[i].skin);
    for (int32_t i = 0; shown->view == VIEW_BOTH && i < count; i++)
        draw_translucent(surface, &eye, &limbs[i]);
    for (int32_t i = 0; i < shown->spark_count; i++) {
        int32_t age = shown->frame - shown->sparks[i].frame;
        if (age >= 0 && age < SPARK_LIFE && spark_involves(&shown->sparks[i], shown->seat))
            draw_spark(surface, &eye, &shown->sparks[i], age);
    }
}

void sparks_note(rbk_buffer *sparks, const rbk_duel_rules *rules, const rbk_duel_state *state, const rbk_event *event) {
    if (event->kind != RBK_EVENT_RESULT || (event->result != RBK_RESULT_HIT && event->result != RBK_RESULT_BLOCKED))
        return;
    int32_t side = event->actor > event->target;
    const rbk_fighter *fighter = rules->corners[side].fighter;
    rbk_figure figure = rbk_duellist_figure(&state->duellists[side], fighter);
    rbk_part_set parts = attacking_parts(&state->duellists[side], fighter);
    rbk_point tip = {RBK_MIN_DISTANCE / 2, 1200, 0}; /* after a trade, the attack's pose is gone */
    for (int32_t part = 0; part < fighter->part_count; part++)
        if (parts >> part & 1)
            tip = figure.body->parts[part].to;
    spark flash = {event->frame,          side, event->actor, event->target, event->result == RBK_RESULT_BLOCKED,
                   in_world(&figure, tip)};
    rbk_buffer_add(sparks, &flash, sizeof flash);
}
