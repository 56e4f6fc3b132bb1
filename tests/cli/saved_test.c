/* However a text file was saved, and wherever Runback runs, the result is the same. */
#include "support.h"

#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

TestSuite(saved, IN_SCRATCH);

#define RECORD "runback record --p1 random --p2 random --max-frames 400 -o a.rbk --force --json "
#define GATE "runback gate --json "

/* Each text ends in a line that matters. Replacing `old` must change the result, which shows that the file is read. */
static const struct format {
    const char *path, *command, *text, *old, *new;
} formats[] = {
    {"a.inputs", RECORD "--p1 script:a.inputs", "30 forward\n2 down kick # sweep\nrepeat\n", "repeat", ""},
    {"a.csv", "runback predict a.csv --ai repeat --json", "frame,action\n1,7\n2,7\n3,8\n", "3,8", "3,7"},
    {"a.fgt", RECORD "--set p1.fighter=a.fgt", NULL, "\nhealth ", "\nhealth 5"},
    {"a.stage", RECORD "--set stage=a.stage", "stage a\nsky ffaa00 00aaff\ncircle 3000\n", "3000", "30000"},
    {"a.battle", RECORD "--game brawl --set battle=a.battle", "battle a\nsize 20000 20000\narmies 2 3\n", "2 3", "3 2"},
    {"a.tactics", RECORD "--p1 random:tactics=a.tactics", "begin_tactic a 0 9\nblock 0.5\nwalk f 1.25\nend_tactic\n",
     "0.5", "0"},
    {"a.persona", RECORD "--p1 persona:a.persona",
     "persona a\nbehaviour b\n  if distance < 1500 then attack down+kick\n  else approach opponent\ntask b\n",
     "down+kick", "punch"},
    {"a.scenario", GATE "a.scenario --ai idle --baseline idle --max-seeds 1 --vs idle",
     "name 1\nseeds 2\n9 forward\nframe 9: p1.health is at most 99 on 50% of seeds\n", "at most", "at least"},
    {"runback.ini", GATE "--ai idle --baseline idle --vs idle", "[gate]\nmax-seeds = 1\nmargin = pooled=7.5\n", "7.5",
     "7"},
};

typedef enum habit { CRLF = 1, MARK = 2, UTF16 = 4, TABS = 8, CAPITALS = 16, NO_LAST_NEWLINE = 32, COMMA = 64 } habit;
static const int32_t habits[] = {CRLF, MARK, UTF16 | MARK, TABS, CAPITALS, NO_LAST_NEWLINE, COMMA, 2 * COMMA - 1};

static void add_letter(rbk_buffer *out, int letter, int32_t way) {
    rbk_buffer_add(out, (char[]){(char)letter, 0}, way & UTF16 ? 2 : 1);
}

static void save(const char *path, const char *text, int32_t way) {
    rbk_buffer out = {0};
    char blank = rbk_word_ends(path, ".csv") ? ',' : ' ';
    if (way & MARK)
        rbk_buffer_print(&out, "%s", way & UTF16 ? "\xff\xfe" : "\xef\xbb\xbf");
    for (const char *at = text; *at && (at[1] || !(way & NO_LAST_NEWLINE)); at++) {
        int letter = way & CAPITALS ? toupper(*at) : *at;
        if (letter == '\n' && way & CRLF)
            add_letter(&out, '\r', way);
        if (letter == '.' && isdigit(at[1]) && way & COMMA)
            letter = ',';
        add_letter(&out, *at == blank && way & TABS ? '\t' : letter, way);
    }
    write_bytes(path, rbk_buffer_bytes(&out));
    rbk_buffer_free(&out);
}

/* A recording's size depends on the files that it embeds, and a gate quotes lines as they were typed. */
static const char *result_of(const struct format *format) {
    outcome run = shell("%s", format->command);
    json_t *results = json_loads(run.out, 0, NULL);
    cr_assert(results && run.code != 2, "%s: %s", format->path, run.err);
    json_object_del(results, "bytes");
    json_object_del(results, "seconds");
    char *text = json_dumps(results, 0);
    const char *copy = text_of("%d %s", run.code, text);
    free(text);
    json_decref(results);
    return copy;
}

Test(saved, every_format_reads_the_same_however_it_was_saved) {
    for (const struct format *format = formats; format < formats + RBK_COUNT(formats); format++) {
        const char *text = format->text ? format->text : read_text(source_path("fixtures/fighters/ash.fgt"));
        write_text(format->path, text);
        const char *plain = result_of(format);
        write_text(format->path, replaced(text, format->old, format->new));
        cr_expect_str_neq(result_of(format), plain, "%s has no effect", format->path);
        for (int32_t i = 0; i < RBK_COUNT(habits); i++) {
            save(format->path, text, habits[i]);
            const char *result = result_of(format);
            cr_expect(rbk_word_is(result, plain), "%s, way %d:\n%.900s\n%.900s", format->path, habits[i], result,
                      plain);
        }
        remove(format->path);
    }
}

Test(saved, a_comma_in_a_whole_number_is_named) {
    write_text("a.inputs", "1,5 forward\n");
    must_hold(shell_exits(2, RECORD "--p1 script:a.inputs").err, "a.inputs:1: ");
    must_hold(shell_exits(2, RECORD "--p1 script:a.inputs").err, "whole number from 0 to 1073741824, not '1,5'");
}

/* Turkish has a decimal comma, and a capital I whose small letter isn't i. The program never adopts a locale, but a
 * game that links the library may, so this test does. */
Test(saved, the_locale_changes_nothing) {
    if (shell("localedef -i tr_TR -f ISO-8859-9 ./tr_TR").code != 0)
        cr_skip_test("there is no Turkish locale to compile; install the package `locales`");
    write_text("a.tactics", "BEGIN_TACTIC a 0 9\nWAIT 0.5\nWALK F 1,25\nPUNISH\nEND_TACTIC\n");
    const char *compare = "runback compare adaptive:tactics=a.tactics random --seeds 2 --set round_seconds=9 --out";
    uint64_t hashes[2] = {0};
    for (int32_t i = 0; i < 2; i++) {
        const rbk_game *game = open_duel("");
        rbk_session *session = open_session(game, "adaptive:tactics=a.tactics", "persona:baiter", 1);
        for (int32_t frame = 0; frame < 600; frame++) {
            must(rbk_session_step(session, NULL, &error));
            hashes[i] = rbk_state_hash(rbk_session_frame(session)->state, game->info->state.count, hashes[i]);
        }
        /* With LOCPATH set, glibc leaks in newlocale, which a library calls as it loads. */
        shell_exits(0, "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 %s report && mv report %d", compare, i);
        setenv("LOCPATH", ".", 1);
        setenv("LC_ALL", "tr_TR", 1);
        cr_assert(setlocale(LC_ALL, ""));
        cr_assert_str_eq(text_of("%.1f", 0.5), "0,5");
    }
    setlocale(LC_ALL, "C");
    cr_assert_eq(hashes[0], hashes[1]);
    shell_exits(0, "diff -r -x '*.pdf' 0 1"); /* a PDF holds its date */
}

Test(saved, paths_may_hold_spaces_and_any_letters) {
    shell_exits(0, "mkdir 'Mes données 格闘'");
    write_text("Mes données 格闘/pas à pas.inputs", "30 forward\n2 kick\nrepeat\n");
    const char *script = "'script:Mes données 格闘/pas à pas.inputs'";
    shell_exits(0, "runback record --p1 %s --p2 random --max-frames 99 -o 'Mes données 格闘/Zoë 1.rbk'", script);
    must_hold(shell_exits(0, "runback verify 'Mes données 格闘'").out, "Mes données 格闘/Zoë 1.rbk");
    shell_exits(0, "runback compare adaptive --vs %s --seeds 2 --set round_seconds=5 --out 'Mes données 格闘/é é'",
                script);
    must_hold(read_text("Mes données 格闘/é é/index.html"), "<svg");
    must_hold(read_text("Mes données 格闘/é é/index.html"), "pas à pas");
}
