/* Shadow: an AI watches recorded play, predicting each action before it learns of it. */
#ifndef RUNBACK_TOOLS_PREDICT_SHADOW_H
#define RUNBACK_TOOLS_PREDICT_SHADOW_H

#include "adapters/agent_spec.h"
#include "import/table.h"
#include "run/corpus.h"

/* One AI through one recording. The card is the caller's to free. If the recording stops short, the reason is added
 * to `warning`, unless that is NULL. */
rbk_status shadow_recording(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, scorecard *card,
                            rbk_buffer *warning, rbk_error *error);

/* One AI through an action table, with a card for each of its sessions. */
rbk_status shadow_table(const rbk_agent_spec *ai, const rbk_table *table, uint64_t seed, scorecard *cards,
                        rbk_error *error);

#endif
