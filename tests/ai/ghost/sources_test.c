/* Which recordings a ghost is made from, and that nothing else about them matters. */
#include "ghost_support.h"

#include <string.h>

enum { RECORDED = 6000, PLAYED = 4000 };

static void begin(void) {
    scratch_enter();
    record_player("ann", write_attacker("ann", "punch"), write_attacker("cat", "down+punch"), RECORDED, "");
    record_player("bob", write_attacker("bob", "down+kick"), "random", RECORDED, "--seed 2");
}

TestSuite(ghost_sources, .init = begin, .fini = scratch_leave);

static const play_notes *play(const char *ghost) {
    return note_play(open_duel(""), ghost, "random", PLAYED);
}

Test(ghost_sources, player_picks_one_and_a_stranger_is_refused) {
    cr_assert_gt(share_of(play("ghost:.,player=ann"), "jab"), 80);
    cr_assert_gt(share_of(play("ghost:.,player=bob"), "shin_kick"), 80);
    const char *refusal = shell_exits(2, "runback compare random ghost:.,player=zebedee").err;
    must_hold(refusal, "zebedee");
    must_hold(refusal, "ann");
}

Test(ghost_sources, with_no_player_each_session_draws_one) {
    const rbk_agent *agent = open_agent("ghost:.");
    int32_t anns = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        void *mind = NULL;
        rbk_thoughts thoughts = {0};
        must(agent->api.create(agent->shared, &(rbk_agent_start){.random = {seed}}, &mind, &error));
        must(agent->api.explain(mind, 0, &thoughts, &error));
        anns += strcmp(thoughts.lines[0].text, "ann") == 0;
        agent->api.destroy(mind);
    }
    cr_assert(anns >= 10 && anns <= 30, "%d", anns);
}

Test(ghost_sources, side_picks_the_other_fighter) {
    cr_assert_gt(share_of(play("ghost:ann.rbk,side=2"), "low_jab"), 80);
    cr_assert_eq(play("ghost:ann.rbk,side=1")->digest, play("ghost:ann.rbk")->digest);
    must_hold(shell_exits(2, "runback compare random ghost:ann.rbk,side=3").err, "side");
}

Test(ghost_sources, also_adds_recordings_as_a_folder_would) {
    uint64_t digest = play("ghost:.,player=bob")->digest;
    cr_assert_eq(play("ghost:ann.rbk,also=bob.rbk,player=bob")->digest, digest);
    cr_assert_eq(play("ghost:bob.rbk,also=ann.rbk,player=bob")->digest, digest);
}

Test(ghost_sources, a_lean_recording_makes_the_same_ghost) {
    shell_exits(0,
                "runback record --p1 persona:bob.persona --p2 random --player bob --max-frames %d --seed 2 --lean "
                "-o lean.rbk",
                RECORDED);
    cr_assert_eq(play("ghost:lean.rbk")->digest, play("ghost:bob.rbk")->digest);
}

static uint64_t fitted_hash(const ghost_source *sources, int32_t count) {
    return rbk_bytes_hash(ghost_bytes(fit_ghost(open_duel(""), sources, count)), 0);
}

Test(ghost_sources, neither_order_nor_paths_change_the_model) {
    shell_exits(0, "runback record --p1 persona:poker --p2 random --max-frames %d --seed 3 -o more.rbk", RECORDED);
    const ghost_source first[] = {{"ann.rbk", "ann", 0, 0}, {"more.rbk", "ann", 0, 0}, {"bob.rbk", "bob", 0, 0}};
    uint64_t hash = fitted_hash(first, RBK_COUNT(first));
    shell_exits(0, "mv ann.rbk z.rbk && mv bob.rbk a.rbk");
    const ghost_source second[] = {{"a.rbk", "bob", 0, 0}, {"more.rbk", "ann", 0, 0}, {"z.rbk", "ann", 0, 0}};
    cr_assert_eq(fitted_hash(second, RBK_COUNT(second)), hash);
    cr_assert_neq(fitted_hash(second, 2), hash);
}

/* As happens when one seed is played against two releases of an AI. */
Test(ghost_sources, nor_do_they_when_two_sessions_start_alike) {
    write_text("a.inputs", "900 block\n20 forward\n1 kick\nrepeat\n");
    write_text("b.inputs", "900 block\n1 down punch\n30\n1 punch\nrepeat\n");
    record_player("a", "script:a.inputs", "random", RECORDED, "");
    record_player("b", "script:b.inputs", "random", RECORDED, "");
    const ghost_source sources[] = {{"a.rbk", "dan", 0, 0}, {"b.rbk", "dan", 0, 0}};
    uint64_t hash = fitted_hash(sources, 2);
    shell_exits(0, "mv a.rbk c.rbk && mv b.rbk a.rbk && mv c.rbk b.rbk");
    cr_assert_eq(fitted_hash(sources, 2), hash);
}

Test(ghost_sources, a_player_who_is_held_out_whole_leaves_no_trace) {
    const ghost_source sources[] = {{"ann.rbk", "ann", 0, 0}, {"bob.rbk", "bob", 0, UINT64_MAX}};
    cr_assert_eq(fitted_hash(sources, 2), fitted_hash(sources, 1));
}

static uint64_t hash_of_fit(ghost_fit_config config) {
    ghost_model *model = NULL;
    must(ghost_fit(&config, &model, &error));
    return rbk_bytes_hash(ghost_bytes(keep_reachable(model)), 0);
}

Test(ghost_sources, summaries_of_an_earlier_fit_change_nothing) {
    record_player("dan", "persona:poker", "random", RECORDED, "--set round_seconds=10 --set p1.fighter=bruno");
    ghost_source sources[] = {{"ann.rbk", "ann", 0, 0}, {"bob.rbk", "bob", 0, 0}, {"dan.rbk", "dan", 0, 0}};
    ghost_summary summaries[RBK_COUNT(sources)] = {0};
    ghost_fit_config config = {open_duel(""), sources, RBK_COUNT(sources), .new_summaries = summaries};
    uint64_t whole = hash_of_fit(config);
    cr_assert_gt(summaries[2].action_count, 0);

    sources[0].held_out = sources[1].held_out = UINT64_MAX;
    sources[2].held_out = 2;
    config.new_summaries = NULL;
    uint64_t part = hash_of_fit(config);
    cr_assert_neq(part, whole);
    config.summaries = summaries;
    cr_assert_eq(hash_of_fit(config), part);
}

Test(ghost_sources, results_do_not_depend_on_jobs) {
    const char *command = "runback compare adaptive --vs ghost:. --seeds 4 --set round_seconds=10 --json --jobs";
    cr_assert(json_equal(shell_json(0, "%s 1", command), shell_json(0, "%s 3", command)));
}
