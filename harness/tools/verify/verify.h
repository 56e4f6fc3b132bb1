/* `verify` and `diff`: is a recording still bit-exact, and where do two first differ? */
#ifndef RUNBACK_TOOLS_VERIFY_VERIFY_H
#define RUNBACK_TOOLS_VERIFY_VERIFY_H

#include "reports/results.h"
#include "run/loaded_recording.h"

/* Plays the recorded inputs again, and fills in a row: `path`, `ok`, `complete`, `frames`, `hash`, `mismatch` and a
 * `message`. It fails only if the file can't be used at all. */
rbk_status verify_file(const char *path, const rbk_game_api *offered, json_t *row, rbk_error *error);

/* Fills in `same`, `first_difference` and the `headers` that differ. */
rbk_status diff_files(const char *const paths[2], const rbk_game_api *offered, json_t *results, rbk_error *error);

/* A field's value as JSON. */
json_t *field_json(const rbk_field *field, int32_t value);

#endif
