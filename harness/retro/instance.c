#include "retro/instance.h"

#include "retro/game.h"
#include "retro/referee.h"

#include <stdlib.h>

enum { KEPT_BOOTS = 16 };

/* What decides where the steps lead before the seed comes in. */
typedef struct boot_choices {
    int32_t cpu_level;
    int32_t settings[RBK_PROFILE_SETTINGS];
} boot_choices;

/* The game as it is before the first random step. */
typedef struct boot {
    boot_choices choices;
    int32_t values[2 * RBK_PROFILE_FIELDS];
    rbk_buffer state; /* empty while it is unused */
} boot;

/* A saved game is this, the fields, and the core's state. */
typedef struct session_start {
    uint64_t seed;
    int32_t cpu_level;
    int32_t swapped; /* 1 if side 1 has pad 2, so that the game's AI can play the side that it was given */
} session_start;

typedef struct instance {
    const rbk_retro_rules *rules;
    const rbk_profile *profile;
    rbk_emulator *emulator;
    bool just_powered_on;
    rbk_referee referee;
    session_start session;
    boot boots[KEPT_BOOTS];
    int32_t next_boot;
} instance;

/* Only a fresh copy of the core is sure to be as it was: `retro_reset` keeps the RAM. */
static rbk_status power_on(instance *self, rbk_error *error) {
    rbk_emulator *fresh = NULL;
    RBK_TRY(rbk_emulator_open(&self->rules->machine, &fresh, error));
    rbk_emulator_close(self->emulator);
    self->emulator = fresh;
    self->just_powered_on = true;

    rbk_ram ram = rbk_emulator_ram(fresh);
    self->referee = (rbk_referee){self->profile, {ram.bytes, ram.size}, .rom = self->rules->machine.rom.bytes};
    return rbk_referee_check_addresses(&self->referee, error);
}

static rbk_status create(const void *opened, void **made, rbk_error *error) {
    const rbk_retro_rules *rules = opened;
    if (rules->unplayable.status != RBK_OK) {
        *error = rules->unplayable;
        return error->status;
    }
    instance *self = *made = calloc(1, sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    self->rules = rules;
    self->profile = rules->profile;
    return power_on(self, error);
}

static void destroy(void *made) {
    instance *self = made;
    for (int32_t i = 0; i < KEPT_BOOTS; i++)
        rbk_buffer_free(&self->boots[i].state);
    rbk_emulator_close(self->emulator);
    free(self);
}

static int32_t first_random_step(const rbk_profile *profile) {
    int32_t step = 0;
    while (step < profile->step_count && !rbk_step_is_random(&profile->steps[step]))
        step++;
    return step;
}

static void read_fields(void *referee) {
    rbk_referee_read(referee);
}

/* A side's luck follows it to whichever pad it has. */
static rbk_status play_steps(instance *self, int32_t first, int32_t end, rbk_random *luck, rbk_error *error) {
    rbk_referee *referee = &self->referee;
    rbk_random pad_luck[RBK_PADS];
    for (int32_t side = 0; side < RBK_SIDES; side++)
        pad_luck[side ^ self->session.swapped] = (rbk_random){rbk_random_next(luck)};

    rbk_step_player player = {
        self->emulator, {referee->values, 0, referee->ram, referee->rom, luck}, read_fields, referee, pad_luck};
    for (const rbk_step *step = self->profile->steps + first; step < self->profile->steps + end; step++)
        if (rbk_step_play(step, &player, error) != RBK_OK)
            return rbk_error_at(error, "%s:%d", self->profile->file_name, step->line);
    return RBK_OK;
}

static rbk_status make_boot(instance *self, const boot_choices *choices, boot *made, rbk_error *error) {
    const rbk_profile *profile = self->profile;
    if (!self->just_powered_on)
        RBK_TRY(power_on(self, error));
    self->just_powered_on = false;

    int32_t *values = self->referee.values;
    values[RBK_SLOT_CPU] = choices->cpu_level;
    for (int32_t i = 0; i < profile->setting_count; i++)
        values[profile->settings[i].slot] = choices->settings[i];
    rbk_referee_read(&self->referee);
    RBK_TRY(play_steps(self, 0, first_random_step(profile), &(rbk_random){0}, error));

    made->choices = *choices;
    memcpy(made->values, values, sizeof made->values);
    rbk_buffer_cut(&made->state, 0);
    rbk_status status = rbk_emulator_save(self->emulator, &made->state, error);
    if (status != RBK_OK)
        rbk_buffer_free(&made->state);
    return status;
}

/* A boot that was just made is loaded too, so that a match never depends on what was played before. */
static rbk_status load_boot(instance *self, const boot_choices *choices, rbk_error *error) {
    boot *found = self->boots;
    while (found < self->boots + KEPT_BOOTS &&
           (found->state.size == 0 || memcmp(&found->choices, choices, sizeof *choices) != 0))
        found++;
    if (found == self->boots + KEPT_BOOTS) {
        found = &self->boots[self->next_boot];
        self->next_boot = (self->next_boot + 1) % KEPT_BOOTS;
        RBK_TRY(make_boot(self, choices, found, error));
    }
    memcpy(self->referee.values, found->values, sizeof found->values);
    return rbk_emulator_load(self->emulator, rbk_buffer_bytes(&found->state), error);
}

static rbk_status check_fight(const instance *self, rbk_error *error) {
    const rbk_profile *profile = self->profile;
    if (!rbk_referee_value(&self->referee, profile->when.fighting, 0))
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: the steps don't reach a fight: 'fighting' doesn't hold after the last",
                        profile->file_name);
    if (rbk_referee_value(&self->referee, profile->when.match_over, 0))
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: 'match over' already holds when the fight starts",
                        profile->file_name);
    return RBK_OK;
}

static rbk_status start_match(instance *self, int32_t match, rbk_error *error) {
    const rbk_profile *profile = self->profile;
    rbk_random luck = rbk_random_stream(self->session.seed, (uint64_t)match);
    boot_choices choices = {.cpu_level = self->session.cpu_level};
    for (int32_t i = 0; i < profile->setting_count; i++) {
        const rbk_profile_setting *setting = &profile->settings[i];
        int32_t drawn = rbk_random_below(&luck, setting->words.count), chosen = self->rules->choices[i];
        choices.settings[i] = setting->values[chosen == RBK_NOBODY ? drawn : chosen];
    }

    RBK_TRY(load_boot(self, &choices, error));
    RBK_TRY(play_steps(self, first_random_step(profile), profile->step_count, &luck, error));
    self->referee.values[RBK_SLOT_MATCH] = match;
    self->referee.values[RBK_SLOT_ROUND_OVER] = rbk_referee_value(&self->referee, profile->when.round_over, 0) != 0;
    return check_fight(self, error);
}

static rbk_status reset(void *made, const rbk_instance_start *start, rbk_error *error) {
    instance *self = made;
    int32_t cpu_side = start->cpu_levels[1] > 0, level = start->cpu_levels[cpu_side];
    self->session = (session_start){start->seed, level, level > 0 && cpu_side != self->profile->cpu.pad};
    return start_match(self, 0, error);
}

static rbk_pad pad_for(const rbk_profile *profile, rbk_input input) {
    rbk_pad pad = 0;
    for (int32_t i = 0; i < profile->button_count; i++)
        if ((uint32_t)input >> i & 1)
            pad |= profile->button_pads[i];
    return pad;
}

static rbk_input cpu_press(const instance *self) {
    const rbk_profile_cpu *cpu = &self->profile->cpu;
    uint32_t bits = (uint32_t)rbk_referee_value(&self->referee, cpu->press, cpu->pad);
    rbk_input input = 0;
    for (int32_t i = 0; i < cpu->bit_count; i++)
        if (bits >> i & 1)
            input |= cpu->bits[i];
    return input;
}

static void swap_seats(rbk_event *event) {
    if (event->actor != RBK_NOBODY)
        event->actor = !event->actor;
    if (event->kind == RBK_EVENT_ACTION || event->kind == RBK_EVENT_RESULT)
        event->target = !event->target;
}

/* While the game waits for a button, the pads are Runback's. */
static void tap_to_continue(const instance *self, rbk_pad pads[RBK_PADS]) {
    const rbk_step *tap = &self->profile->between_rounds;
    if (!rbk_referee_value(&self->referee, tap->condition, 0))
        return;
    bool is_down = self->referee.values[RBK_SLOT_MATCH_FRAME] % 2 == 0;
    for (int32_t pad = 0; pad < RBK_PADS; pad++)
        pads[pad] = is_down ? tap->pads[pad] : 0;
}

static rbk_status step(void *made, rbk_input *inputs, rbk_events *events, rbk_error *error) {
    instance *self = made;
    int32_t swapped = self->session.swapped, cpu_side = self->profile->cpu.pad ^ swapped;
    bool has_cpu = self->session.cpu_level > 0;
    if (has_cpu)
        inputs[cpu_side] = 0; /* a button held on its pad could disturb it */
    if (self->referee.values[RBK_SLOT_MATCH_OVER])
        return start_match(self, self->referee.values[RBK_SLOT_MATCH] + 1, error);

    rbk_pad pads[RBK_PADS] = {pad_for(self->profile, inputs[swapped]), pad_for(self->profile, inputs[!swapped])};
    tap_to_continue(self, pads);
    rbk_emulator_run(self->emulator, pads);
    rbk_referee_read(&self->referee);
    if (has_cpu)
        inputs[cpu_side] = cpu_press(self);

    int32_t first = events->count;
    rbk_referee_judge(&self->referee, events);
    for (int32_t i = first; swapped && i < events->count; i++)
        swap_seats(&events->items[i]);
    return RBK_OK;
}

static rbk_status read_state(void *made, int32_t *state, rbk_error *error) {
    (void)error;
    const instance *self = made;
    for (int32_t slot = 0; slot < self->profile->field_count; slot++) {
        const rbk_field_source *source = &self->profile->sources[slot];
        int32_t pad = source->of_fighter ? source->pad ^ self->session.swapped : 0;
        state[slot] = self->referee.values[slot - source->pad + pad];
    }
    return RBK_OK;
}

static size_t fields_size(const instance *self) {
    return (size_t)self->profile->field_count * sizeof *self->referee.values;
}

static rbk_status save(void *made, rbk_buffer *saved, rbk_error *error) {
    instance *self = made;
    rbk_buffer_add(saved, &self->session, sizeof self->session);
    rbk_buffer_add(saved, self->referee.values, fields_size(self));
    return rbk_emulator_save(self->emulator, saved, error);
}

static bool is_sound(const instance *self) {
    const int32_t *values = self->referee.values;
    bool sound = (uint32_t)self->session.swapped <= 1 && (uint32_t)values[RBK_SLOT_MATCH] < INT32_MAX &&
                 (uint32_t)values[RBK_SLOT_MATCH_FRAME] <= (uint32_t)self->profile->limit;
    for (int32_t pad = 0; pad < RBK_PADS; pad++) {
        int32_t attack = values[RBK_SLOT_ATTACK + pad];
        sound &= attack >= (values[RBK_SLOT_ATTACK_OPEN + pad] != 0) && attack <= self->profile->attack_count;
    }
    return sound;
}

static rbk_status load(void *made, rbk_bytes saved, rbk_error *error) {
    instance *self = made;
    const char *bytes = saved.data;
    size_t own_size = sizeof self->session + fields_size(self);
    if (saved.size > own_size) {
        memcpy(&self->session, bytes, sizeof self->session);
        memcpy(self->referee.values, bytes + sizeof self->session, fields_size(self));
    }
    if (saved.size <= own_size || !is_sound(self))
        return rbk_fail(error, RBK_ERROR_FORMAT, "the saved state is damaged");
    self->just_powered_on = false;
    return rbk_emulator_load(self->emulator, (rbk_bytes){bytes + own_size, saved.size - own_size}, error);
}

const rbk_instance_api rbk_retro_instances = {
    sizeof(rbk_instance_api), create, destroy, reset, step, read_state, save, load};

rbk_status rbk_retro_draw(const void *rules, void *made, const int32_t *state, rbk_drawing *drawing, rbk_error *error) {
    (void)rules, (void)state;
    return rbk_emulator_picture(((instance *)made)->emulator, drawing, error);
}
