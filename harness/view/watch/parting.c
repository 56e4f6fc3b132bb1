#include "view/watch/parting.h"

#include "run/fight_compare.h"
#include "run/frame_compare.h"

#include <runback/fixed.h>

#include <stdio.h>
#include <string.h>

#define SAY(found, ...) snprintf((found)->words, sizeof(found)->words, __VA_ARGS__)

static bool is_same_game(const rbk_game *first, const rbk_game *second) {
    return strcmp(first->api->name, second->api->name) == 0 && first->info->state.count == second->info->state.count &&
           memcmp(first->info->seats, second->info->seats, sizeof first->info->seats) == 0;
}

/* Only an array game can be played on from its fields, to see whether a difference in them matters. */
static bool can_play_on(const rbk_game *first, const rbk_game *second) {
    return first->api->step && second->api->step;
}

static bool frames_differ(fight_comparer *comparer, const rbk_frame *first, const rbk_frame *second) {
    if (can_play_on(comparer->games[0], comparer->games[1]))
        return fights_differ(comparer, first, second);
    int32_t count = first->state && second->state ? comparer->games[0]->info->state.count : 0;
    return !events_match(first, second) || first_difference(first->state, second->state, count) != RBK_NOBODY;
}

/* Compares the frames that both hold. `*last_same` gets the last of them before they part. */
static int32_t first_unlike(fight_comparer *comparer, playback *first, playback *second, int32_t *last_same) {
    for (int32_t frame = 0; frame <= rbk_min(first->length, second->length);) {
        playback_seek(first, frame);
        if (second->frame.number < first->frame.number)
            playback_seek(second, first->frame.number);
        if (second->frame.number > first->frame.number) {
            frame = rbk_max(second->frame.number, frame + 1);
            continue;
        }
        if (second->frame.number < first->frame.number)
            break;
        if (frames_differ(comparer, &first->frame, &second->frame))
            return first->frame.number;
        *last_same = first->frame.number;
        frame = first->frame.number + 1;
    }
    return RBK_NOBODY;
}

static void describe(const playback *first, const playback *second, int32_t last_same, parting *found) {
    bool is_same_seed = first->recording.header->seed == second->recording.header->seed;
    if (found->frame == 0)
        SAY(found, "They differ from the start%s", is_same_seed ? "" : ": their seeds differ");
    else if (found->frame == last_same + 1 && !can_play_on(first->game, second->game))
        SAY(found, "Their fields or events first differ on frame %d", found->frame);
    else if (found->frame == last_same + 1)
        SAY(found, "They part on frame %d", found->frame);
    else if (found->frame != RBK_NOBODY)
        SAY(found, "They part in lost frames, by frame %d", found->frame);
    else if (first->gaps.size > 0 || second->gaps.size > 0)
        SAY(found, "The same fight in the frames that both hold");
    else if (first->length != second->length)
        SAY(found, "The same fight until %s ends, on frame %d", first->length < second->length ? "A" : "B", last_same);
    else
        SAY(found, "The same fight throughout");
}

rbk_status parting_find(playback *first, playback *second, parting *found, rbk_error *error) {
    if (!is_same_game(first->game, second->game)) {
        *found = (parting){0, "They differ from the start: they are different games"};
        return RBK_OK;
    }
    rbk_arena arena = {0};
    fight_comparer comparer;
    rbk_status status = fight_comparer_open(&comparer, first->game, second->game, &arena, error);
    if (status == RBK_OK) {
        int32_t last_same = 0;
        playback_seek(second, 0);
        found->frame = first_unlike(&comparer, first, second, &last_same);
        describe(first, second, last_same, found);
    }
    rbk_arena_free(&arena);
    return status;
}
