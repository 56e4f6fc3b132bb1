#include "view/play/journal.h"

#include <stdlib.h>
#include <string.h>

enum { FLAG_DOWN = 1, FLAG_REPEAT = 2, FLAG_SHIFT = 4 };
enum { MOST_FRAMES = 3600 }; /* on one line, so that a damaged number can't stall the replay */

void journal_add_frame(journal *self) {
    if (self && ++self->frames == MOST_FRAMES)
        journal_flush(self);
}

void journal_add_event(journal *self, const input_event *event) {
    if (!self || event->kind >= INPUT_MOUSE_BUTTON)
        return;

    int flags = (event->down ? FLAG_DOWN : 0) | (event->repeat ? FLAG_REPEAT : 0) | (event->shift ? FLAG_SHIFT : 0);
    rbk_buffer_print(&self->text, "%d %d %d %d %d %d %d\n", self->frames, (int)event->kind, event->code, event->label,
                     event->pad, event->amount, flags);
    self->frames = 0;
}

void journal_flush(journal *self) {
    if (self && self->frames > 0)
        journal_add_event(self, &(input_event){.kind = INPUT_NONE, .pad = RBK_NOBODY});
}

static size_t line_after(const char *text, size_t at) {
    at += strcspn(text + at, "\n");
    return at + (text[at] == '\n');
}

/* Moves `*at` on to the next line of that kind. False if there is none. */
static bool find_line(journal *self, size_t *at, bool value) {
    const char *text = rbk_buffer_text(&self->text);
    while (text[*at] && (text[*at] == '=') != value)
        *at = line_after(text, *at);
    return text[*at] != '\0';
}

const char *journal_value(journal *self, const char *fresh, rbk_arena *arena) {
    if (!self)
        return fresh;
    if (!find_line(self, &self->next_value, true)) {
        rbk_buffer_print(&self->text, "=%s\n", fresh);
        self->next_value = self->text.size;
        return fresh;
    }

    const char *text = rbk_buffer_text(&self->text), *value = text + self->next_value + 1;
    self->next_value = line_after(text, self->next_value);
    return rbk_arena_copy(arena, value, strcspn(value, "\n"));
}

bool journal_has_event(journal *self) {
    return find_line(self, &self->next_event, false);
}

static bool read_number(const char **at, int32_t low, int32_t high, int32_t *number) {
    char *end = NULL;
    long value = strtol(*at, &end, 10);
    bool sound = end != *at && value >= low && value <= high;
    *number = sound ? (int32_t)value : 0;
    *at = end;
    return sound;
}

rbk_status journal_read_event(journal *self, int32_t *frames_before, input_event *event, rbk_error *error) {
    const char *text = rbk_buffer_text(&self->text), *at = text + self->next_event;
    int32_t kind = 0, flags = 0;
    *event = (input_event){0};
    bool sound = read_number(&at, 0, MOST_FRAMES, frames_before) && read_number(&at, 0, INPUT_STICK_Y, &kind) &&
                 read_number(&at, RBK_NOBODY, KEY_COUNT - 1, &event->code) &&
                 read_number(&at, 0, KEY_COUNT - 1, &event->label) &&
                 read_number(&at, RBK_NOBODY, RBK_SIDES - 1, &event->pad) && read_number(&at, -1, 1, &event->amount) &&
                 read_number(&at, 0, FLAG_DOWN | FLAG_REPEAT | FLAG_SHIFT, &flags) && *at == '\n';
    if (!sound)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the stored progress is damaged at byte %zu", self->next_event);

    event->kind = (input_kind)kind;
    event->down = flags & FLAG_DOWN;
    event->repeat = flags & FLAG_REPEAT;
    event->shift = flags & FLAG_SHIFT;
    self->next_event = line_after(text, self->next_event);
    return RBK_OK;
}
