/* Loads a brawl's battle and its duel, and names its fields. */
#include "games/brawl/brawl.h"

#include <stdlib.h>

enum {
    DUELLIST_FIELDS = sizeof(rbk_duellist) / sizeof(int32_t),
    BRAWLER_FIELDS = sizeof(rbk_brawler) / sizeof(int32_t)
};

static const rbk_field shared_fields[] = {
    {.name = "match"}, {.name = "clock"}, {"over", RBK_FIELD_LABEL, 0}, {"random", RBK_FIELD_LABEL, 0}};

static const rbk_field marching_fields[] = {
    {"role", RBK_FIELD_LABEL, 0}, {.name = "pace_x"}, {.name = "pace_z"}, {"rival", RBK_FIELD_LABEL, 0},
    {.name = "ring_x"},           {.name = "ring_z"}, {.name = "ring"},   {.name = "waited"}};

_Static_assert(RBK_COUNT(shared_fields) == sizeof(rbk_brawl_state) / sizeof(int32_t), "a name for each field");
_Static_assert(DUELLIST_FIELDS + RBK_COUNT(marching_fields) == BRAWLER_FIELDS, "a name for each field");

/* A fighter's first fields are named as the duel names its first fighter's. */
static rbk_fields name_fields(rbk_brawl_rules *rules) {
    int32_t count = RBK_COUNT(shared_fields) + BRAWLER_FIELDS * rbk_battle_size(&rules->battle);
    rbk_field *fields = RBK_NEW(&rules->arena, rbk_field, count);
    if (!fields)
        return (rbk_fields){0};
    memcpy(fields, shared_fields, sizeof shared_fields);
    rbk_field *next = fields + RBK_COUNT(shared_fields);
    for (int32_t seat = 0; seat < rbk_battle_size(&rules->battle); seat++)
        for (int32_t i = 0; i < BRAWLER_FIELDS; i++, next++) {
            *next = i < DUELLIST_FIELDS ? rules->duel_info.state.items[i] : marching_fields[i - DUELLIST_FIELDS];
            const char *dot = strchr(next->name, '.');
            next->name = rbk_arena_print(&rules->arena, "p%d.%s", seat + 1, dot ? dot + 1 : next->name);
        }
    return (rbk_fields){fields, count};
}

/* The stage lends the rings its looks, and not its shape. */
static rbk_status open_duel(rbk_brawl_rules *rules, rbk_options settings, rbk_data *data, rbk_error *error) {
    void *opened = NULL;
    rbk_status status = rbk_duel_open(NULL, settings, data, &opened, &rules->duel_info, error);
    rules->duel = opened;
    RBK_TRY(status);
    rbk_stage *ring = &rules->duel->stages[0];
    rules->duel->stage_count = 1;
    ring->round = true;
    ring->half_width = ring->half_depth = rules->battle.floor;
    rules->encounter = (rbk_game){.api = &rbk_duel, .rules = rules->duel, .info = &rules->duel_info};
    return RBK_OK;
}

rbk_status rbk_brawl_open(void *user, rbk_options settings, rbk_data *data, void **opened, rbk_game_info *info,
                          rbk_error *error) {
    (void)user;
    rbk_brawl_rules *rules = *opened = calloc(1, sizeof *rules);
    if (!rules)
        return rbk_fail_memory(error);
    rbk_file file = {0};
    RBK_TRY(rbk_data_read(data, RBK_BATTLE_FILES, rbk_option_text(settings, "battle"), &file, error));
    RBK_TRY(rbk_battle_load(file, &rules->arena, &rules->battle, error));
    RBK_TRY(open_duel(rules, settings, data, error));
    *info = rules->duel_info;
    memcpy(info->seats, rules->battle.armies, sizeof info->seats);
    info->state = name_fields(rules);
    info->encounter = &rules->encounter;
    return rbk_arena_check(&rules->arena, error);
}

void rbk_brawl_close(void *opened) {
    rbk_brawl_rules *rules = opened;
    if (!rules)
        return;
    rbk_duel_close(rules->duel);
    rbk_arena_free(&rules->arena);
    free(rules);
}
