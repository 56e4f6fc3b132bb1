/* Slippi files: made-up ones, and real ones where the shared folder is present. */
#include "support.h"

#include "import/slippi.h"

#include <stdlib.h>
#include <string.h>

TestSuite(slippi, IN_SCRATCH);

enum { START_SIZE = 0xE0, CONTROLS_SIZE = 0x31, BODY_SIZE = 0x12, STANDING = 14, JAB = 44, GRAB = 212 };

static uint8_t made[4096];
static size_t made_size;

static void put_number_at(uint8_t *at, uint32_t value) {
    for (int32_t i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static uint8_t *add_event(uint8_t command, size_t size) {
    uint8_t *event = memset(made + made_size, 0, size);
    made_size += size;
    event[0] = command;
    return event;
}

/* Ports 2 and 4 are in the same state. */
static void add_frame(int32_t frame, uint8_t state) {
    for (uint8_t port = 1; port < 4; port += 2) {
        uint8_t *controls = add_event(0x37, CONTROLS_SIZE), *body = add_event(0x38, BODY_SIZE);
        put_number_at(controls + 1, (uint32_t)frame);
        put_number_at(body + 1, (uint32_t)frame);
        controls[5] = body[5] = port;
        body[9] = state;
    }
}

/* A person on port 2 and a CPU on port 4 grab; a jab before that is rolled back. */
static rbk_bytes make_game(bool third_player, bool finished) {
    static const uint8_t sizes[] = {0x35, 10, 0x36,         0, START_SIZE - 1, 0x37, 0, CONTROLS_SIZE - 1,
                                    0x38, 0,  BODY_SIZE - 1};
    made_size = 0;
    memcpy(add_event(0, 15), "{U\003raw[$U#l", 12);
    memcpy(add_event(0, sizeof sizes), sizes, sizeof sizes);
    uint8_t *start = add_event(0x36, START_SIZE);
    const uint8_t types[] = {third_player ? 0 : 3, 0, 3, 1};
    for (int32_t i = 0; i < 4; i++)
        start[0x66 + 0x24 * i] = types[i];
    add_frame(-123, STANDING);
    add_frame(-122, JAB);
    add_frame(-122, STANDING);
    add_frame(-121, GRAB);
    put_number_at(made + 11, finished ? (uint32_t)made_size - 15 : 0);
    return (rbk_bytes){made, made_size};
}

static const char grabs[] = "session,frame,context,category,action\np2,-121,0,grab,grab\np4,-121,0,grab,grab\n";

Test(slippi, the_last_copy_of_a_frame_counts_and_only_people_are_scored) {
    write_bytes("game.slp", make_game(false, true));
    cr_assert_str_eq(shell_exits(0, "runback export game.slp --actions").out, grabs);
    must_hold(shell_exits(2, "runback export game.slp --actions --results").err, "but not their results");
    const json_t *info = shell_json(0, "runback info game.slp --json");
    cr_assert(get_number(info, "frames") == 3 && get_number(info, "rolled_back") == 1);
    write_bytes("copy.slp", make_game(false, true));
    const json_t *row = result_row(shell_json(0, "runback predict . --ai adaptive --json"), "adaptive", NULL);
    cr_assert(get_number(row, "sessions") == 1 && get_number(row, "actions") == 1);
}

Test(slippi, an_unfinished_file_is_read_as_far_as_it_goes) {
    write_bytes("game.slp", make_game(false, false));
    outcome exported = shell_exits(1, "runback export game.slp --actions");
    cr_assert_str_eq(exported.out, grabs);
    must_hold(exported.err, "unfinished");
    shell_exits(1, "runback info game.slp");
    shell_exits(1, "runback predict game.slp --ai frequent");
}

Test(slippi, a_game_of_three_is_skipped) {
    write_bytes("crowd.slp", make_game(true, true));
    must_hold(shell_exits(2, "runback predict . --ai frequent").err, "two players");
    write_bytes("game.slp", make_game(false, true));
    must_hold(shell_exits(0, "runback predict . --ai frequent").err, "crowd.slp: skipped");
}

Test(slippi, other_commands_say_what_they_need) {
    write_bytes("game.slp", make_game(false, true));
    const char *const commands[] = {"export --frames", "verify", "replay --ai adaptive", "diff game.slp"};
    for (int32_t i = 0; i < RBK_COUNT(commands); i++)
        must_hold(shell_exits(2, "runback %s game.slp", commands[i]).err, "Slippi");
}

/* From a block of the exact size, so that the sanitizer sees any read past the end. */
static bool is_complete(const void *bytes, size_t size) {
    void *copy = malloc(size + (size == 0));
    cr_assert(copy);
    memcpy(copy, bytes, size);
    rbk_slippi game = {0};
    rbk_table table = {0};
    if (rbk_slippi_parse((rbk_file){"game.slp", {copy, size}}, &game, &error) == RBK_OK)
        must(rbk_table_add_slippi(&table, "game.slp", &game, &error));
    rbk_table_free(&table);
    rbk_slippi_free(&game);
    free(copy);
    return game.complete;
}

Test(slippi, no_cut_or_changed_byte_reads_out_of_bounds) {
    size_t size = make_game(false, true).size;
    cr_assert(is_complete(made, size));
    for (size_t at = 0; at < size; at++) {
        cr_assert_not(is_complete(made, at));
        const uint8_t kept = made[at], values[] = {0, 1, 0x37, 0x7f, 0x80, 0xff};
        for (int32_t i = 0; i < RBK_COUNT(values); i++) {
            made[at] = values[i];
            is_complete(made, size);
            is_complete(made, at + 1);
        }
        made[at] = kept;
    }
}

Test(slippi, real_files_give_the_published_attacks) {
    const char *const names[] = {"v0.1.0_3dcea7", "v1.0.0_23f719",  "v1.7.1_cc5ba3",
                                 "v2.2.0_859443", "v3.13.0_ca2699", "v3.15.0_e39ad3"};
    for (int32_t i = 0; i < RBK_COUNT(names); i++) {
        const char *path = shared_path(text_of("human/slp/%s.slp", names[i]));
        const char *expected = read_text(shared_path(text_of("human/slp/%s.attacks.csv", names[i])));
        cr_assert_str_eq(shell_exits(0, "runback export '%s' --actions", path).out, expected, "%s", names[i]);
        rbk_bytes whole = read_bytes(path);
        cr_assert_not(is_complete(whole.data, whole.size / 2));
    }
}
