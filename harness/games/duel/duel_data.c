/* Loads a duel's fighters and stages, and names its fields. */
#include "games/duel/duel.h"

#include <stdlib.h>

#define NUMBER(name, scale) \
    { name, RBK_FIELD_NUMBER, scale }
#define LABEL(name, scale) \
    { name, RBK_FIELD_LABEL, scale }
#define DUELLIST(seat)                                                                                            \
    NUMBER(seat ".x", 0), NUMBER(seat ".y", 0), NUMBER(seat ".z", 0), NUMBER(seat ".facing", 0),                  \
        LABEL(seat ".stance", 0), NUMBER(seat ".time", 0), LABEL(seat ".attack", 0), LABEL(seat ".spent", 0),     \
        NUMBER(seat ".hold", 0), NUMBER(seat ".rise", 0), NUMBER(seat ".drift_x", 0), NUMBER(seat ".drift_z", 0), \
        NUMBER(seat ".health", 0)

static const rbk_field state_fields[] = {
    DUELLIST("p1"),     DUELLIST("p2"),     NUMBER("p1.rounds", 0), NUMBER("p2.rounds", 0), NUMBER("match", 0),
    NUMBER("round", 0), NUMBER("clock", 0), NUMBER("pause", 0),     LABEL("stage", 0),      LABEL("random", 0),
};

static const rbk_field observation_fields[] = {
    LABEL("fighting", 4000),
    NUMBER("time_left", 0),
    NUMBER("x", 0),
    NUMBER("y", 500),
    NUMBER("z", 0),
    LABEL("stance", 1000),
    NUMBER("stance_time", 20000),
    LABEL("action", 0),
    NUMBER("health", 0),
    NUMBER("wall", 20),
    NUMBER("distance", 5000),
    LABEL("range", 0),
    NUMBER("opponent.x", 0),
    NUMBER("opponent.y", 300),
    NUMBER("opponent.z", 0),
    LABEL("opponent.stance", 100),
    NUMBER("opponent.stance_time", 2000),
    NUMBER("opponent.health", 0),
    LABEL("stage", 0),
};

_Static_assert(RBK_COUNT(state_fields) == sizeof(rbk_duel_state) / sizeof(int32_t), "a name for each field");
_Static_assert(RBK_COUNT(observation_fields) == sizeof(rbk_duel_observation) / sizeof(int32_t),
               "a name for each field");

static const char *const range_names[RBK_DUEL_RANGES] = {"close", "mid", "far", "distant"};

/* The game's actions are both fighters' attacks, matched by name. */
static rbk_status name_actions(rbk_duel_rules *rules, rbk_corner *corner, rbk_error *error) {
    for (int32_t i = 0; i < corner->fighter->attack_count; i++) {
        const rbk_attack *attack = &corner->fighter->attacks[i];
        int32_t action = rbk_names_find((rbk_names){rules->action_names, rules->action_count}, attack->name);
        if (action < 0) {
            action = rules->action_count++;
            rules->action_names[action] = attack->name;
            rules->action_categories[action] = attack->category;
        } else if (rules->action_categories[action] != attack->category) {
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "%s:%d: the other fighter's '%s' is of another category; rename one", corner->fighter->file,
                            attack->line, attack->name);
        }
        corner->actions[i] = action;
    }
    return RBK_OK;
}

static rbk_status load_fighters(rbk_duel_rules *rules, rbk_options settings, rbk_data *data, rbk_error *error) {
    const char *names[] = {rbk_option_text(settings, "p1.fighter"), rbk_option_text(settings, "p2.fighter")};
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        rbk_corner *corner = &rules->corners[side];
        if (side == 1 && strcmp(names[0], names[1]) == 0) {
            *corner = rules->corners[0];
            break;
        }
        rbk_file file = {0};
        RBK_TRY(rbk_data_read(data, RBK_FIGHTER_FILES, names[side], &file, error));
        RBK_TRY(rbk_fighter_load(file, &rules->arena, &corner->fighter, error));
        RBK_TRY(name_actions(rules, corner, error));
    }
    return RBK_OK;
}

static rbk_status load_stages(rbk_duel_rules *rules, const char *name, rbk_data *data, rbk_error *error) {
    rbk_names names = {&name, 1};
    if (rbk_word_is(name, "any"))
        RBK_TRY(rbk_data_list(data, RBK_STAGE_FILES, &names, error));
    if (names.count < 1 || names.count > RBK_MAX_STAGES)
        return rbk_fail(error, RBK_ERROR_LIMIT, "there must be from 1 to %d stages, not %d", RBK_MAX_STAGES,
                        names.count);
    for (; rules->stage_count < names.count; rules->stage_count++) {
        rbk_file file = {0};
        RBK_TRY(rbk_data_read(data, RBK_STAGE_FILES, names.items[rules->stage_count], &file, error));
        RBK_TRY(rbk_stage_load(file, &rules->arena, &rules->stages[rules->stage_count], error));
    }
    return RBK_OK;
}

static void gather_facts(rbk_duel_rules *rules) {
    memcpy(rules->facts.range_ends, rbk_range_ends, sizeof rbk_range_ends);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const rbk_corner corners[2] = {rules->corners[side], rules->corners[!side]};
        for (int32_t i = 0; i < corners[0].fighter->attack_count; i++) {
            const rbk_attack *attack = &corners[0].fighter->attacks[i];
            rules->facts.attacks[side][corners[0].actions[i]] = (rbk_duel_attack){.buttons = attack->buttons,
                                                                                  .height = attack->height,
                                                                                  .startup = attack->startup,
                                                                                  .active = attack->active,
                                                                                  .recovery = attack->recovery,
                                                                                  .damage = attack->damage,
                                                                                  .reach = rbk_bout_reach(corners, i)};
        }
    }
}

rbk_status rbk_duel_open(void *user, rbk_options settings, rbk_data *data, void **opened, rbk_game_info *info,
                         rbk_error *error) {
    (void)user;
    rbk_duel_rules *rules = *opened = calloc(1, sizeof *rules);
    if (!rules)
        return rbk_fail_memory(error);
    RBK_TRY(rbk_option_number(settings, "round_seconds", 1, 3600, &rules->round_time, error));
    rules->round_time *= RBK_DUEL_RATE;
    RBK_TRY(load_fighters(rules, settings, data, error));
    RBK_TRY(load_stages(rules, rbk_option_text(settings, "stage"), data, error));
    gather_facts(rules);
    *info = (rbk_game_info){
        .frame_rate = RBK_DUEL_RATE,
        .seats = {1, 1},
        .state = {state_fields, RBK_COUNT(state_fields)},
        .observation = {observation_fields, RBK_COUNT(observation_fields)},
        .buttons = rbk_duel_buttons,
        .contexts = {range_names, RBK_COUNT(range_names)},
        .categories = rbk_duel_categories,
        .actions = {rules->action_names, rules->action_count},
        .action_categories = rules->action_categories,
        .facts_name = RBK_DUEL_FACTS,
        .facts = &rules->facts,
    };
    return RBK_OK;
}

void rbk_duel_close(void *opened) {
    rbk_duel_rules *rules = opened;
    if (rules)
        rbk_arena_free(&rules->arena);
    free(rules);
}
