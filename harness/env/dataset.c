/* A recording's frames, actions and predictions as rows. */
#include <runback/dataset.h>

#include <stdlib.h>

rbk_status rbk_dataset_frames(rbk_reader *reader, rbk_buffer *rows, rbk_error *error) {
    const rbk_game_info *info = &rbk_reader_header(reader)->info;
    for (const rbk_stored_frame *stored; !rows->failed && (stored = rbk_reader_next(reader));) {
        const rbk_frame *frame = &stored->frame;
        if (!frame->state)
            return rbk_fail(error, RBK_ERROR_USAGE, "frame %d has no fields; a lean recording must be simulated",
                            frame->number);
        rbk_buffer_add(rows, &frame->number, sizeof frame->number);
        rbk_buffer_add(rows, frame->inputs, (size_t)rbk_seat_count(info) * sizeof *frame->inputs);
        rbk_buffer_add(rows, frame->state, (size_t)info->state.count * sizeof *frame->state);
    }
    return rbk_buffer_check(rows, error);
}

/* An action may have several results: their damage adds up, and one hit makes it a hit. */
static void note_result(rbk_action_row *row, const rbk_event *event) {
    if (row->action != event->action)
        return;
    int64_t damage = (int64_t)row->damage + event->amount;
    row->damage = damage > INT32_MAX ? INT32_MAX : (int32_t)damage;
    if (row->result != RBK_RESULT_HIT)
        row->result = event->result;
}

/* `latest_rows` has, for each seat, 1 more than the index of its latest action; or 0. */
static void note_event(const rbk_event *event, size_t *latest_rows, rbk_buffer *rows) {
    if (event->kind == RBK_EVENT_ACTION) {
        const rbk_action_row row = {event->frame,    event->actor,  event->target,   event->context,
                                    event->category, event->action, RBK_RESULT_NONE, event->amount};
        rbk_buffer_add(rows, &row, sizeof row);
        latest_rows[event->actor] = rows->size / sizeof row;
    } else if (event->kind == RBK_EVENT_RESULT && latest_rows[event->actor] > 0) {
        note_result(&RBK_ITEMS(*rows, rbk_action_row)[latest_rows[event->actor] - 1], event);
    }
}

rbk_status rbk_dataset_actions(rbk_reader *reader, rbk_buffer *rows, rbk_error *error) {
    size_t seats = (size_t)rbk_seat_count(&rbk_reader_header(reader)->info);
    size_t *latest_rows = calloc(seats, sizeof *latest_rows);
    if (!latest_rows)
        return rbk_fail_memory(error);

    for (const rbk_stored_frame *stored; !rows->failed && (stored = rbk_reader_next(reader));) {
        if (stored->resumes)
            memset(latest_rows, 0, seats * sizeof *latest_rows);
        for (int32_t i = 0; i < stored->frame.event_count; i++)
            note_event(&stored->frame.events[i], latest_rows, rows);
    }
    free(latest_rows);
    return rbk_buffer_check(rows, error);
}

rbk_status rbk_dataset_predictions(rbk_reader *reader, rbk_buffer *rows, rbk_error *error) {
    for (const rbk_stored_frame *stored; !rows->failed && (stored = rbk_reader_next(reader));)
        for (int32_t i = 0; i < stored->frame.prediction_count; i++)
            rbk_buffer_add(rows, &stored->frame.predictions[i], sizeof(rbk_prediction));
    return rbk_buffer_check(rows, error);
}
