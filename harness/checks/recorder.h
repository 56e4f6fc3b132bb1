/* Plays a session with no window and records it. */
#ifndef RUNBACK_CHECKS_RECORDER_H
#define RUNBACK_CHECKS_RECORDER_H

#include "checks/scorecard.h"

#include <runback/recording.h>

typedef struct recorder_config {
    const rbk_catalog *catalog;
    const rbk_game *game;
    const char *agents[RBK_SIDES];
    uint64_t seed;
    int32_t matches, frames; /* it stops at whichever comes first, or at an interrupt */
    rbk_writer_config file;
    bool lean;
    const char *players[RBK_SIDES]; /* or NULL */
    rbk_options tags;
    const char *memory_paths[RBK_SIDES]; /* where to save what each agent learned, or NULL */
} recorder_config;

/* `score` starts from zeroes and is the caller's to free. */
rbk_status recorder_run(const recorder_config *config, rbk_ending *ending, scorer *score, rbk_error *error);

#endif
