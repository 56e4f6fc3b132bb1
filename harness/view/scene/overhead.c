#include "view/scene/scene.h"

#include <math.h>
#include <stdio.h>

enum { MAP_TOP = 96, MAP_BOTTOM = 598, ROCK = 0x8b8478, SAND = 0xd9c79a };

static const int32_t army_colours[RBK_SIDES] = {0x5ab4ff, 0xff9430}; /* they differ for the colour-blind too */
static const point2 middle = {CANVAS_WIDTH / 2.0F, (MAP_TOP + MAP_BOTTOM) / 2.0F};

map_window map_window_for(const rbk_battle *battle) {
    return (map_window){
        0, 0, fminf((middle.x - 8) / (float)battle->half_size.x, (middle.y - MAP_TOP) / (float)battle->half_size.z)};
}

void map_window_zoom(map_window *window, const rbk_battle *battle, point2 pointer, float factor) {
    map_window whole = map_window_for(battle);
    float scale = fminf(window->scale * factor, 0.1F), shift = 1 / window->scale - 1 / scale;
    *window = scale <= whole.scale ? whole
                                   : (map_window){window->x + (pointer.x - middle.x) * shift,
                                                  window->z + (pointer.y - middle.y) * shift, scale};
}

static point2 on_map(const overhead *shown, rbk_vector at) {
    map_window window = shown->window;
    return (point2){middle.x + ((float)at.x - window.x) * window.scale,
                    middle.y + ((float)at.z - window.z) * window.scale};
}

static void draw_disc(canvas *surface, point2 centre, float radius, rgba colour) {
    vertex edge[MAX_CORNERS], fringe[MAX_CORNERS];
    int32_t corners = radius < 6 ? 10 : MAX_CORNERS;
    if (fabsf(centre.x - middle.x) > middle.x + radius || fabsf(centre.y - middle.y) > CANVAS_HEIGHT + radius)
        return;
    for (int32_t i = 0; i < corners; i++) {
        float x = cosf(FULL_TURN * (float)i / (float)corners), y = sinf(FULL_TURN * (float)i / (float)corners);
        edge[i] = vertex_at(centre.x + radius * x, centre.y + radius * y, colour);
        fringe[i] = vertex_at(centre.x + (radius + 1) * x, centre.y + (radius + 1) * y,
                              (rgba){colour.r, colour.g, colour.b, 0});
    }
    canvas_band(surface, fringe, edge, corners);
    canvas_polygon(surface, edge, corners);
}

static void draw_ground(canvas *surface, const overhead *shown) {
    const rbk_battle *battle = &shown->rules->battle;
    point2 far = on_map(shown, battle->half_size), near = on_map(shown, rbk_minus((rbk_vector){0}, battle->half_size));
    near = (point2){fmaxf(near.x, 0), fmaxf(near.y, 0)};
    far = (point2){fminf(far.x, CANVAS_WIDTH), fminf(far.y, CANVAS_HEIGHT)};
    canvas_box(surface, (rect){0, 0, CANVAS_WIDTH, CANVAS_HEIGHT}, paint(INK, 1));
    canvas_box(surface, (rect){near.x, near.y, fmaxf(far.x - near.x, 0), fmaxf(far.y - near.y, 0)},
               paint(mix_colours(shown->rules->duel->stages[0].floor[0], INK, 0.66F), 1));
    for (const rbk_disc *rock = battle->rocks; rock < battle->rocks + battle->rock_count; rock++) {
        float radius = (float)rock->radius * shown->window.scale;
        point2 at = on_map(shown, rock->at);
        draw_disc(surface, at, radius, paint(mix_colours(ROCK, INK, 0.3F), 1));
        draw_disc(surface, (point2){at.x - radius * 0.12F, at.y - radius * 0.15F}, radius * 0.72F, paint(ROCK, 1));
    }
}

static float body_size(const overhead *shown) {
    return fmaxf(RBK_BODY_RADIUS * shown->window.scale, 1);
}

/* What lies on the ground: the fallen as crosses, and the rings. */
static void draw_low(canvas *surface, const overhead *shown, int32_t seat) {
    const rbk_brawler *self = &shown->state->fighters[seat];
    if (seat < self->rival)
        draw_disc(surface, on_map(shown, self->ring.at), (float)self->ring.radius * shown->window.scale,
                  paint(SAND, self->role == RBK_ROLE_DUELLING ? 0.26F : 0.1F));
    if (self->role != RBK_ROLE_FALLEN)
        return;
    point2 at = on_map(shown, rbk_brawler_at(self));
    rgba colour = paint(army_colours[rbk_battle_side(&shown->rules->battle, seat)], 0.55F);
    float size = body_size(shown), width = fmaxf(size / 3, 1.2F);
    canvas_line(surface, (point2){at.x - size, at.y - size}, (point2){at.x + size, at.y + size}, width, colour);
    canvas_line(surface, (point2){at.x - size, at.y + size}, (point2){at.x + size, at.y - size}, width, colour);
}

static void draw_fighter(canvas *surface, const overhead *shown, int32_t seat) {
    const rbk_duellist *body = &shown->state->fighters[seat].body;
    point2 at = on_map(shown, (rbk_vector){body->x, body->z});
    float size = body_size(shown), angle = (float)body->facing * FULL_TURN / RBK_TURN;
    int32_t colour = army_colours[rbk_battle_side(&shown->rules->battle, seat)];
    if (seat == shown->marked)
        draw_disc(surface, at, size + 5, paint(WHITE, 0.8F));
    if (shown->state->fighters[seat].role == RBK_ROLE_FALLEN)
        return;
    float reach = size * (body->stance == RBK_STANCE_ATTACK ? 2.6F : 1.6F);
    canvas_line(surface, at, (point2){at.x + reach * cosf(angle), at.y + reach * sinf(angle)}, fmaxf(size / 2, 1),
                paint(colour, 1));
    draw_disc(surface, at, size, paint(body->stance == RBK_STANCE_STUN && body->time < 8 ? WHITE : colour, 1));
}

void overhead_draw(canvas *surface, const overhead *shown) {
    draw_ground(surface, shown);
    for (int32_t seat = 0; seat < rbk_battle_size(&shown->rules->battle); seat++)
        draw_low(surface, shown, seat);
    for (int32_t seat = 0; seat < rbk_battle_size(&shown->rules->battle); seat++)
        draw_fighter(surface, shown, seat);
}

void overhead_draw_armies(canvas *surface, const overhead *shown, const char *const names[RBK_SIDES]) {
    const rbk_battle *battle = &shown->rules->battle;
    rbk_strength left = rbk_brawl_strength(shown->rules, shown->state);
    canvas_box(surface, (rect){0, 0, CANVAS_WIDTH, MAP_TOP - 2}, paint(INK, 0.85F));
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        char about[48];
        snprintf(about, sizeof about, "%d of %d standing", left.standing[side], battle->armies[side]);
        float whole = (float)battle->armies[side] * (float)shown->rules->duel->corners[side].fighter->health;
        draw_health_bar(surface, side, (float)left.health[side] / whole, army_colours[side], names[side], about);
    }
    draw_clock(surface, shown->state->clock, "Match", shown->state->match);
}

int32_t overhead_duel_at(const overhead *shown, point2 pointer) {
    for (int32_t seat = 0; seat < shown->rules->battle.armies[0]; seat++) {
        const rbk_brawler *self = &shown->state->fighters[seat];
        point2 centre = on_map(shown, self->ring.at);
        if (self->role == RBK_ROLE_DUELLING && hypotf(centre.x - pointer.x, centre.y - pointer.y) <=
                                                   fmaxf((float)self->ring.radius * shown->window.scale, 4))
            return seat;
    }
    return RBK_NOBODY;
}
