/* The gate's course: verify, then the recorded checks, the scenarios and live play. */
#include "tools/gate/trial.h"

#include "reports/shell_command.h"
#include "tools/scenario/scenario.h"
#include "tools/verify/verify.h"

#include <string.h>

static const struct usual_margin {
    const char *kind;
    double typed, per_unit; /* as --margin takes it, and how many of those make the check's unit */
} usual_margins[] = {{"pooled", 5, 100}, {"opponent", 20, 100}, {"shadow", 0.02, 1}, {"takeover", 0.5, 1}};

static rbk_status read_margin(const char *text, const char *check, double *margin, rbk_error *error) {
    int32_t thousandths = 0;
    RBK_TRY(rbk_word_thousandths(text, check, 0, 100000, &thousandths, error));
    *margin = thousandths / 1000.0;
    return RBK_OK;
}

double trial_margin(const trial *self, const char *check, const char *kind) {
    const struct usual_margin *usual = usual_margins;
    while (strcmp(usual->kind, kind) != 0)
        usual++;
    const char *own = rbk_option_text(self->config->margins, check),
               *text = own ? own : rbk_option_text(self->config->margins, kind);
    double margin = usual->typed;
    if (text)
        read_margin(text, check, &margin, &(rbk_error){0}); /* settle_margins has checked it */
    return margin / usual->per_unit;
}

static rbk_status settle_margins(trial *self, rbk_error *error) {
    const char **names = RBK_NEW(&self->arena, const char *, RBK_COUNT(usual_margins) + self->opponent_count);
    if (!names)
        return rbk_fail_memory(error);
    int32_t count = RBK_COUNT(usual_margins) + self->opponent_count;
    for (int32_t i = 0; i < count; i++)
        names[i] =
            i < RBK_COUNT(usual_margins) ? usual_margins[i].kind : self->opponents[i - RBK_COUNT(usual_margins)].name;
    for (int32_t i = 0; i < self->config->margins.count; i++) {
        const rbk_option *given = &self->config->margins.items[i];
        if (rbk_names_pick((rbk_names){names, count}, "check", given->key, &(int32_t){0}, error) != RBK_OK ||
            read_margin(given->value, given->key, &(double){0}, error) != RBK_OK)
            return rbk_error_at(error, "--margin");
    }
    json_t *margins = json_object();
    for (int32_t i = 0; i < RBK_COUNT(usual_margins); i++)
        put(margins, names[i], json_real(trial_margin(self, names[i], names[i])));
    put(self->results, "margins", margins);
    return RBK_OK;
}

void trial_enter_check(trial *self, json_t *check) {
    for (verdict outcome = self->outcome; outcome <= REGRESSION; outcome++)
        if (strcmp(get_text(check, "verdict"), verdict_name(outcome)) == 0)
            self->outcome = outcome;
    self->comparisons += strcmp(get_text(check, "kind"), "verify") != 0;
    put_item(self->results, "checks", check);
}

json_t *trial_add_check(trial *self, const char *name, const char *kind, verdict outcome, const char *message) {
    bool own_data = rbk_choices_find("verify shadow takeover", kind) >= 0;
    json_t *check =
        json_pack("{s:o,s:s,s:s,s:s,s:o}", "name", results_text(name), "kind", kind, "verdict", verdict_name(outcome),
                  "data", own_data ? "recorded" : "current", "message", results_text(message));
    trial_enter_check(self, check);
    return check;
}

void trial_note(trial *self, const char *note) {
    put_item(self->results, "notes", results_text(note));
}

void check_put_figures(json_t *check, const char *measured_in, const double values[CONTENDERS], estimate gap,
                       double margin) {
    json_object_update_new(check, json_pack("{s:s,s:f,s:f,s:o,s:f}", "unit", measured_in, "candidate",
                                            values[CANDIDATE], "baseline", values[BASELINE], "difference",
                                            results_estimate(gap), "margin", margin));
}

void check_put_watch(json_t *check, const char *path, int32_t frame) {
    rbk_buffer command = {0};
    command_add_watch(&command, path, frame);
    put_text(check, "recording", path);
    put_text(check, "watch", rbk_buffer_text(&command));
    rbk_buffer_free(&command);
}

/* Returns whether the recording is bit-exact. */
static bool verify_exhibit(trial *self, exhibit *item) {
    rbk_error error;
    verify_result row;
    const char *name = WORDS(self, "verify:%s", item->entry->path);
    item->playable = verify_file(item->entry->path, item->entry->offered, &row, &error) == RBK_OK;
    item->frames = row.frames;
    bool exact = item->playable && !row.mismatched;
    if (!item->playable)
        trial_add_check(self, name, "verify", INCONCLUSIVE, error.message);
    else if (!exact)
        check_put_watch(trial_add_check(self, name, "verify", REGRESSION, row.message), item->entry->path,
                        row.mismatch.frame);
    else if (!row.complete)
        put_item(self->results, "warnings", results_text(WORDS(self, "%s: %s", item->entry->path, row.message)));
    verify_result_free(&row);
    return exact;
}

/* Only its own game can verify it, so this just finds whether it is whole. */
static rbk_status read_exhibit(trial *self, const exhibit *item, rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(item->entry->path, &reader, error));
    while (rbk_reader_next(reader)) {
    }
    if (!rbk_reader_ending(reader)->complete)
        put_item(self->results, "warnings", results_text(rbk_reader_ending(reader)->fault));
    rbk_reader_close(reader);
    return RBK_OK;
}

static rbk_status check_verify(trial *self, rbk_error *error) {
    const corpus *all = &self->config->recordings;
    self->exhibits = RBK_NEW(&self->arena, exhibit, all->count);
    if (!self->exhibits)
        return rbk_fail_memory(error);
    int64_t frames = 0, sound = 0;
    int32_t foreign = 0;
    for (int32_t i = 0; i < all->count; i++) {
        exhibit *item = &self->exhibits[i];
        item->entry = &all->entries[i];
        item->known = true;
        if (item->entry->own_loop) {
            foreign++;
            RBK_TRY(read_exhibit(self, item, error));
            continue;
        }
        bool exact = verify_exhibit(self, item);
        sound += exact;
        frames += exact ? item->frames : 0;
    }
    if (foreign > 0)
        trial_note(self, WORDS(self,
                               "Only shadow is run on recordings of a game that keeps its own loop (%d here). The "
                               "other checks would need it plugged in with --game FILE.so.",
                               foreign));
    if (all->count > foreign)
        trial_add_check(self, "verify", "verify", self->outcome,
                        WORDS(self, "%d of %d recordings replay bit for bit (%.0f frames)", (int32_t)sound,
                              all->count - foreign, (double)frames));
    return RBK_OK;
}

static rbk_status size_up(trial *self, int32_t contender, rbk_error *error) {
    const tournament_rules *rules = &self->config->rules;
    rbk_agent *agent = NULL;
    RBK_TRY(rbk_agent_open(rules->catalog, self->specs[contender], rules->game, &agent, error));
    const char *lack = takeover_lack(rules->game, agent);
    if (self->config->recordings.count > 0 && !agent->api.predict)
        trial_note(self, WORDS(self, "Shadow is left out: %s makes no predictions.", agent->spec));
    if (!agent->api.act)
        trial_note(self, WORDS(self, "Takeover and live play are left out: %s only predicts.", agent->spec));
    else if (self->config->recordings.count > 0 && lack)
        trial_note(self, WORDS(self, "Takeover is left out for %s: it needs %s.", agent->spec, lack));
    bool lost =
        contender == BASELINE && ((agent->api.predict && !self->predicts && self->config->recordings.count > 0) ||
                                  (agent->api.act && !self->plays));
    if (lost)
        trial_add_check(self, "abilities", "abilities", INCONCLUSIVE, ABILITIES_DIFFER);
    self->predicts &= agent->api.predict != NULL;
    self->plays &= agent->api.act != NULL;
    self->takes_over &= !lack;
    rbk_agent_close(agent);
    return RBK_OK;
}

rbk_status check_scenarios(trial *self, rbk_error *error) {
    for (int32_t i = 0; i < self->config->scenarios.count; i++) {
        const gate_config *config = self->config;
        if (self->shards) {
            int32_t count = self->shards->count;
            trial_enter_check(self,
                              json_deep_copy(json_array_get(self->shards->extras[i % count], (size_t)(i / count))));
        }
        if (self->shards || !shard_holds(config->rules.shard, i))
            continue;
        scenario_outcome outcome = {0};
        rbk_agent_spec ai;
        RBK_TRY(rbk_agent_spec_parse(config->rules.catalog, config->ai, &self->arena, &ai, error));
        RBK_TRY(scenario_run(config->scenarios.items[i], &config->rules, &ai, config->folder, &self->arena, &outcome,
                             error));
        json_t *check = trial_add_check(self, WORDS(self, "scenario:%s", outcome.name), "scenario",
                                        outcome.holds ? PASS : REGRESSION, outcome.message);
        put_text(check, "file", config->scenarios.items[i]);
        if (outcome.recording)
            check_put_watch(check, outcome.recording, outcome.frame);
    }
    return RBK_OK;
}

static rbk_status prepare(trial *self, rbk_error *error) {
    const gate_config *config = self->config;
    for (int32_t contender = 0; contender < self->running; contender++)
        RBK_TRY(size_up(self, contender, error));
    if (config->baseline_is_file)
        RBK_TRY(baseline_open(self, error));
    RBK_TRY(check_verify(self, error));
    if (config->baseline_is_file && !config->accept)
        baseline_read_recordings(self);
    RBK_TRY(opponents_list(self, error));
    return settle_margins(self, error);
}

static rbk_status prepare_comparison(trial *self, rbk_error *error) {
    const gate_config *config = self->config;
    bool same = !config->baseline_is_file && strcmp(config->ai, config->baseline) == 0;
    put(self->results, "same_build", json_boolean(same));
    if (same)
        trial_note(
            self,
            "The candidate and the baseline are the same build with the same options and data, so they can't differ.");
    return config->baseline_is_file ? baseline_read_opponents(self, error) : RBK_OK;
}

static rbk_status conclude(trial *self, rbk_error *error) {
    if (self->comparisons == 0 && self->outcome == PASS)
        trial_add_check(self, "nothing", "nothing", INCONCLUSIVE,
                        "nothing about the AI was checked; give recordings in which the player attacks, scenarios, or "
                        "--vs personas");
    put_text(self->results, "verdict", verdict_name(self->outcome));
    return rbk_arena_check(&self->arena, error);
}

static rbk_status compare(trial *self, rbk_error *error) {
    self->tries = (self->opponent_count + 1) * rule_looks(GATE_FIRST_LOOK, self->config->max_seeds) +
                  rule_looks(TAKEOVER_FIRST_LOOK, TAKEOVER_SEEDS);
    RBK_TRY(check_shadow(self, error));
    RBK_TRY(check_takeover(self, error));
    RBK_TRY(check_scenarios(self, error));
    RBK_TRY(check_live(self, error));
    return conclude(self, error);
}

static rbk_status hold(trial *self, rbk_error *error) {
    const gate_config *config = self->config;
    put(self->results, "verdict", json_null()); /* so that it comes first */
    put_text(self->results, "ai", config->ai);
    put_text(self->results, "baseline", config->baseline);
    put(self->results, "exact", json_boolean(config->exact));
    put(self->results, "checks", json_array());
    put(self->results, "notes", json_array());
    RBK_TRY(prepare(self, error));
    if (!config->accept) {
        RBK_TRY(prepare_comparison(self, error));
        return config->rules.shard.count > 0 ? trial_run_shard(self, error) : compare(self, error);
    }
    if (self->outcome != REGRESSION)
        RBK_TRY(baseline_accept(self, error));
    else
        trial_note(self, "Nothing was accepted, because a recording fails to verify.");
    return conclude(self, error);
}

static void trial_free(trial *self) {
    for (int32_t i = 0; i < self->opponent_count; i++)
        json_decref(self->opponents[i].sources);
    json_decref(self->stored);
    rbk_arena_free(&self->arena);
}

rbk_status gate_run(const gate_config *config, json_t *results, rbk_error *error) {
    trial self = {.config = config,
                  .results = results,
                  .specs = {config->ai, config->baseline},
                  .running = config->baseline_is_file ? 1 : CONTENDERS,
                  .predicts = true,
                  .plays = true,
                  .takes_over = true};
    rbk_status status = hold(&self, error);
    trial_free(&self);
    return status;
}

rbk_status gate_merge(shard_set *set, gate_config *config, json_t *results, rbk_error *error) {
    rbk_catalog catalog = *config->rules.catalog;
    catalog.data_folder = json_string_value(json_object_get(set->plan, "--data"));
    config->rules = set->rules;
    config->rules.catalog = &catalog;
    trial self = {.config = config, .results = results, .shards = set};
    rbk_status status = trial_read_shards(&self, config, set, error);
    if (status == RBK_OK)
        status = compare(&self, error);
    trial_free(&self);
    config->rules.catalog = NULL;
    return status;
}
