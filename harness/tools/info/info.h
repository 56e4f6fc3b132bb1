/* `info`: what a recording holds, and how each side did. */
#pragma once

#include "reports/results.h"
#include "run/loaded_recording.h"
#include "run/move_table.h"

typedef struct info_side {
    double wins;
    int64_t matches, damage;
    int64_t attacks; /* the other side's, that it had to predict */
    estimate accuracy;
    move_table moves;
} info_side;

/* It lasts as long as the recording is loaded. */
typedef struct info_result {
    const rbk_header *header;
    const rbk_ending *ending;
    info_side sides[RBK_SIDES];
} info_result;

/* Reads the recording to its end. Free the result whatever this returns. */
rbk_status info_run(const loaded_recording *recording, info_result *result, rbk_error *error);
void info_result_free(info_result *result);
void info_put_json(const info_result *result, json_t *object);
