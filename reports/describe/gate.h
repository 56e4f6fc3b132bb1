/* The parts of the gate's report. gate.c puts them in order. */
#pragma once

#include "reports/describe/describe.h"

/* The verdicts from worst to best, which is the order in which checks are shown; ends with NULL. */
extern const char *const verdicts_worst_first[];

/* gate_figures.c */
bool check_has_kind(const json_t *check, const char *kind);
bool check_has_unit(const json_t *check, const char *unit);
bool check_was_left_out(const json_t *check);
/* The first check of this kind and verdict, or NULL. */
const json_t *find_check(const json_t *results, const char *kind, const char *verdict);
/* These are in the check's unit. */
const char *check_figure(document *doc, const json_t *check, const char *key);
const char *check_change(document *doc, const json_t *check, double value);
number_style check_style(const json_t *check);
/* Of the verdict of a check, or of the results as a whole. */
tone check_tone(const json_t *check);
int32_t count_of(const json_t *results, const char *key);
const char *as_text(const json_t *value);

/* gate_headline.c */
/* One short sentence, with no check's name in it. */
const char *gate_headline(document *doc, const json_t *results);
/* What belongs with the headline: who was compared, what was left out, and the caveats. */
void describe_gate_scope(const json_t *results, document *doc);

/* gate_checks.c */
/* Marks the row, and fills its first two cells: the verdict and the name. */
void begin_check_row(text_table *table, const json_t *check);
void describe_failing_checks(const json_t *results, document *doc);
void describe_findings(const json_t *results, document *doc);
void describe_other_checks(const json_t *results, document *doc);
void chart_win_rate_differences(const json_t *results, document *doc);

/* gate_band.c */
/* For the headline; NULL unless the band's verdict is the gate's. */
const char *band_finding(document *doc, const json_t *results);
void describe_band_check(const json_t *results, document *doc);
void describe_band_opponents(const json_t *results, document *doc);

/* gate_reasons.c */
void describe_main_reasons(const json_t *results, document *doc);
void describe_lesser_reasons(const json_t *results, document *doc);

/* Each in a file of its own. */
void describe_accepted(const json_t *results, document *doc);
void describe_forecasts(const json_t *results, document *doc);
