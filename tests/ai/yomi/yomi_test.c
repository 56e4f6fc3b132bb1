#include "support.h"

#include "yomi/guesser.h"

#include <runback/duel.h>

TestSuite(yomi, IN_SCRATCH);

enum { TURNS = 1000 };

static const payoff_matrix rock_paper_scissors = {3, {{0, -1, 1}, {1, 0, -1}, {-1, 1, 0}}};

typedef struct table {
    guesser mind;
    guess_turns turns;
    rbk_random random;
    int32_t turn, last_own, counts[3][3]; /* of the guesser's throws, by the one before */
} table;

/* Net throws won against an opponent who may look at the table. */
static int32_t net_against(int32_t (*opponent)(table *seen)) {
    static table game;
    game = (table){.random = {7}};
    int32_t net = 0;
    for (; game.turn < TURNS; game.turn++) {
        int32_t theirs = opponent(&game);
        int32_t own = guesser_choose(&game.mind, &rock_paper_scissors, &game.turns, 0, RBK_NOBODY, &game.random);
        guesser_learn(&game.mind, &rock_paper_scissors, &game.turns, own, theirs);
        net += rock_paper_scissors.payoffs[own][theirs];
        game.counts[game.last_own][own]++;
        game.last_own = own;
    }
    return net;
}

static int32_t cycler(table *seen) {
    return seen->turn % 4 % 3;
}

static int32_t beats_the_last(table *seen) {
    return (seen->last_own + 1) % 3;
}

static int32_t reader(table *seen) {
    const int32_t *counts = seen->counts[seen->last_own];
    int32_t likeliest = counts[1] > counts[0];
    return ((counts[2] > counts[likeliest] ? 2 : likeliest) + 1) % 3;
}

/* It has a copy of the guesser, and so knows every choice that isn't left to chance. */
static int32_t mind_reader(table *seen) {
    guess_turns turns = seen->turns;
    return (guesser_choose(&seen->mind, &rock_paper_scissors, &turns, 0, RBK_NOBODY,
                           &(rbk_random){(uint64_t)seen->turn}) +
            1) %
           3;
}

Test(yomi, the_guesser_beats_habits_and_those_who_read_it) {
    cr_expect_gt(net_against(cycler), 900);
    cr_expect_gt(net_against(beats_the_last), 900);
    cr_expect_gt(net_against(reader), 30);
}

Test(yomi, the_guesser_falls_back_to_chance_when_it_is_read_perfectly) {
    cr_assert_gt(net_against(mind_reader), -200);
}

Test(yomi, it_beats_adaptive_and_looking_ahead_is_part_of_why) {
    json_t *results = shell_json(0, "runback compare yomi yomi:budget=0 --vs adaptive --seeds 12 --json");
    const json_t *whole = result_row(results, "yomi", "all"), *blind = result_row(results, "yomi:budget=0", "all");
    cr_assert_geq(get_estimate(whole, "win_rate").value, 0.75);
    cr_assert_gt(get_estimate(whole, "damage_ratio").low, get_estimate(blind, "damage_ratio").value);
}

Test(yomi, it_holds_its_target_and_keeps_attacking) {
    json_t *results =
        shell_json(0, "runback compare yomi:target=50 yomi:target=20 persona:masher --matches 10 --seeds 1 --json");
    cr_assert_float_eq(get_estimate(result_row(results, "yomi:target=50", "persona:masher"), "win_rate").value, 0.5,
                       0.11);
    const json_t *weak = result_row(results, "yomi:target=20", "persona:masher");
    cr_assert_float_eq(get_estimate(weak, "win_rate").value, 0.2, 0.11);
    cr_assert_gt(get_estimate(weak, "damage_ratio").value, 0.5);
}

static void expect_first_matches(int32_t target) {
    const json_t *results =
        shell_json(0, "runback compare yomi:target=%d --vs persona:rushdown --seeds 40 --json", target);
    const json_t *row = json_array_get(json_object_get(results, "results"), 0);
    cr_expect_float_eq(get_estimate(row, "win_rate").value, target / 100.0, 0.15, "target %d", target);
    cr_expect_float_eq(get_estimate(row, "damage_ratio").value, 1, 0.2, "target %d", target);
}

Test(yomi, it_holds_its_target_in_close_first_matches) {
    expect_first_matches(30);
    expect_first_matches(50);
    expect_first_matches(70);
}

Test(yomi, release_1_eases_as_it_did) {
    const json_t *made =
        shell_json(0, "runback record --p1 persona:jumper --p2 yomi:release=1,target=40 --matches 3 -o a.rbk --json");
    cr_assert_str_eq(get_text(made, "hash"), "8b4cdae2f44f5cb9");
}

Test(yomi, it_is_deterministic_and_its_snapshots_are_whole) {
    shell_exits(0, "runback record --p1 persona:jumper --p2 yomi:target=70 --max-frames 1500 -o a.rbk");
    shell_exits(0, "runback verify a.rbk --sync --ai yomi:target=70");
    shell_exits(0, "runback replay a.rbk --ai yomi:target=70 --mode decisions");
}

Test(yomi, it_plays_rock_paper_scissors_and_out_guesses_a_plain_predictor) {
    shell_exits(0, "cc -shared -fPIC -I'%s' '%s' -o rps.so", source_path("harness/include"),
                source_path("docs/examples/rps/rps.c"));
    json_t *results = shell_json(0, "runback compare yomi --vs frequent --vs adaptive --vs random --game rps.so --set "
                                    "throws=500 --seeds 10 --json");
    cr_expect_gt(get_estimate(result_row(results, "yomi", "frequent"), "damage_ratio").low, 1);
    cr_expect_gt(get_estimate(result_row(results, "yomi", "adaptive"), "damage_ratio").low, 1);
    cr_expect_float_eq(get_estimate(result_row(results, "yomi", "random"), "damage_ratio").value, 1, 0.1);
}

/* A look-ahead is worth nothing if the imagined fight isn't the real one. */
Test(yomi, an_imagined_ground_attack_ends_as_the_real_one_does) {
    const rbk_game *game = open_duel("delay=0 start.p1.x=-450 start.p2.x=450");
    for (int32_t action = 0; action < game->info->actions.count; action++) {
        if (game->info->action_categories[action] == RBK_DUEL_AIR)
            continue;
        int32_t states[2][64], observation[64];
        rbk_event items[2][8];
        rbk_events events[2] = {{items[0], 0, 8}, {items[1], 0, 8}};
        must(rbk_game_start(game, 1, states[0], &error));
        game->api->step(game->rules, states[0], (rbk_input[]){game->api->perform(game->rules, 0, action), 0},
                        &(rbk_events){0});
        game->api->observe(game->rules, states[0], states[0], 1, observation);
        game->api->imagine(game->rules, observation, 1, action, states[1]);
        for (int32_t frame = 0; frame < 100 && events[0].count == 0; frame++)
            for (int i = 0; i < 2; i++)
                game->api->step(game->rules, states[i], (rbk_input[]){0, RBK_DUEL_BLOCK}, &events[i]);
        cr_assert(events[0].count == 1 && events[1].count == 1);
        cr_assert_arr_eq(items[0], items[1], sizeof(rbk_event));
    }
}

Test(yomi, does_not_keep_countering_a_jump_on_the_spot) {
    write_text("hop.inputs", "2 right\n1 jump\n2 block punch heavy\nrepeat\n");
    json_t *results = shell_json(0, "runback compare yomi --vs script:hop.inputs --seeds 2 --json");
    cr_assert_gt(get_estimate(result_row(results, "yomi", "all"), "win_rate").value, 0.75);
}

Test(yomi, given_tactics_it_follows_them_between_threats) {
    write_text("a.tactics", "BEGIN_TACTIC hop 0 9\nJumpAttack B\nEND_TACTIC\n");
    shell_exits(0, "runback record --p1 yomi:tactics=a.tactics --p2 idle --max-frames 600 -o a.rbk && runback verify "
                   "a.rbk --sync --side 2 --ai yomi:tactics=a.tactics");
    cr_assert_str_eq(shell_exits(0, "runback export a.rbk --actions | tail -n +2 | cut -d, -f4 | sort -u").out,
                     "air\n");
}

Test(yomi, random_with_a_predictor_reads_its_opponent) {
    const json_t *results = shell_json(0, "runback compare random:predictor=ngram --vs script:sweeps --seeds 1 --json");
    cr_assert_gt(get_estimate(result_row(results, "random:predictor=ngram", "all"), "accuracy").value, 0.8);
}
