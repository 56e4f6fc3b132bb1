/* Keeps an attack or a jump that was pressed a little early, until the fighter is free. It only changes the inputs
 * that a person's side gives, so the rules and the recordings know nothing of it. */
#pragma once

#include "games/duel/duel.h"

#include <runback/session.h>

enum { TAP_BUFFER_FRAMES = 6 }; /* how early a press may come */

/* Start from zeroes. */
typedef struct tap_buffer {
    rbk_input input; /* all that was held with the press */
    int32_t frames_left;
} tap_buffer;

/* The input for this frame, given what is held and which of that is newly pressed. */
rbk_input tap_buffer_apply(tap_buffer *self, rbk_input held, rbk_input pressed);
/* After each frame: forgets a press once it has come out, so that it comes out once. */
void tap_buffer_note(tap_buffer *self, const rbk_frame *frame, int32_t side);
