/* Ghosts outlive the rules: a fighter's attacks change after the player was recorded. */
#include "ghost_support.h"

#include <string.h>

enum { RECORDED = 18000, PLAYED = 12000 };

static const char *const ghosts[] = {"ghost:ann.rbk", "ghost:lean.rbk", "ghost:ann.ghost"};
static const char *ash;

static void begin(void) {
    scratch_enter();
    const char *player = write_attacker("ann", "punch down+kick");
    record_player("ann", player, "random", RECORDED, "");
    record_player("lean", player, "random", RECORDED, "--lean");
    write_bytes("ann.ghost", ghost_bytes(fit_ghost(open_duel(""), &(ghost_source){"ann.rbk", "ann", 0, 0}, 1)));
    ash = read_text(source_path("fixtures/fighters/ash.fgt"));
    shell_exits(0, "mkdir -p data/fighters");
}

TestSuite(ghost_changed_fighter, .init = begin, .fini = scratch_leave);

static const rbk_game *duel_with(const char *fighter) {
    write_text("data/fighters/ash.fgt", fighter);
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_data_open("data", &data, &error));
    must(rbk_game_open(open_duel("")->api, (rbk_options){0}, data, &game, &error));
    return keep_reachable(game);
}

static void assert_alternates(const rbk_game *game, const char *first, const char *second) {
    for (int32_t i = 0; i < RBK_COUNT(ghosts); i++) {
        const play_notes *notes = note_play(game, ghosts[i], "random", PLAYED);
        cr_assert_float_eq(share_of(notes, first), 50, 12, "%s", ghosts[i]);
        cr_assert_float_eq(share_of(notes, second), 50, 12, "%s", ghosts[i]);
    }
}

static const char *without_attack(const char *fighter, const char *first_line, const char *next_first_line) {
    const char *start = strstr(fighter, first_line), *end = strstr(fighter, next_first_line);
    return text_of("%.*s%s", (int)(start - fighter), fighter, end);
}

Test(ghost_changed_fighter, a_renamed_attack_is_known_by_its_buttons) {
    const rbk_game *game = duel_with(replaced(ash, "attack jab ", "attack poke "));
    assert_alternates(game, "poke", "shin_kick");
    cr_assert_eq(note_play(game, "ghost:ann.ghost", "random", PLAYED)->digest,
                 note_play(open_duel(""), "ghost:ann.ghost", "random", PLAYED)->digest);
}

Test(ghost_changed_fighter, a_rebound_attack_is_known_by_its_name) {
    const char *rebound = replaced(ash, "jab punch high\n  buttons punch", "jab punch high\n  buttons heavy punch");
    rebound = replaced(rebound, "cross punch high\n  buttons heavy punch", "cross punch high\n  buttons punch");
    assert_alternates(duel_with(rebound), "jab", "shin_kick");
}

Test(ghost_changed_fighter, an_added_attack_shifts_no_other) {
    const char *added = "attack air_jab air high\n buttons punch\n timing 9 4 14\n damage 7\n stun 30 10\n push 40\n"
                        " track 9\n poses tuck jab\n attacking fist_l\n"
                        "attack jab ";
    assert_alternates(duel_with(replaced(ash, "attack jab ", added)), "jab", "shin_kick");
}

Test(ghost_changed_fighter, nor_does_a_removed_one) {
    assert_alternates(duel_with(without_attack(ash, "attack cross ", "attack low_jab ")), "jab", "shin_kick");
}

Test(ghost_changed_fighter, it_fights_on_without_an_attack_that_it_used) {
    const rbk_game *game = duel_with(without_attack(ash, "attack shin_kick ", "attack sweep "));
    for (int32_t i = 0; i < RBK_COUNT(ghosts); i++) {
        const play_notes *notes = note_play(game, ghosts[i], "random", PLAYED);
        cr_assert_gt(share_of(notes, "jab") * notes->action_count / 100, 30, "%s", ghosts[i]);
    }
}

Test(ghost_changed_fighter, recordings_from_before_and_after_make_one_ghost) {
    const rbk_game *game = duel_with(replaced(ash, "attack jab ", "attack poke "));
    shell_exits(0,
                "runback record --data data --p1 persona:ann.persona --p2 random --player ann --seed 2 "
                "--max-frames %d -o after.rbk",
                RECORDED);
    const play_notes *notes = note_play(game, "ghost:ann.rbk,also=after.rbk", "random", PLAYED);
    cr_assert_float_eq(share_of(notes, "poke"), 50, 12);
    cr_assert_float_eq(share_of(notes, "shin_kick"), 50, 12);
}
