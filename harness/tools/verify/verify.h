/* `verify`: does a recording still replay bit for bit? */
#pragma once

#include "run/loaded_recording.h"
#include "tools/verify/difference.h"

typedef struct verify_config {
    rbk_names paths;
    const rbk_game_api *offered; /* the game given with --game, or NULL */
    int32_t jobs;
    bool all_fields; /* play on after a mismatch, to find the fields that differ only later */
} verify_config;

typedef struct verify_result {
    const char *path; /* the caller's */
    bool usable;      /* if not, only the message is set */
    bool ok;          /* it is complete, and has no mismatch */
    bool is_copy;     /* it is ok, and so is an earlier file with its id; only verify_files sets this */
    const char *message;
    const char *id;
    bool complete;
    int32_t frames, gaps;
    int32_t unchecked_frames; /* after a gap, where an instance had no saved state to go on from */
    uint64_t hash;
    bool mismatched;
    difference mismatch; /* the recorded value, then the replayed; in a lean recording, only its earliest frame */
    int32_t mismatch_last_frame;
    difference
        *fields; /* each that differs, where it first does: on the mismatch's frame, or later under `all_fields` */
    int32_t field_count;
    rbk_arena arena;
} verify_result;

/* Plays the recorded inputs again. It fails only if the file can't be used at all. Free the result whatever this
 * returns. */
rbk_status verify_file(const char *path, const rbk_game_api *offered, verify_result *result, rbk_error *error);
/* The same for a recording that is open with its game, and unread. */
rbk_status verify_loaded(const loaded_recording *recording, verify_result *result, rbk_error *error);
/* Fills in a result for each path. An unusable file is a result too. */
rbk_status verify_files(const verify_config *config, verify_result *results, rbk_error *error);
void verify_result_free(verify_result *result);
