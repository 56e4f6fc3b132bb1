#include "retro/referee.h"

#include <stdlib.h>

enum { MAX_DAMAGE = 65535 }; /* of one event */

rbk_status rbk_referee_check_addresses(const rbk_referee *self, rbk_error *error) {
    const rbk_profile *profile = self->profile;
    for (const rbk_field_source *source = profile->sources; source < profile->sources + profile->field_count; source++)
        if (source->bytes > 0 && (size_t)source->address + (size_t)source->bytes > self->ram.size)
            return rbk_fail(
                error, RBK_ERROR_FORMAT,
                "%s:%d: the field at 0x%X goes past the RAM's last address, 0x%zX; count from the start of RAM",
                profile->file_name, source->line, (unsigned)source->address, self->ram.size - 1);
    return RBK_OK;
}

int32_t rbk_referee_value(const rbk_referee *self, const rbk_formula *formula, int32_t pad) {
    return rbk_formula_value(formula, &(rbk_formula_input){self->values, pad, self->ram, self->rom, NULL});
}

static int32_t read_bytes(const uint8_t *ram, const rbk_field_source *source) {
    int64_t value = 0, range = 1;
    for (int32_t i = 0; i < source->bytes; i++, range *= 256) {
        uint8_t byte = ram[source->address + (source->big_endian ? i : source->bytes - 1 - i)];
        value = source->bcd ? value * 100 + (byte >> 4) * 10 + (byte & 15) : value * 256 + byte;
    }
    if (source->is_signed && value >= range / 2)
        value -= range;
    return (int32_t)(uint32_t)value;
}

void rbk_referee_read(rbk_referee *self) {
    const rbk_profile *profile = self->profile;
    memcpy(self->values + RBK_SLOT_BEFORE, self->values, (size_t)profile->field_count * sizeof *self->values);
    self->values[RBK_SLOT_CHECKSUM] = (int32_t)(rbk_bytes_hash(self->ram, 0) & INT32_MAX);
    for (int32_t slot = RBK_OWN_SLOTS; slot < profile->field_count; slot++) {
        const rbk_field_source *source = &profile->sources[slot];
        if (source->formula)
            self->values[slot] = rbk_referee_value(self, source->formula, source->pad);
        else if (source->bytes > 0)
            self->values[slot] = read_bytes(self->ram.data, source);
    }
}

/* Health, or minus the damage taken. `values` is now or a frame earlier. */
static int64_t strength(const rbk_profile *profile, const int32_t *values, int32_t pad) {
    return profile->health >= 0 ? values[profile->health + pad] : -(int64_t)values[profile->damage + pad];
}

static int32_t damage_taken(const rbk_referee *self, int32_t pad) {
    int64_t lost =
        strength(self->profile, self->values + RBK_SLOT_BEFORE, pad) - strength(self->profile, self->values, pad);
    if (lost < 0)
        return 0;
    return lost < MAX_DAMAGE ? (int32_t)lost : MAX_DAMAGE;
}

static rbk_event attack_event(const rbk_referee *self, int32_t pad, int32_t kind) {
    int32_t action = self->values[RBK_SLOT_ATTACK + pad] - 1;
    return (rbk_event){.kind = kind,
                       .actor = pad,
                       .target = !pad,
                       .context = self->values[RBK_SLOT_ATTACK_RANGE + pad],
                       .category = self->profile->attack_categories[action],
                       .action = action};
}

static void start_attack(rbk_referee *self, int32_t pad, int32_t attack, rbk_events *events) {
    const int32_t *x = self->values + RBK_SLOT_BEFORE + self->profile->x;
    int64_t distance = llabs((int64_t)x[0] - x[1]);
    self->values[RBK_SLOT_ATTACK + pad] = attack;
    self->values[RBK_SLOT_ATTACK_OPEN + pad] = true;
    self->values[RBK_SLOT_ATTACK_RANGE + pad] =
        rbk_controls_range(&self->profile->controls, distance < INT32_MAX ? (int32_t)distance : INT32_MAX);
    rbk_events_add(events, attack_event(self, pad, RBK_EVENT_ACTION));
}

static void give_result(rbk_referee *self, int32_t pad, int32_t result, int32_t amount, rbk_events *events) {
    rbk_event event = attack_event(self, pad, RBK_EVENT_RESULT);
    event.result = result;
    event.amount = amount;
    rbk_events_add(events, event);
    self->values[RBK_SLOT_ATTACK_OPEN + pad] = false;
}

static void end_attack(rbk_referee *self, int32_t pad, rbk_events *events) {
    if (self->values[RBK_SLOT_ATTACK_OPEN + pad])
        give_result(self, pad, damage_taken(self, pad) > 0 ? RBK_RESULT_INTERRUPTED : RBK_RESULT_MISSED, 0, events);
    self->values[RBK_SLOT_ATTACK + pad] = 0;
}

static int32_t contact(const rbk_referee *self, int32_t pad) {
    const rbk_profile_conditions *when = &self->profile->when;
    if (rbk_referee_value(self, when->clashed, pad))
        return RBK_RESULT_CLASHED;
    if (rbk_referee_value(self, when->blocked, pad))
        return RBK_RESULT_BLOCKED;
    bool hit = when->hit ? rbk_referee_value(self, when->hit, pad) != 0 : damage_taken(self, !pad) > 0;
    return hit ? RBK_RESULT_HIT : RBK_RESULT_NONE;
}

/* An action has one result, so an attack that does damage again counts as made again. */
static void judge_contact(rbk_referee *self, int32_t pad, rbk_events *events) {
    int32_t attack = self->values[RBK_SLOT_ATTACK + pad];
    int32_t result = attack ? contact(self, pad) : RBK_RESULT_NONE, amount = damage_taken(self, !pad);
    if (result == RBK_RESULT_NONE)
        return;
    if (!self->values[RBK_SLOT_ATTACK_OPEN + pad] && amount > 0)
        start_attack(self, pad, attack, events);
    if (self->values[RBK_SLOT_ATTACK_OPEN + pad])
        give_result(self, pad, result, amount, events);
}

/* From 1; or 0. */
static int32_t attack_under_way(const rbk_referee *self, int32_t pad) {
    const rbk_profile *profile = self->profile;
    if (!rbk_referee_value(self, profile->when.fighting, pad))
        return 0;
    for (int32_t i = 0; i < profile->attack_count; i++)
        if (rbk_referee_value(self, profile->attacks[i].condition, pad))
            return i + 1;
    return 0;
}

/* Contact goes to an attack that starts on this frame, else to the last frame's, which may have ended with it. */
static void judge_fighter(rbk_referee *self, int32_t pad, rbk_events *events) {
    int32_t attack = attack_under_way(self, pad);
    bool is_new =
        attack != self->values[RBK_SLOT_ATTACK + pad] || rbk_referee_value(self, self->profile->when.restarted, pad);
    if (attack && is_new) {
        end_attack(self, pad, events);
        start_attack(self, pad, attack, events);
    }
    judge_contact(self, pad, events);
    if (!attack)
        end_attack(self, pad, events);
}

static int32_t greater(int64_t first, int64_t second) {
    return first == second ? RBK_NOBODY : second > first;
}

int32_t rbk_referee_leader(const rbk_profile *profile, const int32_t *values) {
    if (profile->lives >= 0 && values[profile->lives] != values[profile->lives + 1])
        return greater(values[profile->lives], values[profile->lives + 1]);
    return greater(strength(profile, values, 0), strength(profile, values, 1));
}

static rbk_event ending(const rbk_referee *self, const rbk_formula *won) {
    bool on_time = rbk_referee_value(self, self->profile->when.timeout, 0);
    return (rbk_event){.actor = greater(rbk_referee_value(self, won, 0) != 0, rbk_referee_value(self, won, 1) != 0),
                       .result = on_time ? RBK_RESULT_TIME : RBK_RESULT_KNOCKOUT};
}

static void add_ending(rbk_events *events, int32_t kind, rbk_event event) {
    event.kind = kind;
    rbk_events_add(events, event);
}

static void judge_endings(rbk_referee *self, rbk_events *events) {
    const rbk_profile_conditions *when = &self->profile->when;
    int32_t *values = self->values;
    bool round_over = rbk_referee_value(self, when->round_over, 0),
         decided = rbk_referee_value(self, when->match_over, 0);
    bool round_ends = round_over && !values[RBK_SLOT_ROUND_OVER];
    bool match_ends = decided || values[RBK_SLOT_MATCH_FRAME] >= self->profile->limit;
    values[RBK_SLOT_ROUND_OVER] = round_over;
    values[RBK_SLOT_MATCH_OVER] = match_ends;

    /* A round's last attack keeps its number, or it would seem to start again on the next frame. */
    for (int32_t pad = 0; pad < RBK_PADS; pad++)
        if ((round_ends || match_ends) && values[RBK_SLOT_ATTACK_OPEN + pad])
            give_result(self, pad, RBK_RESULT_INTERRUPTED, 0, events);
    if (round_ends)
        add_ending(events, RBK_EVENT_ROUND_END, ending(self, when->round_won));
    if (!match_ends)
        return;

    rbk_event end = decided
                        ? ending(self, when->match_won)
                        : (rbk_event){.actor = rbk_referee_leader(self->profile, values), .result = RBK_RESULT_TIME};
    if (!when->round_over || (!decided && !round_over))
        add_ending(events, RBK_EVENT_ROUND_END, end);
    add_ending(events, RBK_EVENT_MATCH_END, end);
}

void rbk_referee_judge(rbk_referee *self, rbk_events *events) {
    self->values[RBK_SLOT_MATCH_FRAME]++;
    for (int32_t pad = 0; pad < RBK_PADS; pad++)
        judge_fighter(self, pad, events);
    judge_endings(self, events);
}
