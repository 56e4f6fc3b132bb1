#include "retro/steps.h"

#include <string.h>

enum { UP = 1 << 4, DOWN = 1 << 5, LEFT = 1 << 6, RIGHT = 1 << 7 }; /* as in RBK_PAD_BUTTONS */
enum { LONGEST_RANDOM_HOLD = 8 };

static rbk_status read_buttons(const rbk_line *line, int32_t first, int32_t end, rbk_step *step, rbk_error *error) {
    if (first >= end)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the step names no button");
    for (int32_t i = first; i < end; i++) {
        const char *word = line->words[i];
        bool names_pad = (word[0] == 'p' || word[0] == 'P') && (word[1] == '1' || word[1] == '2') && word[2] == '.';
        int32_t button = 0;
        RBK_TRY(rbk_choices_pick(RBK_PAD_BUTTONS, "button", names_pad ? word + 3 : word, &button, error));
        step->pads[names_pad && word[1] == '2'] |= (rbk_pad)(1 << button);
    }
    return RBK_OK;
}

static rbk_status read_amount(const rbk_line *line, int32_t first, const rbk_formula_scope *scope, rbk_step *step,
                              rbk_error *error) {
    return rbk_formula_parse(line, first, line->count, scope, &step->amount, error);
}

static rbk_status read_wait(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 1, RBK_MAX_WORDS, "wait FRAMES, or wait until CONDITION", error));
    bool until = rbk_word_is(line->words[1], "until");
    step->kind = until ? RBK_STEP_WAIT_UNTIL : RBK_STEP_HOLD;
    return read_amount(line, until ? 2 : 1, scope, step, error);
}

static rbk_status read_tap(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step, rbk_error *error) {
    int32_t times = rbk_line_find(line, 1, "times");
    step->kind = RBK_STEP_TAP;
    RBK_TRY(read_buttons(line, 1, times, step, error));
    return times < line->count ? read_amount(line, times + 1, scope, step, error) : RBK_OK;
}

static rbk_status read_hold(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step, rbk_error *error) {
    int32_t frames = rbk_line_find(line, 1, "for");
    if (frames == line->count)
        return rbk_fail(error, RBK_ERROR_FORMAT, "something is missing; write it as: hold BUTTON... for FRAMES");
    step->kind = RBK_STEP_HOLD;
    RBK_TRY(read_buttons(line, 1, frames, step, error));
    return read_amount(line, frames + 1, scope, step, error);
}

static rbk_status read_poke(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 2, RBK_MAX_WORDS, "poke ADDRESS VALUE", error));
    step->kind = RBK_STEP_POKE;
    RBK_TRY(rbk_formula_number(line->words[1], "the address", &step->address, error));
    return read_amount(line, 2, scope, step, error);
}

static rbk_status read_random(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 2, RBK_MAX_WORDS, "random FRAMES BUTTON...", error));
    step->kind = RBK_STEP_RANDOM;
    RBK_TRY(rbk_formula_parse(line, 1, 2, scope, &step->amount, error));
    RBK_TRY(read_buttons(line, 2, line->count, step, error));
    if (step->pads[1])
        return rbk_fail(error, RBK_ERROR_FORMAT, "'random' presses on both pads alike; leave out 'p2.'");
    return RBK_OK;
}

static rbk_status read_if(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step, rbk_error *error) {
    int32_t then = rbk_line_find(line, 1, "then");
    if (then >= line->count - 1)
        return rbk_fail(error, RBK_ERROR_FORMAT, "something is missing; write it as: if CONDITION then STEP");
    rbk_line rest = {line->number, .count = line->count - then - 1};
    memcpy((void *)rest.words, (const void *)(line->words + then + 1), (size_t)rest.count * sizeof *rest.words);
    RBK_TRY(rbk_step_parse(&rest, scope, step, error));
    if (step->condition)
        return rbk_fail(error, RBK_ERROR_FORMAT, "a step takes one 'if'; join the conditions with 'and'");
    return rbk_formula_parse(line, 1, then, scope, &step->condition, error);
}

rbk_status rbk_step_parse(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step, rbk_error *error) {
    static rbk_status (*const readers[])(const rbk_line *, const rbk_formula_scope *, rbk_step *, rbk_error *) = {
        read_wait, read_tap, read_hold, read_poke, read_random, read_if};
    int32_t reader = 0;
    RBK_TRY(rbk_choices_pick(RBK_STEP_WORDS, "step", line->words[0], &reader, error));
    *step = (rbk_step){.line = line->number};
    return readers[reader](line, scope, step, error);
}

rbk_status rbk_step_parse_continue(const rbk_line *line, const rbk_formula_scope *scope, rbk_step *step,
                                   rbk_error *error) {
    int32_t when = rbk_line_find(line, 1, "when");
    if (when == line->count)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "something is missing; write it as: continue BUTTON... when CONDITION");
    *step = (rbk_step){RBK_STEP_TAP, .line = line->number};
    RBK_TRY(read_buttons(line, 1, when, step, error));
    return rbk_formula_parse(line, when + 1, line->count, scope, &step->condition, error);
}

bool rbk_step_is_random(const rbk_step *step) {
    return step->kind == RBK_STEP_RANDOM || rbk_formula_is_random(step->condition) ||
           rbk_formula_is_random(step->amount);
}

static void hold(const rbk_step_player *player, const rbk_pad pads[RBK_PADS], int32_t frames) {
    for (int32_t i = 0; i < frames; i++) {
        rbk_emulator_run(player->emulator, pads);
        player->changed(player->user);
    }
}

static void tap(const rbk_step_player *player, const rbk_pad pads[RBK_PADS], int32_t times) {
    for (int32_t i = 0; i < times; i++) {
        hold(player, pads, 1);
        hold(player, (rbk_pad[RBK_PADS]){0}, 1);
    }
}

static rbk_pad draw_buttons(rbk_random *random, rbk_pad allowed, bool mirrored) {
    uint64_t held = rbk_random_next(random) & allowed;
    if ((held & LEFT) && (held & RIGHT))
        held ^= rbk_random_percent(random, 50) ? LEFT : RIGHT;
    if ((held & UP) && (held & DOWN))
        held ^= rbk_random_percent(random, 50) ? UP : DOWN;
    if (mirrored && (held & (LEFT | RIGHT)))
        held ^= LEFT | RIGHT;
    return (rbk_pad)held;
}

static void hold_at_random(const rbk_step_player *player, rbk_pad allowed, int32_t frames) {
    rbk_pad pads[RBK_PADS] = {0};
    int32_t change_at[RBK_PADS] = {0};
    for (int32_t frame = 0; frame < frames; frame++) {
        for (int32_t pad = 0; pad < RBK_PADS; pad++) {
            if (frame < change_at[pad])
                continue;
            pads[pad] = draw_buttons(&player->pad_random[pad], allowed, pad == 1);
            change_at[pad] = frame + 1 + rbk_random_below(&player->pad_random[pad], LONGEST_RANDOM_HOLD);
        }
        hold(player, pads, 1);
    }
}

static rbk_status wait_until(const rbk_step *step, const rbk_step_player *player, rbk_error *error) {
    for (int32_t frames = 0; !rbk_formula_value(step->amount, &player->input); frames++) {
        if (frames == RBK_MAX_STEP_FRAMES)
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "what it waits for didn't happen in %d frames; check the steps before it",
                            RBK_MAX_STEP_FRAMES);
        hold(player, step->pads, 1);
    }
    return RBK_OK;
}

static rbk_status poke(const rbk_step_player *player, int32_t address, int32_t value, rbk_error *error) {
    rbk_ram ram = rbk_emulator_ram(player->emulator);
    if ((size_t)address >= ram.size)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the address 0x%X is past the RAM's last, 0x%zX", (unsigned)address,
                        ram.size - 1);
    if (value < INT8_MIN || value > UINT8_MAX)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the value %d doesn't fit in a byte", value);
    ram.bytes[address] = (uint8_t)value;
    player->changed(player->user);
    return RBK_OK;
}

rbk_status rbk_step_play(const rbk_step *step, const rbk_step_player *player, rbk_error *error) {
    if (step->condition && !rbk_formula_value(step->condition, &player->input))
        return RBK_OK;
    if (step->kind == RBK_STEP_WAIT_UNTIL)
        return wait_until(step, player, error);

    int32_t amount = step->amount ? rbk_formula_value(step->amount, &player->input) : 1;
    if (step->kind == RBK_STEP_POKE)
        return poke(player, step->address, amount, error);
    if (amount < 0 || amount > RBK_MAX_STEP_FRAMES)
        return rbk_fail(error, RBK_ERROR_FORMAT, "a step's count must be from 0 to %d, not %d", RBK_MAX_STEP_FRAMES,
                        amount);

    if (step->kind == RBK_STEP_TAP)
        tap(player, step->pads, amount);
    else if (step->kind == RBK_STEP_RANDOM)
        hold_at_random(player, step->pads[0], amount);
    else
        hold(player, step->pads, amount);
    return RBK_OK;
}
