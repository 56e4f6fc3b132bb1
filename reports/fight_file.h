/* The recordings that results point at. A name can come to mean another fight, so results keep each one's hash too. */
#pragma once

#include "reports/results.h"

typedef struct fight_facts {
    uint64_t hash;     /* of all its frames */
    int32_t first_hit; /* a frame, or 0 */
} fight_facts;

/* Reads the recording through. */
rbk_status fight_file_read(const char *path, fight_facts *facts, rbk_error *error);

/* Adds the recording's own bytes, even if it is in a zip. With more than `limit`, it fails with RBK_ERROR_LIMIT. */
rbk_status fight_file_load(const char *path, size_t limit, rbk_buffer *contents, rbk_error *error);

/* Puts the path, which may be NULL, under the key; and if it can be read, its hash under KEY_hash. */
void put_recording(json_t *object, const char *key, const char *path);
