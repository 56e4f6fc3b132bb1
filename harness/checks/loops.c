#include "checks/loops.h"

#include <runback/fixed.h>

#include <string.h>

enum { MAX_CHORDS = 256, TAP = 2, LONGEST_HOLD = 240 /* frames */ };

static const int32_t pauses[] = {20, 2, 45}; /* frames between an opener's taps */

static void add_chord(rbk_input *chords, int32_t *count, rbk_input chord) {
    for (int32_t i = 0; i < *count; i++)
        if (chords[i] == chord)
            return;
    chords[(*count)++] = chord;
}

rbk_status loop_parts_gather(const rbk_game *game, rbk_arena *arena, loop_parts *parts, rbk_error *error) {
    const rbk_game_info *info = game->info;
    rbk_input *chords = RBK_NEW(arena, rbk_input, MAX_CHORDS + RBK_MAX_BUTTONS + 1);
    if (!chords)
        return rbk_fail_memory(error);
    int32_t count = 0;
    for (int32_t side = 0; game->api->perform && side < RBK_SIDES; side++)
        for (int32_t action = 0; action < info->actions.count && count < MAX_CHORDS; action++)
            add_chord(chords, &count, game->api->perform(game->rules, rbk_first_seat(info, side), action));
    for (int32_t button = 0; button < info->buttons.count; button++)
        add_chord(chords, &count, 1 << button);
    add_chord(chords, &count, 0);
    *parts = (loop_parts){chords, count, info->buttons.count};
    return RBK_OK;
}

/* Joins neighbours that hold the same, so that loops which play alike compare equal. */
static input_loop tidied(const input_loop *loop) {
    input_loop tidy = {1, {loop->holds[0]}};
    for (int32_t i = 1; i < loop->count; i++) {
        loop_hold *last = &tidy.holds[tidy.count - 1];
        if (last->input == loop->holds[i].input)
            last->frames = rbk_min(last->frames + loop->holds[i].frames, LONGEST_HOLD);
        else
            tidy.holds[tidy.count++] = loop->holds[i];
    }
    if (tidy.count == 1)
        tidy.holds[0].frames = 1;
    return tidy;
}

int32_t loop_opener_count(const loop_parts *parts) {
    return parts->chord_count * (1 + (parts->button_count + 1) * RBK_COUNT(pauses));
}

/* Nothing says which buttons walk, so each takes a turn at filling the pause. */
input_loop loop_opener(const loop_parts *parts, int32_t number) {
    rbk_input chord = parts->chords[number % parts->chord_count];
    int32_t form = number / parts->chord_count - 1;
    if (form < 0)
        return (input_loop){1, {{1, chord}}};
    int32_t filler = form / RBK_COUNT(pauses);
    loop_hold pause = {pauses[form % RBK_COUNT(pauses)], filler > 0 ? 1 << (filler - 1) : 0};
    return tidied(&(input_loop){2, {pause, {TAP, chord}}});
}

/* Short holds are as likely as long ones, octave for octave. */
static int32_t draw_frames(rbk_random *random) {
    int32_t octave = 1 << rbk_random_below(random, 6);
    return octave + rbk_random_below(random, octave);
}

static rbk_input draw_chord(const loop_parts *parts, rbk_random *random) {
    return parts->chords[rbk_random_below(random, parts->chord_count)];
}

static void mutate(const loop_parts *parts, input_loop *loop, rbk_random *random) {
    enum { NUDGE, RETIME, REPLACE, TOGGLE, INSERT, REMOVE, CHANGE_COUNT };
    int32_t at = rbk_random_below(random, loop->count);
    loop_hold *hold = &loop->holds[at];
    int32_t reach = hold->frames / 4 + 1;
    switch (rbk_random_below(random, CHANGE_COUNT)) {
    case NUDGE:
        hold->frames += rbk_random_below(random, 2 * reach + 1) - reach;
        hold->frames = rbk_max(1, rbk_min(hold->frames, LONGEST_HOLD));
        break;
    case RETIME: hold->frames = draw_frames(random); break;
    case REPLACE: hold->input = draw_chord(parts, random); break;
    case TOGGLE: hold->input ^= parts->button_count > 0 ? 1 << rbk_random_below(random, parts->button_count) : 0; break;
    case INSERT:
        if (loop->count == MAX_HOLDS)
            break;
        memmove(hold + 1, hold, (size_t)(loop->count++ - at) * sizeof *hold);
        hold->frames = draw_frames(random);
        hold->input = draw_chord(parts, random);
        break;
    default:
        if (loop->count > 1)
            memmove(hold, hold + 1, (size_t)(--loop->count - at) * sizeof *hold);
    }
}

input_loop loop_breed(const loop_parts *parts, const input_loop *parent, const input_loop *mate, rbk_random *random) {
    input_loop child = *parent;
    if (rbk_random_percent(random, 25)) {
        child.count = 1 + rbk_random_below(random, parent->count);
        for (int32_t i = rbk_random_below(random, mate->count); i < mate->count && child.count < MAX_HOLDS; i++)
            child.holds[child.count++] = mate->holds[i];
    }
    do
        mutate(parts, &child, random);
    while (rbk_random_percent(random, 50));
    return tidied(&child);
}

bool loops_equal(const input_loop *first, const input_loop *second) {
    return first->count == second->count &&
           memcmp(first->holds, second->holds, (size_t)first->count * sizeof(loop_hold)) == 0;
}

rbk_input loop_input(const input_loop *loop, int32_t time) {
    int32_t length = loop->holds[0].frames;
    for (int32_t i = 1; i < loop->count; i++)
        length += loop->holds[i].frames;
    const loop_hold *hold = loop->holds;
    for (time %= length; time >= hold->frames; hold++)
        time -= hold->frames;
    return hold->input;
}

void loop_print(const input_loop *loop, rbk_names buttons, rbk_buffer *text) {
    for (int32_t i = 0; i < loop->count; i++) {
        rbk_buffer_print(text, "%d", loop->holds[i].frames);
        for (int32_t button = 0; button < buttons.count; button++)
            if (loop->holds[i].input >> button & 1)
                rbk_buffer_print(text, " %s", buttons.items[button]);
        rbk_buffer_print(text, "\n");
    }
    rbk_buffer_print(text, "repeat\n");
}
