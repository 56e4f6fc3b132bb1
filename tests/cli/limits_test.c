/* Input past each limit of docs/reference/limits.md is refused, with its place and its cause. past_limits.py has the
 * cases. */
#include "support.h"

#include <unistd.h>

TestSuite(limits, IN_SCRATCH);

static void must_be_refused(const char *group) {
    const char *listing = shell_exits(0, "python3 '%s' %s", source_path("tests/cli/past_limits.py"), group).out;
    json_t *cases = json_loads(listing, 0, NULL);
    cr_assert_gt(json_array_size(cases), 0);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const char *command = NULL, *place = NULL, *cause = NULL;
        int code = 0;
        cr_assert_eq(json_unpack(json_array_get(cases, i), "[siss]", &command, &code, &place, &cause), 0);
        outcome run = shell_exits(code, "%s", command);
        const char *said = text_of("%s%s", run.err, run.out);
        must_hold(said, place);
        must_hold(said, cause);
        cr_assert(access("new.rbk", F_OK) != 0, "`%s` left a recording", command);
    }
    json_decref(cases);
}

Test(limits, of_recordings) {
    must_be_refused("recordings");
}

Test(limits, of_scripts_and_definitions) {
    must_be_refused("definitions");
}

Test(limits, of_tables_and_slippi_files) {
    must_be_refused("tables");
}

Test(limits, of_memories_and_children) {
    must_be_refused("agents");
}

Test(limits, of_json) {
    must_be_refused("json_files");
}
