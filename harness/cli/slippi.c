/* What `info` and `export` do with a Slippi file. */
#include "cli/cli.h"

#include "import/slippi.h"

#include <inttypes.h>

typedef void slippi_writer(invocation *call, const rbk_slippi *game);

static void say_player(invocation *call, const rbk_slippi *game, int32_t index) {
    const rbk_slippi_player *player = &game->players[index];
    rbk_slippi_attack attack;
    int32_t attacks = 0;
    for (int32_t at = 0; rbk_slippi_next_attack(game, index, &at, &attack);)
        attacks++;
    put_item(call->results, "sides",
             json_pack("{s:i,s:b,s:i}", "port", player->port, "person", player->human, "attacks", attacks));
    say(call, TEXT_OF(call, "port %-4d %s: started %d attack%s", player->port, player->human ? "person" : "CPU",
                      attacks, attacks == 1 ? "" : "s"));
}

static void describe(invocation *call, const rbk_slippi *game) {
    int32_t frames = RBK_LENGTH(game->frames, rbk_slippi_frame), seconds = frames / RBK_SLIPPI_FRAME_RATE;
    const char *version = TEXT_OF(call, "%d.%d.%d", game->version[0], game->version[1], game->version[2]);
    json_object_update_new(call->results, json_pack("{s:s,s:s,s:i,s:i,s:b,s:I}", "game", "melee", "slippi", version,
                                                    "frames", frames, "rolled_back", game->rolled_back, "complete",
                                                    game->complete, "bytes", (json_int_t)game->bytes));
    say(call,
        TEXT_OF(call, "%s: %s Slippi file", call->words.items[0], game->complete ? "a complete" : "an incomplete"));
    say(call, TEXT_OF(call, "game      melee, Slippi %s", version));
    say(call, TEXT_OF(call, "length    %d frames (%d:%02d) in %" PRId64 " bytes, and %d rolled back", frames,
                      seconds / 60, seconds % 60, game->bytes, game->rolled_back));
    for (int32_t i = 0; i < RBK_SIDES; i++)
        say_player(call, game, i);
}

static void add_attacks(invocation *call, const rbk_slippi *game) {
    rbk_buffer_print(&call->output, "session,frame,context,category,action\n");
    rbk_slippi_attack attack;
    for (int32_t player = 0; player < RBK_SIDES; player++)
        for (int32_t at = 0; rbk_slippi_next_attack(game, player, &at, &attack);)
            rbk_buffer_print(&call->output, "p%d,%d,%d,%s,%s\n", game->players[player].port, attack.frame,
                             attack.context, attack.category, attack.action);
}

static rbk_status read_then_write(slippi_writer *write, invocation *call, rbk_error *error) {
    warn_of_unused_flags(call, "--game --set", "a Slippi file is read without a game");
    rbk_slippi game = {0};
    rbk_status status = rbk_slippi_read(call->words.items[0], &game, error);
    if (status == RBK_OK)
        write(call, &game);
    if (status == RBK_OK && !game.complete) {
        put_item(call->results, "warnings", results_text(game.fault));
        call->exit_code = EXIT_FAULT;
    }
    rbk_slippi_free(&game);
    return status;
}

rbk_status slippi_info(invocation *call, rbk_error *error) {
    return read_then_write(describe, call, error);
}

rbk_status slippi_export(invocation *call, rbk_error *error) {
    return read_then_write(add_attacks, call, error);
}
