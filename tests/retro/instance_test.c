/* Consoles as instances, on the real Nestopia core. */
#include "spar.h"

#include "retro/game.h"

#include <runback/instance.h>

TestSuite(console, IN_SCRATCH);

static rbk_status open_spar(const char *text, rbk_data *data, rbk_game **game) {
    const rbk_game_api *api = NULL;
    must(rbk_retro_game((rbk_file){"spar.retro", {text, strlen(text)}}, &api, &error));
    if (!data)
        must(rbk_data_open(NULL, &data, &error));
    return rbk_game_open(api, (rbk_options){&(rbk_option){"rom", SPAR_ROM}, 1}, data, game, &error);
}

/* With one piece of its profile changed. */
static const rbk_game *spar(const char *old, const char *new) {
    rbk_game *game = NULL;
    must(open_spar(replaced(read_text(SPAR_PROFILE), old, new), NULL, &game));
    return keep_reachable(game);
}

static rbk_status try_start(const rbk_game *game) {
    rbk_instance *instance = NULL;
    rbk_status status = rbk_instance_open(game, &(rbk_instance_start){.seed = 1}, &instance, &error);
    rbk_instance_close(instance);
    return status;
}

static rbk_instance *start(const rbk_game *game, rbk_instance_start how) {
    rbk_instance *instance = NULL;
    must(rbk_instance_open(game, &how, &instance, &error));
    return keep_reachable(instance);
}

/* A hash of every frame's fields. */
static uint64_t play(const rbk_game *game, rbk_instance *instance, int32_t frames) {
    rbk_random random = {1};
    uint64_t hash = 0;
    for (int32_t i = 0; i < frames; i++) {
        rbk_input inputs[] = {rbk_random_below(&random, 64), rbk_random_below(&random, 64)};
        must(rbk_instance_step(instance, inputs, NULL, &error));
        hash = rbk_state_hash(rbk_instance_state(instance), game->info->state.count, hash);
    }
    return hash;
}

Test(console, a_session_plays_alike_whatever_its_console_played_before) {
    const rbk_game *game = spar("limit 2000", "limit 20");
    rbk_instance *used = start(game, (rbk_instance_start){2, {2, 0}});
    rbk_instance *fresh = start(game, (rbk_instance_start){1, {0, 1}});
    play(game, used, 30);
    rbk_instance_close(used);

    used = start(game, (rbk_instance_start){1, {0, 1}});
    cr_assert_eq(play(game, used, 30), play(game, fresh, 30));
    const int32_t *state = rbk_instance_state(used);
    cr_assert(state[RBK_SLOT_MATCH] == 1 && state[RBK_SLOT_MATCH_FRAME] == 9);
}

Test(console, another_console_goes_on_from_a_save_and_drawing_changes_nothing) {
    const rbk_game *game = spar("limit 2000", "limit 20");
    rbk_instance *first = start(game, (rbk_instance_start){1, {2, 0}}),
                 *second = start(game, (rbk_instance_start){.seed = 9});
    rbk_buffer saved = {0};
    play(game, first, 10);
    must(rbk_instance_save(first, &saved, &error));
    must(rbk_instance_load(second, 10, rbk_buffer_bytes(&saved), &error));

    rbk_drawing drawing = {0};
    must(rbk_instance_draw(second, &drawing, &error));
    cr_assert_eq(drawing.width, 256);
    int32_t unlike = 0;
    for (int32_t i = 0; i < drawing.width * drawing.height; i++)
        unlike += drawing.pixels[i] != drawing.pixels[0];
    cr_assert_gt(unlike, 100);
    cr_assert_eq(play(game, first, 20), play(game, second, 20));

    must_fail(rbk_instance_load(second, 10, (rbk_bytes){saved.data, 20}, &error), "damaged");
    must_fail(rbk_instance_load(second, 10, (rbk_bytes){saved.data, saved.size / 2}, &error), "refused");
    rbk_buffer_free(&saved);
}

Test(console, the_seed_chooses_a_setting_that_is_any_for_each_match) {
    const rbk_game *game = spar("limit 2000", "limit 1\nsetting mark any 5 6\npoke 0x700 mark\nfield seen 0x700");
    rbk_instance *instance = start(game, (rbk_instance_start){.seed = 1});
    int32_t seen = 0;
    for (int32_t match = 0; match < 6; match++) {
        seen |= 1 << rbk_instance_state(instance)[game->info->state.count - 1];
        play(game, instance, 2);
    }
    cr_assert_eq(seen, 1 << 5 | 1 << 6);
}

Test(console, continue_taps_in_place_of_the_players_only_while_its_condition_holds) {
    enum { START = 0x10, RIGHT = 0x01 }; /* as Spar stores them */
    const rbk_game *game = spar("limit 2000", "limit 2000\ncontinue p2.start when match_frame < 4\nfield pad_2 0x07");
    rbk_instance *instance = start(game, (rbk_instance_start){.seed = 1});
    const int32_t expected[] = {START, 0, START, 0, RIGHT, RIGHT};
    for (int32_t frame = 0; frame < RBK_COUNT(expected); frame++) {
        must(rbk_instance_step(instance, (rbk_input[]){0, game->info->controls->right}, NULL, &error));
        cr_assert_eq(rbk_instance_state(instance)[game->info->state.count - 1], expected[frame], "frame %d", frame);
    }
}

Test(console, what_the_core_or_the_rom_contradicts_is_named) {
    must_fail(try_start(spar("rate 60", "rate 60\noption nestopia_favored_system pl")),
              "option nestopia_favored_system: unknown value 'pl'");
    must_fail(try_start(spar("rate 60", "rate 60\nfield far 0x800")), "the RAM's last address, 0x7FF");
    must_fail(try_start(spar("rate 60", "rate 60\npoke 0x800 1")), "spar.retro:6: the address 0x800");
    must_fail(try_start(spar("core nestopia", "core absent")), "no core absent_libretro.so");
    must_hold(
        shell_exits(2, "runback record --p1 idle --p2 idle -o a.rbk --set 'core=" TEST_PLUGINS "/stub.so'" IN_SPAR).err,
        "not a libretro core");
}

Test(console, the_profile_in_a_recording_does_not_choose_the_library) {
    const rbk_game *honest = spar("rate 60", "rate 60");
    const char *other = replaced(read_text(SPAR_PROFILE), "core nestopia", "core absent");
    rbk_file embedded[] = {{"profile.retro", {other, strlen(other)}}, honest->files.items[1]};
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_data_open_sealed((rbk_files){embedded, RBK_COUNT(embedded)}, &data, &error));
    must(open_spar(read_text(SPAR_PROFILE), data, &game));
    must(try_start(game));
    rbk_game_close(game);
}
