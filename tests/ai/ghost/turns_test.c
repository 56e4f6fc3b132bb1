/* Ghosts of games of turns. */
#include "ghost/turns/turns.h"
#include "ghost_support.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define MATRIX TEST_PLUGINS "/matrix.so"

TestSuite(ghost_turns, IN_SCRATCH);

static const rbk_game *open_matrix(const char *moves, const char *roles, const char *prize, const char *wage) {
    const rbk_option settings[] = {{"moves", moves}, {"roles", roles}, {"prize", prize}, {"wage", wage}};
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_game_load(MATRIX, &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(api, (rbk_options){settings, RBK_COUNT(settings)}, data, &game, &error));
    return keep_reachable(game);
}

static const rbk_game *open_circle(const char *moves) {
    return open_matrix(moves, "0", "1", "0");
}

/* An agent that plays these moves in a loop. */
static const char *looping(const char *moves) {
    const char *lines = "";
    for (const char *move = moves; *move; move++)
        lines = text_of("%s1 %c\n", lines, *move);
    write_text(text_of("%s.inputs", moves), text_of("%srepeat\n", lines));
    return text_of("script:%s.inputs", moves);
}

static void record_turns(const char *name, const char *first, const char *second, int32_t turns, const char *more) {
    shell_exits(0, "runback record --game '%s' --p1 %s --p2 %s --matches 1000 --max-frames %d -o %s.rbk %s", MATRIX,
                first, second, turns, name, more);
}

/* Saves the model, and returns the agent that plays it. */
static const char *agent_of(const ghost_model *model) {
    write_bytes("turns.ghost", ghost_bytes(model));
    return "ghost:turns.ghost";
}

static const ghost_model *fit_one(const rbk_game *game, const char *path, uint64_t held_out) {
    return fit_ghost(game, &(ghost_source){path, "ann", 0, held_out}, 1);
}

/* `adaptive` on that side, in a short session against each loop. */
static const ghost_model *fit_learner(const rbk_game *game, int32_t side, const char *settings,
                                      const char *const *loops) {
    ghost_source sources[8];
    int32_t count = 0;
    for (; loops[count]; count++) {
        const char *loop = looping(loops[count]);
        record_turns(loops[count], side ? loop : "adaptive", side ? "adaptive" : loop, 100, settings);
        sources[count] = (ghost_source){text_of("%s.rbk", loops[count]), "ann", side, 0};
    }
    return fit_ghost(game, sources, count);
}

/* The side's wins minus its losses in turns `from` + 1 to `to`, as a percentage of them. */
static int32_t net_percent(const rbk_game *game, const char *ghost, int32_t side, const char *other, int32_t from,
                           int32_t to) {
    enum { SEEDS = 40 };
    int32_t net = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        rbk_session *session = open_session(game, side ? other : ghost, side ? ghost : other, seed);
        play_frames(session, from);
        net -= game->api->score(game->rules, rbk_session_frame(session)->state, side);
        play_frames(session, to - from);
        net += game->api->score(game->rules, rbk_session_frame(session)->state, side);
    }
    return 100 * net / (SEEDS * (to - from));
}

static uint64_t model_hash(const ghost_model *model) {
    return rbk_bytes_hash(ghost_bytes(model), 0);
}

static const char *const circle_loops[] = {"a", "b", "abc", "aab", "bbcc", NULL};

Test(ghost_turns, a_learners_ghost_learns_to_beat_a_new_bot_on_either_side) {
    const rbk_game *game = open_circle("3");
    const ghost_model *model = fit_learner(game, 0, "", circle_loops);
    cr_assert(ghost_takes_turns(model));
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        cr_assert_lt(net_percent(game, agent_of(model), side, looping("cba"), 0, 2), 30);
        cr_assert_gt(net_percent(game, agent_of(model), side, looping("cba"), 50, 100), 70);
        cr_assert_gt(net_percent(game, agent_of(model), side, looping("c"), 50, 100), 70);
    }
}

Test(ghost_turns, the_ghost_of_one_who_never_learns_does_not) {
    const rbk_game *game = open_circle("3");
    record_turns("ann", "random", looping("aab"), 3000, "");
    cr_assert_lt(abs(net_percent(game, agent_of(fit_one(game, "ann.rbk", 0)), 0, looping("c"), 50, 100)), 20);
}

Test(ghost_turns, it_learns_with_seven_moves_and_after_some_are_dropped) {
    const char *ghost =
        agent_of(fit_learner(open_circle("7"), 0, "--set moves=7", (const char *[]){"a", "c", "f", "ddg", "eb", NULL}));
    cr_assert_gt(net_percent(open_circle("7"), ghost, 0, looping("g"), 50, 100), 70);
    cr_assert_gt(net_percent(open_circle("5"), ghost, 0, looping("e"), 50, 100), 70);
}

Test(ghost_turns, it_learns_on_side_2_where_the_sides_have_their_own_moves_and_payoffs) {
    const rbk_game *game = open_matrix("4", "1", "1", "0");
    const char *ghost =
        agent_of(fit_learner(game, 1, "--set moves=4 --set roles=1", (const char *[]){"a", "b", "ab", "aab", NULL}));
    cr_assert_gt(net_percent(game, ghost, 1, looping("bbbbbbbbba"), 50, 100), 50);

    for (int32_t side = 0; side < RBK_SIDES; side++) {
        rbk_session *session = open_session(game, ghost, ghost, 1);
        for (int32_t turn = 0; turn < 100; turn++) {
            play_frames(session, 1);
            cr_assert(rbk_session_frame(session)->inputs[side] & 3 << 2 * side, "side %d has no such move", side + 1);
        }
    }
}

Test(ghost_turns, each_player_keeps_their_own_favourite_and_their_own_will_to_learn) {
    record_turns("ann", looping("aaab"), "random", 3000, "");
    record_turns("bob", looping("cccb"), "random", 3000, "");
    record_turns("cat", "frequent", looping("aaaaaaaaab"), 1000, "");
    const rbk_game *game = open_circle("3");
    const ghost_model *model = fit_ghost(
        game, (ghost_source[]){{"ann.rbk", "ann", 0, 0}, {"bob.rbk", "bob", 0, 0}, {"cat.rbk", "cat", 0, 0}}, 3);
    const char *ghost = agent_of(model);
    cr_assert_gt(share_of(note_play(game, text_of("%s,player=ann", ghost), "random", 2000), "a"), 55);
    cr_assert_gt(share_of(note_play(game, text_of("%s,player=bob", ghost), "random", 2000), "c"), 55);

    const turn_player *players = ((const turn_model *)model->fitted)->players;
    cr_assert_gt(players[ghost_find_player(model, "cat")].gain, players[ghost_find_player(model, "ann")].gain);
}

Test(ghost_turns, held_out_matches_leave_no_trace) {
    const rbk_game *game = open_circle("3");
    write_text("one.inputs", "60 a\n40 b\n100 c\n100 a\n");
    write_text("two.inputs", "60 a\n40 b\n100 b\n100 a\n");
    record_turns("one", "script:one.inputs", "random", 300, "");
    record_turns("two", "script:two.inputs", "random", 300, "");
    cr_assert_eq(model_hash(fit_one(game, "one.rbk", 2)), model_hash(fit_one(game, "two.rbk", 2)));
    cr_assert_neq(model_hash(fit_one(game, "one.rbk", 1)), model_hash(fit_one(game, "two.rbk", 1)));

    ghost_model *model = NULL;
    ghost_fit_config config = {.game = game, .sources = &(ghost_source){"one.rbk", "ann", 0, 7}, .source_count = 1};
    must_fail(ghost_fit(&config, &model, &error), "no play to clone");
    ghost_model_free(model);
}

Test(ghost_turns, the_unit_and_the_zero_of_the_score_change_nothing) {
    const char *const settings[] = {"", "--set prize=10000000", "--set prize=7 --set wage=1000000"};
    uint64_t hashes[RBK_COUNT(settings)];
    for (int32_t i = 0; i < RBK_COUNT(settings); i++) {
        record_turns(text_of("%d", i), looping("aabac"), looping("abc"), 200, settings[i]);
        hashes[i] = model_hash(fit_one(open_circle("3"), text_of("%d.rbk", i), 0));
        cr_assert_eq(hashes[i], hashes[0], "%s", settings[i]);
    }
}

Test(ghost_turns, degenerate_players_and_games_are_cloned) {
    record_turns("stuck", looping("b"), looping("a"), 20000, "");
    record_turns("cycler", looping("abc"), "random", 20000, "");
    record_turns("brief", looping("b"), looping("a"), 1, "");
    record_turns("aimless", looping("b"), "random", 300, "--set prize=0");
    record_turns("forced", looping("a"), looping("a"), 300, "--set moves=1");

    const rbk_game *game = open_circle("3");
    cr_assert_geq(share_of(note_play(game, agent_of(fit_one(game, "stuck.rbk", 0)), "random", 500), "b"), 98);
    cr_assert_geq(share_of(note_play(game, agent_of(fit_one(game, "aimless.rbk", 0)), "random", 500), "b"), 95);
    cr_assert_eq(share_of(note_play(game, agent_of(fit_one(game, "forced.rbk", 0)), "random", 500), "a"), 100);
    cr_assert_lt(share_of(note_play(game, agent_of(fit_one(game, "brief.rbk", 0)), "random", 500), "b"), 50);

    const play_notes *notes = note_play(game, agent_of(fit_one(game, "cycler.rbk", 0)), "random", 500);
    int32_t steps_on = 0;
    for (int32_t i = 1; i < notes->action_count; i++)
        steps_on += (notes->actions[i][0] - notes->actions[i - 1][0] + 3) % 3 == 1;
    cr_assert_geq(steps_on, 480);
}

Test(ghost_turns, odds_are_powers_of_two) {
    for (int32_t behind = 0; behind < 24 * RBK_ONE; behind += 997) {
        int32_t values[] = {-behind, 0}, odds[2];
        turn_odds(values, 2, odds);
        double exact = exp2(TURN_BEST_BITS - (double)behind / RBK_ONE);
        cr_assert_leq(fabs(odds[0] - exact), 1 + exact * 0.0003, "at %d", behind);
    }
}

Test(ghost_turns, the_fit_and_the_play_are_pinned) {
    const rbk_game *game = open_circle("5");
    record_turns("ann", "frequent", looping("aabdecc"), 5000, "--set moves=5");
    const ghost_model *model = fit_one(game, "ann.rbk", 0);
    const turn_weights *weights = &((const turn_model *)model->fitted)->weights;
    int32_t numbers[TURN_FEATURES];
    for (int32_t i = 0; i < TURN_FEATURES; i++)
        numbers[i] = weights->values[i];
    uint64_t hash = rbk_state_hash(numbers, TURN_FEATURES, note_play(game, agent_of(model), "random", 1000)->digest);
    cr_assert_eq(hash, UINT64_C(0x8175770786c770b6), "it is %#" PRIx64, hash);
}

static rbk_status read_back(const ghost_model *model) {
    rbk_unpacked in;
    ghost_model *read = NULL;
    rbk_status status = ghost_file_read(ghost_bytes(model), &in, &read, &error);
    rbk_unpacked_free(&in);
    if (status == RBK_OK)
        cr_assert_eq(model_hash(read), model_hash(model));
    ghost_model_free(read);
    return status;
}

Test(ghost_turns, its_file_plays_as_the_recordings_do) {
    const rbk_game *game = open_circle("3");
    record_turns("ann", "adaptive", "frequent", 500, "--player ann");
    const ghost_model *model = fit_one(game, "ann.rbk", 0);
    must(read_back(model));
    cr_assert_eq(note_play(game, agent_of(model), "random", 500)->digest,
                 note_play(game, "ghost:ann.rbk", "random", 500)->digest);
    shell_exits(0, "runback record --game '%s' --p1 ghost:turns.ghost --p2 random -o again.rbk", MATRIX);
    shell_exits(0, "runback verify again.rbk --sync --game '%s' --ai ghost:turns.ghost --side 2", MATRIX);
}

Test(ghost_turns, a_file_may_hold_the_extremes_and_nothing_past_them) {
    const rbk_game *game = open_circle("3");
    record_turns("ann", "random", "random", 10, "");
    const ghost_model *model = fit_one(game, "ann.rbk", 0);
    turn_model *fitted = model->fitted;
    for (int32_t i = 0; i < TURN_FEATURES; i++)
        fitted->weights.values[i] = TURN_MOST_WEIGHT;
    fitted->players->gain = TURN_MOST_GAIN;
    fitted->players->biases[0][0] = TURN_LEAST_BIAS;
    cr_assert_geq(share_of(note_play(game, agent_of(model), looping("a"), 500), "b"), 98);

    fitted->players->gain++;
    must_fail(read_back(model), "styles");
    fitted->players->gain--;
    fitted->players->biases[1][2] = 1;
    must_fail(read_back(model), "styles");
    fitted->weights.values[TURN_FEATURES - 1]++;
    must_fail(read_back(model), "weights");
}
