/* What the duel has and other games lack, in a fight and in the lesson alike: buffered taps, sparks and feedback. */
#include "view/play/play.h"

rbk_input duel_input(play *self, int32_t side, bool alone) {
    rbk_input pressed = controls_pressed_since(&self->controls, side, alone);
    return tap_buffer_apply(&self->taps[side], controls_take(&self->controls, side, alone), pressed);
}

void duel_effects_note(play *self, const rbk_frame *frame) {
    const rbk_duel_rules *rules = self->game->rules;
    for (int32_t i = 0; i < frame->event_count; i++)
        sparks_note(&self->sparks, rules, (const rbk_duel_state *)frame->state, &frame->events[i]);
    feedback_note(&self->feedback, rules, frame);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        tap_buffer_note(&self->taps[side], frame, side);
        if (feedback_taken_on(&self->feedback, side, frame->number) == CONTACT_PUNISH)
            audio_play(self->audio, SOUND_PUNISH);
    }
}

void duel_effects_clear(play *self) {
    rbk_buffer_cut(&self->sparks, 0);
    self->feedback = (feedback){0};
    self->taps[0] = self->taps[1] = (tap_buffer){0};
}
