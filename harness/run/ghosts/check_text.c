/* Says how the ghosts were checked, and what would make the check better. */
#include "reports/shell_command.h"
#include "run/ghosts/check.h"

#include <math.h>

enum { MOST_NAMED_AIS = 8, ENOUGH_AIS = 5, ENOUGH_PLAYERS = 8 };

static bool by_ai(const ghost_check *check) {
    return check->evidence.kind == GHOSTS_CHECKED_ON_AIS;
}

int32_t ghost_check_row_count(const ghost_check *check) {
    return by_ai(check) ? check->ais.count : check->players.count;
}

ghost_check_row ghost_check_row_at(const ghost_check *check, int32_t index) {
    ghost_check_row row = {.name = (by_ai(check) ? check->ais : check->players).items[index]};
    for (int32_t i = 0; i < check->evidence.point_count; i++) {
        const ghost_check_point *point = &check->evidence.points[i];
        if ((by_ai(check) ? point->ai : point->player) != index)
            continue;
        double weight = (double)point->real.matches / (double)point->forecast.matches;
        row.points++;
        row.matches += point->real.matches;
        row.real_balance += (double)point->real.balance;
        row.real_damage += (double)point->real.damage;
        row.real_win_rate += (double)point->real.points / WIN_POINTS;
        row.forecast_balance += weight * (double)point->forecast.balance;
        row.forecast_win_rate += weight * (double)point->forecast.points / WIN_POINTS;
    }
    double matches = fmax((double)row.matches, 1);
    row.real_balance /= matches;
    row.real_damage /= matches;
    row.real_win_rate /= matches;
    row.forecast_balance /= matches;
    row.forecast_win_rate /= matches;
    return row;
}

static const char *count_of(int64_t count, const char *one, const char *several, rbk_arena *arena) {
    return rbk_arena_print(arena, "%lld %s", (long long)count, count == 1 ? one : several);
}

static const char *summarize(const ghost_check *check, rbk_arena *arena) {
    if (check->evidence.kind == GHOSTS_UNCHECKED)
        return rbk_arena_print(
            arena, "The ghosts are not checked, since %s: nothing is corrected, and the intervals are wide.",
            check->ais.count == 0 && check->unrun_ais.count > 0 ? "no AI that the players faced can be run"
                                                                : "too few matches against an AI were finished");

    double rows = 0, matches = 0, bias = 0, miss = 0;
    for (int32_t i = 0; i < ghost_check_row_count(check); i++) {
        ghost_check_row row = ghost_check_row_at(check, i);
        rows += row.points > 0;
        matches += (double)row.matches;
        bias += row.real_balance - row.forecast_balance;
        miss += fabs(row.real_balance - row.forecast_balance);
    }
    const char *held = count_of((int64_t)matches, "match", "matches", arena);
    const char *errors = rbk_arena_print(arena, "its real balance was %.1f a match %s the forecast", fabs(bias / rows),
                                         bias < 0 ? "below" : "above");
    if (by_ai(check))
        return rbk_arena_print(
            arena,
            "Checked by leaving out each of %d AIs in turn (%s): on average %s, and an AI was missed by "
            "%.1f. The bias is corrected, as far as it is more than luck.",
            check->ais.count, held, errors, miss / rows);
    return rbk_arena_print(
        arena,
        "Checked on %s of %s against %s, each left out of the fit: %s. That bias is corrected, as "
        "far as it is more than luck. No change of AI was checked, so the intervals include a fixed allowance for one.",
        held, count_of((int64_t)rows, "player", "players", arena),
        check->ais.count == 1 ? check->ais.items[0] : "the AI that each faced", errors);
}

static const char *advise_flags(rbk_names labels, rbk_arena *arena) {
    rbk_buffer flags = {0};
    for (int32_t i = 0; i < labels.count && i < MOST_NAMED_AIS; i++) {
        command_add(&flags, "--recorded-ai");
        command_add(&flags, rbk_arena_print(arena, "%s=AGENT", labels.items[i]));
    }
    if (labels.count > MOST_NAMED_AIS)
        rbk_buffer_print(&flags, ", and so on for %d more", labels.count - MOST_NAMED_AIS);
    const char *advice = rbk_arena_print(arena, "To check against %s that can't be run from the recordings, add %s.",
                                         labels.count == 1 ? "the AI" : "the AIs", rbk_buffer_text(&flags));
    rbk_buffer_free(&flags);
    return advice;
}

/* It names whichever source of error is the largest. */
static const char *advise(const ghost_check *check, rbk_arena *arena) {
    const ghost_evidence *evidence = &check->evidence;
    if (check->unrun_ais.count > 0)
        return advise_flags(check->unrun_ais, arena);
    if (evidence->kind == GHOSTS_UNCHECKED)
        return "To check them, record at least two whole matches against an AI.";

    ghost_errors errors = ghost_errors_of(evidence);
    if (errors.bias_variance + errors.pair_variance / evidence->player_count > errors.ai_variance)
        return evidence->player_count < ENOUGH_PLAYERS
                   ? "To narrow the intervals, record more players, and more matches of each."
                   : "To narrow the intervals, record more matches of each player.";
    if (!by_ai(check))
        return "To measure what a change of AI does, record the same players against other AIs.";
    if (evidence->ai_count < ENOUGH_AIS)
        return "To narrow the intervals, record the same players against more AIs.";
    return "Most of the error varies from AI to AI: to do better, record players against an AI like the one in "
           "question.";
}

void ghost_check_explain(ghost_check *check, rbk_arena *arena) {
    check->summary = summarize(check, arena);
    check->advice = advise(check, arena);
}
