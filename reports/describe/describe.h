/* What the files of this folder share. Each turns one command's results into a document. */
#pragma once

#include "reports/document.h"

void describe_compare(const json_t *results, document *doc);
void describe_ghost(const json_t *results, document *doc);
void describe_recorded(const json_t *results, document *doc);
void describe_predict(const json_t *results, document *doc);
void describe_replay(const json_t *results, document *doc);
void describe_trend(const json_t *results, document *doc);
void describe_gate(const json_t *results, document *doc);
/* For a run in which an agent failed. `describe` is its command's. */
void describe_partial(const json_t *results, void (*describe)(const json_t *results, document *doc), document *doc);

/* Whether one of the gate's checks, or its results as a whole, has this verdict. */
bool check_is(const json_t *check, const char *verdict);

/* Some of the results' rows: those whose `key` has this text, or all if `key` is NULL. */
typedef struct selection {
    const json_t *results;
    const char *list; /* "results" or "players" */
    const char *key, *text;
    const char *suffix; /* for a chart's title */
} selection;

bool selects(selection rows, const json_t *row);

/* The distinct texts under a key, in the order in which the rows have them. */
rbk_names distinct_values(document *doc, const json_t *results, const char *list, const char *key);

bool is_pooled(const json_t *row);
bool has_pooled_rows(const json_t *results);
bool is_same_ai(const json_t *row, const json_t *other);

const char *describe_cell(document *doc, const json_t *row, const char *key, number_style style);
/* "1 seed", "2 seeds". */
const char *describe_count(document *doc, double count, const char *noun);
/* One of the two phrases if the whole interval lies on that side of `even`; else one that says it is unclear. */
const char *describe_relation(estimate value, double even, const char *above, const char *below);

/* A row's AI: "adaptive", or with --by "adaptive (build=2)". */
const char *describe_ai(const json_t *results, document *doc, const json_t *row);

/* ghost_check.c: the check's two sentences; then its table and plot, which stay out of the terminal unless `in_full`.
 */
void describe_ghost_check(const json_t *check, bool in_full, document *doc);

/* compare_headline.c */
const char *describe_compare_headline(const json_t *results, document *doc);
/* "yomi 81%, adaptive 64%, random 5%": each AI over all its opponents, the best first. */
const char *describe_win_rates(const json_t *results, document *doc);

/* fights.c: each adds nothing if there is no recording. */
void describe_check_fight(const json_t *check, document *doc);
void describe_evidence_fight(const json_t *evidence, document *doc);
void describe_demo_fight(const json_t *results, document *doc);

/* moves.c */
/* For each AI, its own moves and its answers to its opponents'. Only the first AI's are brief. */
void describe_moves(const json_t *results, document *doc);
/* The table of one object's `moves`. */
void describe_own_moves(const json_t *side, const char *heading, document *doc);

/* session_change.c */
/* Says in the verdict if any AI gets worse as a session goes on, and then by how much for each. */
void describe_decline(const json_t *results, document *doc);
void describe_session_change(const json_t *results, document *doc);
/* Whether some session had several matches. */
bool has_session_change(const json_t *results);
bool gets_worse(const json_t *row);

/* trend.c and trend_charts.c */
bool trend_has_measure(const json_t *results, const char *key);
void chart_histories(const json_t *results, document *doc);
void chart_overlaid_curves(const json_t *results, document *doc);

/* charts.c: each has a series for every selected row, named by its `label` or else its `ai`. */
void chart_accuracy(document *doc, selection rows, bool given_category);
void chart_damage_balance(document *doc, selection rows);
void chart_win_rate_by_match(document *doc, selection rows);
void chart_calibration(document *doc, selection rows);
/* These two show one row. */
void chart_confusion(document *doc, const json_t *results, const json_t *row);
void chart_gauges(document *doc, const json_t *row);
/* A row of intervals for each value of `label_key`. */
chart *chart_win_rates(document *doc, const json_t *results, const char *list, const char *label_key);
