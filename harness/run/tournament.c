#include "run/tournament.h"

#include "platform/threads.h"
#include "reports/shell_command.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

enum { GAUGED_SEEDS = 100 }; /* asking for gauges is slow, and this many draw a smooth line */
enum { SEEDS_AHEAD = 4 };    /* for each other thread, so that one long seed seldom keeps them waiting */

typedef struct worker {
    tournament *games;
    rbk_agent **agents;
    int32_t number;
} worker;

struct tournament {
    tournament_config config;
    void **workers;
    seed_scores *scores; /* one for each pairing, for each seed that may be under way */
    int32_t seeds_at_once;
    int64_t seeds, gathered, planned, frames;
    rbk_arena arena;
};

static rbk_status read_gauges(const rbk_session *session, scorer *score, rbk_error *error) {
    rbk_thoughts thoughts;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        RBK_TRY(rbk_session_explain(session, side, &thoughts, error));
        scorecard_read_gauges(&score->cards[side], &thoughts);
    }
    return RBK_OK;
}

static void note_changes(const rbk_session *session, scorer *score) {
    for (int32_t side = 0; side < RBK_SIDES; side++)
        scorecard_note_changes(&score->cards[side], rbk_session_pattern_changes(session, !side));
}

static rbk_status play_matches(rbk_session *session, int32_t matches, int32_t gauge_period, scorer *score,
                               rbk_error *error) {
    const rbk_frame *frame = rbk_session_frame(session);
    for (int32_t next_reading = gauge_period > 0 ? 0 : INT32_MAX;
         RBK_LENGTH(score->cards[0].matches, int32_t) < matches;) {
        if (RBK_LENGTH(score->cards[0].exchanges, int32_t) >= next_reading) {
            RBK_TRY(read_gauges(session, score, error));
            next_reading += gauge_period;
        }
        RBK_TRY(rbk_session_step(session, NULL, error));
        if (frame->prediction_count > 0) /* a change is placed among the guesses, so no other frame matters */
            note_changes(session, score);
        scorer_add(score, frame);
        RBK_TRY(rbk_buffer_check(&score->cards[0].matches, error));
    }
    note_changes(session, score);
    return scorer_check(score, error);
}

/* With the pairing's first agent on `side`. */
static rbk_status play_session(const worker *self, const pairing *pair, int32_t side, int64_t seed_index, scorer *score,
                               rbk_error *error) {
    const tournament_config *config = &self->games->config;
    rbk_session_config setup = {.game = config->rules.game,
                                .seed = config->rules.first_seed + (uint64_t)seed_index,
                                .agents = {self->agents[pair->agents[side]], self->agents[pair->agents[!side]]}};
    rbk_session *session = NULL;
    RBK_TRY(rbk_session_create(&setup, &session, error));

    int32_t gauge_period = seed_index < GAUGED_SEEDS ? config->gauge_period : 0;
    rbk_status status = play_matches(session, config->rules.matches, gauge_period, score, error);
    if (status == RBK_OK)
        status = rbk_session_check_game(session, error);
    rbk_session_destroy(session);
    return status;
}

static seed_scores *scores_of(const worker *self, int64_t index) {
    const tournament *games = self->games;
    int64_t place = games->config.in_order ? index % games->seeds_at_once : self->number;
    return games->scores + place * games->config.pairing_count;
}

static rbk_status play_seed(void *user, int64_t index, rbk_error *error) {
    const worker *self = user;
    const tournament_config *config = &self->games->config;
    seed_scores *scores = scores_of(self, index);
    for (int32_t i = 0; i < config->pairing_count; i++)
        for (int32_t side = 0; side < RBK_SIDES; side++) {
            scorer_begin(&scores[i][side], config->rules.game);
            if (!config->pairings[i].paused && shard_holds(config->rules.shard, index))
                RBK_TRY(play_session(self, &config->pairings[i], side, index, &scores[i][side], error));
        }
    return RBK_OK;
}

static void gather_seed(void *user, int64_t index) {
    const worker *self = user;
    tournament *games = self->games;
    const tournament_config *config = &games->config;
    const seed_scores *scores = (const seed_scores *)scores_of(self, index);
    for (int32_t i = 0; i < config->pairing_count; i++)
        games->frames += (int64_t)scores[i][0].cards[0].frames + scores[i][1].cards[0].frames;
    if (shard_holds(config->rules.shard, index))
        config->gather(config->user, index, scores);
    if (config->rules.progress)
        config->rules.progress(config->rules.progress_user, ++games->gathered, games->planned);
}

static rbk_status add_worker(tournament *games, int32_t number, rbk_error *error) {
    const tournament_config *config = &games->config;
    rbk_agent **agents = RBK_NEW(&games->arena, rbk_agent *, config->agents.count);
    worker *self = agents ? RBK_NEW(&games->arena, worker, 1) : NULL;
    if (!self)
        return rbk_fail_memory(error);
    *self = (worker){games, agents, number};
    games->workers[number] = self;
    const worker *first = games->workers[0];
    for (int32_t i = 0; i < config->agents.count; i++) {
        if (self != first && rbk_agent_traits_of(&first->agents[i]->api).shared_by_threads)
            agents[i] = first->agents[i];
        else
            RBK_TRY(rbk_agent_spec_open(&config->agents.items[i], config->rules.game, &agents[i], error));
    }
    return RBK_OK;
}

rbk_status tournament_open(const tournament_config *config, tournament **opened, rbk_error *error) {
    assert(config->rules.jobs >= 1 && config->gather);
    tournament *games = *opened = calloc(1, sizeof *games);
    if (!games)
        return rbk_fail_memory(error);
    games->config = *config;
    games->workers = RBK_NEW(&games->arena, void *, config->rules.jobs);
    games->seeds_at_once = 1 + (config->rules.jobs - 1) * (config->in_order ? SEEDS_AHEAD : 1);
    games->scores = RBK_NEW(&games->arena, seed_scores, (size_t)games->seeds_at_once * (size_t)config->pairing_count);
    if (!games->workers || !games->scores)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < config->rules.jobs; i++)
        RBK_TRY(add_worker(games, i, error));
    return RBK_OK;
}

void tournament_close(tournament *games) {
    if (!games)
        return;
    for (int32_t i = 0; games->workers && i < games->config.rules.jobs && games->workers[i]; i++) {
        const worker *self = games->workers[i], *first = games->workers[0];
        for (int32_t j = 0; j < games->config.agents.count; j++)
            if (self == first || self->agents[j] != first->agents[j])
                rbk_agent_close(self->agents[j]);
    }
    for (int64_t i = 0; games->scores && i < (int64_t)games->seeds_at_once * games->config.pairing_count; i++)
        for (int32_t side = 0; side < RBK_SIDES; side++)
            scorer_free(&games->scores[i][side]);
    rbk_arena_free(&games->arena);
    free(games);
}

rbk_status tournament_play(tournament *games, int64_t end, int64_t planned, rbk_error *error) {
    games->planned = planned;
    rbk_batch batch = {.workers = games->workers,
                       .worker_count = games->config.rules.jobs,
                       .first = games->seeds,
                       .end = end,
                       .task = play_seed,
                       .gather = gather_seed,
                       .window = games->config.in_order ? games->seeds_at_once : 0};
    return rbk_batch_run(&batch, &games->seeds, error);
}

void tournament_skip_to(tournament *games, int64_t seeds) {
    games->seeds = games->gathered = seeds;
}

int64_t tournament_seeds(const tournament *games) {
    return games->seeds;
}

int64_t tournament_frames(const tournament *games) {
    return games->frames;
}

void add_record_command(const tournament_rules *rules, const char *const agents[RBK_SIDES], uint64_t seed,
                        const char *path, rbk_buffer *command) {
    rbk_buffer_print(command, "runback record");
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        rbk_buffer_print(command, " --p%d", side + 1);
        command_add(command, agents[side]);
    }
    rbk_buffer_print(command, " --seed %" PRIu64, seed);
    if (rules->matches > 1)
        rbk_buffer_print(command, " --matches %d", rules->matches);
    rbk_buffer_print(command, "%s%s -o", *rules->flags ? " " : "", rules->flags);
    command_add(command, path);
}
