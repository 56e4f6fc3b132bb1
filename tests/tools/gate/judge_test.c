/* Judging, on made-up measurements: no agent runs and no file is read. */
#include "support.h"

#include "tools/gate/judge.h"
#include "tools/gate/margins.h"
#include "tools/gate/measure.h"

#include <runback/fixed.h>

static rbk_arena arena;
static gate_config config;
static gate_plan plan;
static gate_measurements measured;
static gate_result result;

static void clean_up(void) {
    gate_result_free(&result);
    rbk_arena_free(&arena);
}

TestSuite(judge, .fini = clean_up);

static void make_plan(int32_t recordings, int32_t opponents, int32_t max_seeds, bool exact) {
    static corpus_entry entry = {.path = "ann.rbk", .player = "ann"};
    static planned_recording recording = {.entry = &entry, .frames = 1000, .playable = true, .compared = true};
    static planned_opponent listed[2];
    clean_up();
    listed[0] = (planned_opponent){.name = "vs:first"};
    listed[1] = (planned_opponent){.name = "vs:second"};
    config =
        (gate_config){.rules.matches = 1, .recordings = {&entry, recordings}, .max_seeds = max_seeds, .exact = exact};
    plan = (gate_plan){.config = &config, .recordings = &recording, .opponents = listed, .opponent_count = opponents};
    plan.findings.arena = &arena;
    plan.has_damage = true;
    must(plan_margins(&plan, &error));
    must(gate_measurements_make(&plan, plan.config->max_seeds, &measured, &error));
    measured.takeover_seeds = TAKEOVER_SEEDS;
}

/* Each AI's points on a seed, out of 4, as digits that repeat. */
static void play(int32_t opponent, const char *candidate, const char *baseline) {
    live_results *live = &measured.opponents[opponent];
    for (live->count = 0; live->count < config.max_seeds; live->count++) {
        seed_score *scores = live->seeds[live->count].scores;
        scores[CANDIDATE].points = candidate[(size_t)live->count % strlen(candidate)] - '0';
        scores[BASELINE].points = baseline[(size_t)live->count % strlen(baseline)] - '0';
        for (int32_t ai = 0; ai < GATE_AIS; ai++)
            scores[ai].dealt = scores[ai].taken = 300;
    }
}

static const gate_check *judged(const char *name) {
    gate_result_free(&result);
    cr_assert(gate_judge(&plan, &measured, &result, &(gate_request){0}));
    EACH_CHECK(check, &result) {
        if (strcmp(check->name, name) == 0)
            return check;
    }
    cr_assert_fail("there is no check called %s", name);
    return NULL;
}

Test(judge, win_rates) {
    static const struct {
        const char *candidate, *baseline;
        int32_t max_seeds;
        bool exact;
        verdict verdict;
        int32_t seeds;
    } rows[] = {
        {"4", "4", 2048, false, PASS, 128},                      /* identical, on enough seeds to show a rare failure */
        {"4", "4", 64, false, INCONCLUSIVE, 64},                 /* identical, on too few */
        {"444444444440", "4", 2048, false, REGRESSION, 256},     /* fails outright on one seed in 12 */
        {"0", "4", 2048, false, REGRESSION, 16},                 /* loses everything */
        {"4", "2", 2048, false, PASS, 128},                      /* far better; the seeds are for the balance */
        {"42", "24", 2048, false, PASS, 2048},                   /* as good, and noisy */
        {"42", "24", 256, false, INCONCLUSIVE, 256},             /* the same with too few seeds */
        {"4442", "4", 2048, false, REGRESSION, 64},              /* 12 points worse */
        {"4444444444444442", "4", 2048, false, REGRESSION, 512}, /* 3 points worse: inside the margin, but clear */
        {"4", "2", 2048, true, REGRESSION, 16},                  /* better, but not the same */
        {"4", "4", 128, true, PASS, 128},                        /* the same on every seed */
        {"0", "4", 1, false, INCONCLUSIVE, 1},                   /* one seed has no spread */
    };
    for (int32_t i = 0; i < RBK_COUNT(rows); i++) {
        make_plan(0, 1, rows[i].max_seeds, rows[i].exact);
        play(0, rows[i].candidate, rows[i].baseline);
        const gate_check *pooled = judged("pooled");
        cr_expect_eq(pooled->verdict, rows[i].verdict, "row %d: %s", i, pooled->message);
        cr_expect_eq(pooled->seeds, rows[i].seeds, "row %d: %d seeds", i, (int)pooled->seeds);
        cr_expect_eq(pooled->has_fight, rows[i].verdict == REGRESSION, "row %d", i);
    }
}

Test(judge, balance) {
    static const struct {
        int32_t more_taken, noise; /* on a seed's two matches, which hold 600 damage */
        verdict verdict;
    } rows[] = {{0, 0, PASS}, {0, 60, PASS}, {-40, 60, PASS}, {40, 60, REGRESSION}, {0, 3000, INCONCLUSIVE}};
    for (int32_t i = 0; i < RBK_COUNT(rows); i++) {
        make_plan(0, 1, 2048, false);
        play(0, "4", "4");
        for (int32_t seed = 0; seed < config.max_seeds; seed++)
            measured.opponents[0].seeds[seed].scores[CANDIDATE].taken +=
                rows[i].more_taken + (seed % 2 ? 1 : -1) * rows[i].noise;
        const gate_check *balance = judged("balance");
        cr_expect_eq(balance->verdict, rows[i].verdict, "row %d: %s", i, balance->message);
        cr_expect_float_eq(balance->difference.value, -rows[i].more_taken / 2.0, 1e-9);
        cr_expect_float_eq(balance->margin, 0.05 * 300, 1e-9);
    }
}

Test(judge, a_gain_against_one_opponent_does_not_hide_a_loss_against_another) {
    make_plan(0, 2, 2048, false);
    play(0, "4", "0");
    play(1, "0", "2");
    cr_assert_eq(judged("pooled")->verdict, PASS);
    cr_assert_eq(judged("vs:second")->fight.opponent, 1);
    cr_assert_eq(result.verdict, REGRESSION);
}

Test(judge, asks_for_the_seeds_of_its_next_look) {
    make_plan(0, 1, 2048, false);
    play(0, "42", "24");
    measured.opponents[0].count = 32;
    gate_request request;
    cr_assert_not(gate_judge(&plan, &measured, &result, &request));
    cr_assert_eq(request.live_seeds, 64);
}

Test(judge, band) {
    static const struct {
        const char *band, *first, *second; /* the points against two opponents */
        int32_t max_seeds;
        verdict verdict;
        int32_t seeds;
        const char *message;
    } rows[] = {
        {"35,65", "2", "2", 2048, PASS, 64, "inside"},
        {"35,65", "4", "0", 2048, PASS, 64, "inside"},    /* only the average counts */
        {"35,65", "40", "40", 2048, PASS, 128, "inside"}, /* noise takes more seeds */
        {"35,65", "40", "40", 32, INCONCLUSIVE, 32, "raise --max-seeds"},
        {"45,55", "2", "2", 2048, PASS, 512, "inside"}, /* a narrow band takes more, even with no spread */
        {"50,65", "40", "40", 2048, INCONCLUSIVE, 2048, "not clearly"}, /* on the edge */
        {"49,65", "40", "40", 2048, INCONCLUSIVE, 2048, "not clearly"}, /* inside, but its interval isn't */
        {"51,65", "40", "40", 2048, INCONCLUSIVE, 2048, "not clearly"}, /* outside, but not clearly */
        {"55,65", "40", "40", 2048, REGRESSION, 2048, "too weak"},
        {"35,65", "1", "0", 2048, REGRESSION, 32, "too weak for the band of 35% to 65%; weakest against vs:second"},
        {"35,65", "3", "4", 2048, REGRESSION, 32, "too strong for the band of 35% to 65%; strongest against vs:second"},
        {"60,100", "4", "4", 2048, PASS, 16, "inside"}, /* an edge that can't be crossed */
        {"0,40", "0", "0", 2048, PASS, 16, "inside"},
        {"35,65", "0", "0", 1, INCONCLUSIVE, 1, "not clearly"}, /* one seed has no spread */
    };
    for (int32_t i = 0; i < RBK_COUNT(rows); i++) {
        make_plan(0, 2, rows[i].max_seeds, false);
        must(band_parse(rows[i].band, &config.band, &error));
        play(0, rows[i].first, "0");
        play(1, rows[i].second, "0");
        const gate_check *check = judged("band");
        cr_expect_eq(check->verdict, rows[i].verdict, "row %d: %s", i, check->message);
        cr_expect_eq(check->seeds, rows[i].seeds, "row %d: %d seeds", i, (int)check->seeds);
        cr_expect(strstr(check->message, rows[i].message), "row %d: %s", i, check->message);
        cr_expect_eq(check->has_fight, rows[i].verdict == REGRESSION, "row %d", i);
        bool is_inside =
            check->own.low >= band_share(config.band.low) && check->own.high <= band_share(config.band.high);
        cr_expect(is_inside || check->verdict != PASS, "row %d: %s", i, check->message);
    }
}

Test(judge, shadow) {
    static const struct {
        int32_t rise; /* thousandths of a bit an action */
        bool exact;
        verdict verdict;
    } rows[] = {{0, false, PASS},    {19, false, PASS}, {21, false, REGRESSION},
                {-500, false, PASS}, {0, true, PASS},   {-1, true, REGRESSION}};
    for (int32_t i = 0; i < RBK_COUNT(rows); i++) {
        make_plan(1, 0, 16, rows[i].exact);
        measured.recordings[0][BASELINE].shadow = (shadow_score){1000, 2000 * RBK_ONE, 0};
        measured.recordings[0][CANDIDATE].shadow =
            (shadow_score){1000, (int64_t)(2000 + rows[i].rise) * RBK_ONE, rows[i].rise != 0};
        cr_expect_eq(judged("shadow")->verdict, rows[i].verdict, "row %d", i);
    }
}

Test(judge, takeover) {
    static const struct {
        int32_t gain, noise; /* over 100 exchanges; the noise changes sign with each seed */
        verdict verdict;
        int32_t seeds;
    } rows[] = {{0, 0, PASS, 8}, {5, 10, PASS, 8}, {-200, 10, REGRESSION, 8}, {0, 900, INCONCLUSIVE, 32}};
    for (int32_t i = 0; i < RBK_COUNT(rows); i++) {
        make_plan(1, 0, 16, false);
        for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++) {
            int32_t change = rows[i].gain + (seed % 2 ? rows[i].noise : -rows[i].noise);
            measured.recordings[0][BASELINE].takeover[seed] = (takeover_score){100, 100, 0, 0};
            measured.recordings[0][CANDIDATE].takeover[seed] = (takeover_score){100 + change, 100, 0, change != 0};
        }
        const gate_check *check = judged("takeover");
        cr_expect_eq(check->verdict, rows[i].verdict, "row %d: %s", i, check->message);
        cr_expect_eq(check->seeds, rows[i].seeds, "row %d", i);
    }
}

Test(judge, nothing_measured_is_never_a_pass) {
    make_plan(1, 0, 16, false);
    cr_assert_eq(judged("nothing")->verdict, INCONCLUSIVE);
}
