/* Plugins share no code or data by accident. */
#include "support.h"

#define ORIGIN "-Wl,-rpath,'$ORIGIN'"
#define OLD_AND_NEW "runback record --p1 plugin:old/ai.so,want=1 --p2 plugin:new/ai.so,want=2 --max-frames 5 -o a.rbk"

/* It fails unless `value()` gives the option `want`, which it also keeps in the global `wanted`. */
static const char agent[] =
    "#include <runback/agent.h>\n"
    "#include <stdlib.h>\n"
    "int value(void), wanted;\n"
    "static int want(const rbk_agent_config *config) { return atoi(rbk_option_text(config->options, \"want\")); }\n"
    "static rbk_status begin(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {\n"
    "    wanted = want(*shared = (void *)config);\n"
    "    return RBK_OK;\n"
    "}\n"
    "static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {\n"
    "    return value() == want(self) ? RBK_OK : rbk_fail(error, RBK_ERROR_AGENT, \"got %d\", value());\n"
    "}\n"
    "const rbk_agent_api *rbk_agent_plugin(void) {\n"
    "    static const rbk_agent_api table = {.size = sizeof table, .version = RBK_AGENT_VERSION, .name = \"probe\",\n"
    "                                        .options = \"want\", .open = begin, .act = act};\n"
    "    return &table;\n"
    "}\n";

static void begin(void) {
    scratch_enter();
    write_text("agent.c", agent);
    write_text("value.c", "int value(void) { return VALUE; }\n");
    shell_exits(0, "mkdir old new && cc -c -fPIC -I'%s' agent.c", source_path("harness/include"));
}

TestSuite(plugin_isolation, .init = begin, .fini = scratch_leave);

/* Links the file in old/ with VALUE 1, and in new/ with VALUE 2. */
static void build_both(const char *file, const char *arguments) {
    shell_exits(
        0, "(cd old && cc -shared -fPIC -DVALUE=1 -o %s -L. %s) && cd new && cc -shared -fPIC -DVALUE=2 -o %s -L. %s",
        file, arguments, file, arguments);
}

Test(plugin_isolation, cxx_constants_and_statics_are_each_builds_own_and_exceptions_work) {
    write_text("value.cpp", "struct tuning { static constexpr int table[1] = {VALUE}; };\n"
                            "inline int &kept() { static int number = VALUE; return number; }\n"
                            "thread_local int place;\n"
                            "extern \"C\" int value() {\n"
                            "    try { throw tuning::table[place]; } catch (int n) { return n == kept() ? n : 0; }\n"
                            "}\n");
    build_both("ai.so", "../agent.o -std=c++17 ../value.cpp -lstdc++");
    shell_exits(0, OLD_AND_NEW);
}

Test(plugin_isolation, libraries_of_one_name_are_each_builds_own_at_any_depth) {
    write_text("deep.c", "static int number;\n"
                         "__attribute__((constructor)) static void set(void) { number = VALUE; }\n"
                         "int deep(void) { return number; }\n");
    write_text("brain.c", "int deep(void);\n"
                          "static int number;\n"
                          "__attribute__((constructor)) static void set(void) { number = deep(); }\n"
                          "int value(void) { return number; }\n");
    build_both("libdeep.so", "../deep.c -Wl,-soname,libdeep.so,--default-symver");
    build_both("libbrain.so", "../brain.c -ldeep -Wl,-soname,libbrain.so");
    build_both("ai.so", "../agent.o -lbrain -Wl,--disable-new-dtags " ORIGIN);
    shell_exits(0, OLD_AND_NEW);

    build_both("libbrain.so", "../brain.c -ldeep " ORIGIN);
    build_both("ai.so", "../agent.o -lbrain -Wl,-rpath,\"$PWD\"");
    shell_exits(0, OLD_AND_NEW " --force");
}

Test(plugin_isolation, each_set_of_options_has_its_own_globals_on_every_thread) {
    write_text("brain.c", "extern int wanted;\nint value(void) { return wanted; }\n");
    build_both("libbrain.so", "../brain.c");
    build_both("ai.so", "../agent.o -lbrain " ORIGIN);
    shell_exits(0, "runback compare plugin:old/ai.so,want=1 plugin:old/ai.so,want=2 --vs plugin:old/ai.so,want=3 "
                   "--seeds 4 -j3");
}

Test(plugin_isolation, the_programs_libraries_replace_no_function_or_variable) {
    write_text("brain.c", "int optind = VALUE;\nint crc32(void) { return optind; }\n");
    write_text("value.c", "int crc32(void);\nint value(void) { return crc32(); }\n");
    build_both("libbrain.so", "-w ../brain.c");
    build_both("ai.so", "../agent.o ../value.c -lbrain " ORIGIN);
    shell_exits(0, OLD_AND_NEW);
}

Test(plugin_isolation, a_game_keeps_its_own_functions) {
    const char *game = read_text(source_path("docs/examples/rps/rps.c"));
    write_text("game.c", replaced(game, "(void)game, (void)seed;", "if (crc32(0, 0, 0) != 5) abort();"));
    write_text("own.h", "#include <stdlib.h>\nlong crc32(long a, long b, long c) { return 5; }\n");
    shell_exits(0, "cc -shared -fPIC -include own.h -I'%s' game.c -o game.so", source_path("harness/include"));
    shell_exits(0, "runback record --game game.so --p1 random --p2 random -o a.rbk");
}

Test(plugin_isolation, a_copy_finds_the_files_beside_the_real_one_even_in_a_constructor) {
    write_text("value.c", "#include <dlfcn.h>\n#include <stdio.h>\n"
                          "static int number;\n"
                          "int crc32;\n"
                          "__attribute__((constructor)) static void set(void) {\n"
                          "    Dl_info own;\n"
                          "    char path[4096];\n"
                          "    dladdr(&number, &own);\n"
                          "    sprintf(path, \"%s.txt\", own.dli_fname);\n"
                          "    FILE *file = fopen(path, \"r\");\n"
                          "    fscanf(file, \"%d\", &number);\n"
                          "    fclose(file);\n"
                          "}\n"
                          "int value(void) { return number; }\n");
    write_text("old/ai.so.txt", "1");
    write_text("new/ai.so.txt", "2");
    build_both("ai.so", "-D_GNU_SOURCE ../agent.o ../value.c -ldl");
    shell_exits(0, OLD_AND_NEW);
}

Test(plugin_isolation, two_builds_that_would_run_one_library_are_refused) {
    build_both("libbrain.so", "../value.c");
    build_both("ai.so", "../agent.o -lbrain " ORIGIN);
    const char *said = shell_exits(2, "export LD_LIBRARY_PATH=old; " OLD_AND_NEW).err;
    must_hold(said, "would both run old/libbrain.so");
    must_hold(said, "LD_LIBRARY_PATH");

    shell_exits(0, "cc -shared agent.o -Lnew -lbrain -o new/ai.so");
    must_hold(shell_exits(2, OLD_AND_NEW).err, "doesn't say where its libbrain.so is");

    build_both("ai.so", "../agent.o -lbrain -Wl,-rpath,\"$PWD/../new\"");
    must_hold(shell_exits(2, OLD_AND_NEW).err, "old/libbrain.so; link each");
}

Test(plugin_isolation, a_copy_that_cannot_load_is_named_by_its_real_path) {
    write_text("value.c", "int crc32;\n");
    build_both("ai.so", "../agent.o ../value.c");
    must_hold(shell_exits(2, OLD_AND_NEW).err, "/old/ai.so: undefined symbol: value");
}

Test(plugin_isolation, the_portable_loader_keeps_requests_apart_and_leaves_no_file) {
    const char *loader = "mkdir tmp; TMPDIR=tmp " TEST_PLUGINS "/portable_loader";
    cr_assert_str_eq(shell_exits(0, "%s " TEST_PLUGINS "/crasher.so && rmdir tmp", loader).out, "0 1 0 3 4 3 other\n");
    write_text("text.so", "not a library");
    must_hold(shell_exits(1, "%s text.so", loader).err, "text.so: cannot load it");
}
