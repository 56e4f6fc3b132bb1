/* What `watch` shows. */
#include "view/viewer.h"

#include <math.h>

enum { LINE_Y = 650 };

/* The first side's hits stand above the line, and the second side's hang below. A whole battle's are counted. */
static void draw_timeline(const viewer *self) {
    enum { BAR = 2, BARS = LINE_WIDTH / BAR + 1, TALLEST = 13 };
    canvas *paper = self->paper;
    int32_t counts[RBK_SIDES][2][BARS] = {0}, most = 1;
    for (int32_t i = 0; i < RBK_LENGTH(self->reel.sparks, spark); i++) {
        const spark *hit = &RBK_ITEMS(self->reel.sparks, spark)[i];
        int32_t bar = rbk_scale(hit->frame, BARS - 1, rbk_max(self->reel.length, 1));
        if (viewer_heeds(self, hit))
            most = rbk_max(most, ++counts[hit->side][hit->blocked][bar]);
    }
    canvas_box(paper, (SDL_FRect){LINE_LEFT, LINE_Y - 1, LINE_WIDTH, 2}, paint(DIM, 0.6F));
    for (int32_t i = 0; i < RBK_SIDES * 2 * BARS; i++) {
        int32_t side = i / BARS / 2, blocked = i / BARS % 2, count = counts[side][blocked][i % BARS];
        float share = self->seat == RBK_NOBODY ? (float)count / (float)most : 1,
              height = ceilf(share * TALLEST / (blocked ? 2.5F : 1));
        if (count > 0)
            canvas_box(paper,
                       (SDL_FRect){(float)(LINE_LEFT + i % BARS * BAR), side == 0 ? LINE_Y - 2 - height : LINE_Y + 2,
                                   BAR, height},
                       paint(blocked ? BLUE : RED, 1));
    }
    float now = LINE_LEFT + LINE_WIDTH * (float)self->reel.frame.number / (float)rbk_max(self->reel.length, 1);
    canvas_box(paper, (SDL_FRect){now - 1, LINE_Y - 15, 4, 30}, paint(WHITE, 1));
}

static void draw_deck(const viewer *self, const char *view, bool live) {
    canvas *paper = self->paper;
    canvas_box(paper, (SDL_FRect){0, DECK_TOP, CANVAS_WIDTH, CANVAS_HEIGHT - DECK_TOP - 52}, paint(INK, 0.78F));
    draw_timeline(self);
    text_style centred = {TEXT_SMALL, self->typed == RBK_NOBODY ? WHITE : GOLD, FROM_CENTRE, 520};
    if (self->typed != RBK_NOBODY)
        canvas_text(paper, CANVAS_WIDTH / 2.0F, DECK_TOP + 15, centred, "Go to frame %d, then Enter", self->typed);
    else
        canvas_text(paper, CANVAS_WIDTH / 2.0F, DECK_TOP + 15, centred, "Frame %d of %d     %s%g\xc3\x97     %s",
                    self->reel.frame.number, self->reel.length, self->paused && live ? "paused     " : "",
                    self->speed / (double)RBK_DUEL_RATE, view);
    draw_hint(paper, 1,
              "Space: pause    Left, Right: step (Shift: a second)    Up, Down: speed    P, N: previous, next hit    a "
              "number, then Enter: go to a frame");
}

static void draw_held(const viewer *self, int32_t side, int32_t seat) {
    rbk_buffer held = {0};
    if (self->reel.brawl)
        rbk_buffer_print(&held, "seat %d ", seat + 1);
    rbk_buffer_print(&held, "holds ");
    rbk_input_describe(self->reel.game->info, self->reel.frame.inputs[seat], &held);
    canvas_text(self->paper, side == 0 ? LINE_LEFT : CANVAS_WIDTH - LINE_LEFT, DECK_TOP + 15,
                (text_style){TEXT_SMALL, DIM, side == 0 ? FROM_LEFT : FROM_RIGHT, 340}, "%s", rbk_buffer_text(&held));
    rbk_buffer_free(&held);
}

static const char *duel_hint(const viewer *self) {
    if (self->view != VIEW_BODIES)
        return "red: attacking    green: blocking    yellow: neutral    blue: colliding        V: view    Tab: "
               "thoughts "
               "   drag: free camera    C: follow";
    if (self->reel.brawl)
        return "Z: next duel    Esc: the whole field    V: view    Tab: thoughts    drag, wheel: free camera    C: "
               "follow";
    return "V: view    Tab: thoughts    drag, right-drag, wheel: free camera    C: follow the fight    Esc: quit";
}

static void draw_duel(const viewer *self, const reel_duel *duel, const char *const names[RBK_SIDES], bool live) {
    static const char *const views[VIEW_COUNT] = {"bodies", "collision shapes", "bodies and shapes"};
    const reel *film = &self->reel;
    scene shown = {film->duel,
                   &duel->state,
                   film->frame.number,
                   self->camera,
                   self->view,
                   RBK_ITEMS(film->sparks, spark),
                   RBK_LENGTH(film->sparks, spark),
                   self->seat};
    scene_draw(self->paper, &shown);
    draw_health(self->paper, &shown, names);
    if (film->brawl) {
        draw_clock(self->paper, duel->state.clock, "Match", duel->state.match);
    } else {
        draw_rounds(self->paper, &duel->state);
        draw_round_end(self->paper, &duel->state);
    }
    draw_deck(self, views[self->view], live);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        if (!self->hides_thoughts && duel->seats[side] == rbk_game_leading_seat(film->game, film->frame.state, side))
            draw_thoughts(self->paper, side, film->frame.thoughts[side]);
        draw_held(self, side, duel->seats[side]);
    }
    draw_hint(self->paper, 0, duel_hint(self));
}

void viewer_draw(const viewer *self, bool live) {
    const rbk_side *sides = self->reel.recording.header->sides;
    const char *names[] = {sides[0].player ? sides[0].player : side_agent(&sides[0]),
                           sides[1].player ? sides[1].player : side_agent(&sides[1])};
    reel_duel duel;
    canvas_begin(self->paper);
    if (reel_find_duel(&self->reel, self->seat, &duel)) {
        draw_duel(self, &duel, names, live);
    } else if (self->reel.frame.state) {
        overhead shown = viewer_overhead(self);
        overhead_draw(self->paper, &shown);
        overhead_draw_armies(self->paper, &shown, names);
        draw_deck(self, "from above", live);
        draw_hint(self->paper, 0, "click a ring, or Z: watch a duel    drag, wheel: move and zoom    Esc: quit");
    } else {
        canvas_text(self->paper, CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT / 2.0F,
                    (text_style){TEXT_BODY, WHITE, FROM_CENTRE, 0}, "This frame holds a state that the %s can't be in",
                    self->reel.game->api->name);
        draw_deck(self, "", live);
    }
}
