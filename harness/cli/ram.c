#include "cli/cli.h"

#include "tools/ram/ram.h"

#include <string.h>

static rbk_status read_config(invocation *call, ram_config *config, rbk_error *error) {
    rbk_options settings = {0};
    RBK_TRY(flag_options(call, "--set", &settings, error));
    for (int32_t i = 0, unused = 0; i < settings.count; i++)
        RBK_TRY(rbk_choices_pick("rom core", "setting", settings.items[i].key, &unused, error));
    *config = (ram_config){.scripts = call->words,
                           .rom = rbk_option_text(settings, "rom"),
                           .core = rbk_option_text(settings, "core"),
                           .folder = flag_text(call, "--pictures"),
                           .conditions = flag_values(call, "--find"),
                           .shown = flag_values(call, "--show")};
    return config->rom ? RBK_OK : rbk_fail(error, RBK_ERROR_USAGE, "the ROM is missing; add --set rom=FILE");
}

static void say_result(invocation *call, const ram_result *result) {
    rbk_buffer text = {0};
    ram_describe(result, &text);
    for (const char *line = rbk_buffer_text(&text), *end = NULL; (end = strchr(line, '\n')); line = end + 1)
        say(call, rbk_arena_copy(&call->arena, line, (size_t)(end - line)));
    call->output.failed |= text.failed;
    rbk_buffer_free(&text);
}

static rbk_status run(invocation *call, rbk_error *error) {
    ram_config config;
    RBK_TRY(read_config(call, &config, error));
    ram_result result = {0};
    rbk_status status = ram_run(&config, &result, error);
    if (status == RBK_OK) {
        ram_put_json(&result, call->results);
        say_result(call, &result);
    }
    ram_result_free(&result);
    return status;
}

const command ram_command = {
    .name = "ram",
    .usage = "STEPS... --set rom=FILE",
    .summary = "search an emulated game's RAM, to write its profile",
    .example = "start.steps walk.steps --set rom=game.nes --find 'walked > still' --pictures shots",
    .flags = "--set --pictures --find --show " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = INT32_MAX,
    .run = run,
};
