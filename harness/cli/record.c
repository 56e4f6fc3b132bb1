#include "cli/cli.h"

#include "platform/files.h"
#include "platform/signals.h"
#include "run/record_session.h"

#include <inttypes.h>

static rbk_status configure(invocation *call, record_config *config, rbk_error *error) {
    tournament_rules rules = {0};
    RBK_TRY(flag_required(call, "--p1", &config->agents[0], error));
    RBK_TRY(flag_required(call, "--p2", &config->agents[1], error));
    RBK_TRY(flag_required(call, "--output", &config->file.path, error));
    RBK_TRY(flag_number(call, "--max-frames", 1, INT32_MAX - 1, &config->frames, error));
    RBK_TRY(flag_options(call, "--tag", &config->tags, error));
    RBK_TRY(setup_players(call, config->players, error));
    RBK_TRY(setup_tournament(call, &rules, error));
    config->game = rules.game;
    config->seed = rules.first_seed;
    config->matches = flag_given(call, "--max-frames") && !flag_given(call, "--matches") ? INT32_MAX : rules.matches;
    return RBK_OK;
}

static void put_outcome(invocation *call, const record_config *config, const rbk_ending *ending, const scorer *score) {
    int32_t matches = RBK_LENGTH(score->cards[0].matches, int32_t);
    double points[] = {scorecard_points(&score->cards[0]) / (double)WIN_POINTS,
                       scorecard_points(&score->cards[1]) / (double)WIN_POINTS};
    put_text(call->results, "path", config->file.path);
    put_number(call->results, "frames", ending->frames);
    put_number(call->results, "bytes", ending->bytes);
    put(call->results, "hash", results_hash(ending->hash));
    put_number(call->results, "matches", matches);
    put(call->results, "wins", json_pack("[f,f]", points[0], points[1]));
    say(call, TEXT_OF(call, "%s: %d frames, %" PRId64 " bytes, hash %016" PRIx64, config->file.path, ending->frames,
                      ending->bytes, ending->hash));
    say(call, TEXT_OF(call, "%s %g, %s %g", config->agents[0], points[0], config->agents[1], points[1]));
    if (rbk_interrupted()) {
        put_item(call->results, "warnings",
                 json_string("interrupted; the recording is complete as far as it was played"));
        call->exit_code = EXIT_INCONCLUSIVE;
    }
}

static rbk_status run(invocation *call, rbk_error *error) {
    record_config config = {.catalog = &call->catalog,
                            .frames = INT32_MAX,
                            .file.replace = flag_given(call, "--force"),
                            .lean = flag_given(call, "--lean"),
                            .memory_paths = {flag_text(call, "--save-p1"), flag_text(call, "--save-p2")}};
    RBK_TRY(configure(call, &config, error));
    RBK_TRY(rbk_folder_make_for(config.file.path, error));
    rbk_ending ending = {0};
    scorer score = {0};
    rbk_interrupt_catch();
    rbk_status status = record_session(&config, &ending, &score, error);
    if (status == RBK_OK)
        put_outcome(call, &config, &ending, &score);
    scorer_free(&score);
    return status;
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
