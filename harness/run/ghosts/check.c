#include "run/ghosts/check.h"

#include "import/table.h"

#include <runback/fixed.h>

#include <stdlib.h>
#include <string.h>

enum {
    MATCH_FOLDS = 4, /* it divides 64, as a source's `held_out` repeats every 64 matches */
    MOST_AI_FOLDS = 8,
    ENOUGH_STAND_INS = 8, /* players of an AI, for other players' ghosts to say more about it than about them */
    FRAME_BUDGET = 3000000,
    INSTANCE_FRAME_BUDGET = 250000, /* an emulator takes minutes over these */
    WANTED_MATCHES = 600,           /* forecast in all */
    WANTED_REPEATS = 4,             /* of each recording, however many there are */
    MOST_REPEATS = 40,
};

/* A recording's part in the check. */
typedef struct checked_session {
    int32_t ai, point;   /* both RBK_NOBODY if it can't be forecast */
    int64_t first_match; /* its place in the turn by which matches are dealt to folds */
} checked_session;

typedef struct checking {
    const ghost_set_config *config;
    const ghost_set *set;
    ghost_check *check;
    checked_session *sessions; /* one for each of the set's recordings */
    int32_t repeats;           /* how often each is played again */
    rbk_arena *arena;
} checking;

static bool can_forecast(const recorded_session *session) {
    return session->ai->spec && session->results.matches > 0;
}

static int by_text(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

/* The sorted labels of the recordings that can be forecast; or of those whose AI can't be run. */
static rbk_names list_labels(const checking *self, bool forecast) {
    rbk_dictionary labels = {0};
    for (int32_t i = 0; i < self->set->recording_count; i++) {
        const recorded_session *session = &self->set->recordings[i];
        bool is_unrun = !session->ai->spec && (session->ai->agent || session->ai->is_tagged);
        if (forecast ? can_forecast(session) : is_unrun)
            self->arena->failed |= rbk_dictionary_add(&labels, session->ai->label, self->arena) < 0;
    }
    rbk_names found = rbk_dictionary_names(&labels);
    const char **sorted = RBK_NEW(self->arena, const char *, found.count);
    for (int32_t i = 0; sorted && i < found.count; i++)
        sorted[i] = found.items[i];
    rbk_dictionary_free(&labels);
    if (!sorted)
        return (rbk_names){0};
    qsort((void *)sorted, (size_t)found.count, sizeof *sorted, by_text);
    return (rbk_names){sorted, found.count};
}

static int32_t find_label(rbk_names sorted, const char *label) {
    const char *const *found = (const char *const *)bsearch((const void *)&label, (const void *)sorted.items,
                                                            (size_t)sorted.count, sizeof label, by_text);
    return (int32_t)(found - sorted.items);
}

static void add_totals(match_totals *sum, const match_totals *more) {
    sum->matches += more->matches;
    sum->points += more->points;
    sum->balance += more->balance;
    sum->damage += more->damage;
    bool fits = more->balance_squares < INT64_MAX / 2 - sum->balance_squares;
    sum->balance_squares = fits ? sum->balance_squares + more->balance_squares : INT64_MAX / 2;
}

/* Makes a point for each AI that the player faced, with what really happened. */
static void add_points(checking *self, const ghost_set_player *player) {
    ghost_evidence *evidence = &self->check->evidence;
    int32_t first_point = evidence->point_count;
    int64_t next_match = player->number;
    for (const recorded_session *session = player->recordings; session < player->recordings + player->sessions;
         session++) {
        checked_session *checked = &self->sessions[session - self->set->recordings];
        *checked = (checked_session){RBK_NOBODY, RBK_NOBODY, next_match};
        if (!can_forecast(session))
            continue;
        checked->ai = find_label(self->check->ais, session->ai->label);
        checked->point = first_point;
        while (checked->point < evidence->point_count && evidence->points[checked->point].ai != checked->ai)
            checked->point++;
        if (checked->point == evidence->point_count)
            evidence->points[evidence->point_count++] =
                (ghost_check_point){.ai = checked->ai, .player = player->number, .own_ghost = true};
        add_totals(&evidence->points[checked->point].real, &session->results);
        next_match += session->results.matches;
    }
    evidence->recorded_matches += player->matches;
}

static rbk_status list_points(checking *self, rbk_error *error) {
    const ghost_set *set = self->set;
    const ghost_set_player **by_number = RBK_NEW(self->arena, const ghost_set_player *, set->player_count);
    const char **names = RBK_NEW(self->arena, const char *, set->player_count);
    self->sessions = RBK_NEW(self->arena, checked_session, set->recording_count);
    self->check->evidence.points = RBK_NEW(self->arena, ghost_check_point, set->recording_count);
    RBK_TRY(rbk_arena_check(self->arena, error));

    for (int32_t i = 0; i < set->player_count; i++)
        by_number[set->players[i].number] = &set->players[i];
    for (int32_t i = 0; i < set->player_count; i++) {
        names[i] = rbk_arena_print(self->arena, "%s", by_number[i]->name);
        add_points(self, by_number[i]);
    }
    self->check->players = (rbk_names){names, set->player_count};
    return RBK_OK;
}

/* Leaving out an AI leaves out the players who faced no other. If those are few, the error would be about them. */
static ghost_check_kind choose_kind(const ghost_evidence *evidence) {
    int32_t with_other_play = 0;
    for (int32_t i = 0; i < evidence->point_count; i++) {
        const ghost_check_point *point = &evidence->points[i];
        with_other_play += (i > 0 && point[-1].player == point->player) ||
                           (i + 1 < evidence->point_count && point[1].player == point->player);
    }
    bool can_compare =
        2 * with_other_play >= evidence->point_count || evidence->point_count >= ENOUGH_STAND_INS * evidence->ai_count;
    return evidence->ai_count >= 2 && can_compare ? GHOSTS_CHECKED_ON_AIS : GHOSTS_CHECKED_ON_MATCHES;
}

static int32_t choose_repeats(const checking *self) {
    int64_t frames = 1, matches = 1;
    for (int32_t i = 0; i < self->set->recording_count; i++)
        if (can_forecast(&self->set->recordings[i])) {
            frames += self->set->recordings[i].frames;
            matches += self->set->recordings[i].results.matches;
        }
    int32_t wanted = rbk_clamp((int32_t)(WANTED_MATCHES / matches), WANTED_REPEATS, MOST_REPEATS);
    int32_t budget = self->config->rules.game->api->instances ? INSTANCE_FRAME_BUDGET : FRAME_BUDGET;
    return rbk_clamp((int32_t)(budget / frames), 1, wanted);
}

/* How many of a recording's matches a fold holds out. `*mask` says which. */
static int64_t hold_out(const checking *self, int32_t recording, int32_t fold, uint64_t *mask) {
    const checked_session *checked = &self->sessions[recording];
    int64_t matches = self->set->recordings[recording].results.matches, held = 0;
    *mask = 0;
    if (checked->point == RBK_NOBODY)
        return 0;
    for (int64_t match = 0; match < matches; match++) {
        bool is_held = self->check->evidence.kind == GHOSTS_CHECKED_ON_AIS
                           ? checked->ai % MOST_AI_FOLDS == fold
                           : (checked->first_match + match) % MATCH_FOLDS == fold;
        held += is_held;
        *mask |= (uint64_t)is_held << match % 64;
    }
    if (held == matches)
        *mask = UINT64_MAX;
    return held;
}

/* One fit, and the sessions that forecast what it left out. */
typedef struct fold {
    int32_t number;
    ghost_model *model;
    ghost_series *series;
    int32_t *points; /* for each series */
    int32_t series_count;
    rbk_arena arena;
} fold;

/* It leaves the model NULL if the fold holds out nothing, or everything. */
static rbk_status fit_fold(const checking *self, fold *part, rbk_error *error) {
    int32_t count = self->set->recording_count;
    ghost_source *sources = RBK_NEW(&part->arena, ghost_source, count);
    if (!sources)
        return rbk_fail_memory(error);
    bool holds_some = false, keeps_some = false;
    for (int32_t i = 0; i < count; i++) {
        const recorded_session *session = &self->set->recordings[i];
        const corpus_entry *entry = session->entry;
        ghost_source *source = &sources[entry - self->config->recordings.entries]; /* in the summaries' order */
        *source = (ghost_source){entry->path, entry->player, entry->side, 0};
        holds_some |= hold_out(self, i, part->number, &source->held_out) > 0;
        keeps_some |= source->held_out != UINT64_MAX && session->frames > 0;
    }
    if (!holds_some || !keeps_some)
        return RBK_OK;
    ghost_fit_config fit = {
        .game = self->config->rules.game, .sources = sources, .source_count = count, .summaries = self->set->summaries};
    return ghost_fit(&fit, &part->model, error);
}

/* The recording is played again as it was: its game, its AI and memory, its sides and its length. */
static rbk_status add_series(checking *self, fold *part, int32_t recording, rbk_error *error) {
    const recorded_session *session = &self->set->recordings[recording];
    int64_t matches = session->results.matches, held = hold_out(self, recording, part->number, &(uint64_t){0});
    if (held == 0)
        return RBK_OK;
    fitted_ghost *agent = RBK_NEW(&part->arena, fitted_ghost, 1);
    rbk_agent_spec *ghost = RBK_NEW(&part->arena, rbk_agent_spec, 1);
    if (!agent || !ghost)
        return rbk_fail_memory(error);
    int32_t player = ghost_find_player(part->model, session->entry->player), point = self->sessions[recording].point;
    *ghost = fitted_ghost_spec(agent, part->model, player, "ghost");
    self->check->evidence.points[point].own_ghost &= player != RBK_NOBODY;

    part->points[part->series_count] = point;
    part->series[part->series_count++] =
        (ghost_series){.game = session->game,
                       .ai = session->ai->spec,
                       .ghost = ghost,
                       .memory_of = session->ai->has_memory ? session->entry : NULL,
                       .side = session->entry->side,
                       .first_seed = digest_add(session->digest, part->number) >> 2,
                       .seeds = (int32_t)((self->repeats * held + matches - 1) / matches),
                       .matches = (int32_t)matches};
    return RBK_OK;
}

static rbk_status forecast_fold(checking *self, fold *part, rbk_error *error) {
    RBK_TRY(fit_fold(self, part, error));
    if (!part->model)
        return RBK_OK;
    part->series = RBK_NEW(&part->arena, ghost_series, self->set->recording_count);
    part->points = RBK_NEW(&part->arena, int32_t, self->set->recording_count);
    RBK_TRY(rbk_arena_check(&part->arena, error));
    for (int32_t ai = 0; ai < self->check->ais.count; ai++)
        for (int32_t i = 0; i < self->set->recording_count; i++)
            if (self->sessions[i].ai == ai)
                RBK_TRY(add_series(self, part, i, error));

    tournament_rules quiet = {.jobs = self->config->rules.jobs};
    RBK_TRY(ghost_series_play(&quiet, part->series, part->series_count, &part->arena, error));
    for (int32_t i = 0; i < part->series_count; i++) {
        const ghost_series *series = &part->series[i];
        for (int64_t match = 0; match < (int64_t)series->seeds * series->matches; match++)
            match_totals_add(&self->check->evidence.points[part->points[i]].forecast, series->results[match]);
    }
    return RBK_OK;
}

static void drop_unforecast_points(ghost_evidence *evidence) {
    int32_t kept = 0;
    for (int32_t i = 0; i < evidence->point_count; i++)
        if (evidence->points[i].forecast.matches > 0)
            evidence->points[kept++] = evidence->points[i];
    evidence->point_count = kept;
    if (kept == 0)
        evidence->kind = GHOSTS_UNCHECKED;
}

rbk_status ghost_check_run(const ghost_set_config *config, const ghost_set *set, rbk_arena *arena, ghost_check *check,
                           rbk_error *error) {
    checking self = {.config = config, .set = set, .check = check, .arena = arena};
    *check = (ghost_check){.ais = list_labels(&self, true), .unrun_ais = list_labels(&self, false)};
    ghost_evidence *evidence = &check->evidence;
    *evidence = (ghost_evidence){
        .takes_turns = ghost_takes_turns(set->model), .ai_count = check->ais.count, .player_count = set->player_count};
    RBK_TRY(list_points(&self, error));
    evidence->kind = choose_kind(evidence);
    self.repeats = choose_repeats(&self);

    int32_t folds = evidence->kind == GHOSTS_CHECKED_ON_AIS ? MOST_AI_FOLDS : MATCH_FOLDS;
    for (int32_t number = 0; number < folds; number++) {
        fold part = {.number = number};
        rbk_status status = forecast_fold(&self, &part, error);
        ghost_model_free(part.model);
        rbk_arena_free(&part.arena);
        if (status != RBK_OK)
            return rbk_error_at(error, "checking the ghosts");
    }
    drop_unforecast_points(evidence);
    ghost_check_explain(check, arena);
    return rbk_arena_check(arena, error);
}
