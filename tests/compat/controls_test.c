/* The controls that 0.2.0 saved. This needs the window's names for keys. */
#include "support.h"

#include "view/play/controls.h"

#include <stdlib.h>
#include <unistd.h>

TestSuite(compat_controls, IN_SCRATCH);

Test(compat_controls, saved_controls_load_with_nothing_dropped) {
    const char *kept = source_path("tests/compat/2/controls.ini");
    shell_exits(0, "mkdir runback && cp '%s' runback", kept);
    setenv("XDG_CONFIG_HOME", keep_reachable(getcwd(NULL, 0)), true);
    controls loaded = {.scheme = scheme_of_duel()};
    must(bindings_load(&loaded, &error));
    cr_assert_str_eq(binding_name(FIRST_KEYS, loaded.bindings[FIRST_KEYS][CONTROL_PUNCH]), "K");

    must(bindings_save(&loaded, &error));
    cr_assert_str_eq(read_text("runback/controls.ini"), read_text(kept));
}
