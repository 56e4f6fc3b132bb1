/* The loop of `watch`. */
#include "base/system.h"
#include "view/pacer.h"
#include "view/reel.h"
#include "view/sound.h"
#include "view/view.h"

#include <math.h>

enum { LINE_LEFT = 24, LINE_WIDTH = CANVAS_WIDTH - 2 * LINE_LEFT, LINE_Y = 650, DECK_TOP = 604, USUAL_SPEED = 3 };

static const int32_t speeds[] = {6, 15, 30, 60, 120, 240, 480}; /* frames a second */

typedef struct viewer {
    reel reel;
    canvas *paper;
    speaker *speaker;
    pacer clock;
    camera camera;
    body_view view;
    int32_t speed;
    int32_t typed; /* the frame number being typed, or RBK_NOBODY */
    bool paused, free_camera, hides_thoughts, scrubbing, closed;
} viewer;

static void follow(viewer *self, float share) {
    if (!self->free_camera && reel_state(&self->reel))
        camera_ease(&self->camera, camera_for(reel_state(&self->reel)), share);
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
        if (!hit->blocked && (forward ? hit->frame > now : hit->frame < now)) {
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
    case SDLK_UP: self->speed = rbk_min(self->speed + 1, RBK_COUNT(speeds) - 1); break;
    case SDLK_DOWN: self->speed = rbk_max(self->speed - 1, 0); break;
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
    case SDLK_ESCAPE: self->closed = true; break;
    default: break;
    }
}

static void scrub(viewer *self, int32_t x) {
    jump(self, rbk_scale(rbk_clamp(x - LINE_LEFT, 0, LINE_WIDTH), self->reel.length, LINE_WIDTH));
}

static void drag(viewer *self, const SDL_MouseMotionEvent *moved) {
    camera *eye = &self->camera;
    float x = (float)moved->xrel, y = (float)moved->yrel, stride = eye->distance / 1000;
    self->free_camera = true;
    if (moved->state & SDL_BUTTON_LMASK) {
        eye->yaw += x / 200;
        eye->pitch = fminf(fmaxf(eye->pitch + y / 200, 0.02F), 1.5F);
    } else {
        eye->target.x += (y * sinf(eye->yaw) - x * cosf(eye->yaw)) * stride;
        eye->target.z -= (y * cosf(eye->yaw) + x * sinf(eye->yaw)) * stride;
    }
}

static void handle(viewer *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: self->closed = true; break;
    case SDL_KEYDOWN: handle_key(self, &event->key.keysym); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        self->scrubbing = event->type == SDL_MOUSEBUTTONDOWN && event->button.y >= DECK_TOP;
        if (self->scrubbing)
            scrub(self, event->button.x);
        break;
    case SDL_MOUSEMOTION:
        if (self->scrubbing)
            scrub(self, event->motion.x);
        else if (event->motion.state)
            drag(self, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        self->free_camera = true;
        self->camera.distance = fminf(fmaxf(self->camera.distance * powf(0.9F, (float)event->wheel.y), 1800), 30000);
        break;
    default: break;
    }
}

static float timeline_x(const viewer *self, int32_t frame) {
    return LINE_LEFT + LINE_WIDTH * (float)frame / (float)rbk_max(self->reel.length, 1);
}

/* The first side's hits stand above the line, and the second side's hang below. */
static void draw_timeline(const viewer *self) {
    canvas *paper = self->paper;
    float now = timeline_x(self, self->reel.frame.number);
    canvas_box(paper, (SDL_FRect){LINE_LEFT, LINE_Y - 1, LINE_WIDTH, 2}, paint(DIM, 0.6F));
    for (int32_t i = 0; i < RBK_LENGTH(self->reel.sparks, spark); i++) {
        const spark *hit = &RBK_ITEMS(self->reel.sparks, spark)[i];
        float height = hit->blocked ? 5 : 11;
        canvas_box(
            paper,
            (SDL_FRect){timeline_x(self, hit->frame), hit->side == 0 ? LINE_Y - 2 - height : LINE_Y + 2, 2, height},
            paint(hit->blocked ? BLUE : RED, 1));
    }
    canvas_box(paper, (SDL_FRect){now - 1, LINE_Y - 15, 4, 30}, paint(WHITE, 1));
}

static void draw_deck(const viewer *self, bool live) {
    static const char *const views[VIEW_COUNT] = {"bodies", "collision shapes", "bodies and shapes"};
    canvas *paper = self->paper;
    const rbk_frame *frame = &self->reel.frame;
    canvas_box(paper, (SDL_FRect){0, DECK_TOP, CANVAS_WIDTH, CANVAS_HEIGHT - DECK_TOP - 52}, paint(INK, 0.78F));
    draw_timeline(self);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        rbk_buffer held = {0};
        rbk_input_describe(self->reel.game->info, frame->inputs[side], &held);
        canvas_text(paper, side == 0 ? LINE_LEFT : CANVAS_WIDTH - LINE_LEFT, DECK_TOP + 15,
                    (text_style){TEXT_SMALL, DIM, side == 0 ? FROM_LEFT : FROM_RIGHT, 340}, "holds %s",
                    rbk_buffer_text(&held));
        rbk_buffer_free(&held);
    }
    text_style centred = {TEXT_SMALL, self->typed == RBK_NOBODY ? WHITE : GOLD, FROM_CENTRE, 520};
    if (self->typed != RBK_NOBODY)
        canvas_text(paper, CANVAS_WIDTH / 2.0F, DECK_TOP + 15, centred, "Go to frame %d, then Enter", self->typed);
    else
        canvas_text(paper, CANVAS_WIDTH / 2.0F, DECK_TOP + 15, centred, "Frame %d of %d     %s%g\xc3\x97     %s",
                    frame->number, self->reel.length, self->paused && live ? "paused     " : "",
                    speeds[self->speed] / (double)RBK_DUEL_RATE, views[self->view]);
    draw_hint(paper, 1,
              "Space: pause    Left, Right: step (Shift: a second)    Up, Down: speed    P, N: previous, next hit    a "
              "number, then Enter: go to a frame");
    draw_hint(
        paper, 0,
        self->view == VIEW_BODIES
            ? "V: view    Tab: thoughts    drag, right-drag, wheel: free camera    C: follow the fight    Esc: quit"
            : "red: attacking    green: blocking    yellow: neutral    blue: colliding        V: view    Tab: thoughts "
              "   drag: free camera    C: follow");
}

static void draw(const viewer *self, bool live) {
    const reel *film = &self->reel;
    const rbk_side *sides = film->recording.header->sides;
    scene shown = {film->game->rules,
                   reel_state(film),
                   film->frame.number,
                   self->camera,
                   self->view,
                   RBK_ITEMS(film->sparks, spark),
                   RBK_LENGTH(film->sparks, spark)};
    canvas_begin(self->paper);
    if (shown.state) {
        scene_draw(self->paper, &shown);
        draw_health(self->paper, &shown,
                    (const char *[]){sides[0].player ? sides[0].player : side_agent(&sides[0]),
                                     sides[1].player ? sides[1].player : side_agent(&sides[1])});
        draw_round_end(self->paper, shown.state);
    } else {
        canvas_text(self->paper, CANVAS_WIDTH / 2.0F, CANVAS_HEIGHT / 2.0F,
                    (text_style){TEXT_BODY, WHITE, FROM_CENTRE, 0},
                    "This frame holds a state that the duel can't be in");
    }
    for (int32_t side = 0; !self->hides_thoughts && side < RBK_SIDES; side++)
        draw_thoughts(self->paper, side, film->frame.thoughts[side]);
    draw_deck(self, live);
}

static void run_window(viewer *self) {
    while (!self->closed && !rbk_interrupted()) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            handle(self, &event);
        int32_t due = pacer_frames(&self->clock, rbk_clock_nanoseconds(), speeds[self->speed]);
        for (; due > 0 && !self->paused && !self->scrubbing && self->reel.frame.number < self->reel.length; due--) {
            reel_seek(&self->reel, self->reel.frame.number + 1);
            speaker_play_events(self->speaker, &self->reel.frame);
            follow(self, 0.12F);
        }
        draw(self, true);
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
    RBK_TRY(canvas_open(config->png ? NULL : "Runback", &self->paper, error));
    jump(self, config->frame);
    if (config->png) {
        draw(self, false);
        return canvas_save_png(self->paper, config->png, error);
    }
    self->speaker = config->mute ? NULL : speaker_open();
    run_window(self);
    return RBK_OK;
}

rbk_status watch_run(const watch_config *config, json_t *results, rbk_error *error) {
    viewer self = {.camera.distance = 4000,
                   .view = (body_view)config->view,
                   .speed = USUAL_SPEED,
                   .typed = RBK_NOBODY,
                   .paused = config->frame != RBK_NOBODY};
    rbk_status status = show(&self, config, results, error);
    speaker_close(self.speaker);
    canvas_close(self.paper);
    reel_close(&self.reel);
    return status;
}
