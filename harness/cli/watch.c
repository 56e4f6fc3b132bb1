#include "cli/cli.h"

#include "platform/files.h"
#include "platform/signals.h"
#include "view/view_json.h"

/* One --frame stands for both recordings. */
static rbk_status read_frames(invocation *call, watch_config *config, rbk_error *error) {
    rbk_names given = flag_values(call, "--frame");
    RBK_TRY(flag_number(call, "--frame", 0, INT32_MAX, &config->frames[1], error));
    config->frames[0] = config->frames[1];
    if (config->paths.count == 1 && given.count > 1)
        warn("warning: only the last --frame is used, since there is one recording");
    if (config->paths.count == 1 || given.count < 2)
        return RBK_OK;
    if (given.count > 2)
        return rbk_fail(error, RBK_ERROR_USAGE, "--frame is given %d times; give it once, or once for each recording",
                        given.count);
    rbk_option first = {"--frame", given.items[0]};
    return rbk_option_number((rbk_options){&first, 1}, "--frame", 0, INT32_MAX, &config->frames[0], error);
}

static rbk_status read_view(const invocation *call, watch_config *config, rbk_error *error) {
    static const char views[] = "bodies shapes both fields";
    int32_t view = 0;
    RBK_TRY(rbk_option_choice(call->flags, "--view", views, &view, error));
    config->fields = view == rbk_choices_find(views, "fields");
    config->view = config->fields ? 0 : view;
    return RBK_OK;
}

/* A file with the right ending is replaced freely. Any other may be a recording, named by mistake. */
static rbk_status check_output(const invocation *call, const char *path, const char *ending, rbk_error *error) {
    if (path && rbk_path_exists(path) && !rbk_word_ends(path, ending) && !flag_given(call, "--force"))
        return rbk_fail_exists(error, path);
    return RBK_OK;
}

static rbk_status run(invocation *call, rbk_error *error) {
    watch_config config = {.paths = call->words,
                           .frames = {RBK_NOBODY, RBK_NOBODY},
                           .png = flag_text(call, "--png"),
                           .mute = flag_given(call, "--mute"),
                           .offered = call->offered};
    RBK_TRY(read_frames(call, &config, error));
    RBK_TRY(flag_number(call, "--seat", 1, RBK_MAX_SEATS, &config.seat, error));
    config.seat--;
    RBK_TRY(read_view(call, &config, error));
    const char *html = flag_text(call, "--html");
    if (html && config.png)
        return rbk_fail(error, RBK_ERROR_USAGE, "--html writes a page and --png a picture; give one of them");
    RBK_TRY(check_output(call, config.png, ".png", error));
    RBK_TRY(check_output(call, html, ".html", error));

    watch_result result = {0};
    rbk_interrupt_catch();
    rbk_status status = html ? watch_write_page(&config, html, &result, error) : watch_run(&config, &result, error);
    watch_result_json(&result, call->results);
    for (int32_t i = 0; status == RBK_OK && i < config.paths.count; i++)
        if (*result.missing_pictures[i])
            say(call, TEXT_OF(call, "%s: %s", config.paths.items[i], result.missing_pictures[i]));
    if (status == RBK_OK && *result.comparison)
        say(call, TEXT_OF(call, "%s.", result.comparison));
    if (status == RBK_OK && html)
        say(call, TEXT_OF(call, "Page: %s", html));
    if (status == RBK_OK && result.fault_count > 0)
        call->exit_code = EXIT_FAULT;
    return status;
}

const command watch_command = {
    .name = "watch",
    .usage = "FILE [FILE] [--frame N] [--png FILE | --html FILE]",
    .summary = "watch a recording with the AI's thoughts, or two side by side; or save a picture or a page",
    .example = "fight.rbk --frame 300 --png frame.png",
    .flags = "--frame --seat --png --html --view --mute --game --set --force --quiet",
    .repeating_flags = "--frame",
    .least_words = 1,
    .most_words = MOST_WATCHED,
    .takes_only_local_settings = true,
    .run = run,
};
