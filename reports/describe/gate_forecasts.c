/* The gate's forecasts for the real players. */
#include "reports/describe/gate.h"

#include <string.h>

static void add_forecast_row(document *doc, text_table *table, const char *name, const json_t *forecast,
                             bool is_alone) {
    const json_t *candidate = json_object_get(forecast, "candidate");
    table_add(table, name);
    if (is_alone) {
        table_add(table, describe_cell(doc, candidate, "win_rate", AS_PERCENT));
        table_add(table, describe_cell(doc, candidate, "balance", AS_SIGNED));
        return;
    }
    table_add(table, describe_cell(doc, json_object_get(forecast, "baseline"), "win_rate", AS_PERCENT));
    table_add(table, describe_cell(doc, candidate, "win_rate", AS_PERCENT));
    table_add(table, describe_cell(doc, json_object_get(forecast, "difference"), "win_rate", AS_POINTS));
}

void describe_forecasts(const json_t *results, document *doc) {
    const json_t *ghosts = json_object_get(results, "ghosts");
    const json_t *band = json_object_get(results, "band");
    bool is_accepted = json_object_get(results, "accepted") != NULL, is_alone = is_accepted || band;
    const char *rows = is_accepted ? "accepted" : "checks";
    document_add(doc, BLOCK_HEADING, "Forecast for the real players");
    document_add(
        doc, BLOCK_TEXT,
        "The figures above are against the ghosts. These are for the players themselves: they are corrected by "
        "the ghosts' check, and are no part of the verdict.");
    text_table one_ai = {.columns = {"player", "AI wins (95%)", "balance (95%)"}, .text_columns = 1};
    text_table both = {.columns = {"player", "baseline wins (95%)", "candidate wins (95%)", "difference (95%)"},
                       .text_columns = 1};
    text_table *table = document_add_table(doc, is_alone ? one_ai : both);
    int32_t players = 0;
    EACH(row, band ? band : results, band ? "opponents" : rows) {
        const char *colon = strchr(get_text(row, "name"), ':');
        if (!json_object_get(row, "forecast") || !colon)
            continue;
        add_forecast_row(doc, table, colon + 1, json_object_get(row, "forecast"), is_alone);
        players++;
    }
    if (players > 1)
        add_forecast_row(doc, table, "all players", json_object_get(ghosts, "forecast"), is_alone);
    describe_ghost_check(json_object_get(ghosts, "check"), false, doc);
}
