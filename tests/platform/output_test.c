/* Trouble while writing gives a clear message, and spoils no file that was there. */
#include "support.h"

#include "platform/files.h"

#define RECORD "runback record --p1 random --p2 adaptive "

TestSuite(output, IN_SCRATCH);

static void must_be_untouched(void) {
    cr_assert_str_eq(read_text("old.rbk"), "precious");
    cr_assert_str_eq(shell_exits(0, "ls old*").out, "old.rbk\n");
}

Test(output, a_full_disk_is_named) {
    must_hold(shell_exits(2, RECORD "-o /dev/full").err, "No space left");
    must_hold(shell_exits(2, RECORD "-o a.rbk -q && runback export a.rbk --frames > /dev/full").err, "standard output");
}

Test(output, running_out_of_room_keeps_the_old_file_or_the_chunks_so_far) {
    write_text("old.rbk", "precious");
    must_hold(shell_exits(2, "ulimit -f 64; " RECORD "--max-frames 90000 -o old.rbk --force").err, "is unchanged");
    must_be_untouched();
    must_hold(shell_exits(2, "ulimit -f 64; " RECORD "--max-frames 90000 -o new.rbk").err, "new.rbk: cannot write it");
    cr_assert(get_number(shell_json(1, "runback recover new.rbk -o mended.rbk --json"), "frames") >= 3600);
}

Test(output, a_missing_folder_is_made) {
    shell_exits(0, RECORD "--max-frames 60 -o new/fights/a.rbk && runback verify new");
}

Test(output, an_unwritable_folder_is_named) {
    write_text("file", "");
    must_hold(shell_exits(2, RECORD "-o file/a.rbk").err, "file/a.rbk: cannot create it");
    must_hold(shell_exits(2, RECORD "-o /proc/a.rbk").err, "/proc/a.rbk: cannot create it");
    must_hold(shell_exits(2, "runback compare adaptive random --out file/report").err, "cannot make the folder");
}

/* The signal comes once a file that matches has something in it. */
static outcome interrupt(int code, const char *flags, const char *file) {
    return shell_exits(
        code,
        "'%s' record --p1 random --p2 adaptive --matches 1000000 %s & until [ -s %s ]; do sleep 0.02; done; "
        "kill -TERM $!; wait $!",
        RUNBACK_PROGRAM, flags, file);
}

Test(output, an_interrupt_completes_a_new_file_and_replaces_none) {
    must_hold(interrupt(3, "-o new.rbk", "new.rbk").err, "interrupted");
    shell_exits(0, "runback verify new.rbk");
    write_text("old.rbk", "precious");
    must_hold(interrupt(2, "-o old.rbk --force", "old.rbk.*.part").err, "no file was replaced");
    must_be_untouched();
}

Test(output, two_runs_never_write_one_file) {
    rbk_output first = {0};
    must(rbk_output_open(&first, "new.rbk", true, &error));
    must(rbk_output_name_early(&first, &error));
    must_hold(shell_exits(2, RECORD "-o new.rbk").err, "already exists");
    must_hold(shell_exits(2, RECORD "-o new.rbk --force").err, "another run is writing");
    rbk_output_close(&first);
    write_text("old.rbk", "precious");
    must(rbk_output_open(&first, "old.rbk", true, &error));
    must_hold(shell_exits(2, RECORD "-o old.rbk --force").err, "another run is writing");
    rbk_output_close(&first);
    must_be_untouched();
}

Test(output, a_link_is_kept_and_its_target_replaced_with_the_same_permissions) {
    shell_exits(0, "mkdir store links && echo old > store/a.rbk && chmod 640 store/a.rbk && "
                   "ln -s ../store/a.rbk links/a.rbk && ln -s links/a.rbk a.rbk");
    shell_exits(0, RECORD "--max-frames 60 -o a.rbk --force && runback verify store/a.rbk");
    cr_assert_str_eq(shell_exits(0, "test -L a.rbk && test -L links/a.rbk && stat -c %%a store/*").out, "640\n");
}

Test(output, a_dangling_link_gets_its_target_and_a_circle_is_refused) {
    shell_exits(0, "ln -s store/a.rbk a.rbk && ln -s circle.rbk circle.rbk");
    shell_exits(0, RECORD "--max-frames 60 -o a.rbk --force && test -L a.rbk && runback verify store/a.rbk");
    must_hold(shell_exits(2, RECORD "-o circle.rbk --force").err, "symbolic links");
}

Test(output, checking_a_path_changes_no_file) {
    write_text("old.rbk", "precious");
    shell_exits(0, "ln -s new/target link && mkfifo pipe");
    static const char *const good[] = {"old.rbk", "new/file", "link", "pipe"};
    for (int32_t i = 0; i < RBK_COUNT(good); i++)
        must(rbk_file_check_writable(good[i], &error));
    must_be_untouched();
    shell_exits(0, "test -L link && rmdir new");

    static const char *const bad[] = {".", "old.rbk/file", "/proc/file"};
    for (int32_t i = 0; i < RBK_COUNT(bad); i++) {
        cr_assert_neq(rbk_file_check_writable(bad[i], &error), RBK_OK);
        must_hold(error.message, bad[i]);
    }
}

/* Standard error goes through a pipe, which the limit doesn't touch. */
static const char *fails_under_limit(int blocks, const char *command) {
    const char *said = shell_exits(0, "(ulimit -f %d; %s; echo \"code $?\") 2>&1 | cat", blocks, command).out;
    must_hold(said, "File too large");
    must_hold(said, "code 2");
    return said;
}

Test(output, a_recording_that_stored_no_frame_leaves_no_file) {
    for (int blocks = 0; blocks <= 16; blocks += 4) { /* in the header, and in the first chunk */
        fails_under_limit(blocks, RECORD "-o out/a.rbk --save-p2 out/a.mem");
        cr_assert_str_eq(shell_exits(0, "ls -A out").out, "");
    }
}

Test(output, a_memory_that_cannot_be_saved_is_refused_before_the_recording) {
    must_hold(shell_exits(2, RECORD "-o a.rbk --save-p2 /proc/a.mem").err, "/proc/a.mem");
    cr_assert(!rbk_path_exists("a.rbk"));
}

Test(output, a_new_file_has_no_name_until_it_is_whole_and_then_replaces_none) {
    rbk_output output = {0};
    must(rbk_output_open(&output, "old.rbk", false, &error));
    must(rbk_output_write(&output, (rbk_bytes){"late", 4}, &error));
    cr_assert(!rbk_path_exists("old.rbk"));
    write_text("old.rbk", "precious");
    must_fail(rbk_output_finish(&output, &error), "already exists");
    rbk_output_close(&output);
    must_be_untouched();
}

Test(output, the_longest_name_can_be_written) {
    const char *name = text_of("%0251d.rbk", 0);
    shell_exits(0, RECORD "--max-frames 1 -o %s && " RECORD "--max-frames 1 --force -o %s", name, name);
    cr_assert_str_eq(shell_exits(0, "ls").out, text_of("%s\n", name));
}

Test(output, parallel_runs_share_a_new_folder) {
    shell_exits(0,
                "for i in $(seq 15); do seq 4 | xargs -P4 -I{} '%s' record -q --p1 idle --p2 idle --max-frames 1 "
                "-o $i/deep/{}.rbk || exit 1; done",
                RUNBACK_PROGRAM);
}
