/* `report --trend`. */
#include "cli/cli.h"

#include "reports/trend/trend.h"

static rbk_status protect_run_in(invocation *call, const char *folder, rbk_error *error) {
    json_t *saved = NULL;
    bool is_run = report_load(TEXT_OF(call, "%s/results.json", folder), &saved, &(rbk_error){0}) == RBK_OK &&
                  !rbk_word_is(get_text(saved, "command"), "trend");
    json_decref(saved);
    if (is_run)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s holds the results of a run, which the trend would replace; give --out another folder",
                        folder);
    return RBK_OK;
}

static rbk_status put_trend(invocation *call, trend *history, json_t *const *loaded, rbk_error *error) {
    int32_t usable = 0;
    for (int32_t i = 0; i < call->words.count; i++) {
        if (rbk_word_is(get_text(loaded[i], "command"), "trend")) /* a wildcard may catch the last trend too */
            continue;
        history->runs[history->count] =
            trend_run_read(call->words.items[i], loaded[i], flag_text(call, "--ai"), &call->arena);
        usable += !history->runs[history->count++].left_out;
    }
    if (history->count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s is a trend already; leave out --trend to draw it again",
                        call->words.items[0]);
    if (usable == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s can't be part of a trend: %s", history->runs->path,
                        history->runs->left_out);

    trend_label_runs(history);
    trend_find_changes(history);
    trend_put_json(history, call->results);
    return RBK_OK;
}

rbk_status report_trend(invocation *call, json_t *const *loaded, rbk_error *error) {
    if (flag_given(call, "--out"))
        RBK_TRY(protect_run_in(call, flag_text(call, "--out"), error));
    trend history = {.runs = RBK_NEW(&call->arena, trend_run, call->words.count), .arena = &call->arena};
    if (!history.runs)
        return rbk_fail_memory(error);
    rbk_status status = put_trend(call, &history, loaded, error);
    for (int32_t i = 0; i < history.count; i++)
        trend_run_free(&history.runs[i]);
    RBK_TRY(status);
    return present(call, flag_text(call, "--out"), error);
}
