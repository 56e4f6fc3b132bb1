/* What reading an action table makes of its order, its spellings and its copies. */
#include "support.h"

#include "import/table.h"

TestSuite(table, IN_SCRATCH);

static rbk_table table;

static void add(const char *name, const char *text) {
    must(rbk_table_read_csv(&table, (rbk_file){name, {text, strlen(text)}}, &error));
}

static void read_alone(const char *text) {
    rbk_table_free(&table);
    add("a.csv", text);
}

/* Each session's actions in order, with a bar after each session. */
static const char *played(void) {
    const rbk_table_row *rows = RBK_ITEMS(table.rows, rbk_table_row);
    const char *text = "";
    for (int32_t i = 0; i < RBK_LENGTH(table.sessions, rbk_table_session); i++) {
        for (int32_t at = RBK_ITEMS(table.sessions, rbk_table_session)[i].first; at != RBK_NOBODY; at = rows[at].next)
            text = text_of("%s%s ", text, rbk_dictionary_names(&table.actions).items[rows[at].action]);
        text = text_of("%s|", text);
    }
    return text;
}

static const char *warnings(void) {
    const char *text = "";
    for (int32_t i = 0; i < RBK_LENGTH(table.sources.warnings, const char *); i++)
        text = text_of("%s%s\n", text, RBK_ITEMS(table.sources.warnings, const char *)[i]);
    return text;
}

Test(table, sessions_that_take_turns_are_in_order) {
    read_alone("session,frame,action\na,50,x\nb,1e+01,y\na,50,y\na,50,z\nb,2.0E+01,x\n");
    cr_assert_str_eq(played(), "x y z |y x |");
    cr_assert_str_eq(warnings(), "");
    cr_assert_eq(RBK_ITEMS(table.rows, rbk_table_row)[4].frame, 20);
}

Test(table, rows_out_of_order_are_sorted_by_frame) {
    read_alone("frame,action\n30,c\n20,b\n10,a\n");
    cr_assert_str_eq(played(), "a b c |");
    must_hold(warnings(), "a.csv:3: the frame goes back");

    read_alone("frame,action\n1,a\n3,a\n5,a\n7,a\n9,a\n2,b\n4,b\n6,b\n8,b\n10,b\n");
    cr_assert_str_eq(played(), "a b a b a b a b a b |");
}

Test(table, frames_that_start_again_keep_their_order) {
    read_alone("frame,action\n1,a\n3,b\n5,a\n7,b\n9,a\n2,c\n4,d\n6,c\n8,d\n10,c\n");
    cr_assert_str_eq(played(), "a b a b a c d c d c |");
    must_hold(warnings(), "a.csv:7: the frames seem to start again");
}

Test(table, spellings_of_one_name_are_one) {
    read_alone("session,category,action\nAnn,Hand,low jab\nann,hand,Low  Jab\nAnn,Hand,low_jab\nAnn,Hand,LOW-JAB.\n"
               "Ann,Foot,\xc3\xa9lan\nAnn,Foot,E\xcc\x81lan\n");
    cr_assert_str_eq(played(), "low jab low jab low jab low jab \xc3\xa9lan \xc3\xa9lan |");
    must_hold(warnings(), "a.csv:3: the action 'Low  Jab' is spelled much like 'low jab', so they count as one");

    add("b.csv", "category,action\nhand,LowJab\n");
    cr_assert_eq(rbk_dictionary_names(&table.actions).count, 2);
}

Test(table, notation_stays_apart) {
    read_alone("context,action\nlead -1,f+b\nlead 1,f+B\n");
    cr_assert_str_eq(played(), "f+b f+B |");
    cr_assert_eq(rbk_dictionary_names(&table.contexts).count, 2);
    must_hold(warnings(), "a.csv:3: the action 'f+B'");
    must_hold(warnings(), "count as two");

    read_alone("action\n5A\n\xef\xbc\x95\xef\xbc\xa1\n");
    cr_assert_str_eq(played(), "5A 5A |");
}

Test(table, a_copy_counts_once_however_it_was_saved) {
    read_alone("session,frame,action\na,1,x\na,2,y\n");
    add("b.csv", "action;session;frame\r\nx;a;1\r\ny;a;2\r\n");
    cr_assert_str_eq(played(), "x y |");
    must_hold(warnings(), "b.csv: its rows are a copy of those in a.csv");
}

Test(table, a_long_session_in_two_files_counts_once) {
    const char *rows = "session,action\nbrief,x\n";
    for (int32_t i = 0; i < 10; i++)
        rows = text_of("%slong,%d\n", rows, i);
    read_alone(rows);
    add("all.csv", text_of("%snew,y\n", rows));
    cr_assert_str_eq(played(), "x |0 1 2 3 4 5 6 7 8 9 |x |y |");
    must_hold(warnings(), "all.csv: the session 'long' is a copy of one in a.csv");
}

Test(table, rows_pasted_twice_count_once_and_a_few_repeats_all_count) {
    read_alone("frame,action\n1,x\n2,y\n1,x\n2,y\n");
    cr_assert_str_eq(played(), "x y |");
    must_hold(warnings(), "a.csv:4: the table repeats itself");

    read_alone("frame,action\n1,x\n1,x\n2,y\n");
    cr_assert_str_eq(played(), "x x y |");
    must_hold(warnings(), "a.csv:3: this row repeats");
}

Test(table, a_row_that_lacks_what_the_others_have_is_named) {
    read_alone("action,session,frame\nx,a,5\ny,,6\nTotal,,\n");
    cr_assert_str_eq(played(), "x |y Total |");
    must_hold(warnings(), "a.csv:3: the row has no session");
    must_hold(warnings(), "a.csv:4: the row has no frame");
    must_hold(warnings(), "a.csv:4: this row counts as an action; delete it if it is a total");
}

Test(table, a_column_that_is_nearly_named_is_reported) {
    read_alone("Frames of my game\nSession ID,frame,frames_late,action\na,1,0,x\n");
    cr_assert_str_eq(warnings(), "a.csv:2: the column 'Session ID' is not read; name it 'session' if it is that\n");
}

Test(table, a_second_header_and_a_markdown_fence_are_no_actions) {
    read_alone("```csv\ncontext,action\n0,x\ncontext,action\n0,y\n```\n");
    cr_assert_str_eq(played(), "x y |");
    read_alone("```\naction\nx\naction\n```");
    cr_assert_str_eq(played(), "x action |");
    must_hold(warnings(), "a.csv:4: 'action' counts as an action");
}

Test(table, predict_scores_a_sorted_table_as_the_original_and_warns) {
    shell_exits(0,
                "runback record --p1 persona:switcher --p2 adaptive -o a.rbk && runback export a.rbk --actions > a.csv"
                " && (head -1 a.csv; tail -n +2 a.csv | sort -t, -k5,5) > b.csv");
    const json_t *sorted = shell_json(0, "runback predict b.csv --ai adaptive --json");
    const json_t *plain = predict_row("a.csv", "adaptive");
    cr_assert_eq(get_estimate(result_row(sorted, "adaptive", NULL), "log_loss_bits").value,
                 get_estimate(plain, "log_loss_bits").value);
    must_hold(json_string_value(get_item(sorted, "warnings", 0)), "sorted by frame");
}
