/* Bad input gets the place, the cause and the right exit code, and no file is lost. */
#include "support.h"

#include <string.h>
#include <unistd.h>

TestSuite(bad_input, IN_SCRATCH);

static const char record[] = "runback record --p1 random --p2 random --max-frames 200";
static const char *const readers[] = {"verify", "info", "export --frames", "predict --ai adaptive", "diff sound.rbk"};

static void assert_readers_say(int code, const char *cause) {
    for (int32_t i = 0; i < RBK_COUNT(readers); i++) {
        outcome run = shell_exits(code, "runback %s bad.rbk", readers[i]);
        const char *said = text_of("%s%s", run.err, run.out);
        must_hold(said, "bad.rbk: byte ");
        must_hold(said, cause);
    }
}

Test(bad_input, an_empty_or_foreign_file) {
    shell_exits(0, "%s -o sound.rbk", record);
    write_text("bad.rbk", "");
    assert_readers_say(2, "empty");
    write_text("bad.rbk", "Dear diary,\n");
    assert_readers_say(2, "not a Runback recording");
    shell_exits(0, "echo 'Dear diary,' | gzip > bad.rbk");
    assert_readers_say(2, "not a Runback recording");
}

Test(bad_input, a_truncated_file) {
    shell_exits(0, "%s -o sound.rbk", record);
    rbk_bytes whole = read_bytes("sound.rbk");
    write_bytes("bad.rbk", (rbk_bytes){whole.data, whole.size - 10});
    assert_readers_say(1, "cut short");
    write_bytes("bad.rbk", (rbk_bytes){whole.data, 100});
    assert_readers_say(2, "cut short");
}

/* Misspells the first `word` of a fixture, and tries the result with `lint` and with `record`. */
static void assert_typo_found(const char *fixture, const char *word, const char *typo, const char *flag) {
    const char *text = read_text(source_path(text_of("fixtures/%s", fixture)));
    const char *path = text_of("typo%s", strrchr(fixture, '.'));
    write_text(path, replaced(text, word, typo));
    int32_t line = 1;
    for (const char *at = text, *end = strstr(text, word); at <= end; at++)
        line += *at == '\n';
    const char *messages[] = {shell_exits(1, "runback lint %s", path).out,
                              shell_exits(2, "%s -o a.rbk %s%s", record, flag, path).err};
    for (int32_t i = 0; i < RBK_COUNT(messages); i++) {
        must_hold(messages[i], text_of("%s:%d:", path, line));
        must_hold(messages[i], typo + 1);
    }
    cr_assert(access("a.rbk", F_OK) != 0);
}

Test(bad_input, a_typo_in_a_fighter) {
    assert_typo_found("fighters/ash.fgt", "\nhealth", "\nhelth", "--set p1.fighter=");
}

Test(bad_input, a_typo_in_tactics) {
    assert_typo_found("tactics/default.tactics", "\nBlock", "\nBlok", "--p2 adaptive:tactics=");
}

Test(bad_input, a_typo_in_a_script) {
    assert_typo_found("scripts/combo.inputs", " forward", " forwrad", "--p1 script:");
}

Test(bad_input, the_fixtures_pass_lint) {
    must_hold(shell_exits(0, "runback lint '%s'", source_path("fixtures")).out, "ash.fgt");
}

Test(bad_input, nothing_is_overwritten_without_force) {
    write_text("mine", "precious");
    must_hold(shell_exits(2, "%s -o mine", record).err, "--force");
    must_hold(shell_exits(2, "%s -o a.rbk --p2 adaptive --save-p2 mine", record).err, "--force");
    shell_exits(2, "%s -o mine --force --p2 nobody", record);
    cr_assert_str_eq(read_text("mine"), "precious");
    shell_exits(0, "%s -o mine --force && runback verify mine", record);
}
