#include "view/play/tap_buffer.h"

enum { BUFFERED = RBK_DUEL_PUNCH | RBK_DUEL_KICK | RBK_DUEL_JUMP };

rbk_input tap_buffer_apply(tap_buffer *self, rbk_input held, rbk_input pressed) {
    if (pressed & RBK_DUEL_BLOCK)
        *self = (tap_buffer){0};
    else if (pressed & BUFFERED)
        *self = (tap_buffer){held & ~RBK_DUEL_BLOCK, 1 + TAP_BUFFER_FRAMES};
    if (self->frames_left == 0)
        return held;

    self->frames_left--;
    if (held & RBK_DUEL_BLOCK) /* a guard is never dropped, nor its height changed */
        return held;
    bool is_still_held = held & self->input & BUFFERED;
    return is_still_held ? held | self->input : self->input;
}

void tap_buffer_note(tap_buffer *self, const rbk_frame *frame, int32_t side) {
    const rbk_duel_state *state = (const rbk_duel_state *)frame->state;
    const rbk_duellist *fighter = &state->duellists[side];
    bool has_acted = fighter->stance == RBK_STANCE_JUMP && fighter->time == 0;
    for (int32_t i = 0; i < frame->event_count; i++)
        has_acted |= frame->events[i].kind == RBK_EVENT_ACTION && frame->events[i].actor == side;
    if (has_acted || state->pause > 0)
        *self = (tap_buffer){0};
}
