#include "cli/cli.h"

#include "platform/files.h"
#include "platform/signals.h"
#include "view/view_json.h"

static rbk_status run(invocation *call, rbk_error *error) {
    watch_config config = {.path = call->words.items[0],
                           .frame = RBK_NOBODY,
                           .png = flag_text(call, "--png"),
                           .mute = flag_given(call, "--mute")};
    RBK_TRY(flag_number(call, "--frame", 0, INT32_MAX, &config.frame, error));
    RBK_TRY(flag_number(call, "--seat", 1, RBK_MAX_SEATS, &config.seat, error));
    config.seat--;
    RBK_TRY(rbk_option_choice(call->flags, "--view", "bodies shapes both", &config.view, error));
    if (config.png && rbk_path_exists(config.png) && !rbk_word_ends(config.png, ".png") && !flag_given(call, "--force"))
        return rbk_fail_exists(error, config.png);

    watch_result result = {0};
    rbk_interrupt_catch();
    rbk_status status = watch_run(&config, &result, error);
    watch_result_json(&result, call->results);
    if (status == RBK_OK && result.incomplete)
        call->exit_code = EXIT_FAULT;
    return status;
}

const command watch_command = {
    .name = "watch",
    .usage = "FILE [--frame N] [--png FILE]",
    .summary = "watch a recording with the AI's thoughts, or save one frame as a picture",
    .example = "fight.rbk --frame 300 --png frame.png",
    .flags = "--frame --seat --png --view --mute --force --quiet",
    .least_words = 1,
    .most_words = 1,
    .run = run,
};
