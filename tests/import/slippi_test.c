/* One Slippi file's attacks: made-up ones, and real ones where the shared folder is present. */
#include "slippi_made.h"

#include "import/slippi.h"

#include <stdlib.h>
#include <string.h>

TestSuite(slippi, IN_SCRATCH);

/* The person's, each with its frame counted from the game's first. */
static const char *attacks_of(made_game made) {
    rbk_slippi game = {0};
    must(rbk_slippi_parse((rbk_file){"game.slp", make_game(made)}, &game, &error));
    const char *list = "";
    rbk_slippi_attack attack;
    for (int32_t at = 0; rbk_slippi_next_attack(&game, 0, &at, &attack);)
        list = text_of("%s%s%s@%d", list, *list ? " " : "", attack.action->name, attack.frame - RBK_SLIPPI_FIRST_FRAME);
    rbk_slippi_free(&game);
    return list;
}

#define MUST_FIND(expected, ...) cr_assert_str_eq(attacks_of((made_game){__VA_ARGS__}), expected)

Test(slippi, a_move_repeated_at_once_is_a_new_attack) {
    MUST_FIND("dtilt@2 dtilt@12 dtilt@22", .plan = "14:2 57:10 57:10 57:10");
    MUST_FIND("ftilt@2 ftilt@12", .plan = "14:2 53:10 51:10");
    MUST_FIND("fsmash@2 fsmash@12", .plan = "14:2 349:10 351:10", .character = PEACH);
    MUST_FIND("jab@2", .plan = "14:2 44:5 45:5 47:5 48:5 48:5");
    MUST_FIND("dash@2", .plan = "14:2 351:10 352:5+ 351:5+", .character = KIRBY);
    MUST_FIND("dtilt@2 ftilt@22 ftilt@32", .plan = "14:2 57:10 57:10 53:10 51:10", .is_oldest = true);
}

Test(slippi, a_boost_grab_is_one_grab) {
    MUST_FIND("dashgrab@3", .plan = "20:2 50:1 214:9");
    MUST_FIND("dashgrab@5", .plan = "20:2 50:3 214:9", .is_oldest = true);
    MUST_FIND("dashgrab@4", .plan = "20:2 351:2 214:9", .character = KIRBY);
    MUST_FIND("dash@2 dashgrab@6", .plan = "20:2 50:4 214:9");
    MUST_FIND("dash@2 dashgrab@4", .plan = "20:2 50:1 75:1 214:9");
    MUST_FIND("dash@2", .plan = "20:2 50:2");
    MUST_FIND("", .plan = "20:2 50:2", .is_unfinished = true);
}

Test(slippi, a_special_is_named_by_its_state_and_counted_once) {
    MUST_FIND("sspecial@2 uspecial@17", .plan = "14:2 349:5b 350:5b 353:5b 367:5b", .character = MARTH);
    MUST_FIND("sspecial@2 sspecial@7 sspecial@17", .plan = "29:2 358:5b 358:5b 359:5b 358:5b", .character = MARTH);
    MUST_FIND("nspecial@2 nspecial@22", .plan = "14:2 341:5b 342:5b 342:5b 343:5 341:5b", .character = FOX);
    MUST_FIND("dspecial@2 dspecial@14", .plan = "14:2 360:4b 361:5 24:3 365:4b 366:5 361:5", .character = FOX);
    MUST_FIND("dspecial@2", .plan = "14:2 350:5b 349:5b+ 350:5b+", .character = MARIO);
    MUST_FIND("dspecial@2 nspecial@12", .plan = "14:2 355:5b 362:5c 341:5b", .character = ZELDA);
    MUST_FIND("sspecial@7", .plan = "14:2 341:5 357:5b", .character = PEACH);
    MUST_FIND("nspecial@2", .plan = "14:2 426:5b 427:5b", .character = KIRBY);
    MUST_FIND("uspecial@7", .plan = "14:2 345:2 14:3 345:5b 346:5b", .character = MODDED);
}

Test(slippi, other_states_of_a_character_are_no_attack) {
    MUST_FIND("", .plan = "14:2 351:5b 29:2 354:5 360:5b", .character = LINK);
    MUST_FIND("", .plan = "14:2 342:5b", .character = SAMUS);
    MUST_FIND("", .plan = "14:2 341:5b 369:5b", .character = PEACH);
    MUST_FIND("", .plan = "14:2 370:5b", .character = FOX);
}

Test(slippi, every_character_has_all_four_specials) {
    for (uint8_t character = 0; character <= 26; character++) {
        const char *found = "";
        for (uint16_t state = 341; state < 399; state++) {
            rbk_slippi_move move = rbk_slippi_move_of(&(rbk_slippi_sample){.character = character, .state = state});
            if (move.can_start && move.action->is_special && !strchr(found, move.action->name[0]))
                found = text_of("%s%c", found, move.action->name[0]);
        }
        cr_assert_eq(strlen(found), 4, "character %d has only %s", character, found);
    }
}

Test(slippi, the_last_copy_of_a_frame_counts_and_only_people_are_scored) {
    WRITE_GAME("game.slp", .plan = "14:1 44:1 <1 14:1 56:1", .has_follower = true);
    cr_assert_str_eq(shell_exits(0, "runback export game.slp --actions").out,
                     "session,frame,context,category,action\np2,-121,0,ground,utilt\n");
    must_hold(shell_exits(2, "runback export game.slp --actions --results").err, "but not their results");
    const json_t *info = shell_json(0, "runback info game.slp --json");
    cr_assert(get_number(info, "frames") == 3 && get_number(info, "rolled_back") == 1);

    rbk_bytes bytes = make_game((made_game){.plan = "14:1 56:1", .other_code = "CPU#1"});
    ((uint8_t *)bytes.data)[15 + 14 + 0x66 + 3 * 0x24] = 1;
    write_bytes("game.slp", bytes);
    cr_assert_eq(occurrences(shell_exits(0, "runback export game.slp --actions").out, "utilt"), 2);
    cr_assert_eq(get_number(predict_row("game.slp", "adaptive"), "actions"), 1);
}

Test(slippi, an_unfinished_file_is_read_as_far_as_it_is_final) {
    WRITE_GAME("game.slp", .plan = "14:1 56:1", .is_unfinished = true);
    outcome exported = shell_exits(1, "runback export game.slp --actions");
    must_hold(exported.out, "utilt");
    must_hold(exported.err, "unfinished");
    must_hold(shell_exits(1, "truncate -s -3 game.slp; runback info game.slp").err, "unfinished");
    shell_exits(1, "runback predict game.slp --ai frequent");

    MUST_FIND("utilt@2 dtilt@7", .plan = "14:4 <2 56:5 57:2", .lag = 2);
    MUST_FIND("utilt@2", .plan = "14:4 <2 56:5 57:2", .lag = 2, .is_unfinished = true);
    MUST_FIND("utilt@2", .plan = "14:4 44:3 <5 56:1", .is_oldest = true, .is_unfinished = true);
}

Test(slippi, other_commands_say_what_they_need) {
    WRITE_GAME("game.slp", .plan = "14:1 56:1");
    const char *const commands[] = {"export --frames", "verify", "replay --ai adaptive", "diff game.slp"};
    for (int32_t i = 0; i < RBK_COUNT(commands); i++)
        must_hold(shell_exits(2, "runback %s game.slp", commands[i]).err, "Slippi");
    must_hold(shell_exits(2, "runback verify .").err, "`predict` scores Slippi games");
}

/* From a block of the exact size, so that the sanitizer sees any read past the end. */
static bool is_complete(const void *bytes, size_t size) {
    void *copy = malloc(size + (size == 0));
    cr_assert(copy);
    memcpy(copy, bytes, size);
    rbk_slippi game = {0};
    rbk_slippi_attack attack;
    bool is_read = rbk_slippi_parse((rbk_file){"game.slp", {copy, size}}, &game, &error) == RBK_OK;
    for (int32_t at = 0; is_read && rbk_slippi_next_attack(&game, 0, &at, &attack);) {
    }
    rbk_slippi_free(&game);
    free(copy);
    return game.complete;
}

Test(slippi, no_cut_or_changed_byte_reads_out_of_bounds) {
    made_game game = {.plan = "14:1 44:1 <1 50:1 343:1b", .metadata_code = "AB#1", .is_unfinished = true};
    size_t events_end = make_game(game).size;
    game.is_unfinished = false;
    size_t size = make_game(game).size;
    uint8_t *made = (uint8_t *)make_game(game).data;
    for (size_t at = 0; at < size; at++) {
        cr_assert_eq(is_complete(made, at), at >= events_end);
        const uint8_t kept = made[at], values[] = {0, 1, 0x37, '{', 'L', 0x80, 0xff};
        for (int32_t i = 0; i < RBK_COUNT(values); i++) {
            made[at] = values[i];
            is_complete(made, size);
            is_complete(made, at + 1);
        }
        made[at] = kept;
    }
}

static const char *const real_files[] = {"v0.1.0_3dcea7", "v1.0.0_23f719",  "v1.7.1_cc5ba3",
                                         "v2.2.0_859443", "v3.13.0_ca2699", "v3.15.0_e39ad3"};

static int32_t count_rows(const char *table, int32_t port, const char *action) {
    int32_t count = 0;
    const char *ending = text_of(",%s\n", action), *start = text_of("\np%d,", port);
    for (const char *row = strstr(table, start); row; row = strstr(row + 1, start))
        count += strncmp(strchr(row + 1, '\n') + 1 - strlen(ending), ending, strlen(ending)) == 0;
    return count;
}

Test(slippi, real_files_give_the_counts_of_slippi_js) {
    static const char *const actions[] = {"jab",    "dash", "ftilt", "utilt", "dtilt", "fsmash", "usmash",
                                          "dsmash", "nair", "fair",  "bair",  "uair",  "dair"};
    const char *counts = "file,session,jab,dash,ftilt,utilt,dtilt,fsmash,usmash,dsmash,nair,fair,bair,uair,dair,grab\n";
    for (int32_t i = 0; i < RBK_COUNT(real_files); i++) {
        const char *path = shared_path(text_of("human/slp/%s.slp", real_files[i]));
        const char *table = shell_exits(0, "runback export '%s' --actions", path).out;
        for (int32_t port = 1; port <= RBK_SLIPPI_PORTS; port++) {
            if (!strstr(table, text_of("\np%d,", port)))
                continue;
            counts = text_of("%s%s,p%d", counts, real_files[i], port);
            for (int32_t action = 0; action < RBK_COUNT(actions); action++)
                counts = text_of("%s,%d", counts, count_rows(table, port, actions[action]));
            counts = text_of("%s,%d\n", counts, count_rows(table, port, "grab") + count_rows(table, port, "dashgrab"));
        }
    }
    cr_assert_str_eq(counts, read_text(shared_path("human/slp/counts.csv")));
}

/* The lists were made by a rule that counts a boost grab twice and misses a repeated move. */
Test(slippi, real_files_give_the_published_attacks) {
    const char *differences = "";
    for (int32_t i = 0; i < RBK_COUNT(real_files); i++) {
        const char *path = shared_path(text_of("human/slp/%s.slp", real_files[i]));
        const char *list = shared_path(text_of("human/slp/%s.attacks.csv", real_files[i]));
        differences = text_of("%s%s", differences,
                              shell("runback export '%s' --actions | diff '%s' - | grep '^[<>]'", path, list).out);
        rbk_bytes whole = read_bytes(path);
        cr_assert_not(is_complete(whole.data, whole.size / 2));
    }
    cr_assert_str_eq(differences, "< p4,3320,3,ground,dash\n> p1,3594,1,aerial,fair\n");
}
