/* `predict` on action tables. */
#include "support.h"

#include <math.h>
#include <stdio.h>

TestSuite(predict, IN_SCRATCH);

static double hits_on_a_cycle(int32_t length) {
    const char *table = "action\n";
    for (int32_t i = 0; i < length; i++)
        table = text_of("%sattack%d\n", table, i % 3);
    write_text("cycle.csv", table);
    return get_estimate(predict_row("cycle.csv", "adaptive"), "accuracy").value * length;
}

Test(predict, a_cycle_is_learned_within_fifteen_attacks) {
    cr_assert_geq((hits_on_a_cycle(45) - hits_on_a_cycle(15)) / 30, 0.9);
}

Test(predict, random_attacks_are_predicted_at_chance) {
    FILE *table = fopen("noise.csv", "w");
    cr_assert(table);
    fputs("action\n", table);
    for (uint64_t i = 0; i < 20000; i++)
        fprintf(table, "attack%d\n", (int)(rbk_bytes_hash((rbk_bytes){"noise", 5}, i) % 8));
    fclose(table);
    const json_t *row = predict_row("noise.csv", "adaptive");
    cr_assert_eq((int32_t)get_number(row, "actions"), 20000);
    cr_assert_lt(fabs(get_estimate(row, "accuracy").value - 0.125), 0.01);
}

Test(predict, tables_are_read_as_people_save_them) {
    const char *tables[] = {
        "session;action\na;jab\na;kick\na;jab\nb;kick\n",
        "session\taction\na\tjab\na\tkick\na\tjab\nb\tkick",
        "My attacks\n\nsession,action\na,jab\n,\na,kick\n\na,jab\nb,kick\n",
        "\"action\",note,session\n\"jab\",\"one, two\",a\nkick,\"a \"\"b\"\"\",a\njab,,\"a\"\nkick,,b\n",
        "\xEF\xBB\xBFSession,ACTION\r\na,jab\r\na,kick\r\na,jab\r\nb,kick\r\n",
    };
    write_text("table.csv", "session,action\na,jab\na,kick\na,jab\nb,kick\n");
    const json_t *plain = predict_row("table.csv", "adaptive");
    cr_assert(get_number(plain, "sessions") == 2 && get_number(plain, "actions") == 4);
    for (int32_t i = 0; i < RBK_COUNT(tables); i++) {
        write_text("table.csv", tables[i]);
        cr_assert(json_equal(predict_row("table.csv", "adaptive"), plain), "%s", tables[i]);
    }
}

Test(predict, a_table_needs_an_action_column) {
    write_text("table.csv", "session,move\na,jab\n");
    const char *message = shell_exits(2, "runback predict table.csv --ai adaptive").err;
    must_hold(message, "table.csv");
    must_hold(message, "action");
}

Test(predict, a_single_column_takes_each_line_as_a_word) {
    write_text("words.csv", "action\r\n\"Well,\r\nwell;\r\nsaid\"\r\n\"a,\"\"b\"\r\na,\"b\r\n\"\r\n");
    const json_t *row = predict_row("words.csv", "adaptive");
    cr_assert_eq((int32_t)get_number(row, "actions"), 6);
    cr_assert_lt(fabs(get_number(row, "chance") - 1.0 / 5), 1e-6);
}

Test(predict, a_large_alphabet_is_learned) {
    FILE *table = fopen("words.csv", "w");
    cr_assert(table);
    fputs("action\n", table);
    for (uint64_t i = 0; i < 6000; i++) /* word N comes about once in N times */
        fprintf(table, "w%d\n", (int)pow(2000, (double)(rbk_bytes_hash((rbk_bytes){"zipf", 4}, i) % 10000) / 10000));
    fclose(table);
    const json_t *results = shell_json(0, "runback predict words.csv --ai adaptive --ai frequent --json");
    cr_assert_lt(get_estimate(result_row(results, "adaptive", NULL), "log_loss_bits").value,
                 get_estimate(result_row(results, "frequent", NULL), "log_loss_bits").value + 0.5);
}
