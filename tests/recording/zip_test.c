/* Zips of recordings, through the program. Python writes them. */
#include "support.h"

static void set_up(void) {
    scratch_enter();
    shell_exits(0, "for n in 1 2; do runback record --p1 script:combo --p2 random --seed $n --set round_seconds=2 "
                   "--player p$n -o $n.rbk; done; mkdir inbox");
}

TestSuite(zip, .init = set_up, .fini = scratch_leave);

/* Each member is NAME=FILE. */
static void zip(const char *path, const char *members) {
    write_text("zip.py", "import sys, zipfile\n"
                         "with zipfile.ZipFile(sys.argv[1], 'w', zipfile.ZIP_DEFLATED, compresslevel=1) as made:\n"
                         "    for member in sys.argv[2:]:\n"
                         "        made.write(*reversed(member.split('=')))\n");
    shell_exits(0, "python3 zip.py %s %s", path, members);
}

static size_t verified(int code, const char *path) {
    return json_array_size(json_object_get(shell_json(code, "runback verify %s --json", path), "files"));
}

Test(zip, it_is_read_as_a_folder_is) {
    zip("inbox/a.zip", "first.rbk=1.rbk Zo\xc3\xab/second.rbk=2.rbk __MACOSX/._first.rbk=zip.py notes.txt=zip.py");
    zip("all.ZIP", "a.zip=inbox/a.zip copy.rbk=1.rbk");
    shell_exits(0, "cp 1.rbk inbox; mkdir folder.zip; cp 2.rbk folder.zip; cp 1.rbk recording.zip");
    cr_assert_eq(verified(0, "inbox/a.zip"), 2);
    cr_assert_eq(verified(0, "inbox"), 2);
    cr_assert_eq(verified(0, "all.ZIP"), 2);
    cr_assert_eq(verified(0, "folder.zip recording.zip"), 2);
    must_hold(shell_exits(0, "runback verify all.ZIP").out, "all.ZIP/a.zip/Zo\xc3\xab/second.rbk");
    cr_assert_eq(get_number(shell_json(0, "runback compare --recorded inbox all.ZIP --json"), "sessions"), 2);
    cr_assert_str_eq(shell_exits(0, "runback predict --ai adaptive inbox/a.zip --json | grep -i accuracy").out,
                     shell_exits(0, "runback predict --ai adaptive 1.rbk 2.rbk --json | grep -i accuracy").out);
    shell_exits(0, "runback record --p1 ghost:inbox/a.zip/first.rbk --p2 idle --set round_seconds=1 -o ghost.rbk");
}

Test(zip, a_command_for_one_recording_takes_a_member_or_lists_them) {
    zip("a.zip", "first.rbk=1.rbk second.rbk=2.rbk");
    zip("one.zip", "first.rbk=1.rbk copy.rbk=1.rbk");
    shell_exits(0, "runback diff a.zip/first.rbk 1.rbk && runback diff one.zip 1.rbk");
    cr_assert_str_eq(shell_exits(0, "runback export a.zip/second.rbk --actions").out,
                     shell_exits(0, "runback export 2.rbk --actions").out);
    shell_exits(0, "runback recover a.zip/second.rbk -o out.rbk && runback diff out.rbk 2.rbk");
    shell_exits(0, "runback watch a.zip/second.rbk --frame 5 --png frame.png");
    must_hold(shell_exits(2, "runback recover a.zip/second.rbk -o a.zip --force").err, "never replaced");
    must_hold(shell_exits(2, "runback export a.zip --actions").err, "a.zip/first.rbk, a.zip/second.rbk");
    must_hold(shell_exits(2, "runback info a.zip/third.rbk").err, "a.zip/third.rbk: the zip holds no such file");
    must_hold(shell_exits(0, "runback info a.zip").out, "a.zip/second.rbk: a complete");
    cr_assert_eq(get_number(get_item(shell_json(0, "runback info a.zip --json"), "recordings", 1), "frames"),
                 get_number(shell_json(0, "runback info 2.rbk --json"), "frames"));
}

Test(zip, a_damaged_one_is_named_and_the_rest_count) {
    zip("inbox/good.zip", "first.rbk=1.rbk");
    zip("whole.zip", "second.rbk=2.rbk");
    shell_exits(0, "head -c -30 whole.zip >inbox/cut.zip");
    shell_exits(0, "cp whole.zip altered.zip; printf altered | dd of=altered.zip bs=1 seek=900 conv=notrunc");
    must_hold(shell_exits(1, "runback compare --recorded inbox").err, "inbox/cut.zip: the zip is damaged");
    cr_assert_eq(get_number(shell_json(1, "runback compare --recorded inbox --json"), "sessions"), 1);
    must_hold(shell_exits(1, "runback predict --ai adaptive inbox").err, "inbox/cut.zip: the zip is damaged");
    must_hold(shell_exits(2, "runback info altered.zip").err, "altered.zip/second.rbk: the zip is damaged");
    zip("twice.zip", "first.rbk=1.rbk first.rbk=2.rbk");
    must_hold(shell_exits(2, "runback predict --ai adaptive twice.zip").err, "two files of this name");
    zip("none.zip", "notes.txt=zip.py");
    must_hold(shell_exits(2, "runback info none.zip").err, "none.zip: nothing there ends in .rbk");
}

/* Enough of them that the later ones come from the cache; without a place for it, they are read directly. */
Test(zip, many_recordings_are_each_read_as_themselves) {
    shell_exits(
        0, "for n in $(seq 3 40); do runback record --p1 random --p2 idle --seed $n --max-frames $n -o inbox/$n.rbk; "
           "done; python3 -m zipfile -c all.zip inbox; tar czf all.tgz inbox");
    const char *expected = shell_exits(0, "runback verify inbox").out;
    cr_assert_str_eq(shell_exits(0, "runback verify all.zip --jobs 2 | sed s,all.zip/,,").out, expected);
    cr_assert_str_eq(shell_exits(0, "runback verify all.tgz | sed s,all.tgz/,,").out, expected);
    cr_assert_str_eq(shell_exits(0, "export TMPDIR=gone; runback verify all.zip | sed s,all.zip/,,").out, expected);
}

Test(zip, huge_contents_are_refused) {
    shell_exits(0, "truncate -s 257M huge");
    zip("huge.zip", "huge.rbk=huge");
    must_hold(shell_exits(2, "runback info huge.zip").err, "limit of 256 MiB");
    zip("inner.zip", "$(seq -f %g.rbk=zip.py 101)");
    zip("many.zip", "$(seq -f %g.zip=inner.zip 100)");
    must_hold(shell_exits(2, "runback predict --ai adaptive many.zip").err, "limit of 10000 files");
    zip("middle.zip", "inner.zip=inner.zip");
    zip("outer.zip", "middle.zip=middle.zip");
    must_hold(shell_exits(2, "runback predict --ai adaptive outer.zip").err, "nested more than 2 deep");
}
