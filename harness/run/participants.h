/* Tells apart the participants of playtests, whose names may be the same or missing. */
#pragma once

#include "run/corpus.h"

/* Fills in the entry's `participant` and `part`. */
void participant_read(corpus_entry *entry, const rbk_header *header, rbk_arena *arena);

/* Leaves each participant with one `player`, which no other participant has. It reorders the entries. */
rbk_status participants_name(corpus *all, rbk_arena *arena, rbk_error *error);
