#include "reports/describe/describe.h"

enum { MAX_PLAYER_CHARTS = 100 };

/* With thousands of actions, one decimal would show it as zero. */
static const char *chance_text(const json_t *row, const char *key, document *doc) {
    double percent = 100 * get_number(row, key);
    return percent < 0.1 ? TEXT(doc, "%.2g%%", percent) : TEXT(doc, "%.1f%%", percent);
}

static const char *verdict(const json_t *results, document *doc) {
    const json_t *best = NULL;
    EACH(row, results, "results") {
        if (get_estimate(row, "accuracy").known &&
            (!best || get_estimate(row, "accuracy").value > get_estimate(best, "accuracy").value))
            best = row;
    }
    if (!best)
        return "No data: there are no actions to predict.";
    return TEXT(doc, "%s predicts %s%s of %s, where chance is %s.", get_text(best, "ai"),
                json_array_size(json_object_get(results, "results")) > 1 ? "best: " : "",
                describe_cell(doc, best, "accuracy", AS_PERCENT),
                describe_count(doc, get_number(best, "actions"), "action"), chance_text(best, "chance", doc));
}

/* One player is one unit, so there is no interval to show. */
static const char *score_cell(document *doc, estimate score, number_style style, bool by_player) {
    if (!by_player || !score.known)
        return document_estimate(doc, score, style);
    return style == AS_PERCENT ? TEXT(doc, "%.1f%%", 100 * score.value) : TEXT(doc, "%.3f", score.value);
}

static void add_scores(const json_t *results, const char *list, bool by_player, document *doc) {
    text_table *table =
        document_add_table(doc, (text_table){.columns = {by_player ? "player: AI" : "AI", "sessions", "actions",
                                                         "accuracy", "given the category", "log-loss (bits)"},
                                             .text_columns = 1});
    const json_t *any = NULL;
    EACH(row, results, list) {
        table_add(table,
                  by_player ? TEXT(doc, "%s: %s", get_text(row, "player"), get_text(row, "ai")) : get_text(row, "ai"));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "sessions")));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "actions")));
        table_add(table, score_cell(doc, get_estimate(row, "accuracy"), AS_PERCENT, by_player));
        table_add(table, score_cell(doc, get_estimate(row, "accuracy_given_category"), AS_PERCENT, by_player));
        table_add(table, score_cell(doc, get_estimate(row, "log_loss_bits"), AS_BITS, by_player));
        any = get_number(row, "actions") > 0 ? row : any;
    }
    if (by_player || !any)
        return;
    const char *cells[] = {
        "(chance)", "", "", chance_text(any, "chance", doc), chance_text(any, "chance_given_category", doc), ""};
    for (int32_t i = 0; i < RBK_COUNT(cells); i++)
        table_add(table, cells[i]);
}

void describe_predict(const json_t *results, document *doc) {
    selection pooled = {results, "results", .suffix = ", pooled"};
    doc->title = "Runback: prediction";
    doc->verdict = verdict(results, doc);
    add_scores(results, "results", false, doc);
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc, "Shadow: each AI watched, starting afresh on each session. Intervals are 95%%, over %s.",
                      describe_count(doc, get_number(results, "units"), "player")));
    if (get_number(results, "unrecognised_players") > RBK_SIDES)
        document_add(doc, BLOCK_TEXT,
                     TEXT(doc,
                          "%.0f of them have no connect code or name tag, so each is a player for one game. If the "
                          "same people recur, the intervals are too narrow.",
                          get_number(results, "unrecognised_players")));
    chart_accuracy(doc, pooled, false);
    doc->brief = false;
    chart_accuracy(doc, pooled, true);
    chart_calibration(doc, pooled);
    rbk_names players = distinct_values(doc, results, "players", "player");
    if (players.count < 2)
        return;
    document_add(doc, BLOCK_HEADING, "Player by player");
    if (players.count > MAX_PLAYER_CHARTS)
        document_add(doc, BLOCK_TEXT,
                     TEXT(doc, "The first %d players are plotted; results.json has every curve.", MAX_PLAYER_CHARTS));
    for (int32_t i = 0; i < players.count && i < MAX_PLAYER_CHARTS; i++)
        chart_accuracy(doc,
                       (selection){results, "players", "player", players.items[i], TEXT(doc, ": %s", players.items[i])},
                       false);
    add_scores(results, "players", true, doc);
}
