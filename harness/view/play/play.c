/* The loop of `play`. Menus and pauses only hold the session still, so they never reach the recording. */
#include "view/play/play.h"

#include "platform/clock.h"
#include "platform/signals.h"

#include <stdio.h>

rbk_options play_join_options(play *self, rbk_options options, const rbk_option *more, int32_t count) {
    rbk_option *items = RBK_NEW(&self->arena, rbk_option, options.count + count);
    for (int32_t i = 0; items && i < options.count + count; i++)
        items[i] = i < options.count ? options.items[i] : more[i - options.count];
    return (rbk_options){items, items ? options.count + count : 0};
}

rbk_status play_open(play *self, const play_config *config, play_result *result, rbk_error *error) {
    *self = (play){.config = config, .result = result, .two_people = config->two_people, .thoughts = config->thoughts};
    RBK_TRY(picks_prepare(self, error));
    RBK_TRY(picks_apply(self, error));
    RBK_TRY(fights_plan(self, error));
    RBK_TRY(bindings_load(&self->controls, error));
    RBK_TRY(canvas_open("Runback", &self->surface, error));
    self->gamepads = gamepads_open();
    self->audio = config->mute ? NULL : audio_open();
    self->camera = camera_for((const rbk_duel_state *)rbk_session_frame(self->backdrop)->state);
    return RBK_OK;
}

static bool pauses_fight(const input_event *event) {
    return controls_menu_key(event) == MENU_PAUSE || event->kind == INPUT_PAD_REMOVED ||
           event->kind == INPUT_FOCUS_LOST;
}

/* A menu's buttons are a fighter's too. The press that resumes the fight must not also kick or block in it. */
static rbk_status handle_menu(play *self, const input_event *event, rbk_error *error) {
    RBK_TRY(menu_handle(self, event, error));
    if (self->screen == SCREEN_FIGHT) {
        input_event release = *event;
        release.down = false;
        controls_handle(&self->controls, &release);
    }
    return RBK_OK;
}

static rbk_status handle(play *self, const input_event *event, rbk_error *error) {
    int32_t key = self->rebinding ? RBK_NOBODY : controls_pressed(event, FIRST_KEYS);
    controls_handle(&self->controls, event);
    if (event->kind == INPUT_QUIT)
        self->screen = SCREEN_CLOSED;
    else if (key == KEY_F11)
        canvas_toggle_fullscreen(self->surface);
    else if (key == KEY_TAB)
        self->thoughts = !self->thoughts;
    else if (self->screen == SCREEN_CONTROLS)
        controls_screen_handle(self, event);
    else if (self->screen != SCREEN_FIGHT)
        return handle_menu(self, event, error);
    else if (pauses_fight(event))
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
            audio_play(self->audio, SOUND_BELL);
    }
    camera_ease(&self->camera, camera_for((const rbk_duel_state *)shown_frame(self)->state), 0.12F);
    return RBK_OK;
}

rbk_status play_update(play *self, int64_t now, rbk_error *error) {
    for (input_event event; self->screen != SCREEN_CLOSED && input_poll(self->gamepads, &event);)
        RBK_TRY(handle(self, &event, error));
    for (int32_t due = pacer_frames(&self->clock, now, RBK_DUEL_RATE); due > 0; due--)
        RBK_TRY(advance(self, error));
    return RBK_OK;
}

static void draw_fight(play *self, const scene *shown) {
    draw_health(self->surface, shown, (const char *[]){fight_name(self, 0), fight_name(self, 1)});
    draw_rounds(self->surface, shown->state);
    if (self->screen != SCREEN_FIGHT)
        return;
    rbk_thoughts thoughts;
    if (self->thoughts && !play_is_blind(self) &&
        rbk_session_explain(self->fights[self->part].session, 1, &thoughts, &(rbk_error){0}) == RBK_OK)
        draw_thoughts(self->surface, 1, &thoughts);
    char round[32];
    snprintf(round, sizeof round, "Round %d", shown->state->round);
    if (self->intro > 0)
        draw_banner(self->surface, self->intro > INTRO_FRAMES / 3 ? round : "Fight!",
                    self->intro > INTRO_FRAMES / 3 ? WHITE : GOLD);
    draw_round_end(self->surface, shown->state);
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
    canvas_begin(self->surface);
    scene_draw(self->surface, &shown);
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
    gamepads_close(self->gamepads);
    audio_close(self->audio);
    canvas_close(self->surface);
    rbk_buffer_free(&self->sparks);
    rbk_arena_free(&self->arena);
    return status;
}

rbk_status play_run(const play_config *config, play_result *result, rbk_error *error) {
    play self;
    rbk_status status = play_open(&self, config, result, error);
    while (status == RBK_OK && self.screen != SCREEN_CLOSED && !rbk_interrupted()) {
        play_draw(&self);
        canvas_show(self.surface);
        status = play_update(&self, rbk_clock_nanoseconds(), error);
    }
    rbk_status closed = play_close(&self, status == RBK_OK ? error : &(rbk_error){0});
    return status == RBK_OK ? closed : status;
}
