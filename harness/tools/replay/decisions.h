/* Decisions: an AI plays a recorded fight again, for as long as it chooses the recorded inputs. */
#ifndef RUNBACK_TOOLS_REPLAY_DECISIONS_H
#define RUNBACK_TOOLS_REPLAY_DECISIONS_H

#include "adapters/agent_spec.h"
#include "run/corpus.h"

typedef struct decision_difference {
    const char *path, *recorded_ai;
    int32_t frame;
    const char *recorded_input, *replayed_input;      /* in words */
    const rbk_thoughts *thoughts, *recorded_thoughts; /* the latter is NULL if the file holds none */
} decision_difference;

typedef struct decisions_file {
    const char *path;
    const decision_difference *difference; /* or NULL */
    bool stopped_at_gap;
} decisions_file;

typedef struct decisions_result {
    decisions_file *files;
    int32_t file_count;
    const decision_difference *first_difference; /* or NULL */
} decisions_result;

/* The result lasts as long as the arena. RBK_ERROR_USAGE or RBK_ERROR_VERSION means that this AI can't play these
 * recordings. */
rbk_status decisions_run(const rbk_agent_spec *ai, corpus recordings, rbk_arena *arena, decisions_result *result,
                         rbk_error *error);

#endif
