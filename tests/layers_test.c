/* The build's check of which folder may use which, on a small tree of its own. */
#include "support.h"

TestSuite(layers, IN_SCRATCH);

/* What the check says once the file holds this line. */
static const char *check_with(int code, const char *path, const char *line) {
    shell_exits(0, "rm -rf harness ai && mkdir -p ai harness/core harness/platform harness/run harness/view/sdl "
                   "harness/view/scene harness/new && touch harness/core/early.h harness/run/late.h");
    write_text(path, line);
    return shell_exits(code, "python3 %s . nm", source_path("harness/check_layers.py")).err;
}

Test(layers, what_is_allowed_passes) {
    cr_assert_str_empty(check_with(0, "harness/run/a.c", "#include \"core/early.h\""));
    cr_assert_str_empty(check_with(0, "harness/platform/a.c", "#include <unistd.h>"));
    cr_assert_str_empty(check_with(0, "harness/view/sdl/a.c", "#include <SDL.h>"));
}

Test(layers, a_forbidden_include_is_named_with_its_line) {
    must_hold(check_with(1, "harness/core/a.c", "\n#include \"run/late.h\""),
              "harness/core/a.c:2: run/late.h: core/ may not use run/");
    must_hold(check_with(1, "harness/core/a.c", "#include \"../run/late.h\""), "core/ may not use run/");
    must_hold(check_with(1, "ai/a.c", "#include \"core/early.h\""), "only the public headers");
    must_hold(check_with(1, "harness/run/a.h", "#include <sys/stat.h>"), "only platform/ may include");
    must_hold(check_with(1, "harness/view/scene/a.c", "#include <SDL.h>"), "only view/sdl/ may include SDL");
    must_hold(check_with(1, "harness/new/a.c", ""), "no place in ORDER");
}

Test(layers, a_forbidden_call_is_found_in_the_objects) {
    write_text("early.c", "int late(void), remove(const char *); int early(void) { return late() + remove(\"x\"); }");
    write_text("late.c", "int late(void) { return 1; }");
    shell_exits(0, "cc -c early.c late.c && ar rc early.a early.o && ar rc late.a late.o");
    const char *check = text_of("python3 %s . nm", source_path("harness/check_layers.py"));
    const char *faults = shell_exits(1, "%s core=early.a run=late.a", check).err;
    must_hold(faults, "early.o: late: core/ may not use run/");
    must_hold(faults, "early.o: remove: only platform/ may call the system");
    shell_exits(0, "%s platform=early.a core=late.a", check);
}
