#include "cli/cli.h"

#include "platform/signals.h"
#include "tools/compare/compare.h"
#include "tools/playtest/playtest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
    if (playtest_run(&config, call->results, error) != RBK_OK) {
        EACH(warning, call->results, "warnings") {
            warn(json_string_value(warning));
        }
        return error->status;
    }
    if (json_object_get(call->results, "warnings"))
        call->exit_code = EXIT_FAULT;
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

static rbk_status setup_sprt(const invocation *call, const compare_config *config, sprt *test, rbk_error *error) {
    const char *text = flag_text(call, "--sprt"), *at = text;
    *test = sprt_between(0, 0);
    if (config->opponents.count > 0 || config->ais.count != 2)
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

int compare_exit_code(const json_t *results) {
    if (!json_object_get(results, "sprt"))
        return rbk_interrupted() ? EXIT_INCONCLUSIVE : EXIT_DONE;
    const char *decision = get_text(json_object_get(results, "sprt"), "decision");
    if (strcmp(decision, sprt_decision_name(SPRT_H1)) == 0)
        return EXIT_DONE;
    return strcmp(decision, sprt_decision_name(SPRT_H0)) == 0 ? EXIT_FAULT : EXIT_INCONCLUSIVE;
}

static rbk_status run(invocation *call, rbk_error *error) {
    if (flag_given(call, "--recorded"))
        return run_recorded(call, error);
    RBK_TRY(refuse_flags(call, RECORDED_FLAGS, "needs --recorded", error));
    if (call->words.count > MAX_COMPARED)
        return rbk_fail(error, RBK_ERROR_USAGE, "at most %d agents can be compared at once", MAX_COMPARED);
    sprt test;
    int32_t seeds = flag_given(call, "--sprt") ? USUAL_SPRT_SEEDS : USUAL_SEEDS;
    compare_config config = {.ais = call->words, .opponents = flag_values(call, "--vs")};
    if (config.ais.count < 2 && config.opponents.count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "name a second agent, or an opponent with --vs");
    RBK_TRY(flag_number(call, "--seeds", 1, INT32_MAX, &seeds, error));
    RBK_TRY(setup_tournament(call, &config.rules, error));
    if (flag_given(call, "--sprt")) {
        RBK_TRY(setup_sprt(call, &config, &test, error));
        config.test = &test;
    }
    RBK_TRY(setup_opponents(call, config.opponents, &config.opponents, error));
    config.seeds = seeds;
    RBK_TRY(setup_out_folder(call, error));
    rbk_interrupt_catch();
    RBK_TRY(compare_run(&config, call->results, error));
    call->exit_code = compare_exit_code(call->results);
    return present(call, flag_text(call, "--out"), error);
}

const command compare_command = {
    .name = "compare",
    .usage = "AGENT AGENT... [--vs AGENT]... | --recorded PATH...",
    .summary = "play agents against each other, or each against the same opponents; or score a playtest",
    .example = "adaptive random --seeds 500 --out report",
    .flags = LIVE_FLAGS " --recorded " RECORDED_FLAGS " --out --plot " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
