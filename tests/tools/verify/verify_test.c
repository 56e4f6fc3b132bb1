/* Verify can fail: each kind of change is caught where it first shows. */
#include "support.h"

#include <string.h>

enum { FRAMES = 300, WALK_FRAME = 100, CHANGED_FRAME = 40 };

typedef enum change { NOTHING, INPUT, FIELD, FIELDS, FIGHTER } change;

TestSuite(verify, IN_SCRATCH);

/* Side 1 stands still until WALK_FRAME, and then walks. */
static const char walk_script[] = "99\n50 forward\n";

static int32_t field_index(const rbk_game_info *info, const char *name) {
    int32_t index = 0;
    must(rbk_fields_pick(info->state, name, &index, &error));
    return index;
}

static rbk_files with_faster_walk(rbk_files files) {
    static rbk_file changed[16];
    cr_assert(files.count <= RBK_COUNT(changed));
    for (int32_t i = 0; i < files.count; i++) {
        changed[i] = files.items[i];
        if (!strstr(changed[i].name, "ash"))
            continue;
        const char *text = text_of("%.*s", (int)changed[i].bytes.size, (const char *)changed[i].bytes.data);
        text = replaced(text, "\nwalk ", "\nwalk 70 20 20 # ");
        changed[i].bytes = (rbk_bytes){text, strlen(text)};
    }
    return (rbk_files){changed, files.count};
}

/* Writes changed.rbk, whose checksums and hashes are all in order. */
static void record_with_change(change what, bool lean) {
    write_text("walk.inputs", walk_script);
    shell_exits(0, "runback record --p1 script:walk.inputs --p2 idle --max-frames %d -o sound.rbk", FRAMES);
    rbk_reader *reader = NULL;
    rbk_writer *writer = NULL;
    must(rbk_reader_open("sound.rbk", &reader, &error));
    rbk_header header = *rbk_reader_header(reader);
    header.lean = lean;
    if (what == FIGHTER)
        header.files = with_faster_walk(header.files);
    int32_t state[256];
    cr_assert(header.info.state.count <= RBK_COUNT(state));
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader));) {
        if (!writer)
            must(
                rbk_writer_open(&(rbk_writer_config){.path = "changed.rbk"}, &header, stored->before, &writer, &error));
        rbk_frame frame = stored->frame;
        const rbk_input forward[] = {1, 0};
        if (frame.number == CHANGED_FRAME && what == INPUT)
            frame.inputs = forward;
        if (frame.number == CHANGED_FRAME && what == FIELD) {
            frame.state = memcpy(state, frame.state, (size_t)header.info.state.count * sizeof *state);
            state[field_index(&header.info, "p2.health")]--;
        }
        if (frame.number >= CHANGED_FRAME && what == FIELDS) {
            frame.state = memcpy(state, frame.state, (size_t)header.info.state.count * sizeof *state);
            state[field_index(&header.info, "p1.health")] -= 1;
            state[field_index(&header.info, "p2.health")] -= 2;
            state[field_index(&header.info, "p2.x")] -= 3 * (frame.number >= WALK_FRAME);
        }
        must(rbk_writer_add(writer, &frame, &error));
    }
    must(rbk_writer_finish(writer, (rbk_options){0}, NULL, &error));
    rbk_writer_close(writer);
    rbk_reader_close(reader);
}

static const rbk_game *duel;

static void step_where_moving_hurts(const void *rules, int32_t *state, const rbk_input *inputs, rbk_events *events) {
    duel->api->step(rules, state, inputs, events);
    state[field_index(duel->info, "p1.health")] -= inputs[0] != 0;
}

static void record_with_other_rule(bool lean) {
    duel = open_duel("");
    rbk_game_api api = *duel->api;
    api.step = step_where_moving_hurts;
    rbk_game game = *duel;
    game.api = &api;
    write_text("walk.inputs", walk_script);
    rbk_session *session = open_session(&game, "script:walk.inputs", "idle", 1);
    const rbk_frame *frame = rbk_session_frame(session);
    rbk_header header = rbk_header_of(&(rbk_session_config){.game = &game, .seed = 1});
    header.lean = lean;
    rbk_writer *writer = NULL;
    must(rbk_writer_open(&(rbk_writer_config){.path = "changed.rbk"}, &header, frame->state, &writer, &error));
    while (frame->number < WALK_FRAME + 30) {
        must(rbk_session_step(session, NULL, &error));
        must(rbk_writer_add(writer, frame, &error));
    }
    must(rbk_writer_finish(writer, (rbk_options){0}, NULL, &error));
    rbk_writer_close(writer);
}

static const json_t *mismatch_in(const char *path) {
    const json_t *results = shell_json(1, "runback verify '%s' --json", path);
    const json_t *file = get_item(results, "files", 0);
    cr_assert(json_is_false(json_object_get(results, "ok")) && json_is_false(json_object_get(file, "ok")));
    cr_assert(json_is_true(json_object_get(file, "complete")));
    return json_object_get(file, "mismatch");
}

static void assert_caught_at(const char *path, int32_t frame, const char *field) {
    const json_t *mismatch = mismatch_in(path);
    cr_assert_eq((int32_t)get_number(mismatch, "frame"), frame);
    cr_assert_str_eq(get_text(mismatch, "field"), field);
    cr_assert(get_number(mismatch, "recorded") != get_number(mismatch, "replayed"));
    must_hold(shell_exits(1, "runback verify '%s'", path).out, text_of("frame %d: %s", frame, field));
}

static void assert_span_holds(int32_t frame) {
    const json_t *mismatch = mismatch_in("changed.rbk");
    double first = get_number(mismatch, "frame"), last = get_number(mismatch, "last_frame");
    cr_assert(first <= frame && frame <= last && last - first < FRAMES - 1, "the span is %g to %g", first, last);
    cr_assert(json_is_null(json_object_get(mismatch, "field")));
}

Test(verify, passes_an_unchanged_rewrite) {
    record_with_change(NOTHING, false);
    must_hold(shell_exits(0, "runback verify changed.rbk").out, "300 frames replay bit for bit");
}

Test(verify, catches_a_changed_input) {
    record_with_change(INPUT, false);
    assert_caught_at("changed.rbk", CHANGED_FRAME, "p1.x");
}

Test(verify, catches_a_changed_field) {
    record_with_change(FIELD, false);
    assert_caught_at("changed.rbk", CHANGED_FRAME, "p2.health");
}

Test(verify, catches_changed_fighter_data) {
    record_with_change(FIGHTER, false);
    assert_caught_at("changed.rbk", WALK_FRAME, "p1.x");
}

Test(verify, catches_a_changed_rule) {
    record_with_other_rule(false);
    assert_caught_at("changed.rbk", WALK_FRAME, "p1.health");
}

Test(verify, places_a_changed_input_in_a_lean_file) {
    record_with_change(INPUT, true);
    assert_span_holds(CHANGED_FRAME);
}

Test(verify, places_a_changed_field_in_a_lean_file) {
    record_with_change(FIELD, true);
    assert_span_holds(CHANGED_FRAME);
}

Test(verify, places_changed_fighter_data_in_a_lean_file) {
    record_with_change(FIGHTER, true);
    assert_span_holds(WALK_FRAME);
}

Test(verify, places_a_changed_rule_in_a_lean_file) {
    record_with_other_rule(true);
    assert_span_holds(WALK_FRAME);
}

/* The file is what record_with_change(FIELD, false) writes. */
Test(verify, fails_the_recording_that_must_fail) {
    assert_caught_at(source_path("tests/data/must-fail.rbk"), CHANGED_FRAME, "p2.health");
}

Test(verify, every_field_that_differs_is_listed_where_it_first_does) {
    static const struct {
        const char *name;
        int32_t frame;
    } changed[] = {{"p1.health", CHANGED_FRAME}, {"p2.health", CHANGED_FRAME}, {"p2.x", WALK_FRAME}};
    record_with_change(FIELDS, false);
    for (int32_t all = 0; all <= 1; all++) {
        const json_t *results = shell_json(1, "runback verify changed.rbk --json %s", all ? "--all-fields" : "");
        const json_t *mismatch = json_object_get(get_item(results, "files", 0), "mismatch");
        cr_assert_str_eq(get_text(mismatch, "field"), "p1.health");
        cr_assert_eq(json_array_size(json_object_get(mismatch, "fields")), 2 + (size_t)all);
        for (int32_t i = 0; i < 2 + all; i++) {
            const json_t *field = get_item(mismatch, "fields", (size_t)i);
            cr_assert_str_eq(get_text(field, "field"), changed[i].name);
            cr_assert_eq(get_number(field, "frame"), changed[i].frame);
            cr_assert_eq(get_number(field, "replayed") - get_number(field, "recorded"), i + 1);
        }
    }
    must_hold(shell_exits(1, "runback verify changed.rbk").out, "2 fields differ on that frame; --all-fields");
    must_hold(shell_exits(1, "runback verify changed.rbk --all-fields").out, "frame 100: p2.x was recorded as");
}
