#include "cli/cli.h"

#include "platform/files.h"
#include "platform/stream.h"
#include "tools/compare/compare.h"

enum { MAX_RESULTS_MIB = 1024 };

static size_t read_block(void *block, size_t size, void *file) {
    return rbk_stream_read(file, block, size);
}

rbk_status report_load(const char *path, json_t **results, rbk_error *error) {
    if (rbk_file_size(path) > (int64_t)MAX_RESULTS_MIB << 20)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: the file is larger than the limit of %d MiB", path,
                        MAX_RESULTS_MIB);
    rbk_stream file = {0};
    RBK_TRY(rbk_stream_open(&file, path, error));
    json_error_t fault;
    *results = json_load_callback(read_block, &file, JSON_DECODE_ANY, &fault);
    rbk_status status = RBK_OK;
    if (rbk_stream_failed(&file))
        status = rbk_fail_system(error, path, "read it");
    else if (!*results)
        status = rbk_fail(error, RBK_ERROR_FORMAT, "%s: line %d: not valid JSON: %s", path, fault.line, fault.text);
    rbk_stream_close(&file);
    return status;
}

static rbk_status check_origin(const char *path, const json_t *results, rbk_error *error) {
    const json_t *written = json_object_get(results, "schema");
    if (json_is_real(written) || json_is_string(written))
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: 'schema' should be written as a whole number; if another tool rewrote the numbers, give "
                        "the file as Runback wrote it",
                        path);
    json_int_t schema = json_integer_value(written);
    if (schema > RESULTS_SCHEMA)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: its schema is %" JSON_INTEGER_FORMAT ", and this Runback reads %d; use a newer release",
                        path, schema, RESULTS_SCHEMA);
    bool is_gate = rbk_word_is(get_text(results, "command"), "gate") &&
                   (json_is_array(json_object_get(results, "checks")) || json_object_get(results, "partial"));
    bool is_replay = rbk_word_is(get_text(results, "command"), "replay") && *get_text(results, "ai");
    bool is_ghost =
        rbk_word_is(get_text(results, "command"), "ghost") && json_is_array(json_object_get(results, "players"));
    bool is_trend =
        rbk_word_is(get_text(results, "command"), "trend") && json_is_array(json_object_get(results, "runs"));
    if (schema >= 1 && (is_gate || is_replay || is_ghost || is_trend))
        return RBK_OK;
    if (schema < 1 || rbk_choices_find("compare predict", get_text(results, "command")) < 0 ||
        !json_is_array(json_object_get(results, "results")))
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: these are not results of compare, gate, ghost, predict or replay; give the results.json "
                        "that --out writes",
                        path);
    return RBK_OK;
}

static rbk_status merge(invocation *call, shard_set *set, json_t *const *loaded, rbk_error *error) {
    RBK_TRY(shard_set_open(set, call->words, loaded, error));
    set->offered = call->offered;
    put_text(call->results, "command", get_text(loaded[0], "command"));
    json_t *tags = json_object();
    for (int32_t i = 0; i < call->words.count; i++)
        tags_inherit(call, loaded[i], tags);
    RBK_TRY(tags_put(call, tags, error));
    if (rbk_word_is(get_text(loaded[0], "command"), "gate")) {
        RBK_TRY(gate_prepare_outputs(call, error));
        gate_result result = {.arena = &call->arena};
        rbk_status status = gate_merge(set, &call->catalog, gate_folder(call), &result, error);
        if (status == RBK_OK)
            status = gate_deliver(call, &result, error);
        gate_result_free(&result);
        return status;
    }
    compare_result result;
    return compare_conclude(call, compare_merge(set, &result, error), &result, set, error);
}

/* A gate that ends with no verdict leaves these, and one bad day must not cost the whole history. */
static bool is_failed_gate(const json_t *results) {
    return json_is_null(json_object_get(results, "verdict")) && *get_text(results, "error");
}

static rbk_status draw(invocation *call, shard_set *set, json_t **loaded, rbk_error *error) {
    bool is_trend = flag_given(call, "--trend");
    for (int32_t i = 0; i < call->words.count; i++) {
        RBK_TRY(report_load(call->words.items[i], &loaded[i], error));
        if (!is_trend || !is_failed_gate(loaded[i]))
            RBK_TRY(check_origin(call->words.items[i], loaded[i], error));
    }
    bool merges = !is_trend && (call->words.count > 1 || json_object_get(loaded[0], "shard"));
    if (flag_given(call, "--junit") && !(merges && rbk_word_is(get_text(loaded[0], "command"), "gate")))
        return rbk_fail(error, RBK_ERROR_USAGE, "--junit is for merging the shards of a gate");
    if (!merges)
        warn_of_unused_flags(call, "--game --set", "it is for merging shards");
    if (is_trend)
        return report_trend(call, loaded, error);
    if (merges)
        return merge(call, set, loaded, error);
    json_decref(call->results);
    call->results = json_incref(loaded[0]);
    if (json_object_get(loaded[0], "partial"))
        call->exit_code = EXIT_UNUSABLE;
    RBK_TRY(tags_put(call, json_incref(json_object_get(loaded[0], "tags")), error));
    return present(call, flag_text(call, "--out"), error);
}

static rbk_status run(invocation *call, rbk_error *error) {
    if (flag_given(call, "--ai") && !flag_given(call, "--trend"))
        return rbk_fail(error, RBK_ERROR_USAGE, "--ai picks the AI of a trend, so it needs --trend");
    if (!flag_given(call, "--json") && !flag_given(call, "--trend"))
        RBK_TRY(flag_required(call, "--out", &(const char *){NULL}, error));
    json_t **loaded = RBK_NEW(&call->arena, json_t *, call->words.count);
    if (!loaded)
        return rbk_fail_memory(error);
    shard_set set = {0};
    rbk_status status = draw(call, &set, loaded, error);
    shard_set_close(&set);
    for (int32_t i = 0; i < call->words.count; i++)
        json_decref(loaded[i]);
    return status;
}

const command report_command = {
    .name = "report",
    .usage = "RESULTS.json... --out DIR | RESULTS.json... --trend",
    .summary = "merge the shards of a run, draw saved results again, or show a trend over versions",
    .example = "shards/*/results.json --out report",
    .flags = "--trend --ai --game --set " REPORT_FLAGS " --plot --junit " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .takes_only_local_settings = true,
    .run = run,
    .on_failure = gate_note_failure,
};
