/* Which key or button does what, and the INI file that remembers it. */
#include "view/play/controls.h"

#include "platform/files.h"

#include <ini.h>
#include <string.h>

static void bindings_reset(controls *self) {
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

static const char *const names[CONTROL_COUNT] = {"left",     "right", "jump", "down",  "step_in",
                                                 "step_out", "punch", "kick", "block", "heavy"};
static const char *const sections[DEVICE_COUNT] = {"player1", "player2", "controller"};

typedef struct loader {
    controls *into;
    rbk_error *error;
} loader;

static int read_binding(void *user, const char *section, const char *key, const char *value) {
    const loader *in = user;
    int32_t which = 0, bound = 0;
    if (in->error->status != RBK_OK ||
        rbk_names_pick((rbk_names){sections, DEVICE_COUNT}, "section", section, &which, in->error) != RBK_OK ||
        rbk_names_pick((rbk_names){names, CONTROL_COUNT}, "control", key, &bound, in->error) != RBK_OK)
        return false;
    for (int32_t code = 0; *value && code < (which == PAD ? PAD_BUTTON_COUNT : KEY_COUNT); code++)
        if (rbk_word_is(binding_name((device)which, code), value)) {
            bindings_set(in->into, (device)which, (control)bound, code);
            return true;
        }
    return rbk_fail(in->error, RBK_ERROR_FORMAT, "there is no key or button called '%s'", value) == RBK_OK;
}

rbk_status bindings_load(controls *self, rbk_error *error) {
    rbk_arena arena = {0};
    rbk_buffer bytes = {0}, text = {0};
    const char *path = rbk_arena_print(&arena, "%s/controls.ini", rbk_config_folder(&arena));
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
    const char *folder = rbk_config_folder(&arena);
    rbk_status status = rbk_folder_make(folder, error);
    if (status == RBK_OK)
        status = rbk_file_write(rbk_arena_print(&arena, "%s/controls.ini", folder), &text, true, error);
    rbk_buffer_free(&text);
    rbk_arena_free(&arena);
    return status;
}
