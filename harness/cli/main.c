#include "cli/cli.h"

#include "adapters/exec_game.h"
#include "platform/archive.h"
#include "platform/clock.h"
#include "platform/signals.h"

#include <stdio.h>
#include <string.h>

static const command *const commands[] = {&demo_command,    &play_command,    &serve_command,   &watch_command,
                                          &record_command,  &verify_command,  &diff_command,    &replay_command,
                                          &ghost_command,   &predict_command, &compare_command, &gate_command,
                                          &exploit_command, &report_command,  &info_command,    &export_command,
                                          &recover_command, &lint_command,    &ram_command,     &bench_command};

static void describe_program(rbk_buffer *help) {
    rbk_buffer_print(help, "Runback records fights, replays them bit for bit, and tests fight AIs against "
                           "them.\n\nusage: runback COMMAND [OPTION]...\n\n");
    for (int32_t i = 0; i < RBK_COUNT(commands); i++)
        rbk_buffer_print(help, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    rbk_buffer_print(help, "\nAn AGENT is NAME or NAME:key=value,... such as adaptive:order=2, random or script:FILE.\n"
                           "`runback COMMAND --help` says more. Example:\n  runback demo\n");
}

static void describe_command(const command *which, rbk_buffer *help) {
    rbk_buffer_print(help, "runback %s: %s\n\nusage: runback %s %s\n\n", which->name, which->summary, which->name,
                     which->usage);
    flags_describe(which, help);
    rbk_buffer_print(help, "\nExample:\n  runback %s %s\n", which->name, which->example);
}

static bool asks_for_help(int count, char **arguments) {
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0)
            return true;
    return false;
}

static rbk_status find_command(const char *name, const command **found, rbk_error *error) {
    const char *names[RBK_COUNT(commands)];
    for (int32_t i = 0; i < RBK_COUNT(commands); i++)
        names[i] = commands[i]->name;
    int32_t index = 0;
    RBK_TRY(rbk_names_pick((rbk_names){names, RBK_COUNT(names)}, "command", name, &index, error));
    *found = commands[index];
    return RBK_OK;
}

static void catch_crashes(const invocation *call) {
    invocation crashed = *call;
    crashed.exit_code = EXIT_UNUSABLE;
    rbk_crash_catch("runback", gate_bisect_code(&crashed));
}

/* After a fault it still reads all that it can, since --bisect and --junit say how to report the fault. */
static rbk_status read_flags(invocation *call, int count, char **arguments, rbk_error *error) {
    rbk_status status = flags_parse(call, count, arguments, error);
    if (rbk_choices_find(call->command->flags, "--config") < 0)
        return status;
    rbk_error later;
    rbk_status applied = config_file_apply(call, status == RBK_OK ? error : &later);
    return status == RBK_OK ? applied : status;
}

static rbk_status run(invocation *call, int count, char **arguments, rbk_error *error) {
    bool is_help = strcmp(arguments[1], "help") == 0;
    if (strcmp(arguments[1], "--version") == 0) {
        say(call, "runback " RUNBACK_VERSION);
    } else if (asks_for_help(2, arguments) || (is_help && count == 2)) {
        describe_program(&call->output);
    } else if (is_help || asks_for_help(count, arguments)) {
        RBK_TRY(find_command(arguments[1 + is_help], &call->command, error));
        describe_command(call->command, &call->output);
    } else {
        RBK_TRY(find_command(arguments[1], &call->command, error));
        RBK_TRY(read_flags(call, count - 2, arguments + 2, error));
        catch_crashes(call);
        warn_of_replaced_flags(call);
        int32_t loadable = warn_of_stray_data(call);
        RBK_TRY(setup_catalog(call, error));
        call->results = results_create(call->command->name);
        if (strstr(call->command->flags, REPORT_FLAGS))
            RBK_TRY(tags_put(call, NULL, error));
        RBK_TRY(call->command->run(call, error));
        warn_of_unread_data(call, loadable);
        RBK_TRY(rbk_arena_check(&call->arena, error));
    }
    return finish_output(call, error);
}

int main(int count, char **arguments) {
    invocation call = {.progress.started = rbk_clock_nanoseconds()};
    rbk_file_limit_catch();
#ifdef RUNBACK_LIBARCHIVE
    rbk_archives_enable(&rbk_libarchive);
#endif
    rbk_error error;
    if (count < 2) {
        describe_program(&call.output);
        fputs(rbk_buffer_text(&call.output), stderr);
        call.exit_code = EXIT_UNUSABLE;
    } else if (run(&call, count, arguments, &error) != RBK_OK) {
        if (call.is_presented)
            finish_output(&call, &(rbk_error){0});
        warn(error.message);
        if (call.command && call.command->on_failure)
            call.command->on_failure(&call, error.message);
        call.exit_code = EXIT_UNUSABLE;
    }
    call.exit_code = gate_bisect_code(&call);
    json_decref(call.results);
    rbk_game_close(call.game);
    recording_unload(&call.foreign);
    rbk_exec_game_unload(call.offered);
    rbk_buffer_free(&call.output);
    rbk_arena_free(&call.arena);
    rbk_exit_expect();
    return call.exit_code;
}
