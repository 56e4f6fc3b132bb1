#include "cli/cli.h"

#include "platform/files.h"
#include "platform/signals.h"
#include "run/record_session.h"

#include <inttypes.h>

static rbk_status configure(invocation *call, record_config *config, rbk_agent_spec specs[RBK_SIDES],
                            rbk_error *error) {
    tournament_rules rules = {0};
    const char *agents[RBK_SIDES] = {0};
    RBK_TRY(flag_required(call, "--p1", &agents[0], error));
    RBK_TRY(flag_required(call, "--p2", &agents[1], error));
    RBK_TRY(flag_required(call, "--output", &config->file.path, error));
    RBK_TRY(flag_number(call, "--max-frames", 1, INT32_MAX - 1, &config->frames, error));
    RBK_TRY(flag_options(call, "--tag", &config->tags, error));
    RBK_TRY(setup_players(call, config->players, error));
    RBK_TRY(setup_tournament(call, &rules, error));
    RBK_TRY(rbk_folder_make_for(config->file.path, error));
    for (int32_t side = 0; side < RBK_SIDES; side++)
        RBK_TRY(setup_agent(call, agents[side], &specs[side], error));

    config->game = rules.game;
    config->seed = rules.first_seed;
    config->matches = flag_given(call, "--max-frames") && !flag_given(call, "--matches") ? INT32_MAX : rules.matches;
    return RBK_OK;
}

static double wins(const record_score *score, int32_t side) {
    return (double)score->points[side] / WIN_POINTS;
}

static void put_json(const char *path, const rbk_ending *ending, const record_score *score, json_t *object) {
    put_text(object, "path", path);
    put_number(object, "frames", ending->frames);
    put_number(object, "bytes", ending->bytes);
    put(object, "hash", results_hash(ending->hash));
    put_number(object, "matches", score->matches);
    put(object, "wins", json_pack("[f,f]", wins(score, 0), wins(score, 1)));
}

static void report(invocation *call, const record_config *config, const rbk_ending *ending, const record_score *score) {
    put_json(config->file.path, ending, score, call->results);
    say(call, TEXT_OF(call, "%s: %d frames, %" PRId64 " bytes, hash %016" PRIx64, config->file.path, ending->frames,
                      ending->bytes, ending->hash));
    say(call, TEXT_OF(call, "%s %g, %s %g", config->agents[0]->text, wins(score, 0), config->agents[1]->text,
                      wins(score, 1)));
    if (rbk_interrupted()) {
        put_item(call->results, "warnings",
                 json_string("interrupted; the recording is complete as far as it was played"));
        call->exit_code = EXIT_INCONCLUSIVE;
    }
}

static rbk_status run(invocation *call, rbk_error *error) {
    rbk_agent_spec specs[RBK_SIDES];
    record_config config = {.agents = {&specs[0], &specs[1]},
                            .frames = INT32_MAX,
                            .file.replace = flag_given(call, "--force"),
                            .lean = flag_given(call, "--lean"),
                            .memory_paths = {flag_text(call, "--save-p1"), flag_text(call, "--save-p2")}};
    RBK_TRY(configure(call, &config, specs, error));

    rbk_ending ending = {0};
    record_score score = {0};
    rbk_interrupt_catch();
    RBK_TRY(record_session(&config, &ending, &score, error));
    report(call, &config, &ending, &score);
    return RBK_OK;
}

const command record_command = {
    .name = "record",
    .usage = "--p1 AGENT --p2 AGENT -o FILE",
    .summary = "record a session between two agents, with no window",
    .example = "--p1 script:combo --p2 adaptive -o fight.rbk --matches 3",
    .flags =
        "--p1 --p2 --output --matches --max-frames --lean --player --tag --save-p1 --save-p2 --seed --force " GAME_FLAGS
        " " OUTPUT_FLAGS,
    .run = run,
};
