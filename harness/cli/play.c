#include "cli/cli.h"

#include "platform/entropy.h"
#include "platform/signals.h"
#include "view/view.h"

static rbk_status choose_opponents(invocation *call, play_config *config, rbk_error *error) {
    bool blind = flag_given(call, "--blind");
    const char *opponent = flag_text(call, "--vs");
    if (call->words.count != (blind ? 2 : 0) || (blind && opponent))
        return rbk_fail(error, RBK_ERROR_USAGE, "name one opponent with --vs AGENT, or two with --blind AGENT AGENT");
    if (!blind && flag_given(call, "--matches"))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--matches goes with --blind; otherwise the player chooses when to stop");
    config->two_people = opponent && rbk_word_is(opponent, "person");
    config->opponent = opponent && !config->two_people ? opponent : "adaptive";
    for (int32_t i = 0; i < call->words.count; i++)
        config->blind[i] = call->words.items[i];
    return flag_number(call, "--matches", 1, 1000, &config->blind_matches, error);
}

static void say_recording(invocation *call, const json_t *row) {
    estimate blind = get_estimate(row, "accuracy");
    say(call, TEXT_OF(call, "Recorded %.0f frames in %s", get_number(row, "frames"), get_text(row, "path")));
    if (blind.known)
        say(call,
            TEXT_OF(call,
                    "%s predicted %.0f%% of your %.0f attacks (chance is %.0f%%), and %.0f%% once told their kind.",
                    get_text(row, "ai"), 100 * blind.value, get_number(row, "actions"), 100 * get_number(row, "chance"),
                    100 * get_estimate(row, "accuracy_given_category").value));
    else if (*get_text(row, "ai"))
        say(call, TEXT_OF(call, "%s predicted no attacks: no data.", get_text(row, "ai")));
}

static rbk_status run(invocation *call, rbk_error *error) {
    enum { SEED_BITS = 30 }; /* few enough to type */
    play_config config = {.catalog = &call->catalog,
                          .blind_matches = 3,
                          .folder = flag_given(call, "--folder") ? flag_text(call, "--folder") : "recordings",
                          .path = flag_text(call, "--output"),
                          .replace = flag_given(call, "--force"),
                          .seed = rbk_entropy() >> (64 - SEED_BITS),
                          .mute = flag_given(call, "--mute"),
                          .thoughts = flag_given(call, "--thoughts")};
    RBK_TRY(choose_opponents(call, &config, error));
    RBK_TRY(flag_seed(call, &config.seed, error));
    RBK_TRY(flag_options(call, "--set", &config.settings, error));
    RBK_TRY(flag_options(call, "--tag", &config.tags, error));
    RBK_TRY(setup_players(call, config.players, error));
    put(call->results, "recordings", json_array());
    rbk_interrupt_catch();
    if (play_run(&config, call->results, error) != RBK_OK) {
        warn(error->message); /* and go on, to say what was saved */
        call->exit_code = EXIT_UNUSABLE;
    } else if (json_array_size(json_object_get(call->results, "recordings")) == 0) {
        say(call, "No fight was started, so nothing was recorded.");
    }
    EACH(row, call->results, "recordings") {
        say_recording(call, row);
    }
    return RBK_OK;
}

const command play_command = {
    .name = "play",
    .usage = "[--vs AGENT|person] [-o FILE]  or  --blind AGENT AGENT [--matches N]",
    .summary = "fight in a window; every session is recorded",
    .example = "--vs adaptive --player Sam",
    .flags = "--vs --blind --matches --output --folder --player --tag --thoughts --mute --seed --force --data "
             "--set " OUTPUT_FLAGS,
    .most_words = 2,
    .run = run,
};
