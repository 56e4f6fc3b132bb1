/* What `info` and `export` do with a Slippi file. */
#include "cli/cli.h"

#include "import/slippi.h"
#include "platform/archive.h"
#include "platform/endings.h"

#include <inttypes.h>

static void say_player(invocation *call, const rbk_slippi *game, int32_t index, json_t *json) {
    const rbk_slippi_player *player = &game->players[index];
    rbk_slippi_attack attack;
    int32_t attacks = 0;
    for (int32_t at = 0; rbk_slippi_next_attack(game, index, &at, &attack);)
        attacks++;
    put_item(json, "sides",
             json_pack("{s:i,s:b,s:i}", "port", player->port, "person", player->human, "attacks", attacks));
    say(call, TEXT_OF(call, "port %-4d %s: started %d attack%s", player->port, player->human ? "person" : "CPU",
                      attacks, attacks == 1 ? "" : "s"));
}

static void describe(invocation *call, const char *path, const rbk_slippi *game, json_t *json) {
    int32_t frames = RBK_LENGTH(game->frames, rbk_slippi_frame), seconds = frames / RBK_SLIPPI_FRAME_RATE;
    const char *version = TEXT_OF(call, "%d.%d.%d", game->version[0], game->version[1], game->version[2]);
    json_object_update_new(json, json_pack("{s:s,s:s,s:i,s:i,s:b,s:I}", "game", "melee", "slippi", version, "frames",
                                           frames, "rolled_back", game->rolled_back, "complete", game->complete,
                                           "bytes", (json_int_t)game->bytes));
    say(call, TEXT_OF(call, "%s: %s Slippi file", path, game->complete ? "a complete" : "an incomplete"));
    say(call, TEXT_OF(call, "game      melee, Slippi %s", version));
    say(call, TEXT_OF(call, "length    %d frames (%d:%02d) in %" PRId64 " bytes, and %d rolled back", frames,
                      seconds / 60, seconds % 60, game->bytes, game->rolled_back));
    for (int32_t i = 0; i < RBK_SIDES; i++)
        say_player(call, game, i, json);
}

static void add_attacks(invocation *call, const rbk_slippi *game) {
    rbk_buffer_print(&call->output, "session,frame,context,category,action\n");
    rbk_slippi_attack attack;
    for (int32_t player = 0; player < RBK_SIDES; player++)
        for (int32_t at = 0; rbk_slippi_next_attack(game, player, &at, &attack);)
            rbk_buffer_print(&call->output, "p%d,%d,%d,%s,%s\n", game->players[player].port, attack.frame,
                             attack.context, attack.action->category, attack.action->name);
}

static void note_fault(invocation *call, const rbk_slippi *game) {
    if (game->complete)
        return;
    put_item(call->results, "warnings", results_text(game->fault));
    call->exit_code = EXIT_FAULT;
}

static rbk_status read_game(invocation *call, const char *path, rbk_slippi *game, rbk_error *error) {
    warn_of_unused_flags(call, "--game --set", "a Slippi file is read without a game");
    return rbk_slippi_read(path, game, error);
}

rbk_status slippi_info(invocation *call, rbk_error *error) {
    rbk_slippi game = {0};
    rbk_status status = read_game(call, call->words.items[0], &game, error);
    if (status == RBK_OK) {
        describe(call, call->words.items[0], &game, call->results);
        note_fault(call, &game);
    }
    rbk_slippi_free(&game);
    return status;
}

rbk_status slippi_export(invocation *call, const char *path, rbk_error *error) {
    rbk_slippi game = {0};
    rbk_status status = read_game(call, path, &game, error);
    if (status == RBK_OK) {
        add_attacks(call, &game);
        note_fault(call, &game);
    }
    rbk_slippi_free(&game);
    return status;
}

typedef struct game_list {
    invocation *call;
    rbk_names paths;
} game_list;

static void describe_member(void *user, int32_t index, rbk_bytes contents, const rbk_error *fault) {
    const game_list *list = user;
    invocation *call = list->call;
    const char *path = list->paths.items[index];
    rbk_slippi game = {0};
    rbk_error error = {0};
    if (!fault && rbk_slippi_parse((rbk_file){path, contents}, &game, &error) != RBK_OK)
        fault = &error;
    if (fault) {
        note_skipped(call, (rbk_names){(const char *[]){fault->message}, 1});
        call->exit_code = fault->status == RBK_ERROR_VERSION ? call->exit_code : EXIT_FAULT;
    } else {
        json_t *json = json_object();
        put_text(json, "path", path);
        if (call->output.size > 0)
            say(call, "");
        describe(call, path, &game, json);
        put_item(call->results, "games", json);
        note_fault(call, &game);
    }
    rbk_slippi_free(&game);
}

void slippi_info_each(invocation *call, rbk_names paths) {
    rbk_files_read_each(paths, describe_member, &(game_list){call, paths});
}

const char *slippi_game_at(invocation *call, const char *path) {
    rbk_names files = {0};
    if (rbk_path_is_archive(path) &&
        rbk_archive_search(path, ".rbk " RBK_SLIPPI_ENDINGS, &call->arena, &files, &(rbk_error){0}) == RBK_OK &&
        files.count == 1)
        path = files.items[0];
    return rbk_slippi_named(path) ? path : NULL;
}
