/* One run's figures, from the results of whichever command made it. */
#include "reports/trend/trend.h"

#include <math.h>
#include <string.h>

const trend_measure_info trend_measures[TREND_MEASURES] = {
    [TREND_WIN_RATE] = {"win_rate", "win rate", "matches won (%)", AS_PERCENT, false},
    [TREND_BALANCE] = {"balance", "balance", "damage dealt minus taken, a match", AS_SIGNED, false},
    [TREND_ACCURACY] = {"accuracy", "accuracy", "attacks predicted (%)", AS_PERCENT, false},
    [TREND_LOG_LOSS] = {"log_loss_bits", "log-loss", "bits an attack (less is better)", AS_BITS, true},
};

static trend_figure figure_of(estimate y, double units, trend_source source) {
    return (trend_figure){.y = y, .units = (int64_t)fmin(fmax(units, 0), INT32_MAX), .source = source};
}

static void read_fights(trend_run *run, const json_t *row, double units) {
    for (trend_measure i = TREND_WIN_RATE; i <= TREND_BALANCE; i++)
        run->figures[i] = figure_of(get_estimate(row, trend_measures[i].key), units, FROM_PLAY);
}

static void read_predictions(trend_run *run, double units, trend_source source) {
    for (trend_measure i = TREND_ACCURACY; i <= TREND_LOG_LOSS; i++)
        run->figures[i] = figure_of(get_estimate(run->row, trend_measures[i].key), units, source);
}

/* The AI's pooled row, or else its first. */
static const json_t *find_row(const json_t *saved, const char *ai) {
    const json_t *first = NULL;
    EACH(row, saved, "results") {
        if (strcmp(get_text(row, "ai"), ai) != 0)
            continue;
        if (strcmp(get_text(row, "opponent"), "all") == 0)
            return row;
        first = first ? first : row;
    }
    return first;
}

static void read_compare(trend_run *run) {
    run->row = find_row(run->saved, run->ai);
    read_fights(run, run->row, get_number(run->saved, "seeds"));
    read_predictions(run, get_number(run->saved, "seeds"), FROM_PLAY);
}

static void read_predict(trend_run *run) {
    run->row = find_row(run->saved, run->ai);
    read_predictions(run, get_number(run->saved, "units"), FROM_RECORDINGS);
}

static void read_replay(trend_run *run) {
    const json_t *ghost = json_object_get(run->saved, "ghost");
    run->row = json_object_get(run->saved, "shadow");
    read_fights(run, ghost, get_number(ghost, "units"));
    read_predictions(run, get_number(run->row, "units"), FROM_RECORDINGS);
}

static trend_figure figure_of_check(const json_t *saved, const char *kind, trend_source source) {
    EACH(check, saved, "checks") {
        if (strcmp(get_text(check, "kind"), kind) != 0 || !json_is_number(json_object_get(check, "candidate")))
            continue;
        estimate y = get_estimate(check, "estimate");
        double value = get_number(check, "candidate");
        return y.known ? figure_of(y, get_number(check, "seeds"), source)
                       : figure_of((estimate){true, false, value, value, value}, 0, source);
    }
    return (trend_figure){0};
}

static void read_gate(trend_run *run) {
    const char *wins = json_object_get(run->saved, "band") ? "band" : "pooled";
    run->figures[TREND_WIN_RATE] = figure_of_check(run->saved, wins, FROM_PLAY);
    run->figures[TREND_BALANCE] = figure_of_check(run->saved, "balance", FROM_PLAY);
    run->figures[TREND_LOG_LOSS] = figure_of_check(run->saved, "shadow", FROM_RECORDINGS);
}

static const char *why_unsuited(const json_t *saved) {
    if (json_object_get(saved, "shard"))
        return "it is only one shard; merge the shards with `runback report` first";
    if (json_object_get(saved, "partial"))
        return "an agent failed, so its results are partial";
    if (json_object_get(saved, "error"))
        return "the gate ended with no verdict";
    if (json_object_get(saved, "accepted"))
        return "`gate --accept` gives no intervals; keep the results of an ordinary gate";
    if (json_is_true(json_object_get(saved, "recorded")))
        return "a playtest's figures are of its own players; use `compare --recorded --by KEY` for those";
    return NULL;
}

/* Returns why there are none, or NULL. */
static const char *read_figures(trend_run *run, rbk_arena *arena) {
    static void (*const readers[])(trend_run * run) = {read_compare, read_gate, read_predict, read_replay};
    int32_t command = rbk_choices_find("compare gate predict replay", get_text(run->saved, "command"));
    if (command < 0)
        return "a trend takes the results of compare, gate, predict and replay";
    bool has_rows = json_object_get(run->saved, "results") != NULL;
    if (has_rows ? !find_row(run->saved, run->ai) : strcmp(get_text(run->saved, "ai"), run->ai) != 0)
        return rbk_arena_print(arena, "it has no AI called '%s'", run->ai);

    readers[command](run);
    for (trend_measure i = 0; i < TREND_MEASURES; i++)
        if (run->figures[i].y.known)
            return NULL;
    return "it has no win rate, balance or prediction score";
}

trend_run trend_run_read(const char *path, const json_t *saved, const char *ai, rbk_arena *arena) {
    const json_t *first_row = json_array_get(json_object_get(saved, "results"), 0);
    trend_run run = {.path = path,
                     .ai = ai ? ai : get_text(first_row ? first_row : saved, "ai"),
                     .saved = saved,
                     .left_out = why_unsuited(saved)};
    if (!run.left_out)
        run.left_out = read_figures(&run, arena);
    trend_read_conditions(&run, arena);
    return run;
}

void trend_run_free(trend_run *run) {
    for (trend_source source = 0; source < TREND_SOURCES; source++)
        json_decref(run->conditions[source]);
}
