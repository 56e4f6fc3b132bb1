/* What `watch` shows. */
#include "view/watch/viewer.h"

#include <math.h>

enum { TIMELINE_Y = 650 };

/* The first side's hits stand above the line, and the second side's hang below. A whole battle's are counted. */
static void draw_timeline(const viewer *self) {
    enum { BAR = 2, BARS = TIMELINE_WIDTH / BAR + 1, TALLEST = 13 };
    canvas *surface = self->surface;
    int32_t counts[RBK_SIDES][2][BARS] = {0}, most = 1;
    for (int32_t i = 0; i < RBK_LENGTH(self->playback.sparks, spark); i++) {
        const spark *hit = &RBK_ITEMS(self->playback.sparks, spark)[i];
        int32_t bar = rbk_scale(hit->frame, BARS - 1, rbk_max(self->playback.length, 1));
        if (viewer_shows_spark(self, hit))
            most = rbk_max(most, ++counts[hit->side][hit->blocked][bar]);
    }
    canvas_box(surface, (rect){TIMELINE_LEFT, TIMELINE_Y - 1, TIMELINE_WIDTH, 2}, paint(DIM, 0.6F));
    for (int32_t i = 0; i < RBK_SIDES * 2 * BARS; i++) {
        int32_t side = i / BARS / 2, blocked = i / BARS % 2, count = counts[side][blocked][i % BARS];
        float share = self->seat == RBK_NOBODY ? (float)count / (float)most : 1,
              height = ceilf(share * TALLEST / (blocked ? 2.5F : 1));
        if (count > 0)
            canvas_box(surface,
                       (rect){(float)(TIMELINE_LEFT + i % BARS * BAR),
                              side == 0 ? TIMELINE_Y - 2 - height : TIMELINE_Y + 2, BAR, height},
                       paint(blocked ? BLUE : RED, 1));
    }
    float now =
        TIMELINE_LEFT + TIMELINE_WIDTH * (float)self->playback.frame.number / (float)rbk_max(self->playback.length, 1);
    canvas_box(surface, (rect){now - 1, TIMELINE_Y - 15, 4, 30}, paint(WHITE, 1));
}

static void draw_control_bar(const viewer *self, const char *view, bool live) {
    canvas *surface = self->surface;
    canvas_box(surface, (rect){0, CONTROL_BAR_TOP, CANVAS_WIDTH, CANVAS_HEIGHT - CONTROL_BAR_TOP - 52},
               paint(INK, 0.78F));
    draw_timeline(self);
    text_style centred = {TEXT_SMALL, self->typed == RBK_NOBODY ? WHITE : GOLD, FROM_CENTRE, 520};
    if (self->typed != RBK_NOBODY)
        canvas_text(surface, CANVAS_WIDTH / 2.0F, CONTROL_BAR_TOP + 15, centred, "Go to frame %d, then Enter",
                    self->typed);
    else
        canvas_text(surface, CANVAS_WIDTH / 2.0F, CONTROL_BAR_TOP + 15, centred,
                    "Frame %d of %d     %s%g\xc3\x97     %s", self->playback.frame.number, self->playback.length,
                    self->paused && live ? "paused     " : "", self->speed / (double)RBK_DUEL_RATE, view);
    draw_hint(surface, 1,
              "Space: pause    Left, Right: step (Shift: a second)    Up, Down: speed    P, N: previous, next hit    a "
              "number, then Enter: go to a frame");
}

static void draw_held(const viewer *self, int32_t side, int32_t seat) {
    rbk_buffer held = {0};
    if (self->playback.brawl)
        rbk_buffer_print(&held, "seat %d ", seat + 1);
    rbk_buffer_print(&held, "holds ");
    rbk_input_describe(self->playback.game->info, self->playback.frame.inputs[seat], &held);
    canvas_text(self->surface, side == 0 ? TIMELINE_LEFT : CANVAS_WIDTH - TIMELINE_LEFT, CONTROL_BAR_TOP + 15,
                (text_style){TEXT_SMALL, DIM, side == 0 ? FROM_LEFT : FROM_RIGHT, 340}, "%s", rbk_buffer_text(&held));
    rbk_buffer_free(&held);
}

static const char *duel_hint(const viewer *self) {
    if (self->view != VIEW_BODIES)
        return "red: attacking    green: blocking    yellow: neutral    blue: colliding        V: view    Tab: "
               "thoughts "
               "   drag: free camera    C: follow";
    if (self->playback.brawl)
        return "Z: next duel    Esc: the whole field    V: view    Tab: thoughts    drag, wheel: free camera    C: "
               "follow";
    return "V: view    Tab: thoughts    drag, right-drag, wheel: free camera    C: follow the fight    Esc: quit";
}

static void draw_duel(const viewer *self, const playback_duel *duel, const char *const names[RBK_SIDES], bool live) {
    static const char *const views[VIEW_COUNT] = {"bodies", "collision shapes", "bodies and shapes"};
    const playback *replay = &self->playback;
    scene shown = {replay->duel,
                   &duel->state,
                   replay->frame.number,
                   self->camera,
                   self->view,
                   RBK_ITEMS(replay->sparks, spark),
                   RBK_LENGTH(replay->sparks, spark),
                   self->seat};
    scene_draw(self->surface, &shown);
    draw_health(self->surface, &shown, names);
    if (replay->brawl) {
        draw_clock(self->surface, duel->state.clock, "Match", duel->state.match);
    } else {
        draw_rounds(self->surface, &duel->state);
        draw_round_end(self->surface, &duel->state);
    }
    draw_control_bar(self, views[self->view], live);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        if (!self->hides_thoughts &&
            duel->seats[side] == rbk_game_leading_seat(replay->game, replay->frame.state, side))
            draw_thoughts(self->surface, side, replay->frame.thoughts[side]);
        draw_held(self, side, duel->seats[side]);
    }
    draw_hint(self->surface, 0, duel_hint(self));
}

void viewer_draw(const viewer *self, bool live) {
    const rbk_side *sides = self->playback.recording.header->sides;
    const char *names[] = {sides[0].player ? sides[0].player : side_agent(&sides[0]),
                           sides[1].player ? sides[1].player : side_agent(&sides[1])};
    playback_duel duel;
    canvas_begin(self->surface);
    if (playback_find_duel(&self->playback, self->seat, &duel)) {
        draw_duel(self, &duel, names, live);
    } else if (self->playback.frame.state) {
        overhead shown = viewer_overhead(self);
        overhead_draw(self->surface, &shown);
        overhead_draw_armies(self->surface, &shown, names);
        draw_control_bar(self, "from above", live);
        draw_hint(self->surface, 0, "click a ring, or Z: watch a duel    drag, wheel: move and zoom    Esc: quit");
    } else {
        canvas_text(self->surface, CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT / 2.0F,
                    (text_style){TEXT_BODY, WHITE, FROM_CENTRE, 0}, "This frame holds a state that the %s can't be in",
                    self->playback.game->api->name);
        draw_control_bar(self, "", live);
    }
}
