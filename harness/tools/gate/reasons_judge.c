/* Gives the result its reasons. They are no part of the verdict. */
#include "tools/gate/judge.h"

#include "tools/gate/live_totals.h"
#include "tools/gate/reasons_find.h"

enum { SEEDS_FOR_A_FAILURE = 32 }; /* with fewer, it is often unclear which moves a change is confined to */

static bool fights_differ(const judging *self) {
    live_selection all = {0, self->plan->opponent_count, self->pooled_seeds, UNIT_WIN_RATE, {CANDIDATE, BASELINE}};
    return live_add_up(self->plan, self->measured, all).differing != RBK_NOBODY;
}

/* Returns how many opponents are played, or 0 if they haven't yet played so many seeds. */
static int32_t opponents_played(const judging *self, int32_t seeds) {
    int32_t count = 0;
    for (int32_t i = 0; i < self->plan->opponent_count; i++) {
        if (self->plan->opponents[i].stale)
            continue;
        if (self->measured->opponents[i].count < seeds)
            return 0;
        count++;
    }
    return count;
}

/* A gate that has failed plays on until it can say why. */
static bool wants_more_seeds(const judging *self, int32_t look) {
    if (self->result->verdict != REGRESSION || self->plan->config->exact)
        return false;
    return self->result->reason_count == 0 || look_seeds(look) < SEEDS_FOR_A_FAILURE;
}

static void find_reasons(judging *self) {
    gate_result *result = self->result;
    int32_t looks = looks_within(gate_plan_seeds(self->plan));
    for (int32_t look = looks_within(self->pooled_seeds) - 1; look >= 0 && look < looks; look++) {
        int32_t opponents = opponents_played(self, look_seeds(look));
        if (opponents == 0) {
            self->request = (gate_request){.live_seeds = look_seeds(look)};
            return;
        }
        reason_list found = reasons_find(&self->measured->moves, look, opponents, result->arena);
        result->reasons = found.items;
        result->reason_count = found.losses;
        result->improvements = found.items ? found.items + found.losses : NULL;
        result->improvement_count = found.improvements;
        if (!wants_more_seeds(self, look))
            return;
    }
}

void judge_reasons(judging *self) {
    bool is_accepting = self->plan->config->judges_all;
    if (is_accepting || self->pooled_seeds == 0 || !fights_differ(self))
        return;
    if (self->measured->baseline_lacks_moves)
        gate_add_note(self->result, "No reasons can be given, as the baseline file doesn't say what became of each "
                                    "move. To get them, --accept the baseline's AI again.");
    else if (self->measured->moves.seeds)
        find_reasons(self);
}
