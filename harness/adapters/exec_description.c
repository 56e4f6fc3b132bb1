/* Reads a child game's answer to `hello`. */
#include "adapters/exec_game_private.h"

/* Names are searched one by one, so a child has fewer than a plugin may. */
enum { MAX_NAMES = 4096, MAX_NUMBER = 1 << 24, MAX_FRAME_RATE = 1000, MAX_LEVELS = 100 };

static int32_t optional_int(rbk_unpacked *in, const rbk_value *map, const char *key, int32_t low, int32_t high) {
    const rbk_value *value = rbk_get(in, map, key);
    return value ? rbk_get_int(in, value, low, high) : 0;
}

static bool optional_bool(rbk_unpacked *in, const rbk_value *map, const char *key) {
    const rbk_value *value = rbk_get(in, map, key);
    return value && rbk_get_bool(in, value);
}

static rbk_input optional_input(rbk_unpacked *in, const rbk_value *map, const char *key, const rbk_game_info *info) {
    const rbk_value *value = rbk_get(in, map, key);
    return value ? rbk_exec_get_input(in, value, info) : 0;
}

static bool x_is_float(const rbk_game_info *info) {
    for (int32_t i = 0; i < info->state.count; i++)
        if (strcmp(info->state.items[i].name, "p1.x") == 0)
            return info->state.items[i].kind == RBK_FIELD_FLOAT;
    return false;
}

/* A child gives distances in the units of `x`. Controls hold them as they are observed: a float in thousandths. */
static int32_t get_distance(rbk_unpacked *in, const rbk_value *value, const rbk_game_info *info) {
    if (!value)
        return 0;
    int32_t parts = x_is_float(info) ? 1000 : 1;
    float most = (float)MAX_NUMBER / (float)parts;
    double distance = (double)rbk_get_float(in, value, -most, most) * parts;
    return (int32_t)(distance < 0 ? distance - 0.5 : distance + 0.5);
}

static bool is_name(const char *name) {
    size_t size = strlen(name), length = 0;
    for (size_t at = 0; at < size; at += length) {
        length = rbk_utf8_length(name + at, size - at);
        if (length == 0 || (uint8_t)name[at] < ' ')
            return false;
    }
    return size > 0 && size <= RBK_MAX_NAME_BYTES;
}

static const char *get_name(rbk_unpacked *in, const rbk_value *value, rbk_arena *arena) {
    const char *name = rbk_get_text(in, value, arena);
    if (!is_name(name))
        rbk_unpacked_fault(in, "needs from 1 to 64 bytes of UTF-8, with no control characters");
    return name;
}

/* The names in an array: its items, or what they have under `key`. No two may be alike. */
static rbk_status read_names(rbk_unpacked *in, const rbk_value *array, const char *key, int32_t most, rbk_arena *arena,
                             rbk_names *names, rbk_error *error) {
    const char *list = in->last_key;
    int32_t count = rbk_get_count(in, array, 1, most);
    RBK_TRY(rbk_unpacked_check(in, error));
    const char **items = RBK_NEW(arena, const char *, count);
    if (!items)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < count; i++) {
        const rbk_value *item = rbk_get_item(array, i);
        items[i] = get_name(in, key ? rbk_get(in, item, key) : item, arena);
        if (rbk_unpacked_check(in, error) != RBK_OK)
            return rbk_error_at(error, "item %d of '%s'", i + 1, list);
        if (rbk_names_find((rbk_names){items, i}, items[i]) >= 0)
            return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' has '%s' twice", list, items[i]);
    }
    *names = (rbk_names){items, count};
    return RBK_OK;
}

static rbk_status read_fields(rbk_unpacked *in, const rbk_value *array, rbk_exec_description *game, rbk_error *error) {
    rbk_names names = {0};
    RBK_TRY(read_names(in, array, "name", MAX_NAMES, &game->arena, &names, error));
    rbk_field *fields = RBK_NEW(&game->arena, rbk_field, names.count);
    if (!fields)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < names.count; i++) {
        const rbk_value *map = rbk_get_item(array, i), *kind = rbk_get(in, map, "kind");
        fields[i].name = names.items[i];
        if (kind)
            fields[i].kind = rbk_exec_get_choice(in, kind, "number label float", "is none of number, label and float");
        fields[i].scale = optional_int(in, map, "scale", 0, MAX_NUMBER);
        if (rbk_unpacked_check(in, error) != RBK_OK)
            return rbk_error_at(error, "the field '%s'", names.items[i]);
    }
    game->info.state = (rbk_fields){fields, names.count};
    return RBK_OK;
}

static void read_move(rbk_unpacked *in, const rbk_value *map, const rbk_game_info *info, rbk_move *move) {
    move->input = optional_input(in, map, "input", info);
    move->in_air = optional_bool(in, map, "in_air");
    move->low = optional_bool(in, map, "low");
    move->reach = get_distance(in, rbk_get(in, map, "reach"), info);
    move->startup = optional_int(in, map, "startup", 0, MAX_NUMBER);
    move->length = optional_int(in, map, "length", 0, MAX_NUMBER);
    move->damage = optional_int(in, map, "damage", 0, MAX_NUMBER);
}

/* Categories are numbered as they first appear. */
static rbk_status read_actions(rbk_unpacked *in, const rbk_value *array, rbk_exec_description *game, rbk_error *error) {
    rbk_game_info *info = &game->info;
    RBK_TRY(read_names(in, array, "name", MAX_NAMES, &game->arena, &info->actions, error));
    const char **categories = RBK_NEW(&game->arena, const char *, info->actions.count);
    int32_t *action_categories = RBK_NEW(&game->arena, int32_t, info->actions.count);
    game->moves = RBK_NEW(&game->arena, rbk_move, info->actions.count);
    if (!categories || !action_categories || !game->moves)
        return rbk_fail_memory(error);
    info->categories.items = categories;
    info->action_categories = action_categories;
    for (int32_t i = 0; i < info->actions.count; i++) {
        const rbk_value *map = rbk_get_item(array, i), *given = rbk_get(in, map, "category");
        const char *category = given ? get_name(in, given, &game->arena) : "attack";
        if (rbk_names_find(info->categories, category) < 0)
            categories[info->categories.count++] = category;
        action_categories[i] = rbk_names_find(info->categories, category);
        read_move(in, map, info, &game->moves[i]);
        if (rbk_unpacked_check(in, error) != RBK_OK)
            return rbk_error_at(error, "the action '%s'", info->actions.items[i]);
    }
    return RBK_OK;
}

static rbk_status read_contexts(rbk_unpacked *in, const rbk_value *array, rbk_exec_description *game,
                                rbk_error *error) {
    static const char *const only[] = {"any"};
    game->info.contexts = (rbk_names){only, RBK_COUNT(only)};
    return array ? read_names(in, array, NULL, MAX_NAMES, &game->arena, &game->info.contexts, error) : RBK_OK;
}

static void read_controls(rbk_unpacked *in, const rbk_value *map, rbk_exec_description *game) {
    if (!map)
        return;
    rbk_controls *controls = &game->controls;
    const rbk_game_info *info = &game->info;
    controls->moves = game->moves;
    controls->left = rbk_exec_get_input(in, rbk_get(in, map, "left"), info);
    controls->right = rbk_exec_get_input(in, rbk_get(in, map, "right"), info);
    controls->jump = optional_input(in, map, "jump", info);
    controls->crouch = optional_input(in, map, "crouch", info);
    controls->guard = optional_input(in, map, "guard", info);
    controls->guard_low = optional_input(in, map, "guard_low", info);
    controls->recover = optional_input(in, map, "recover", info);
    controls->stage_left = get_distance(in, rbk_get(in, map, "stage_left"), info);
    controls->stage_right = get_distance(in, rbk_get(in, map, "stage_right"), info);
    controls->life_damage = optional_int(in, map, "life_damage", 0, MAX_NUMBER);
    controls->y_grows_down = optional_bool(in, map, "y_grows_down");
    const rbk_value *ends = rbk_get(in, map, "range_ends");
    for (int32_t i = 0, count = ends ? rbk_get_count(in, ends, RBK_RANGES - 1, RBK_RANGES - 1) : 0; i < count; i++)
        controls->range_ends[i] = get_distance(in, rbk_get_item(ends, i), info);
    game->info.controls = controls;
}

static void read_cpu(rbk_unpacked *in, const rbk_value *map, rbk_exec_description *game) {
    if (!map)
        return;
    game->cpu.levels = rbk_get_int(in, rbk_get(in, map, "levels"), 1, MAX_LEVELS);
    game->cpu.both_sides = optional_bool(in, map, "both_sides");
    game->info.cpu = &game->cpu;
}

static rbk_status read_calls(rbk_unpacked *in, const rbk_value *array, rbk_exec_description *game, rbk_error *error) {
    enum { SAVE, LOAD, DRAW, CALLS };
    bool has[CALLS] = {0};
    for (int32_t i = 0, count = array ? rbk_get_count(in, array, 0, CALLS) : 0; i < count; i++)
        has[rbk_exec_get_choice(in, rbk_get_item(array, i), "save load draw", "may hold only save, load and draw")] =
            true;
    RBK_TRY(rbk_unpacked_check(in, error));
    if (has[SAVE] != has[LOAD])
        return rbk_fail(error, RBK_ERROR_FORMAT, "a game needs both `save` and `load`, or neither");
    game->saves = has[SAVE];
    game->draws = has[DRAW];
    return RBK_OK;
}

static rbk_status read_identity(rbk_unpacked *in, const rbk_value *hello, rbk_exec_description *game,
                                rbk_error *error) {
    int32_t protocol = rbk_get_int(in, rbk_get(in, hello, "protocol"), 0, INT32_MAX);
    RBK_TRY(rbk_unpacked_check(in, error));
    if (protocol != RBK_EXEC_GAME_PROTOCOL)
        return rbk_fail(error, RBK_ERROR_VERSION, "it speaks protocol %d, and this build speaks %d", protocol,
                        RBK_EXEC_GAME_PROTOCOL);
    game->name = get_name(in, rbk_get(in, hello, "name"), &game->arena);
    game->revision = rbk_get_int(in, rbk_get(in, hello, "revision"), 1, INT32_MAX);
    const rbk_value *defaults = rbk_get(in, hello, "defaults");
    if (defaults)
        game->defaults = rbk_get_options(in, defaults, &game->arena);
    return read_calls(in, rbk_get(in, hello, "calls"), game, error);
}

rbk_status rbk_exec_description_read(rbk_unpacked *in, const rbk_value *hello, rbk_exec_description *game,
                                     rbk_error *error) {
    rbk_game_info *info = &game->info;
    info->seats[0] = info->seats[1] = 1;
    RBK_TRY(read_identity(in, hello, game, error));
    RBK_TRY(read_fields(in, rbk_get(in, hello, "fields"), game, error));
    RBK_TRY(read_names(in, rbk_get(in, hello, "buttons"), NULL, RBK_MAX_BUTTONS, &game->arena, &info->buttons, error));
    RBK_TRY(read_actions(in, rbk_get(in, hello, "actions"), game, error));
    RBK_TRY(read_contexts(in, rbk_get(in, hello, "contexts"), game, error));
    info->frame_rate = rbk_get_int(in, rbk_get(in, hello, "frame_rate"), 1, MAX_FRAME_RATE);
    read_controls(in, rbk_get(in, hello, "controls"), game);
    read_cpu(in, rbk_get(in, hello, "cpu"), game);
    game->takes_turns = optional_bool(in, hello, "turns");
    RBK_TRY(rbk_unpacked_check(in, error));
    RBK_TRY(rbk_arena_check(&game->arena, error));

    if (info->controls && game->takes_turns)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'controls' are for a real-time game, so it can't have 'turns' too");
    return info->controls ? RBK_OK : rbk_exec_observation_plan(game, error);
}

bool rbk_exec_same_table(const rbk_exec_description *a, const rbk_exec_description *b) {
    return strcmp(a->name, b->name) == 0 && a->revision == b->revision && a->saves == b->saves &&
           a->draws == b->draws && a->takes_turns == b->takes_turns && a->has_score == b->has_score &&
           !a->info.controls == !b->info.controls;
}

static bool same_list(rbk_names a, rbk_names b) {
    bool same = a.count == b.count;
    for (int32_t i = 0; same && i < a.count; i++)
        same = strcmp(a.items[i], b.items[i]) == 0;
    return same;
}

static bool same_fields(rbk_fields a, rbk_fields b) {
    bool same = a.count == b.count;
    for (int32_t i = 0; same && i < a.count; i++)
        same = strcmp(a.items[i].name, b.items[i].name) == 0 && a.items[i].kind == b.items[i].kind;
    return same;
}

bool rbk_exec_same_names(const rbk_exec_description *a, const rbk_exec_description *b) {
    return same_fields(a->info.state, b->info.state) && same_list(a->info.buttons, b->info.buttons) &&
           same_list(a->info.actions, b->info.actions) && same_list(a->info.contexts, b->info.contexts);
}
