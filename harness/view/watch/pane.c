#include "view/watch/pane.h"

enum { PADDING = 12, HISTORY_WIDTH = 270 };

static void note_frame(void *user) {
    pane *self = user;
    duel_pane_note_frame(&self->duel);
    history_note_frame(&self->history);
}

rbk_status pane_open(pane *self, const char *path, const rbk_game_api *offered, int32_t seat, rbk_error *error) {
    RBK_TRY(playback_open(&self->playback, path, offered, error));
    RBK_TRY(playback_check_seat(&self->playback, seat, error));

    duel_pane_begin(&self->duel, &self->playback, seat);
    history_begin(&self->history, &self->playback, seat);
    RBK_TRY(playback_read(&self->playback, note_frame, self, error));
    RBK_TRY(rbk_buffer_check(&self->duel.sparks, error));
    RBK_TRY(rbk_buffer_check(&self->duel.contacts, error));
    RBK_TRY(rbk_buffer_check(&self->history.inputs, error));
    RBK_TRY(field_table_open(&self->fields, &self->playback, error));
    return picture_open(&self->picture, &self->playback, error);
}

void pane_close(pane *self) {
    picture_close(&self->picture);
    field_table_close(&self->fields);
    history_free(&self->history);
    duel_pane_free(&self->duel);
    playback_close(&self->playback);
}

void pane_update(pane *self, int64_t deadline) {
    if (pane_is_catching_up(self))
        picture_update(&self->picture, deadline);
}

const char *pane_missing_picture(const pane *self) {
    return !self->duel.rules && self->picture.state == PICTURE_ABSENT ? self->picture.absence.message : NULL;
}

static void draw_fields(pane *self, canvas *surface, rect area) {
    rect inside = {area.x + PADDING, area.y + PADDING / 2.0F, area.w - 2 * PADDING, area.h - PADDING};
    const char *missing = pane_missing_picture(self);
    float taken = missing ? draw_paragraph(surface, inside, GOLD, missing) + PADDING / 2.0F : 0;
    inside.y += taken;
    inside.h -= taken;

    rect events = {inside.x + inside.w - HISTORY_WIDTH, inside.y, HISTORY_WIDTH, inside.h / 2};
    history_draw_events(&self->history, surface, events);
    history_draw_inputs(&self->history, surface, (rect){events.x, events.y + events.h, events.w, events.h});
    inside.w -= HISTORY_WIDTH + PADDING;
    field_table_draw(&self->fields, surface, inside);
}

void pane_draw(pane *self, canvas *surface, rect area) {
    if (pane_shows_fields(self))
        draw_fields(self, surface, area);
    else
        picture_draw(&self->picture, surface, area);
}

void pane_draw_status(const pane *self, canvas *surface, int32_t side, rect box) {
    if (pane_shows_scene(self))
        duel_pane_draw_status(&self->duel, surface, side, box);
    else
        history_draw_status(&self->history, surface, side, box);
}

const rbk_thoughts *pane_thoughts(const pane *self, int32_t side) {
    if (pane_shows_scene(self) && !duel_pane_shows_thinker(&self->duel, side))
        return NULL;
    return self->playback.frame.thoughts[side];
}

const char *pane_view_name(const pane *self, body_view view) {
    if (pane_shows_scene(self))
        return duel_pane_view_name(&self->duel, view);
    return pane_shows_fields(self) ? "fields" : "picture";
}

const char *pane_hint(const pane *self, body_view view) {
    if (pane_shows_scene(self))
        return duel_pane_hint(&self->duel, view);
    if (!pane_shows_fields(self))
        return "F: fields and inputs    Tab: thoughts    Esc: quit";
    if (pane_missing_picture(self))
        return "wheel, Page Up, Page Down: more fields    C: only those that changed    Tab: thoughts    Esc: quit";
    return "F: picture    wheel, Page Up, Page Down: more fields    C: only those that changed    Tab: thoughts    "
           "Esc: quit";
}
