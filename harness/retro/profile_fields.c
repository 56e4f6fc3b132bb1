/* Reads a profile's fields and settings, and says what their names mean in formulas. */
#include "retro/profile_reader.h"

enum { PAD_PREFIX_SIZE = sizeof "p1." - 1, MAX_SCALE = 1000000 };

/* Other settings, and words that part a line. */
static const char reserved_names[] = "core delay reaction before other any until then times for when p1 p2";

rbk_status rbk_profile_check_room(int32_t count, int32_t limit, const char *what, rbk_error *error) {
    if (count >= limit)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the profile has more than the limit of %d %s", limit, what);
    return RBK_OK;
}

void rbk_profile_lower_case(const char *copy) {
    for (char *letter = (char *)copy; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
}

static void add_field(rbk_profile_reader *self, rbk_field field, rbk_field_source source) {
    rbk_profile *profile = self->profile;
    const char *name = field.name;
    for (source.pad = 0; source.pad < (source.of_fighter ? RBK_PADS : 1); source.pad++) {
        if (source.of_fighter)
            field.name = rbk_arena_print(self->arena, "p%d.%s", source.pad + 1, name);
        profile->fields[profile->field_count] = field;
        profile->sources[profile->field_count++] = source;
    }
}

void rbk_profile_add_own_fields(rbk_profile_reader *self) {
    static const char *const shared[] = {"match", "match_frame", "match_over", "round_over", "cpu", "ram"};
    static const char *const of_fighter[] = {"attack", "attack_open", "attack_range"};
    for (int32_t i = 0; i < RBK_COUNT(shared); i++)
        add_field(self,
                  (rbk_field){.name = shared[i], .kind = i == RBK_SLOT_CHECKSUM ? RBK_FIELD_LABEL : RBK_FIELD_NUMBER},
                  (rbk_field_source){0});
    for (int32_t i = 0; i < RBK_COUNT(of_fighter); i++)
        add_field(self, (rbk_field){.name = of_fighter[i], .kind = RBK_FIELD_LABEL},
                  (rbk_field_source){.of_fighter = true});
}

static const char *plain_name(const rbk_profile *profile, int32_t slot) {
    const char *name = profile->fields[slot].name;
    return profile->sources[slot].of_fighter && *name ? name + PAD_PREFIX_SIZE : name;
}

static int32_t find_slot(const rbk_profile *profile, const char *name) {
    for (int32_t slot = 0; slot < profile->field_count; slot++)
        if (rbk_word_is(plain_name(profile, slot), name))
            return slot;
    return RBK_NOBODY;
}

int32_t rbk_profile_fighter_slot(const rbk_profile *profile, const char *name) {
    int32_t slot = find_slot(profile, name);
    return slot >= 0 && profile->sources[slot].of_fighter ? slot : RBK_NOBODY;
}

/* Moves past a prefix such as "other.", if it is there. */
static bool skip_prefix(const char **word, const char *prefix) {
    char start[sizeof "before."] = "";
    size_t size = strlen(prefix);
    memcpy(start, *word, strnlen(*word, size));
    if (!rbk_word_is(start, prefix))
        return false;
    *word += size;
    return true;
}

/* A word that is a value of some setting. Otherwise the error offers the nearest field. */
static rbk_status resolve_constant(const rbk_profile *profile, const char *word, bool is_plain, rbk_formula_name *name,
                                   rbk_error *error) {
    for (int32_t i = 0; is_plain && i < profile->setting_count; i++) {
        int32_t index = rbk_names_find(profile->settings[i].words, word);
        if (index < 0)
            continue;
        if (name->is_constant && name->constant != profile->settings[i].values[index])
            return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' has different places in two settings; write its number",
                            word);
        *name = (rbk_formula_name){.is_constant = true, .constant = profile->settings[i].values[index]};
    }
    if (name->is_constant)
        return RBK_OK;

    const char *names[RBK_PROFILE_FIELDS];
    int32_t count = 0;
    for (int32_t slot = RBK_OWN_SLOTS; slot < profile->field_count; slot++)
        if (profile->sources[slot].pad == 0)
            names[count++] = plain_name(profile, slot);
    return rbk_names_pick((rbk_names){names, count}, "field", word, &count, error);
}

static rbk_status resolve(void *user, const char *word, rbk_formula_name *name, rbk_error *error) {
    static const char *const owners[] = {"p1.", "p2.", "other."};
    static const int32_t pads[][RBK_PADS] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    enum { OTHER = 2, OWN };
    const rbk_profile_reader *self = user;

    const char *rest = word;
    int32_t offset = skip_prefix(&rest, "before.") ? RBK_SLOT_BEFORE : 0, owner = 0;
    while (owner < OWN && !skip_prefix(&rest, owners[owner]))
        owner++;
    int32_t slot = find_slot(self->profile, rest);
    if (slot < 0)
        return resolve_constant(self->profile, rest, rest == word, name, error);

    bool of_fighter = self->profile->sources[slot].of_fighter;
    if (!of_fighter && owner != OWN)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' belongs to neither fighter; leave out '%s'", rest,
                        owners[owner]);
    if (of_fighter && owner >= OTHER && !self->about_fighter)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "this line is not about one fighter, so say whose '%s': p1.%s or p2.%s", rest, rest, rest);
    for (int32_t fighter = 0; fighter < RBK_PADS; fighter++)
        name->slots[fighter] = offset + slot + (of_fighter ? pads[owner][fighter] : 0);
    return RBK_OK;
}

rbk_formula_scope rbk_profile_scope(rbk_profile_reader *self, bool about_fighter) {
    self->about_fighter = about_fighter;
    return (rbk_formula_scope){resolve, self, .arena = self->arena};
}

rbk_status rbk_profile_read_formula(rbk_profile_reader *self, const rbk_line *line, int32_t first, bool about_fighter,
                                    const rbk_formula **formula, rbk_error *error) {
    rbk_formula_scope scope = rbk_profile_scope(self, about_fighter);
    return rbk_formula_parse(line, first, line->count, &scope, formula, error);
}

/* In lower case, which is how the AIs look for `x` and the rest. */
static rbk_status read_new_name(rbk_profile_reader *self, const rbk_line *line, const char **name, rbk_error *error) {
    RBK_TRY(rbk_profile_check_room(self->profile->field_count + 1, RBK_PROFILE_FIELDS, "fields", error));
    RBK_TRY(rbk_line_name(line, 1, self->arena, name, error));
    int32_t earlier = find_slot(self->profile, *name);
    if (earlier >= RBK_OWN_SLOTS)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' is already defined, on line %d", *name,
                        self->profile->sources[earlier].line);
    if (earlier >= 0 || rbk_choices_find(reserved_names, *name) >= 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "Runback uses the name '%s' itself; choose another", *name);
    if (!rbk_formula_can_name(*name))
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "'%s' can't be a name: start with a letter, go on with letters, digits and _, and avoid the "
                        "words of formulas",
                        *name);

    rbk_profile_lower_case(*name);
    return RBK_OK;
}

static rbk_status read_how(const rbk_line *line, int32_t first, int32_t end, rbk_field *field, rbk_field_source *source,
                           rbk_error *error) {
    enum { LABEL, SCALE, BYTES, BIG, SIGNED, BCD };
    for (int32_t at = first; at < end; at++) {
        int32_t how = 0;
        RBK_TRY(rbk_choices_pick(source->bytes ? "label scale bytes big signed bcd" : "label scale", "word",
                                 line->words[at], &how, error));
        if (how == LABEL)
            field->kind = RBK_FIELD_LABEL;
        if (how == SCALE)
            RBK_TRY(rbk_line_number(line, ++at, "the scale", 0, MAX_SCALE, &field->scale, error));
        if (how == BYTES)
            RBK_TRY(rbk_line_number(line, ++at, "the number of bytes", 1, 4, &source->bytes, error));
        source->big_endian |= how == BIG;
        source->is_signed |= how == SIGNED;
        source->bcd |= how == BCD;
    }
    if (source->bcd && source->is_signed)
        return rbk_fail(error, RBK_ERROR_FORMAT, "a field can't be both 'bcd' and 'signed'");
    return RBK_OK;
}

rbk_status rbk_profile_read_field(rbk_profile_reader *self, const rbk_line *line, rbk_error *error) {
    bool of_fighter = rbk_word_is(line->words[0], "fighter");
    int32_t copies = of_fighter ? RBK_PADS : 1, equals = rbk_line_find(line, 2, "=");
    bool in_ram = equals == line->count;
    RBK_TRY(rbk_line_expect(line, 1 + copies, RBK_MAX_WORDS,
                            of_fighter ? "fighter NAME ADDRESS ADDRESS, or fighter NAME = FORMULA"
                                       : "field NAME ADDRESS, or field NAME = FORMULA",
                            error));

    rbk_field field = {0};
    rbk_field_source source = {line->number, of_fighter, .bytes = in_ram};
    RBK_TRY(read_new_name(self, line, &field.name, error));
    RBK_TRY(read_how(line, in_ram ? 2 + copies : 2, equals, &field, &source, error));

    /* It is added before its formula is read, so that this can use its value of a frame before. */
    rbk_field_source *added = &self->profile->sources[self->profile->field_count];
    add_field(self, field, source);
    for (int32_t pad = 0; pad < copies; pad++) {
        if (in_ram)
            RBK_TRY(rbk_formula_number(line->words[2 + pad], "an address", &added[pad].address, error));
        else
            RBK_TRY(rbk_profile_read_formula(self, line, equals + 1, of_fighter, &added[pad].formula, error));
    }
    return RBK_OK;
}

/* A number stands for itself, and a word for its place in the list. */
static rbk_status number_value(const char *const *words, int32_t *values, int32_t place, rbk_error *error) {
    const char *word = words[place];
    values[place] = place;
    if (word[0] == '$' || !word[strspn(word, "0123456789+-.,")] || strncmp(word, "0x", 2) == 0 ||
        strncmp(word, "0X", 2) == 0)
        RBK_TRY(rbk_formula_number(word, "a setting's number", &values[place], error));
    for (int32_t earlier = 0; earlier < place; earlier++)
        if (values[earlier] == values[place])
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "'%s' and '%s' would both be %d in formulas; use numbers alone, or words alone",
                            words[earlier], word, values[place]);
    return RBK_OK;
}

rbk_status rbk_profile_read_setting(rbk_profile_reader *self, const rbk_line *line, rbk_error *error) {
    rbk_profile *profile = self->profile;
    rbk_option chosen = {0};
    RBK_TRY(rbk_line_expect(line, 2, RBK_MAX_WORDS, "setting NAME VALUE...", error));
    RBK_TRY(rbk_profile_check_room(profile->setting_count, RBK_PROFILE_SETTINGS, "settings", error));
    RBK_TRY(read_new_name(self, line, &chosen.key, error));
    RBK_TRY(rbk_line_name(line, 2, self->arena, &chosen.value, error));

    const char **words = RBK_NEW(self->arena, const char *, line->count);
    int32_t *values = RBK_NEW(self->arena, int32_t, line->count), count = 0;
    if (!words || !values)
        return rbk_fail_memory(error);
    for (int32_t at = 2; at < line->count; at++) {
        if (rbk_word_is(line->words[at], "any"))
            continue;
        if (rbk_names_find((rbk_names){words, count}, line->words[at]) >= 0)
            return rbk_fail(error, RBK_ERROR_FORMAT, "the value '%.80s' is listed twice", line->words[at]);
        RBK_TRY(rbk_line_name(line, at, self->arena, &words[count], error));
        RBK_TRY(number_value(words, values, count++, error));
    }
    if (count == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'any' needs values to choose from; list them after it");

    profile->defaults[profile->setting_count] = chosen;
    profile->settings[profile->setting_count++] = (rbk_profile_setting){profile->field_count, {words, count}, values};
    add_field(self, (rbk_field){.name = chosen.key, .kind = RBK_FIELD_LABEL}, (rbk_field_source){.line = line->number});
    return RBK_OK;
}
