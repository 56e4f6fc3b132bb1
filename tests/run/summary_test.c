#include "run/summary.h"
#include "support.h"

static void add_exchanges(scorecard *card, int32_t count, int32_t balance) {
    for (int32_t i = 0; i < count; i++)
        rbk_buffer_add(&card->exchanges, &balance, sizeof balance);
}

/* A digit is a guess with that many ties, 0 for a miss; a bar is a change of pattern. */
static void add_guesses(scorecard *card, const char *story) {
    for (int32_t changes = 0; *story; story++)
        if (*story == '|')
            scorecard_note_changes(card, ++changes);
        else
            rbk_buffer_add(&card->guesses, &(scored_guess){.made.ties = *story - '0'}, sizeof(scored_guess));
}

static void expect(const scorecard *card, measure which, int64_t amount, int64_t out_of) {
    tally_unit found = unit_measure((unit){&card, 1}, which);
    cr_assert(found.amount == amount && found.out_of == out_of, "%d out of %d", (int)found.amount, (int)found.out_of);
}

Test(measures, a_turning_point_needs_a_full_window_and_ten_leads) {
    scorecard card = {0};
    add_exchanges(&card, 18, 1);
    expect(&card, TURNING_POINT, 0, 0);
    expect(&card, TURNING_POINT_REACHED, 0, 1);
    add_exchanges(&card, 1, 1);
    expect(&card, TURNING_POINT, 10, 1);
    expect(&card, TURNING_POINT_REACHED, 1, 1);
    scorecard_free(&card);
}

Test(measures, a_level_or_brief_lead_is_no_turning_point) {
    scorecard card = {0};
    add_exchanges(&card, 10, 5);
    add_exchanges(&card, 10, -5);
    add_exchanges(&card, 20, 5);
    expect(&card, TURNING_POINT, 26, 1);
    scorecard_free(&card);
}

Test(measures, recovery_needs_three_sole_guesses_before_the_next_change) {
    scorecard card = {0};
    add_guesses(&card, "111|01121110|011|111|");
    expect(&card, RECOVERY_ATTACKS, 4, 2);
    expect(&card, RECOVERED, 2, 4);
    scorecard_free(&card);
}

Test(measures, a_steady_opponent_gives_no_recovery) {
    scorecard card = {0};
    add_guesses(&card, "0111");
    expect(&card, RECOVERY_ATTACKS, 0, 0);
    expect(&card, RECOVERED, 0, 0);
    scorecard_free(&card);
}
