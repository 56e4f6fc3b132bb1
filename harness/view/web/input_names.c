/* The keys and buttons that a page knows, under the names that the window gives them. */
#include "view/input.h"

#include "platform/wasi/host.h"

#include <string.h>

// clang-format off
/* Control, Alt, Meta and most function keys stay the browser's: with Control held to block, W would close the tab. */
static const struct {
    int32_t key;
    const char *code; /* as KeyboardEvent has it */
    const char *name;
} keys[] = {
    {4, "KeyA", "A"}, {5, "KeyB", "B"}, {6, "KeyC", "C"}, {7, "KeyD", "D"}, {8, "KeyE", "E"}, {9, "KeyF", "F"},
    {10, "KeyG", "G"}, {11, "KeyH", "H"}, {12, "KeyI", "I"}, {13, "KeyJ", "J"}, {14, "KeyK", "K"}, {15, "KeyL", "L"},
    {16, "KeyM", "M"}, {17, "KeyN", "N"}, {18, "KeyO", "O"}, {19, "KeyP", "P"}, {20, "KeyQ", "Q"}, {21, "KeyR", "R"},
    {22, "KeyS", "S"}, {23, "KeyT", "T"}, {24, "KeyU", "U"}, {25, "KeyV", "V"}, {26, "KeyW", "W"}, {27, "KeyX", "X"},
    {28, "KeyY", "Y"}, {29, "KeyZ", "Z"},
    {30, "Digit1", "1"}, {31, "Digit2", "2"}, {32, "Digit3", "3"}, {33, "Digit4", "4"}, {34, "Digit5", "5"},
    {35, "Digit6", "6"}, {36, "Digit7", "7"}, {37, "Digit8", "8"}, {38, "Digit9", "9"}, {39, "Digit0", "0"},
    {40, "Enter", "Return"}, {41, "Escape", "Escape"}, {42, "Backspace", "Backspace"}, {43, "Tab", "Tab"},
    {44, "Space", "Space"}, {45, "Minus", "-"}, {46, "Equal", "="}, {47, "BracketLeft", "["}, {48, "BracketRight", "]"},
    {49, "Backslash", "\\"}, {51, "Semicolon", ";"}, {52, "Quote", "'"}, {53, "Backquote", "`"}, {54, "Comma", ","},
    {55, "Period", "."}, {56, "Slash", "/"},
    {68, "F11", "F11"}, {73, "Insert", "Insert"}, {74, "Home", "Home"}, {75, "PageUp", "PageUp"},
    {76, "Delete", "Delete"}, {77, "End", "End"}, {78, "PageDown", "PageDown"}, {79, "ArrowRight", "Right"},
    {80, "ArrowLeft", "Left"}, {81, "ArrowDown", "Down"}, {82, "ArrowUp", "Up"},
    {84, "NumpadDivide", "Keypad /"}, {85, "NumpadMultiply", "Keypad *"}, {86, "NumpadSubtract", "Keypad -"},
    {87, "NumpadAdd", "Keypad +"}, {88, "NumpadEnter", "Keypad Enter"}, {89, "Numpad1", "Keypad 1"},
    {90, "Numpad2", "Keypad 2"}, {91, "Numpad3", "Keypad 3"}, {92, "Numpad4", "Keypad 4"}, {93, "Numpad5", "Keypad 5"},
    {94, "Numpad6", "Keypad 6"}, {95, "Numpad7", "Keypad 7"}, {96, "Numpad8", "Keypad 8"}, {97, "Numpad9", "Keypad 9"},
    {98, "Numpad0", "Keypad 0"}, {99, "NumpadDecimal", "Keypad ."},
    {225, "ShiftLeft", "Left Shift"}, {229, "ShiftRight", "Right Shift"},
};

static const char *const pad_buttons[PAD_BUTTON_COUNT] = {
    "a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick", "leftshoulder", "rightshoulder",
    "dpup", "dpdown", "dpleft", "dpright", [PAD_LEFT_TRIGGER] = "lefttrigger", "righttrigger",
};
// clang-format on

/* KEY_NONE if the key is the browser's. */
WASM_EXPORT(web_key_of_code) int32_t web_key_of_code(const char *code) {
    for (int32_t i = 0; i < RBK_COUNT(keys); i++)
        if (strcmp(keys[i].code, code) == 0)
            return keys[i].key;
    return KEY_NONE;
}

const char *key_name(int32_t key) {
    for (int32_t i = 0; i < RBK_COUNT(keys); i++)
        if (keys[i].key == key)
            return keys[i].name;
    return "";
}

const char *pad_button_name(int32_t button) {
    return button >= 0 && button < PAD_BUTTON_COUNT && pad_buttons[button] ? pad_buttons[button] : "";
}
