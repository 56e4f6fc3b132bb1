#include "cli/cli.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "platform/signals.h"
#include "view/view_json.h"
#include "web/play_page.h"

static rbk_status choose_opponents(invocation *call, play_config *config, rbk_error *error) {
    bool blind = flag_given(call, "--blind");
    const char *opponent = flag_text(call, "--vs");
    if (call->words.count != (blind ? 2 : 0) || (blind && opponent))
        return rbk_fail(error, RBK_ERROR_USAGE, "name one opponent with --vs AGENT, or two with --blind AGENT AGENT");
    if (!blind && flag_given(call, "--matches"))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--matches goes with --blind; otherwise the player chooses when to stop");
    if (blind)
        warn_of_unused_flags(call, "--thoughts", "they would give the AIs of a blind playtest away");
    config->two_people = opponent && rbk_word_is(opponent, "person");
    config->opponent = opponent && !config->two_people ? opponent : "adaptive";
    for (int32_t i = 0; i < call->words.count; i++)
        config->blind[i] = call->words.items[i];
    return flag_number(call, "--matches", 1, 1000, &config->blind_matches, error);
}

static void say_recording(invocation *call, const played_fight *played) {
    say(call, TEXT_OF(call, "Recorded %d frames in %s", played->frames, played->path));
    if (!played->ai)
        return;

    summary sum = played_fight_summary(played);
    estimate accuracy = summary_estimate(&sum, ACCURACY);
    if (accuracy.known)
        say(call,
            TEXT_OF(call,
                    "%s predicted %.0f%% of your %.0f attacks (chance is %.0f%%), and %.0f%% once told their kind.",
                    played->ai, 100 * accuracy.value, (double)sum.measures[ACCURACY].total.out_of,
                    100 * summary_estimate(&sum, CHANCE).value,
                    100 * summary_estimate(&sum, ACCURACY_GIVEN_CATEGORY).value));
    else
        say(call, TEXT_OF(call, "%s predicted no attacks: no data.", played->ai));
    summary_free(&sum);
}

static rbk_status configure(invocation *call, play_config *config, rbk_error *error) {
    enum { SEED_BITS = 30 }; /* few enough to type */
    *config = (play_config){.catalog = &call->catalog,
                            .game = call->offered,
                            .blind_matches = 3,
                            .folder = flag_given(call, "--folder") ? flag_text(call, "--folder") : "recordings",
                            .path = flag_text(call, "--output"),
                            .replace = flag_given(call, "--force"),
                            .seed = rbk_entropy() >> (64 - SEED_BITS),
                            .mute = flag_given(call, "--mute"),
                            .thoughts = flag_given(call, "--thoughts")};
    RBK_TRY(choose_opponents(call, config, error));
    RBK_TRY(flag_seed(call, &config->seed, error));
    RBK_TRY(flag_options(call, "--set", &config->settings, error));
    RBK_TRY(flag_options(call, "--tag", &config->tags, error));
    return setup_players(call, config->players, error);
}

rbk_status play_page_setup(invocation *call, play_page_config *page, rbk_error *error) {
    play_config config;
    RBK_TRY(configure(call, &config, error));
    if (rbk_option_text(config.tags, "participant"))
        return rbk_fail(error, RBK_ERROR_USAGE, "--tag participant: a page gives each player an id of their own");

    *page = (play_page_config){.catalog = config.catalog,
                               .game = config.game,
                               .settings = config.settings,
                               .tags = config.tags,
                               .opponent = config.opponent,
                               .two_people = config.two_people,
                               .blind = {config.blind[0], config.blind[1]},
                               .blind_matches = config.blind_matches,
                               .players = {config.players[0], config.players[1]},
                               .has_seed = flag_given(call, "--seed"),
                               .seed = config.seed,
                               .mute = config.mute,
                               .thoughts = config.thoughts};
    return RBK_OK;
}

static rbk_status write_page(invocation *call, const char *path, rbk_error *error) {
    if (flag_given(call, "--output") || flag_given(call, "--folder"))
        return rbk_fail(error, RBK_ERROR_USAGE, "--html takes no %s: the player saves the recordings from the page",
                        flag_given(call, "--output") ? "--output" : "--folder");
    play_page_config page = {0};
    RBK_TRY(play_page_setup(call, &page, error));

    rbk_buffer html = {0};
    rbk_status status = play_page_make(&page, &html, error);
    if (status == RBK_OK) /* any other file may be a recording, named by mistake */
        status = rbk_file_write(path, &html, rbk_word_ends(path, ".html") || flag_given(call, "--force"), error);
    rbk_buffer_free(&html);
    RBK_TRY(status);

    put_text(call->results, "page", path);
    say(call, TEXT_OF(call, "Page: %s", path));
    return RBK_OK;
}

static rbk_status run(invocation *call, rbk_error *error) {
    if (flag_given(call, "--html"))
        return write_page(call, flag_text(call, "--html"), error);
    play_config config;
    RBK_TRY(configure(call, &config, error));
    if (config.path)
        warn_of_unused_flags(call, "--folder", "--output says where the recordings go");

    play_result result = {0};
    rbk_interrupt_catch();
    if (play_run(&config, &result, error) != RBK_OK) {
        warn(error->message); /* and go on, to say what was saved */
        call->exit_code = EXIT_UNUSABLE;
    } else if (result.fights.size == 0) {
        say(call, "No fight was started, so nothing was recorded.");
    }

    for (int32_t i = 0; i < RBK_LENGTH(result.fights, played_fight); i++)
        say_recording(call, &RBK_ITEMS(result.fights, played_fight)[i]);
    play_result_json(&result, call->results);
    play_result_free(&result);
    return RBK_OK;
}

const command play_command = {
    .name = "play",
    .usage = "[--vs AGENT|person] [-o FILE]  or  --blind AGENT AGENT [--matches N]  [--html FILE]",
    .summary = "fight in a window, or write a page to fight in; every session is recorded",
    .example = "--vs adaptive --player Sam",
    .flags =
        "--vs --blind --matches --html --output --folder --player --tag --thoughts --mute --seed --force " GAME_FLAGS
        " " OUTPUT_FLAGS,
    .most_words = 2,
    .run = run,
};
