/* Building a user's C AI into a page. own_ai.test.mjs plays the result. */
#include "support.h"

#include <string.h>

static void enter(void) {
    scratch_enter();
    write_text("ai.c", read_text(source_path("docs/examples/c_ai/counter.c")));
    shell_exits(0, "mkdir temporary");
}

TestSuite(page_plugins, .init = enter, .fini = scratch_leave);

static void edit(const char *old, const char *new) {
    write_text("ai.c", replaced(read_text("ai.c"), old, new));
}

static const char *refusal(const char *spec) {
    const char *message = shell_exits(2, "TMPDIR=temporary runback play --vs '%s' --html page.html", spec).err;
    shell_exits(0, "test ! -e page.html && rmdir temporary && mkdir temporary");
    return message;
}

Test(page_plugins, any_name_builds_and_leaves_nothing_behind) {
    edit("#include", "#include <runback/runback.h>\n#include");
    shell_exits(0, "mv ai.c './-a \"b\" é.c'");
    shell_exits(0, "TMPDIR=temporary runback play --vs 'plugin:-a \"b\" é.c' --html page.html && rmdir temporary");
    cr_assert_null(strstr(read_text("page.html"), "rbk_agent_plugin"));
}

Test(page_plugins, a_compile_error_has_its_place) {
    write_text("ai.c", "int fine;\nint broken = missing;\n");
    must_hold(refusal("plugin:ai.c"), "cannot build ai.c into the page: ai.c:2:14: error: use of undeclared");
}

Test(page_plugins, the_entry_must_exist) {
    edit("rbk_agent_plugin(void)", "my_table(void)");
    must_hold(refusal("plugin:ai.c"), "defines no function rbk_agent_plugin");
}

Test(page_plugins, a_call_that_a_page_lacks_is_named) {
    edit("    return &table;", "    int fork(void);\n    return table.user && fork() ? NULL : &table;");
    edit("static const rbk_agent_api table", "static rbk_agent_api table");
    must_hold(refusal("plugin:ai.c"), "undefined symbol: fork");
}

Test(page_plugins, the_agent_is_tried_before_the_page_is_written) {
    must_hold(refusal("plugin:ai.c,speed=3"), "speed");
}

Test(page_plugins, the_wrong_kind_of_file_is_explained) {
    must_hold(refusal("plugin:ai.so"), "name its C source");
    must_hold(refusal("plugin:gone.c"), "gone.c: cannot open it");
    must_hold(shell_exits(2, "runback record --p1 plugin:ai.c --p2 idle -o a.rbk").err, "only a page takes C source");
}

Test(page_plugins, a_missing_compiler_is_named) {
    const char *message =
        shell_exits(2, "PATH=temporary '%s' play --vs plugin:ai.c --html page.html", RUNBACK_PROGRAM).err;
    must_hold(message, "install clang, lld, wasi-libc");
    must_hold(message, "there is no clang on the PATH");
}

Test(page_plugins, licences_travel_with_the_page) {
    shell_exits(0, "runback play --vs adaptive --html page.html");
    const char *page = read_text("page.html");
    const char *holders[] = {"Vitaly Puzrin", "Mark Adler",  "FURUHASHI",
                             "Yann Collet",   "Rich Felker", "Apache License"};
    for (int32_t i = 0; i < RBK_COUNT(holders); i++)
        cr_assert(strstr(page, holders[i]), "%s is not in the page", holders[i]);
}
