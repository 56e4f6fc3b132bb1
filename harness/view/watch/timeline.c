/* The timeline of `watch`: a track of events for each recording. */
#include "view/watch/viewer.h"

#include <math.h>

enum { TOP = 632, HEIGHT = 36, BAR = 2, BARS = TIMELINE_WIDTH / BAR + 1 };

static float x_of(const viewer *self, int32_t frame) {
    return TIMELINE_LEFT + TIMELINE_WIDTH * (float)(frame - self->first) / (float)rbk_max(self->last - self->first, 1);
}

/* The line is broken where frames were lost. */
static void draw_line(const viewer *self, const pane *shown, float y) {
    const playback_gap *gaps = RBK_ITEMS(shown->playback.gaps, playback_gap);
    int32_t count = RBK_LENGTH(shown->playback.gaps, playback_gap);
    for (int32_t i = 0; i <= count; i++) {
        float from = x_of(self, (i > 0 ? gaps[i - 1].after : 0) - shown->offset);
        float to = x_of(self, (i < count ? gaps[i].before : shown->playback.length) - shown->offset);
        canvas_box(self->surface, (rect){from, y - 1, to - from, 2}, paint(DIM, 0.6F));
    }
}

/* What the track marks, in the order of drawing. The duel's scene goes without the actions. */
typedef enum tick_kind { TICK_ACTION, TICK_HIT, TICK_BLOCK, TICK_KINDS, TICK_NONE = TICK_KINDS } tick_kind;

static tick_kind tick_for(const pane *shown, const rbk_event *event) {
    if (event->kind == RBK_EVENT_ACTION && !pane_shows_scene(shown))
        return TICK_ACTION;
    if (event->kind != RBK_EVENT_RESULT)
        return TICK_NONE;
    if (event->result == RBK_RESULT_HIT)
        return TICK_HIT;
    return event->result == RBK_RESULT_BLOCKED ? TICK_BLOCK : TICK_NONE;
}

/* The first side's ticks stand above the line, and the second side's hang below. A whole battle's are counted. */
static void draw_ticks(const viewer *self, const pane *shown, float y, float tallest) {
    static const int32_t colours[TICK_KINDS] = {DIM, RED, BLUE};
    static const float heights[TICK_KINDS] = {0.25F, 1, 0.5F};
    int32_t counts[RBK_SIDES][TICK_KINDS][BARS] = {0}, most = 1;
    for (int32_t i = 0; i < RBK_LENGTH(shown->playback.events, rbk_event); i++) {
        const rbk_event *event = &RBK_ITEMS(shown->playback.events, rbk_event)[i];
        tick_kind kind = tick_for(shown, event);
        if (kind == TICK_NONE || !pane_shows_event(shown, event))
            continue;
        int32_t side = rbk_seat_side(shown->playback.game->info, event->actor);
        int32_t bar =
            rbk_scale(event->frame - shown->offset - self->first, BARS - 1, rbk_max(self->last - self->first, 1));
        most = rbk_max(most, ++counts[side][kind][bar]);
    }
    for (int32_t i = 0; i < RBK_SIDES * TICK_KINDS * BARS; i++) {
        int32_t side = i / BARS / TICK_KINDS, kind = i / BARS % TICK_KINDS, count = counts[side][kind][i % BARS];
        float share = shown->duel.seat == RBK_NOBODY ? (float)count / (float)most : 1;
        float height = ceilf(share * tallest * heights[kind]);
        if (count > 0)
            canvas_box(self->surface,
                       (rect){(float)(TIMELINE_LEFT + i % BARS * BAR), side == 0 ? y - 1 - height : y + 1, BAR, height},
                       paint(colours[kind], 1));
    }
}

static void draw_match_ends(const viewer *self, const pane *shown, float y, float height) {
    for (int32_t i = 0; i < RBK_LENGTH(shown->playback.events, rbk_event); i++) {
        const rbk_event *event = &RBK_ITEMS(shown->playback.events, rbk_event)[i];
        if (event->kind == RBK_EVENT_MATCH_END)
            canvas_box(self->surface, (rect){x_of(self, event->frame - shown->offset), y - height / 2, 1, height},
                       paint(DIM, 0.7F));
    }
}

static void draw_mark(const viewer *self) {
    float x = x_of(self, self->mark.frame) + 1;
    rgba gold = paint(GOLD, 1);
    vertex arrow[] = {vertex_at(x - 7, TOP - 4, gold), vertex_at(x + 7, TOP - 4, gold), vertex_at(x, TOP + 5, gold)};
    canvas_box(self->surface, (rect){x - 1, TOP, 2, HEIGHT}, gold);
    canvas_polygon(self->surface, arrow, RBK_COUNT(arrow));
}

void timeline_draw(const viewer *self) {
    float track = (float)HEIGHT / (float)self->pane_count;
    for (int32_t i = 0; i < self->pane_count; i++) {
        float y = TOP + track * ((float)i + 0.5F);
        draw_line(self, &self->panes[i], y);
        draw_match_ends(self, &self->panes[i], y, track);
        draw_ticks(self, &self->panes[i], y, floorf(track * 0.38F));
        if (self->pane_count > 1)
            canvas_text(self->surface, TIMELINE_LEFT / 2.0F - 1, y, (text_style){TEXT_SMALL, DIM, FROM_CENTRE, 0}, "%c",
                        'A' + i);
    }
    canvas_box(self->surface, (rect){x_of(self, self->frame) - 1, TOP + 2, 4, HEIGHT - 4}, paint(WHITE, 1));
    if (self->mark.frame != RBK_NOBODY)
        draw_mark(self);
}
