#include "cli/cli.h"

#include "platform/files.h"
#include "run/record_session.h"
#include "tools/compare/compare.h"
#include "tools/verify/json.h"

#include <runback/duel.h>

enum { DEMO_SEEDS = 20, DEMO_MATCHES = 4 };

static const char *const ais[] = {"adaptive", "random"};
static const char *const opponents[] = {"personas", "rivals"};

static rbk_status record_and_verify(invocation *call, const tournament_rules *rules, const char *folder,
                                    const rbk_agent_spec *ai, rbk_error *error) {
    rbk_agent_spec opponent;
    RBK_TRY(setup_agent(call, rbk_duel_facts_of(rules->game) ? "persona:creature" : "random:salt=1", &opponent, error));

    /* A second run leaves the first run's recordings alone. */
    bool replace = flag_given(call, "--force");
    const char *stem = TEXT_OF(call, "%s/%s", folder, ai->text);
    const char *path = replace ? TEXT_OF(call, "%s.rbk", stem) : rbk_path_unused(stem, ".rbk", &call->arena);
    record_config config = {.game = rules->game,
                            .agents = {&opponent, ai},
                            .seed = rules->first_seed,
                            .matches = rules->matches,
                            .frames = INT32_MAX,
                            .file = {.path = path, .replace = replace}};
    RBK_TRY(record_session(&config, NULL, NULL, error));

    verify_result verified;
    rbk_status status = verify_file(path, call->offered, &verified, error);
    put_item(call->results, "recordings", verify_json(&verified));
    say(call, TEXT_OF(call, "Recorded %s against %s in %s: %s.", ai->text, opponent.text, path, verified.message));
    if (!verified.ok)
        call->exit_code = EXIT_FAULT;
    verify_result_free(&verified);
    return status;
}

static rbk_status record_each(invocation *call, const compare_config *config, const char *folder, rbk_error *error) {
    RBK_TRY(rbk_folder_make(folder, error));
    rbk_folder_lock lock = {0};
    rbk_folder_lock_take(&lock, folder);
    rbk_status status = RBK_OK;
    for (int32_t i = 0; status == RBK_OK && i < config->ais.count; i++)
        status = record_and_verify(call, &config->rules, folder, &config->ais.items[i], error);
    rbk_folder_lock_release(&lock);
    return status;
}

static rbk_status run(invocation *call, rbk_error *error) {
    const char *folder = flag_given(call, "--out") ? flag_text(call, "--out") : "runback-demo";
    compare_config config = {.seeds = DEMO_SEEDS};
    RBK_TRY(setup_agents(call, (rbk_names){ais, RBK_COUNT(ais)}, &config.ais, error));
    RBK_TRY(setup_tournament(call, &config.rules, error));
    if (rbk_duel_facts_of(config.rules.game)) /* in other games the two AIs play each other */
        RBK_TRY(setup_opponents(call, (rbk_names){opponents, RBK_COUNT(opponents)}, &config.opponents, error));
    config.rules.matches = DEMO_MATCHES;
    RBK_TRY(record_each(call, &config, folder, error));
    say(call, "");
    compare_result result;
    rbk_status status = compare_run(&config, &result, error);
    if (status == RBK_OK)
        status = compare_put_json(&result, call->results, error);
    if (status == RBK_OK)
        compare_put_conditions(call, &result, NULL);
    compare_result_free(&result);
    RBK_TRY(status);
    put_text(call->results, "command", "compare");
    return present(call, folder, error);
}

const command demo_command = {
    .name = "demo",
    .usage = "[--out DIR]",
    .summary = "record, verify, compare adaptive with random, and write the report",
    .example = "--out runback-demo",
    .flags = REPORT_FLAGS " --seed --jobs --plot --force " GAME_FLAGS " " OUTPUT_FLAGS,
    .run = run,
};
