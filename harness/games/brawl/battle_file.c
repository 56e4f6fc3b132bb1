/* Reads a `.battle` file. docs/reference/brawl.md describes it. */
#include "games/brawl/battle.h"

enum { LEAST_SIZE = 16000, MOST_WEIGHT = 1000 };

typedef struct parser {
    rbk_battle *battle;
    rbk_arena *arena;
    int32_t rock_lines[RBK_MAX_ROCKS];
} parser;

static rbk_status read_rock(parser *in, const rbk_line *line, rbk_error *error) {
    rbk_battle *battle = in->battle;
    RBK_TRY(rbk_line_expect(line, 3, 3, "rock X Z RADIUS", error));
    if (battle->rock_count == RBK_MAX_ROCKS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a battle may have at most %d rocks", RBK_MAX_ROCKS);
    in->rock_lines[battle->rock_count] = line->number;
    rbk_disc *rock = &battle->rocks[battle->rock_count++];
    RBK_TRY(rbk_line_number(line, 1, "x", -RBK_MAX_COORDINATE, RBK_MAX_COORDINATE, &rock->at.x, error));
    RBK_TRY(rbk_line_number(line, 2, "z", -RBK_MAX_COORDINATE, RBK_MAX_COORDINATE, &rock->at.z, error));
    return rbk_line_number(line, 3, "the radius", 100, RBK_MAX_OBSTACLE_RADIUS, &rock->radius, error);
}

static rbk_status read_line(void *user, const rbk_line *line, rbk_error *error) {
    enum { BATTLE, ROCK, NUMBERS };
    parser *in = user;
    rbk_battle *battle = in->battle;
    const struct {
        const char *form;
        int32_t *values[2];
        int32_t low, high, divisor;
    } numbers[] = {
        {"size WIDTH DEPTH", {&battle->half_size.x, &battle->half_size.z}, LEAST_SIZE, 2 * RBK_MAX_COORDINATE, 2},
        {"armies FIGHTERS FIGHTERS", {&battle->armies[0], &battle->armies[1]}, 1, RBK_MAX_ARMY, 1},
        {"battalion FIGHTERS", {&battle->battalion}, 1, RBK_MAX_ARMY, 1},
        {"speed SPEED", {&battle->gait.speed}, 16, 80, 1},
        {"acceleration SPEED", {&battle->gait.acceleration}, 4, 2 * RBK_MAX_SPEED, 1},
        {"sight DISTANCE", {&battle->sight}, 3000, 15000, 1},
        {"ring DIAMETER", {&battle->floor}, 2 * RBK_MIN_STAGE_SIZE, 8000, 2},
        {"spacing DISTANCE", {&battle->flocking.spacing}, RBK_MIN_DISTANCE + 100, 3000, 1},
        {"separation WEIGHT", {&battle->flocking.separation}, 0, MOST_WEIGHT, 1},
        {"alignment WEIGHT", {&battle->flocking.alignment}, 0, MOST_WEIGHT, 1},
        {"cohesion WEIGHT", {&battle->flocking.cohesion}, 0, MOST_WEIGHT, 1},
        {"goal WEIGHT", {&battle->flocking.goal}, 1, MOST_WEIGHT, 1},
    };
    int32_t keyword = 0;
    RBK_TRY(rbk_choices_pick("battle rock size armies battalion speed acceleration sight ring spacing separation "
                             "alignment cohesion goal",
                             "keyword", line->words[0], &keyword, error));
    if (keyword == ROCK)
        return read_rock(in, line, error);
    if (keyword == BATTLE) {
        RBK_TRY(rbk_line_expect(line, 1, 1, "battle NAME", error));
        return rbk_line_name(line, 1, in->arena, &battle->name, error);
    }
    int32_t row = keyword - NUMBERS, count = numbers[row].values[1] ? 2 : 1;
    RBK_TRY(rbk_line_expect(line, count, count, numbers[row].form, error));
    for (int32_t i = 0; i < count; i++) {
        RBK_TRY(rbk_line_number(line, i + 1, line->words[0], numbers[row].low, numbers[row].high,
                                numbers[row].values[i], error));
        *numbers[row].values[i] /= numbers[row].divisor;
    }
    return RBK_OK;
}

static rbk_status check_rocks(const parser *in, const char *name, rbk_error *error) {
    const rbk_battle *battle = in->battle;
    for (int32_t i = 0; i < battle->rock_count; i++) {
        rbk_disc rock = battle->rocks[i];
        rbk_vector bounds = rbk_battle_bounds(battle, rock.radius + RBK_LANE);
        if (rbk_abs(rock.at.x) > bounds.x || rbk_abs(rock.at.z) > bounds.z)
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "%s:%d: this rock must leave %d mm to the field's edge, so that fighters can pass", name,
                            in->rock_lines[i], RBK_LANE);
        for (int32_t j = 0; j < i; j++)
            if (rbk_is_within(rock.at, battle->rocks[j].at, rock.radius + battle->rocks[j].radius + RBK_LANE))
                return rbk_fail(error, RBK_ERROR_FORMAT,
                                "%s:%d: this rock must leave %d mm to the one on line %d, so that fighters can pass",
                                name, in->rock_lines[i], RBK_LANE, in->rock_lines[j]);
    }
    return RBK_OK;
}

/* Each fighter and rock keeps others out of a disc. While those cover at most two thirds of the field, spawning finds
 * a free place in a few tries. */
static rbk_status check_room(const rbk_battle *battle, const char *name, rbk_error *error) {
    int64_t spacing = battle->flocking.spacing, squares = rbk_battle_size(battle) * spacing * spacing;
    for (int32_t i = 0; i < battle->rock_count; i++)
        squares += (int64_t)(battle->rocks[i].radius + RBK_BODY_RADIUS) * (battle->rocks[i].radius + RBK_BODY_RADIUS);
    rbk_vector bounds = rbk_battle_bounds(battle, RBK_BODY_RADIUS);
    if (squares * 22 / 7 > (int64_t)4 * bounds.x * bounds.z * 2 / 3)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: the field is too small for %d fighters and its rocks; raise `size`, or lower `spacing`",
                        name, rbk_battle_size(battle));
    if (rbk_max(rbk_battle_battalions(battle, 0), rbk_battle_battalions(battle, 1)) > RBK_MAX_BATTALIONS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: an army may have at most %d battalions; raise `battalion`", name,
                        RBK_MAX_BATTALIONS);
    return RBK_OK;
}

static bool is_clear(const rbk_battle *battle, rbk_vector site) {
    for (const rbk_disc *rock = battle->rocks; rock < battle->rocks + battle->rock_count; rock++)
        if (rbk_is_within(site, rock->at, rock->radius + RBK_LANE + rbk_battle_ring(battle)))
            return false;
    return true;
}

/* Tries places a ring's radius apart, along the outline of a square about the middle. */
static bool try_square(rbk_battle *battle, int32_t size, rbk_vector bounds) {
    int32_t step = rbk_battle_ring(battle);
    rbk_vector reach = {rbk_min(size, bounds.x), rbk_min(size, bounds.z)};
    for (int32_t x = -reach.x; x < reach.x + step; x += step) {
        bool is_side = rbk_abs(x) + step > size; /* any other column has only its two ends on the outline */
        for (int32_t z = -reach.z; z < reach.z + step; z += is_side ? step : 2 * reach.z) {
            battle->clearing = rbk_confined((rbk_vector){x, z}, bounds);
            if (is_clear(battle, battle->clearing))
                return true;
        }
    }
    return false;
}

static rbk_status find_clearing(rbk_battle *battle, const char *name, rbk_error *error) {
    int32_t step = rbk_battle_ring(battle);
    rbk_vector bounds = rbk_battle_bounds(battle, step + RBK_LANE);
    for (int32_t size = 0; size < rbk_max(bounds.x, bounds.z) + step; size += step)
        if (try_square(battle, size, bounds))
            return RBK_OK;
    return rbk_fail(error, RBK_ERROR_FORMAT,
                    "%s: the rocks leave no room for a ring; remove some, raise `size`, or lower `ring`", name);
}

rbk_status rbk_battle_load(rbk_file file, rbk_arena *arena, rbk_battle *battle, rbk_error *error) {
    /* Recordings embed files that rely on these defaults, so changing one raises the brawl's revision. */
    *battle =
        (rbk_battle){.battalion = 23,
                     .gait = {.speed = 48, .acceleration = 8},
                     .flocking = {.separation = 150, .alignment = 60, .cohesion = 30, .goal = 100, .spacing = 1400},
                     .sight = 7000,
                     .floor = RBK_MIN_STAGE_SIZE,
                     .rocks = RBK_NEW(arena, rbk_disc, RBK_MAX_ROCKS)};
    RBK_TRY(rbk_arena_check(arena, error));
    RBK_TRY(rbk_text_check_definition(file, error));
    parser in = {.battle = battle, .arena = arena};
    RBK_TRY(rbk_text_lines(file, read_line, &in, error));
    const char *missing = NULL;
    if (!battle->name)
        missing = "battle NAME";
    else if (battle->half_size.x == 0)
        missing = "size WIDTH DEPTH";
    else if (battle->armies[0] == 0)
        missing = "armies FIGHTERS FIGHTERS";
    if (missing)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: a line is missing; add: %s", file.name, missing);
    RBK_TRY(check_rocks(&in, file.name, error));
    RBK_TRY(check_room(battle, file.name, error));
    return find_clearing(battle, file.name, error);
}
