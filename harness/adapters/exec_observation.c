/* What a seat perceives of a child game that has no controls, and who is ahead in it. Both go by the fields' names.
 *
 * A pair of fields `p1.NAME` and `p2.NAME` gives a seat its own as `NAME`. If its scale is above 0, it also gives the
 * other's as `opponent.NAME`. Any other field is seen by both, as it is, if its scale is above 0. Floats are seen in
 * thousandths, as they are in a game with controls. */
#include "adapters/exec_game_private.h"

#include <runback/fixed.h>

static const char prefixes[RBK_SIDES][4] = {"p1.", "p2."};

/* What follows the side's prefix, or NULL if the field is not that side's. */
static const char *name_within(const rbk_field *field, int32_t side) {
    size_t length = strlen(prefixes[side]);
    return strncmp(field->name, prefixes[side], length) == 0 ? field->name + length : NULL;
}

static int32_t find_field(rbk_fields state, int32_t side, const char *name) {
    for (int32_t i = 0; i < state.count; i++) {
        const char *own = name_within(&state.items[i], side);
        if (own && strcmp(own, name) == 0)
            return i;
    }
    return -1;
}

static rbk_status check_pair(rbk_fields state, const rbk_field *field, rbk_error *error) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const char *name = name_within(field, side);
        if (!name)
            continue;
        int32_t other = find_field(state, !side, name);
        if (other < 0 || state.items[other].kind != field->kind || state.items[other].scale != field->scale)
            return rbk_fail(error, RBK_ERROR_FORMAT, "the field '%s' needs a '%s%s' of the same kind and scale",
                            field->name, prefixes[!side], name);
    }
    return RBK_OK;
}

typedef struct plan {
    rbk_field *fields;
    rbk_exec_source *sources;
    int32_t count;
} plan;

static void add(plan *seen, const char *name, const rbk_field *field, rbk_exec_source source) {
    seen->fields[seen->count] =
        (rbk_field){name, field->kind == RBK_FIELD_LABEL ? RBK_FIELD_LABEL : RBK_FIELD_NUMBER, field->scale};
    seen->sources[seen->count++] = source;
}

static void plan_field(plan *seen, rbk_fields state, int32_t index, rbk_arena *arena) {
    const rbk_field *field = &state.items[index];
    const char *name = name_within(field, 0);
    if (!name) {
        if (field->scale > 0 && !name_within(field, 1))
            add(seen, field->name, field, (rbk_exec_source){{index, index}, false});
        return;
    }
    int32_t other = find_field(state, 1, name);
    add(seen, name, field, (rbk_exec_source){{index, other}, false});
    if (field->scale > 0)
        add(seen, rbk_arena_print(arena, "opponent.%s", name), field, (rbk_exec_source){{other, index}, true});
}

static rbk_status check_distinct(const plan *seen, rbk_error *error) {
    for (int32_t i = 0; i < seen->count; i++)
        for (int32_t before = 0; before < i; before++)
            if (strcmp(seen->fields[i].name, seen->fields[before].name) == 0)
                return rbk_fail(error, RBK_ERROR_FORMAT, "two fields would be observed as '%s'; rename one",
                                seen->fields[i].name);
    return RBK_OK;
}

static rbk_status find_scores(rbk_exec_description *game, rbk_error *error) {
    rbk_fields state = game->info.state;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        game->scores[side] = find_field(state, side, "score");
    game->has_score = game->scores[0] >= 0;
    if (game->has_score && state.items[game->scores[0]].kind != RBK_FIELD_NUMBER)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the fields 'p1.score' and 'p2.score' must be of the kind 'number'");
    if (game->takes_turns && !game->has_score)
        return rbk_fail(error, RBK_ERROR_FORMAT, "a game of turns needs the fields 'p1.score' and 'p2.score'");
    return RBK_OK;
}

rbk_status rbk_exec_observation_plan(rbk_exec_description *game, rbk_error *error) {
    rbk_fields state = game->info.state;
    for (int32_t i = 0; i < state.count; i++)
        RBK_TRY(check_pair(state, &state.items[i], error));

    plan seen = {RBK_NEW(&game->arena, rbk_field, state.count), RBK_NEW(&game->arena, rbk_exec_source, state.count), 0};
    if (!seen.fields || !seen.sources)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < state.count; i++)
        plan_field(&seen, state, i, &game->arena);
    RBK_TRY(rbk_arena_check(&game->arena, error));
    RBK_TRY(check_distinct(&seen, error));
    game->info.observation = (rbk_fields){seen.fields, seen.count};
    game->sources = seen.sources;
    return find_scores(game, error);
}

void rbk_exec_observe(const void *rules, const int32_t *now, const int32_t *past, int32_t seat, int32_t *observation) {
    const rbk_exec_description *game = rules;
    for (int32_t i = 0; i < game->info.observation.count; i++) {
        const rbk_exec_source *source = &game->sources[i];
        const int32_t *state = source->is_late ? past : now;
        int32_t field = source->fields[seat];
        observation[i] = rbk_field_observed(&game->info.state.items[field], state[field]);
    }
}

int32_t rbk_exec_score(const void *rules, const int32_t *state, int32_t side) {
    enum { MOST = 1 << 28 }; /* so that differences of leads fit too */
    const rbk_exec_description *game = rules;
    return rbk_clamp(state[game->scores[side]], -MOST, MOST) - rbk_clamp(state[game->scores[!side]], -MOST, MOST);
}

rbk_input rbk_exec_perform(const void *rules, int32_t seat, int32_t action) {
    (void)seat;
    return ((const rbk_exec_description *)rules)->moves[action].input;
}
