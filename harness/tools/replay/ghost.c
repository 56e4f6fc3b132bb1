#include "tools/replay/replay.h"

#include "run/ghosts/warnings.h"
#include "run/text_list.h"

#include <runback/fixed.h>

#include <math.h>
#include <string.h>

enum {
    USUAL_SEEDS = 100,
    USUAL_SEEDS_IN_ALL = 1000, /* shared out where the players are many */
    LEAST_USUAL_SEEDS = 4,
    LIKENESS_SEEDS = 25, /* thousands of attacks, which is plenty for a mix */
};

typedef struct ghost_test {
    const ghost_config *config;
    const ghost_set *set;
    ghost_result *result;
    ghost_series *series; /* for each player, the AI's; and then for each, the one that likeness is measured in */
    attack_mix *attacks;  /* each ghost's */
    int32_t players;      /* that are reported: all, unless an agent failed */
    rbk_arena *arena;
} ghost_test;

static bool same_ai(const recorded_session *a, const recorded_session *b) {
    return strcmp(a->ai->label, b->ai->label) == 0;
}

/* A recording of the AI that the player faced most often. */
static const recorded_session *usual_recording(const ghost_set_player *player) {
    const recorded_session *usual = player->recordings;
    for (int64_t i = 0, most = 0; i < player->sessions; i++) {
        int64_t count = 0;
        for (int64_t j = i; j < player->sessions; j++)
            count += same_ai(&player->recordings[i], &player->recordings[j]);
        if (count > most) {
            most = count;
            usual = &player->recordings[i];
        }
    }
    return usual;
}

/* The player's, by session. */
static estimate real_win_rate(const ghost_set_player *player, const recorded_session *usual) {
    tally wins = {0};
    for (int64_t i = 0; i < player->sessions; i++) {
        const match_totals *results = &player->recordings[i].results;
        if (same_ai(&player->recordings[i], usual))
            tally_add(&wins, WIN_POINTS * results->matches - results->points, WIN_POINTS * results->matches);
    }
    return measure_estimate(&wins, WIN_RATE);
}

static estimate opponents_rate(estimate rate) {
    return (estimate){rate.known, rate.collapsed, 1 - rate.value, 1 - rate.high, 1 - rate.low};
}

/* What a player throws depends on the opponent, so the ghost faces the one that they did where it can. */
static ghost_series likeness_series(const ghost_test *self, int32_t index) {
    const ghost_set_player *player = &self->set->players[index];
    const recorded_session *usual = usual_recording(player);
    const recorded_ai *ai = usual->ai;
    int32_t seeds = rbk_min(rbk_max(self->result->seeds / 4, 2), LIKENESS_SEEDS);
    ghost_series series = ghost_series_for(player, ai->spec ? ai->spec : self->config->ai, &self->config->set.rules,
                                           rbk_min(seeds, self->result->seeds));
    series.memory_of = ai->has_memory ? usual->entry : NULL;
    series.attacks = &self->attacks[index];
    return series;
}

static rbk_status play(ghost_test *self, rbk_error *error) {
    const tournament_rules *rules = &self->config->set.rules;
    int32_t players = self->set->player_count;
    self->series = RBK_NEW(self->arena, ghost_series, 2 * players);
    self->attacks = RBK_NEW(self->arena, attack_mix, players);
    RBK_TRY(rbk_arena_check(self->arena, error));
    for (int32_t i = 0; i < players; i++) {
        self->attacks[i] = attack_mix_empty(rules->game->info, self->arena);
        self->series[i] = ghost_series_for(&self->set->players[i], self->config->ai, rules, self->result->seeds);
        if (!self->config->saved)
            self->series[players + i] = likeness_series(self, i);
    }
    return ghost_series_play(rules, self->series, self->config->saved ? players : 2 * players, self->arena, error);
}

static const char *keep(const ghost_test *self, const char *text) {
    return rbk_arena_print(self->arena, "%s", text);
}

static void add_likeness(const ghost_test *self, int32_t index, ghost_row *row) {
    const ghost_set_player *player = &self->set->players[index];
    const recorded_session *usual = usual_recording(player);
    const ghost_series *likeness = &self->series[self->set->player_count + index];
    row->recorded_ai = keep(self, usual->ai->agent && !usual->ai->is_tagged ? usual->ai->agent : usual->ai->label);
    row->overlap_against = keep(self, likeness->ai->text);
    row->player_win_rate = real_win_rate(player, usual);
    row->attack_overlap = attack_mix_action_overlap(&player->attacks, &self->attacks[index]);
    row->range_overlap = attack_mix_range_overlap(&player->attacks, &self->attacks[index]);

    ghost_sample against_recorded = ghost_series_sample(likeness, player->number);
    row->ran_recorded_ai = usual->ai->spec != NULL;
    if (row->ran_recorded_ai)
        row->ghost_win_rate = opponents_rate(ghost_forecast_uncorrected(&against_recorded, 1).win_rate);
}

static ghost_row player_row(const ghost_test *self, const ghost_errors *errors, const ghost_sample *sample,
                            int32_t index) {
    const ghost_set_player *player = &self->set->players[index];
    ghost_row row = {.name = player->name,
                     .ghost = keep(self, ghost_portable_spec(self->set, player, self->arena).text),
                     .sessions = player->sessions,
                     .frames = player->frames,
                     .first_seed = self->series[index].first_seed,
                     .side = self->series[index].side,
                     .forecast = ghost_forecast_of(errors, sample, 1),
                     .uncorrected = ghost_forecast_uncorrected(sample, 1),
                     .attack_overlap = NAN,
                     .range_overlap = NAN};
    if (!self->config->saved)
        add_likeness(self, index, &row);
    return row;
}

static rbk_status forecast(ghost_test *self, rbk_error *error) {
    ghost_result *result = self->result;
    int32_t players = self->players;
    ghost_sample *samples = RBK_NEW(self->arena, ghost_sample, players);
    result->players = RBK_NEW(self->arena, ghost_row, players);
    RBK_TRY(rbk_arena_check(self->arena, error));

    ghost_errors errors = ghost_errors_of(&result->check.evidence);
    for (int32_t i = 0; i < players; i++) {
        samples[i] = ghost_series_sample(&self->series[i], self->set->players[i].number);
        result->players[result->player_count++] = player_row(self, &errors, &samples[i], i);
    }
    result->forecast = ghost_forecast_of(&errors, samples, players);
    result->uncorrected = ghost_forecast_uncorrected(samples, players);
    result->units = players == 1 ? result->seeds : players;
    return RBK_OK;
}

static void add_warnings(const ghost_test *self) {
    const ghost_set_config *config = &self->config->set;
    ghost_result *result = self->result;
    ghost_set_add_doubts(self->set, config->rules.game->info->frame_rate, &result->warnings, self->arena);
    const char *length = ghost_length_doubt(self->set, config->rules.matches, self->arena);
    if (length)
        text_list_add(&result->warnings, length, self->arena);
    result->action_changes =
        ghost_action_changes_since(self->set->model->action_names, config->rules.game, self->arena);
}

static rbk_status conclude(ghost_test *self, rbk_error *error) {
    const ghost_config *config = self->config;
    if (config->saved)
        self->result->check = config->saved->check;
    else
        RBK_TRY(ghost_check_run(&config->set, self->set, self->arena, &self->result->check, error));
    RBK_TRY(forecast(self, error));
    add_warnings(self);
    return rbk_arena_check(self->arena, error);
}

/* Every player must have the same seeds. So it keeps the players before the failure; or if that is in the first, the
 * seeds before it. */
static void keep_finished(ghost_test *self) {
    ghost_result *result = self->result;
    int32_t planned = self->set->player_count, players = 0, seeds = self->series[0].finished_seeds;
    while (players < planned && self->series[players].finished_seeds == result->seeds)
        players++;
    if (seeds == 0 || players == planned)
        return;
    const char *finished =
        players > 0 ? rbk_arena_print(self->arena, "%d of %d ghosts", players, planned)
                    : rbk_arena_print(self->arena, "%d of %d seeds against the first ghost", seeds, result->seeds);
    self->players = rbk_max(players, 1);
    result->seeds = self->series[0].seeds = seeds;

    rbk_error ignored; /* the first failure is the one to report */
    for (int32_t i = 0; !self->config->saved && i < self->players; i++)
        self->series[planned + i] = likeness_series(self, i);
    bool has_likeness = self->config->saved || ghost_series_play(&self->config->set.rules, self->series + planned,
                                                                 self->players, self->arena, &ignored) == RBK_OK;
    if (has_likeness && conclude(self, &ignored) == RBK_OK)
        result->finished = finished;
}

static rbk_status try_ghosts(ghost_test *self, rbk_error *error) {
    const ghost_config *config = self->config;
    int32_t usual_seeds = rbk_clamp(USUAL_SEEDS_IN_ALL / self->set->player_count, LEAST_USUAL_SEEDS, USUAL_SEEDS);
    self->result->seeds = config->seeds > 0 ? config->seeds : usual_seeds;
    self->players = self->set->player_count;
    rbk_status status = play(self, error);
    if (status == RBK_OK)
        return conclude(self, error);
    if (status == RBK_ERROR_AGENT)
        keep_finished(self);
    return status;
}

rbk_status ghost_run(const ghost_config *config, rbk_arena *arena, ghost_result *result, rbk_error *error) {
    *result = (ghost_result){0};
    ghost_test test = {.config = config, .result = result, .arena = arena};
    if (config->saved) {
        test.set = &config->saved->set;
        return try_ghosts(&test, error);
    }

    ghost_set set;
    test.set = &set;
    rbk_status status = ghost_set_fit(&config->set, &set, error);
    if (status == RBK_OK)
        status = try_ghosts(&test, error);
    ghost_set_free(&set);
    return status;
}
