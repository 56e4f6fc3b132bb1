#include "session/session_log.h"

#include <inttypes.h>

enum { MOST_FRAMES = 20000, MOST_BYTES = 16 << 20 };

static int32_t hash_events(const rbk_events *events) {
    rbk_bytes bytes = {events->items, (size_t)events->count * sizeof *events->items};
    return (int32_t)(rbk_bytes_hash(bytes, 0) & INT32_MAX);
}

void rbk_session_log_add(rbk_session_log *log, const rbk_game *game, const rbk_instance *instance,
                         const rbk_events *events) {
    if (rbk_instance_frame(instance) != log->frames || log->frames > MOST_FRAMES || log->rows.size > MOST_BYTES)
        return;
    rbk_buffer_add(&log->rows, rbk_instance_state(instance), (size_t)game->info->state.count * sizeof(int32_t));
    rbk_buffer_add(&log->rows, rbk_instance_inputs(instance), (size_t)rbk_seat_count(game->info) * sizeof(rbk_input));
    rbk_buffer_add(&log->rows, &(int32_t){hash_events(events)}, sizeof(int32_t));
    log->frames++;
}

/* Adds nothing if the frame is as its row says. */
static void describe_difference(const rbk_game_info *info, const int32_t *row, const rbk_instance *instance,
                                const rbk_events *events, rbk_buffer *text) {
    const int32_t *state = rbk_instance_state(instance), *logged_inputs = row + info->state.count;
    for (int32_t i = 0; i < info->state.count; i++)
        if (row[i] != state[i]) {
            rbk_buffer_print(text, "%s was ", info->state.items[i].name);
            rbk_field_describe(&info->state.items[i], row[i], text);
            rbk_buffer_print(text, " and then ");
            rbk_field_describe(&info->state.items[i], state[i], text);
            return;
        }

    if (memcmp(logged_inputs, rbk_instance_inputs(instance), (size_t)rbk_seat_count(info) * sizeof(rbk_input)) != 0)
        rbk_buffer_print(text, "its own AI pressed other buttons");
    else if (logged_inputs[rbk_seat_count(info)] != hash_events(events))
        rbk_buffer_print(text, "its events differed");
}

rbk_status rbk_session_log_check(const rbk_session_log *log, const rbk_game *game, rbk_instance *instance,
                                 rbk_events *events, rbk_error *error) {
    const rbk_game_info *info = game->info;
    const int32_t *row = RBK_ITEMS(log->rows, int32_t);
    RBK_TRY(rbk_buffer_check(&log->rows, error));

    rbk_buffer difference = {0};
    for (int32_t frame = 0; frame < log->frames && difference.size == 0; frame++) {
        events->count = 0;
        if (frame > 0)
            RBK_TRY(rbk_instance_step(instance, row + info->state.count, events, error));
        describe_difference(info, row, instance, events, &difference);
        row += info->state.count + rbk_seat_count(info) + 1;
    }
    if (difference.size == 0)
        return rbk_buffer_check(&difference, error);

    rbk_error_print(error,
                    "game '%s', seed %" PRIu64 ", frame %d: it is not deterministic: played twice with the same seed "
                    "and inputs, %s; look for a clock, unseeded randomness, or state that `reset` leaves from the "
                    "session before",
                    game->api->name, log->start.seed, rbk_instance_frame(instance), rbk_buffer_text(&difference));
    rbk_buffer_free(&difference);
    return error->status = RBK_ERROR_GAME;
}
