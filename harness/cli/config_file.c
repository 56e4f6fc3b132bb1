/* runback.ini: a section named after the command holds its flags. */
#include "cli/cli.h"

#include "platform/files.h"

#include <runback/data.h>
#include <runback/text.h>

#include <ini.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t"

typedef struct config_reader {
    invocation *call;
    const char *next, *line; /* the text yet to be read; the present line, without its indent */
    int32_t number;          /* of that line */
    rbk_buffer keys;         /* the known ones, parted by spaces */
    rbk_buffer flags;        /* of rbk_option */
    rbk_buffer switches;     /* of rbk_option: each so far, with its value as "on" or "off" */
    rbk_buffer paths;        /* of const char * */
    rbk_status status;
    rbk_error *error;
} config_reader;

/* inih cuts long lines, and joins an indented line to the one above. So it is given each line only from the indent to
 * the `=`, and the value is taken from the whole line. */
static char *give_line(char *out, int room, void *user) {
    config_reader *self = user;
    if (!*self->next || self->status != RBK_OK)
        return NULL;
    self->next += strspn(self->next, BLANKS);
    size_t length = strcspn(self->next, "\n");
    self->line = rbk_arena_copy(&self->call->arena, self->next, length);
    self->next += length + (self->next[length] == '\n');
    self->number++;
    snprintf(out, (size_t)room - 2, "%.*s", (int)strcspn(self->line, "=:") + 1, self->line);
    return out;
}

/* A comment starts at a `;` or `#` that follows a blank, unless the value is in quotes. */
static const char *value_of(config_reader *self) {
    const char *start = self->line + strcspn(self->line, "=:") + 1;
    start += strspn(start, BLANKS);
    const char *end = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    if (end)
        return rbk_arena_copy(&self->call->arena, start + 1, (size_t)(end - start - 1));
    end = start;
    while (*end && !(strchr(";#", *end) && strchr(BLANKS, end[-1])))
        end++;
    while (end > start && strchr(BLANKS, end[-1]))
        end--;
    return rbk_arena_copy(&self->call->arena, start, (size_t)(end - start));
}

static rbk_status read_switch(config_reader *self, rbk_option flag, bool *is_on, rbk_error *error) {
    int32_t choice = 0;
    RBK_TRY(rbk_choices_pick("false true no yes off on 0 1", "value", flag.value, &choice, error));
    *is_on = choice % 2 == 1;
    flag.value = *is_on ? "on" : "off";

    rbk_options above = {RBK_ITEMS(self->switches, rbk_option), RBK_LENGTH(self->switches, rbk_option)};
    const char *earlier = rbk_option_text(above, flag.key);
    if (earlier && strcmp(earlier, flag.value) != 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' is %s here but %s above; remove one of the two lines",
                        flag.key + 2, flag.value, earlier);
    rbk_buffer_add(&self->switches, &flag, sizeof flag);
    return rbk_buffer_check(&self->switches, error);
}

static rbk_status read_entry(config_reader *self, const char *section, const char *key, rbk_error *error) {
    invocation *call = self->call;
    int32_t choice = 0;
    if (!*section)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' is in no section; put [%s] above it", key, call->command->name);
    RBK_TRY(rbk_choices_pick(call->command->name, "section", section, &choice, error));
    RBK_TRY(rbk_choices_pick(rbk_buffer_text(&self->keys), "key", key, &choice, error));
    rbk_option flag = {.value = value_of(self)};
    if (!*flag.value)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' has no value; give one, or remove the line", key);
    if (rbk_word_is(key, "path")) {
        rbk_buffer_add(&self->paths, (const void *)&flag.value, sizeof flag.value);
        return RBK_OK;
    }
    if (flag_is_switch(TEXT_OF(call, "--%s", key), &flag.key)) {
        bool is_on = false;
        RBK_TRY(read_switch(self, flag, &is_on, error));
        if (!is_on)
            return RBK_OK;
        flag.value = "";
    }
    /* Settings and margins are merged key by key, where the last one counts. */
    if (!flag_given(call, flag.key) || rbk_choices_find("set margin", key) >= 0)
        rbk_buffer_add(&self->flags, &flag, sizeof flag);
    return RBK_OK;
}

static int take_entry(void *user, const char *section, const char *key, const char *cut_value) {
    (void)cut_value;
    config_reader *self = user;
    self->status = read_entry(self, section, key, self->error);
    return self->status == RBK_OK;
}

static void list_keys(const command *which, rbk_buffer *keys) {
    rbk_buffer_print(keys, "path");
    for (const char *at = which->flags; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (strncmp(at, "--config", length) != 0)
            rbk_buffer_print(keys, " %.*s", (int)length - 2, at + 2);
        at += length;
    }
}

/* A copy that lasts as long as the invocation, or NULL. */
static void *keep(invocation *call, const rbk_buffer *items) {
    void *copy = items->failed ? NULL : rbk_arena_array(&call->arena, items->size + 1, 1);
    return copy ? memcpy(copy, rbk_buffer_text(items), items->size) : NULL;
}

static rbk_status merge(config_reader *self, rbk_error *error) {
    invocation *call = self->call;
    rbk_buffer_add(&self->flags, call->flags.items, (size_t)call->flags.count * sizeof(rbk_option));
    const rbk_option *flags = keep(call, &self->flags);
    const char *const *paths = (const char *const *)keep(call, &self->paths);
    if (!flags || !paths)
        return rbk_fail_memory(error);
    call->flags = (rbk_options){flags, RBK_LENGTH(self->flags, rbk_option)};
    if (call->words.count == 0)
        call->words = (rbk_names){paths, RBK_LENGTH(self->paths, const char *)};
    return RBK_OK;
}

static rbk_status parse(config_reader *self, const char *path, rbk_error *error) {
    list_keys(self->call->command, &self->keys);
    int faulty_line = ini_parse_stream(give_line, self, take_entry, self);
    RBK_TRY(merge(self, error)); /* even after a fault, for the sake of `bisect` */
    if (self->status != RBK_OK && faulty_line == self->number)
        return rbk_error_at(error, "%s:%d", path, faulty_line);
    if (faulty_line != 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s:%d: this line is neither [%s] nor KEY = VALUE", path, faulty_line,
                        self->call->command->name);
    return RBK_OK;
}

rbk_status config_file_apply(invocation *call, rbk_error *error) {
    const char *path = flag_given(call, "--config") ? flag_text(call, "--config") : "runback.ini";
    if (!flag_given(call, "--config") && !rbk_path_exists(path))
        return RBK_OK;
    rbk_buffer bytes = {0}, text = {0};
    rbk_status status = rbk_file_read(path, &bytes, error);
    if (status == RBK_OK)
        status = rbk_text_check_definition((rbk_file){path, rbk_buffer_bytes(&bytes)}, error);
    if (status == RBK_OK)
        status = rbk_text_decode((rbk_file){path, rbk_buffer_bytes(&bytes)}, &text, error);
    config_reader self = {.call = call, .next = rbk_buffer_text(&text), .error = error};
    if (status == RBK_OK)
        status = parse(&self, path, error);
    rbk_buffer_free(&self.keys);
    rbk_buffer_free(&self.flags);
    rbk_buffer_free(&self.switches);
    rbk_buffer_free(&self.paths);
    rbk_buffer_free(&bytes);
    rbk_buffer_free(&text);
    return status;
}
