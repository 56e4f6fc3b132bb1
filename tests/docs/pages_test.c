/* The pages' links and flags. Their commands need an installed Runback, so the install test runs those. */
#include "support.h"

Test(pages, every_link_and_anchor_resolves) {
    shell_exits(0, "python3 '%s' links", source_path("tests/docs/pages.py"));
}

Test(pages, every_command_and_flag_exists) {
    shell_exits(0, "python3 '%s' commands '%s'", source_path("tests/docs/pages.py"), RUNBACK_PROGRAM);
}
