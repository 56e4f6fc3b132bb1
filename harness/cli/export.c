#include "cli/cli.h"

#include "import/slippi.h"
#include "reports/csv.h"

#include <stdio.h>

static void add_frame_header(const rbk_game_info *info, rbk_buffer *out) {
    rbk_buffer_print(out, "frame");
    for (int32_t seat = 0; seat < rbk_seat_count(info); seat++)
        rbk_buffer_print(out, ",p%d.input", seat + 1);
    for (int32_t i = 0; i < info->state.count; i++) {
        rbk_buffer_add(out, ",", 1);
        csv_add_text(out, info->state.items[i].name);
    }
    rbk_buffer_add(out, "\n", 1);
}

static void add_frame(const rbk_game_info *info, const rbk_frame *frame, rbk_buffer *out) {
    rbk_buffer buttons = {0};
    rbk_buffer_print(out, "%d", frame->number);
    for (int32_t seat = 0; seat < rbk_seat_count(info); seat++) {
        rbk_buffer_cut(&buttons, 0);
        if (frame->inputs[seat])
            rbk_input_describe(info, frame->inputs[seat], &buttons);
        rbk_buffer_add(out, ",", 1);
        csv_add_text(out, rbk_buffer_text(&buttons));
    }
    for (int32_t i = 0; i < info->state.count; i++) {
        rbk_buffer_add(out, ",", 1);
        rbk_field_describe(&info->state.items[i], frame->state[i], out);
    }
    rbk_buffer_add(out, "\n", 1);
    rbk_buffer_free(&buttons);
}

static void add_actions(const rbk_game_info *info, const rbk_frame *frame, rbk_buffer *out) {
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        if (event->kind != RBK_EVENT_ACTION)
            continue;
        rbk_buffer_print(out, "p%d,%d,%d,", event->actor + 1, event->frame, event->context);
        csv_add_text(out, info->categories.items[event->category]);
        rbk_buffer_add(out, ",", 1);
        csv_add_text(out, info->actions.items[event->action]);
        rbk_buffer_add(out, "\n", 1);
    }
}

static rbk_status export_rows(invocation *call, loaded_recording *recording, bool frames, rbk_error *error) {
    enum { BATCH_BYTES = 1 << 16 };
    RBK_TRY(recording_load(recording, call->words.items[0], call->offered, frames, error));
    const rbk_game_info *info = &recording->header->info;
    rbk_buffer *out = &call->output;
    if (frames) {
        RBK_TRY(recording_need_states(recording, error));
        add_frame_header(info, out);
    } else {
        rbk_buffer_print(out, "session,frame,context,category,action\n");
    }
    for (const rbk_stored_frame *stored; !ferror(stdout) && (stored = rbk_reader_next(recording->reader));) {
        (frames ? add_frame : add_actions)(info, &stored->frame, out);
        if (out->size > BATCH_BYTES) {
            fwrite(out->data, 1, out->size, stdout);
            rbk_buffer_cut(out, 0);
        }
    }
    if (!ferror(stdout))
        note_ending(call, rbk_reader_ending(recording->reader));
    return RBK_OK;
}

static rbk_status run(invocation *call, rbk_error *error) {
    if (flag_given(call, "--frames") == flag_given(call, "--actions"))
        return rbk_fail(error, RBK_ERROR_USAGE, "choose one of --frames and --actions");
    if (flag_given(call, "--actions") && rbk_slippi_named(call->words.items[0]))
        return slippi_export(call, error);
    loaded_recording recording = {0};
    rbk_status status = export_rows(call, &recording, flag_given(call, "--frames"), error);
    recording_unload(&recording);
    return status;
}

const command export_command = {
    .name = "export",
    .usage = "FILE --frames|--actions",
    .summary = "write a recording as CSV on standard output",
    .example = "fight.rbk --actions > attacks.csv",
    .flags = "--game --frames --actions",
    .least_words = 1,
    .most_words = 1,
    .run = run,
};
