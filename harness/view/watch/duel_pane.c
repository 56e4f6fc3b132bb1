/* The duel and the brawl in the viewer: their cameras and their pictures. */
#include "view/watch/duel_pane.h"

#include <math.h>

static bool is_in_duel(const duel_pane *self) {
    return duel_pane_find(self, self->seat, &(shown_duel){0});
}

static bool is_overhead(const duel_pane *self) {
    return self->brawl && self->playback->is_sound && !is_in_duel(self);
}

static overhead overhead_of(const duel_pane *self) {
    return (overhead){self->brawl, (const rbk_brawl_state *)self->playback->frame.state, self->map, self->seat};
}

void duel_pane_begin(duel_pane *self, const playback *replay, int32_t seat) {
    const rbk_game *game = replay->game;
    bool is_crowd = rbk_seat_count(game->info) > RBK_SIDES || game->api->observe == rbk_brawl.observe;
    *self = (duel_pane){.playback = replay, .seat = is_crowd ? seat : 0, .camera.distance = 4000};
    if (game->api->observe == rbk_duel.observe)
        self->rules = game->rules;
    if (game->api->observe == rbk_brawl.observe) {
        self->brawl = game->rules;
        self->rules = self->brawl->duel;
        self->map = map_window_for(&self->brawl->battle);
    }
}

void duel_pane_free(duel_pane *self) {
    rbk_buffer_free(&self->sparks);
    rbk_buffer_free(&self->contacts);
}

void duel_pane_follow(duel_pane *self, float share) {
    shown_duel duel;
    if (!self->free_camera && duel_pane_find(self, self->seat, &duel))
        camera_ease(&self->camera, camera_for(&duel.state), share);
}

static void pick_seat(duel_pane *self, int32_t seat) {
    self->seat = seat;
    self->free_camera = false;
    duel_pane_follow(self, 1);
}

void duel_pane_click(duel_pane *self, point2 at) {
    overhead shown = overhead_of(self);
    if (is_overhead(self))
        pick_seat(self, overhead_duel_at(&shown, at));
}

void duel_pane_drag(duel_pane *self, point2 moved, bool primary) {
    camera *eye = &self->camera;
    float x = moved.x, y = moved.y, stride = eye->distance / 1000;
    self->free_camera |= !is_overhead(self);
    if (is_overhead(self)) {
        self->map.x -= x / self->map.scale;
        self->map.z -= y / self->map.scale;
    } else if (primary) {
        eye->yaw += x / 200;
        eye->pitch = fminf(fmaxf(eye->pitch + y / 200, 0.02F), 1.5F);
    } else {
        eye->target.x += (y * sinf(eye->yaw) - x * cosf(eye->yaw)) * stride;
        eye->target.z -= (y * cosf(eye->yaw) + x * sinf(eye->yaw)) * stride;
    }
}

void duel_pane_zoom(duel_pane *self, point2 at, float notches) {
    if (is_overhead(self)) {
        map_window_zoom(&self->map, &self->brawl->battle, at, powf(1.2F, notches));
        return;
    }
    self->free_camera = true;
    self->camera.distance = fminf(fmaxf(self->camera.distance * powf(0.9F, notches), 1800), 30000);
}

/* Goes round the first army's duels. */
void duel_pane_next_duel(duel_pane *self) {
    int32_t army = self->playback->game->info->seats[0];
    for (int32_t i = 1; i <= army; i++)
        if (duel_pane_find(self, (self->seat + i) % army, &(shown_duel){0})) {
            pick_seat(self, (self->seat + i) % army);
            return;
        }
}

bool duel_pane_leave_duel(duel_pane *self) {
    if (!self->brawl || self->seat == RBK_NOBODY)
        return false;
    self->seat = RBK_NOBODY;
    return true;
}

static void draw_duel(const duel_pane *self, canvas *surface, body_view view, const shown_duel *duel,
                      const char *const names[RBK_SIDES]) {
    const playback *replay = self->playback;
    scene shown = {self->rules,
                   &duel->state,
                   replay->frame.number,
                   self->camera,
                   view,
                   RBK_ITEMS(self->sparks, spark),
                   RBK_LENGTH(self->sparks, spark),
                   self->seat};
    scene_draw(surface, &shown);
    draw_health(surface, &shown, names);
    if (self->brawl) {
        draw_clock(surface, duel->state.clock, "Match", duel->state.match);
    } else {
        draw_rounds(surface, &duel->state);
        draw_round_end(surface, &duel->state);
    }
}

void duel_pane_draw(const duel_pane *self, canvas *surface, body_view view) {
    const char *names[] = {playback_side_name(self->playback, 0), playback_side_name(self->playback, 1)};
    shown_duel duel;
    if (duel_pane_find(self, self->seat, &duel)) {
        draw_duel(self, surface, view, &duel, names);
    } else if (is_overhead(self)) {
        overhead shown = overhead_of(self);
        overhead_draw(surface, &shown);
        overhead_draw_armies(surface, &shown, names);
    } else {
        canvas_text(surface, CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT / 2.0F, (text_style){TEXT_BODY, WHITE, FROM_CENTRE, 0},
                    "This frame holds a state that the %s can't be in", self->playback->game->api->name);
    }
}

bool duel_pane_shows_thinker(const duel_pane *self, int32_t side) {
    const playback *replay = self->playback;
    shown_duel duel;
    return duel_pane_find(self, self->seat, &duel) &&
           duel.seats[side] == rbk_game_leading_seat(replay->game, replay->frame.state, side);
}

const char *duel_pane_view_name(const duel_pane *self, body_view view) {
    static const char *const names[VIEW_COUNT] = {"bodies", "collision shapes", "bodies and shapes"};
    return is_overhead(self) ? "from above" : names[view];
}

const char *duel_pane_hint(const duel_pane *self, body_view view) {
    if (is_overhead(self))
        return "click a ring, or Z: watch a duel    drag, wheel: move and zoom    F: fields    Esc: quit";
    if (view != VIEW_BODIES)
        return "red: attacking    green: blocking    yellow: neutral    blue: colliding        V: view    "
               "Tab: thoughts    drag: free camera    C: follow";
    if (self->brawl)
        return "Z: next duel    Esc: the whole field    V: view    Tab: thoughts    drag, wheel: free camera    "
               "C: follow";
    return "V: view    F: fields    Tab: thoughts    drag, right-drag, wheel: free camera    C: follow the fight    "
           "Esc: quit";
}
