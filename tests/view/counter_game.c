#include "counter_game.h"

#include <runback/fixed.h>

#include <stdlib.h>

enum { SWING_PERIOD = 100, SWING_LENGTH = 10 };

/* Like an emulator, it knows more than its fields, and has no picture after a load. */
typedef struct counter {
    int32_t frame, presses;
    uint32_t pixel;
} counter;

int32_t counter_steps, counter_drifts_from = INT32_MAX;

static rbk_status create(const void *rules, void **instance, rbk_error *failure) {
    (void)rules;
    *instance = calloc(1, sizeof(counter));
    return *instance ? RBK_OK : rbk_fail_memory(failure);
}

static rbk_status reset(void *instance, const rbk_instance_start *start, rbk_error *failure) {
    (void)start, (void)failure;
    *(counter *)instance = (counter){0};
    return RBK_OK;
}

static rbk_status step(void *instance, rbk_input *inputs, rbk_events *events, rbk_error *failure) {
    (void)failure;
    counter *self = instance;
    counter_steps++;
    self->frame++;
    self->presses += inputs[0] + (self->frame == counter_drifts_from);
    self->pixel = (uint32_t)(self->frame + self->presses);
    if (self->frame % SWING_PERIOD == 1)
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_ACTION, .target = 1});
    if (self->frame % SWING_PERIOD == 1 + SWING_LENGTH)
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_RESULT, .target = 1, .result = RBK_RESULT_HIT});
    if (self->frame % COUNTER_MATCH_FRAMES == 0)
        rbk_events_add(events, (rbk_event){.kind = RBK_EVENT_MATCH_END, .result = RBK_RESULT_TIME});
    return RBK_OK;
}

static rbk_status read_fields(void *instance, int32_t *state, rbk_error *failure) {
    (void)failure;
    state[0] = rbk_float_field((float)((counter *)instance)->presses / 2);
    return RBK_OK;
}

static rbk_status save(void *instance, rbk_buffer *saved, rbk_error *failure) {
    rbk_buffer_add(saved, instance, sizeof(counter));
    return rbk_buffer_check(saved, failure);
}

static rbk_status load(void *instance, rbk_bytes saved, rbk_error *failure) {
    (void)failure;
    *(counter *)instance = *(const counter *)saved.data;
    ((counter *)instance)->pixel = 0;
    return RBK_OK;
}

static rbk_status draw(const void *rules, void *instance, const int32_t *state, rbk_drawing *out, rbk_error *failure) {
    (void)rules, (void)state, (void)failure;
    out->width = out->height = 1;
    out->pixels = &((counter *)instance)->pixel;
    return RBK_OK;
}

static void observe(const void *rules, const int32_t *now, const int32_t *past, int32_t seat, int32_t *seen) {
    (void)rules, (void)past, (void)seat;
    seen[0] = now[0];
}

static rbk_status open_counter(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                               rbk_error *failure) {
    (void)user, (void)settings, (void)data, (void)rules, (void)failure;
    static const rbk_field half = {"half", RBK_FIELD_FLOAT, 0};
    static const char *const names[] = {"swing", "left"};
    static const int32_t category = 0;
    rbk_names one = {names, 1};
    *info =
        (rbk_game_info){50, {1, 1}, {&half, 1}, {&half, 1}, {names, 2}, one, one, one, .action_categories = &category};
    return RBK_OK;
}

rbk_instance_api counter_calls = {sizeof counter_calls, create, free, reset, step, read_fields, save, load};
rbk_game_api counter_game = {sizeof counter_game,  RBK_GAME_VERSION,   .name = "counter",           .revision = 1,
                             .open = open_counter, .observe = observe, .instances = &counter_calls, .draw = draw};
