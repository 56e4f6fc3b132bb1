#include "tools/gate/margins.h"

static const struct {
    const char *name;
    double usual;    /* as --margin takes it */
    double per_unit; /* how many of those make the check's unit */
} margins[MARGIN_COUNT] = {
    [MARGIN_POOLED] = {"pooled", 5, 100},   [MARGIN_OPPONENT] = {"opponent", 20, 100},
    [MARGIN_SHADOW] = {"shadow", 0.02, 1},  [MARGIN_TAKEOVER] = {"takeover", 0.5, 1},
    [MARGIN_BALANCE] = {"balance", 5, 100}, /* of all the damage in the baseline's matches */
};

const char *margin_name(margin_kind kind) {
    return margins[kind].name;
}

static rbk_status parse_margin(const char *text, const char *check, int32_t *thousandths, rbk_error *error) {
    return rbk_word_thousandths(text, check, 0, 100000, thousandths, error);
}

static rbk_status check_given(gate_plan *plan, rbk_error *error) {
    rbk_names names = {.count = MARGIN_COUNT + plan->opponent_count};
    const char **items = RBK_NEW(plan->findings.arena, const char *, names.count);
    if (!items)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < names.count; i++)
        items[i] = i < MARGIN_COUNT ? margins[i].name : plan->opponents[i - MARGIN_COUNT].name;
    names.items = items;

    rbk_options given = plan->config->margins;
    for (int32_t i = 0; i < given.count; i++) {
        RBK_TRY(rbk_names_pick(names, "check", given.items[i].key, &(int32_t){0}, error));
        RBK_TRY(parse_margin(given.items[i].value, given.items[i].key, &(int32_t){0}, error));
    }
    return RBK_OK;
}

/* Leaves the margin alone unless --margin names this check. */
static void apply_given(const gate_plan *plan, const char *check, margin_kind kind, double *margin) {
    const char *text = rbk_option_text(plan->config->margins, check);
    int32_t thousandths = 0;
    if (text && parse_margin(text, check, &thousandths, &(rbk_error){0}) == RBK_OK)
        *margin = thousandths / 1000.0 / margins[kind].per_unit;
}

static void note_unused(gate_plan *plan) {
    gate_result *findings = &plan->findings;
    rbk_options given = plan->config->margins;
    for (int32_t i = 0; i < given.count; i++) {
        bool is_recorded = rbk_choices_find("shadow takeover", given.items[i].key) >= 0;
        const char *note = RESULT_TEXT(findings, "--margin %s is not used under --band.", given.items[i].key);
        bool is_used = is_recorded && findings->ais[BASELINE];
        if (!is_used && rbk_names_find(findings->caveats, note) < 0)
            gate_add_caveat(findings, note);
    }
}

rbk_status plan_margins(gate_plan *plan, rbk_error *error) {
    /* The comparison before --accept may lack an opponent that is new. */
    if (!plan->config->judges_all && check_given(plan, error) != RBK_OK)
        return rbk_error_at(error, "--margin");
    if (has_band(plan->config))
        note_unused(plan);

    double *settled = plan->findings.margins;
    for (margin_kind kind = 0; kind < MARGIN_COUNT; kind++) {
        settled[kind] = margins[kind].usual / margins[kind].per_unit;
        apply_given(plan, margins[kind].name, kind, &settled[kind]);
    }
    for (int32_t i = 0; i < plan->opponent_count; i++) {
        plan->opponents[i].margin = settled[MARGIN_OPPONENT];
        apply_given(plan, plan->opponents[i].name, MARGIN_OPPONENT, &plan->opponents[i].margin);
    }
    return RBK_OK;
}
