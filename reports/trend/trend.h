/* `report --trend`: the saved results of successive versions of an AI, and where they changed. */
#pragma once

#include "reports/document.h"

typedef enum trend_measure {
    TREND_WIN_RATE,
    TREND_BALANCE,
    TREND_ACCURACY,
    TREND_LOG_LOSS,
    TREND_MEASURES
} trend_measure;

typedef struct trend_measure_info {
    const char *key, *name, *axis;
    number_style style;
    bool less_is_better;
} trend_measure_info;

extern const trend_measure_info trend_measures[TREND_MEASURES];

/* What a figure was measured on. */
typedef enum trend_source { FROM_PLAY, FROM_RECORDINGS, TREND_SOURCES } trend_source;

typedef struct trend_figure {
    estimate y;
    int64_t units; /* behind the interval; 0 if the results give none */
    trend_source source;
    int32_t previous;      /* the last run before this one that it can be compared with, or RBK_NOBODY */
    int32_t changed_since; /* the last earlier run from which it differs by more than noise, or RBK_NOBODY */
} trend_figure;

typedef struct trend_run {
    const char *path, *label, *ai;
    const json_t *saved, *row; /* the results, and the part of them that has the AI's curves */
    const char *left_out;      /* why it has no figures; or NULL */
    trend_figure figures[TREND_MEASURES];
    json_t *conditions[TREND_SOURCES]; /* each key is a phrase, such as "the opponent random" */
    bool has_all_conditions;           /* earlier releases saved only some */
} trend_run;

typedef struct trend {
    trend_run *runs;
    int32_t count;
    rbk_arena *arena;
} trend;

/* read.c: `ai` picks one of a run's AIs, and NULL the first. The run borrows from the results. */
trend_run trend_run_read(const char *path, const json_t *saved, const char *ai, rbk_arena *arena);
void trend_run_free(trend_run *run);

/* conditions.c */
void trend_read_conditions(trend_run *run, rbk_arena *arena);
bool trend_comparable(const trend_run *earlier, const trend_run *later, trend_source source);
/* Of runs that are not comparable: the first thing that differs, in words. */
const char *trend_difference(const trend_run *earlier, const trend_run *later, trend_source source, rbk_arena *arena);

/* changes.c */
/* Whether it has too little behind it to be judged. */
bool trend_is_too_small(const trend_figure *figure);
/* Sets each figure's `previous` and `changed_since`. */
void trend_find_changes(trend *history);

/* labels.c: names each run by the tags that tell it from the others, or else by its path. */
void trend_label_runs(trend *history);

/* json.c */
void trend_put_json(const trend *history, json_t *json);
