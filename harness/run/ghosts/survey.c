/* Reads what really happened in each recording, from its events alone, so that it works without the recorded rules. */
#include "run/ghosts/set.h"

#include <stdlib.h>
#include <string.h>

/* Recordings with the same rules, settings and data share a game, so that agents can stay open between them. */
typedef struct recorded_game {
    uint64_t hash;
    rbk_game *game; /* or NULL if it can't be run */
} recorded_game;

static uint64_t hash_text(const char *text, uint64_t hash) {
    return rbk_bytes_hash((rbk_bytes){text, strlen(text)}, hash);
}

static uint64_t hash_conditions(const rbk_header *header) {
    uint64_t hash = hash_text(header->game, (uint64_t)header->revision);
    for (int32_t i = 0; i < header->settings.count; i++)
        hash = hash_text(header->settings.items[i].value, hash_text(header->settings.items[i].key, hash));
    for (int32_t i = 0; i < header->files.count; i++)
        hash = rbk_bytes_hash(header->files.items[i].bytes, hash_text(header->files.items[i].name, hash));
    return hash;
}

static const rbk_game *find_game(ghost_set *set, const rbk_header *header, const rbk_game *today) {
    recorded_game found = {.hash = hash_conditions(header)};
    for (int32_t i = 0; i < RBK_LENGTH(set->games, recorded_game); i++) {
        const recorded_game *known = &RBK_ITEMS(set->games, recorded_game)[i];
        if (known->hash == found.hash)
            return known->game ? known->game : today;
    }
    recorded_game *added = rbk_buffer_grow(&set->games, sizeof *added);
    if (!added)
        return today;
    if (rbk_header_open_game(header, today->api, &found.game, &(rbk_error){0}) != RBK_OK)
        found.game = NULL;
    *added = found;
    return found.game ? found.game : today;
}

void ghost_set_close_games(ghost_set *set) {
    for (int32_t i = 0; i < RBK_LENGTH(set->games, recorded_game); i++)
        rbk_game_close(RBK_ITEMS(set->games, recorded_game)[i].game);
    rbk_buffer_free(&set->games);
}

static void read_frames(rbk_reader *reader, recorded_session *session, attack_mix *attacks) {
    const rbk_game_info *info = &rbk_reader_header(reader)->info;
    int32_t side = session->entry->side;
    match_result match = {0};
    bool is_whole = true; /* a match that lost frames has lost damage too */
    session->digest = rbk_reader_header(reader)->seed;
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader)); session->frames++) {
        const rbk_frame *frame = &stored->frame;
        is_whole &= !follows_gap(stored);
        for (int32_t i = 0; i < frame->event_count; i++) {
            session->digest = digest_add(digest_add(session->digest, frame->number), frame->events[i].action);
            if (is_attack_by(info, &frame->events[i], side))
                attack_mix_add(attacks, info, &frame->events[i]);
        }
        if (!match_result_add(&match, info, frame, !side))
            continue;
        if (is_whole)
            match_totals_add(&session->results, match);
        match = (match_result){0};
        is_whole = true;
    }
}

static rbk_status read_session(ghost_set *set, const rbk_game *today, recorded_session *session, recorded_ai *ai,
                               rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(session->entry->path, &reader, error));
    const rbk_header *header = rbk_reader_header(reader);
    *ai = recorded_ai_of(header, !session->entry->side, &set->arena);
    session->ai = ai;
    session->game = find_game(set, header, today);
    read_frames(reader, session, &set->players[session->player].attacks);
    if (!rbk_reader_ending(reader)->complete)
        session->fault = rbk_arena_print(&set->arena, "%s", rbk_reader_ending(reader)->fault);
    rbk_reader_close(reader);
    return rbk_buffer_check(&set->games, error);
}

static int by_digest(const void *first, const void *second) {
    const recorded_session *a = first, *b = second;
    return (a->digest > b->digest) - (a->digest < b->digest);
}

static rbk_status read_player(const ghost_set_config *config, ghost_set *set, int32_t first, recorded_ai *ais,
                              rbk_error *error) {
    const corpus_entry *entries = config->recordings.entries;
    int32_t end = corpus_player_end(&config->recordings, first);
    ghost_set_player *player = &set->players[set->player_count++];
    *player = (ghost_set_player){.name = entries[first].player,
                                 .side = entries[first].side,
                                 .sessions = end - first,
                                 .recordings = &set->recordings[first],
                                 .attacks = attack_mix_empty(config->rules.game->info, &set->arena)};
    RBK_TRY(rbk_arena_check(&set->arena, error));

    for (int32_t i = first; i < end; i++) {
        recorded_session *session = &set->recordings[i];
        *session = (recorded_session){.entry = &entries[i], .player = set->player_count - 1};
        RBK_TRY(read_session(set, config->rules.game, session, &ais[i], error));
        player->frames += session->frames;
        player->matches += session->results.matches;
        if (entries[i].side != player->side)
            player->side = RBK_NOBODY;
    }
    if (player->frames == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s has no recorded play to clone", player->name);
    qsort(&set->recordings[first], (size_t)(end - first), sizeof *set->recordings, by_digest);
    return RBK_OK;
}

rbk_status ghost_set_survey(const ghost_set_config *config, ghost_set *set, rbk_error *error) {
    const corpus *all = &config->recordings;
    recorded_ai *ais = RBK_NEW(&set->arena, recorded_ai, all->count);
    set->players = RBK_NEW(&set->arena, ghost_set_player, all->count);
    set->recordings = RBK_NEW(&set->arena, recorded_session, all->count);
    set->recording_count = all->count;
    RBK_TRY(rbk_arena_check(&set->arena, error));
    for (int32_t first = 0; first < all->count; first = corpus_player_end(all, first))
        RBK_TRY(read_player(config, set, first, ais, error));
    return recorded_ais_resolve(ais, all->count, config->recorded_ais, config->rules.catalog, config->rules.game,
                                &set->arena, error);
}
