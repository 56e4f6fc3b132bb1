#include "retro/game.h"

#include "retro/instance.h"
#include "session/fixtures.h"

#include <runback/fixed.h>

#include <stdatomic.h>

/* A game's table, with the profile that it was made from. */
typedef struct known_profile {
    rbk_game_api api;
    rbk_file file;
    const char *core;
    rbk_option defaults[2 + RBK_PROFILE_SETTINGS];
    rbk_arena arena;
    const struct known_profile *earlier;
} known_profile;

static const rbk_data_kind profiles = {"profiles", ".retro"};
static _Atomic(const known_profile *) newest;

static bool same_bytes(rbk_bytes first, rbk_bytes second) {
    return first.size == second.size && memcmp(first.data, second.data, first.size) == 0;
}

static rbk_status choose_settings(rbk_retro_rules *rules, rbk_options settings, rbk_error *error) {
    const rbk_profile *profile = rules->profile;
    for (int32_t i = 0; i < profile->setting_count; i++) {
        const char *key = profile->defaults[i].key, *value = rbk_option_text(settings, key);
        if (!value)
            value = profile->defaults[i].value;
        if (rbk_word_is(value, "any"))
            rules->choices[i] = RBK_NOBODY;
        else if (rbk_names_pick(profile->settings[i].words, "value", value, &rules->choices[i], error) != RBK_OK)
            return rbk_error_at(error, "%s", key);
    }
    return RBK_OK;
}

/* Where the seed chooses a setting, the edges of all its values apply. */
static bool edges_apply(const rbk_retro_rules *rules, const rbk_profile_edges *edges) {
    int32_t values[2 * RBK_PROFILE_FIELDS] = {0};
    for (int32_t i = 0; i < rules->profile->setting_count; i++) {
        const rbk_profile_setting *setting = &rules->profile->settings[i];
        if (rules->choices[i] != RBK_NOBODY)
            values[setting->slot] = setting->values[rules->choices[i]];
        else if (rbk_formula_reads(edges->condition, setting->slot))
            return true;
    }
    return !edges->condition || rbk_formula_value(edges->condition, &(rbk_formula_input){.values = values});
}

static void set_controls(rbk_retro_rules *rules) {
    const rbk_profile *profile = rules->profile;
    int32_t left = INT32_MIN, right = INT32_MAX;
    for (const rbk_profile_edges *edges = profile->edges; edges < profile->edges + profile->edge_count; edges++) {
        if (!edges_apply(rules, edges))
            continue;
        left = rbk_max(left, edges->left);
        right = rbk_min(right, edges->right);
    }

    rules->controls = profile->controls;
    if (left > INT32_MIN && left < right) {
        rules->controls.stage_left = left;
        rules->controls.stage_right = right;
    }
}

static rbk_status read_core(rbk_retro_rules *rules, const char *path, const char **sha1, rbk_error *error) {
    if (!path || !*path)
        RBK_TRY(rbk_core_find(rules->core, &rules->arena, &path, error));
    return rbk_emulator_file_read(path, &rules->arena, &rules->machine.core, sha1, error);
}

static rbk_status check_core(const rbk_retro_rules *rules, const char *sha1, rbk_bytes recorded, rbk_error *error) {
    if (same_bytes(recorded, (rbk_bytes){sha1, strlen(sha1)}))
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE,
                    "%s is not the build of %s that this was recorded with: its SHA-1 is %s, not %.*s; give that "
                    "build with --set core=FILE",
                    rules->machine.core.name, rules->core, sha1,
                    (int)(recorded.size < RBK_SHA1_DIGITS ? recorded.size : RBK_SHA1_DIGITS),
                    (const char *)recorded.data);
}

static rbk_status read_rom(rbk_retro_rules *rules, const char *path, rbk_error *error) {
    const rbk_profile *profile = rules->profile;
    const char *sha1 = NULL;
    if (!path || !*path)
        return rbk_fail(error, RBK_ERROR_USAGE, "it needs its ROM, whose SHA-1 is %s; add --set rom=FILE",
                        profile->rom_sha1);
    RBK_TRY(rbk_emulator_file_read(path, &rules->arena, &rules->machine.rom, &sha1, error));
    if (!rbk_word_is(sha1, profile->rom_sha1))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s is not the ROM of %s: its SHA-1 is %s, not %s%s", path,
                        profile->name, sha1, profile->rom_sha1, rbk_word_ends(path, ".zip") ? "; unpack it first" : "");
    return RBK_OK;
}

/* What is wrong with the core or the ROM is kept until an instance is wanted. */
static rbk_status find_machine(rbk_retro_rules *rules, rbk_options settings, rbk_data *data, rbk_error *error) {
    const char *sha1 = "";
    rbk_file recorded = {0};
    rbk_status status = read_core(rules, rbk_option_text(settings, "core"), &sha1, &rules->unplayable);
    RBK_TRY(rbk_data_embed(data, (rbk_file){"core.sha1", {sha1, strlen(sha1)}}, &recorded, error));

    if (status == RBK_OK)
        status = check_core(rules, sha1, recorded.bytes, &rules->unplayable);
    if (status == RBK_OK)
        status = read_rom(rules, rbk_option_text(settings, "rom"), &rules->unplayable);
    rules->unplayable.status = status;
    rules->machine.options = (rbk_options){rules->profile->options, rules->profile->option_count};
    return RBK_OK;
}

static rbk_game_info describe(const rbk_retro_rules *rules) {
    static const char *const ranges[RBK_RANGES] = {"close", "mid", "far", "distant"};
    const rbk_profile *profile = rules->profile;
    return (rbk_game_info){.frame_rate = profile->rate,
                           .seats = {1, 1},
                           .state = {profile->fields, profile->field_count},
                           .buttons = {profile->buttons, profile->button_count},
                           .contexts = {ranges, RBK_RANGES},
                           .categories = {profile->categories, profile->category_count},
                           .actions = {profile->attack_names, profile->attack_count},
                           .action_categories = profile->attack_categories,
                           .controls = &rules->controls,
                           .cpu = profile->cpu.levels.levels > 0 ? &profile->cpu.levels : NULL};
}

static rbk_status open_game(void *user, rbk_options settings, rbk_data *data, void **opened, rbk_game_info *info,
                            rbk_error *error) {
    const known_profile *known = user;
    rbk_arena arena = {0};
    rbk_retro_rules *rules = *opened = RBK_NEW(&arena, rbk_retro_rules, 1);
    if (!rules)
        return rbk_fail_memory(error);
    rules->arena = arena;

    /* A recording plays by the profile that it holds, but only the user's may say which library to load. */
    rules->core = known->core;
    rbk_file file = {0};
    RBK_TRY(rbk_data_embed(data, (rbk_file){"profile.retro", known->file.bytes}, &file, error));
    if (same_bytes(file.bytes, known->file.bytes))
        file.name = known->file.name;
    RBK_TRY(rbk_profile_load(file, &rules->arena, &rules->profile, error));
    RBK_TRY(choose_settings(rules, settings, error));
    set_controls(rules);
    *info = describe(rules);
    return find_machine(rules, settings, data, error);
}

static void close_game(void *opened) {
    rbk_arena arena = ((rbk_retro_rules *)opened)->arena;
    rbk_arena_free(&arena);
}

static rbk_status make_table(known_profile *known, rbk_file file, rbk_error *error) {
    rbk_arena *arena = &known->arena;
    const rbk_profile *profile = NULL;
    RBK_TRY(rbk_profile_load(file, arena, &profile, error));
    known->file =
        (rbk_file){profile->file_name, {rbk_arena_copy(arena, file.bytes.data, file.bytes.size), file.bytes.size}};
    known->core = profile->core;
    known->defaults[0] = (rbk_option){"rom", ""};
    known->defaults[1] = (rbk_option){"core", ""};
    memcpy(known->defaults + 2, profile->defaults, sizeof profile->defaults);
    known->api = (rbk_game_api){.size = sizeof(rbk_game_api),
                                .version = RBK_GAME_VERSION,
                                .user = known,
                                .name = profile->name,
                                .revision = RBK_RETRO_REVISION,
                                .defaults = {known->defaults, 2 + profile->setting_count},
                                .open = open_game,
                                .close = close_game,
                                .instances = &rbk_retro_instances,
                                .draw = rbk_retro_draw,
                                .local_settings = "rom core"};
    return rbk_arena_check(arena, error);
}

rbk_status rbk_retro_game(rbk_file profile, const rbk_game_api **api, rbk_error *error) {
    for (const known_profile *known = newest; known; known = known->earlier) {
        if (strcmp(known->file.name, profile.name) != 0 || !same_bytes(known->file.bytes, profile.bytes))
            continue;
        *api = &known->api;
        return RBK_OK;
    }

    rbk_arena arena = {0};
    known_profile *known = RBK_NEW(&arena, known_profile, 1);
    if (!known)
        return rbk_fail_memory(error);
    known->arena = arena;
    if (make_table(known, profile, error) != RBK_OK) {
        arena = known->arena;
        rbk_arena_free(&arena);
        return error->status;
    }

    known->earlier = newest;
    while (!atomic_compare_exchange_weak(&newest, &known->earlier, known))
        continue;
    *api = &known->api;
    return RBK_OK;
}

rbk_status rbk_retro_game_find(const char *name, const char *data_folder, const rbk_game_api **api, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_file file = {0};
    RBK_TRY(rbk_data_open(data_folder, &data, error));
    rbk_status status = rbk_data_read(data, profiles, name, &file, error);
    if (status == RBK_OK)
        status = rbk_retro_game(file, api, error);
    rbk_data_close(data);
    return status;
}

rbk_status rbk_retro_game_names(const char *data_folder, rbk_buffer *names, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_names found = {0};
    RBK_TRY(rbk_data_open(data_folder, &data, error));
    rbk_status status = rbk_data_list(data, profiles, &found, error);
    for (int32_t i = 0; status == RBK_OK && i < found.count; i++)
        rbk_buffer_print(names, " %s", found.items[i]);
    rbk_data_close(data);
    return status;
}
