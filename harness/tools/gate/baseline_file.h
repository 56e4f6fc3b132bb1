/* The baseline as a file: an AI's results, seed by seed, so that no old build need be kept. docs/reference/json.md
 * lists its keys. */
#pragma once

#include "tools/gate/measurements.h"

#include <jansson.h>

typedef struct baseline_file {
    json_t *json; /* NULL if there is no file */
} baseline_file;

typedef struct stored_recording {
    int32_t side, frames;
    recording_scores scores;
} stored_recording;

typedef struct stored_opponent {
    uint64_t fingerprint;
    int32_t seeds;
    const json_t *recordings;
} stored_opponent;

rbk_status baseline_file_open(const char *path, bool may_be_absent, baseline_file *file, rbk_error *error);
void baseline_file_close(baseline_file *file);

/* Those that return a bool give false if the file holds no such thing. */
bool baseline_file_recording(const baseline_file *file, const char *id, stored_recording *recording);
int32_t baseline_file_recording_count(const baseline_file *file);
bool baseline_file_opponent(const baseline_file *file, const char *name, stored_opponent *opponent);
bool stored_ghost_is_made_of(const stored_opponent *ghost, rbk_names recording_ids);
bool baseline_file_figure(const baseline_file *file, const char *name, double *value);
/* Fills in the baseline's score on each of an opponent's seeds, up to --max-seeds. */
rbk_status baseline_file_seeds(const baseline_file *file, const gate_config *config, const char *name, live_seed *seeds,
                               rbk_error *error);
/* Names the first setting or data file that is not as it was accepted, or gives NULL. */
rbk_status baseline_file_game_change(const baseline_file *file, const tournament_rules *rules, rbk_arena *arena,
                                     const char **changed, rbk_error *error);

/* Stores the candidate's measurements, with the result's accepted figures as their summary. */
struct gate_plan;
struct gate_result;
rbk_status baseline_file_write(const struct gate_plan *plan, const gate_measurements *measured,
                               const struct gate_result *result, rbk_error *error);
