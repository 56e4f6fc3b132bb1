/* Seeds that a double or a signed integer can't hold. */
#include "support.h"

TestSuite(large_seed, IN_SCRATCH);

#define SHORT_FIGHTS " --set round_seconds=1 -j1 "
#define ABOVE_2_63 "9223372036854775809"

Test(large_seed, is_printed_exactly) {
    const char *seeds[] = {"9007199254740993", ABOVE_2_63, "18446744073709551615"};
    for (int32_t i = 0; i < RBK_COUNT(seeds); i++) {
        const char *out = shell_exits(0, "runback compare idle idle --seeds 2" SHORT_FIGHTS "--seed %s", seeds[i]).out;
        must_hold(out, text_of("from %s,", seeds[i]));
    }
    must_hold(shell_exits(2, "runback compare idle idle --seed 18446744073709551616").err, "to 18446744073709551615");
    shell_exits(2, "runback compare idle idle --seed -1");
}

Test(large_seed, stays_whole_in_a_recording) {
    shell_exits(0, "runback record --p1 random --p2 idle --max-frames 90 -o a.rbk --seed " ABOVE_2_63
                   " && runback record --p1 random --p2 idle --max-frames 90 -o b.rbk --seed 9007199254740993");
    cr_assert_str_eq(get_text(shell_json(0, "runback info a.rbk --json"), "seed"), ABOVE_2_63);
    cr_assert_eq(json_integer_value(json_object_get(shell_json(0, "runback info b.rbk --json"), "seed")),
                 9007199254740993);
    must_hold(shell_exits(1, "runback diff a.rbk b.rbk").out, "seed is " ABOVE_2_63);
}

Test(large_seed, stays_whole_in_shards) {
    const char *compare = "runback compare random idle --seeds 4 --json" SHORT_FIGHTS "--seed " ABOVE_2_63;
    shell_exits(0, "%s --shard 1/2 > 1.json && %s --shard 2/2 > 2.json", compare, compare);
    cr_assert(json_equal(shell_json(0, "runback report 1.json 2.json --json"), shell_json(0, "%s", compare)));
}

Test(large_seed, stays_whole_in_a_baseline) {
    const char *gate = "runback gate --ai random --baseline b.json --vs random:salt=1 --max-seeds 4" SHORT_FIGHTS;
    shell_exits(0, "%s --accept --seed " ABOVE_2_63, gate);
    shell_exits(0, "%s --exact", gate);
    write_text("b.json", replaced(read_text("b.json"), "\"" ABOVE_2_63 "\"", "9.223372036854776e18"));
    must_hold(shell_exits(2, "%s --exact", gate).err, "'--seed'");
}
