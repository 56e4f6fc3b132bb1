/* The mixing predictor. */
#include "support.h"

#include <runback/duel.h>

#include <math.h>
#include <string.h>

TestSuite(mix, IN_SCRATCH);

static rbk_agent *agent;

static double measured(const char *path, const char *ai, const char *measure) {
    return get_estimate(predict_row(path, ai), measure).value;
}

/* One session that loops over the digits; or, without any, throws four actions at random. */
static const char *table_of(const char *path, const char *loop, int32_t rows) {
    rbk_buffer text = {0};
    rbk_random random = {1};
    rbk_buffer_print(&text, "session,frame,context,category,action\n");
    for (int32_t i = 0; i < rows; i++)
        rbk_buffer_print(&text, "one,%d,near,any,a%d\n", 30 * i,
                         loop ? loop[(size_t)i % strlen(loop)] - '0' : rbk_random_below(&random, 4));
    write_text(path, rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    return path;
}

Test(mix, predicts_melee_players) {
    const char *path = shared_path("human/melee.csv");
    cr_assert_geq(measured(path, "yomi", "accuracy"), 0.3329);
    cr_assert_geq(measured(path, "yomi", "accuracy_given_category"), 0.516);
    cr_assert_leq(measured(path, "yomi", "log_loss_bits"), 3.174);
}

Test(mix, predicts_throws) {
    cr_assert_geq(measured(shared_path("human/rps.csv"), "yomi", "accuracy"), 0.515);
    cr_assert_leq(measured(shared_path("human/rps.csv"), "yomi", "log_loss_bits"), 1.36);
}

Test(mix, learns_a_cycle_that_short_contexts_cannot) {
    cr_assert_geq(measured(table_of("loop.csv", "000000100000002", 1500), "yomi", "accuracy"), 0.95);
    cr_assert_leq(measured("loop.csv", "yomi:order=1", "accuracy"), 0.9);
}

/* Each action is thrown twice and then dropped, so only the habit can be learned, and not its actions. */
Test(mix, learns_a_habit_whatever_its_actions) {
    rbk_buffer text = {0};
    rbk_buffer_print(&text, "session,frame,context,category,action\n");
    for (int32_t i = 0; i < 60; i++)
        rbk_buffer_print(&text, "one,%d,near,any,a%d\n", i, i / 2);
    write_text("pairs.csv", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    cr_assert_geq(measured("pairs.csv", "yomi", "accuracy"), 0.4);
    cr_assert_leq(measured("pairs.csv", "yomi:release=1", "accuracy"), 0.3);
}

/* The figures are those of the released program. */
Test(mix, release_1_predicts_as_it_did) {
    static const struct {
        const char *ai;
        double bits;
    } released[] = {
        {"yomi:release=1", 1.3845490605},
        {"adaptive:release=1,predictor=mix", 1.3845490605},
        {"random:predictor=mix", 1.3845490605},
        {"yomi:release=1,order=2", 1.73180343444},
        {"yomi:release=1,prior=lean.rbk", 0.9241329331},
    };
    shell_exits(0, "cp '%s'/*.rbk .", source_path("tests/compat/1"));
    for (int32_t i = 0; i < RBK_COUNT(released); i++)
        cr_assert_float_eq(measured("full.rbk", released[i].ai, "log_loss_bits"), released[i].bits, 1e-9, "%s",
                           released[i].ai);
    cr_assert_float_neq(measured("full.rbk", "yomi", "log_loss_bits"), released[0].bits, 1e-9);
}

Test(mix, yomi_release_1_fights_as_it_did) {
    shell_exits(0, "runback record --p1 yomi:release=1 --p2 persona:switcher --max-frames 9000 -o old.rbk");
    const json_t *file = get_item(shell_json(0, "runback verify old.rbk --json"), "files", 0);
    cr_assert_str_eq(get_text(file, "hash"), "44713b6d8c2db78a");
}

Test(mix, finds_nothing_in_noise) {
    cr_assert_lt(fabs(measured(table_of("noise.csv", NULL, 4000), "yomi", "accuracy") - 0.25), 0.03);
    cr_assert_lt(fabs(measured("noise.csv", "yomi", "log_loss_bits") - 2), 0.05);
}

Test(mix, a_prior_is_matched_by_name) {
    table_of("others.csv", "2301", 400);
    cr_assert_geq(measured(table_of("new.csv", "0123", 40), "yomi:learn=off,prior=others.csv", "accuracy"), 0.9);
    cr_assert_leq(measured("new.csv", "yomi:learn=off", "accuracy"), 0.26);
}

Test(mix, a_prior_can_be_a_folder_of_recordings) {
    shell_exits(0, "mkdir old && runback record --p1 persona:baiter --p2 random --max-frames 9000 -o old/a.rbk");
    cr_assert_lt(measured("old", "yomi:prior=old", "log_loss_bits"), measured("old", "yomi", "log_loss_bits"));
}

Test(mix, a_bad_prior_is_refused) {
    const rbk_game *game = open_duel("");
    table_of("foreign.csv", "01", 10);
    must_fail(rbk_agent_open(&built_in_catalog, "adaptive:prior=foreign.csv", game, &agent, &error), "predictor=mix");
    must_fail(rbk_agent_open(&built_in_catalog, "yomi:prior=foreign.csv", game, &agent, &error),
              "none of this game's actions");
    must_fail(rbk_agent_open(&built_in_catalog, "yomi:prior=absent.rbk", game, &agent, &error), "absent.rbk");
}

static void *mind_shown(const char *actions) {
    void *mind = new_mind(agent);
    for (int32_t i = 0; actions[i]; i++) {
        rbk_event event = {.frame = 7 * i * i, .actor = 1, .context = i % 2, .action = actions[i] - '0'};
        must(agent->api.notice(mind, &(rbk_notice){RBK_NOTICE_REVEAL, 0, event}, &error));
    }
    return mind;
}

static void must_round_trip(rbk_save_kind kind) {
    agent = open_agent("adaptive:predictor=mix");
    void *taught = mind_shown("3313323313"), *blank = mind_shown("");
    cr_assert_not(minds_alike(agent, taught, blank, kind));
    rbk_bytes bytes = saved_mind(agent, taught, kind);
    cr_assert_neq(agent->api.load(mind_shown(""), kind, (rbk_bytes){bytes.data, bytes.size - 1}, &error), RBK_OK);
    must(agent->api.load(blank, kind, bytes, &error));
    cr_assert(minds_alike(agent, taught, blank, kind));
    uint32_t weights[RBK_DUEL_MAX_ACTIONS] = {0};
    must(agent->api.predict(blank, &(rbk_query){.frame = 700, .actor = 1}, weights, &error));
    cr_assert_gt(weights[3], 2 * weights[0]);
}

Test(mix, memory_survives_saving) {
    must_round_trip(RBK_SAVE_MEMORY);
}

Test(mix, a_snapshot_survives_saving) {
    must_round_trip(RBK_SAVE_SNAPSHOT);
}

Test(mix, a_snapshot_whose_sizes_wrap_round_is_refused) {
    agent = open_agent("adaptive:predictor=mix");
    const uint64_t none[3] = {0}, wrapping[3] = {4096, UINT64_MAX - 4095, 0};
    rbk_bytes blank = saved_mind(agent, mind_shown(""), RBK_SAVE_SNAPSHOT);
    char *sizes = (char *)blank.data + blank.size - sizeof none;
    cr_assert(memcmp(sizes, none, sizeof none) == 0);
    memcpy(sizes, wrapping, sizeof wrapping);
    must_fail(agent->api.load(mind_shown(""), RBK_SAVE_SNAPSHOT, blank, &error), "cut short");
}

Test(mix, it_can_forget_each_match) {
    agent = open_agent("adaptive:predictor=mix,forget=match");
    void *mind = mind_shown("3333");
    must(agent->api.notice(mind, &(rbk_notice){.kind = RBK_NOTICE_MATCH_END}, &error));
    cr_assert(minds_alike(agent, mind, mind_shown(""), RBK_SAVE_MEMORY));
}
