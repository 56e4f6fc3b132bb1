#include "view/controls.h"

#include <runback/duel.h>

enum { AXIS_PRESSED = 16000 };

void controls_close(controls *self) {
    for (int32_t i = 0; i < RBK_SIDES; i++)
        if (self->pads[i].controller)
            SDL_GameControllerClose(self->pads[i].controller);
}

static uint32_t bound_to(const controls *self, device which, int32_t code) {
    uint32_t found = 0;
    for (int32_t i = 0; i < CONTROL_COUNT; i++)
        found |= self->bindings[which][i] == code ? 1U << i : 0;
    return found;
}

static void hold(controls *self, int32_t side, uint32_t *held, uint32_t changed, bool down) {
    self->tapped[side] |= down ? changed & ~*held : 0;
    *held = down ? *held | changed : *held & ~changed;
}

static int32_t find_pad(const controls *self, const SDL_GameController *controller) {
    for (int32_t i = 0; i < RBK_SIDES; i++)
        if (self->pads[i].controller == controller)
            return i;
    return RBK_NOBODY;
}

static int32_t pad_of(const controls *self, SDL_JoystickID id) {
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? find_pad(self, controller) : RBK_NOBODY;
}

static int32_t trigger_of(const SDL_ControllerAxisEvent *moved) {
    return moved->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT    ? LEFT_TRIGGER
           : moved->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT ? RIGHT_TRIGGER
                                                             : RBK_NOBODY;
}

static void move_axis(controls *self, int32_t side, const SDL_ControllerAxisEvent *moved) {
    pad *from = &self->pads[side];
    bool sideways = moved->axis == SDL_CONTROLLER_AXIS_LEFTX;
    if (trigger_of(moved) != RBK_NOBODY) {
        hold(self, side, &from->buttons, bound_to(self, PAD, trigger_of(moved)), moved->value > AXIS_PRESSED);
    } else if (sideways || moved->axis == SDL_CONTROLLER_AXIS_LEFTY) {
        hold(self, side, &from->stick, 1U << (sideways ? CONTROL_LEFT : CONTROL_JUMP), moved->value < -AXIS_PRESSED);
        hold(self, side, &from->stick, 1U << (sideways ? CONTROL_RIGHT : CONTROL_DOWN), moved->value > AXIS_PRESSED);
    }
}

static void handle_pad(controls *self, const SDL_Event *event) {
    int32_t side = pad_of(self, event->cdevice.which); /* every controller event keeps `which` in the same place */
    if (side == RBK_NOBODY)
        return;
    pad *from = &self->pads[side];
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(from->controller);
        *from = (pad){0};
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        move_axis(self, side, &event->caxis);
    } else {
        hold(self, side, &from->buttons, bound_to(self, PAD, event->cbutton.button),
             event->type == SDL_CONTROLLERBUTTONDOWN);
    }
}

void controls_handle(controls *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        for (int32_t side = 0; side < RBK_SIDES; side++)
            hold(self, side, &self->keys[side], bound_to(self, (device)side, (int32_t)event->key.keysym.scancode),
                 event->type == SDL_KEYDOWN);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        if (find_pad(self, NULL) != RBK_NOBODY &&
            pad_of(self, SDL_JoystickGetDeviceInstanceID(event->cdevice.which)) == RBK_NOBODY)
            self->pads[find_pad(self, NULL)].controller = SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: handle_pad(self, event); break;
    default: break;
    }
}

rbk_input controls_take(controls *self, int32_t side, bool alone) {
    static const rbk_input buttons[RBK_SIDES][CONTROL_COUNT] = {
        {RBK_DUEL_BACK, RBK_DUEL_FORWARD, RBK_DUEL_JUMP, RBK_DUEL_DOWN, RBK_DUEL_LEFT, RBK_DUEL_RIGHT, RBK_DUEL_PUNCH,
         RBK_DUEL_KICK, RBK_DUEL_BLOCK, RBK_DUEL_HEAVY},
        {RBK_DUEL_FORWARD, RBK_DUEL_BACK, RBK_DUEL_JUMP, RBK_DUEL_DOWN, RBK_DUEL_RIGHT, RBK_DUEL_LEFT, RBK_DUEL_PUNCH,
         RBK_DUEL_KICK, RBK_DUEL_BLOCK, RBK_DUEL_HEAVY},
    };
    uint32_t held = 0;
    for (int32_t owner = 0; owner < RBK_SIDES; owner++)
        if (owner == side || alone) {
            held |= self->keys[owner] | self->pads[owner].buttons | self->pads[owner].stick | self->tapped[owner];
            self->tapped[owner] = 0;
        }
    rbk_input input = 0;
    for (int32_t i = 0; i < CONTROL_COUNT; i++)
        input |= held >> i & 1 ? buttons[side][i] : 0;
    return input;
}

void controls_forget_taps(controls *self) {
    self->tapped[0] = self->tapped[1] = 0;
}

menu_key controls_menu_key(const SDL_Event *event) {
    static const struct {
        SDL_Scancode keys[2];
        SDL_GameControllerButton button;
    } ways[] = {
        [MENU_UP] = {{SDL_SCANCODE_UP, SDL_SCANCODE_W}, SDL_CONTROLLER_BUTTON_DPAD_UP},
        [MENU_DOWN] = {{SDL_SCANCODE_DOWN, SDL_SCANCODE_S}, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
        [MENU_LEFT] = {{SDL_SCANCODE_LEFT, SDL_SCANCODE_A}, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
        [MENU_RIGHT] = {{SDL_SCANCODE_RIGHT, SDL_SCANCODE_D}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
        [MENU_ACCEPT] = {{SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER}, SDL_CONTROLLER_BUTTON_A},
        [MENU_BACK] = {{SDL_SCANCODE_BACKSPACE}, SDL_CONTROLLER_BUTTON_B},
        [MENU_PAUSE] = {{SDL_SCANCODE_ESCAPE}, SDL_CONTROLLER_BUTTON_START},
    };
    int32_t key = controls_pressed(event, FIRST_KEYS), button = controls_pressed(event, PAD);
    for (int32_t way = MENU_UP; way < RBK_COUNT(ways); way++)
        if (button == ways[way].button ||
            (key > 0 && (key == (int32_t)ways[way].keys[0] || key == (int32_t)ways[way].keys[1])))
            return (menu_key)way;
    return MENU_NONE;
}

int32_t controls_pressed(const SDL_Event *event, device which) {
    if (which != PAD)
        return event->type == SDL_KEYDOWN && !event->key.repeat ? (int32_t)event->key.keysym.scancode : RBK_NOBODY;
    if (event->type == SDL_CONTROLLERAXISMOTION && event->caxis.value > AXIS_PRESSED)
        return trigger_of(&event->caxis);
    return event->type == SDL_CONTROLLERBUTTONDOWN ? event->cbutton.button : RBK_NOBODY;
}
