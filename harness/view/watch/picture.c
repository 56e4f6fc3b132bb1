#include "view/watch/picture.h"

#include <runback/fixed.h>

static rbk_status check_possible(const playback *replay, rbk_error *error) {
    const loaded_recording *recording = &replay->recording;
    if (recording->header->own_loop)
        return rbk_fail(error, RBK_ERROR_USAGE, "'%s' keeps its own loop, so Runback can't draw it",
                        recording->header->game);
    if (!recording->playable) {
        *error = recording->unplayable;
        return error->status;
    }
    if (!recording->game->api->draw)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' has no `draw`", recording->header->game);
    return RBK_OK;
}

static void set_absent(picture *self) {
    self->state = PICTURE_ABSENT;
    rbk_error_at(&self->absence, "No picture");
}

rbk_status picture_open(picture *self, const playback *replay, rbk_error *error) {
    self->playback = replay;
    self->is_possible = check_possible(replay, &self->absence) == RBK_OK;
    if (!self->is_possible)
        set_absent(self);
    return self->is_possible && replay->game->api->instances ? seeker_open(&self->seeker, replay, error) : RBK_OK;
}

void picture_close(picture *self) {
    seeker_close(&self->seeker);
    rbk_buffer_free(&self->shapes);
}

bool picture_is_current(const picture *self) {
    return !self->is_possible || (self->state != PICTURE_PENDING && self->frame == self->playback->frame.number);
}

static rbk_status make_drawing(picture *self, int64_t deadline, rbk_error *error) {
    const playback *replay = self->playback;
    if (replay->game->api->instances) {
        RBK_TRY(seeker_go(&self->seeker, self->frame, deadline, error));
        if (seeker_frame(&self->seeker) != self->frame)
            return RBK_OK;
    } else if (!replay->is_sound) {
        return rbk_fail(error, RBK_ERROR_FORMAT, "this frame holds a state that the game can't be in");
    }
    RBK_TRY(
        drawing_make(replay->game, self->seeker.instance, replay->frame.state, &self->shapes, &self->drawing, error));
    self->state = PICTURE_READY;
    return RBK_OK;
}

void picture_update(picture *self, int64_t deadline) {
    self->frame = self->playback->frame.number;
    self->state = PICTURE_PENDING;
    if (make_drawing(self, deadline, &self->absence) != RBK_OK)
        set_absent(self);
}

static void draw_progress(const picture *self, canvas *surface, rect area) {
    enum { BAR_WIDTH = 300 };
    int32_t wanted = self->playback->frame.number, reached = rbk_clamp(seeker_frame(&self->seeker), 0, wanted);
    rect bar = {area.x + (area.w - BAR_WIDTH) / 2, area.y + area.h / 2, BAR_WIDTH, 4};
    canvas_text(surface, area.x + area.w / 2, bar.y - 18, (text_style){TEXT_SMALL, WHITE, FROM_CENTRE, area.w},
                "Playing the game up to frame %d", wanted);
    canvas_box(surface, bar, paint(WHITE, 0.15F));
    bar.w *= (float)reached / (float)rbk_max(wanted, 1);
    canvas_box(surface, bar, paint(GOLD, 1));
}

void picture_draw(const picture *self, canvas *surface, rect area) {
    if (picture_is_current(self))
        drawing_show(surface, &self->drawing, area);
    else
        draw_progress(self, surface, area);
}
