/* Runs the guided warm-up in `play`, and draws what it asks for with the player's own keys. */
#include "view/play/play.h"

enum { MOST_KEYS = 3, PANEL_TOP = 14, PANEL_HEIGHT = 100, KEY_HEIGHT = 40, KEY_GAP = 28, KEY_ROW = 50 };

static const struct {
    const char *title, *text;
    int32_t controls[MOST_KEYS], control_count;
} steps[LESSON_STEPS] = {
    [LESSON_ATTACK] = {"Attack",
                       "Walk up to the trainer, and land three hits.",
                       {CONTROL_RIGHT, CONTROL_PUNCH, CONTROL_KICK},
                       3},
    [LESSON_HIGH] = {"The high guard", "Hold block. It stops high attacks.", {CONTROL_BLOCK}, 1},
    [LESSON_LOW] = {"The low guard",
                    "Low attacks go under the high guard. Hold crouch and block.",
                    {CONTROL_DOWN, CONTROL_BLOCK},
                    2},
    [LESSON_MIX] = {"High or low?",
                    "Keep holding block, and crouch only for the low ones.",
                    {CONTROL_DOWN, CONTROL_BLOCK},
                    2},
    [LESSON_PUNISH] = {"Punish",
                       "Block the heavy attack, then let go and punch at once.",
                       {CONTROL_BLOCK, CONTROL_PUNCH},
                       2},
};

void lesson_screen_open(play *self) {
    lesson_begin(&self->lesson, self->game->rules, (const rbk_duel_state *)rbk_session_frame(self->backdrop)->state);
    duel_effects_clear(self);
    screen_go(self, SCREEN_LESSON);
}

static void leave(play *self) {
    duel_effects_clear(self);
    screen_go(self, play_is_blind(self) ? SCREEN_BRIEFING : SCREEN_TITLE);
}

/* A controller's accept button is a fighter's too, and so may Enter be. */
static bool skips(const play *self, const input_event *event) {
    menu_key key = controls_menu_key(event);
    return key == MENU_PAUSE ||
           (key == MENU_ACCEPT && event->kind == INPUT_KEY && !controls_use_key(&self->controls, event->code));
}

void lesson_screen_handle(play *self, const input_event *event) {
    if (skips(self, event))
        leave(self);
    else if (event->kind == INPUT_FOCUS_LOST || event->kind == INPUT_PAD_REMOVED)
        self->lesson.paused = true;
    else if ((event->kind == INPUT_KEY || event->kind == INPUT_PAD_BUTTON) && event->down)
        self->lesson.paused = false;
}

void lesson_screen_advance(play *self) {
    lesson *taught = &self->lesson;
    if (taught->paused)
        return;

    lesson_play(taught, duel_input(self, 0, true));
    duel_effects_note(self, &taught->frame);
    audio_play_events(self->audio, &taught->frame, 0);
    bool was_learned = lesson_step_is_learned(taught);
    lesson_judge(taught, &self->feedback);
    if (taught->step == LESSON_STEPS)
        leave(self);
    else if (!was_learned && lesson_step_is_learned(taught))
        audio_play(self->audio, SOUND_BELL);
}

static void draw_panel(canvas *surface, const lesson *taught) {
    const float middle = CANVAS_WIDTH / 2.0F, width = 900, left = middle - width / 2, row = PANEL_TOP + 30;
    bool is_learned = lesson_step_is_learned(taught);
    canvas_box(surface, (rect){left, PANEL_TOP, width, PANEL_HEIGHT}, paint(INK, 0.88F));
    canvas_box(surface,
               (rect){left, PANEL_TOP + PANEL_HEIGHT - 4, width * (float)taught->frames_left / LESSON_STEP_FRAMES, 4},
               paint(DIM, 0.6F));
    canvas_text(surface, left + 20, row, (text_style){TEXT_SMALL, DIM, FROM_LEFT, 0}, "Step %d of %d", taught->step + 1,
                LESSON_STEPS);
    canvas_text(surface, middle, row, (text_style){TEXT_LARGE, is_learned ? GREEN : GOLD, FROM_CENTRE, 0}, "%s",
                is_learned ? "Good!" : steps[taught->step].title);
    canvas_text(surface, middle, row + 42, (text_style){TEXT_BODY, WHITE, FROM_CENTRE, width - 40}, "%s",
                steps[taught->step].text);
    for (int32_t i = 0, wanted = lesson_successes_wanted(taught); i < wanted; i++)
        canvas_box(surface, (rect){left + width - 12 - 28 * (float)(wanted - i), row - 10, 20, 20},
                   i < taught->successes ? paint(GREEN, 1) : paint(WHITE, 0.2F));
}

/* Draws a key and its job from `at`, lit while it is held; or with `measures`, nothing. Returns its width. */
static float draw_key(const play *self, device which, int32_t bound, point2 at, bool measures) {
    static const char *const jobs[DUEL_CONTROL_COUNT] = {[CONTROL_RIGHT] = "walk",
                                                         [CONTROL_DOWN] = "crouch",
                                                         [CONTROL_PUNCH] = "punch",
                                                         [CONTROL_KICK] = "kick",
                                                         [CONTROL_BLOCK] = "block"};
    canvas *surface = self->surface;
    const char *name = binding_name(which, self->controls.bindings[which][bound]);
    float cap = canvas_text_width(surface, TEXT_BODY, name) + 28,
          job = canvas_text_width(surface, TEXT_BODY, jobs[bound]) + 24;
    if (measures)
        return cap + job;

    bool is_held = self->lesson.inputs[0] & self->controls.scheme.controls[bound].presses[0];
    canvas_box(surface, (rect){at.x, at.y - KEY_HEIGHT / 2.0F, cap + job, KEY_HEIGHT}, paint(INK, 0.88F));
    canvas_box(surface, (rect){at.x, at.y - KEY_HEIGHT / 2.0F, cap, KEY_HEIGHT},
               paint(mix_colours(is_held ? GREEN : BLUE, INK, is_held ? 0.2F : 0.55F), 1));
    canvas_text(surface, at.x + cap / 2, at.y, (text_style){TEXT_BODY, WHITE, FROM_CENTRE, 0}, "%s", name);
    canvas_text(surface, at.x + cap + job / 2, at.y, (text_style){TEXT_BODY, WHITE, FROM_CENTRE, 0}, "%s", jobs[bound]);
    return cap + job;
}

static void draw_keys(const play *self, device which, float y) {
    const int32_t *wanted = steps[self->lesson.step].controls, count = steps[self->lesson.step].control_count;
    point2 at = {(CANVAS_WIDTH + KEY_GAP) / 2.0F, y};
    for (int32_t i = 0; i < count; i++)
        at.x -= (draw_key(self, which, wanted[i], at, true) + KEY_GAP) / 2;
    for (int32_t i = 0; i < count; i++)
        at.x += draw_key(self, which, wanted[i], at, false) + KEY_GAP;
}

/* Beside the trainer, at the height that it is about. */
static void draw_cue(canvas *surface, const scene *shown, const char *text, int32_t colour, float height) {
    const rbk_duellist *trainer = &shown->state->duellists[1];
    projection eye = camera_projection(shown->camera);
    point2 at = to_screen(to_view_space(&eye, (vector){(float)trainer->x, height, (float)trainer->z}));
    float width = canvas_text_width(surface, TEXT_LARGE, text) + 32, left = at.x + 130;
    canvas_box(surface, (rect){left, at.y - 28, width, 56}, paint(INK, 0.88F));
    canvas_text(surface, left + width / 2, at.y, (text_style){TEXT_LARGE, colour, FROM_CENTRE, 0}, "%s", text);
}

void lesson_screen_draw(play *self, const scene *shown) {
    const lesson *taught = &self->lesson;
    bool is_low = taught->height == RBK_DUEL_LOW;
    draw_panel(self->surface, taught);
    if (taught->paused)
        draw_banner(self->surface, "Press a key", WHITE);
    else if (lesson_is_warning(taught))
        draw_cue(self->surface, shown, is_low ? "Low!" : "High!", is_low ? GOLD : WHITE, is_low ? 350 : 1500);
    else if (taught->step == LESSON_PUNISH && lesson_is_open(taught))
        draw_cue(self->surface, shown, "Punch now!", GREEN, 1000);

    bool has_pad = self->controls.pads[0].connected || self->controls.pads[1].connected;
    draw_keys(self, FIRST_KEYS, CANVAS_HEIGHT - 56);
    if (has_pad)
        draw_keys(self, PAD, CANVAS_HEIGHT - 56 - KEY_ROW);
    draw_hint(self->surface, 0,
              has_pad ? "Nothing here is recorded      Esc or Start: skip" : "Nothing here is recorded      Esc: skip");
}
