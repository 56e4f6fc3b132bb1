#include "reports/describe/describe.h"
#include "reports/seed.h"
#include "reports/stats/elo.h"

#include <inttypes.h>

static const char *first_seed_text(const json_t *results, document *doc) {
    uint64_t seed = 0;
    return seed_from_json(json_object_get(results, "seed"), &seed) ? TEXT(doc, "%" PRIu64, seed) : "an unknown one";
}

static void add_matchups(const json_t *results, document *doc) {
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"AI", "opponent", "win rate", "accuracy", "given the category",
                                                         "log-loss (bits)", "record a fight"},
                                             .text_columns = 2,
                                             .last_is_command = true});
    const json_t *predicting = NULL;
    EACH(row, results, "results") {
        table_add(table, get_text(row, "ai"));
        table_add(table, get_text(row, "opponent"));
        table_add(table, describe_cell(doc, row, "win_rate", AS_PERCENT));
        table_add(table, describe_cell(doc, row, "accuracy", AS_PERCENT));
        table_add(table, describe_cell(doc, row, "accuracy_given_category", AS_PERCENT));
        table_add(table, describe_cell(doc, row, "log_loss_bits", AS_BITS));
        table_add(table, get_text(row, "record"));
        predicting = get_number(row, "actions") > 0 ? row : predicting;
    }
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc,
                      "Live play on %s from %s, each from both sides, %s a session. Intervals are 95%%, over seeds.",
                      describe_count(doc, get_number(results, "seeds"), "seed"), first_seed_text(results, doc),
                      describe_count(doc, get_number(results, "matches"), "match")));
    if (predicting)
        document_add(doc, BLOCK_TEXT,
                     TEXT(doc, "Chance is %.1f%% blind, and about %.0f%% given the category.",
                          100 * get_number(predicting, "chance"),
                          100 * get_number(predicting, "chance_given_category")));
}

/* The matchups' table has no room for it. With --vs it shows the pooled rows, and the page has the rest. */
static void add_balances(const json_t *results, bool pooled, document *doc) {
    document_add(doc, BLOCK_HEADING, "Damage dealt minus taken, a match");
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"AI", "opponent", "balance"}, .text_columns = 2});
    EACH(row, results, "results") {
        bool mirrors_the_row_before = row_index % 2 == 1;
        if (pooled ? !is_pooled(row) : mirrors_the_row_before)
            continue;
        table_add(table, get_text(row, "ai"));
        table_add(table, get_text(row, "opponent"));
        table_add(table, describe_cell(doc, row, "balance", AS_SIGNED));
    }
}

static bool elo_overstates(const json_t *row) {
    estimate elo = get_estimate(row, "elo"), wins = get_estimate(row, "win_rate");
    return elo.known && (elo.low > 0 || elo.high < 0) && wins.low <= 0.5 && wins.high >= 0.5;
}

static void add_elo(const json_t *results, document *doc) {
    if (!json_object_get(json_array_get(json_object_get(results, "results"), 0), "elo"))
        return;
    document_add(doc, BLOCK_HEADING, "Head to head");
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"AI", "opponent", "Elo", "likelihood of superiority", "pairs scoring 0 to 2"},
                          .text_columns = 2});
    bool overstated = false;
    EACH(row, results, "results") {
        if (row_index % 2 == 1) /* it mirrors the row before */
            continue;
        overstated |= elo_overstates(row);
        const char *pairs = "";
        EACH(count, row, "pairs") {
            if (count_index < PAIR_OUTCOMES)
                pairs = TEXT(doc, "%s%s%.0f", pairs, *pairs ? ", " : "", json_number_value(count));
        }
        table_add(table, get_text(row, "ai"));
        table_add(table, get_text(row, "opponent"));
        table_add(table, describe_cell(doc, row, "elo", AS_ELO));
        table_add(table,
                  get_estimate(row, "elo").known ? TEXT(doc, "%.1f%%", 100 * get_number(row, "los")) : "no data");
        table_add(table, *pairs ? pairs : "no data");
    }
    if (overstated)
        document_add(doc, BLOCK_TEXT,
                     "Elo and the likelihood of superiority are too sure on few seeds. Where they show a lead and the "
                     "win rate's interval holds 50%, go by the win rate, or play more seeds.");
}

static void add_adaptation(const json_t *results, document *doc) {
    doc->files_only = true;
    document_add(doc, BLOCK_HEADING, "Damage and adaptation");
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"AI", "opponent", "balance", "damage ratio", "turning point",
                                                         "reached", "attacks to recover", "recovered"},
                                             .text_columns = 2});
    EACH(row, results, "results") {
        table_add(table, get_text(row, "ai"));
        table_add(table, get_text(row, "opponent"));
        table_add(table, describe_cell(doc, row, "balance", AS_SIGNED));
        table_add(table, describe_cell(doc, row, "damage_ratio", AS_RATIO));
        table_add(table, describe_cell(doc, row, "turning_point", AS_COUNT));
        table_add(table, describe_cell(doc, row, "turning_point_reached", AS_PERCENT));
        table_add(table, describe_cell(doc, row, "recovery_attacks", AS_COUNT));
        table_add(table, describe_cell(doc, row, "recovered", AS_PERCENT));
    }
    document_add(doc, BLOCK_TEXT,
                 "The balance is damage dealt minus damage taken, a match. "
                 "The turning point is the exchange at which a lasting lead in damage starts, in the sessions that "
                 "reach one. An AI has recovered from an opponent's change of pattern when it starts to predict three "
                 "attacks in a row; an opponent that never changes gives no data.");
    doc->files_only = false;
}

static void add_difference_rows(const json_t *results, bool pooled, bool single, document *doc) {
    text_table *table = document_add_table(
        doc,
        (text_table){.columns = {"AI", "minus", "opponent", "win rate (points)", "damage balance"}, .text_columns = 3});
    EACH(row, results, "differences") {
        if (!(is_pooled(row) ? pooled : single))
            continue;
        table_add(table, get_text(row, "ai"));
        table_add(table, get_text(row, "other"));
        table_add(table, get_text(row, "opponent"));
        table_add(table, describe_cell(doc, row, "win_rate", AS_POINTS));
        table_add(table, describe_cell(doc, row, "balance", AS_SIGNED));
    }
}

static void add_differences(const json_t *results, int32_t opponents, document *doc) {
    enum { FEW_OPPONENTS = 3 };
    if (!json_object_get(results, "differences"))
        return;
    document_add(doc, BLOCK_HEADING, "Paired differences, on the same seeds");
    add_difference_rows(results, true, opponents <= FEW_OPPONENTS, doc);
    if (opponents <= FEW_OPPONENTS)
        return;
    doc->files_only = true;
    add_difference_rows(results, false, true, doc);
    doc->files_only = false;
}

static void add_forecasts(const json_t *ghost, document *doc) {
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"AI", "players", "forecast win rate", "forecast balance"}, .text_columns = 1});
    EACH(row, ghost, "forecasts") {
        table_add(table, get_text(row, "ai"));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "players")));
        table_add(table, describe_cell(doc, row, "win_rate", AS_PERCENT));
        table_add(table, describe_cell(doc, row, "balance", AS_SIGNED));
    }
    document_add(doc, BLOCK_TEXT, "These intervals are 95%, and allow for the ghosts' error.");
    describe_ghost_check(json_object_get(ghost, "check"), false, doc);
}

static void add_ghosts(const json_t *results, document *doc) {
    EACH(ghost, results, "ghosts") {
        document_add(doc, BLOCK_HEADING, TEXT(doc, "Against the players behind %s", get_text(ghost, "ghost")));
        if (json_array_size(json_object_get(ghost, "forecasts")) > 0) {
            add_forecasts(ghost, doc);
            continue;
        }
        document_add(doc, BLOCK_TEXT, "Nothing here is checked or corrected. This checks the ghosts, and forecasts:");
        document_add(doc, BLOCK_COMMAND, get_text(ghost, "replay"));
    }
}

static void add_insides(const json_t *results, selection rows, document *doc) {
    document_add(doc, BLOCK_HEADING, "Inside the AI");
    chart_calibration(doc, rows);
    EACH(row, results, "results") {
        if (!selects(rows, row) || !json_object_get(row, "gauges"))
            continue;
        chart_confusion(doc, results, row);
        chart_gauges(doc, row);
    }
}

static void add_opponent(const json_t *results, const char *opponent, document *doc) {
    selection rows = {results, "results", "opponent", opponent, TEXT(doc, " against %s", opponent)};
    chart_accuracy(doc, rows, false);

    bool any_gets_worse = false;
    EACH(row, results, "results") {
        any_gets_worse |= selects(rows, row) && gets_worse(row);
    }
    if (any_gets_worse)
        chart_win_rate_by_match(doc, rows);
}

void describe_compare(const json_t *results, document *doc) {
    rbk_names opponents = distinct_values(doc, results, "results", "opponent");
    bool pooled = rbk_names_find(opponents, "all") >= 0, one_pairing = !pooled && opponents.count <= 2;
    selection main_rows = {results, "results", one_pairing ? NULL : "opponent", "all", ""};
    if (!pooled && !one_pairing)
        main_rows = (selection){results, "results", "opponent", opponents.items[0],
                                TEXT(doc, " against %s", opponents.items[0])};
    doc->title = "Runback: comparison";
    doc->verdict = describe_compare_headline(results, doc);
    describe_decline(results, doc);
    if (json_object_get(results, "ghosts"))
        document_add(doc, BLOCK_CAVEAT,
                     "Figures against a ghost are uncorrected, with intervals over seeds only: they are no forecast "
                     "for its players.");
    describe_demo_fight(results, doc);
    chart_accuracy(doc, main_rows, false);
    chart_win_rates(doc, results, "results", "opponent");
    doc->brief = false;
    chart_damage_balance(doc, main_rows);
    if (get_number(results, "matches") > 1)
        chart_win_rate_by_match(doc, main_rows);
    else
        chart_accuracy(doc, main_rows, true);
    doc->brief = true;
    add_ghosts(results, doc);
    document_add(doc, BLOCK_HEADING, "Matchups");
    add_matchups(results, doc);
    add_balances(results, pooled, doc);
    describe_session_change(results, doc);
    add_elo(results, doc);
    add_differences(results, opponents.count - pooled, doc);
    describe_moves(results, doc);
    add_adaptation(results, doc);
    doc->brief = false;
    add_insides(results, main_rows, doc);
    if (opponents.count <= 2)
        return;
    document_add(doc, BLOCK_HEADING, "Opponent by opponent");
    for (int32_t i = 0; i < opponents.count - pooled; i++)
        add_opponent(results, opponents.items[i], doc);
}
