/* The layout of `watch`. A duel fills the window, and another game has its panels around it. Two fights have a column
 * each. */
#include "view/watch/viewer.h"

#include <stdio.h>

enum {
    MARGIN = 12,
    COLUMN = CANVAS_WIDTH / 2,
    LABEL_HEIGHT = 28,
    STATUS_TOP = LABEL_HEIGHT + CONTROL_BAR_TOP / 2,
    THOUGHTS_TOP = STATUS_TOP + STATUS_HEIGHT,
    THOUGHTS_HEADING = 24,
    SIDEBAR = 430,
    CONTROL_LINE = CONTROL_BAR_TOP + 14
};

viewport viewer_viewport(const viewer *self, int32_t index) {
    if (self->pane_count == 1)
        return WHOLE_CANVAS;
    return (viewport){{(float)(index * COLUMN), LABEL_HEIGHT, COLUMN, STATUS_TOP - LABEL_HEIGHT}, 0.5F};
}

static void draw_scene_alone(const viewer *self) {
    const pane *shown = &self->panes[0];
    duel_pane_draw(&shown->duel, self->surface, self->view);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        if (!self->hides_thoughts)
            draw_thoughts(self->surface, side, pane_thoughts(shown, side));
        pane_draw_status(shown, self->surface, side,
                         from_edge(side, MARGIN, CONTROL_BAR_TOP - STATUS_HEIGHT - 6, 330, STATUS_HEIGHT));
    }
}

static void draw_statuses(const viewer *self, const pane *shown, rect row) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        float left = row.x + 2 + (float)side * (row.w / 2 - 1);
        pane_draw_status(shown, self->surface, side, (rect){left, row.y, row.w / 2 - 3, row.h});
    }
}

static const char *thoughts_heading(const pane *shown, int32_t side) {
    if (pane_thoughts(shown, side))
        return ", thinks:";
    if (shown->playback.recording.header->lean)
        return ", has no thoughts in a lean recording";
    return shown->playback.has_thoughts[side] ? ", shows no thoughts" : ": no thoughts were kept in this recording";
}

static void draw_named_thoughts(const viewer *self, const pane *shown, int32_t side, rect room) {
    canvas_text(self->surface, room.x + MARGIN, room.y + THOUGHTS_HEADING - 9,
                (text_style){TEXT_SMALL, WHITE, FROM_LEFT, room.w - 2 * MARGIN}, "Side %d, %s%s", side + 1,
                playback_side_name(&shown->playback, side), thoughts_heading(shown, side));
    draw_thoughts_in(self->surface,
                     (rect){room.x + 2, room.y + THOUGHTS_HEADING, room.w - 4, room.h - THOUGHTS_HEADING},
                     pane_thoughts(shown, side));
}

/* The thoughts of each side that has any, and the events if there is room and the fields don't list them already. */
static void draw_sidebar(const viewer *self, const pane *shown, rect area) {
    const bool *has_thoughts = shown->playback.has_thoughts;
    float share = has_thoughts[0] && has_thoughts[1] ? 0.5F : 0.6F, top = area.y;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        if (!has_thoughts[side])
            continue;
        draw_named_thoughts(self, shown, side, (rect){area.x, top, area.w, area.h * share});
        top += area.h * share;
    }
    rect rest = {area.x + MARGIN, top + MARGIN / 2.0F, area.w - 2 * MARGIN, area.y + area.h - top - MARGIN};
    if (list_rows(rest) > 0 && !pane_shows_fields(shown))
        history_draw_events(&shown->history, self->surface, rest);
    canvas_box(self->surface, (rect){area.x, area.y, 1, area.h}, paint(WHITE, 0.25F));
}

static void draw_alone(viewer *self) {
    pane *shown = &self->panes[0];
    bool has_thoughts = shown->playback.has_thoughts[0] || shown->playback.has_thoughts[1];
    bool has_sidebar = !self->hides_thoughts && (has_thoughts || !pane_shows_fields(shown));
    float width = has_sidebar ? CANVAS_WIDTH - SIDEBAR : CANVAS_WIDTH, height = CONTROL_BAR_TOP - STATUS_HEIGHT - 4;
    canvas_box(self->surface, WHOLE_CANVAS.area, paint(INK, 1));
    pane_draw(shown, self->surface, (rect){0, 0, width, height});
    draw_statuses(self, shown, (rect){0, height + 2, width, STATUS_HEIGHT});
    if (has_sidebar)
        draw_sidebar(self, shown, (rect){width, 0, SIDEBAR, CONTROL_BAR_TOP});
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

static void draw_column(viewer *self, int32_t index) {
    pane *shown = &self->panes[index];
    viewport place = viewer_viewport(self, index);
    draw_label(self, index);
    if (pane_shows_scene(shown)) {
        canvas_set_viewport(self->surface, place);
        duel_pane_draw(&shown->duel, self->surface, self->view);
        canvas_set_viewport(self->surface, WHOLE_CANVAS);
    } else {
        pane_draw(shown, self->surface, place.area);
    }
    if (!viewer_has_frame(self, shown)) {
        draw_absence(self, shown, place.area);
        return;
    }
    draw_statuses(self, shown, (rect){place.area.x, STATUS_TOP, COLUMN, STATUS_HEIGHT});
    draw_named_thoughts(self, shown, shown->thought_side,
                        (rect){place.area.x, THOUGHTS_TOP, COLUMN, CONTROL_BAR_TOP - THOUGHTS_TOP});
}

static void draw_side_by_side(viewer *self) {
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
                    self->paused && live ? "paused     " : "", self->speed / 100.0, pane_view_name(first, self->view));
}

static void draw_control_bar(const viewer *self, bool live) {
    canvas_box(self->surface, (rect){0, CONTROL_BAR_TOP, CANVAS_WIDTH, CANVAS_HEIGHT - CONTROL_BAR_TOP - 52},
               self->pane_count == 1 && pane_shows_scene(&self->panes[0]) ? paint(INK, 0.78F) : paint(WHITE, 0.06F));
    timeline_draw(self);
    draw_mark_words(self, live);
    draw_position(self, live);
    draw_hint(self->surface, 1,
              "Space: pause    Left, Right: step (Shift: a second)    Up, Down: speed    P, N: previous, next hit    a "
              "number, then Enter: go to a frame");
    draw_hint(self->surface, 0, pane_hint(&self->panes[0], self->view));
}

void viewer_draw(viewer *self, bool live) {
    canvas_begin(self->surface);
    if (self->pane_count > 1)
        draw_side_by_side(self);
    else if (pane_shows_scene(&self->panes[0]))
        draw_scene_alone(self);
    else
        draw_alone(self);
    draw_control_bar(self, live);
}
