#include "cli/cli.h"

#include "reports/csv.h"

#include <inttypes.h>
#include <stdio.h>

#define ACTION_COLUMNS "session,frame,context,category,action"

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

static void add_action(const rbk_game_info *info, const rbk_event *event, rbk_buffer *out) {
    rbk_buffer_print(out, "p%d,%d,%d,", event->actor + 1, event->frame, event->context);
    csv_add_text(out, info->categories.items[event->category]);
    rbk_buffer_add(out, ",", 1);
    csv_add_text(out, info->actions.items[event->action]);
}

static void add_actions(const rbk_game_info *info, const rbk_frame *frame, rbk_buffer *out) {
    for (int32_t i = 0; i < frame->event_count; i++) {
        if (frame->events[i].kind != RBK_EVENT_ACTION)
            continue;
        add_action(info, &frame->events[i], out);
        rbk_buffer_add(out, "\n", 1);
    }
}

static void write_if_full(rbk_buffer *out) {
    enum { BATCH_BYTES = 1 << 16 };
    if (out->size > BATCH_BYTES) {
        fwrite(out->data, 1, out->size, stdout);
        rbk_buffer_cut(out, 0);
    }
}

static rbk_status export_rows(invocation *call, loaded_recording *recording, bool frames, rbk_error *error) {
    RBK_TRY(recording_load(recording, call->words.items[0], call->offered, frames, error));
    const rbk_game_info *info = &recording->header->info;
    rbk_buffer *out = &call->output;
    if (frames) {
        RBK_TRY(recording_need_states(recording, error));
        add_frame_header(info, out);
    } else {
        rbk_buffer_print(out, ACTION_COLUMNS "\n");
    }
    for (const rbk_stored_frame *stored; !ferror(stdout) && (stored = rbk_reader_next(recording->reader));) {
        (frames ? add_frame : add_actions)(info, &stored->frame, out);
        write_if_full(out);
    }
    if (!ferror(stdout))
        note_ending(call, rbk_reader_ending(recording->reader));
    return RBK_OK;
}

/* `starts` gets the event that began each action. */
static rbk_status read_actions(const loaded_recording *recording, scorer *score, rbk_buffer *starts, rbk_error *error) {
    scorer_begin(score, recording->game);
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(recording->reader));) {
        const rbk_frame *frame = &stored->frame;
        scorer_add(score, frame);
        for (int32_t i = 0; i < frame->event_count; i++)
            if (frame->events[i].kind == RBK_EVENT_ACTION)
                rbk_buffer_add(starts, &frame->events[i], sizeof(rbk_event));
    }
    RBK_TRY(scorer_check(score, error));
    return rbk_buffer_check(starts, error);
}

/* Moves `*next` past it. The log also holds results whose start was lost in a gap, and those are passed over. */
static action_outcome outcome_of(const rbk_event *start, const action_log *log, int32_t *next) {
    while (*next < action_log_length(log)) {
        action_outcome outcome = RBK_ITEMS(log->outcomes, action_outcome)[(*next)++];
        if (outcome.seat == start->actor && outcome.frame == start->frame && outcome.action == start->action)
            return outcome;
    }
    return (action_outcome){0};
}

/* Returns how many of the actions had a result. */
static int32_t add_results(const scorer *score, const rbk_buffer *starts, rbk_buffer *out) {
    const rbk_game_info *info = score->game->info;
    int32_t next[RBK_SIDES] = {0}, results = 0;
    rbk_buffer_print(out, ACTION_COLUMNS ",result,damage\n");
    for (int32_t i = 0; i < RBK_LENGTH(*starts, rbk_event) && !ferror(stdout); i++) {
        const rbk_event *start = &RBK_ITEMS(*starts, rbk_event)[i];
        int32_t side = rbk_seat_side(info, start->actor);
        action_outcome outcome = outcome_of(start, &score->cards[side].actions, &next[side]);
        bool has_result = outcome.result != RBK_RESULT_NONE;
        results += has_result;

        add_action(info, start, out);
        rbk_buffer_print(out, ",%s,", has_result ? rbk_result_name(outcome.result) : "");
        if (has_result || outcome.damage > 0)
            rbk_buffer_print(out, "%" PRId64, outcome.damage);
        rbk_buffer_add(out, "\n", 1);
        write_if_full(out);
    }
    return results;
}

/* A result may come any time after its action, so the rows wait for the recording's end. */
static rbk_status export_results(invocation *call, loaded_recording *recording, rbk_error *error) {
    RBK_TRY(recording_load(recording, call->words.items[0], call->offered, false, error));
    scorer score = {0};
    rbk_buffer starts = {0};
    rbk_status status = read_actions(recording, &score, &starts, error);
    if (status == RBK_OK) {
        if (add_results(&score, &starts, &call->output) == 0 && starts.size > 0)
            warn(TEXT_OF(call,
                         "warning: %s: no action has a result, so that column is empty; a game reports "
                         "them with RBK_EVENT_RESULT or rbk_log_result",
                         recording->path));
        note_ending(call, rbk_reader_ending(recording->reader));
    }
    rbk_buffer_free(&starts);
    scorer_free(&score);
    return status;
}

static rbk_status run(invocation *call, rbk_error *error) {
    const char *path = call->words.items[0];
    bool frames = flag_given(call, "--frames"), results = flag_given(call, "--results");
    if (frames == flag_given(call, "--actions"))
        return rbk_fail(error, RBK_ERROR_USAGE, "choose one of --frames and --actions");
    if (results && frames)
        return rbk_fail(error, RBK_ERROR_USAGE, "--results adds columns to --actions, not to --frames");
    const char *slippi_game = frames ? NULL : slippi_game_at(call, path);
    if (results && slippi_game)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: Runback reads a Slippi file's attacks, but not their results; leave out --results", path);
    if (slippi_game)
        return slippi_export(call, slippi_game, error);

    loaded_recording recording = {0};
    rbk_status status =
        results ? export_results(call, &recording, error) : export_rows(call, &recording, frames, error);
    recording_unload(&recording);
    return status;
}

const command export_command = {
    .name = "export",
    .usage = "FILE --frames|--actions [--results]",
    .summary = "write a recording as CSV on standard output",
    .example = "fight.rbk --actions > attacks.csv",
    .flags = "--game --set --frames --actions --results",
    .least_words = 1,
    .most_words = 1,
    .takes_only_local_settings = true,
    .run = run,
};
