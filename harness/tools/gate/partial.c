#include "tools/gate/partial.h"

#include "reports/results.h"
#include "tools/gate/live_totals.h"

#include <runback/fixed.h>

static json_t *opponent_json(const gate_plan *plan, const gate_measurements *measured, int32_t index, int32_t seeds) {
    live_selection part = {index, index + 1, seeds, UNIT_WIN_RATE, {[CANDIDATE] = CANDIDATE, [BASELINE] = BASELINE}};
    live_totals totals = live_add_up(plan, measured, part);
    gate_check figures = live_figures(plan->findings.arena, part, &totals);

    json_t *row = json_object();
    put_text(row, "name", plan->opponents[index].name);
    put_number(row, "seeds", seeds);
    put(row, "win_rate", results_estimate(figures.own));
    put(row, "difference", has_band(plan->config) ? json_null() : results_estimate(figures.difference));
    return row;
}

void gate_note_finished(const gate_plan *plan, const gate_measurements *measured, gate_result *result) {
    for (int32_t i = 0; measured->opponents && i < plan->opponent_count; i++) {
        int32_t seeds = plan->opponents[i].stale ? 0 : measured->opponents[i].count;
        if (plays_against_file(plan))
            seeds = rbk_min(seeds, plan->opponents[i].stored_seeds);
        if (seeds == 0)
            continue;
        if (!result->finished_opponents)
            result->finished_opponents = json_array();
        json_array_append_new(result->finished_opponents, opponent_json(plan, measured, i, seeds));
        result->finished_seeds = rbk_max(result->finished_seeds, seeds);
    }
}
