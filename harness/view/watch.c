/* The loop of `watch`. */
#include "platform/clock.h"
#include "platform/signals.h"
#include "view/view.h"
#include "view/viewer.h"

#include <math.h>

static void follow(viewer *self, float share) {
    reel_duel duel;
    if (!self->free_camera && reel_find_duel(&self->reel, self->seat, &duel))
        camera_ease(&self->camera, camera_for(&duel.state), share);
}

static bool is_overhead(const viewer *self) {
    return self->reel.brawl && self->reel.frame.state && !reel_find_duel(&self->reel, self->seat, &(reel_duel){0});
}

static void pick_seat(viewer *self, int32_t seat) {
    self->seat = seat;
    self->free_camera = false;
    follow(self, 1);
}

/* Goes round the first army's duels. */
static void pick_next_duel(viewer *self) {
    int32_t army = self->reel.game->info->seats[0];
    for (int32_t i = 1; i <= army; i++)
        if (reel_find_duel(&self->reel, (self->seat + i) % army, &(reel_duel){0})) {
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

static void jump(viewer *self, int32_t frame) {
    reel_seek(&self->reel, frame);
    follow(self, 1);
}

static void jump_to_hit(viewer *self, bool forward) {
    const spark *sparks = RBK_ITEMS(self->reel.sparks, spark);
    int32_t count = RBK_LENGTH(self->reel.sparks, spark), now = self->reel.frame.number;
    for (int32_t i = 0; i < count; i++) {
        const spark *hit = &sparks[forward ? i : count - 1 - i];
        if (!hit->blocked && viewer_heeds(self, hit) && (forward ? hit->frame > now : hit->frame < now)) {
            jump(self, hit->frame);
            self->paused = true;
            return;
        }
    }
}

static bool type_frame(viewer *self, SDL_Keycode key) {
    if (key >= SDLK_0 && key <= SDLK_9) {
        self->typed = rbk_clamp(self->typed, 0, 99999999) * 10 + (key - SDLK_0);
        return true;
    }
    if (self->typed == RBK_NOBODY)
        return false;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        jump(self, self->typed);
        self->paused = true;
    }
    self->typed = key == SDLK_BACKSPACE && self->typed >= 10 ? self->typed / 10 : RBK_NOBODY;
    return true;
}

static void handle_key(viewer *self, const SDL_Keysym *key) {
    int32_t stride = key->mod & KMOD_SHIFT ? RBK_DUEL_RATE : 1;
    if (type_frame(self, key->sym))
        return;
    switch (key->sym) {
    case SDLK_SPACE: self->paused = !self->paused; break;
    case SDLK_LEFT:
    case SDLK_RIGHT:
        self->paused = true;
        jump(self, self->reel.frame.number + (key->sym == SDLK_LEFT ? -stride : stride));
        break;
    case SDLK_UP: change_speed(self, 1); break;
    case SDLK_DOWN: change_speed(self, -1); break;
    case SDLK_HOME: jump(self, 0); break;
    case SDLK_END: jump(self, self->reel.length); break;
    case SDLK_n:
    case SDLK_p: jump_to_hit(self, key->sym == SDLK_n); break;
    case SDLK_v: self->view = (self->view + 1) % VIEW_COUNT; break;
    case SDLK_TAB: self->hides_thoughts = !self->hides_thoughts; break;
    case SDLK_c:
        self->free_camera = !self->free_camera;
        follow(self, 1);
        break;
    case SDLK_F11: canvas_toggle_fullscreen(self->paper); break;
    case SDLK_z: pick_next_duel(self); break;
    case SDLK_ESCAPE:
        self->closed = !self->reel.brawl || self->seat == RBK_NOBODY;
        self->seat = self->closed ? self->seat : RBK_NOBODY;
        break;
    default: break;
    }
}

static void scrub(viewer *self, int32_t x) {
    jump(self, rbk_scale(rbk_clamp(x - LINE_LEFT, 0, LINE_WIDTH), self->reel.length, LINE_WIDTH));
}

static void drag(viewer *self, const SDL_MouseMotionEvent *moved) {
    camera *eye = &self->camera;
    float x = (float)moved->xrel, y = (float)moved->yrel, stride = eye->distance / 1000;
    self->free_camera |= !is_overhead(self);
    if (is_overhead(self)) {
        self->map.x -= x / self->map.scale;
        self->map.z -= y / self->map.scale;
    } else if (moved->state & SDL_BUTTON_LMASK) {
        eye->yaw += x / 200;
        eye->pitch = fminf(fmaxf(eye->pitch + y / 200, 0.02F), 1.5F);
    } else {
        eye->target.x += (y * sinf(eye->yaw) - x * cosf(eye->yaw)) * stride;
        eye->target.z -= (y * cosf(eye->yaw) + x * sinf(eye->yaw)) * stride;
    }
}

static void press(viewer *self, const SDL_MouseButtonEvent *button) {
    overhead shown = viewer_overhead(self);
    self->scrubbing = button->y >= DECK_TOP;
    if (self->scrubbing)
        scrub(self, button->x);
    else if (is_overhead(self) && button->button == SDL_BUTTON_LEFT)
        pick_seat(self, overhead_duel_at(&shown, (SDL_FPoint){(float)button->x, (float)button->y}));
}

static void zoom(viewer *self, float notches) {
    if (is_overhead(self)) {
        map_window_zoom(&self->map, &self->reel.brawl->battle, self->pointer, powf(1.2F, notches));
        return;
    }
    self->free_camera = true;
    self->camera.distance = fminf(fmaxf(self->camera.distance * powf(0.9F, notches), 1800), 30000);
}

static void handle(viewer *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: self->closed = true; break;
    case SDL_KEYDOWN: handle_key(self, &event->key.keysym); break;
    case SDL_MOUSEBUTTONDOWN: press(self, &event->button); break;
    case SDL_MOUSEBUTTONUP: self->scrubbing = false; break;
    case SDL_MOUSEMOTION:
        self->pointer = (SDL_FPoint){(float)event->motion.x, (float)event->motion.y};
        if (self->scrubbing)
            scrub(self, event->motion.x);
        else if (event->motion.state)
            drag(self, &event->motion);
        break;
    case SDL_MOUSEWHEEL: zoom(self, (float)event->wheel.y); break;
    default: break;
    }
}

static void run_window(viewer *self) {
    while (!self->closed && !rbk_interrupted()) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            handle(self, &event);
        int32_t due = pacer_frames(&self->clock, rbk_clock_nanoseconds(), self->speed);
        for (; due > 0 && !self->paused && !self->scrubbing && self->reel.frame.number < self->reel.length; due--) {
            reel_seek(&self->reel, self->reel.frame.number + 1);
            speaker_play_events(self->speaker, &self->reel.frame, self->seat);
            follow(self, 0.12F);
        }
        viewer_draw(self, true);
        canvas_show(self->paper);
    }
}

static rbk_status show(viewer *self, const watch_config *config, json_t *results, rbk_error *error) {
    RBK_TRY(reel_open(&self->reel, config->path, error));
    const rbk_ending *ending = rbk_reader_ending(self->reel.recording.reader);
    if (!ending->complete)
        put_item(results, "warnings", results_text(ending->fault));
    if (config->frame > self->reel.length)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no frame %d; its frames run from 0 to %d", config->path,
                        config->frame, self->reel.length);
    if (config->seat >= rbk_seat_count(self->reel.game->info))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no seat %d; its seats run from 1 to %d", config->path,
                        config->seat + 1, rbk_seat_count(self->reel.game->info));
    self->seat = self->reel.brawl ? config->seat : 0;
    if (self->reel.brawl)
        self->map = map_window_for(&self->reel.brawl->battle);
    RBK_TRY(canvas_open(config->png ? NULL : "Runback", &self->paper, error));
    jump(self, config->frame);
    if (config->png) {
        viewer_draw(self, false);
        return canvas_save_png(self->paper, config->png, error);
    }
    self->speaker = config->mute ? NULL : speaker_open();
    run_window(self);
    return RBK_OK;
}

rbk_status watch_run(const watch_config *config, json_t *results, rbk_error *error) {
    viewer self = {.camera.distance = 4000,
                   .view = (body_view)config->view,
                   .speed = RBK_DUEL_RATE,
                   .typed = RBK_NOBODY,
                   .paused = config->frame != RBK_NOBODY};
    rbk_status status = show(&self, config, results, error);
    speaker_close(self.speaker);
    canvas_close(self.paper);
    reel_close(&self.reel);
    return status;
}
