/* The duel and the brawl in the viewer: their cameras and their pictures. */
#include "view/watch/pane.h"

#include <math.h>

static bool is_in_duel(const pane *self) {
    return playback_find_duel(&self->playback, self->seat, &(playback_duel){0});
}

static bool is_overhead(const pane *self) {
    return self->playback.brawl && self->playback.frame.state && !is_in_duel(self);
}

static overhead overhead_of(const pane *self) {
    return (overhead){self->playback.brawl, (const rbk_brawl_state *)self->playback.frame.state, self->map, self->seat};
}

void pane_begin(pane *self, int32_t seat) {
    self->camera.distance = 4000;
    self->seat = self->playback.brawl ? seat : 0;
    if (self->playback.brawl)
        self->map = map_window_for(&self->playback.brawl->battle);
}

void pane_follow(pane *self, float share) {
    playback_duel duel;
    if (!self->free_camera && playback_find_duel(&self->playback, self->seat, &duel))
        camera_ease(&self->camera, camera_for(&duel.state), share);
}

static void pick_seat(pane *self, int32_t seat) {
    self->seat = seat;
    self->free_camera = false;
    pane_follow(self, 1);
}

void pane_click(pane *self, point2 at) {
    overhead shown = overhead_of(self);
    if (is_overhead(self))
        pick_seat(self, overhead_duel_at(&shown, at));
}

void pane_drag(pane *self, point2 moved, bool primary) {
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

void pane_zoom(pane *self, point2 at, float notches) {
    if (is_overhead(self)) {
        map_window_zoom(&self->map, &self->playback.brawl->battle, at, powf(1.2F, notches));
        return;
    }
    self->free_camera = true;
    self->camera.distance = fminf(fmaxf(self->camera.distance * powf(0.9F, notches), 1800), 30000);
}

/* Goes round the first army's duels. */
void pane_next_duel(pane *self) {
    int32_t army = self->playback.game->info->seats[0];
    for (int32_t i = 1; i <= army; i++)
        if (playback_find_duel(&self->playback, (self->seat + i) % army, &(playback_duel){0})) {
            pick_seat(self, (self->seat + i) % army);
            return;
        }
}

bool pane_leave_duel(pane *self) {
    if (!self->playback.brawl || self->seat == RBK_NOBODY)
        return false;
    self->seat = RBK_NOBODY;
    return true;
}

static void draw_duel(const pane *self, canvas *surface, body_view view, const playback_duel *duel,
                      const char *const names[RBK_SIDES]) {
    const playback *replay = &self->playback;
    scene shown = {replay->duel,
                   &duel->state,
                   replay->frame.number,
                   self->camera,
                   view,
                   RBK_ITEMS(replay->sparks, spark),
                   RBK_LENGTH(replay->sparks, spark),
                   self->seat};
    scene_draw(surface, &shown);
    draw_health(surface, &shown, names);
    if (replay->brawl) {
        draw_clock(surface, duel->state.clock, "Match", duel->state.match);
    } else {
        draw_rounds(surface, &duel->state);
        draw_round_end(surface, &duel->state);
    }
}

void pane_draw_picture(const pane *self, canvas *surface, body_view view) {
    const char *names[] = {pane_side_name(self, 0), pane_side_name(self, 1)};
    playback_duel duel;
    if (playback_find_duel(&self->playback, self->seat, &duel)) {
        draw_duel(self, surface, view, &duel, names);
    } else if (is_overhead(self)) {
        overhead shown = overhead_of(self);
        overhead_draw(surface, &shown);
        overhead_draw_armies(surface, &shown, names);
    } else {
        canvas_text(surface, CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT / 2.0F, (text_style){TEXT_BODY, WHITE, FROM_CENTRE, 0},
                    "This frame holds a state that the %s can't be in", self->playback.game->api->name);
    }
}

const rbk_thoughts *pane_thoughts(const pane *self, int32_t side) {
    const playback *replay = &self->playback;
    playback_duel duel;
    bool is_shown = playback_find_duel(replay, self->seat, &duel) &&
                    duel.seats[side] == rbk_game_leading_seat(replay->game, replay->frame.state, side);
    const rbk_thoughts *thoughts = is_shown ? replay->frame.thoughts[side] : NULL;
    return thoughts && thoughts->count > 0 ? thoughts : NULL;
}

const char *pane_view_name(const pane *self, body_view view) {
    static const char *const names[VIEW_COUNT] = {"bodies", "collision shapes", "bodies and shapes"};
    return is_overhead(self) ? "from above" : names[view];
}

const char *pane_hint(const pane *self, body_view view) {
    if (is_overhead(self))
        return "click a ring, or Z: watch a duel    drag, wheel: move and zoom    Esc: quit";
    if (view != VIEW_BODIES)
        return "red: attacking    green: blocking    yellow: neutral    blue: colliding        V: view    "
               "Tab: thoughts    drag: free camera    C: follow";
    if (self->playback.brawl)
        return "Z: next duel    Esc: the whole field    V: view    Tab: thoughts    drag, wheel: free camera    "
               "C: follow";
    return "V: view    Tab: thoughts    drag, right-drag, wheel: free camera    C: follow the fight    Esc: quit";
}
