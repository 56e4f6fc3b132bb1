#include "view/play/feedback.h"

#include <math.h>
#include <stdio.h>

enum { WORD_FRAMES = 50, LOSS_FRAMES = 40, JOLT_FRAMES = 8 };

static const struct {
    const char *word;
    int32_t colour;
    text_size size;
} looks[CONTACT_KINDS] = {
    [CONTACT_HIT] = {"Hit", RED, TEXT_BODY},
    [CONTACT_UNDER_GUARD] = {"Hit low, under the guard", RED, TEXT_BODY},
    [CONTACT_OVER_GUARD] = {"Hit high, over the guard", RED, TEXT_BODY},
    [CONTACT_PUNISH] = {"Punished!", GOLD, TEXT_LARGE},
    [CONTACT_BLOCK] = {"Blocked", BLUE, TEXT_BODY},
    [CONTACT_CLASH] = {"Clash", WHITE, TEXT_BODY},
};

static contact_kind kind_of_hit(const rbk_duellist *victim, const rbk_fighter *fighter, int32_t height) {
    bool has_attacked = victim->spent || victim->stance == RBK_STANCE_LAND;
    if (has_attacked && rbk_duellist_recovery(victim, fighter) > 1) /* with 1 left, it was free on this frame */
        return CONTACT_PUNISH;
    if (height == RBK_DUEL_LOW && (victim->stance == RBK_STANCE_BLOCK_HIGH || victim->stance == RBK_STANCE_BRACE_HIGH))
        return CONTACT_UNDER_GUARD;
    if (height == RBK_DUEL_HIGH && (victim->stance == RBK_STANCE_BLOCK_LOW || victim->stance == RBK_STANCE_BRACE_LOW))
        return CONTACT_OVER_GUARD;
    return CONTACT_HIT;
}

static contact_kind kind_of(const feedback *self, const rbk_duel_rules *rules, const rbk_event *event) {
    if (event->kind != RBK_EVENT_RESULT)
        return CONTACT_NONE;
    switch (event->result) {
    case RBK_RESULT_HIT:
        return kind_of_hit(&self->before[event->target], rules->corners[event->target].fighter,
                           rules->facts.attacks[event->actor][event->action].height);
    case RBK_RESULT_BLOCKED: return CONTACT_BLOCK;
    case RBK_RESULT_CLASHED: return CONTACT_CLASH;
    default: return CONTACT_NONE;
    }
}

void feedback_note(feedback *self, const rbk_duel_rules *rules, const rbk_frame *frame) {
    for (const rbk_event *event = frame->events; event < frame->events + frame->event_count; event++) {
        contact_kind kind = kind_of(self, rules, event);
        if (kind != CONTACT_NONE)
            self->taken[event->target] = (contact){kind, frame->number, event->amount};
    }
    for (int32_t side = 0; side < RBK_SIDES; side++)
        self->before[side] = ((const rbk_duel_state *)frame->state)->duellists[side];
}

contact_kind feedback_taken_on(const feedback *self, int32_t side, int32_t frame) {
    return self->taken[side].frame == frame ? self->taken[side].kind : CONTACT_NONE;
}

/* From 1 on its frame to 0 once `life` frames have passed. */
static float freshness(contact taken, int32_t frame, int32_t life) {
    return taken.kind == CONTACT_NONE ? 0 : fmaxf(1 - (float)(frame - taken.frame) / (float)life, 0);
}

camera feedback_jolt(const feedback *self, camera steady, int32_t frame) {
    enum { MILLIMETRES_A_POINT = 3, MOST_POINTS = 12 };
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        contact taken = self->taken[side];
        float reach = (float)(MILLIMETRES_A_POINT * rbk_min(taken.damage, MOST_POINTS));
        steady.target.y +=
            reach * freshness(taken, frame, JOLT_FRAMES) * cosf((float)(frame - taken.frame) * FULL_TURN / 4);
    }
    return steady;
}

/* It starts over the fighter's head and runs outward, so that the two sides' words never meet. */
static void draw_word(canvas *surface, contact taken, float fresh, int32_t side, point2 head) {
    char text[64];
    if (taken.damage > 0)
        snprintf(text, sizeof text, "%s  -%d", looks[taken.kind].word, taken.damage);
    else
        snprintf(text, sizeof text, "%s", looks[taken.kind].word);

    text_size size = looks[taken.kind].size;
    float width = canvas_text_width(surface, size, text) + 24, height = size == TEXT_LARGE ? 52 : 34;
    float left = side == 0 ? head.x + 40 - width : head.x - 40, y = head.y + 24 * fresh * fresh * fresh;
    canvas_box(surface, (rect){left, y - height / 2, width, height}, paint(INK, 0.85F));
    canvas_box(surface, (rect){left, y + height / 2, width, 4}, paint(looks[taken.kind].colour, 1));
    canvas_text(surface, left + width / 2, y,
                (text_style){size, mix_colours(looks[taken.kind].colour, WHITE, 0.35F), FROM_CENTRE, 0}, "%s", text);
}

void feedback_draw_words(canvas *surface, const feedback *self, const scene *shown) {
    enum { OVER_HEAD = 1950 }; /* millimetres */
    projection eye = camera_projection(shown->camera);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const rbk_duellist *fighter = &shown->state->duellists[side];
        float fresh = freshness(self->taken[side], shown->frame, WORD_FRAMES);
        vector head = {(float)fighter->x, OVER_HEAD, (float)fighter->z};
        if (fresh > 0 && shown->state->pause == 0) /* the round's result takes their place */
            draw_word(surface, self->taken[side], fresh, side, to_screen(to_view_space(&eye, head)));
    }
}

void feedback_draw_losses(canvas *surface, const feedback *self, const scene *shown) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        float full = (float)shown->rules->corners[side].fighter->health;
        float lost =
            (float)self->taken[side].damage * fminf(2 * freshness(self->taken[side], shown->frame, LOSS_FRAMES), 1);
        draw_health_loss(surface, side, (float)shown->state->duellists[side].health / full, lost / full);
    }
}
