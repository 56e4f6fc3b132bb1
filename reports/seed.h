/* Seeds as text and in JSON. A seed has 64 bits, which is more than a double or jansson's integer holds. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* These leave `seed` alone unless they return true. */
bool seed_from_text(const char *text, uint64_t *seed);
bool seed_from_json(const json_t *value, uint64_t *seed);

/* A number; from 2^63, a string of digits. */
json_t *seed_json(uint64_t seed);
