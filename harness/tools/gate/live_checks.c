/* Win rates against ghosts and --vs opponents, on today's data. They are looked at after 16 seeds, 32, 64 and so on,
 * and an opponent rests once nothing more depends on it. */
#include "tools/gate/trial.h"

#include "platform/files.h"
#include "reports/shell_command.h"
#include "run/record_session.h"

#include <runback/fixed.h>

#include <string.h>

static const scale rate_gap = {-1, 1, 1};

typedef struct league {
    trial *trial;
    pairing *pairings; /* for each opponent, one for each running contender */
    tournament *games; /* NULL in a merge */
    int32_t seeds;
    int64_t frames;
    verdict pooled;
    int32_t pooled_seeds;
} league;

static int32_t points_a_seed(const trial *self) {
    return RBK_SIDES * WIN_POINTS * self->config->rules.matches;
}

/* The worst fight is on a seed where the baseline did better, and is the one lost by the most damage. */
static bout bout_of(const opponent *rival, int64_t seed, const seed_scores scores) {
    enum { POINT = 1 << 24 };
    bout worse = {.badness = INT64_MIN};
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const scorecard *card = &scores[side].cards[side];
        int64_t badness =
            (int64_t)(rival->points[BASELINE][seed] - rival->points[CANDIDATE][seed] - scorecard_points(card)) * POINT +
            card->taken - card->dealt;
        if (badness > worse.badness)
            worse = (bout){.badness = badness, .side = side};
    }
    return worse;
}

static void gather(void *user, int64_t seed, const seed_scores *scores) {
    const league *all = user;
    const trial *self = all->trial;
    for (int32_t i = 0; i < self->opponent_count; i++, scores += self->running) {
        opponent *rival = &self->opponents[i];
        if (all->pairings[i * self->running].paused)
            continue;
        int64_t frames = 0;
        for (int32_t contender = 0; contender < self->running; contender++) {
            const scorecard *cards[2];
            rival->points[contender][seed] =
                (uint8_t)unit_measure(seed_unit(scores[contender], 0, cards), WIN_RATE).amount;
            frames += (int64_t)cards[0]->frames + cards[1]->frames;
            if (seed < GATE_FIRST_LOOK)
                rival->digests[contender][seed] =
                    (uint32_t)(rbk_random_stream(cards[0]->digest, cards[1]->digest).state >> 32);
        }
        rival->bouts[seed] = bout_of(rival, seed, scores[CANDIDATE]);
        rival->bouts[seed].frames = frames;
    }
}

/* Plays up to this many seeds, unless shards have, and counts them in for each opponent that isn't paused. */
static rbk_status advance(league *all, int32_t seeds, rbk_error *error) {
    const trial *self = all->trial;
    if (all->games)
        RBK_TRY(tournament_play(all->games, seeds, seeds, error));
    for (int32_t i = 0; i < self->opponent_count; i++) {
        opponent *rival = &self->opponents[i];
        for (; !all->pairings[i * self->running].paused && rival->seeds < seeds; rival->seeds++) {
            const bout *played = &rival->bouts[rival->seeds];
            all->frames += played->frames;
            if (played->badness > rival->worst.badness)
                rival->worst = (low_point){played->badness, rival->seeds, played->side};
        }
    }
    all->seeds = seeds;
    return RBK_OK;
}

static rbk_status open_league(league *all, rbk_error *error) {
    trial *self = all->trial;
    const char **specs = RBK_NEW(&self->arena, const char *, self->running + self->opponent_count);
    all->pairings = RBK_NEW(&self->arena, pairing, self->running * self->opponent_count);
    if (!specs || !all->pairings)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < self->running; i++)
        specs[i] = self->specs[i];
    for (int32_t i = 0; i < self->opponent_count; i++) {
        specs[self->running + i] = self->opponents[i].stale ? "idle" : self->opponents[i].spec;
        for (int32_t contender = 0; contender < self->running; contender++)
            all->pairings[i * self->running + contender] =
                (pairing){{contender, self->running + i}, self->opponents[i].stale != NULL};
    }
    tournament_config config = {.rules = self->config->rules,
                                .agents = {specs, self->running + self->opponent_count},
                                .pairings = all->pairings,
                                .pairing_count = self->running * self->opponent_count,
                                .gather = gather,
                                .user = all};
    return self->shards ? RBK_OK : tournament_open(&config, &all->games, error);
}

rbk_status measure_live(trial *self, int32_t seeds, rbk_error *error) {
    league all = {.trial = self};
    rbk_status status = open_league(&all, error);
    if (status == RBK_OK)
        status = advance(&all, seeds, error);
    tournament_close(all.games);
    return status;
}

double opponent_win_rate(const trial *self, const opponent *rival, int32_t contender, int32_t seeds) {
    int64_t points = 0;
    for (int32_t seed = 0; seed < seeds; seed++)
        points += rival->points[contender][seed];
    return (double)points / rbk_max(seeds, 1) / points_a_seed(self);
}

/* Some opponents, taken together over the first `seeds`. */
typedef struct standing {
    tally gaps;
    double rates[CONTENDERS];
    opponent *worst;     /* the one against which the candidate has lost most */
    opponent *differing; /* the first whose fights aren't the baseline's, or NULL */
} standing;

static int32_t first_differing_seed(const opponent *rival, int32_t seeds) {
    for (int32_t seed = 0; seed < seeds; seed++)
        if (rival->points[CANDIDATE][seed] != rival->points[BASELINE][seed] ||
            (seed < GATE_FIRST_LOOK && rival->digests[CANDIDATE][seed] != rival->digests[BASELINE][seed]))
            return seed;
    return RBK_NOBODY;
}

static standing standing_of(const trial *self, opponent *first, int32_t count, int32_t seeds) {
    standing now = {0};
    int32_t present = 0;
    double greatest_loss = -2;
    for (opponent *rival = first; rival < first + count; rival++) {
        if (rival->stale)
            continue;
        double rates[] = {opponent_win_rate(self, rival, CANDIDATE, seeds),
                          opponent_win_rate(self, rival, BASELINE, seeds)};
        present++;
        for (int32_t contender = 0; contender < CONTENDERS; contender++)
            now.rates[contender] += (rates[contender] - now.rates[contender]) / present;
        if (rates[BASELINE] - rates[CANDIDATE] > greatest_loss) {
            greatest_loss = rates[BASELINE] - rates[CANDIDATE];
            now.worst = rival;
        }
        if (!now.differing && first_differing_seed(rival, seeds) != RBK_NOBODY)
            now.differing = rival;
    }
    for (int32_t seed = 0; seed < seeds; seed++) {
        int64_t gap = 0;
        for (const opponent *rival = first; rival < first + count; rival++)
            gap += rival->stale ? 0 : rival->points[CANDIDATE][seed] - rival->points[BASELINE][seed];
        tally_add(&now.gaps, gap, (int64_t)present * points_a_seed(self));
    }
    return now;
}

static verdict judge(const trial *self, const standing *now, double margin) {
    if (!now->differing || self->config->exact)
        return now->differing ? REGRESSION : PASS;
    return rule_judge((rule){margin, self->tries}, &now->gaps, WIN_POINTS / (double)now->gaps.total.out_of);
}

/* Returns whether more seeds could change the gate's verdict. */
static bool look(league *all, int32_t seeds) {
    trial *self = all->trial;
    if (all->pooled == INCONCLUSIVE) {
        standing now = standing_of(self, self->opponents, self->opponent_count, seeds);
        all->pooled = judge(self, &now, trial_margin(self, "pooled", "pooled"));
        all->pooled_seeds = seeds;
    }
    verdict worst = all->pooled;
    for (int32_t i = 0; i < self->opponent_count; i++) {
        opponent *rival = &self->opponents[i];
        if (all->pairings[i * self->running].paused)
            continue;
        standing now = standing_of(self, rival, 1, seeds);
        verdict latest = judge(self, &now, trial_margin(self, rival->name, "opponent"));
        rival->outcome = rival->outcome == PASS && latest == INCONCLUSIVE ? PASS : latest;
        worst = rival->outcome > worst ? rival->outcome : worst;
        for (int32_t contender = 0; contender < self->running; contender++)
            all->pairings[i * self->running + contender].paused = rival->outcome == PASS && all->pooled == PASS;
    }
    return worst == INCONCLUSIVE && self->outcome != REGRESSION;
}

static rbk_status record_fight(trial *self, const opponent *rival, int32_t contender, low_point fight,
                               const char **path, rbk_error *error) {
    const tournament_rules *rules = &self->config->rules;
    RBK_TRY(rbk_folder_make(self->config->folder, error));
    const char *stem =
        WORDS(self, "%s/%s", self->config->folder, contender == CANDIDATE ? "worst-fight" : "baseline-fight");
    int32_t number = ++self->fights_left[contender];
    *path = rbk_path_unused(number > 1 ? WORDS(self, "%s-%d", stem, number) : stem, ".rbk", &self->arena);
    record_config config = {.catalog = rules->catalog,
                            .game = rules->game,
                            .seed = rules->first_seed + (uint64_t)fight.seed,
                            .matches = rules->matches,
                            .frames = INT32_MAX,
                            .file = {.path = *path},
                            .tags = {&(rbk_option){"gate", rival->name}, 1}};
    config.agents[fight.side] = self->specs[contender];
    config.agents[!fight.side] = rival->spec;
    config.players[!fight.side] = rival->name;
    scorer score = {0};
    rbk_game *restaged = self->shards ? trial_restage(self, config.agents) : NULL;
    if (self->shards && !restaged) {
        rbk_buffer command = {0};
        add_record_command(rules, config.agents, config.seed, *path, &command);
        trial_note(self, WORDS(self, "The merge can't play this fight itself. Record it first, with: %s",
                               rbk_buffer_text(&command)));
        rbk_buffer_free(&command);
        return RBK_OK;
    }
    config.game = restaged ? restaged : config.game;
    rbk_status status = record_session(&config, NULL, &score, error);
    rbk_game_close(restaged);
    scorer_free(&score);
    return status;
}

/* Under --exact it leaves the first fight that differs, and the baseline's too if it can. */
static rbk_status leave_fight(trial *self, const standing *now, json_t *check, rbk_error *error) {
    bool exact = self->config->exact;
    opponent *rival = exact ? now->differing : now->worst;
    if (!rival)
        return RBK_OK;
    low_point fight = exact ? (low_point){.seed = first_differing_seed(rival, (int32_t)now->gaps.units)} : rival->worst;
    const char **paths = rival->fights; /* `pooled` may have left this one already */
    for (int32_t contender = 0; contender < (exact ? self->running : 1); contender++)
        if (!paths[contender])
            RBK_TRY(record_fight(self, rival, contender, fight, &paths[contender], error));
    check_put_watch(check, paths[CANDIDATE], 0);
    if (paths[BASELINE]) {
        rbk_buffer command = {0};
        rbk_buffer_print(&command, "runback diff");
        command_add(&command, paths[BASELINE]);
        command_add(&command, paths[CANDIDATE]);
        put_text(check, "diff", rbk_buffer_text(&command));
        rbk_buffer_free(&command);
    }
    return RBK_OK;
}

static const char *explain(trial *self, const standing *now, verdict outcome, bool pooled, bool cut_short) {
    if (!now->differing)
        return "the fights are identical";
    const char *ending = "";
    if (outcome == REGRESSION && pooled)
        ending = WORDS(self, "; %s against %s", self->config->exact ? "first" : "worst",
                       (self->config->exact ? now->differing : now->worst)->name);
    else if (outcome == INCONCLUSIVE)
        ending = cut_short ? "; stopped early, since the gate had already failed"
                 : self->config->baseline_is_file
                     ? "; it needs more seeds: --accept the baseline again with a higher --max-seeds"
                     : "; it needs more seeds: raise --max-seeds";
    return WORDS(self, "%swin rate went from %.1f%% to %.1f%%%s", self->config->exact ? "the fights differ: " : "",
                 100 * now->rates[BASELINE], 100 * now->rates[CANDIDATE], ending);
}

static rbk_status report(league *all, opponent *rival, bool cut_short, rbk_error *error) {
    trial *self = all->trial;
    int32_t seeds = rival ? rival->seeds : all->pooled_seeds;
    standing now =
        rival ? standing_of(self, rival, 1, seeds) : standing_of(self, self->opponents, self->opponent_count, seeds);
    verdict outcome = rival ? rival->outcome : all->pooled;
    const char *name = rival ? rival->name : "pooled", *kind = !rival ? "pooled" : rival->sources ? "ghost" : "vs";
    json_t *check = trial_add_check(self, name, kind, outcome, explain(self, &now, outcome, !rival, cut_short));
    check_put_figures(check, "win_rate", now.rates, tally_estimate(&now.gaps, rate_gap),
                      trial_margin(self, name, rival ? "opponent" : "pooled"));
    put_number(check, "seeds", seeds);
    bool wants_fight = outcome == REGRESSION && (!self->config->exact || !rival);
    return wants_fight ? leave_fight(self, &now, check, error) : RBK_OK;
}

int32_t live_seed_limit(const trial *self) {
    int32_t limit = 0;
    for (const opponent *rival = self->opponents; rival < self->opponents + self->opponent_count; rival++)
        if (!rival->stale)
            limit = rbk_min(limit > 0 ? limit : self->config->max_seeds,
                            self->config->baseline_is_file ? rival->stored_seeds : INT32_MAX);
    return limit;
}

static rbk_status play_until_clear(league *all, int32_t limit, rbk_error *error) {
    RBK_TRY(open_league(all, error));
    for (int32_t seeds = rbk_min(GATE_FIRST_LOOK, limit);; seeds = rbk_min(2 * seeds, limit)) {
        RBK_TRY(advance(all, seeds, error));
        if (!look(all, seeds) || seeds == limit)
            return RBK_OK;
    }
}

rbk_status check_live(trial *self, rbk_error *error) {
    league all = {.trial = self, .pooled = INCONCLUSIVE};
    int32_t limit = live_seed_limit(self);
    rbk_status status = limit > 0 ? play_until_clear(&all, limit, error) : RBK_OK;
    bool cut_short = all.seeds < limit;
    if (limit > 0)
        put_number(self->results, "frames", all.frames);
    tournament_close(all.games);
    RBK_TRY(status);
    if (limit > 0)
        RBK_TRY(report(&all, NULL, cut_short, error));
    for (opponent *rival = self->opponents; rival < self->opponents + self->opponent_count; rival++) {
        if (rival->stale)
            put(trial_add_check(self, rival->name, rival->sources ? "ghost" : "vs", INCONCLUSIVE,
                                WORDS(self, "stale: %s; run --accept to renew the baseline", rival->stale)),
                "stale", json_true());
        else
            RBK_TRY(report(&all, rival, cut_short, error));
    }
    return RBK_OK;
}
