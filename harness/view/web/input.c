/* Queues the events that the page's scripts report, until the view polls for them. */
#include "view/input.h"

#include "platform/wasi/host.h"

static rbk_buffer queue; /* of input_event */
static int32_t taken;

static void push(input_event event) {
    rbk_buffer_add(&queue, &event, sizeof event);
}

bool input_poll(gamepads *pads, input_event *event) {
    (void)pads;
    if (taken < RBK_LENGTH(queue, input_event)) {
        *event = RBK_ITEMS(queue, input_event)[taken++];
        return true;
    }
    taken = 0;
    rbk_buffer_cut(&queue, 0);
    return false;
}

/* gamepads.js holds the controllers. */
gamepads *gamepads_open(void) {
    return NULL;
}

void gamepads_close(gamepads *pads) {
    (void)pads;
}

WASM_EXPORT(web_focus_lost) void web_focus_lost(void) {
    push((input_event){.kind = INPUT_FOCUS_LOST});
}

WASM_EXPORT(web_key) void web_key(int32_t key, int32_t label, bool down, bool repeat, bool shift) {
    push((input_event){INPUT_KEY, key, label, .down = down, .repeat = repeat, .shift = shift});
}

WASM_EXPORT(web_pad) void web_pad(int32_t side, bool added) {
    push((input_event){added ? INPUT_PAD_ADDED : INPUT_PAD_REMOVED, .pad = side});
}

/* `index` is the button's place in the Gamepad API's standard layout. */
WASM_EXPORT(web_pad_button) void web_pad_button(int32_t side, int32_t index, bool down) {
    enum { PAD_BACK = 4, PAD_GUIDE, PAD_LEFT_STICK = 7, PAD_RIGHT_STICK };
    // clang-format off
    static const int32_t buttons[] = {
        PAD_A, PAD_B, PAD_X, PAD_Y, PAD_LEFT_SHOULDER, PAD_RIGHT_SHOULDER, PAD_LEFT_TRIGGER, PAD_RIGHT_TRIGGER,
        PAD_BACK, PAD_START, PAD_LEFT_STICK, PAD_RIGHT_STICK, PAD_UP, PAD_DOWN, PAD_LEFT, PAD_RIGHT, PAD_GUIDE,
    };
    // clang-format on
    if (index < RBK_COUNT(buttons))
        push((input_event){INPUT_PAD_BUTTON, buttons[index], .pad = side, .down = down});
}

WASM_EXPORT(web_stick) void web_stick(int32_t side, bool vertical, int32_t lean) {
    push((input_event){vertical ? INPUT_STICK_Y : INPUT_STICK_X, .pad = side, .amount = lean});
}

WASM_EXPORT(web_mouse_button) void web_mouse_button(float x, float y, bool down, bool primary) {
    push((input_event){INPUT_MOUSE_BUTTON, .at = {x, y}, .down = down, .primary = primary});
}

WASM_EXPORT(web_mouse_motion) void web_mouse_motion(float x, float y, float right, float low, bool down, bool primary) {
    push((input_event){INPUT_MOUSE_MOTION, .at = {x, y}, .moved = {right, low}, .down = down, .primary = primary});
}

WASM_EXPORT(web_mouse_wheel) void web_mouse_wheel(int32_t notches) {
    push((input_event){INPUT_MOUSE_WHEEL, .amount = notches});
}
