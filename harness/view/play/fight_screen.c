/* Draws the fight that `play` shows: the duel's scene, or another game's own picture. */
#include "view/play/play.h"

#include <stdio.h>

enum { NAMES_HEIGHT = 36, HINTS_HEIGHT = 52, MARGIN = 12 };

static bool is_fight_shown(const play *self) {
    return self->screen == SCREEN_FIGHT || self->screen == SCREEN_PAUSE || self->screen == SCREEN_RESULT;
}

/* Whether they are wanted, and there are any. */
static bool find_thoughts(const play *self, rbk_thoughts *thoughts) {
    return self->thoughts && self->screen == SCREEN_FIGHT && !play_is_blind(self) &&
           rbk_session_explain(self->fights[self->part].session, 1, thoughts, &(rbk_error){0}) == RBK_OK &&
           thoughts->count > 0;
}

static void draw_intro(const play *self, const char *first_words) {
    bool is_early = self->intro > INTRO_FRAMES / 3;
    if (self->screen == SCREEN_FIGHT && self->intro > 0)
        draw_banner(self->surface, is_early ? first_words : "Fight!", is_early ? WHITE : GOLD);
}

static void draw_duel(play *self) {
    const rbk_frame *frame = play_shown_frame(self);
    scene shown = {self->game->rules,
                   (const rbk_duel_state *)frame->state,
                   frame->number,
                   feedback_jolt(&self->feedback, self->camera, frame->number),
                   VIEW_BODIES,
                   RBK_ITEMS(self->sparks, spark),
                   RBK_LENGTH(self->sparks, spark),
                   0};
    scene_draw(self->surface, &shown);
    feedback_draw_words(self->surface, &self->feedback, &shown);
    if (self->screen == SCREEN_LESSON)
        lesson_screen_draw(self, &shown);
    if (!is_fight_shown(self))
        return;

    draw_health(self->surface, &shown, (const char *[]){fight_name(self, 0), fight_name(self, 1)});
    feedback_draw_losses(self->surface, &self->feedback, &shown);
    draw_rounds(self->surface, shown.state);
    rbk_thoughts thoughts;
    if (find_thoughts(self, &thoughts))
        draw_thoughts(self->surface, 1, &thoughts);
    char round[32];
    snprintf(round, sizeof round, "Round %d", shown.state->round);
    draw_intro(self, round);
    if (self->screen == SCREEN_FIGHT)
        draw_round_end(self->surface, shown.state);
}

static void draw_game(play *self) {
    rbk_thoughts thoughts;
    bool has_thoughts = find_thoughts(self, &thoughts);
    rect area = {0, NAMES_HEIGHT, CANVAS_WIDTH, CANVAS_HEIGHT - NAMES_HEIGHT - HINTS_HEIGHT};
    area.w -= has_thoughts ? PANEL_WIDTH + MARGIN : 0;
    canvas_box(self->surface, WHOLE_CANVAS.area, paint(INK, 1));
    drawing_show(self->surface, &self->drawing, area);
    if (!is_fight_shown(self))
        return;

    canvas_text(self->surface, area.w / 2, NAMES_HEIGHT / 2.0F, (text_style){TEXT_BODY, WHITE, FROM_CENTRE, area.w},
                "%.80s  vs  %.80s", fight_name(self, 0), fight_name(self, 1));
    if (has_thoughts)
        draw_thoughts_in(self->surface, (rect){area.w, area.y, PANEL_WIDTH, area.h}, &thoughts);
    draw_intro(self, "Ready");
}

void fight_screen_draw(play *self) {
    if (self->is_duel)
        draw_duel(self);
    else
        draw_game(self);
    if (self->screen == SCREEN_FIGHT)
        draw_control_hints(self);
}
