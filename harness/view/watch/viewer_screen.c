/* The layout of `watch`. One fight fills the window. Two have a column each, with their panels below them. */
#include "view/watch/viewer.h"

#include <stdio.h>

enum {
    MARGIN = 12,
    COLUMN = CANVAS_WIDTH / 2,
    LABEL_HEIGHT = 28,
    STATUS_TOP = LABEL_HEIGHT + CONTROL_BAR_TOP / 2,
    THOUGHTS_TOP = STATUS_TOP + STATUS_HEIGHT + 24,
    CONTROL_LINE = CONTROL_BAR_TOP + 14
};

viewport viewer_viewport(const viewer *self, int32_t index) {
    if (self->pane_count == 1)
        return WHOLE_CANVAS;
    return (viewport){{(float)(index * COLUMN), LABEL_HEIGHT, COLUMN, STATUS_TOP - LABEL_HEIGHT}, 0.5F};
}

static void draw_alone(const viewer *self) {
    const pane *shown = &self->panes[0];
    pane_draw_picture(shown, self->surface, self->view);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        if (!self->hides_thoughts)
            draw_thoughts(self->surface, side, pane_thoughts(shown, side));
        pane_draw_status(shown, self->surface, side,
                         from_edge(side, MARGIN, CONTROL_BAR_TOP - STATUS_HEIGHT - 6, 330, STATUS_HEIGHT));
    }
}

/* The end of a path says most, so a long one loses its start. */
static const char *path_tail(canvas *surface, const char *path, float width) {
    while (*path && ((*path & 0xc0) == 0x80 || canvas_text_width(surface, TEXT_SMALL, path) > width))
        path++;
    return path;
}

static void draw_label(const viewer *self, int32_t index) {
    enum { PATH_LEFT = 36, FRAME_WIDTH = 190 };
    const playback *replay = &self->panes[index].playback;
    float left = (float)(index * COLUMN), y = LABEL_HEIGHT / 2.0F;
    const char *tail = path_tail(self->surface, replay->recording.path, COLUMN - PATH_LEFT - FRAME_WIDTH - 2 * MARGIN);
    canvas_text(self->surface, left + 10, y, (text_style){TEXT_BODY, WHITE, FROM_LEFT, 0}, "%c", 'A' + index);
    canvas_text(self->surface, left + PATH_LEFT, y, (text_style){TEXT_SMALL, WHITE, FROM_LEFT, 0}, "%s%s",
                tail == replay->recording.path ? "" : "\xe2\x80\xa6", tail);
    if (viewer_has_frame(self, &self->panes[index]))
        canvas_text(self->surface, left + COLUMN - MARGIN, y, (text_style){TEXT_SMALL, DIM, FROM_RIGHT, FRAME_WIDTH},
                    "frame %d of %d", replay->frame.number, replay->length);
}

static void draw_absence(const viewer *self, const pane *shown, rect area) {
    text_style style = {TEXT_BODY, WHITE, FROM_CENTRE, 0};
    float x = area.x + area.w / 2, y = area.y + area.h / 2;
    int32_t wanted = self->frame + shown->offset;
    bool is_complete = shown->playback.ending.complete;
    canvas_box(self->surface, area, paint(INK, 0.75F));
    if (wanted < 0)
        canvas_text(self->surface, x, y, style, "Not begun yet");
    else if (wanted > shown->playback.length)
        canvas_text(self->surface, x, y, style, "%s on frame %d", is_complete ? "Ended" : "Cut short",
                    shown->playback.length);
    else
        canvas_text(self->surface, x, y, style, "Frame %d was lost", wanted);
}

static void draw_column_thoughts(const viewer *self, const pane *shown, float left) {
    const rbk_header *header = shown->playback.recording.header;
    int32_t side = shown->thought_side;
    if (!pane_thoughts(shown, side) && pane_thoughts(shown, !side))
        side = !side;
    const rbk_thoughts *thoughts = pane_thoughts(shown, side);
    const char *absent = header->lean ? " has no thoughts in a lean recording" : " shows no thoughts";
    canvas_text(self->surface, left + MARGIN, THOUGHTS_TOP - 9,
                (text_style){TEXT_SMALL, WHITE, FROM_LEFT, COLUMN - 2 * MARGIN}, "Side %d, %s,%s", side + 1,
                side_agent(&header->sides[side]), thoughts ? " thinks:" : absent);
    draw_thoughts_in(self->surface, (rect){left + 2, THOUGHTS_TOP, COLUMN - 4, CONTROL_BAR_TOP - THOUGHTS_TOP},
                     thoughts);
}

static void draw_column(const viewer *self, int32_t index) {
    const pane *shown = &self->panes[index];
    viewport place = viewer_viewport(self, index);
    draw_label(self, index);
    canvas_set_viewport(self->surface, place);
    pane_draw_picture(shown, self->surface, self->view);
    canvas_set_viewport(self->surface, WHOLE_CANVAS);
    if (!viewer_has_frame(self, shown)) {
        draw_absence(self, shown, place.area);
        return;
    }
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        float left = place.area.x + 2 + (float)side * (COLUMN / 2.0F - 1);
        pane_draw_status(shown, self->surface, side, (rect){left, STATUS_TOP, COLUMN / 2.0F - 3, STATUS_HEIGHT});
    }
    draw_column_thoughts(self, shown, place.area.x);
}

static void draw_side_by_side(const viewer *self) {
    canvas_box(self->surface, WHOLE_CANVAS.area, paint(INK, 1));
    draw_column(self, 0);
    draw_column(self, 1);
    canvas_box(self->surface, (rect){COLUMN - 1, 0, 2, CONTROL_BAR_TOP}, paint(mix_colours(INK, DIM, 0.5F), 1));
}

static void draw_mark_words(const viewer *self, bool live) {
    bool is_marked = self->mark.frame != RBK_NOBODY;
    canvas_text(self->surface, TIMELINE_LEFT, CONTROL_LINE,
                (text_style){TEXT_SMALL, is_marked ? GOLD : DIM, FROM_LEFT, COLUMN}, "%s%s", self->mark.words,
                live && is_marked ? "    D: go there" : "");
}

static void draw_position(const viewer *self, bool live) {
    const pane *first = &self->panes[0];
    bool is_alone = self->pane_count == 1;
    float x = is_alone ? CANVAS_WIDTH / 2.0F : CANVAS_WIDTH - TIMELINE_LEFT;
    text_style style = {TEXT_SMALL, self->typed == RBK_NOBODY ? WHITE : GOLD, is_alone ? FROM_CENTRE : FROM_RIGHT, 520};
    char frame[48] = ""; /* side by side, each label has its own */
    if (is_alone)
        snprintf(frame, sizeof frame, "Frame %d of %d     ", self->frame, self->last);
    if (self->typed != RBK_NOBODY)
        canvas_text(self->surface, x, CONTROL_LINE, style, "Go to frame %d, then Enter", self->typed);
    else
        canvas_text(self->surface, x, CONTROL_LINE, style, "%s%s%g\xc3\x97     %s", frame,
                    self->paused && live ? "paused     " : "",
                    self->speed / (double)first->playback.game->info->frame_rate, pane_view_name(first, self->view));
}

static void draw_control_bar(const viewer *self, bool live) {
    canvas_box(self->surface, (rect){0, CONTROL_BAR_TOP, CANVAS_WIDTH, CANVAS_HEIGHT - CONTROL_BAR_TOP - 52},
               self->pane_count == 1 ? paint(INK, 0.78F) : paint(WHITE, 0.06F));
    timeline_draw(self);
    draw_mark_words(self, live);
    draw_position(self, live);
    draw_hint(self->surface, 1,
              "Space: pause    Left, Right: step (Shift: a second)    Up, Down: speed    P, N: previous, next hit    a "
              "number, then Enter: go to a frame");
    draw_hint(self->surface, 0, pane_hint(&self->panes[0], self->view));
}

void viewer_draw(const viewer *self, bool live) {
    canvas_begin(self->surface);
    if (self->pane_count == 1)
        draw_alone(self);
    else
        draw_side_by_side(self);
    draw_control_bar(self, live);
}
