/* What is drawn over the fight. */
#include "view/scene/scene.h"

enum { MARGIN = 36, BAR_TOP = 26, BAR_WIDTH = 530, BAR_HEIGHT = 26 };

rect from_edge(int32_t side, float inset, float top, float width, float height) {
    return (rect){side == 0 ? inset : CANVAS_WIDTH - inset - width, top, width, height};
}

void draw_health_bar(canvas *surface, int32_t side, float share, int32_t colour, const char *name, const char *about) {
    canvas_box(surface, from_edge(side, MARGIN - 3, BAR_TOP - 3, BAR_WIDTH + 6, BAR_HEIGHT + 6), paint(INK, 0.85F));
    canvas_box(surface, from_edge(side, MARGIN, BAR_TOP, BAR_WIDTH, BAR_HEIGHT), paint(WHITE, 0.08F));
    canvas_gradient(surface, from_edge(side, MARGIN + BAR_WIDTH * (1 - share), BAR_TOP, BAR_WIDTH * share, BAR_HEIGHT),
                    paint(mix_colours(colour, WHITE, 0.35F), 1), paint(mix_colours(colour, INK, 0.15F), 1));
    canvas_text(surface, side == 0 ? MARGIN : CANVAS_WIDTH - MARGIN, 76,
                (text_style){TEXT_BODY, WHITE, side == 0 ? FROM_LEFT : FROM_RIGHT, BAR_WIDTH - 80}, "%s (%s)", name,
                about);
}

void draw_health_loss(canvas *surface, int32_t side, float share, float lost) {
    if (lost > 0)
        canvas_box(surface,
                   from_edge(side, MARGIN + BAR_WIDTH * (1 - share - lost), BAR_TOP, BAR_WIDTH * lost, BAR_HEIGHT),
                   paint(WHITE, 0.9F));
}

void draw_clock(canvas *surface, int32_t frames, const char *noun, int32_t number) {
    canvas_text(surface, CANVAS_WIDTH / 2.0F, 38, (text_style){TEXT_LARGE, WHITE, FROM_CENTRE, 120}, "%d",
                frames / RBK_DUEL_RATE + (frames % RBK_DUEL_RATE > 0));
    canvas_text(surface, CANVAS_WIDTH / 2.0F, 76, (text_style){TEXT_SMALL, WHITE, FROM_CENTRE, 120}, "%s %d", noun,
                number);
}

void draw_rounds(canvas *surface, const rbk_duel_state *state) {
    draw_clock(surface, state->clock, "Round", state->round);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        for (int32_t i = 0; i < RBK_ROUNDS_TO_WIN; i++) {
            float inset = MARGIN + BAR_WIDTH - 18 - 26 * (float)i;
            canvas_box(surface, from_edge(side, inset, 66, 20, 20), paint(INK, 0.85F));
            canvas_box(surface, from_edge(side, inset + 3, 69, 14, 14),
                       i < state->rounds_won[side] ? paint(GOLD, 1) : paint(WHITE, 0.2F));
        }
}

void draw_health(canvas *surface, const scene *shown, const char *const names[RBK_SIDES]) {
    canvas_gradient(surface, (rect){0, 0, CANVAS_WIDTH, 120}, paint(INK, 0.55F), paint(INK, 0));
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const rbk_fighter *fighter = shown->rules->corners[side].fighter;
        float share = (float)shown->state->duellists[side].health / (float)fighter->health;
        draw_health_bar(surface, side, share, share > 0.25F ? GOLD : RED, names[side], fighter->name);
    }
}

void draw_banner(canvas *surface, const char *text, int32_t colour) {
    canvas_text(surface, CANVAS_WIDTH / 2.0F, 170,
                (text_style){TEXT_HUGE, colour, FROM_CENTRE, CANVAS_WIDTH - 2 * (PANEL_WIDTH + MARGIN)}, "%s", text);
}

void draw_round_end(canvas *surface, const rbk_duel_state *state) {
    if (state->pause > 0)
        draw_banner(surface, state->duellists[0].health == 0 || state->duellists[1].health == 0 ? "K.O." : "Time", RED);
}

void draw_hint(canvas *surface, int32_t line, const char *text) {
    enum { HEIGHT = 26 };
    float top = (float)(CANVAS_HEIGHT - HEIGHT * (line + 1));
    canvas_box(surface, (rect){0, top, CANVAS_WIDTH, HEIGHT}, paint(INK, 0.78F));
    canvas_text(surface, CANVAS_WIDTH / 2.0F, top + HEIGHT / 2.0F,
                (text_style){TEXT_SMALL, DIM, FROM_CENTRE, CANVAS_WIDTH - 24}, "%s", text);
}
