/* `runback serve` as playtesters' browsers meet it. cases.py has the cases. */
#include "support.h"

TestSuite(serve, IN_SCRATCH);

static void must_pass(const char *name) {
    shell_exits(0, "/usr/bin/python3 -B '%s' %s", source_path("tests/serve/cases.py"), name);
}

Test(serve, fifty_playtesters_lose_nothing_when_the_server_is_killed) {
    must_pass("fifty_playtesters");
}

Test(serve, keys_guard_every_address) {
    must_pass("keys");
}

Test(serve, uploads_over_a_limit_are_refused) {
    must_pass("limits");
}

Test(serve, altered_and_foreign_uploads_are_refused) {
    must_pass("altered");
}

Test(serve, only_a_longer_upload_replaces_an_earlier_one) {
    must_pass("replacing");
}

Test(serve, the_order_makes_up_for_people_who_leave) {
    must_pass("leavers");
}

Test(serve, names_stay_text) {
    must_pass("names");
}

Test(serve, a_folder_has_one_server_and_one_playtest) {
    must_pass("folder");
}

Test(serve, an_open_playtest_takes_the_players_picks) {
    must_pass("open_playtest");
}
