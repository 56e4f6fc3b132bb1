#include "cli/cli.h"

#include "platform/signals.h"
#include "run/conditions.h"
#include "tools/compare/compare.h"
#include "tools/playtest/playtest.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define LIVE_FLAGS "--vs --seeds --sprt --matches --seed --jobs --shard " GAME_FLAGS
#define RECORDED_FLAGS "--where --by --side"

enum { USUAL_SEEDS = 100, USUAL_SPRT_SEEDS = 20000 };

static rbk_status refuse_flags(const invocation *call, const char *flags, const char *reason, rbk_error *error) {
    for (int32_t i = 0; i < call->flags.count; i++)
        if (rbk_choices_find(flags, call->flags.items[i].key) >= 0)
            return rbk_fail(error, RBK_ERROR_USAGE, "%s %s", call->flags.items[i].key, reason);
    return RBK_OK;
}

static rbk_status run_recorded(invocation *call, rbk_error *error) {
    int32_t side = 0;
    playtest_config config = {.paths = call->words, .by = flag_text(call, "--by")};
    RBK_TRY(refuse_flags(call, LIVE_FLAGS, "is for live play; with --recorded, pick recordings with --where", error));
    RBK_TRY(flag_number(call, "--side", 1, RBK_SIDES, &side, error));
    RBK_TRY(flag_options(call, "--where", &config.where, error));
    config.side = side - 1;
    RBK_TRY(setup_out_folder(call, error));

    playtest_result result;
    rbk_status status = playtest_run(&config, &result, error);
    note_skipped(call, result.skipped);
    if (status == RBK_OK) {
        playtest_put_json(&result, call->results);
        call->exit_code = result.warnings.count > 0 ? EXIT_FAULT : EXIT_DONE;
    } else {
        for (int32_t i = 0; i < result.warnings.count; i++)
            warn(result.warnings.items[i]);
    }
    playtest_result_free(&result);
    RBK_TRY(status);
    return present(call, flag_text(call, "--out"), error);
}

/* Reads an Elo that is followed by `ending`, and moves past both. */
static bool read_elo(const char **text, char ending, double *elo) {
    char *end = NULL;
    *elo = strtod(*text, &end);
    bool fits = end != *text && *end == ending && fabs(*elo) <= MAX_SPRT_ELO;
    *text = end + 1;
    return fits;
}

static rbk_status setup_sprt(const invocation *call, compare_config *config, rbk_error *error) {
    const char *text = flag_text(call, "--sprt"), *at = text;
    sprt *test = &config->test;
    *test = sprt_between(0, 0);
    if (flag_given(call, "--vs") || call->words.count != 2)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--sprt tests one agent against another: name exactly two, and no --vs");
    if (config->rules.matches > 1)
        return rbk_fail(error, RBK_ERROR_USAGE, "--sprt counts pairs of single matches, so --matches must be 1");
    if (!read_elo(&at, ',', &test->elo0) || !read_elo(&at, '\0', &test->elo1))
        return rbk_fail(error, RBK_ERROR_USAGE, "--sprt needs two numbers from -%d to %d, such as 0,20, not '%s'",
                        MAX_SPRT_ELO, MAX_SPRT_ELO, text);
    if (test->elo0 >= test->elo1)
        return rbk_fail(error, RBK_ERROR_USAGE, "--sprt %s: ELO0 must be below ELO1", text);
    return RBK_OK;
}

static int exit_code(const compare_result *result) {
    if (!result->tested)
        return rbk_interrupted() ? EXIT_INCONCLUSIVE : EXIT_DONE;
    if (result->test.decision == SPRT_CONTINUE)
        return EXIT_INCONCLUSIVE;
    return result->test.decision == SPRT_H1 ? EXIT_DONE : EXIT_FAULT;
}

/* Without --vs, the first AI's opponents are the other AIs. */
void compare_put_conditions(invocation *call, const compare_result *result, const shard_set *merged) {
    const compare_config *config = &result->config;
    json_t *conditions = json_object();
    conditions_put_game(conditions, &config->rules, merged);
    for (int32_t i = config->opponents.count > 0 ? config->ais.count : 1; i < result->agents.count; i++)
        conditions_put_opponent(conditions, result->agents.items[i].text, &result->agents.items[i], config->rules.game,
                                merged);
    put(call->results, "conditions", conditions);
}

rbk_status compare_conclude(invocation *call, rbk_status status, compare_result *result, const shard_set *merged,
                            rbk_error *error) {
    if (status == RBK_OK)
        status = compare_put_json(result, call->results, error);
    bool is_kept = flag_given(call, "--out") || flag_given(call, "--json");
    if (status == RBK_OK && is_kept && result->config.rules.shard.count == 0)
        compare_put_conditions(call, result, merged);
    if (status == RBK_OK)
        call->exit_code = exit_code(result);
    compare_result_free(result);
    RBK_TRY(status);
    return present(call, flag_text(call, "--out"), error);
}

static rbk_status configure(invocation *call, compare_config *config, rbk_error *error) {
    RBK_TRY(refuse_flags(call, RECORDED_FLAGS, "needs --recorded", error));
    if (call->words.count > MAX_COMPARED)
        return rbk_fail(error, RBK_ERROR_USAGE, "at most %d agents can be compared at once", MAX_COMPARED);
    if (call->words.count < 2 && !flag_given(call, "--vs"))
        return rbk_fail(error, RBK_ERROR_USAGE, "name a second agent, or an opponent with --vs");

    config->has_test = flag_given(call, "--sprt");
    int32_t seeds = config->has_test ? USUAL_SPRT_SEEDS : USUAL_SEEDS;
    RBK_TRY(flag_number(call, "--seeds", 1, INT32_MAX, &seeds, error));
    config->seeds = seeds;
    RBK_TRY(setup_tournament(call, &config->rules, error));
    if (config->has_test)
        RBK_TRY(setup_sprt(call, config, error));

    RBK_TRY(setup_out_folder(call, error));
    RBK_TRY(setup_agents(call, call->words, &config->ais, error));
    return setup_opponents(call, flag_values(call, "--vs"), &config->opponents, error);
}

static rbk_status run(invocation *call, rbk_error *error) {
    if (flag_given(call, "--recorded"))
        return run_recorded(call, error);
    compare_config config = {0};
    RBK_TRY(configure(call, &config, error));

    rbk_interrupt_catch();
    compare_result result;
    rbk_status status = compare_run(&config, &result, error);
    if (!result.is_partial)
        return compare_conclude(call, status, &result, NULL, error);

    if (compare_put_json(&result, call->results, &(rbk_error){0}) == RBK_OK)
        present_partial(call, TEXT_OF(call, "%" PRId64 " of %" PRId64 " seeds", result.seeds, config.seeds), error);
    compare_result_free(&result);
    return status;
}

const command compare_command = {
    .name = "compare",
    .usage = "AGENT AGENT... [--vs AGENT]... | --recorded PATH...",
    .summary = "play agents against each other, or each against the same opponents; or score a playtest",
    .example = "adaptive random --seeds 500 --out report",
    .flags = LIVE_FLAGS " --recorded " RECORDED_FLAGS " " REPORT_FLAGS " --plot " OUTPUT_FLAGS,
    .repeating_flags = "--vs",
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
