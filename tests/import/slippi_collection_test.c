/* Folders and archives of Slippi games, as people keep them. */
#include "slippi_made.h"

#include <string.h>

static void set_up(void) {
    scratch_enter();
    shell_exits(0, "mkdir games");
}

TestSuite(slippi_collection, .init = set_up, .fini = scratch_leave);

#define PLAN .plan = "14:2 56:3 57:3 14:2"
#define PREDICT "runback predict --ai adaptive --json "

static double actions_of(const json_t *results) {
    return get_number(result_row(results, "adaptive", NULL), "actions");
}

static const char *skipped(const json_t *results) {
    const char *all = "";
    EACH(note, results, "skipped") {
        all = text_of("%s%s\n", all, json_string_value(note));
    }
    return all;
}

static void write_people(const char *regular, const char *visitor) {
    WRITE_GAME("games/1.slp", PLAN, .seed = 1, .code = regular, .other_code = visitor);
    WRITE_GAME("games/2.slp", PLAN, .seed = 2, .code = "OTHER#2", .other_code = regular);
    WRITE_GAME("games/3.slp", PLAN, .seed = 3, .metadata_code = regular, .is_oldest = true);
    WRITE_GAME("games/4.slp", PLAN, .seed = 4, .tag = "TAG");
    WRITE_GAME("games/5.slp", PLAN, .seed = 5, .tag = "TAG");
    WRITE_GAME("games/6.slp", PLAN, .seed = 6, .code = "ANON#0", .other_code = "ANON#0");
    WRITE_GAME("games/7.slp", PLAN, .seed = 7);
}

Test(slippi_collection, one_persons_games_are_one_player) {
    write_people("MAIN#1", "FOE#1");
    const json_t *results = shell_json(0, PREDICT "games");
    const char *players = "";
    EACH(player, results, "players") {
        players = text_of("%s%s: %.0f, ", players, get_text(player, "player") + strlen("games/"),
                          get_number(player, "sessions"));
    }
    cr_assert_str_eq(players, "1.slp p2: 3, 1.slp p4: 1, 2.slp p2: 1, 4.slp p2: 2, 6.slp p2: 1, 6.slp p4: 1, "
                              "7.slp p2: 1, ");
    cr_assert(get_number(results, "units") == 7 && get_number(results, "unrecognised_players") == 3);
}

Test(slippi_collection, no_output_depends_on_what_the_codes_are) {
    const char *command = PREDICT "games; runback info games/1.slp --json; runback export games/1.slp --actions";
    write_people("MAIN#1", "FOE#1");
    const char *before = shell_exits(0, "%s", command).out;
    write_people("AAA#77", "ZZZ#3");
    cr_assert_str_eq(shell_exits(0, "%s", command).out, before);
}

Test(slippi_collection, copies_of_a_game_count_once) {
    WRITE_GAME("games/a-cut.slp", .plan = "14:2 56:2", .code = "A#1", .is_unfinished = true);
    WRITE_GAME("games/b.slp", PLAN, .code = "A#1");
    WRITE_GAME("games/c-opponents.slp", .plan = "14:2 44:2 <2 56:3 57:3 14:2", .code = "A#1");
    shell_exits(0, "gzip -k games/b.slp");
    const json_t *results = shell_json(0, PREDICT "games");
    cr_assert_eq(actions_of(results), 2);
    cr_assert_eq(occurrences(skipped(results), "the same game as games/b.slp\n"), 3);

    WRITE_GAME("games/d.slp", PLAN, .code = "B#1");
    WRITE_GAME("games/e.slp", PLAN, .code = "A#1", .seed = 1);
    WRITE_GAME("games/f.slp", .plan = "14:3 56:2", .code = "A#1", .is_unfinished = true);
    WRITE_GAME("games/g.slp", .plan = "14:3 56:2", .code = "A#1", .is_unfinished = true);
    cr_assert_eq(actions_of(shell_json(1, PREDICT "games")), 2 + 2 + 2 + 1);
}

Test(slippi_collection, a_table_exported_from_a_game_is_not_counted_beside_it) {
    WRITE_GAME("games/a.slp", PLAN);
    WRITE_GAME("b.slp", .plan = "14:3 56:3 57:3 44:2");
    shell_exits(0, "runback export games/a.slp --actions >games/a.csv; runback export b.slp --actions >games/b.csv");
    const json_t *results = shell_json(0, PREDICT "games");
    cr_assert(actions_of(results) == 2 + 3 && get_number(results, "units") == 2);
    cr_assert_str_eq(skipped(results), "games/a.csv: skipped: it was exported from games/a.slp\n");
}

Test(slippi_collection, foreign_files_are_named_and_change_nothing) {
    WRITE_GAME("games/crowd.slp", PLAN, .has_third_player = true);
    must_hold(shell_exits(2, PREDICT "games").err, "two players");
    WRITE_GAME("games/good.slp", PLAN);
    WRITE_GAME("games/idle.slp", .plan = "14:5");
    shell_exits(0, "cd games; for name in ._good.slp a.slpz b.slpp c.slp.part d.rbk.xz notes.txt bracket.csv; do "
                   "echo weekly >$name; done; mkfifo pipe.slp; ln -s . again; ln -s /gone/drive usb");
    const json_t *results = shell_json(0, PREDICT "games");
    cr_assert_eq(actions_of(results), 2);
    const char *const names[] = {"crowd.slp", "idle.slp",  "._good.slp",  "a.slpz",   "b.slpp", "c.slp.part",
                                 "d.rbk.xz",  "notes.txt", "bracket.csv", "pipe.slp", "again",  "usb"};
    for (int32_t i = 0; i < RBK_COUNT(names); i++)
        cr_assert_eq(occurrences(skipped(results), text_of("games/%s:", names[i])), 1, "%s", names[i]);
    shell_exits(2, PREDICT "games games/notes.txt");
    must_hold(shell_exits(2, PREDICT "games typo.slp").err, "typo.slp: cannot open it: No such file");
}

Test(slippi_collection, a_damaged_file_is_named_and_the_rest_are_scored) {
    WRITE_GAME("games/good.slp", PLAN);
    const char *const makers[] = {": >bad.slp",
                                  "head -c 40 good.slp >bad.slp",
                                  "ln -s gone bad.slp",
                                  "gzip <good.slp | head -c 60 >bad.slp.gz",
                                  "echo no >bad.zip",
                                  "tar cf - good.slp | head -c 1000 >bad.tar",
                                  ": >bad.rbk",
                                  "printf 'frame,action\\n1,jab\\nx,jab\\n' >bad.csv",
                                  "mkdir -p bad$(printf /d%.0s $(seq 32))"};
    for (int32_t i = 0; i < RBK_COUNT(makers); i++) {
        const json_t *results = shell_json(1, "(cd games; rm -rf bad*; %s); " PREDICT "games", makers[i]);
        cr_assert_eq(actions_of(results), 2, "%s", makers[i]);
        must_hold(skipped(results), "games/bad");
    }
}

Test(slippi_collection, compressed_games_and_archives_are_read) {
    WRITE_GAME("1.slp", PLAN, .seed = 1);
    WRITE_GAME("2.slp", PLAN, .seed = 2);
    write_text("pack.py",
               "import sys\n_, module, name, ending = sys.argv\n"
               "open(f'games/{name}.{ending}', 'wb').write(__import__(module).compress(open(name, 'rb').read()))");
    const char *const makers[] = {
        "gzip <1.slp >games/1.SLP.GZ; cp 2.slp games", "python3 pack.py lzma 1.slp xz; python3 pack.py bz2 2.slp bz2",
        "tar cf games/set.tar ./2.slp ./1.slp", "gzip -k 2.slp; tar czf games/set.tar.gz 1.slp 2.slp.gz",
        "tar czf in.tgz 2.slp; python3 -m zipfile -c games/set.zip 1.slp in.tgz"};
    for (int32_t i = 0; i < RBK_COUNT(makers); i++)
        cr_assert_eq(actions_of(shell_json(0, "rm -f games/*; %s; " PREDICT "games", makers[i])), 4, "%s", makers[i]);

    cr_assert_str_eq(get_text(get_item(shell_json(0, "runback info games/set.zip --json"), "games", 1), "path"),
                     "games/set.zip/in.tgz/2.slp");
    const char *attacks = shell_exits(0, "runback export 2.slp --actions").out;
    cr_assert_str_eq(shell_exits(0, "runback export 2.slp.gz --actions").out, attacks);
    cr_assert_str_eq(shell_exits(0, "runback export in.tgz --actions").out, attacks);
    must_hold(shell_exits(2, "runback export games/set.zip --actions").err, "games/set.zip/1.slp");
}

Test(slippi_collection, a_damaged_member_costs_no_other) {
    for (uint32_t i = 1; i <= 3; i++)
        WRITE_GAME(text_of("%u.slp", i), PLAN, .seed = i);
    shell_exits(
        0, "python3 -m zipfile -c set.zip ?.slp; printf '\\377\\377\\377' | dd of=set.zip bs=1 seek=35 conv=notrunc");
    const json_t *results = shell_json(1, PREDICT "set.zip");
    cr_assert_eq(actions_of(results), 4);
    must_hold(skipped(results), "set.zip/1.slp: the zip is damaged");
}

Test(slippi_collection, the_gate_drops_nothing_unseen) {
    const char *gate = "runback gate games --ai frequent --baseline frequent";
    WRITE_GAME("games/game.slp", PLAN);
    shell_exits(0,
                "runback record --p1 script:combo --p2 random --set round_seconds=2 -o games/a.rbk; : >games/._a.rbk");
    outcome passed = shell_exits(0, "%s", gate);
    must_hold(passed.err, "games/game.slp: skipped");
    must_hold(passed.err, "games/._a.rbk: skipped");
    must_hold(shell_exits(3, ": >games/b.rbk.xz; %s", gate).out, "file:games/b.rbk.xz");
    must_hold(shell_exits(2, ": >games/c.rbk; %s", gate).err, "games/c.rbk");
    must_hold(shell_exits(1, "runback replay games --ai frequent --mode shadow").err, "games/c.rbk");
}
