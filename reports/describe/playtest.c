#include "reports/describe/describe.h"

static bool is_split(const json_t *results) {
    return *get_text(results, "by") != '\0';
}

static bool has_rows(const json_t *results, const char *list) {
    return json_array_size(json_object_get(results, list)) > 0;
}

/* "adaptive", or with --by "adaptive (build=2)". */
static const char *name_in(const json_t *results, document *doc, const char *ai, const char *group) {
    return is_split(results) ? TEXT(doc, "%s (%s=%s)", ai, get_text(results, "by"), group) : ai;
}

const char *describe_ai(const json_t *results, document *doc, const json_t *row) {
    return name_in(results, doc, get_text(row, "ai"), get_text(row, "group"));
}

static const char *other_of(const json_t *results, document *doc, const json_t *row) {
    return name_in(results, doc, get_text(row, "other"), get_text(row, "other_group"));
}

static const char *count_cell(document *doc, const json_t *row, const char *key) {
    return TEXT(doc, "%.0f", get_number(row, key));
}

/* It speaks of the pair, or else the row, that has the most players: never of the one that looks best. */
static const json_t *best_attended(const json_t *results, const char *list) {
    const json_t *best = NULL;
    EACH(row, results, list) {
        if (get_estimate(row, "win_rate").known && get_number(row, "players") > get_number(best, "players"))
            best = row;
    }
    return best;
}

static const char *verdict(const json_t *results, document *doc) {
    const json_t *pair = best_attended(results, "differences"), *row = best_attended(results, "results");
    size_t ais = json_array_size(json_object_get(results, "results"));
    if (row && ais > (pair ? 2 : 1))
        return TEXT(doc, "Win rates in recorded play, each against the players who met it: %s.",
                    describe_win_rates(results, doc));
    if (pair) {
        estimate gap = get_estimate(pair, "win_rate");
        return TEXT(doc, "In recorded play %s %s %s: %s points, over %s who met both.", describe_ai(results, doc, pair),
                    describe_relation(gap, 0, "wins more than", "wins less than"), other_of(results, doc, pair),
                    document_estimate(doc, gap, AS_POINTS), describe_count(doc, get_number(pair, "players"), "player"));
    }
    if (!row)
        return "No data: no recorded match was finished.";
    return TEXT(doc, "In recorded play %s wins %s of its matches against %s.", describe_ai(results, doc, row),
                describe_cell(doc, row, "win_rate", AS_PERCENT),
                describe_count(doc, get_number(row, "players"), "player"));
}

static void add_win_rates(const json_t *results, document *doc, const char *list, const char *key, const char *noun) {
    chart_win_rates(doc, results, list, key)->title = TEXT(doc, "Win rate in recorded play, by %s", noun);
}

static void add_win_rate_by_match(document *doc, selection rows) {
    bool was_brief = doc->brief;
    doc->brief = false;
    if (has_session_change(rows.results))
        chart_win_rate_by_match(doc, rows);
    doc->brief = was_brief;
}

static void add_charts(const json_t *results, document *doc) {
    if (!is_split(results)) {
        chart_accuracy(doc, (selection){results, "results", NULL, NULL, " in recorded play"}, false);
        add_win_rates(results, doc, "results", "ai", "AI");
        add_win_rate_by_match(doc, (selection){results, "results", NULL, NULL, " in recorded play"});
        return;
    }
    add_win_rates(results, doc, "results", "group", get_text(results, "by"));
    rbk_names groups = distinct_values(doc, results, "results", "group");
    for (int32_t i = 0; i < groups.count; i++) {
        const char *suffix = name_in(results, doc, " in recorded play", groups.items[i]);
        chart_accuracy(doc, (selection){results, "results", "group", groups.items[i], suffix}, false);
        add_win_rate_by_match(doc, (selection){results, "results", "group", groups.items[i], suffix});
        doc->brief = false;
    }
    doc->brief = true;
}

static void add_scores(const json_t *results, document *doc, bool by_player) {
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"AI", by_player ? "player" : "players", "sessions", "matches", "win rate",
                                      "accuracy", "given the category", "log-loss (bits)"},
                          .text_columns = 1 + by_player});
    EACH(row, results, by_player ? "players" : "results") {
        table_add(table, describe_ai(results, doc, row));
        table_add(table, by_player ? get_text(row, "player") : count_cell(doc, row, "players"));
        table_add(table, count_cell(doc, row, "sessions"));
        table_add(table, count_cell(doc, row, "matches"));
        const char *const keys[] = {"win_rate", "accuracy", "accuracy_given_category", "log_loss_bits"};
        for (int32_t i = 0; i < RBK_COUNT(keys); i++) {
            estimate score = get_estimate(row, keys[i]);
            bool in_bits = i == RBK_COUNT(keys) - 1;
            if (by_player && score.known) /* one player is one unit, which gives no interval */
                table_add(table, in_bits ? TEXT(doc, "%.2f", score.value) : TEXT(doc, "%.1f%%", 100 * score.value));
            else
                table_add(table, document_estimate(doc, score, in_bits ? AS_BITS : AS_PERCENT));
        }
    }
}

static void add_notes(const json_t *results, document *doc) {
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc,
                      "Recorded play: %s. Intervals are 95%%, over players; an unnamed session counts as a player.",
                      describe_count(doc, get_number(results, "sessions"), "session")));
    EACH(row, results, "results") {
        if (get_number(row, "actions") <= 0)
            continue;
        document_add(doc, BLOCK_TEXT,
                     TEXT(doc, "Predictions are those made during the fights. Chance is %.1f%% blind.",
                          100 * get_number(row, "chance")));
        break;
    }
    EACH(row, results, "results") {
        if (json_is_false(json_object_get(row, "order_balanced")))
            document_add(doc, BLOCK_TEXT,
                         TEXT(doc,
                              "The order is unbalanced: %s went first in %s and second in %.0f. Practice or tiredness "
                              "may explain a difference.",
                              describe_ai(results, doc, row),
                              describe_count(doc, get_number(row, "went_first"), "playtest"),
                              get_number(row, "went_second")));
    }
    if (get_number(results, "warm_ups_left_out") > 0)
        document_add(doc, BLOCK_TEXT,
                     TEXT(doc, "Left out: %s. To see warm-ups, add --where playtest=warm-up.",
                          describe_count(doc, get_number(results, "warm_ups_left_out"), "warm-up")));
    if (get_number(results, "filtered_out") > 0)
        document_add(
            doc, BLOCK_TEXT,
            TEXT(doc, "Left out by --where: %s.", describe_count(doc, get_number(results, "filtered_out"), "session")));
}

static void add_balances(const json_t *results, document *doc) {
    document_add(doc, BLOCK_HEADING, "Damage dealt minus taken, a match");
    text_table *table = document_add_table(doc, (text_table){.columns = {"AI", "balance"}, .text_columns = 1});
    EACH(row, results, "results") {
        table_add(table, describe_ai(results, doc, row));
        table_add(table, describe_cell(doc, row, "balance", AS_SIGNED));
    }
}

static void add_differences(const json_t *results, document *doc) {
    document_add(doc, BLOCK_HEADING, "Paired differences, over the players who met both");
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"AI", "minus", "players", "win rate (points)",
                                                         "damage balance", "players", "accuracy (points)"},
                                             .text_columns = 2});
    EACH(row, results, "differences") {
        table_add(table, describe_ai(results, doc, row));
        table_add(table, other_of(results, doc, row));
        table_add(table, count_cell(doc, row, "players"));
        table_add(table, describe_cell(doc, row, "win_rate", AS_POINTS));
        table_add(table, describe_cell(doc, row, "balance", AS_SIGNED));
        table_add(table, count_cell(doc, row, "accuracy_players"));
        table_add(table, describe_cell(doc, row, "accuracy", AS_POINTS));
    }
}

static void add_answers(const json_t *results, document *doc) {
    document_add(doc, BLOCK_HEADING, "What the players said");
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"question", "AI", "players", "chose it", "share", "said neither", "share"},
                          .text_columns = 2});
    EACH(row, results, "answers") {
        table_add(table, get_text(row, "question"));
        table_add(table, describe_ai(results, doc, row));
        table_add(table, count_cell(doc, row, "players"));
        table_add(table, count_cell(doc, row, "chosen"));
        table_add(table, describe_cell(doc, row, "chosen_share", AS_PERCENT));
        table_add(table, count_cell(doc, row, "neither"));
        table_add(table, describe_cell(doc, row, "neither_share", AS_PERCENT));
    }
}

void describe_recorded(const json_t *results, document *doc) {
    doc->title = "Runback: recorded play";
    doc->verdict = verdict(results, doc);
    describe_decline(results, doc);
    add_charts(results, doc);
    document_add(doc, BLOCK_HEADING, "Against the recorded players");
    add_scores(results, doc, false);
    add_notes(results, doc);
    add_balances(results, doc);
    describe_session_change(results, doc);
    if (has_rows(results, "differences"))
        add_differences(results, doc);
    if (has_rows(results, "answers"))
        add_answers(results, doc);
    describe_moves(results, doc);
    doc->brief = false;
    document_add(doc, BLOCK_HEADING, "Player by player");
    add_scores(results, doc, true);
}
