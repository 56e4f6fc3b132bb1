/* The loop of `watch`. */
#include "platform/clock.h"
#include "platform/signals.h"
#include "view/input.h"
#include "view/view.h"
#include "view/watch/viewer.h"

#include <math.h>
#include <string.h>

static void follow(viewer *self, float share) {
    playback_duel duel;
    if (!self->free_camera && playback_find_duel(&self->playback, self->seat, &duel))
        camera_ease(&self->camera, camera_for(&duel.state), share);
}

static void seek(viewer *self, int32_t frame) {
    playback_seek(&self->playback, frame);
    follow(self, 1);
}

static bool is_overhead(const viewer *self) {
    return self->playback.brawl && self->playback.frame.state &&
           !playback_find_duel(&self->playback, self->seat, &(playback_duel){0});
}

static void pick_seat(viewer *self, int32_t seat) {
    self->seat = seat;
    self->free_camera = false;
    follow(self, 1);
}

/* Goes round the first army's duels. */
static void pick_next_duel(viewer *self) {
    int32_t army = self->playback.game->info->seats[0];
    for (int32_t i = 1; i <= army; i++)
        if (playback_find_duel(&self->playback, (self->seat + i) % army, &(playback_duel){0})) {
            pick_seat(self, (self->seat + i) % army);
            return;
        }
}

static void change_speed(viewer *self, int32_t steps) {
    static const int32_t speeds[] = {6, 15, 30, 60, 120, 240, 480};
    int32_t now = 0;
    while (speeds[now] < self->speed)
        now++;
    self->speed = speeds[rbk_clamp(now + steps, 0, RBK_COUNT(speeds) - 1)];
}

static void jump_to_hit(viewer *self, bool forward) {
    const spark *sparks = RBK_ITEMS(self->playback.sparks, spark);
    int32_t count = RBK_LENGTH(self->playback.sparks, spark), now = self->playback.frame.number;
    for (int32_t i = 0; i < count; i++) {
        const spark *hit = &sparks[forward ? i : count - 1 - i];
        if (!hit->blocked && viewer_shows_spark(self, hit) && (forward ? hit->frame > now : hit->frame < now)) {
            seek(self, hit->frame);
            self->paused = true;
            return;
        }
    }
}

static bool type_frame(viewer *self, int32_t key) {
    if (key >= KEY_1 && key <= KEY_0) {
        int32_t digit = (key - KEY_1 + 1) % 10;
        self->typed = rbk_clamp(self->typed, 0, 99999999) * 10 + digit;
        return true;
    }
    if (self->typed == RBK_NOBODY)
        return false;
    if (key == KEY_ENTER || key == KEY_NUMPAD_ENTER) {
        seek(self, self->typed);
        self->paused = true;
    }
    self->typed = key == KEY_BACKSPACE && self->typed >= 10 ? self->typed / 10 : RBK_NOBODY;
    return true;
}

static void handle_key(viewer *self, const input_event *key) {
    int32_t stride = key->shift ? RBK_DUEL_RATE : 1;
    if (type_frame(self, key->label))
        return;
    switch (key->label) {
    case KEY_SPACE: self->paused = !self->paused; break;
    case KEY_LEFT:
    case KEY_RIGHT:
        self->paused = true;
        seek(self, self->playback.frame.number + (key->label == KEY_LEFT ? -stride : stride));
        break;
    case KEY_UP: change_speed(self, 1); break;
    case KEY_DOWN: change_speed(self, -1); break;
    case KEY_HOME: seek(self, 0); break;
    case KEY_END: seek(self, self->playback.length); break;
    case KEY_N:
    case KEY_P: jump_to_hit(self, key->label == KEY_N); break;
    case KEY_V: self->view = (self->view + 1) % VIEW_COUNT; break;
    case KEY_TAB: self->hides_thoughts = !self->hides_thoughts; break;
    case KEY_C:
        self->free_camera = !self->free_camera;
        follow(self, 1);
        break;
    case KEY_F11: canvas_toggle_fullscreen(self->surface); break;
    case KEY_Z: pick_next_duel(self); break;
    case KEY_ESCAPE:
        self->closed = !self->playback.brawl || self->seat == RBK_NOBODY;
        self->seat = self->closed ? self->seat : RBK_NOBODY;
        break;
    default: break;
    }
}

static void scrub(viewer *self, float x) {
    seek(self,
         rbk_scale(rbk_clamp((int32_t)x - TIMELINE_LEFT, 0, TIMELINE_WIDTH), self->playback.length, TIMELINE_WIDTH));
}

static void drag(viewer *self, const input_event *motion) {
    camera *eye = &self->camera;
    float x = motion->moved.x, y = motion->moved.y, stride = eye->distance / 1000;
    self->free_camera |= !is_overhead(self);
    if (is_overhead(self)) {
        self->map.x -= x / self->map.scale;
        self->map.z -= y / self->map.scale;
    } else if (motion->primary) {
        eye->yaw += x / 200;
        eye->pitch = fminf(fmaxf(eye->pitch + y / 200, 0.02F), 1.5F);
    } else {
        eye->target.x += (y * sinf(eye->yaw) - x * cosf(eye->yaw)) * stride;
        eye->target.z -= (y * cosf(eye->yaw) + x * sinf(eye->yaw)) * stride;
    }
}

static void press(viewer *self, const input_event *button) {
    overhead shown = viewer_overhead(self);
    self->scrubbing = button->at.y >= CONTROL_BAR_TOP;
    if (self->scrubbing)
        scrub(self, button->at.x);
    else if (is_overhead(self) && button->primary)
        pick_seat(self, overhead_duel_at(&shown, button->at));
}

static void zoom(viewer *self, float notches) {
    if (is_overhead(self)) {
        map_window_zoom(&self->map, &self->playback.brawl->battle, self->pointer, powf(1.2F, notches));
        return;
    }
    self->free_camera = true;
    self->camera.distance = fminf(fmaxf(self->camera.distance * powf(0.9F, notches), 1800), 30000);
}

static void handle(viewer *self, const input_event *event) {
    switch (event->kind) {
    case INPUT_QUIT: self->closed = true; break;
    case INPUT_KEY:
        if (event->down)
            handle_key(self, event);
        break;
    case INPUT_MOUSE_BUTTON:
        if (event->down)
            press(self, event);
        else
            self->scrubbing = false;
        break;
    case INPUT_MOUSE_MOTION:
        self->pointer = event->at;
        if (self->scrubbing)
            scrub(self, event->at.x);
        else if (event->down)
            drag(self, event);
        break;
    case INPUT_MOUSE_WHEEL: zoom(self, (float)event->amount); break;
    default: break;
    }
}

/* Handles the events that are waiting, and moves on by the frames that are due by `now`, in nanoseconds. */
static void update(viewer *self, int64_t now) {
    for (input_event event; input_poll(NULL, &event);)
        handle(self, &event);

    int32_t due = pacer_frames(&self->clock, now, self->speed);
    for (; due > 0 && !self->paused && !self->scrubbing && self->playback.frame.number < self->playback.length; due--) {
        playback_seek(&self->playback, self->playback.frame.number + 1);
        audio_play_events(self->audio, &self->playback.frame, self->seat);
        follow(self, 0.12F);
    }
}

static void run_window(viewer *self) {
    while (!self->closed && !rbk_interrupted()) {
        update(self, rbk_clock_nanoseconds());
        viewer_draw(self, true);
        canvas_show(self->surface);
    }
}

static rbk_status show(viewer *self, const watch_config *config, watch_result *result, rbk_error *error) {
    RBK_TRY(playback_open(&self->playback, config->path, error));
    const rbk_ending *ending = rbk_reader_ending(self->playback.recording.reader);
    result->incomplete = !ending->complete;
    memcpy(result->fault, ending->fault, sizeof result->fault);

    if (config->frame > self->playback.length)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no frame %d; its frames run from 0 to %d", config->path,
                        config->frame, self->playback.length);
    if (config->seat >= rbk_seat_count(self->playback.game->info))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no seat %d; its seats run from 1 to %d", config->path,
                        config->seat + 1, rbk_seat_count(self->playback.game->info));
    self->seat = self->playback.brawl ? config->seat : 0;
    if (self->playback.brawl)
        self->map = map_window_for(&self->playback.brawl->battle);
    RBK_TRY(canvas_open(config->png ? NULL : "Runback", &self->surface, error));
    seek(self, config->frame);
    if (config->png) {
        viewer_draw(self, false);
        return canvas_save_png(self->surface, config->png, error);
    }
    self->audio = config->mute ? NULL : audio_open();
    run_window(self);
    return RBK_OK;
}

rbk_status watch_run(const watch_config *config, watch_result *result, rbk_error *error) {
    viewer self = {.camera.distance = 4000,
                   .view = (body_view)config->view,
                   .speed = RBK_DUEL_RATE,
                   .typed = RBK_NOBODY,
                   .paused = config->frame != RBK_NOBODY};
    rbk_status status = show(&self, config, result, error);
    audio_close(self.audio);
    canvas_close(self.surface);
    playback_close(&self.playback);
    return status;
}
