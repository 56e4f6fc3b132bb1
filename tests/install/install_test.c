/* Runback as somebody without a checkout has it. It is all one test, so that it takes one build. */
#include "support.h"

#include <string.h>

TestSuite(install, IN_SCRATCH);

#define INSTALLED                                                                            \
    "set -e; export PREFIX=\"$PWD/prefix\"\n"                                                \
    "export PATH=\"$PREFIX/bin:/usr/bin:$PATH\" PKG_CONFIG_PATH=\"$PREFIX/lib/pkgconfig\"\n" \
    "export LD_LIBRARY_PATH=\"$PREFIX/lib\"\n"

static const char program[] = "#include <runback/runback.h>\n"
                              "int main(void) {\n"
                              "    const rbk_game_api *duel;\n"
                              "    rbk_error error;\n"
                              "    return rbk_game_find(\"duel\", 0, &duel, &error);\n"
                              "}\n";

/* Lightly optimised: the pages play enough fights to repay the longer build. */
static void install(void) {
    shell_exits(0,
                "meson setup build '%s' --prefix \"$PWD/prefix\" --libdir lib --buildtype plain -Doptimization=1 "
                "-Dtests=disabled -Dwindow=disabled >log && "
                "meson install -C build >log && rm -r build || { tail -n 30 log; exit 1; }",
                SOURCE_ROOT);
}

static void check_program(void) {
    shell_exits(0, "mkdir moved && cp prefix/bin/runback moved && moved/runback record --p1 "
                   "plugin:prefix/lib/runback/adaptive.so --p2 persona:poker -o moved/a.rbk");
    cr_assert_null(strstr(shell_exits(0, "readelf -d moved/runback").out, "librunback"));
}

static void check_symbols(void) {
    must_hold(shell_exits(0, "readelf -d prefix/lib/librunback.so").out, "[librunback.so.0]");
    const char *exported = shell_exits(0, "nm -D --defined-only prefix/lib/librunback.so | cut -d' ' -f3 | sort").out;
    /* A plugin defines its own entry. */
    const char *declared = shell_exits(0, "cat prefix/include/runback/*.h | grep '^RBK_API' | cut -d'(' -f1 | "
                                          "grep -o 'rbk_[a-z0-9_]*$' | grep -v '_plugin$' | sort")
                               .out;
    cr_assert_str_eq(exported, declared);
    outcome strays = shell("nm -g --defined-only prefix/lib/librunback.a | grep ' [A-Z] ' | grep -v ' rbk_'");
    cr_assert_str_empty(strays.out, "these could clash with a game's own names:\n%s", strays.out);
}

static void check_headers(void) {
    shell_exits(0, INSTALLED "flags=\"-Wall -Wextra -pedantic -Werror -fsyntax-only $(pkg-config --cflags runback)\"\n"
                             "for name in $(ls prefix/include/runback); do\n"
                             "    echo \"#include <runback/$name>\" >alone.c\n"
                             "    cc -std=c11 $flags alone.c\n"
                             "    g++ -std=c++17 $flags -x c++ alone.c\n"
                             "    [ $name = runback.h ] || grep -qFf alone.c prefix/include/runback/runback.h ||\n"
                             "        { echo runback.h lacks $name; exit 1; }\n"
                             "done");
}

static void check_linking(void) {
    write_text("main.c", program);
    shell_exits(0, INSTALLED "g++ -x c++ main.c $(pkg-config --cflags --libs runback) -o shared; ./shared");
    shell_exits(0, INSTALLED "cc -static main.c $(pkg-config --static --cflags --libs runback) -o static; ./static");
}

static void check_subproject(void) {
    shell_exits(0, "mkdir -p game/subprojects && ln -s '%s' game/subprojects/runback", SOURCE_ROOT);
    write_text("game/main.c", program);
    write_text("game/meson.build", "project('game', 'c')\n"
                                   "executable('game', 'main.c', dependencies: dependency('runback'))\n");
    shell_exits(0, "cd game && meson setup build --force-fallback-for runback >log || { tail -n 30 log; exit 1; }");
    const char *rules = read_text("game/build/build.ninja");
    cr_assert(!strstr(rules, "runback-tests") && !strstr(rules, "SDL2"));
    const char *command = shell_exits(0, "ninja -C game/build -t commands game.p/main.c.o").out;
    cr_assert(!strstr(command, "_GNU_SOURCE") && !strstr(command, "-Wconversion"), "%s", command);
    shell_exits(0, "ninja -C game/build game.p/main.c.o");
}

static void follow_pages(void) {
    shell_exits(0, INSTALLED "python3 '%s' run '%s'", source_path("tests/docs/pages.py"), RUNBACK_PROGRAM);
}

Test(install, works_from_outside_the_tree_as_the_docs_say) {
    install();
    check_program();
    check_symbols();
    check_headers();
    check_linking();
    check_subproject();
    follow_pages();
}
