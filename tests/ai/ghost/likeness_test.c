/* Ghosts of players with one plain habit each. The margins are wide, so that any sound tuning passes. */
#include "ghost_support.h"

#include <string.h>

TestSuite(ghost_likeness, IN_SCRATCH);

enum { TEN_MINUTES = 36000, PLAYED = 18000 };

#define HIGH "heavy+kick "
#define LOW "down+heavy+kick "

/* The percentage of its actions that are the same as the one a loop earlier. */
static int32_t share_in_loop(const play_notes *notes, int32_t length) {
    cr_assert_geq(notes->action_count, 50);
    int32_t count = 0;
    for (int32_t i = length; i < notes->action_count; i++)
        count += strcmp(notes->actions[i], notes->actions[i - length]) == 0;
    return 100 * count / (notes->action_count - length);
}

static void assert_pattern_kept(const char *fighter) {
    const char *player = write_attacker("ann", "punch punch down+kick kick down+punch");
    record_player("ann", player, "adaptive", TEN_MINUTES, text_of("--set p1.fighter=%s", fighter));
    const rbk_game *game = open_duel(text_of("p1.fighter=%s", fighter));
    const play_notes *real = note_play(game, player, "random", PLAYED);
    const play_notes *ghost = note_play(game, "ghost:ann.rbk", "random", PLAYED);

    cr_assert_gt(share_in_loop(ghost, 5), 60); /* the same mix in a random order gives 28 */
    cr_assert_float_eq(ghost->action_count, real->action_count, 0.25 * real->action_count);
    for (int32_t i = 0; i < game->info->actions.count; i++) {
        const char *action = game->info->actions.items[i];
        cr_assert_float_eq(share_of(ghost, action), share_of(real, action), 10, "%s", action);
    }
}

Test(ghost_likeness, it_keeps_the_order_the_mix_and_the_pace_of_attacks) {
    assert_pattern_kept("ash");
}

Test(ghost_likeness, it_does_so_with_the_second_fighter) {
    assert_pattern_kept("bruno");
}

static double mean_reaction(const char *player, const char *attacker) {
    const play_notes *notes = note_play(open_duel(""), player, attacker, PLAYED);
    cr_assert_geq(notes->guards, 50, "%s hardly guards", player);
    return (double)notes->guard_frames / notes->guards;
}

Test(ghost_likeness, each_player_guards_as_late_as_they_did) {
    const char *attacker = write_attacker("attacker", HIGH HIGH LOW);
    const char *quick = write_guard("quick", "high", 9), *slow = write_guard("slow", "high", 19);
    record_player("quick", quick, attacker, TEN_MINUTES, "");
    record_player("slow", slow, attacker, TEN_MINUTES, "");

    cr_assert_gt(mean_reaction(slow, attacker), mean_reaction(quick, attacker) + 8);
    cr_assert_float_eq(mean_reaction("ghost:.,player=quick", attacker), mean_reaction(quick, attacker), 2);
    cr_assert_float_eq(mean_reaction("ghost:.,player=slow", attacker), mean_reaction(slow, attacker), 2);
}

Test(ghost_likeness, delay_makes_it_no_quicker_than_that) {
    const char *attacker = write_attacker("attacker", HIGH HIGH LOW);
    record_player("quick", write_guard("quick", "high", 9), attacker, TEN_MINUTES, "");
    cr_assert_lt(mean_reaction("ghost:quick.rbk", attacker), 13);
    write_bytes("quick.ghost", ghost_bytes(fit_ghost(open_duel(""), &(ghost_source){"quick.rbk", "quick", 0, 0}, 1)));

    const char *specs[] = {"ghost:quick.rbk,delay=18", "ghost:quick.ghost,delay=18"};
    for (int32_t i = 0; i < RBK_COUNT(specs); i++) {
        const rbk_agent *agent = open_agent(specs[i]);
        cr_assert_eq(agent->api.delay(agent->shared), 18);
    }
    cr_assert_gt(mean_reaction("ghost:quick.ghost,delay=18", attacker), 16);
}

static int32_t share_blocked(const char *player, const char *pattern) {
    const play_notes *notes = note_play(open_duel(""), player, write_attacker("stranger", pattern), PLAYED);
    return 100 * notes->blocks / (notes->blocks + notes->hits_taken);
}

/* Both kicks look alike as they start, so only the session's earlier ones tell the height. */
Test(ghost_likeness, it_learns_a_new_opponents_habit_only_if_its_player_did) {
    const char *attacker = write_attacker("attacker", HIGH HIGH HIGH HIGH HIGH LOW LOW LOW LOW HIGH HIGH LOW LOW LOW);
    record_player("learner", write_guard("learner", "habit", 12), attacker, TEN_MINUTES, "");
    record_player("guesser", write_guard("guesser", "guess", 12), attacker, TEN_MINUTES, "");

    cr_assert_gt(share_blocked("ghost:learner.rbk", HIGH), 75);
    cr_assert_gt(share_blocked("ghost:learner.rbk", LOW), 75);
    cr_assert_lt(share_blocked("ghost:learner.rbk", HIGH LOW), 40);
    cr_assert_lt(share_blocked("ghost:guesser.rbk", HIGH) + share_blocked("ghost:guesser.rbk", LOW), 130);
}
