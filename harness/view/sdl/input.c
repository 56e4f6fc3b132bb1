/* Turns SDL's events into the view's. */
#include "view/input.h"

#include <SDL.h>

enum { AXIS_PRESSED = 16000 };

_Static_assert((int)SDL_SCANCODE_KP_0 == KEY_NUMPAD_0 && (int)SDL_NUM_SCANCODES <= KEY_COUNT, "scancodes are keys");
_Static_assert((int)SDL_CONTROLLER_BUTTON_DPAD_RIGHT == PAD_RIGHT && (int)SDL_CONTROLLER_BUTTON_MAX <= PAD_LEFT_TRIGGER,
               "SDL numbers the buttons alike");

struct gamepads {
    SDL_GameController *controllers[RBK_SIDES]; /* or NULL */
};

gamepads *gamepads_open(void) {
    return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0 ? SDL_calloc(1, sizeof(gamepads)) : NULL;
}

void gamepads_close(gamepads *pads) {
    for (int32_t side = 0; pads && side < RBK_SIDES; side++)
        if (pads->controllers[side])
            SDL_GameControllerClose(pads->controllers[side]);
    SDL_free(pads);
}

static int32_t side_holding(const gamepads *pads, const SDL_GameController *controller) {
    for (int32_t side = 0; pads && side < RBK_SIDES; side++)
        if (pads->controllers[side] == controller)
            return side;
    return RBK_NOBODY;
}

static int32_t side_of(const gamepads *pads, SDL_JoystickID id) {
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? side_holding(pads, controller) : RBK_NOBODY;
}

static input_event add_pad(gamepads *pads, int index) {
    int32_t side = side_holding(pads, NULL);
    if (side == RBK_NOBODY || side_of(pads, SDL_JoystickGetDeviceInstanceID(index)) != RBK_NOBODY)
        return (input_event){.kind = INPUT_NONE};
    pads->controllers[side] = SDL_GameControllerOpen(index);
    return (input_event){pads->controllers[side] ? INPUT_PAD_ADDED : INPUT_NONE, .pad = side};
}

static input_event remove_pad(gamepads *pads, SDL_JoystickID id) {
    int32_t side = side_of(pads, id);
    if (side != RBK_NOBODY) {
        SDL_GameControllerClose(pads->controllers[side]);
        pads->controllers[side] = NULL;
    }
    return (input_event){INPUT_PAD_REMOVED, .pad = side};
}

static input_event from_axis(const SDL_ControllerAxisEvent *moved, int32_t side) {
    int32_t lean = (moved->value > AXIS_PRESSED) - (moved->value < -AXIS_PRESSED);
    switch (moved->axis) {
    case SDL_CONTROLLER_AXIS_LEFTX: return (input_event){INPUT_STICK_X, .pad = side, .amount = lean};
    case SDL_CONTROLLER_AXIS_LEFTY: return (input_event){INPUT_STICK_Y, .pad = side, .amount = lean};
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT:
        return (input_event){INPUT_PAD_BUTTON, PAD_LEFT_TRIGGER, .pad = side, .down = lean > 0};
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT:
        return (input_event){INPUT_PAD_BUTTON, PAD_RIGHT_TRIGGER, .pad = side, .down = lean > 0};
    default: return (input_event){.kind = INPUT_NONE};
    }
}

static int32_t label_of(SDL_Keycode symbol) {
    if (symbol & SDLK_SCANCODE_MASK)
        return symbol & ~SDLK_SCANCODE_MASK;
    if (symbol >= SDLK_a && symbol <= SDLK_z)
        return KEY_A + symbol - SDLK_a;
    if (symbol >= SDLK_1 && symbol <= SDLK_9)
        return KEY_1 + symbol - SDLK_1;
    switch (symbol) {
    case SDLK_0: return KEY_0;
    case SDLK_RETURN: return KEY_ENTER;
    case SDLK_ESCAPE: return KEY_ESCAPE;
    case SDLK_BACKSPACE: return KEY_BACKSPACE;
    case SDLK_TAB: return KEY_TAB;
    case SDLK_SPACE: return KEY_SPACE;
    default: return KEY_NONE;
    }
}

static input_event translate(gamepads *pads, const SDL_Event *event) {
    const SDL_Keysym *key = &event->key.keysym;
    const SDL_MouseMotionEvent *motion = &event->motion;
    switch (event->type) {
    case SDL_QUIT: return (input_event){.kind = INPUT_QUIT};
    case SDL_WINDOWEVENT:
        return (input_event){.kind = event->window.event == SDL_WINDOWEVENT_FOCUS_LOST ? INPUT_FOCUS_LOST : INPUT_NONE};
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return (input_event){INPUT_KEY,
                             (int32_t)key->scancode,
                             label_of(key->sym),
                             .down = event->type == SDL_KEYDOWN,
                             .repeat = event->key.repeat,
                             .shift = key->mod & KMOD_SHIFT};
    case SDL_CONTROLLERDEVICEADDED: return add_pad(pads, event->cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED: return remove_pad(pads, event->cdevice.which);
    case SDL_CONTROLLERAXISMOTION: return from_axis(&event->caxis, side_of(pads, event->caxis.which));
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return (input_event){INPUT_PAD_BUTTON, event->cbutton.button, .pad = side_of(pads, event->cbutton.which),
                             .down = event->type == SDL_CONTROLLERBUTTONDOWN};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return (input_event){INPUT_MOUSE_BUTTON, .at = {(float)event->button.x, (float)event->button.y},
                             .down = event->type == SDL_MOUSEBUTTONDOWN,
                             .primary = event->button.button == SDL_BUTTON_LEFT};
    case SDL_MOUSEMOTION:
        return (input_event){INPUT_MOUSE_MOTION, .at = {(float)motion->x, (float)motion->y},
                             .moved = {(float)motion->xrel, (float)motion->yrel}, .down = motion->state != 0,
                             .primary = motion->state & SDL_BUTTON_LMASK};
    case SDL_MOUSEWHEEL: return (input_event){INPUT_MOUSE_WHEEL, .amount = event->wheel.y};
    default: return (input_event){.kind = INPUT_NONE};
    }
}

bool input_poll(gamepads *pads, input_event *event) {
    SDL_Event next;
    if (!SDL_PollEvent(&next))
        return false;
    *event = translate(pads, &next);
    return true;
}

const char *key_name(int32_t key) {
    return SDL_GetScancodeName((SDL_Scancode)key);
}

const char *pad_button_name(int32_t button) {
    if (button >= PAD_LEFT_TRIGGER)
        return button == PAD_LEFT_TRIGGER ? "lefttrigger" : "righttrigger";
    const char *name = SDL_GameControllerGetStringForButton((SDL_GameControllerButton)button);
    return name ? name : "";
}
