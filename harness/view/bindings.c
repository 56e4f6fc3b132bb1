/* Which key or button does what, and the file that remembers it. */
#include "view/controls.h"

#include "platform/files.h"
#include "platform/output.h"

#include <ini.h>

static const char *const names[CONTROL_COUNT] = {"left",     "right", "jump", "down",  "step_in",
                                                 "step_out", "punch", "kick", "block", "heavy"};
static const char *const sections[DEVICE_COUNT] = {"player1", "player2", "controller"};

const rbk_names control_names = {names, CONTROL_COUNT};

void bindings_reset(controls *self) {
    static const int32_t usual[DEVICE_COUNT][CONTROL_COUNT] = {
        {SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_SCANCODE_Q, SDL_SCANCODE_E, SDL_SCANCODE_J,
         SDL_SCANCODE_K, SDL_SCANCODE_L, SDL_SCANCODE_SPACE},
        {SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_KP_4,
         SDL_SCANCODE_KP_5, SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_2, SDL_SCANCODE_KP_3, SDL_SCANCODE_KP_0},
        {SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_UP,
         SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
         SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_B, RIGHT_TRIGGER},
    };
    SDL_memcpy(self->bindings, usual, sizeof usual);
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
    if (which != PAD)
        return SDL_GetScancodeName((SDL_Scancode)code);
    return code == LEFT_TRIGGER    ? "lefttrigger"
           : code == RIGHT_TRIGGER ? "righttrigger"
                                   : SDL_GameControllerGetStringForButton((SDL_GameControllerButton)code);
}

static const char *config_folder(rbk_arena *arena) {
    const char *config = SDL_getenv("XDG_CONFIG_HOME"), *home = SDL_getenv("HOME");
    return config && *config ? rbk_arena_print(arena, "%s/runback", config)
                             : rbk_arena_print(arena, "%s/.config/runback", home ? home : ".");
}

typedef struct loader {
    controls *into;
    rbk_error *error;
} loader;

static int read_binding(void *user, const char *section, const char *key, const char *value) {
    const loader *in = user;
    int32_t which = 0, bound = 0;
    if (in->error->status != RBK_OK ||
        rbk_names_pick((rbk_names){sections, DEVICE_COUNT}, "section", section, &which, in->error) != RBK_OK ||
        rbk_names_pick(control_names, "control", key, &bound, in->error) != RBK_OK)
        return false;
    for (int32_t code = 0; *value && code < (which == PAD ? RIGHT_TRIGGER + 1 : SDL_NUM_SCANCODES); code++)
        if (rbk_word_is(binding_name((device)which, code), value)) {
            bindings_set(in->into, (device)which, (control)bound, code);
            return true;
        }
    return rbk_fail(in->error, RBK_ERROR_FORMAT, "there is no key or button called '%s'", value) == RBK_OK;
}

rbk_status bindings_load(controls *self, rbk_error *error) {
    rbk_arena arena = {0};
    rbk_buffer bytes = {0}, text = {0};
    const char *path = rbk_arena_print(&arena, "%s/controls.ini", config_folder(&arena));
    bindings_reset(self);
    rbk_status status = rbk_path_exists(path) ? rbk_file_read(path, &bytes, error) : RBK_OK;
    if (status == RBK_OK)
        status = rbk_text_decode((rbk_file){path, rbk_buffer_bytes(&bytes)}, &text, error);
    rbk_error cause = {.message = "write it as CONTROL = KEY"};
    int line = status == RBK_OK ? ini_parse_string(text.data, read_binding, &(loader){self, &cause}) : 0;
    if (line != 0)
        status = rbk_fail(error, RBK_ERROR_FORMAT, "%s:%d: %s (deleting the file restores the usual controls)", path,
                          line, cause.message);
    rbk_buffer_free(&bytes);
    rbk_buffer_free(&text);
    rbk_arena_free(&arena);
    return status;
}

rbk_status bindings_save(const controls *self, rbk_error *error) {
    rbk_arena arena = {0};
    rbk_buffer text = {0};
    for (int32_t which = 0; which < DEVICE_COUNT; which++) {
        rbk_buffer_print(&text, "[%s]\n", sections[which]);
        for (int32_t i = 0; i < CONTROL_COUNT; i++) /* no space after the sign, or the key ";" would start a comment */
            rbk_buffer_print(&text, "%s=%s\n", names[i], binding_name((device)which, self->bindings[which][i]));
    }
    const char *folder = config_folder(&arena);
    rbk_status status = rbk_folder_make(folder, error);
    if (status == RBK_OK)
        status = rbk_file_write(rbk_arena_print(&arena, "%s/controls.ini", folder), &text, true, error);
    rbk_buffer_free(&text);
    rbk_arena_free(&arena);
    return status;
}
