/* All that `play` takes from outside: input events, the frames that pass between them, and values such as dates and
 * ids. Going through a journal again rebuilds the menus, the sessions, the AIs' memories and the recordings.
 *
 * It is text, which only the build that wrote it need read. A line is "FRAMES KIND CODE LABEL PAD AMOUNT FLAGS" for an
 * event and the frames before it, or "=VALUE". */
#pragma once

#include "view/input.h"

/* Start from zeroes, or with the text of an earlier journal. The calls that add to it do nothing with NULL. */
typedef struct journal {
    rbk_buffer text;
    int32_t frames;                /* since the last line */
    size_t next_event, next_value; /* how far the text has been gone through, for each kind of line */
} journal;

void journal_add_frame(journal *self);
/* Leaves out the mouse, which `play` doesn't use. */
void journal_add_event(journal *self, const input_event *event);
/* Puts the frames since the last event into the text. */
void journal_flush(journal *self);

/* The next of the earlier journal's values, in the arena. Once they are used up it adds `fresh`, and gives that. */
const char *journal_value(journal *self, const char *fresh, rbk_arena *arena);

/* Whether the text has an event that journal_read_event hasn't given. */
bool journal_has_event(journal *self);
rbk_status journal_read_event(journal *self, int32_t *frames_before, input_event *event, rbk_error *error);
