/* Reads a profile line by line, and checks that nothing is missing. */
#include "retro/profile_reader.h"

#include <runback/fixed.h>

enum { MAX_RATE = 1000, MAX_LIMIT = 90000, MAX_MEASURE = 1000000, MAX_LEVELS = 100 };

typedef rbk_profile_reader reader;

static rbk_status read_name(reader *self, const rbk_line *line, const char **name, rbk_error *error) {
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    const char *form = rbk_arena_print(self->arena, "%s NAME", line->words[0]);
    RBK_TRY(rbk_line_expect(line, 1, 1, form, error));
    if (line->words[1][strspn(line->words[1], allowed)])
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%.80s' must be a name of letters, digits, - and _, and never a path",
                        line->words[1]);
    return rbk_line_name(line, 1, self->arena, name, error);
}

static rbk_status read_game(reader *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(read_name(self, line, &self->profile->name, error));
    if (rbk_choices_find(RBK_BUILT_IN_GAMES, self->profile->name) >= 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "a built-in game is called '%s'; choose another name",
                        self->profile->name);
    return RBK_OK;
}

static rbk_status read_core(reader *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(read_name(self, line, &self->profile->core, error));
    rbk_profile_lower_case(self->profile->core);
    return RBK_OK;
}

static rbk_status read_option(reader *self, const rbk_line *line, rbk_error *error) {
    rbk_profile *profile = self->profile;
    RBK_TRY(rbk_line_expect(line, 2, RBK_MAX_WORDS, "option KEY VALUE", error));
    RBK_TRY(rbk_profile_check_room(profile->option_count, RBK_PROFILE_OPTIONS, "options", error));
    for (int32_t i = 0; i < profile->option_count; i++)
        if (rbk_word_is(profile->options[i].key, line->words[1]))
            return rbk_fail(error, RBK_ERROR_FORMAT, "the option '%s' was already given", profile->options[i].key);

    rbk_option *option = &profile->options[profile->option_count++];
    RBK_TRY(rbk_line_name(line, 1, self->arena, &option->key, error));
    option->value = rbk_arena_print(self->arena, "%s", line->words[2]);
    for (int32_t at = 3; at < line->count; at++)
        option->value = rbk_arena_print(self->arena, "%s %s", option->value, line->words[at]);
    return RBK_OK;
}

static rbk_status read_rom(reader *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 1, 1, "rom SHA1", error));
    const char *hash = line->words[1];
    if (strlen(hash) != RBK_SHA1_DIGITS || hash[strspn(hash, "0123456789abcdefABCDEF")])
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "'%.80s' is not a hash; give the %d digits that sha1sum prints for the ROM, and its file with "
                        "--set rom=FILE",
                        hash, RBK_SHA1_DIGITS);
    return rbk_line_name(line, 1, self->arena, &self->profile->rom_sha1, error);
}

static rbk_status read_rate(reader *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 1, 1, "rate FRAMES", error));
    return rbk_line_number(line, 1, "the rate", 1, MAX_RATE, &self->profile->rate, error);
}

static rbk_status read_limit(reader *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 1, 1, "limit FRAMES", error));
    return rbk_line_number(line, 1, "the limit", 1, MAX_LIMIT, &self->profile->limit, error);
}

/* The input that holds this button of the pad, or 0. */
static rbk_input input_for(const rbk_profile *profile, const char *pad_button) {
    int32_t bit = rbk_choices_find(RBK_PAD_BUTTONS, pad_button);
    for (int32_t i = 0; bit >= 0 && i < profile->button_count; i++)
        if (profile->button_pads[i] == 1 << bit)
            return 1 << i;
    return 0;
}

static rbk_status read_buttons(reader *self, const rbk_line *line, rbk_error *error) {
    rbk_profile *profile = self->profile;
    RBK_TRY(rbk_line_expect(line, 1, RBK_PAD_BUTTON_COUNT, "buttons BUTTON...", error));
    for (int32_t at = 1; at < line->count; at++) {
        const char *word = NULL;
        RBK_TRY(rbk_line_name(line, at, self->arena, &word, error));
        size_t size = strcspn(word, "=");
        const char *name = rbk_arena_copy(self->arena, word, size), *pad_button = word[size] ? word + size + 1 : word;
        int32_t bit = 0;
        if (!rbk_formula_can_name(name))
            return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' is no button; write it like b, or punch=b with no spaces",
                            word);
        RBK_TRY(rbk_choices_pick(RBK_PAD_BUTTONS, "button", pad_button, &bit, error));
        if (input_for(profile, pad_button) ||
            rbk_names_find((rbk_names){profile->buttons, profile->button_count}, name) >= 0)
            return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' repeats a button or its name", word);

        rbk_profile_lower_case(name);
        profile->buttons[profile->button_count] = name;
        profile->button_pads[profile->button_count++] = (rbk_pad)(1 << bit);
    }
    return RBK_OK;
}

static rbk_status read_input(const reader *self, const rbk_line *line, int32_t first, int32_t end, rbk_input *input,
                             rbk_error *error) {
    const rbk_profile *profile = self->profile;
    if (profile->button_count == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the 'buttons' line must come before this one");
    if (first >= end)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' needs a button after it", line->words[first - 1]);
    for (int32_t at = first; at < end; at++) {
        int32_t button = 0;
        RBK_TRY(rbk_names_pick((rbk_names){profile->buttons, profile->button_count}, "button", line->words[at], &button,
                               error));
        *input |= 1 << button;
    }
    return RBK_OK;
}

static rbk_status read_step(reader *self, const rbk_line *line, rbk_error *error) {
    rbk_profile *profile = self->profile;
    rbk_formula_scope scope = rbk_profile_scope(self, false);
    scope.allows_random = true;
    RBK_TRY(rbk_profile_check_room(profile->step_count, RBK_PROFILE_STEPS, "steps", error));
    return rbk_step_parse(line, &scope, &profile->steps[profile->step_count++], error);
}

static rbk_status read_continue(reader *self, const rbk_line *line, rbk_error *error) {
    rbk_formula_scope scope = rbk_profile_scope(self, false);
    return rbk_step_parse_continue(line, &scope, &self->profile->between_rounds, error);
}

static const char attack_words[] = "press air low reach startup length damage category";

static rbk_status read_move(reader *self, const rbk_line *line, int32_t end, rbk_move *move, const char **category,
                            rbk_error *error) {
    enum { PRESS, AIR, LOW, REACH, STARTUP, LENGTH, DAMAGE, CATEGORY };
    int32_t *const numbers[] = {&move->reach, &move->startup, &move->length, &move->damage};
    bool given[CATEGORY + 1] = {false};
    for (int32_t at = 2; at < end;) {
        int32_t word = 0, first = at + 1;
        RBK_TRY(rbk_choices_pick(attack_words, "word", line->words[at++], &word, error));
        if (given[word])
            return rbk_fail(error, RBK_ERROR_FORMAT, "the attack has '%s' twice", line->words[at - 1]);
        given[word] = true;
        move->in_air |= word == AIR;
        move->low |= word == LOW;
        if (word == PRESS) {
            while (at < end && rbk_choices_find(attack_words, line->words[at]) < 0)
                at++;
            RBK_TRY(read_input(self, line, first, at, &move->input, error));
        } else if (word >= REACH && at == end) {
            return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' needs a value after it", line->words[at - 1]);
        } else if (word == CATEGORY) {
            RBK_TRY(rbk_line_name(line, at++, self->arena, category, error));
        } else if (word >= REACH) {
            RBK_TRY(rbk_line_number(line, at++, line->words[first - 1], 0, MAX_MEASURE, numbers[word - REACH], error));
        }
    }
    return RBK_OK;
}

static int32_t category_number(rbk_profile *profile, const char *name) {
    int32_t known = rbk_names_find((rbk_names){profile->categories, profile->category_count}, name);
    if (known >= 0)
        return known;
    profile->categories[profile->category_count] = name;
    return profile->category_count++;
}

static rbk_status read_attack(reader *self, const rbk_line *line, rbk_error *error) {
    rbk_profile *profile = self->profile;
    int32_t index = profile->attack_count, when = rbk_line_find(line, 2, "when");
    if (when == line->count)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "something is missing; write it as: attack NAME press BUTTON... when CONDITION");
    RBK_TRY(rbk_profile_check_room(index, RBK_PROFILE_ATTACKS, "attacks", error));
    RBK_TRY(rbk_line_name(line, 1, self->arena, &profile->attack_names[index], error));
    int32_t earlier = rbk_names_find((rbk_names){profile->attack_names, index}, line->words[1]);
    if (earlier >= 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' is already defined, on line %d", line->words[1],
                        profile->attacks[earlier].line);

    const char *category = NULL;
    RBK_TRY(read_move(self, line, when, &profile->moves[index], &category, error));
    if (!category)
        category = profile->moves[index].in_air ? "air" : "ground";
    profile->attack_categories[index] = category_number(profile, category);
    profile->attacks[index].line = line->number;
    profile->attack_count++;
    return rbk_profile_read_formula(self, line, when + 1, true, &profile->attacks[index].condition, error);
}

static rbk_status read_signed(const rbk_line *line, int32_t at, int32_t *value, rbk_error *error) {
    bool negative = line->words[at][0] == '-';
    RBK_TRY(rbk_formula_number(line->words[at] + negative, "an edge", value, error));
    *value = negative ? -*value : *value;
    return RBK_OK;
}

static rbk_status read_edges(reader *self, const rbk_line *line, rbk_error *error) {
    rbk_profile *profile = self->profile;
    bool has_condition = rbk_line_find(line, 3, "if") == 3;
    RBK_TRY(rbk_line_expect(line, 2, has_condition ? RBK_MAX_WORDS : 2, "edges LEFT RIGHT [if CONDITION]", error));
    RBK_TRY(rbk_profile_check_room(profile->edge_count, RBK_PROFILE_EDGES, "'edges' lines", error));
    rbk_profile_edges *edges = &profile->edges[profile->edge_count++];
    RBK_TRY(read_signed(line, 1, &edges->left, error));
    RBK_TRY(read_signed(line, 2, &edges->right, error));
    if (edges->left >= edges->right)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the left edge must be less than the right");
    if (line->count == 3)
        return RBK_OK;

    RBK_TRY(rbk_profile_read_formula(self, line, 4, false, &edges->condition, error));
    for (int32_t slot = 0; slot < profile->field_count; slot++) {
        const rbk_field_source *source = &profile->sources[slot];
        bool is_setting = slot >= RBK_OWN_SLOTS && !source->formula && source->bytes == 0;
        if (!is_setting && rbk_formula_reads(edges->condition, slot))
            return rbk_fail(error, RBK_ERROR_FORMAT, "the edges may depend only on settings, and '%s' is a field",
                            profile->fields[slot].name);
    }
    return RBK_OK;
}

static rbk_status read_cpu_levels(reader *self, const rbk_line *line, rbk_error *error) {
    rbk_profile_cpu *cpu = &self->profile->cpu;
    int32_t pad = RBK_PADS, words = rbk_line_find(line, 3, "pad") < line->count ? 4 : 2;
    RBK_TRY(rbk_line_expect(line, words, words, "cpu levels N [pad 1]", error));
    if (words > 2)
        RBK_TRY(rbk_line_number(line, 4, "the pad", 1, RBK_PADS, &pad, error));
    cpu->pad = pad - 1;
    return rbk_line_number(line, 2, "the number of levels", 1, MAX_LEVELS, &cpu->levels.levels, error);
}

static rbk_status read_cpu_bits(reader *self, const rbk_line *line, rbk_error *error) {
    rbk_profile_cpu *cpu = &self->profile->cpu;
    RBK_TRY(rbk_line_expect(line, 2, 1 + RBK_MAX_BUTTONS, "cpu bits BUTTON...", error));
    for (int32_t at = 2; at < line->count; at++, cpu->bit_count++)
        if (!rbk_word_is(line->words[at], "-"))
            RBK_TRY(read_input(self, line, at, at + 1, &cpu->bits[cpu->bit_count], error));
    return RBK_OK;
}

/* A kind of line. It has a reader of its own, or else gives the formula or the input at an offset in the profile. */
typedef struct line_kind {
    const char *word, *second_word;
    enum { REQUIRED = 1, REPEATS = 2, FORMULA = 4, ABOUT_FIGHTER = 8 } traits;
    rbk_status (*read)(reader *self, const rbk_line *line, rbk_error *error);
    size_t offset;
} line_kind;

#define AT(member) .offset = offsetof(rbk_profile, member)

static const line_kind line_kinds[] = {
    {"game", .traits = REQUIRED, .read = read_game},
    {"core", .traits = REQUIRED, .read = read_core},
    {"option", .traits = REPEATS, .read = read_option},
    {"rom", .traits = REQUIRED, .read = read_rom},
    {"rate", .traits = REQUIRED, .read = read_rate},
    {"buttons", .traits = REQUIRED, .read = read_buttons},
    {"field", .traits = REPEATS, .read = rbk_profile_read_field},
    {"fighter", .traits = REPEATS, .read = rbk_profile_read_field},
    {"setting", .traits = REPEATS, .read = rbk_profile_read_setting},
    {"fighting", .traits = REQUIRED | FORMULA, AT(when.fighting)},
    {"attack", .traits = REQUIRED | REPEATS, .read = read_attack},
    {"restarted", .traits = FORMULA | ABOUT_FIGHTER, AT(when.restarted)},
    {"hit", .traits = FORMULA | ABOUT_FIGHTER, AT(when.hit)},
    {"blocked", .traits = FORMULA | ABOUT_FIGHTER, AT(when.blocked)},
    {"clashed", .traits = FORMULA | ABOUT_FIGHTER, AT(when.clashed)},
    {"jump", AT(controls.jump)},
    {"crouch", AT(controls.crouch)},
    {"guard", "low", AT(controls.guard_low)},
    {"guard", AT(controls.guard)},
    {"recover", AT(controls.recover)},
    {"edges", .traits = REPEATS, .read = read_edges},
    {"round", "over", FORMULA, AT(when.round_over)},
    {"round", "won", FORMULA | ABOUT_FIGHTER, AT(when.round_won)},
    {"continue", .read = read_continue},
    {"match", "over", REQUIRED | FORMULA, AT(when.match_over)},
    {"match", "won", REQUIRED | FORMULA | ABOUT_FIGHTER, AT(when.match_won)},
    {"timeout", .traits = FORMULA, AT(when.timeout)},
    {"limit", .traits = REQUIRED, .read = read_limit},
    {"cpu", "levels", .read = read_cpu_levels},
    {"cpu", "press", FORMULA, AT(cpu.press)},
    {"cpu", "bits", .read = read_cpu_bits},
};

typedef struct file_reader {
    reader reader;
    int32_t seen_on[RBK_COUNT(line_kinds)]; /* a line's number, or 0 */
} file_reader;

static const char *title_of(const line_kind *kind, rbk_arena *arena) {
    return kind->second_word ? rbk_arena_print(arena, "%s %s", kind->word, kind->second_word) : kind->word;
}

static rbk_status find_kind(reader *self, const rbk_line *line, int32_t *index, rbk_error *error) {
    const char *second_word = line->count > 1 ? line->words[1] : "";
    for (*index = 0; *index < RBK_COUNT(line_kinds); ++*index) {
        const line_kind *kind = &line_kinds[*index];
        if (rbk_word_is(kind->word, line->words[0]) &&
            (!kind->second_word || rbk_word_is(kind->second_word, second_word)))
            return RBK_OK;
    }

    const char *words = RBK_STEP_WORDS, *second_words = "";
    for (const line_kind *kind = line_kinds; kind < line_kinds + RBK_COUNT(line_kinds); kind++) {
        if (rbk_choices_find(words, kind->word) < 0)
            words = rbk_arena_print(self->arena, "%s %s", words, kind->word);
        if (rbk_word_is(kind->word, line->words[0]))
            second_words =
                rbk_arena_print(self->arena, "%s%s'%s'", second_words, *second_words ? " or " : "", kind->second_word);
    }
    RBK_TRY(rbk_choices_pick(words, "keyword", line->words[0], index, error));
    return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' must be followed by %s", line->words[0], second_words);
}

static rbk_status read_line(void *user, const rbk_line *line, rbk_error *error) {
    file_reader *file = user;
    reader *self = &file->reader;
    if (rbk_choices_find(RBK_STEP_WORDS, line->words[0]) >= 0)
        return read_step(self, line, error);

    int32_t index = 0;
    RBK_TRY(find_kind(self, line, &index, error));
    const line_kind *kind = &line_kinds[index];
    if (file->seen_on[index] && !(kind->traits & REPEATS))
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' was already given, on line %d", title_of(kind, self->arena),
                        file->seen_on[index]);
    file->seen_on[index] = line->number;
    if (kind->read)
        return kind->read(self, line, error);

    void *member = (char *)self->profile + kind->offset;
    int32_t first = kind->second_word ? 2 : 1;
    if (kind->traits & FORMULA)
        return rbk_profile_read_formula(self, line, first, kind->traits & ABOUT_FIGHTER, member, error);
    return read_input(self, line, first, line->count, member, error);
}

/* Close is within the shortest attack on the ground, mid within the longest, and far within twice that. */
static void set_ranges(rbk_profile *profile) {
    int32_t shortest = MAX_MEASURE, longest = 0;
    for (const rbk_move *move = profile->moves; move < profile->moves + profile->attack_count; move++) {
        if (move->in_air || move->reach == 0)
            continue;
        shortest = rbk_min(shortest, move->reach);
        longest = rbk_max(longest, move->reach);
    }
    int32_t *ends = profile->controls.range_ends;
    ends[0] = rbk_min(shortest, longest) + 1;
    ends[1] = rbk_max(ends[0], longest) + 1;
    ends[2] = 2 * ends[1];
}

static void find_known_parts(rbk_profile *profile) {
    profile->x = rbk_profile_fighter_slot(profile, "x");
    profile->busy = rbk_profile_fighter_slot(profile, "busy");
    profile->health = rbk_profile_fighter_slot(profile, "health");
    profile->damage = rbk_profile_fighter_slot(profile, "damage");
    profile->lives = rbk_profile_fighter_slot(profile, "lives");
    profile->airborne = rbk_profile_fighter_slot(profile, "airborne");
    profile->controls.left = input_for(profile, "left");
    profile->controls.right = input_for(profile, "right");
    profile->controls.moves = profile->moves;
    set_ranges(profile);
}

/* What the profile lacks, or NULL. */
static const char *missing_part(const file_reader *file) {
    const rbk_profile *profile = file->reader.profile;
    rbk_arena *arena = file->reader.arena;
    for (int32_t i = 0; i < RBK_COUNT(line_kinds); i++)
        if ((line_kinds[i].traits & REQUIRED) && !file->seen_on[i])
            return rbk_arena_print(arena, "a line that starts with '%s'", title_of(&line_kinds[i], arena));
    if (profile->x < 0)
        return "a line 'fighter x', for where the fighters are";
    if (profile->busy < 0)
        return "a line 'fighter busy', for when a fighter can't start an attack";
    if (profile->health < 0 && profile->damage < 0)
        return "a line 'fighter health' or 'fighter damage'";
    if (!profile->controls.left || !profile->controls.right)
        return "left and right among its buttons";
    if (!profile->when.round_over != !profile->when.round_won)
        return "both 'round over' and 'round won', or neither";
    if (!profile->cpu.press != !profile->cpu.bit_count)
        return "both 'cpu press' and 'cpu bits', or neither";
    if (profile->cpu.press && profile->cpu.levels.levels == 0)
        return "a line 'cpu levels', since it has 'cpu press'";
    return NULL;
}

rbk_status rbk_profile_load(rbk_file file, rbk_arena *arena, const rbk_profile **profile, rbk_error *error) {
    RBK_TRY(rbk_text_check_definition(file, error));
    rbk_profile *made = RBK_NEW(arena, rbk_profile, 1);
    if (!made)
        return rbk_fail_memory(error);
    made->file_name = rbk_arena_print(arena, "%s", file.name);

    file_reader self = {.reader = {.profile = made, .arena = arena}};
    rbk_profile_add_own_fields(&self.reader);
    RBK_TRY(rbk_text_lines(file, read_line, &self, error));
    find_known_parts(made);
    const char *missing = missing_part(&self);
    if (missing)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the profile needs %s", file.name, missing);
    *profile = made;
    return rbk_arena_check(arena, error);
}
