/* The first line of a comparison. */
#include "support.h"

TestSuite(headline, IN_SCRATCH);

/* Side 1 starts the match too far behind to win it. */
#define UNFAIR " --set start.p2.rounds=1 --set start.p1.health=1 "

static const char *headline(const char *words) {
    return shell_exits(0, "runback compare %s --set round_seconds=4 > printed && head -n 1 printed", words).out;
}

Test(headline, three_ais_are_ranked_whatever_their_order) {
    const char *line = headline("idle persona:rushdown script:sweeps --seeds 30");
    must_hold(line, "persona:rushdown beats all the others. Win rates: persona:rushdown ");
    must_hold(line, "%, script:sweeps ");
    must_hold(line, "%, idle ");
}

Test(headline, equals_have_no_winner) {
    must_hold(headline("random random:salt=1 idle --seeds 20"), "No AI clearly beats all the others");
    must_hold(headline("idle random random:salt=1 --vs persona:masher --seeds 20"), "No AI clearly wins the most");
}

Test(headline, a_winner_against_opponents_need_not_be_named_first) {
    must_hold(headline("idle idle:salt=1 persona:rushdown --vs script:sweeps --seeds 30"),
              "persona:rushdown wins the most against these opponents: persona:rushdown ");
}

Test(headline, many_ais_still_fit_a_line) {
    const char *line =
        headline("random random:salt=1 random:salt=2 random:salt=3 random:salt=4 idle --vs idle --seeds 4");
    must_hold(line, "and 3 more down to idle 50%.");
}

Test(headline, a_side_that_wins_whoever_plays_it_comes_first) {
    must_hold(headline("random random:salt=1 --seeds 30" UNFAIR), "Side 2 wins whoever plays it: ");
    must_hold(headline("random random:salt=1 --seeds 30 --set p2.fighter=bruno" UNFAIR), "Side 2 (bruno) wins whoever");
}

Test(headline, but_not_on_a_few_seeds_however_many_pairings_share_them) {
    const char *line = headline("random random:salt=1 random:salt=2 random:salt=3 --seeds 4" UNFAIR);
    cr_assert_eq(occurrences(line, "whoever"), 0, "%s", line);
}

Test(headline, nor_in_a_fair_game) {
    cr_assert_eq(occurrences(headline("random random --seeds 60"), "whoever"), 0);
    cr_assert_eq(occurrences(headline("persona:rushdown idle --seeds 30"), "whoever"), 0);
}

Test(headline, recorded_play_names_every_ai) {
    shell_exits(0, "for ai in idle random adaptive; do runback record --p1 script:sweeps --p2 $ai --player pat "
                   "--set round_seconds=4 -o $ai.rbk || exit; done");
    const char *line = shell_exits(0, "runback compare --recorded . | head -n 1").out;
    must_hold(line, "adaptive ");
    must_hold(line, "random ");
    must_hold(line, "idle 0%");
}
