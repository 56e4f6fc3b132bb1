#include "run/ghosts/saved.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_AIS = 1 << 20, MOST_POINTS = 1 << 24 };

static const int64_t most_amount = (int64_t)1 << 53; /* of frames or damage; a double holds it exactly */

static int64_t get_amount(rbk_unpacked *in, const rbk_value *list, int32_t index, int64_t most) {
    uint64_t amount = rbk_get_uint(in, rbk_get_item(list, index));
    if (amount <= (uint64_t)most)
        return (int64_t)amount;
    rbk_unpacked_fault(in, "holds a number that is out of range");
    return 0;
}

static match_totals unpack_totals(rbk_unpacked *in, const rbk_value *list) {
    match_totals totals = {.matches = rbk_get_int(in, rbk_get_item(list, 0), 1, INT32_MAX)};
    totals.points = get_amount(in, list, 1, WIN_POINTS * totals.matches);
    int64_t dealt = get_amount(in, list, 2, most_amount), taken = get_amount(in, list, 3, most_amount);
    totals.balance = dealt - taken;
    totals.damage = dealt + taken;
    totals.balance_squares = get_amount(in, list, 4, INT64_MAX / 2);
    return totals;
}

static void unpack_points(rbk_unpacked *in, const rbk_value *list, rbk_arena *arena, ghost_evidence *evidence) {
    bool is_checked = evidence->kind != GHOSTS_UNCHECKED;
    evidence->point_count = rbk_get_count(in, list, is_checked, is_checked ? MOST_POINTS : 0);
    evidence->points = RBK_NEW(arena, ghost_check_point, evidence->point_count);
    for (int32_t i = 0; evidence->points && i < evidence->point_count && !in->fault; i++) {
        const rbk_value *item = rbk_get_item(list, i);
        ghost_check_point *point = &evidence->points[i];
        point->ai = rbk_get_int(in, rbk_get_item(item, 0), 0, evidence->ai_count - 1);
        point->player = rbk_get_int(in, rbk_get_item(item, 1), 0, evidence->player_count - 1);
        point->own_ghost = rbk_get_bool(in, rbk_get_item(item, 2));
        point->real = unpack_totals(in, rbk_get_item(item, 3));
        point->forecast = unpack_totals(in, rbk_get_item(item, 4));
    }
}

static void unpack_check(rbk_unpacked *in, const rbk_value *map, saved_ghosts *saved) {
    ghost_check *check = &saved->check;
    ghost_evidence *evidence = &check->evidence;
    rbk_arena *arena = &saved->set.arena;
    rbk_get_count(in, map, 1, INT32_MAX);
    evidence->kind = (ghost_check_kind)rbk_get_int(in, rbk_get(in, map, "left_out"), 0, GHOST_CHECK_KINDS - 1);
    check->unrun_ais = rbk_get_names(in, rbk_get(in, map, "unrun_ais"), MOST_AIS, arena);
    check->ais = rbk_get_names(in, rbk_get(in, map, "ais"), MOST_AIS, arena);
    if (evidence->kind == GHOSTS_CHECKED_ON_AIS && check->ais.count < 2)
        rbk_unpacked_fault(in, "has too few names for one to be left out");

    evidence->takes_turns = ghost_takes_turns(saved->set.model);
    evidence->ai_count = check->ais.count;
    evidence->player_count = saved->set.player_count;
    unpack_points(in, rbk_get(in, map, "points"), arena, evidence);
}

static void unpack_players(rbk_unpacked *in, const rbk_value *list, saved_ghosts *saved) {
    ghost_set *set = &saved->set;
    int32_t count = set->model->player_count;
    const char **names = RBK_NEW(&set->arena, const char *, count);
    set->players = RBK_NEW(&set->arena, ghost_set_player, count);
    if (!names || !set->players)
        return;
    set->player_count = count;
    saved->check.players = (rbk_names){names, count};

    rbk_get_count(in, list, count, count);
    for (int32_t i = 0; i < count; i++) {
        const rbk_value *item = rbk_get_item(list, i);
        ghost_set_player *player = &set->players[i];
        player->name = names[i] = set->model->players[i].name;
        player->number = i;
        player->side = rbk_get_int(in, rbk_get_item(item, 0), 0, RBK_SIDES) - 1;
        player->sessions = rbk_get_int(in, rbk_get_item(item, 1), 1, INT32_MAX);
        player->frames = get_amount(in, item, 2, most_amount);
        player->matches = get_amount(in, item, 3, INT32_MAX);
        saved->check.evidence.recorded_matches += player->matches;
    }
}

static int by_name(const void *first, const void *second) {
    return strcmp(((const ghost_set_player *)first)->name, ((const ghost_set_player *)second)->name);
}

static void make_specs(saved_ghosts *saved) {
    ghost_set *set = &saved->set;
    qsort(set->players, (size_t)set->player_count, sizeof *set->players, by_name);
    for (ghost_set_player *player = set->players; player < set->players + set->player_count; player++) {
        const char *text = rbk_arena_print(&set->arena, "ghost:%s,player=%s", saved->path, player->name);
        player->spec = fitted_ghost_spec(&player->agent, set->model, player->number, text);
    }
}

static rbk_status unpack(rbk_bytes bytes, rbk_unpacked *in, saved_ghosts *saved, rbk_error *error) {
    RBK_TRY(ghost_file_read(bytes, in, &saved->set.model, error));
    unpack_players(in, rbk_get(in, in->root, "recorded"), saved);
    unpack_check(in, rbk_get(in, in->root, "check"), saved);
    RBK_TRY(rbk_arena_check(&saved->set.arena, error));
    RBK_TRY(rbk_unpacked_check(in, error));
    make_specs(saved);
    ghost_check_explain(&saved->check, &saved->set.arena);
    return rbk_arena_check(&saved->set.arena, error);
}

rbk_status saved_ghosts_read(const char *path, saved_ghosts *saved, rbk_error *error) {
    *saved = (saved_ghosts){.path = path};
    rbk_buffer bytes = {0};
    rbk_unpacked in = {0};
    rbk_status status = rbk_file_read(path, &bytes, error);
    saved->bytes = (int64_t)bytes.size;
    if (status == RBK_OK && unpack(rbk_buffer_bytes(&bytes), &in, saved, error) != RBK_OK)
        status = rbk_error_at(error, "%s", path);
    rbk_unpacked_free(&in);
    rbk_buffer_free(&bytes);
    return status;
}

void saved_ghosts_free(saved_ghosts *saved) {
    ghost_set_free(&saved->set);
}
