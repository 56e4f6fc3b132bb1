/* docs/internals/ghosts.md has the format. */
#include "run/ghosts/saved.h"

#include <string.h>

static bool is_named(const ghost_set_player *player) {
    return player->recordings[0].entry->named;
}

static const char *unused_name(const ghost_set *set, int32_t *last_number, rbk_arena *arena) {
    const char *name = NULL;
    do
        name = rbk_arena_print(arena, "player-%d", ++*last_number);
    while (!arena->failed && ghost_find_player(set->model, name) != RBK_NOBODY);
    return name;
}

rbk_names saved_ghosts_names(const ghost_set *set, rbk_arena *arena) {
    const char **names = RBK_NEW(arena, const char *, set->player_count);
    if (!names)
        return (rbk_names){0};
    for (const ghost_set_player *player = set->players; player < set->players + set->player_count; player++)
        names[player->number] = is_named(player) ? player->name : NULL;
    for (int32_t i = 0, last_number = 0; i < set->player_count; i++)
        if (!names[i])
            names[i] = unused_name(set, &last_number, arena);
    return (rbk_names){names, set->player_count};
}

static bool is_tag(const ghost_set *set, const char *label) {
    for (int32_t i = 0; i < set->recording_count; i++)
        if (set->recordings[i].ai->is_tagged && strcmp(set->recordings[i].ai->label, label) == 0)
            return true;
    return false;
}

/* An agent's text may name files, as plugin:/home/ann/ai.so does. Of each path, only the file's name is kept. */
static const char *without_folders(const char *label, rbk_arena *arena) {
    const char *kept = "";
    for (size_t size = 0; *label; label += size) {
        size = strcspn(label, ":,=");
        size += label[size] != '\0';
        size_t name = size;
        while (name > 0 && label[name - 1] != '/' && label[name - 1] != '\\')
            name--;
        kept = rbk_arena_print(arena, "%s%s%.*s", kept, name > 0 ? ".../" : "", (int)(size - name), label + name);
    }
    return kept;
}

static void pack_labels(const ghost_set *set, rbk_names labels, rbk_arena *arena, rbk_buffer *out) {
    rbk_pack_array(out, labels.count);
    for (int32_t i = 0; i < labels.count; i++)
        rbk_pack_text(out, is_tag(set, labels.items[i]) ? labels.items[i] : without_folders(labels.items[i], arena));
}

static void pack_counts(const int64_t *counts, int32_t length, rbk_buffer *out) {
    rbk_pack_array(out, length);
    for (int32_t i = 0; i < length; i++)
        rbk_pack_int(out, counts[i]);
}

static void pack_totals(const match_totals *totals, rbk_buffer *out) {
    int64_t dealt = (totals->damage + totals->balance) / 2, taken = totals->damage - dealt;
    const int64_t counts[] = {totals->matches, totals->points, dealt, taken, totals->balance_squares};
    pack_counts(counts, RBK_COUNT(counts), out);
}

static void pack_check(const ghost_set *set, const ghost_check *check, rbk_arena *arena, rbk_buffer *out) {
    const ghost_evidence *evidence = &check->evidence;
    rbk_pack_map(out, 4);
    rbk_pack_int(rbk_pack_key(out, "left_out"), evidence->kind);
    pack_labels(set, check->ais, arena, rbk_pack_key(out, "ais"));
    pack_labels(set, check->unrun_ais, arena, rbk_pack_key(out, "unrun_ais"));
    rbk_pack_array(rbk_pack_key(out, "points"), evidence->point_count);
    for (int32_t i = 0; i < evidence->point_count; i++) {
        const ghost_check_point *point = &evidence->points[i];
        rbk_pack_array(out, 5);
        rbk_pack_int(out, point->ai);
        rbk_pack_int(out, point->player);
        rbk_pack_bool(out, point->own_ghost);
        pack_totals(&point->real, out);
        pack_totals(&point->forecast, out);
    }
}

static rbk_status pack(const ghost_set *set, const ghost_check *check, rbk_arena *arena, rbk_buffer *out,
                       rbk_error *error) {
    rbk_names names = saved_ghosts_names(set, arena);
    const ghost_set_player **by_number = RBK_NEW(arena, const ghost_set_player *, set->player_count);
    ghost_model renamed = *set->model;
    renamed.players = RBK_NEW(arena, ghost_player, set->player_count);
    RBK_TRY(rbk_arena_check(arena, error));
    for (int32_t i = 0; i < names.count; i++) {
        renamed.players[i] = set->model->players[i];
        renamed.players[i].name = names.items[i];
        by_number[set->players[i].number] = &set->players[i];
    }

    ghost_file_begin(&renamed, 2, out);
    rbk_pack_array(rbk_pack_key(out, "recorded"), set->player_count);
    for (int32_t i = 0; i < names.count; i++) {
        const ghost_set_player *player = by_number[i];
        const int64_t counts[] = {player->side + 1, player->sessions, player->frames, player->matches};
        pack_counts(counts, RBK_COUNT(counts), out);
    }
    pack_check(set, check, arena, rbk_pack_key(out, "check"));
    RBK_TRY(rbk_arena_check(arena, error));
    return rbk_buffer_check(out, error);
}

rbk_status saved_ghosts_pack(const ghost_set *set, const ghost_check *check, rbk_buffer *out, rbk_error *error) {
    rbk_arena arena = {0};
    rbk_status status = pack(set, check, &arena, out, error);
    rbk_arena_free(&arena);
    return status;
}
