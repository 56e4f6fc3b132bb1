/* The fights in a report's page. tests/web/watch.test.mjs plays them. */
#include "support.h"

#include "reports/fights.h"
#include "web/assets.h"

#include <string.h>

TestSuite(report_fights, IN_SCRATCH);

#define GATE "runback gate --ai random --baseline adaptive --vs persona:jumper --set round_seconds=20 --max-seeds 32 "

static bool has_viewer(void) {
    return web_check_built(&(rbk_error){0}) == RBK_OK;
}

static void record(const char *path, int32_t seed) {
    shell_exits(0, "runback record --p1 random --p2 adaptive --max-frames 900 --seed %d --force -o %s", seed, path);
}

/* Its "picture" is the frame's number. */
static rbk_status draw(void *user, const shown_fight *fight, const char *png, rbk_error *error) {
    (void)user, (void)error;
    write_text(png, text_of("%d", fight->recordings[0].frame));
    return RBK_OK;
}

static const char *page_of(const char *path, int32_t frame, fight_options options) {
    document doc = {.title = "", .verdict = ""};
    document_add_fight(&doc, (shown_fight){.recordings = {{path, "", frame}}, .count = 1, .label = "<it>"});
    must(document_include_fights(&doc, &options, "out", &error));
    rbk_buffer html = {0};
    document_to_page(&doc, &html);
    const char *page = text_of("%s", rbk_buffer_text(&html));
    rbk_buffer_free(&html);
    document_free(&doc);
    return page;
}

Test(report_fights, are_pictures_without_the_viewer_and_nothing_without_the_window) {
    record("a.rbk", 1);
    const char *page = page_of("a.rbk", 123, (fight_options){.draw = draw});
    must_hold(page, "<img src=\"data:image/png;base64,MTIz\" alt=\"One frame of &lt;it&gt;\">");
    cr_assert_null(strstr(page, "script"));

    page_of("a.rbk", RBK_NOBODY, (fight_options){.draw = draw});
    cr_assert_gt(strtol(read_text("out/fight-1.png"), NULL, 10), 0, "a whole fight is shown by its first hit");
    cr_assert_null(strstr(page_of("a.rbk", 123, (fight_options){0}), "<figure"));
}

Test(report_fights, take_in_no_file_but_a_recording_of_modest_size) {
    write_text("notes.txt", "private");
    const char *page = page_of("notes.txt", 1, (fight_options){.has_viewer = true});
    must_hold(page, "can't show this fight: notes.txt");
    cr_assert_null(strstr(page, "<script"));

    record("a.rbk", 1);
    shell_exits(0, "truncate -s 5M a.rbk");
    must_hold(page_of("a.rbk", 1, (fight_options){.has_viewer = true}), "at most 4 MiB of fights");
}

Test(report_fights, are_redrawn_while_they_are_there_and_the_same) {
    shell_exits(1, GATE "--out first");
    const char *page = read_text("first/index.html");
    cr_assert_null(strstr(page, "can't show"));
    if (has_viewer())
        cr_assert_geq(occurrences(page, "data-fight=\""), 2);

    shell_exits(0, "mv first moved && runback report moved/results.json --out again");
    shell_exits(0, "cmp moved/index.html again/index.html");

    record("moved/reason-1.rbk", 7);
    shell_exits(0, "mv moved first && rm first/worst-fight.rbk");
    outcome redrawn = shell_exits(0, "runback report first/results.json --out again");
    const char *notes[] = {"first/reason-1.rbk has changed since these results", "first/worst-fight.rbk is not there"};
    for (int32_t i = 0; i < RBK_COUNT(notes); i++) {
        must_hold(redrawn.err, notes[i]);
        must_hold(read_text("again/index.html"), notes[i]);
    }
}

Test(report_fights, may_be_in_a_zip) {
    shell_exits(0, "python3 -m zipfile -c a.zip '%s'", source_path("tests/data/must-fail.rbk"));
    shell_exits(1, "runback gate a.zip --ai adaptive --baseline random --out out");
    const char *page = read_text("out/index.html");
    must_hold(page, "runback watch a.zip/must-fail.rbk");
    cr_assert_null(strstr(page, "can't show"));
    if (has_viewer())
        must_hold(page, "[\"1.rbk\",\"H4sI"); /* gzip's signature, not the zip's */
}

Test(report_fights, a_page_of_its_own_is_checked_before_it_is_written) {
    record("a.rbk", 1);
    if (!has_viewer()) {
        must_hold(shell_exits(2, "runback watch a.rbk --html a.html").err, "built without");
        return;
    }
    must_hold(shell_exits(2, "runback watch a.rbk --frame 901 --html a.html").err, "no frame 901");
    must_hold(shell_exits(2, "runback watch a.rbk a.rbk --frame 1 --frame 901 --html a.html").err, "no frame 901");
    must_hold(shell_exits(2, "runback watch a.rbk --seat 3 --html a.html").err, "no seat 3");
    must_hold(shell_exits(2, "runback watch a.rbk --png a.png --html a.html").err, "give one of them");
    must_hold(shell_exits(2, "runback watch a.rbk --html a.rbk").err, "--force");
    shell_exits(0, "test ! -e a.html && runback verify a.rbk");

    shell_exits(1, "head -c -50 a.rbk > cut.rbk && runback watch cut.rbk --html a.html");
    must_hold(read_text("a.html"), "<title>Runback: cut.rbk</title>");
}
