/* The loop of `play`. Menus and pauses only hold the session still, so they never reach the recording. */
#include "view/play/play.h"

#include "platform/clock.h"
#include "platform/signals.h"

rbk_options play_join_options(play *self, rbk_options options, const rbk_option *more, int32_t count) {
    rbk_option *items = RBK_NEW(&self->arena, rbk_option, options.count + count);
    for (int32_t i = 0; items && i < options.count + count; i++)
        items[i] = i < options.count ? options.items[i] : more[i - options.count];
    return (rbk_options){items, items ? options.count + count : 0};
}

static camera wanted_camera(const play *self) {
    return camera_for((const rbk_duel_state *)play_shown_frame(self)->state);
}

static rbk_status update_drawing(play *self, rbk_error *error) {
    const rbk_session *shown = play_shown_session(self);
    if (self->is_duel)
        return RBK_OK;
    return drawing_make(self->game, rbk_session_instance(shown), rbk_session_frame(shown)->state, &self->shapes,
                        &self->drawing, error);
}

rbk_status play_open(play *self, const play_config *config, play_result *result, rbk_error *error) {
    *self = (play){.config = config, .result = result, .two_people = config->two_people, .thoughts = config->thoughts};
    self->is_duel = !config->game || config->game->observe == rbk_duel.observe;
    if (self->is_duel)
        RBK_TRY(picks_prepare(self, error));
    RBK_TRY(picks_apply(self, error));
    RBK_TRY(fights_plan(self, error));
    RBK_TRY(update_drawing(self, error));
    self->controls.scheme = self->is_duel ? scheme_of_duel() : scheme_of_game(self->game);
    RBK_TRY(bindings_load(&self->controls, error));
    RBK_TRY(canvas_open("Runback", &self->surface, error));
    self->gamepads = gamepads_open();
    self->audio = config->mute ? NULL : audio_open();
    if (self->is_duel)
        self->camera = wanted_camera(self);
    return RBK_OK;
}

static bool pauses_fight(const input_event *event) {
    return controls_menu_key(event) == MENU_PAUSE || event->kind == INPUT_PAD_REMOVED ||
           event->kind == INPUT_FOCUS_LOST;
}

/* A menu's buttons are a fighter's too. The press that resumes the fight must not also kick or block in it. */
static rbk_status handle_menu(play *self, const input_event *event, rbk_error *error) {
    RBK_TRY(menu_handle(self, event, error));
    if (self->screen == SCREEN_FIGHT || self->screen == SCREEN_LESSON) {
        controls_forget_taps(&self->controls);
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
    else if (key == KEY_F11 && !self->resuming)
        canvas_toggle_fullscreen(self->surface);
    else if (key == KEY_TAB)
        self->thoughts = !self->thoughts;
    else if (self->screen == SCREEN_CONTROLS)
        controls_screen_handle(self, event);
    else if (self->screen == SCREEN_LESSON)
        lesson_screen_handle(self, event);
    else if (self->screen != SCREEN_FIGHT)
        return handle_menu(self, event, error);
    else if (pauses_fight(event))
        screen_go(self, SCREEN_PAUSE);
    return RBK_OK;
}

static rbk_status advance(play *self, rbk_error *error) {
    if (self->screen == SCREEN_FIGHT && self->intro == 0) {
        RBK_TRY(fight_step(self, error));
    } else if (self->screen == SCREEN_LESSON) {
        lesson_screen_advance(self);
    } else {
        controls_forget_taps(&self->controls);
        if (self->screen == SCREEN_FIGHT && --self->intro == INTRO_FRAMES / 3)
            audio_play(self->audio, SOUND_BELL);
    }
    if (self->is_duel)
        camera_ease(&self->camera, wanted_camera(self), 0.12F);
    return RBK_OK;
}

static rbk_status take_event(play *self, const input_event *event, rbk_error *error) {
    journal_add_event(self->journal, event);
    return handle(self, event, error);
}

static rbk_status take_frame(play *self, rbk_error *error) {
    journal_add_frame(self->journal);
    return advance(self, error);
}

static rbk_status go_through_journal(play *self, rbk_error *error) {
    while (journal_has_event(self->journal)) {
        int32_t frames = 0;
        input_event event;
        RBK_TRY(journal_read_event(self->journal, &frames, &event, error));
        for (; frames > 0; frames--)
            RBK_TRY(advance(self, error));
        if (event.kind != INPUT_NONE)
            RBK_TRY(handle(self, &event, error));
    }
    return RBK_OK;
}

/* What was held when the journal ended has been let go since. Controllers that are still there will say so. */
static rbk_status release_devices(play *self, rbk_error *error) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        for (int32_t i = 0; i < self->controls.scheme.count; i++) {
            input_event release = {.kind = INPUT_KEY, .code = self->controls.bindings[side][i], .pad = RBK_NOBODY};
            if (self->controls.keys[side] >> i & 1)
                RBK_TRY(take_event(self, &release, error));
        }
        if (self->controls.pads[side].connected)
            RBK_TRY(take_event(self, &(input_event){.kind = INPUT_PAD_REMOVED, .pad = side}, error));
    }
    return take_event(self, &(input_event){.kind = INPUT_FOCUS_LOST, .pad = RBK_NOBODY}, error);
}

rbk_status play_resume(play *self, journal *earlier, rbk_error *error) {
    audio_device *audio = self->audio;
    self->audio = NULL;
    self->journal = earlier;
    self->resuming = true;
    rbk_status status = go_through_journal(self, error);
    self->resuming = false;
    self->audio = audio;
    RBK_TRY(status);
    return release_devices(self, error);
}

static bool is_menu_shown(const play *self) {
    return self->screen != SCREEN_FIGHT && self->screen != SCREEN_LESSON && self->screen != SCREEN_CONTROLS &&
           self->screen != SCREEN_CLOSED;
}

static rbk_status take_tap(play *self, int32_t key, rbk_error *error) {
    input_event event = {.kind = INPUT_KEY, .code = key, .pad = RBK_NOBODY, .down = true};
    RBK_TRY(take_event(self, &event, error));
    event.down = false;
    return take_event(self, &event, error);
}

/* The mouse stands for the keys that would do the same, so a journal needs nothing more. */
static rbk_status take_mouse(play *self, const input_event *event, rbk_error *error) {
    bool clicks = event->kind == INPUT_MOUSE_BUTTON && event->down && event->primary;
    bool moves = event->kind == INPUT_MOUSE_MOTION && self->has_pointer;
    self->has_pointer |= event->kind == INPUT_MOUSE_MOTION;
    bool points = is_menu_shown(self) && (clicks || moves);
    int32_t item = points ? menu_item_at(self, event->at) : RBK_NOBODY;
    if (item == RBK_NOBODY)
        return RBK_OK;

    bool was_highlighted = self->cursor != RBK_NOBODY; /* or else a double click would answer two questions */
    while (self->cursor != item)
        RBK_TRY(take_tap(self, self->cursor < item ? KEY_DOWN : KEY_UP, error));
    return clicks && was_highlighted ? take_tap(self, KEY_ENTER, error) : RBK_OK;
}

rbk_status play_update(play *self, int64_t now, rbk_error *error) {
    for (input_event event; self->screen != SCREEN_CLOSED && input_poll(self->gamepads, &event);)
        RBK_TRY(event.kind >= INPUT_MOUSE_BUTTON ? take_mouse(self, &event, error) : take_event(self, &event, error));
    for (int32_t due = pacer_frames(&self->clock, now, self->game->info->frame_rate); due > 0; due--)
        RBK_TRY(take_frame(self, error));
    return update_drawing(self, error);
}

void play_draw(play *self) {
    canvas_begin(self->surface);
    fight_screen_draw(self);
    if (self->screen == SCREEN_CONTROLS)
        controls_screen_draw(self);
    else if (is_menu_shown(self))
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
    rbk_buffer_free(&self->shapes);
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
