#include "session/derived_observation.h"

#include <runback/fixed.h>
#include <runback/words.h>

#include <math.h>

enum { MOST_THOUSANDTHS = 1 << 29, PREFIX_LENGTH = sizeof "p1." - 1 };

/* Scales for ghosts, like the duel's: a sixth of the longest reach makes another situation. */
enum { DISTANCE_SCALE_BY_REACH = 6000000, MOST_SCALE = 1000000, OWN_FLAG_SCALE = 1000, OPPONENT_FLAG_SCALE = 300 };

static const char *const prefixes[RBK_SIDES] = {"p1.", "p2."};
static const char *const public_names[] = {"x", "y", "health", "damage", "lives", "busy", "airborne", "facing"};
static const char *const worked_out_names[] = {"distance", "range", "opponent_on_right"};

/* A double holds the product exactly, so it is the same on every machine. */
int32_t rbk_field_observed(const rbk_field *field, int32_t value) {
    if (field->kind != RBK_FIELD_FLOAT)
        return value;
    float real = 0;
    memcpy(&real, &value, sizeof real);
    double thousandths = (double)real * 1000;
    if (isnan(thousandths))
        return 0;
    if (thousandths > MOST_THOUSANDTHS)
        return MOST_THOUSANDTHS;
    return thousandths < -MOST_THOUSANDTHS ? -MOST_THOUSANDTHS : (int32_t)thousandths;
}

/* What follows the seat's prefix, or NULL if the field isn't that seat's. */
static const char *own_name(const rbk_field *field, int32_t seat) {
    return strncmp(field->name, prefixes[seat], PREFIX_LENGTH) == 0 ? field->name + PREFIX_LENGTH : NULL;
}

static int32_t find_own(rbk_fields state, int32_t seat, const char *name) {
    for (int32_t i = 0; i < state.count; i++) {
        const char *own = own_name(&state.items[i], seat);
        if (own && strcmp(own, name) == 0)
            return i;
    }
    return RBK_NOBODY;
}

fighter_field rbk_fighter_field(rbk_fields state, const char *name) {
    fighter_field field = {{find_own(state, 0, name), find_own(state, 1, name)}};
    if (field.at[1] == RBK_NOBODY)
        field.at[0] = RBK_NOBODY;
    return field;
}

int32_t rbk_fighter_value(rbk_fields fields, fighter_field field, const int32_t *state, int32_t seat) {
    return fighter_field_exists(field) ? rbk_field_observed(&fields.items[field.at[seat]], state[field.at[seat]]) : 0;
}

static bool is_among(const char *const *names, int32_t count, const char *name) {
    return rbk_names_find((rbk_names){names, count}, name) >= 0;
}

static int32_t longest_reach(const rbk_game_info *info) {
    int32_t longest = 1;
    for (int32_t action = 0; action < info->actions.count; action++)
        longest = rbk_max(longest, info->controls->moves[action].reach);
    return longest;
}

static int32_t distance_scale(const rbk_game_info *info) {
    return rbk_clamp(DISTANCE_SCALE_BY_REACH / longest_reach(info), 1, MOST_SCALE);
}

/* Most attacks reach at close range, the longest at mid range, and none beyond. */
static rbk_controls with_ranges(const rbk_game_info *info) {
    rbk_controls controls = *info->controls;
    int32_t reach = longest_reach(info);
    if (controls.range_ends[0] == 0) {
        controls.range_ends[0] = rbk_scale(reach, 2, 3) + 1;
        controls.range_ends[1] = reach + 1;
        controls.range_ends[2] = 2 * reach + 1;
    }
    return controls;
}

/* The game's own scale stands. Without one, the fields whose meaning is known get the usual. */
static rbk_field as_observed(const rbk_game_info *info, const char *name, rbk_field field, bool is_opponents) {
    if (field.kind == RBK_FIELD_FLOAT)
        field.kind = RBK_FIELD_NUMBER;
    if (field.scale > 0)
        return field;
    if (strcmp(name, "busy") == 0 || strcmp(name, "airborne") == 0) {
        field.kind = RBK_FIELD_LABEL;
        field.scale = is_opponents ? OPPONENT_FLAG_SCALE : OWN_FLAG_SCALE;
    } else if (strcmp(name, "y") == 0) {
        field.scale = distance_scale(info) / 10;
    }
    return field;
}

static void add_copy(derived_observation *self, rbk_field *fields, rbk_field field, observed_field source) {
    fields[self->copied_count] = field;
    self->copied[self->copied_count++] = source;
}

static void add_fighter(derived_observation *self, rbk_field *fields, const rbk_game_info *info, bool is_opponents,
                        rbk_arena *arena) {
    for (const rbk_field *field = info->state.items; field < info->state.items + info->state.count; field++) {
        const char *name = own_name(field, 0);
        if (!name || (is_opponents && field->scale <= 0 && !is_among(public_names, RBK_COUNT(public_names), name)))
            continue;
        rbk_field observed = as_observed(info, name, *field, is_opponents);
        observed.name = is_opponents ? rbk_arena_print(arena, "opponent.%s", name) : name;
        fighter_field source = rbk_fighter_field(info->state, name);
        if (fighter_field_exists(source))
            add_copy(self, fields, observed, (observed_field){source, is_opponents});
    }
}

static void add_shared(derived_observation *self, rbk_field *fields, const rbk_game_info *info) {
    for (int32_t i = 0; i < info->state.count; i++) {
        const rbk_field *field = &info->state.items[i];
        if (field->scale > 0 && !own_name(field, 0) && !own_name(field, 1))
            add_copy(self, fields, as_observed(info, field->name, *field, false), (observed_field){{{i, i}}, false});
    }
}

static rbk_status check_names(const derived_observation *self, rbk_error *error) {
    for (int32_t i = 0; i < self->copied_count; i++)
        if (is_among(worked_out_names, RBK_COUNT(worked_out_names), self->fields.items[i].name))
            return rbk_fail(error, RBK_ERROR_USAGE,
                            "rename the field '%s': in a game with controls, a seat observes a '%s' of Runback's own",
                            self->state.items[self->copied[i].source.at[0]].name, self->fields.items[i].name);
    return RBK_OK;
}

rbk_status rbk_derived_observation_make(const rbk_game_info *info, rbk_arena *arena, derived_observation *made,
                                        rbk_error *error) {
    int32_t room = 2 * info->state.count + RBK_COUNT(worked_out_names);
    rbk_field *fields = RBK_NEW(arena, rbk_field, room);
    *made = (derived_observation){.state = info->state,
                                  .copied = RBK_NEW(arena, observed_field, room),
                                  .x = rbk_fighter_field(info->state, "x"),
                                  .ranges = with_ranges(info)};
    RBK_TRY(rbk_arena_check(arena, error));

    add_fighter(made, fields, info, false, arena);
    add_fighter(made, fields, info, true, arena);
    add_shared(made, fields, info);
    int32_t count = made->copied_count;
    if (fighter_field_exists(made->x)) {
        fields[count++] = (rbk_field){worked_out_names[0], RBK_FIELD_NUMBER, distance_scale(info)};
        fields[count++] = (rbk_field){worked_out_names[1], RBK_FIELD_LABEL, 0};
        fields[count++] = (rbk_field){worked_out_names[2], RBK_FIELD_LABEL, 0};
    }
    made->fields = (rbk_fields){fields, count};
    RBK_TRY(check_names(made, error));
    return rbk_arena_check(arena, error);
}

void rbk_derived_observe(const derived_observation *self, const int32_t *now, const int32_t *past, int32_t seat,
                         int32_t *observation) {
    for (const observed_field *field = self->copied; field < self->copied + self->copied_count; field++)
        *observation++ = field->is_opponents ? rbk_fighter_value(self->state, field->source, past, !seat)
                                             : rbk_fighter_value(self->state, field->source, now, seat);
    if (!fighter_field_exists(self->x))
        return;

    int64_t offset = (int64_t)rbk_fighter_value(self->state, self->x, past, !seat) -
                     rbk_fighter_value(self->state, self->x, now, seat);
    int64_t apart = offset < 0 ? -offset : offset;
    int32_t distance = apart < INT32_MAX ? (int32_t)apart : INT32_MAX;
    observation[0] = distance;
    observation[1] = rbk_controls_range(&self->ranges, distance);
    observation[2] = offset == 0 ? seat == 0 : offset > 0; /* on one spot they still face each other */
}
