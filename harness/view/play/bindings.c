/* Which key or button does what. */
#include "view/play/controls.h"

#include <string.h>

void bindings_reset(controls *self) {
    static const int32_t usual[DEVICE_COUNT][CONTROL_COUNT] = {
        {KEY_A, KEY_D, KEY_W, KEY_S, KEY_Q, KEY_E, KEY_J, KEY_K, KEY_L, KEY_SPACE},
        {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_NUMPAD_4, KEY_NUMPAD_5, KEY_NUMPAD_1, KEY_NUMPAD_2, KEY_NUMPAD_3,
         KEY_NUMPAD_0},
        {PAD_LEFT, PAD_RIGHT, PAD_UP, PAD_DOWN, PAD_LEFT_SHOULDER, PAD_RIGHT_SHOULDER, PAD_X, PAD_A, PAD_B,
         PAD_RIGHT_TRIGGER},
    };
    memcpy(self->bindings, usual, sizeof usual);
}

void bindings_set(controls *self, device which, control bound, int32_t code) {
    int32_t old = self->bindings[which][bound];
    for (int32_t other = 0; other < DEVICE_COUNT; other++)
        for (int32_t i = 0; (other == PAD) == (which == PAD) && i < CONTROL_COUNT; i++)
            if (self->bindings[other][i] == code)
                self->bindings[other][i] = old;
    self->bindings[which][bound] = code;
    self->keys[0] = self->keys[1] = self->pads[0].buttons = self->pads[1].buttons = 0;
}

const char *binding_name(device which, int32_t code) {
    return which == PAD ? pad_button_name(code) : key_name(code);
}
