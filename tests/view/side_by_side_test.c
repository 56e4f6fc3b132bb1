/* `watch A B`. */
#include "support.h"

#include "view/watch/viewer.h"

TestSuite(side_by_side, IN_SCRATCH);

/* Side 2 kicks on frame 11, and holds `locked` during that kick. On frame 101 it starts to hold `later`. */
static void record(const char *path, const char *locked, const char *later, const char *flags) {
    write_text("p2.inputs", text_of("10\n1 kick\n3 %s\n86\n20 %s\n900\n", locked, later));
    shell_exits(0, "runback record --p1 idle --p2 script:p2.inputs --max-frames 300 -o %s %s", path, flags);
}

static const char *watch(int code, const char *arguments) {
    outcome done = shell_exits(code, "runback watch %s --png a.png", arguments);
    return text_of("%s%s", done.out, done.err);
}

static void open_pair(viewer *self, const char *first, const char *second, int32_t first_frame, int32_t second_frame) {
    watch_config config = {{(const char *[]){first, second}, 2}, {first_frame, second_frame}, .seat = RBK_NOBODY};
    must(viewer_open(self, &config, &error));
}

static void press(viewer *self, int32_t key) {
    viewer_handle(self, &(input_event){.kind = INPUT_KEY, .label = key, .down = true});
}

static void assert_frames(const viewer *self, int32_t first, int32_t second) {
    cr_assert_eq(self->panes[0].playback.frame.number, first);
    cr_assert_eq(self->panes[1].playback.frame.number, second);
}

Test(side_by_side, they_part_where_the_fight_does_and_a_key_goes_there) {
    record("a.rbk", "", "forward", "");
    record("b.rbk", "punch", "back", "--lean");
    must_hold(watch(0, "a.rbk b.rbk"), "They part on frame 101.");
    shell_exits(0, "runback watch a.rbk b.rbk --frame 101 --png b.png && cmp a.png b.png");
    shell_exits(0, "runback watch a.rbk b.rbk --frame 101 --frame 110 --png b.png && ! cmp -s a.png b.png");

    viewer pair;
    open_pair(&pair, "a.rbk", "b.rbk", RBK_NOBODY, RBK_NOBODY);
    assert_frames(&pair, 0, 0);
    press(&pair, KEY_D);
    assert_frames(&pair, 101, 101);
    cr_assert(pair.paused);
    viewer_close(&pair);
}

Test(side_by_side, two_frames_keep_their_distance_past_either_end) {
    record("a.rbk", "", "forward", "");
    viewer pair;
    open_pair(&pair, "a.rbk", "a.rbk", 20, 50);
    assert_frames(&pair, 20, 50);
    viewer_advance(&pair);
    assert_frames(&pair, 21, 51);
    press(&pair, KEY_HOME);
    cr_assert(!viewer_has_frame(&pair, &pair.panes[0]) && viewer_has_frame(&pair, &pair.panes[1]));
    press(&pair, KEY_END);
    cr_assert(viewer_has_frame(&pair, &pair.panes[0]) && !viewer_has_frame(&pair, &pair.panes[1]));
    press(&pair, KEY_D);
    assert_frames(&pair, 20, 50);
    viewer_close(&pair);

    must_hold(watch(2, "a.rbk a.rbk --frame 1 --frame 301"), "no frame 301");
    must_hold(watch(2, "a.rbk a.rbk --frame x --frame 1"), "--frame");
    must_hold(watch(2, "a.rbk a.rbk --frame 1 --frame 2 --frame 3"), "3 times");
}

Test(side_by_side, it_says_how_unlike_recordings_compare) {
    record("a.rbk", "", "forward", "");
    record("locked.rbk", "punch", "forward", "");
    record("short.rbk", "", "forward", "--max-frames 200");
    record("seed.rbk", "", "forward", "--seed 2");
    shell_exits(0, "runback record --game brawl --set battle=skirmish --p1 idle --p2 idle --max-frames 9 -o brawl.rbk");
    must_hold(watch(0, "a.rbk locked.rbk"), "The same fight throughout");
    must_hold(watch(0, "a.rbk short.rbk --frame 250"), "until B ends, on frame 200");
    must_hold(watch(0, "a.rbk seed.rbk"), "their seeds differ");
    must_hold(watch(0, "brawl.rbk a.rbk"), "different games");
    must_hold(watch(2, "a.rbk absent.rbk"), "absent.rbk");
    shell_exits(0, "head -c -9 a.rbk >cut.rbk");
    must_hold(watch(1, "a.rbk cut.rbk"), "cut.rbk");
}

Test(side_by_side, both_show_the_same_side_even_if_one_kept_no_thoughts_of_it) {
    shell_exits(0, "runback record --p1 adaptive --p2 adaptive:salt=1 --max-frames 99 -o a.rbk");
    shell_exits(0, "runback record --p1 idle --p2 adaptive:salt=1 --max-frames 99 -o b.rbk");
    viewer pair;
    open_pair(&pair, "a.rbk", "b.rbk", 90, 90);
    cr_assert(pair.panes[0].thought_side == 0 && pair.panes[1].thought_side == 0);
    cr_assert(pane_thoughts(&pair.panes[0], 0) && !pair.panes[1].playback.has_thoughts[0]);
    viewer_close(&pair);

    shell_exits(0, "runback record --p1 adaptive:salt=1 --p2 adaptive:salt=1 --max-frames 99 -o c.rbk");
    open_pair(&pair, "a.rbk", "c.rbk", 90, 90);
    cr_assert(pair.panes[0].thought_side == 0 && pair.panes[1].thought_side == 0);
    viewer_close(&pair);
}

Test(side_by_side, lost_frames_are_passed_over) {
    const char *path = source_path("tests/compat/1/recovered.rbk");
    viewer pair;
    open_pair(&pair, path, path, 3600, 3600);
    must_hold(pair.mark.words, "in the frames that both hold");
    viewer_advance(&pair);
    cr_assert_not(viewer_has_frame(&pair, &pair.panes[0]));
    viewer_close(&pair);
}
