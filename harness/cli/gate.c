#include "cli/cli.h"

#include "platform/allocator.h"
#include "platform/files.h"
#include "run/text_list.h"

#include <string.h>

enum { BISECT_SKIP = 125, BISECT_ABORT = 128 };

/* Split at the last `=`, since a check's name may hold one: vs:adaptive:order=1=10. */
static rbk_status setup_margins(invocation *call, rbk_options *margins, rbk_error *error) {
    rbk_names given = flag_values(call, "--margin");
    rbk_option *items = RBK_NEW(&call->arena, rbk_option, given.count);
    if (!items)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < given.count; i++) {
        const char *text = given.items[i], *equals = strrchr(text, '=');
        if (!equals)
            return rbk_fail(error, RBK_ERROR_USAGE, "--margin needs CHECK=VALUE, such as pooled=3, not '%s'", text);
        if (rbk_option_parse(TEXT_OF(call, "check%s", equals), &call->arena, &items[i], error) != RBK_OK)
            return rbk_error_at(error, "--margin");
        while (equals > text && (equals[-1] == ' ' || equals[-1] == '\t'))
            equals--;
        items[i].key = rbk_arena_copy(&call->arena, text, (size_t)(equals - text));
    }
    *margins = (rbk_options){items, given.count};
    return RBK_OK;
}

static rbk_status setup_band(const invocation *call, gate_config *config, rbk_error *error) {
    if (!flag_given(call, "--band"))
        return RBK_OK;
    if (config->exact && !config->accept)
        return rbk_fail(
            error, RBK_ERROR_USAGE,
            "--exact holds every fight to the baseline's, and --band holds none to it; run a gate for each");
    return band_parse(flag_text(call, "--band"), &config->band, error);
}

static rbk_status setup_ais(invocation *call, gate_config *config, rbk_error *error) {
    const char *ai = NULL, *baseline = NULL;
    RBK_TRY(flag_required(call, "--ai", &ai, error));
    config->other_ais = flag_values(call, "--ai");
    config->other_ais.count--;
    RBK_TRY(setup_agent(call, ai, &config->ais[CANDIDATE], error));
    if (has_band(config) && !config->accept && !flag_given(call, "--baseline"))
        return RBK_OK;
    RBK_TRY(flag_required(call, "--baseline", &baseline, error));

    /* An agent's name means the agent even if a file has it too, and even in adaptive:memory=old.json. */
    const char *name = TEXT_OF(call, "%.*s", (int)strcspn(baseline, ":"), baseline);
    bool names_agent = setup_agent(call, name, &(rbk_agent_spec){0}, &(rbk_error){0}) == RBK_OK;
    if (names_agent && config->accept)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--accept writes a file, and '%s' is an agent; name a file, such as --baseline baseline.json",
                        baseline);
    bool looks_like_file =
        rbk_word_ends(baseline, ".json") || (rbk_path_exists(baseline) && !rbk_path_is_folder(baseline));
    if (names_agent || (!looks_like_file && !config->accept))
        return setup_agent(call, baseline, &config->ais[BASELINE], error);
    config->baseline_path = baseline;
    return RBK_OK;
}

/* Takes any ghost file out of the paths. */
static rbk_status setup_ghost_file(invocation *call, gate_config *config, saved_ghosts *saved, rbk_error *error) {
    rbk_names files = files_with(call->words, ".ghost", true, &call->arena);
    if (files.count == 0)
        return RBK_OK;
    if (files.count > 1)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: a gate takes one ghost file; fit all the recordings together with `runback ghost`",
                        files.items[1]);
    if (flag_given(call, "--side") || flag_given(call, "--recorded-ai"))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s is fitted and checked already; give --side and --recorded-ai to `runback ghost`",
                        files.items[0]);
    RBK_TRY(saved_ghosts_read(files.items[0], saved, error));
    config->ghost_file = saved;
    call->words = files_with(call->words, ".ghost", false, &call->arena);
    return RBK_OK;
}

static rbk_status setup_paths(invocation *call, gate_config *config, rbk_error *error) {
    if (call->words.count == 0)
        return RBK_OK;
    rbk_search scenarios = {0};
    RBK_TRY(setup_corpus(call, ".scenario", &config->recordings, &scenarios, error));
    config->scenarios = scenarios.files;
    config->unread_files = scenarios.unread;
    if (config->ghost_file && config->recordings.count > 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: recordings such as %s make ghosts of their own; give either them or the ghost file",
                        config->ghost_file->path, config->recordings.entries[0].path);
    for (int32_t i = 0; call->words.count > 1 && i < call->words.count; i++) {
        rbk_names path = {&call->words.items[i], 1};
        if (rbk_files_find(path, ".rbk .scenario", &call->arena, &(rbk_names){0}, &(rbk_error){0}) != RBK_OK)
            text_list_add(&config->empty_folders, call->words.items[i], &call->arena);
    }
    return RBK_OK;
}

const char *gate_folder(const invocation *call) {
    return flag_given(call, "--out") ? flag_text(call, "--out") : "runback-gate";
}

static rbk_status setup_gate(invocation *call, gate_config *config, saved_ghosts *saved, rbk_error *error) {
    *config = (gate_config){.accept = flag_given(call, "--accept"),
                            .exact = flag_given(call, "--exact"),
                            .seed_given = flag_given(call, "--seed"),
                            .matches_given = flag_given(call, "--matches"),
                            .recorded_ais = flag_values(call, "--recorded-ai"),
                            .begin_stage = show_stage,
                            .folder = gate_folder(call)};
    config->max_seeds = config->exact && !config->accept ? GATE_EXACT_SEEDS : GATE_USUAL_MAX_SEEDS;
    int32_t policy = INCONCLUSIVE_STANDS;
    RBK_TRY(rbk_option_choice(call->flags, "--inconclusive", "pass fail", &policy, error));
    config->policy = (inconclusive_policy)policy;
    if (config->accept && flag_given(call, "--shard"))
        return rbk_fail(error, RBK_ERROR_USAGE, "--accept writes one whole baseline, so it can't take --shard");
    if (flag_given(call, "--bisect") && flag_given(call, "--shard"))
        return rbk_fail(error, RBK_ERROR_USAGE, "--bisect needs a verdict, and a shard has none; leave out --shard");
    RBK_TRY(setup_band(call, config, error));
    RBK_TRY(setup_ais(call, config, error));
    RBK_TRY(setup_margins(call, &config->margins, error));
    RBK_TRY(flag_number(call, "--max-seeds", 1, GATE_MAX_SEEDS, &config->max_seeds, error));
    RBK_TRY(flag_number(call, "--matches", 1, GATE_MAX_MATCHES, &(int32_t){0}, error));
    RBK_TRY(flag_number(call, "--side", 1, RBK_SIDES, &(int32_t){0}, error));
    RBK_TRY(setup_ghost_file(call, config, saved, error));
    RBK_TRY(setup_paths(call, config, error));
    if (config->recordings.count == 0)
        warn_of_unused_flags(call, "--side", "it is for recordings, and there are none");
    setup_game_of(call, config->recordings);
    if (config->ghost_file && !call->offered)
        rbk_game_find(config->ghost_file->set.model->game, 0, &call->offered, &(rbk_error){0});
    RBK_TRY(setup_tournament(call, &config->rules, error));
    RBK_TRY(setup_opponents(call, flag_values(call, "--vs"), &config->opponents, error));
    if (config->opponents.count == 0 && config->scenarios.count == 0)
        RBK_TRY(setup_outline(call, config->recordings, &config->rules, error));
    return config->accept ? rbk_file_check_writable(config->baseline_path, error) : RBK_OK;
}

static void present_finished(invocation *call, const gate_result *result, const rbk_error *failure) {
    put(call->results, "verdict", json_null());
    put_text(call->results, "ai", flag_text(call, "--ai"));
    put_text(call->results, "baseline", flag_text(call, "--baseline"));
    put(call->results, "opponents", json_incref(result->finished_opponents));
    int32_t seeds = result->finished_seeds;
    present_partial(call, TEXT_OF(call, "%d seed%s", seeds, seeds == 1 ? "" : "s"), failure);
}

static rbk_status gate(invocation *call, saved_ghosts *saved, rbk_error *error) {
    rbk_allocator_keep_freed_memory();
    RBK_TRY(gate_prepare_outputs(call, error));
    show_stage(call, "finding the recordings");
    gate_config config;
    RBK_TRY(setup_gate(call, &config, saved, error));
    gate_result result = {.arena = &call->arena};
    rbk_status status = gate_run(&config, &result, error);
    if (status == RBK_OK)
        status = gate_deliver(call, &result, error);
    else if (result.finished_opponents)
        present_finished(call, &result, error);
    gate_result_free(&result);
    return status;
}

static rbk_status run(invocation *call, rbk_error *error) {
    saved_ghosts saved = {0};
    rbk_status status = gate(call, &saved, error);
    saved_ghosts_free(&saved);
    return status;
}

int gate_bisect_code(const invocation *call) {
    if (call->command != &gate_command || !flag_given(call, "--bisect"))
        return call->exit_code;
    if (call->exit_code == EXIT_INCONCLUSIVE)
        return BISECT_SKIP;
    return call->exit_code == EXIT_UNUSABLE ? BISECT_ABORT : call->exit_code;
}

const command gate_command = {
    .name = "gate",
    .usage = "[PATH...] --ai AGENT (--baseline AGENT|FILE | --band LOW,HIGH) [--vs AGENT]...",
    .summary = "give one verdict for CI: is the AI worse than its baseline, or outside a band?",
    .example = "replays --ai adaptive --baseline baseline.json --vs personas --vs rivals --matches 3",
    .flags =
        "--ai --baseline --band --vs --accept --exact --margin --max-seeds --inconclusive --junit --bisect --config "
        "--recorded-ai --side --seed --matches --jobs --shard " GAME_FLAGS " " REPORT_FLAGS " " OUTPUT_FLAGS,
    .repeating_flags = "--vs --ai",
    .most_words = INT32_MAX,
    .run = run,
    .on_failure = gate_note_failure,
};
