/* Which key or button does what, and the INI file that remembers it. */
#include "view/play/controls.h"

#include "platform/files.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

static void bindings_reset(controls *self) {
    for (int32_t which = 0; which < DEVICE_COUNT; which++)
        for (int32_t i = 0; i < self->scheme.count; i++)
            self->bindings[which][i] = self->scheme.controls[i].usual[which];
}

void bindings_set(controls *self, device which, int32_t bound, int32_t code) {
    int32_t old = self->bindings[which][bound];
    for (int32_t other = 0; other < DEVICE_COUNT; other++)
        for (int32_t i = 0; (other == PAD) == (which == PAD) && i < self->scheme.count; i++)
            if (self->bindings[other][i] == code)
                self->bindings[other][i] = old;
    self->bindings[which][bound] = code;
    self->keys[0] = self->keys[1] = self->pads[0].buttons = self->pads[1].buttons = 0;
}

const char *binding_name(device which, int32_t code) {
    if (code == UNBOUND)
        return "";
    return which == PAD ? pad_button_name(code) : key_name(code);
}

static const char *const sections[DEVICE_COUNT] = {"player1", "player2", "controller"};

typedef struct loader {
    controls *into;
    rbk_names names; /* of the controls */
    rbk_error *error;
    bool is_given[DEVICE_COUNT][RBK_MAX_BUTTONS]; /* by a line above */
} loader;

/* A game's name for something, with only what is safe in a file's name or as a key. */
static const char *plain(const char *name, rbk_arena *arena) {
    rbk_buffer text = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        rbk_buffer_print(&text, isalnum(*at) || strchr("_-.", *at) ? "%c" : "%%%02X", *at);
    const char *copy = rbk_arena_print(arena, "%s", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    return copy;
}

static const char *file_path(const controls *self, rbk_arena *arena) {
    const char *folder = rbk_config_folder(arena);
    if (!self->scheme.game)
        return rbk_arena_print(arena, "%s/controls.ini", folder);
    return rbk_arena_print(arena, "%s/controls-%s.ini", folder, plain(self->scheme.game, arena));
}

/* bindings_set would undo the earlier of two lines that disagree. */
static rbk_status check_agreement(const loader *in, device which, int32_t bound, int32_t code) {
    for (int32_t other = 0; other < DEVICE_COUNT; other++)
        for (int32_t i = 0; (other == PAD) == (which == PAD) && i < in->names.count; i++) {
            int32_t earlier = in->into->bindings[other][i];
            bool is_same_control = other == (int32_t)which && i == bound;
            if (in->is_given[other][i] && is_same_control != (earlier == code))
                return rbk_fail(in->error, RBK_ERROR_FORMAT, "[%s] has %s=%s above; remove one of the two lines",
                                sections[other], in->names.items[i], binding_name((device)other, earlier));
        }
    return RBK_OK;
}

static int32_t find_code(device which, const char *name) {
    for (int32_t code = 0; *name && code < (which == PAD ? PAD_BUTTON_COUNT : KEY_COUNT); code++)
        if (rbk_word_is(binding_name(which, code), name))
            return code;
    return UNBOUND;
}

/* As in runback.ini, a value may be quoted or have a comment after it. But "Keypad #" is a key. */
static int32_t read_code(device which, const char *value) {
    int32_t code = find_code(which, value);
    char name[64] = "";
    if (code != UNBOUND || sscanf(value, *value == '"' ? "\"%63[^\"]" : "%63[^#]", name) != 1)
        return code;
    for (size_t size = strlen(name); size > 0 && isblank((unsigned char)name[size - 1]); size--)
        name[size - 1] = '\0';
    return find_code(which, name);
}

static int read_binding(void *user, const char *section, const char *key, const char *value) {
    loader *in = user;
    int32_t which = 0, bound = 0;
    if (in->error->status != RBK_OK ||
        rbk_names_pick((rbk_names){sections, DEVICE_COUNT}, "section", section, &which, in->error) != RBK_OK ||
        rbk_names_pick(in->names, "control", key, &bound, in->error) != RBK_OK)
        return false;
    int32_t code = read_code((device)which, value);
    if (code == UNBOUND)
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "there is no key or button called '%s'", value) == RBK_OK;
    if (check_agreement(in, (device)which, bound, code) != RBK_OK)
        return false;
    bindings_set(in->into, (device)which, bound, code);
    in->is_given[which][bound] = true;
    return true;
}

/* inih joins an indented line to the one above, and cuts a long comment in two. */
static void drop_indents_and_comments(char *text) {
    char *out = text;
    while (*text) {
        text += strspn(text, " \t");
        size_t size = strcspn(text, "\n"), kept = *text == '#' || *text == ';' ? 0 : size;
        memmove(out, text, kept);
        out += kept;
        text += size;
        if (*text)
            *out++ = *text++;
    }
    *out = '\0';
}

rbk_status bindings_load(controls *self, rbk_error *error) {
    rbk_arena arena = {0};
    rbk_buffer bytes = {0}, text = {0};
    const char *path = file_path(self, &arena), *names[RBK_MAX_BUTTONS];
    for (int32_t i = 0; i < self->scheme.count; i++)
        names[i] = plain(self->scheme.controls[i].name, &arena);
    bindings_reset(self);
    rbk_status status = rbk_path_exists(path) ? rbk_file_read(path, &bytes, error) : RBK_OK;
    if (status == RBK_OK)
        status = rbk_text_decode((rbk_file){path, rbk_buffer_bytes(&bytes)}, &text, error);
    if (status == RBK_OK)
        drop_indents_and_comments(text.data);
    rbk_error cause = {.message = "write it as CONTROL = KEY"};
    loader in = {.into = self, .names = {names, self->scheme.count}, .error = &cause};
    int line = status == RBK_OK ? ini_parse_string(text.data, read_binding, &in) : 0;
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
        for (int32_t i = 0; i < self->scheme.count;
             i++) /* no space after the sign, or the key ";" would start a comment */
            if (self->bindings[which][i] != UNBOUND)
                rbk_buffer_print(&text, "%s=%s\n", plain(self->scheme.controls[i].name, &arena),
                                 binding_name((device)which, self->bindings[which][i]));
    }
    rbk_status status = rbk_folder_make(rbk_config_folder(&arena), error);
    if (status == RBK_OK)
        status = rbk_file_write(file_path(self, &arena), &text, true, error);
    rbk_buffer_free(&text);
    rbk_arena_free(&arena);
    return status;
}
