/* Decisions: an AI plays a recorded fight again, for as long as it chooses the recorded inputs. */
#ifndef RUNBACK_TOOLS_REPLAY_DECISIONS_H
#define RUNBACK_TOOLS_REPLAY_DECISIONS_H

#include "reports/results.h"
#include "run/corpus.h"

/* Fills in `same`, `first_difference` and `files`. RBK_ERROR_USAGE or RBK_ERROR_VERSION means that this AI can't play
 * these recordings. */
rbk_status decisions_run(const rbk_catalog *catalog, const char *ai, corpus recordings, json_t *results,
                         rbk_error *error);

#endif
