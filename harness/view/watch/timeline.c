/* The timeline of `watch`: a track of hits and blocks for each recording. */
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

/* The first side's hits stand above the line, and the second side's hang below. A whole battle's are counted. */
static void draw_hits(const viewer *self, const pane *shown, float y, float tallest) {
    int32_t counts[RBK_SIDES][2][BARS] = {0}, most = 1;
    for (int32_t i = 0; i < RBK_LENGTH(shown->playback.sparks, spark); i++) {
        const spark *hit = &RBK_ITEMS(shown->playback.sparks, spark)[i];
        int32_t bar =
            rbk_scale(hit->frame - shown->offset - self->first, BARS - 1, rbk_max(self->last - self->first, 1));
        if (pane_shows_spark(shown, hit))
            most = rbk_max(most, ++counts[hit->side][hit->blocked][bar]);
    }
    for (int32_t i = 0; i < RBK_SIDES * 2 * BARS; i++) {
        int32_t side = i / BARS / 2, blocked = i / BARS % 2, count = counts[side][blocked][i % BARS];
        float share = shown->seat == RBK_NOBODY ? (float)count / (float)most : 1;
        float height = ceilf(share * tallest / (blocked ? 2.0F : 1.0F));
        if (count > 0)
            canvas_box(self->surface,
                       (rect){(float)(TIMELINE_LEFT + i % BARS * BAR), side == 0 ? y - 1 - height : y + 1, BAR, height},
                       paint(blocked ? BLUE : RED, 1));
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
        draw_hits(self, &self->panes[i], y, floorf(track * 0.38F));
        if (self->pane_count > 1)
            canvas_text(self->surface, TIMELINE_LEFT / 2.0F - 1, y, (text_style){TEXT_SMALL, DIM, FROM_CENTRE, 0}, "%c",
                        'A' + i);
    }
    canvas_box(self->surface, (rect){x_of(self, self->frame) - 1, TOP + 2, 4, HEIGHT - 4}, paint(WHITE, 1));
    if (self->mark.frame != RBK_NOBODY)
        draw_mark(self);
}
