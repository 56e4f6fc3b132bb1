#include "tools/replay/replay.h"

#include "run/ghosts.h"
#include "run/summary.h"
#include "run/text_list.h"

#include <math.h>
#include <string.h>

enum { LIKENESS_SEEDS = 20 }; /* thousands of attacks, which is plenty for a mix */
enum { CANDIDATE, GHOST, RECORDED_AI, AGENT_COUNT };

static const scale rate = {0, 1, 1};

/* Counts by today's actions and ranges. An attack whose name has gone counts only in the total. */
typedef struct attack_mix {
    int64_t *actions, *ranges;
    int64_t total;
} attack_mix;

typedef struct ghost_test {
    const ghost_config *config;
    corpus own;
    rbk_agent_spec agents[AGENT_COUNT];
    bool runs_recorded_ai;
    const char *recorded_ai;
    int64_t frames;
    int64_t seeds_before, seeds_in_all; /* for progress */
    attack_mix player, ghost;
    tally real_wins;     /* the player's against the recorded AI, by session */
    tally wins, balance; /* the candidate's against the ghost, by seed */
    tally ghost_wins;    /* the ghost's against the recorded AI, by seed */
    rbk_arena *arena;
} ghost_test;

/* Of the AIs that the player faced, the one in the most recordings. */
static rbk_status find_recorded_ai(ghost_test *self, rbk_error *error) {
    const char **faced = RBK_NEW(self->arena, const char *, self->own.count);
    if (!faced)
        return rbk_fail_memory(error);
    self->recorded_ai = "";
    for (int32_t i = 0, most = 0; i < self->own.count; i++) {
        rbk_reader *reader = NULL;
        RBK_TRY(rbk_reader_open(self->own.entries[i].path, &reader, error));
        faced[i] = rbk_arena_print(self->arena, "%s",
                                   side_agent(&rbk_reader_header(reader)->sides[!self->own.entries[i].side]));
        rbk_reader_close(reader);
        int32_t count = 0;
        for (int32_t j = 0; j <= i; j++)
            count += strcmp(faced[i], faced[j]) == 0;
        if (count > most) {
            most = count;
            self->recorded_ai = faced[i];
        }
    }
    const tournament_rules *rules = &self->config->rules;
    rbk_agent_spec *spec = &self->agents[RECORDED_AI];
    rbk_agent *agent = NULL;
    rbk_error ignored = {0};
    self->runs_recorded_ai =
        rbk_agent_spec_parse(rules->catalog, self->recorded_ai, self->arena, spec, &ignored) == RBK_OK &&
        rbk_agent_spec_is_safe(spec) && rbk_agent_spec_open(spec, rules->game, &agent, &ignored) == RBK_OK;
    rbk_agent_close(agent);
    return RBK_OK;
}

static void count_attacks(attack_mix *mix, const rbk_game_info *today, const rbk_game_info *info,
                          const rbk_frame *frame, int32_t side) {
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        if (event->kind != RBK_EVENT_ACTION || rbk_seat_side(info, event->actor) != side)
            continue;
        int32_t action = rbk_names_find(today->actions, info->actions.items[event->action]),
                range = rbk_names_find(today->contexts, info->contexts.items[event->context]);
        mix->total++;
        if (action >= 0)
            mix->actions[action]++;
        if (range >= 0)
            mix->ranges[range]++;
    }
}

static rbk_status read_recording(ghost_test *self, const loaded_recording *recording, int32_t side, rbk_error *error) {
    RBK_TRY(recording_need_game(recording, error));
    scorer score = {0};
    scorer_begin(&score, recording->game);
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(recording->reader)); self->frames++) {
        scorer_add(&score, &stored->frame);
        count_attacks(&self->player, self->config->rules.game->info, recording->game->info, &stored->frame, side);
    }
    const scorecard *cards[] = {&score.cards[side]};
    if (strcmp(side_agent(&recording->header->sides[!side]), self->recorded_ai) == 0)
        measure_add(&self->real_wins, (unit){cards, RBK_COUNT(cards)}, WIN_RATE);
    rbk_status status = scorer_check(&score, error);
    scorer_free(&score);
    return status;
}

static rbk_status read_player(ghost_test *self, rbk_error *error) {
    RBK_TRY(find_recorded_ai(self, error));
    for (int32_t i = 0; i < self->own.count; i++) {
        loaded_recording recording = {0};
        rbk_status status =
            recording_load(&recording, self->own.entries[i].path, self->own.entries[i].offered, true, error);
        if (status == RBK_OK)
            status = read_recording(self, &recording, self->own.entries[i].side, error);
        recording_unload(&recording);
        RBK_TRY(status);
    }
    if (self->frames == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s has no recorded play to clone", self->own.entries[0].player);
    return RBK_OK;
}

static void gather(void *user, int64_t seed_index, const seed_scores *scores) {
    (void)seed_index;
    ghost_test *self = user;
    const scorecard *cards[RBK_SIDES];
    unit candidate = seed_unit(scores[0], 0, cards);
    measure_add(&self->wins, candidate, WIN_RATE);
    measure_add(&self->balance, candidate, BALANCE);
    if (self->runs_recorded_ai)
        measure_add(&self->ghost_wins, seed_unit(scores[1], 0, cards), WIN_RATE);
}

static void pass_on_progress(void *user, int64_t done, int64_t total) {
    (void)total;
    const ghost_test *self = user;
    const tournament_rules *rules = &self->config->rules;
    if (rules->progress)
        rules->progress(rules->progress_user, self->seeds_before + done, self->seeds_in_all);
}

static rbk_status fight(ghost_test *self, rbk_error *error) {
    static const pairing pairings[] = {{.agents = {CANDIDATE, GHOST}}, {.agents = {GHOST, RECORDED_AI}}};
    int32_t count = self->runs_recorded_ai ? 2 : 1;
    tournament_config config = {.rules = self->config->rules,
                                .agents = {self->agents, count + 1},
                                .pairings = pairings,
                                .pairing_count = count,
                                .gather = gather,
                                .user = self};
    config.rules.progress = pass_on_progress;
    config.rules.progress_user = self;
    tournament *games = NULL;
    rbk_status status = tournament_open(&config, &games, error);
    if (status == RBK_OK)
        status = tournament_play(games, self->config->seeds, self->config->seeds, error);
    tournament_close(games);
    return status;
}

static rbk_status sample_session(ghost_test *self, const rbk_session_config *setup, int32_t side, rbk_error *error) {
    rbk_session *session = NULL;
    RBK_TRY(rbk_session_create(setup, &session, error));
    rbk_status status = RBK_OK;
    while (status == RBK_OK && rbk_session_matches(session) < self->config->rules.matches) {
        status = rbk_session_step(session, NULL, error);
        count_attacks(&self->ghost, setup->game->info, setup->game->info, rbk_session_frame(session), side);
    }
    rbk_session_destroy(session);
    return status;
}

/* What a player throws depends on the opponent, so the ghost faces the one that they did where it can. */
static const rbk_agent_spec *likeness_opponent(const ghost_test *self) {
    return &self->agents[self->runs_recorded_ai ? RECORDED_AI : CANDIDATE];
}

static rbk_status sample_ghost(ghost_test *self, rbk_error *error) {
    const tournament_rules *rules = &self->config->rules;
    rbk_agent *ghost = NULL, *opponent = NULL;
    rbk_status status = rbk_agent_spec_open(&self->agents[GHOST], rules->game, &ghost, error);
    if (status == RBK_OK)
        status = rbk_agent_spec_open(likeness_opponent(self), rules->game, &opponent, error);
    for (int32_t i = 0; status == RBK_OK && i < LIKENESS_SEEDS && i < self->config->seeds; i++) {
        int32_t side = self->own.entries[i % self->own.count].side;
        rbk_session_config setup = {.game = rules->game, .seed = rules->first_seed + (uint64_t)i};
        setup.agents[side] = ghost;
        setup.agents[!side] = opponent;
        status = sample_session(self, &setup, side, error);
    }
    rbk_agent_close(opponent);
    rbk_agent_close(ghost);
    return status;
}

/* One minus the total variation distance. */
static double overlap(const ghost_test *self, const int64_t *player, const int64_t *ghost, int32_t count) {
    if (self->player.total == 0 || self->ghost.total == 0)
        return NAN;
    double shared = 0;
    for (int32_t i = 0; i < count; i++)
        shared += fmin((double)player[i] / (double)self->player.total, (double)ghost[i] / (double)self->ghost.total);
    return shared;
}

static ghost_player player_result(const ghost_test *self) {
    const rbk_game_info *info = self->config->rules.game->info;
    return (ghost_player){
        .name = self->own.entries[0].player,
        .ghost = self->agents[GHOST].text,
        .recorded_ai = self->recorded_ai,
        .overlap_against = likeness_opponent(self)->text,
        .sessions = self->own.count,
        .frames = self->frames,
        .win_rate = tally_estimate(&self->wins, rate),
        .balance = measure_estimate(&self->balance, BALANCE),
        .player_win_rate = tally_estimate(&self->real_wins, rate),
        .ghost_win_rate = tally_estimate(&self->ghost_wins, rate),
        .ran_recorded_ai = self->runs_recorded_ai,
        .attack_overlap = overlap(self, self->player.actions, self->ghost.actions, info->actions.count),
        .range_overlap = overlap(self, self->player.ranges, self->ghost.ranges, info->contexts.count)};
}

static attack_mix empty_mix(const rbk_game_info *info, rbk_arena *arena) {
    return (attack_mix){RBK_NEW(arena, int64_t, info->actions.count), RBK_NEW(arena, int64_t, info->contexts.count), 0};
}

static rbk_status try_player(ghost_test *self, ghost_result *result, rbk_error *error) {
    const rbk_game_info *info = self->config->rules.game->info;
    self->agents[CANDIDATE] = *self->config->ai;
    RBK_TRY(ghost_spec(self->config->rules.catalog, self->own, self->arena, &self->agents[GHOST], error));
    self->player = empty_mix(info, self->arena);
    self->ghost = empty_mix(info, self->arena);
    RBK_TRY(rbk_arena_check(self->arena, error));
    RBK_TRY(read_player(self, error));
    RBK_TRY(fight(self, error));
    RBK_TRY(sample_ghost(self, error));
    result->players[result->player_count++] = player_result(self);
    const char *doubt = ghost_doubt(self->own.entries[0].player, self->frames, info->frame_rate, self->arena);
    if (doubt)
        text_list_add(&result->warnings, doubt, self->arena);
    return RBK_OK;
}

/* Each player is one unit. A lone player's seeds are the units instead. */
static void pool(tally *pooled, const tally *own, int64_t players) {
    if (players == 1)
        *pooled = *own;
    else
        tally_add(pooled, own->total.amount, own->total.out_of);
}

rbk_status ghost_run(const ghost_config *config, rbk_arena *arena, ghost_result *result, rbk_error *error) {
    const corpus *all = &config->recordings;
    int64_t players = 0, done = 0;
    for (int32_t first = 0; first < all->count; first = corpus_player_end(all, first))
        players++;
    *result = (ghost_result){.players = RBK_NEW(arena, ghost_player, players)};
    RBK_TRY(rbk_arena_check(arena, error));

    tally wins = {0}, balance = {0};
    for (int32_t first = 0; first < all->count; first = corpus_player_end(all, first), done++) {
        ghost_test self = {.config = config,
                           .own = {all->entries + first, corpus_player_end(all, first) - first},
                           .seeds_before = done * config->seeds,
                           .seeds_in_all = players * config->seeds,
                           .arena = arena};
        RBK_TRY(try_player(&self, result, error));
        pool(&wins, &self.wins, players);
        pool(&balance, &self.balance, players);
    }
    result->win_rate = tally_estimate(&wins, rate);
    result->balance = measure_estimate(&balance, BALANCE);
    result->units = wins.units;
    result->action_changes = ghost_action_changes(*all, config->rules.game, arena);
    return rbk_arena_check(arena, error);
}
