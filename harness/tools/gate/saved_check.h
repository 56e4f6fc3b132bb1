/* The ghosts' check in full, as a baseline file and a shard's plan hold it. */
#pragma once

#include "run/ghosts/check.h"

json_t *saved_check_json(const ghost_check *check);
/* NULL if it is not as it was written, or if memory ran out. It borrows nothing from the JSON. */
const ghost_check *saved_check_read(const json_t *saved, rbk_arena *arena);

/* The list of texts under the key, copied. */
rbk_names saved_texts_read(const json_t *object, const char *key, rbk_arena *arena);
