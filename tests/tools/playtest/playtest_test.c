/* `compare --recorded`, on recordings that scripts played. */
#include "support.h"

#include <math.h>

TestSuite(recorded, IN_SCRATCH);

enum { PLAYERS = 12 };

static const char *const ais[] = {"adaptive", "random"};

static void record(const char *path, const char *ai, int seed, const char *flags) {
    shell_exits(0, "runback record --p1 script:%s --p2 %s --seed %d --set round_seconds=3 -o %s %s",
                seed % 2 ? "combo" : "sweeps", ai, seed, path, flags);
}

static int count(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    cr_assert_not_null(value, "there is no %s", key);
    return json_is_array(value) ? (int)json_array_size(value) : (int)json_integer_value(value);
}

/* The mean of twelve values, with Student's interval. */
static void assert_over_players(estimate found, const double values[PLAYERS], double lowest) {
    double mean = 0, squares = 0;
    for (int i = 0; i < PLAYERS; i++)
        mean += values[i] / PLAYERS;
    for (int i = 0; i < PLAYERS; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    double reach = 2.201 * sqrt(squares / (PLAYERS - 1) / PLAYERS);
    cr_assert(reach > 0);
    cr_assert_float_eq(found.value, mean, 1e-3);
    cr_assert_float_eq(found.low, fmax(mean - reach, lowest), 1e-3);
    cr_assert_float_eq(found.high, fmin(mean + reach, 1), 1e-3);
}

Test(recorded, twelve_players_are_twelve_units) {
    double wins[2][PLAYERS], gaps[PLAYERS];
    int frames = 0;
    for (int i = 0; i < PLAYERS; i++) {
        for (int ai = 0; ai < 2; ai++) {
            record(text_of("%d-%d.rbk", i, ai), ais[ai], i + 1, text_of("--player p%d", i));
            const json_t *info = shell_json(0, "runback info %d-%d.rbk --json", i, ai);
            wins[ai][i] = get_number(get_item(info, "sides", 1), "wins");
            frames += count(info, "frames");
        }
        gaps[i] = wins[0][i] - wins[1][i];
    }
    shell_exits(0, "cp 0-0.rbk copy.rbk");
    const json_t *results = shell_json(0, "runback compare --recorded . --json");
    const json_t *row = result_row(results, "random", "all");
    cr_assert(json_is_true(json_object_get(results, "recorded")));
    cr_assert_eq(count(results, "frames"), frames);
    cr_assert_eq(count(results, "players"), 2 * PLAYERS);
    cr_assert(count(row, "sessions") == PLAYERS && count(row, "players") == PLAYERS &&
              count(row, "matches") == PLAYERS);
    assert_over_players(get_estimate(row, "win_rate"), wins[1], 0);
    cr_assert_eq(count(get_item(results, "differences", 0), "players"), PLAYERS);
    assert_over_players(get_estimate(get_item(results, "differences", 0), "win_rate"), gaps, -1);

    for (int i = 0; i < PLAYERS; i++)
        record(text_of("%d-again.rbk", i), "random", i + 1, text_of("--player p%d", i));
    row = result_row(shell_json(0, "runback compare --recorded . --json"), "random", "all");
    cr_assert(count(row, "sessions") == 2 * PLAYERS && count(row, "players") == PLAYERS);
    assert_over_players(get_estimate(row, "win_rate"), wins[1], 0);
}

Test(recorded, accuracy_is_the_stored_one) {
    record("full.rbk", "adaptive", 1, "");
    record("lean.rbk", "adaptive", 1, "--lean");
    const json_t *row = result_row(shell_json(0, "runback compare --recorded full.rbk --json"), "adaptive", "all");
    cr_assert_float_eq(get_estimate(row, "accuracy").value,
                       get_number(get_item(shell_json(0, "runback info full.rbk --json"), "sides", 1), "accuracy"),
                       1e-4);
    row = result_row(shell_json(0, "runback compare --recorded lean.rbk --json"), "adaptive", "all");
    cr_assert(json_is_null(json_object_get(row, "accuracy")) && get_estimate(row, "win_rate").known);
    result_row(shell_json(0, "runback compare --recorded full.rbk --side 2 --json"), "script:combo", "all");
}

static void write_part(const char *player, const char *part, const char *ai, const char *smarter) {
    static int files;
    static const rbk_game *game;
    game = game ? game : open_duel("");
    rbk_session *session = open_session(game, NULL, NULL, 1);
    rbk_header header = rbk_header_of(&(rbk_session_config){.game = game, .seed = 1});
    header.sides[0].player = player;
    header.sides[1].agent = ai;
    header.tags = (rbk_options){&(rbk_option){"playtest", part}, 1};
    rbk_writer *writer = NULL;
    must(rbk_writer_open(&(rbk_writer_config){.path = text_of("%02d.rbk", files++)}, &header,
                         rbk_session_frame(session)->state, &writer, &error));
    must(rbk_writer_finish(writer, (rbk_options){&(rbk_option){"smarter", smarter}, smarter != NULL}, NULL, &error));
    rbk_writer_close(writer);
}

static void write_playtest(const char *player, const char *of_adaptive, const char *of_random) {
    write_part(player, "warm-up", "idle", NULL);
    write_part(player, "first", "adaptive", of_adaptive);
    write_part(player, "second", "random", of_random);
}

Test(recorded, each_participant_answers_once) {
    write_playtest("ann", "this", "other");
    write_playtest("ann", "other", "this");
    write_playtest("bo", "other", "this");
    write_playtest(NULL, "this", "other");
    write_playtest(NULL, "neither", "neither");
    const json_t *results = shell_json(0, "runback compare --recorded . --json"),
                 *row = get_item(results, "answers", 0);
    cr_assert(count(results, "results") == 2 && count(results, "warm_ups_left_out") == 5);
    cr_assert(count(row, "players") == 4 && count(row, "chosen") == 2 && count(row, "neither") == 1);
    cr_assert_float_eq(get_estimate(row, "chosen_share").low, 0.15, 1e-3);
    cr_assert_eq(count(get_item(results, "answers", 1), "chosen"), 1);
    must_hold(shell_exits(0, "runback compare --recorded . --out report").out, "5 warm-ups");
    must_hold(read_text("report/answers.csv"), "smarter,adaptive,4,2,1,");
    must_hold(read_text("report/players.csv"), "bo,random,");
    must_hold(read_text("report/index.html"), "What the players said");
    result_row(shell_json(0, "runback compare --recorded . --where playtest=warm-up --json"), "idle", "all");
}

Test(recorded, damaged_files_lose_nothing_else) {
    record("whole.rbk", "adaptive", 1, "");
    record("long.tmp", "adaptive", 2, "--matches 3");
    rbk_bytes bytes = read_bytes("long.tmp");
    bytes.size -= 20;
    write_bytes("cut.rbk", bytes);
    write_text("junk.rbk", "not a recording");
    must_hold(shell_exits(1, "runback compare --recorded cut.rbk").err, "cut.rbk");
    must_hold(shell_exits(1, "runback compare --recorded whole.rbk junk.rbk absent.rbk").err, "junk.rbk");
    must_hold(shell_exits(2, "runback compare --recorded junk.rbk").err, "junk.rbk");
    const json_t *results = shell_json(1, "runback compare --recorded . --json");
    cr_assert(count(results, "sessions") == 2 && count(results, "warnings") == 2);
    cr_assert_eq(count(results, "frames"), count(shell_json(0, "runback info whole.rbk --json"), "frames") +
                                               count(shell_json(1, "runback info cut.rbk --json"), "frames"));
}

Test(recorded, where_filters_and_by_splits) {
    record("a.rbk", "adaptive", 1, "--player ann --tag build=1");
    record("b.rbk", "adaptive", 2, "--player ann --tag build=2 --set stage=dojo");
    record("c.rbk", "adaptive", 3, "--player bo");
    const char *command = "runback compare --recorded . --json";
    cr_assert_eq(count(shell_json(0, "%s --where player=ann", command), "sessions"), 2);
    cr_assert_eq(count(shell_json(0, "%s --where player=ann --where build=1", command), "sessions"), 1);
    cr_assert_eq(count(shell_json(0, "%s --where stage=dojo", command), "sessions"), 1);
    cr_assert_eq(count(shell_json(0, "%s --by player", command), "results"), 2);
    const json_t *results = shell_json(0, "%s --by build", command);
    cr_assert_eq(count(results, "results"), 3);
    cr_assert_str_eq(get_text(get_item(results, "results", 0), "group"), "(none)");
    cr_assert_str_eq(get_text(get_item(results, "differences", 0), "other_group"), "2");
    must_hold(shell_exits(2, "%s --where build=9", command).err, "no recording matches");
    must_hold(shell_exits(2, "%s --by biuld", command).err, "biuld");
    must_hold(shell_exits(2, "%s --seeds 5", command).err, "--seeds");
    must_hold(shell_exits(2, "runback compare adaptive random --by build").err, "--recorded");
}

/* Both parts of one person's playtest. */
static void record_participant(const char *stem, int first, int seed, const char *flags) {
    record(text_of("%s-first.rbk", stem), ais[first], seed, text_of("--tag playtest=first %s", flags));
    record(text_of("%s-second.rbk", stem), ais[!first], seed, text_of("--tag playtest=second %s", flags));
}

static int paired_players(void) {
    return count(get_item(shell_json(0, "runback compare --recorded . --json"), "differences", 0), "players");
}

Test(recorded, an_id_tells_who_is_who) {
    record_participant("a", 0, 1, "--tag participant=aaaaaaaa1");
    record_participant("b", 1, 1, "--tag participant=aaaaaaaa2");
    record_participant("c", 0, 1, "--tag participant=c --player Sam");
    record_participant("d", 1, 1, "--tag participant=d --player Sam");
    record_participant("e", 0, 1, "--player Sam");
    record_participant("f", 1, 2, "--tag participant=c");
    cr_assert_eq(paired_players(), 5);
    const char *printed = shell_exits(0, "runback compare --recorded . --out report").out;
    cr_assert_null(strstr(printed, "unbalanced"));
    must_hold(read_text("report/players.csv"), "Sam (d),random,");
}

Test(recorded, numbered_participants_of_several_machines_are_paired_by_their_seeds) {
    record_participant("a", 0, 1, "--player participant-1");
    record_participant("b", 0, 2, "--player participant-1");
    shell_exits(0, "mv a-first.rbk x.rbk && mv b-second.rbk y.rbk");
    cr_assert_eq(paired_players(), 2);
    record_participant("c", 0, 3, "--player participant-1");
    record_participant("d", 0, 3, "--player participant-1");
    cr_assert_eq(paired_players(), 4, "with one seed, by their files' names");
    must_hold(shell_exits(0, "runback compare --recorded .").out, "adaptive went first in 4 playtests and second in 0");
}

Test(recorded, a_lean_recording_gives_the_curve_and_moves_of_a_full_one) {
    const json_t *rows[2];
    for (int i = 0; i < 2; i++) {
        shell_exits(0, "runback record --p1 persona:poker --p2 adaptive -o %d.rbk %s", i, i ? "--lean" : "");
        rows[i] = result_row(shell_json(0, "runback compare --recorded %d.rbk --json", i), "adaptive", "all");
    }
    const json_t *curve = json_object_get(json_object_get(rows[0], "curves"), "damage_balance");
    cr_assert(json_equal(curve, json_object_get(json_object_get(rows[1], "curves"), "damage_balance")));
    cr_assert(json_equal(json_object_get(rows[0], "moves"), json_object_get(rows[1], "moves")));
}

Test(recorded, releases_of_one_ai_are_not_pooled) {
    record("new.rbk", "adaptive", 1, "--tag build=b");
    record("other.rbk", "random", 1, "--tag build=b");
    record("to-edit", "adaptive", 2, "--tag build=a");
    shell_exits(0, "gzip -dc < to-edit | LC_ALL=C sed 's/\\(release.\\)2/\\11/g' | gzip > old.rbk");
    const json_t *results = shell_json(0, "runback compare --recorded . --json");
    cr_assert_eq(count(results, "results"), 3);
    cr_assert_eq(count(result_row(results, "adaptive@1", "all"), "sessions"), 1);
    cr_assert_eq(count(result_row(results, "adaptive@2", "all"), "sessions"), 1);
    cr_assert_eq(count(result_row(results, "random", "all"), "sessions"), 1);

    results = shell_json(0, "runback compare --recorded old.rbk new.rbk --by build --json");
    EACH(row, results, "results") {
        cr_assert_str_eq(get_text(row, "ai"), "adaptive", "the groups part them already");
    }
}

Test(recorded, builds_that_a_tag_names_are_not_pooled) {
    record("a.rbk", "random", 1, "--tag ai=v1");
    record("b.rbk", "random", 2, "--tag ai=v2");
    const json_t *results = shell_json(0, "runback compare --recorded . --json");
    cr_assert_eq(count(result_row(results, "random (v1)", "all"), "sessions"), 1);
    cr_assert_eq(count(result_row(results, "random (v2)", "all"), "sessions"), 1);
}
