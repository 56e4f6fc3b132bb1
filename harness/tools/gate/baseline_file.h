/* The baseline as a file: an AI's results seed by seed, and the data that they were measured on, so that no old build
 * need be kept. docs/reference/json.md describes it. */
#pragma once

#include "run/ghosts/check.h"
#include "tools/gate/measurements.h"

#include <jansson.h>

enum { BASELINE_VERSION = 2 };

/* A seed's points are stored as one of these. */
#define POINT_DIGITS "0123456789abcdefghijklmnopqrstuvw"
_Static_assert(sizeof POINT_DIGITS == RBK_SIDES * WIN_POINTS * GATE_MAX_MATCHES + 2, "a digit for each score");

typedef struct stored_recording {
    const char *id, *file;
    int32_t side, frames;
    uint64_t hash; /* of the fight; 0 if it is not known */
    recording_scores scores;
} stored_recording;

typedef struct stored_opponent {
    const char *name;
    uint64_t fingerprint;
    rbk_names recording_ids; /* a ghost's */
    rbk_files files;         /* a persona's or a script's own; otherwise none */
    seed_score *seeds;
    int32_t seed_count;
    match_result *forecast; /* a ghost's, as in live_results */
    int32_t forecast_count;
    int64_t *moves; /* a table for each look within its seeds, as in reason_sums; or NULL */
} stored_opponent;

/* All zeroes if the file has no ghosts, or those of the first release. */
typedef struct stored_ghosts {
    const char *release;
    int32_t seeds; /* of each forecast */
    rbk_names recorded_ais;
    const ghost_check *check;
} stored_ghosts;

typedef struct baseline_file {
    json_t *json;    /* NULL if there is no file */
    int32_t version; /* version 1 has no damage, data, scenarios or fights' hashes, and fewer digests */
    const char *game;
    int32_t revision, matches;
    uint64_t first_seed;
    rbk_options settings;
    rbk_files data;
    stored_recording *recordings;
    stored_opponent *opponents;
    int32_t recording_count, opponent_count;
    stored_ghosts ghosts;
    table_shape moves_shape; /* zeroes if it has no sums of moves */
    rbk_names scenarios;     /* their files' names */
} baseline_file;

/* baseline_read.c. Start from zeroes, and close the file whatever this returns. */
rbk_status baseline_file_open(const char *path, rbk_arena *arena, baseline_file *file, rbk_error *error);
void baseline_file_close(baseline_file *file);
/* NULL if it has none of that name. */
const stored_opponent *baseline_file_opponent(const baseline_file *file, const char *name);
bool baseline_has_todays_ghosts(const baseline_file *file);
/* Returns false if the summary has no such figure. */
bool baseline_file_figure(const baseline_file *file, const char *name, double *value);

/* baseline_write.c. Stores the candidate's measurements, with the result's accepted figures as their summary. */
struct gate_plan;
struct gate_result;
rbk_status baseline_file_write(const struct gate_plan *plan, const gate_measurements *measured,
                               const struct gate_result *result, rbk_error *error);
