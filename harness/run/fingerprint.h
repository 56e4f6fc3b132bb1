/* Fingerprints tell whether results that were made apart, in time or on other machines, are about the same thing. */
#pragma once

#include "import/table.h"
#include "run/tournament.h"

/* The game, its settings and its data, as an object with a key for each. */
rbk_status game_fingerprint(const tournament_rules *rules, json_t **fingerprint, rbk_error *error);

typedef struct agent_hashes {
    uint64_t fighting, predicting;
} agent_hashes;

/* Plays the agent against random buttons. A change to it, in a file or in code, nearly always shows. */
rbk_status agent_fingerprint(const rbk_agent_spec *spec, const rbk_game *game, agent_hashes *marks, rbk_error *error);

/* A hash of the value as it would be saved; null for NULL. */
json_t *json_fingerprint(const json_t *value);
/* A hash of a text file's words: comments, spacing and line endings don't count. Of any other file, its bytes. */
json_t *file_fingerprint(rbk_file file);
/* A hash of each session's actions and their contexts, however its file was saved. */
uint64_t table_fingerprint(const rbk_table *table);

/* The first key whose value differs, or NULL. */
const char *changed_key(json_t *now, json_t *then);
