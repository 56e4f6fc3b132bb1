#include "view/watch/history.h"

#include "view/scene/scene.h"

enum { PADDING = 10, STATUS_LINE = 18, RESULT_WIDTH = 130, NUMBER_WIDTH = 52, RESULT_SECONDS = 2 };

void history_begin(history *self, const playback *replay, int32_t seat) {
    const rbk_game_info *info = replay->game->info;
    *self = (history){.playback = replay, .seats = {rbk_first_seat(info, 0), rbk_first_seat(info, 1)}};
    if (seat != RBK_NOBODY)
        self->seats[rbk_seat_side(info, seat)] = seat;
}

void history_note_frame(history *self) {
    const rbk_frame *frame = &self->playback->frame;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        input_change now = {frame->number, self->seats[side], frame->inputs[self->seats[side]]};
        if (now.held != self->held[side])
            rbk_buffer_add(&self->inputs, &now, sizeof now);
        self->held[side] = now.held;
    }
}

void history_free(history *self) {
    rbk_buffer_free(&self->inputs);
}

static bool is_ending(const rbk_event *event) {
    return event->kind == RBK_EVENT_ROUND_END || event->kind == RBK_EVENT_MATCH_END;
}

/* The first frame from which none is lost up to the shown one. */
static int32_t unbroken_since(const playback *replay) {
    int32_t since = 0;
    for (int32_t i = 0; i < RBK_LENGTH(replay->gaps, playback_gap); i++)
        if (RBK_ITEMS(replay->gaps, playback_gap)[i].after <= replay->frame.number)
            since = RBK_ITEMS(replay->gaps, playback_gap)[i].after;
    return since;
}

void history_latest_action(const history *self, int32_t side, const rbk_event **action, const rbk_event **result) {
    const playback *replay = self->playback;
    int32_t since = unbroken_since(replay);
    *action = *result = NULL;
    for (int32_t i = playback_events_so_far(replay) - 1; i >= 0 && !*action; i--) {
        const rbk_event *event = &RBK_ITEMS(replay->events, rbk_event)[i];
        if (event->frame < since || (is_ending(event) && event->frame < replay->frame.number))
            return;
        if (is_ending(event) || event->actor != self->seats[side])
            continue;
        if (event->kind == RBK_EVENT_ACTION)
            *action = event;
        else if (!*result)
            *result = event;
    }
}

static int32_t event_colour(const rbk_event *event) {
    if (is_ending(event))
        return GOLD;
    if (event->result == RBK_RESULT_HIT)
        return mix_colours(RED, WHITE, 0.25F);
    return event->result == RBK_RESULT_BLOCKED ? mix_colours(BLUE, WHITE, 0.25F) : WHITE;
}

static void describe_result(const rbk_event *event, rbk_buffer *text) {
    rbk_buffer_print(text, "%s", rbk_result_name(event->result));
    if (event->amount > 0)
        rbk_buffer_print(text, " for %d", event->amount);
}

static void draw_action(const history *self, canvas *surface, int32_t side, rect line) {
    const rbk_game_info *info = self->playback->game->info;
    const rbk_event *action = NULL, *result = NULL;
    history_latest_action(self, side, &action, &result);
    int32_t now = self->playback->frame.number;
    if (!action || (result && now - result->frame > RESULT_SECONDS * info->frame_rate))
        return;

    rbk_buffer text = {0};
    if (result)
        describe_result(result, &text);
    else
        rbk_buffer_print(&text, "frame %d", now - action->frame + 1);
    canvas_text(surface, line.x, line.y, (text_style){TEXT_SMALL, GOLD, FROM_LEFT, line.w - RESULT_WIDTH}, "%s",
                info->actions.items[action->action]);
    canvas_text(surface, line.x + line.w, line.y,
                (text_style){TEXT_SMALL, result ? event_colour(result) : DIM, FROM_RIGHT, RESULT_WIDTH}, "%s",
                rbk_buffer_text(&text));
    rbk_buffer_free(&text);
}

void history_draw_status(const history *self, canvas *surface, int32_t side, rect box) {
    const playback *replay = self->playback;
    rect line = {box.x + PADDING, box.y + box.h / 2, box.w - 2 * PADDING, STATUS_LINE};
    canvas_box(surface, box, paint(mix_colours(INK, WHITE, 0.07F), 1));
    canvas_text(surface, line.x, line.y - STATUS_LINE, (text_style){TEXT_SMALL, WHITE, FROM_LEFT, line.w}, "p%d  %s",
                self->seats[side] + 1, playback_side_name(replay, side));
    draw_action(self, surface, side, line);

    rbk_buffer held = {0};
    rbk_input_describe(replay->game->info, replay->frame.inputs[self->seats[side]], &held);
    canvas_text(surface, line.x, line.y + STATUS_LINE, (text_style){TEXT_SMALL, DIM, FROM_LEFT, line.w}, "holds %s",
                rbk_buffer_text(&held));
    rbk_buffer_free(&held);
}

/* A line of a list, marked if it is of the shown frame. It frees the text. */
static void draw_entry(const history *self, canvas *surface, rect line, int32_t frame, int32_t colour,
                       rbk_buffer *text) {
    float y = line.y + line.h / 2;
    if (frame == self->playback->frame.number)
        canvas_box(surface, (rect){line.x, line.y + 1, line.w, line.h - 2}, paint(GOLD, 0.16F));
    canvas_text(surface, line.x + NUMBER_WIDTH, y, (text_style){TEXT_SMALL, DIM, FROM_RIGHT, NUMBER_WIDTH}, "%d",
                frame);
    canvas_text(surface, line.x + NUMBER_WIDTH + PADDING, y,
                (text_style){TEXT_SMALL, colour, FROM_LEFT, line.w - NUMBER_WIDTH - PADDING}, "%s",
                rbk_buffer_text(text));
    rbk_buffer_free(text);
}

static rect list_line(rect area, int32_t row) {
    return (rect){area.x, area.y + (float)(LIST_ROW * (row + 1)), area.w, LIST_ROW};
}

static void describe_event(const rbk_game_info *info, const rbk_event *event, rbk_buffer *text) {
    const char *ended = event->kind == RBK_EVENT_ROUND_END ? "round" : "match";
    if (event->kind == RBK_EVENT_ACTION) {
        rbk_buffer_print(text, "p%d starts %s", event->actor + 1, info->actions.items[event->action]);
    } else if (event->kind == RBK_EVENT_RESULT) {
        rbk_buffer_print(text, "p%d %s: ", event->actor + 1, info->actions.items[event->action]);
        describe_result(event, text);
    } else if (event->actor == RBK_NOBODY) {
        rbk_buffer_print(text, "the %s is drawn", ended);
    } else {
        rbk_buffer_print(text, "side %d wins the %s", event->actor + 1, ended);
    }
}

void history_draw_events(const history *self, canvas *surface, rect area) {
    const playback *replay = self->playback;
    int32_t count = playback_events_so_far(replay);
    draw_list_heading(surface, area, "Events");
    for (int32_t row = 0; row < rbk_min(count, list_rows(area)); row++) {
        const rbk_event *event = &RBK_ITEMS(replay->events, rbk_event)[count - 1 - row];
        rbk_buffer text = {0};
        describe_event(replay->game->info, event, &text);
        draw_entry(self, surface, list_line(area, row), event->frame, event_colour(event), &text);
    }
}

void history_draw_inputs(const history *self, canvas *surface, rect area) {
    const input_change *changes = RBK_ITEMS(self->inputs, input_change);
    int32_t count = RBK_LENGTH(self->inputs, input_change);
    while (count > 0 && changes[count - 1].frame > self->playback->frame.number)
        count--;

    draw_list_heading(surface, area, "Inputs");
    for (int32_t row = 0; row < rbk_min(count, list_rows(area)); row++) {
        const input_change *change = &changes[count - 1 - row];
        rbk_buffer text = {0};
        rbk_buffer_print(&text, "p%d ", change->seat + 1);
        rbk_input_describe(self->playback->game->info, change->held, &text);
        draw_entry(self, surface, list_line(area, row), change->frame, change->held ? WHITE : DIM, &text);
    }
}
