/* The loop of `play`. Menus and pauses only hold the session still, so they never reach the recording. */
#include "view/play.h"

#include "platform/clock.h"
#include "platform/signals.h"

#include <stdio.h>

rbk_status play_open(play *self, const play_config *config, json_t *results, rbk_error *error) {
    *self =
        (play){.config = config, .results = results, .two_people = config->two_people, .thoughts = config->thoughts};
    RBK_TRY(picks_prepare(self, error));
    RBK_TRY(picks_apply(self, error));
    RBK_TRY(fights_plan(self, error));
    RBK_TRY(bindings_load(&self->controls, error));
    RBK_TRY(canvas_open("Runback", &self->paper, error));
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* those already plugged in arrive as events too */
    self->speaker = config->mute ? NULL : speaker_open();
    self->camera = camera_for((const rbk_duel_state *)rbk_session_frame(self->backdrop)->state);
    return RBK_OK;
}

static bool breaks_off(const SDL_Event *event) {
    return controls_menu_key(event) == MENU_PAUSE || event->type == SDL_CONTROLLERDEVICEREMOVED ||
           (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST);
}

/* A menu's buttons are a fighter's too. The press that resumes the fight must not also kick or block in it. */
static rbk_status handle_menu(play *self, const SDL_Event *event, rbk_error *error) {
    RBK_TRY(menu_handle(self, event, error));
    if (self->screen == SCREEN_FIGHT) {
        SDL_Event release = *event;
        release.type = event->type == SDL_KEYDOWN ? SDL_KEYUP : SDL_CONTROLLERBUTTONUP;
        controls_handle(&self->controls, &release);
    }
    return RBK_OK;
}

static rbk_status handle(play *self, const SDL_Event *event, rbk_error *error) {
    int32_t key = self->rebinding ? RBK_NOBODY : controls_pressed(event, FIRST_KEYS);
    controls_handle(&self->controls, event);
    if (event->type == SDL_QUIT)
        self->screen = SCREEN_CLOSED;
    else if (key == SDL_SCANCODE_F11)
        canvas_toggle_fullscreen(self->paper);
    else if (key == SDL_SCANCODE_TAB)
        self->thoughts = !self->thoughts;
    else if (self->screen == SCREEN_CONTROLS)
        controls_screen_handle(self, event);
    else if (self->screen != SCREEN_FIGHT)
        return handle_menu(self, event, error);
    else if (breaks_off(event))
        screen_go(self, SCREEN_PAUSE);
    return RBK_OK;
}

static const rbk_frame *shown_frame(const play *self) {
    const rbk_session *session = self->fights[self->part].session;
    return rbk_session_frame(session ? session : self->backdrop);
}

static rbk_status advance(play *self, rbk_error *error) {
    if (self->screen == SCREEN_FIGHT && self->intro == 0) {
        RBK_TRY(fight_step(self, error));
    } else {
        controls_forget_taps(&self->controls);
        if (self->screen == SCREEN_FIGHT && --self->intro == INTRO_FRAMES / 3)
            speaker_play(self->speaker, SOUND_BELL);
    }
    camera_ease(&self->camera, camera_for((const rbk_duel_state *)shown_frame(self)->state), 0.12F);
    return RBK_OK;
}

rbk_status play_update(play *self, int64_t now, rbk_error *error) {
    for (SDL_Event event; self->screen != SCREEN_CLOSED && SDL_PollEvent(&event);)
        RBK_TRY(handle(self, &event, error));
    for (int32_t due = pacer_frames(&self->clock, now, RBK_DUEL_RATE); due > 0; due--)
        RBK_TRY(advance(self, error));
    return RBK_OK;
}

static void draw_fight(play *self, const scene *shown) {
    draw_health(self->paper, shown, (const char *[]){fight_name(self, 0), fight_name(self, 1)});
    draw_rounds(self->paper, shown->state);
    if (self->screen != SCREEN_FIGHT)
        return;
    rbk_thoughts thoughts;
    if (self->thoughts && !play_is_blind(self) &&
        rbk_session_explain(self->fights[self->part].session, 1, &thoughts, &(rbk_error){0}) == RBK_OK)
        draw_thoughts(self->paper, 1, &thoughts);
    char round[32];
    snprintf(round, sizeof round, "Round %d", shown->state->round);
    if (self->intro > 0)
        draw_banner(self->paper, self->intro > INTRO_FRAMES / 3 ? round : "Fight!",
                    self->intro > INTRO_FRAMES / 3 ? WHITE : GOLD);
    draw_round_end(self->paper, shown->state);
    draw_control_hints(self);
}

void play_draw(play *self) {
    const rbk_frame *frame = shown_frame(self);
    scene shown = {self->game->rules,
                   (const rbk_duel_state *)frame->state,
                   frame->number,
                   self->camera,
                   VIEW_BODIES,
                   RBK_ITEMS(self->sparks, spark),
                   RBK_LENGTH(self->sparks, spark),
                   0};
    canvas_begin(self->paper);
    scene_draw(self->paper, &shown);
    if (self->screen == SCREEN_FIGHT || self->screen == SCREEN_PAUSE || self->screen == SCREEN_RESULT)
        draw_fight(self, &shown);
    if (self->screen == SCREEN_CONTROLS)
        controls_screen_draw(self);
    else if (self->screen != SCREEN_FIGHT && self->screen != SCREEN_CLOSED)
        menu_draw(self);
}

rbk_status play_close(play *self, rbk_error *error) {
    rbk_status status = fights_finish(self, error);
    rbk_session_destroy(self->backdrop);
    rbk_game_close(self->game);
    controls_close(&self->controls);
    speaker_close(self->speaker);
    canvas_close(self->paper);
    rbk_buffer_free(&self->sparks);
    rbk_arena_free(&self->arena);
    return status;
}

rbk_status play_run(const play_config *config, json_t *results, rbk_error *error) {
    play self;
    rbk_status status = play_open(&self, config, results, error);
    while (status == RBK_OK && self.screen != SCREEN_CLOSED && !rbk_interrupted()) {
        play_draw(&self);
        canvas_show(self.paper);
        status = play_update(&self, rbk_clock_nanoseconds(), error);
    }
    rbk_status closed = play_close(&self, status == RBK_OK ? error : &(rbk_error){0});
    return status == RBK_OK ? closed : status;
}
