#include "run/frame_compare.h"

#include <string.h>

static void describe_event(const rbk_game_info *info, const rbk_event *event, rbk_buffer *text) {
    int32_t actor = event->actor + 1;
    if (event->kind == RBK_EVENT_ACTION)
        rbk_buffer_print(text, "p%d starts %s (%s)", actor, info->actions.items[event->action],
                         info->contexts.items[event->context]);
    else if (event->kind == RBK_EVENT_RESULT)
        rbk_buffer_print(text, "p%d's %s %s for %d", actor, info->actions.items[event->action],
                         rbk_result_name(event->result), event->amount);
    else
        rbk_buffer_print(text, "the %s goes to side %d", event->kind == RBK_EVENT_ROUND_END ? "round" : "match", actor);
}

void events_describe(const rbk_game_info *info, const rbk_frame *frame, rbk_buffer *text) {
    if (frame->event_count == 0)
        rbk_buffer_print(text, "none");
    for (int32_t i = 0; i < frame->event_count; i++) {
        rbk_buffer_print(text, "%s", i > 0 ? " and " : "");
        describe_event(info, &frame->events[i], text);
    }
}

bool events_match(const rbk_frame *a, const rbk_frame *b) {
    return a->event_count == b->event_count &&
           (a->event_count == 0 || memcmp(a->events, b->events, (size_t)a->event_count * sizeof *a->events) == 0);
}

int32_t first_difference(const int32_t *a, const int32_t *b, int32_t count) {
    if (count == 0 || memcmp(a, b, (size_t)count * sizeof *a) == 0)
        return RBK_NOBODY;
    int32_t index = 0;
    while (a[index] == b[index])
        index++;
    return index;
}
