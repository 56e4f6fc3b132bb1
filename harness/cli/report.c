#include "cli/cli.h"

#include "base/system.h"

enum { MAX_RESULTS_MIB = 1024 };

static rbk_status load(const char *path, json_t **results, rbk_error *error) {
    if (rbk_file_size(path) > (int64_t)MAX_RESULTS_MIB << 20)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: the file is larger than the limit of %d MiB", path,
                        MAX_RESULTS_MIB);
    FILE *file = fopen(path, "rb");
    if (!file)
        return rbk_fail_system(error, path, "open it");
    json_error_t fault;
    *results = json_loadf(file, JSON_DECODE_ANY, &fault);
    rbk_status status = RBK_OK;
    if (ferror(file))
        status = rbk_fail_system(error, path, "read it");
    else if (!*results)
        status = rbk_fail(error, RBK_ERROR_FORMAT, "%s: line %d: not valid JSON: %s", path, fault.line, fault.text);
    fclose(file);
    return status;
}

static rbk_status check_origin(const char *path, const json_t *results, rbk_error *error) {
    json_int_t schema = json_integer_value(json_object_get(results, "schema"));
    if (schema > RESULTS_SCHEMA)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: its schema is %" JSON_INTEGER_FORMAT ", and this Runback reads %d; use a newer release",
                        path, schema, RESULTS_SCHEMA);
    bool is_gate =
        rbk_word_is(get_text(results, "command"), "gate") && json_is_array(json_object_get(results, "checks"));
    bool is_replay = rbk_word_is(get_text(results, "command"), "replay") && *get_text(results, "ai");
    if (schema >= 1 && (is_gate || is_replay))
        return RBK_OK;
    if (schema < 1 || rbk_choices_find("compare predict", get_text(results, "command")) < 0 ||
        !json_is_array(json_object_get(results, "results")))
        return rbk_fail(
            error, RBK_ERROR_FORMAT,
            "%s: these are not results of compare, gate or predict; give the results.json that --out writes", path);
    return RBK_OK;
}

static rbk_status run(invocation *call, rbk_error *error) {
    const char *folder = NULL;
    RBK_TRY(flag_required(call, "--out", &folder, error));
    for (int32_t i = 0; i < call->words.count; i++) {
        json_decref(call->results);
        call->results = NULL;
        RBK_TRY(load(call->words.items[i], &call->results, error));
        RBK_TRY(check_origin(call->words.items[i], call->results, error));
    }
    if (call->words.count > 1)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "only shards of one run could be merged, and these %d files aren't shards; give one at a time",
                        call->words.count);
    return present(call, folder, error);
}

const command report_command = {
    .name = "report",
    .usage = "RESULTS.json --out DIR",
    .summary = "draw the report again from the saved results of compare, gate or predict",
    .example = "report/results.json --out redrawn",
    .flags = "--out --plot " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
