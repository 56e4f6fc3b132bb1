/* The commands that make and read recordings. */
#include "support.h"

#include <string.h>

TestSuite(recordings, IN_SCRATCH);

static const json_t *record(const char *flags) {
    return shell_json(0, "runback record --p1 script:combo --p2 adaptive --max-frames 900 --json %s", flags);
}

Test(recordings, the_hash_depends_on_the_seed_alone) {
    const char *hash = get_text(record("-o a.rbk"), "hash");
    cr_assert_str_eq(get_text(record("-o b.rbk"), "hash"), hash);
    cr_assert_str_eq(get_text(record("-o lean.rbk --lean"), "hash"), hash);
    cr_assert_str_neq(get_text(record("-o other.rbk --seed 2"), "hash"), hash);
}

Test(recordings, record_info_and_verify_agree) {
    const json_t *made = record("-o a.rbk --player Ada --tag group=one");
    const json_t *info = shell_json(0, "runback info a.rbk --json");
    const json_t *file = get_item(shell_json(0, "runback verify a.rbk --json"), "files", 0);
    cr_assert_eq((size_t)get_number(made, "bytes"), read_bytes("a.rbk").size);
    const json_t *views[] = {info, file};
    for (int32_t i = 0; i < RBK_COUNT(views); i++) {
        cr_assert_eq((int32_t)get_number(views[i], "frames"), 900);
        cr_assert_str_eq(get_text(views[i], "hash"), get_text(made, "hash"));
        cr_assert(json_is_true(json_object_get(views[i], "complete")));
    }
    cr_assert_str_eq(get_text(file, "path"), "a.rbk");
    cr_assert(json_is_true(json_object_get(file, "ok")) && json_is_null(json_object_get(file, "mismatch")));
    cr_assert_str_eq(get_text(info, "game"), "duel");
    cr_assert_str_eq(get_text(get_item(info, "sides", 0), "player"), "Ada");
    must_hold(shell_exits(0, "runback info a.rbk").out, "group=one");
}

Test(recordings, a_copy_counts_once) {
    record("-o a.rbk");
    write_bytes("copy.rbk", read_bytes("a.rbk"));
    cr_assert_eq(json_array_size(json_object_get(shell_json(0, "runback verify . --json"), "files")), 1);
}

Test(recordings, diff_names_the_first_frame_that_differs) {
    write_text("late.inputs", "49\n5 forward\n");
    shell_exits(0, "runback record --p1 idle --p2 idle --max-frames 99 -o a.rbk");
    shell_exits(0, "runback record --p1 idle --p2 idle --max-frames 99 -o lean.rbk --lean");
    shell_exits(0, "runback record --p1 script:late.inputs --p2 idle --max-frames 99 -o b.rbk");
    must_hold(shell_exits(0, "runback diff a.rbk lean.rbk").out, "the same on every frame");
    must_hold(shell_exits(1, "runback diff a.rbk b.rbk").out, "frame 50: p1.");
}

Test(recordings, lean_and_full_files_export_the_same_frames) {
    record("-o full.rbk");
    record("-o lean.rbk --lean");
    const char *table = shell_exits(0, "runback export full.rbk --frames").out;
    must_hold(table, "frame,p1.input,p2.input,p1.x,");
    cr_assert_eq(occurrences(table, "\n"), 901);
    cr_assert(strcmp(shell_exits(0, "runback export lean.rbk --frames").out, table) == 0);
}

Test(recordings, exported_actions_feed_predict) {
    record("-o a.rbk");
    const char *table = shell_exits(0, "runback export a.rbk --actions").out;
    must_hold(table, "session,frame,context,category,action\n");
    write_text("a.csv", table);
    const json_t *both = result_row(shell_json(0, "runback predict a.csv --ai repeat --json"), "repeat", NULL);
    const json_t *first = result_row(shell_json(0, "runback predict a.rbk --ai repeat --json"), "repeat", NULL);
    cr_assert_gt(occurrences(table, "\np1,"), 0);
    cr_assert_eq((int32_t)get_number(both, "actions"), occurrences(table, "\np"));
    cr_assert_eq((int32_t)get_number(first, "actions"), occurrences(table, "\np1,"));
}

static double log_loss_of(const char *ai) {
    return get_estimate(predict_row("a.rbk", ai), "log_loss_bits").value;
}

Test(recordings, saved_memory_carries_over) {
    record("-o a.rbk --save-p2 learned.memory");
    cr_assert_lt(log_loss_of("adaptive:memory=learned.memory"), log_loss_of("adaptive"));
    shell_exits(0, "runback record --p1 script:combo --p2 adaptive:memory=learned.memory --max-frames 300 -o b.rbk");
    shell_exits(0, "rm learned.memory && runback verify b.rbk");
}
