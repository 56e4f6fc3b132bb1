#include "tools/predict/slippi_games.h"

#include "import/slippi.h"
#include "platform/archive.h"
#include "run/text_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { OPENING_ATTACKS = 10 };

/* What is kept of a file. The hashes are made from connect codes, and never leave this module. */
typedef struct game_summary {
    const char *path;
    rbk_status status;
    const char *fault; /* why it wasn't read, or where it stops short; or NULL */
    rbk_slippi_player players[RBK_SIDES];
    rbk_slippi_attack *attacks[RBK_SIDES];
    int32_t attack_counts[RBK_SIDES];
    int32_t frame_count;
    uint64_t hash;           /* of the players and all the play, whatever was rolled back on the way */
    uint64_t *attack_hashes; /* of the play up to each attack, both players' in turn */
    const char *copy_of;     /* or NULL */
} game_summary;

typedef struct game_session {
    int32_t person, game, player;
} game_session;

typedef struct collection {
    game_summary *games;
    int32_t count;
    rbk_buffer sessions;
    rbk_arena arena;
} collection;

static int32_t attack_total(const game_summary *game) {
    return game->attack_counts[0] + game->attack_counts[1];
}

static void find_attacks(const rbk_slippi *game, int32_t player, game_summary *kept, rbk_arena *arena) {
    rbk_buffer found = {0};
    rbk_slippi_attack attack;
    for (int32_t at = 0; rbk_slippi_next_attack(game, player, &at, &attack);)
        rbk_buffer_add(&found, &attack, sizeof attack);
    int32_t count = RBK_LENGTH(found, rbk_slippi_attack);
    kept->attacks[player] = RBK_NEW(arena, rbk_slippi_attack, count);
    if (kept->attacks[player] && count > 0) {
        memcpy(kept->attacks[player], found.data, found.size);
        kept->attack_counts[player] = count;
    }
    arena->failed |= found.failed;
    rbk_buffer_free(&found);
}

static uint64_t hash_frame(const rbk_slippi_frame *frame, uint64_t hash) {
    const rbk_slippi_sample *a = &frame->players[0], *b = &frame->players[1];
    const float facts[] = {a->character, a->state, a->x, a->y, b->character, b->state, b->x, b->y};
    return rbk_bytes_hash((rbk_bytes){facts, sizeof facts}, hash);
}

static void hash_play(const rbk_slippi *game, game_summary *kept, rbk_arena *arena) {
    kept->attack_hashes = RBK_NEW(arena, uint64_t, attack_total(kept));
    uint64_t hash = game->start_hash;
    int32_t next[RBK_SIDES] = {0};
    for (int32_t i = 0; kept->attack_hashes && i < kept->frame_count; i++) {
        for (int32_t player = 0; player < RBK_SIDES; player++) {
            if (next[player] == kept->attack_counts[player])
                continue;
            const rbk_slippi_attack *attack = &kept->attacks[player][next[player]];
            if (attack->frame != i + RBK_SLIPPI_FIRST_FRAME)
                continue;
            hash = rbk_bytes_hash((rbk_bytes){attack->action->name, strlen(attack->action->name)},
                                  hash + (uint64_t)player);
            kept->attack_hashes[next[0] + next[1]] = hash;
            next[player]++;
        }
        hash = hash_frame(&RBK_ITEMS(game->frames, rbk_slippi_frame)[i], hash);
    }
    const uint64_t identities[] = {game->players[0].identity, game->players[1].identity};
    kept->hash = rbk_bytes_hash((rbk_bytes){identities, sizeof identities}, hash);
}

static void take_file(void *user, int32_t index, rbk_bytes contents, const rbk_error *fault) {
    collection *self = user;
    game_summary *kept = &self->games[index];
    rbk_slippi game = {0};
    rbk_error error = {0};
    if (!fault && rbk_slippi_parse((rbk_file){kept->path, contents}, &game, &error) != RBK_OK)
        fault = &error;
    if (fault) {
        kept->status = fault->status;
        kept->fault = rbk_arena_print(&self->arena, "%s", fault->message);
    } else {
        kept->fault = game.complete ? NULL : rbk_arena_print(&self->arena, "%s", game.fault);
        kept->frame_count = RBK_LENGTH(game.frames, rbk_slippi_frame);
        for (int32_t player = 0; player < RBK_SIDES; player++) {
            kept->players[player] = game.players[player];
            find_attacks(&game, player, kept, &self->arena);
        }
        hash_play(&game, kept, &self->arena);
    }
    rbk_slippi_free(&game);
}

/* The number that was first given with this hash. */
static int32_t first_with(uint64_t hash, int32_t number, rbk_dictionary *hashes, rbk_buffer *firsts, rbk_arena *arena) {
    int32_t found = rbk_dictionary_add(hashes, rbk_arena_print(arena, "%" PRIx64, hash), arena);
    if (found == RBK_LENGTH(*firsts, int32_t))
        rbk_buffer_add(firsts, &number, sizeof number);
    arena->failed |= found < 0 || firsts->failed;
    return arena->failed || !firsts->data ? number : RBK_ITEMS(*firsts, int32_t)[found];
}

static void find_whole_copies(collection *self) {
    rbk_dictionary hashes = {0};
    rbk_buffer firsts = {0};
    for (int32_t i = 0; i < self->count; i++) {
        game_summary *game = &self->games[i];
        int32_t first = game->fault ? i : first_with(game->hash, i, &hashes, &firsts, &self->arena);
        game->copy_of = first < i ? self->games[first].path : NULL;
    }
    rbk_buffer_free(&firsts);
    rbk_dictionary_free(&hashes);
}

/* Whether the other file has all the attacks of one that stops short, and is the better of the two to keep. */
static bool supersedes(const game_summary *other, const game_summary *cut) {
    int32_t count = attack_total(cut);
    if (other->copy_of || attack_total(other) < count ||
        other->attack_hashes[count - 1] != cut->attack_hashes[count - 1])
        return false;
    return !other->fault || attack_total(other) > count || other < cut;
}

static void find_cut_copies(collection *self) {
    game_summary *end = self->games + self->count;
    for (game_summary *cut = self->games; cut < end; cut++)
        for (const game_summary *other = self->games; cut->fault && attack_total(cut) > 0 && other < end; other++)
            if (supersedes(other, cut)) {
                cut->copy_of = other->path;
                break;
            }
}

static bool is_scored(const game_summary *game, int32_t player) {
    return !game->copy_of && game->players[player].human && game->attack_counts[player] > 0;
}

static void note_game(const game_summary *game, predict_result *result) {
    rbk_arena *arena = &result->arena;
    if (game->status == RBK_ERROR_VERSION) {
        text_list_add(&result->skipped, game->fault, arena);
    } else if (game->status != RBK_OK) {
        text_list_add(&result->skipped, rbk_arena_print(arena, "%s; left out", game->fault), arena);
        result->has_damage = true;
    } else if (game->copy_of) {
        text_list_add(&result->skipped,
                      rbk_arena_print(arena, "%s: skipped: it is the same game as %s", game->path, game->copy_of),
                      arena);
    } else if (game->fault) {
        text_list_add(&result->table_warnings, game->fault, arena);
    } else if (!is_scored(game, 0) && !is_scored(game, 1)) {
        text_list_add(&result->skipped, rbk_arena_print(arena, "%s: skipped: no person attacks in it", game->path),
                      arena);
    }
    result->files_read += game->status == RBK_OK;
}

static int by_person(const void *first, const void *second) {
    const game_session *a = first, *b = second;
    return a->person != b->person ? a->person - b->person : a->game - b->game;
}

/* A person's number is that of their first session, so their order tells nothing about their code. */
static void list_sessions(collection *self, predict_result *result) {
    rbk_dictionary identities = {0};
    rbk_buffer firsts = {0};
    for (int32_t number = 0; number < RBK_SIDES * self->count; number++) {
        game_session session = {number, number / RBK_SIDES, number % RBK_SIDES};
        const game_summary *game = &self->games[session.game];
        if (!is_scored(game, session.player))
            continue;
        uint64_t identity = game->players[session.player].identity;
        if (identity)
            session.person = first_with(identity, number, &identities, &firsts, &self->arena);
        result->unrecognised_players += !identity;
        rbk_buffer_add(&self->sessions, &session, sizeof session);
    }
    if (self->sessions.size > 0)
        qsort(self->sessions.data, (size_t)RBK_LENGTH(self->sessions, game_session), sizeof(game_session), by_person);
    rbk_buffer_free(&firsts);
    rbk_dictionary_free(&identities);
}

static rbk_status add_session(const game_summary *game, int32_t player, const char *name, rbk_table *table,
                              rbk_error *error) {
    for (int32_t i = 0; i < game->attack_counts[player]; i++) {
        const rbk_slippi_attack *attack = &game->attacks[player][i];
        const char context[] = {(char)('0' + attack->context), '\0'};
        rbk_table_entry entry = {game->path,           name,         context, attack->action->category,
                                 attack->action->name, attack->frame};
        if (rbk_table_add(table, &entry, error) != RBK_OK)
            return rbk_error_at(error, "%s", game->path);
    }
    return RBK_OK;
}

static rbk_status add_sessions(const collection *self, rbk_table *table, rbk_buffer *players, rbk_arena *arena,
                               rbk_error *error) {
    const game_session *sessions = RBK_ITEMS(self->sessions, game_session);
    for (int32_t i = 0; i < RBK_LENGTH(self->sessions, game_session); i++) {
        const game_summary *game = &self->games[sessions[i].game];
        const char *name = rbk_arena_print(arena, "%s p%d", game->path, game->players[sessions[i].player].port);
        int32_t before = RBK_LENGTH(table->sessions, rbk_table_session);
        if (i == 0 || sessions[i].person != sessions[i - 1].person)
            rbk_buffer_add(players, &(predict_player){name, before, 0}, sizeof(predict_player));
        RBK_TRY(rbk_buffer_check(players, error));
        RBK_TRY(add_session(game, sessions[i].player, name, table, error));
        predict_player *person = &RBK_ITEMS(*players, predict_player)[RBK_LENGTH(*players, predict_player) - 1];
        person->session_count += RBK_LENGTH(table->sessions, rbk_table_session) - before;
    }
    return RBK_OK;
}

static rbk_status read_games(collection *self, rbk_names paths, predict_result *result, rbk_error *error) {
    self->games = RBK_NEW(&self->arena, game_summary, paths.count);
    RBK_TRY(rbk_arena_check(&self->arena, error));
    for (int32_t i = 0; i < paths.count; i++)
        self->games[i].path = paths.items[i];
    rbk_files_read_each(paths, take_file, self);
    RBK_TRY(rbk_arena_check(&self->arena, error));

    find_whole_copies(self);
    find_cut_copies(self);
    for (int32_t i = 0; i < self->count; i++)
        note_game(&self->games[i], result);
    list_sessions(self, result);
    RBK_TRY(rbk_buffer_check(&self->sessions, error));
    return rbk_arena_check(&self->arena, error);
}

static void add_opening(slippi_games *games, const game_summary *game, int32_t player, rbk_arena *arena) {
    rbk_buffer text = {0};
    for (int32_t i = 0; i < game->attack_counts[player] && i < OPENING_ATTACKS; i++) {
        const rbk_slippi_attack *attack = &game->attacks[player][i];
        rbk_buffer_print(&text, "%d,%d,%s\n", attack->frame, attack->context, attack->action->name);
    }
    int32_t number = rbk_dictionary_add(&games->openings, rbk_buffer_text(&text), arena);
    if (number == games->opening_files.count)
        text_list_add(&games->opening_files, game->path, arena);
    arena->failed |= text.failed || number < 0;
    rbk_buffer_free(&text);
}

const char *slippi_games_source_of(const slippi_games *games, const rbk_table *table) {
    const rbk_table_row *rows = RBK_ITEMS(table->rows, rbk_table_row);
    rbk_game_info info = rbk_table_info(table);
    int32_t found = RBK_NOBODY;
    for (int32_t i = 0; i < RBK_LENGTH(table->sessions, rbk_table_session); i++) {
        rbk_buffer text = {0};
        int32_t at = RBK_ITEMS(table->sessions, rbk_table_session)[i].first;
        for (int32_t count = 0; at != RBK_NOBODY && count < OPENING_ATTACKS; at = rows[at].next, count++)
            rbk_buffer_print(&text, "%d,%s,%s\n", rows[at].frame, info.contexts.items[rows[at].context],
                             info.actions.items[rows[at].action]);
        found = rbk_dictionary_find(&games->openings, rbk_buffer_text(&text));
        rbk_buffer_free(&text);
        if (found < 0)
            return NULL;
    }
    return found >= 0 ? games->opening_files.items[found] : NULL;
}

void slippi_games_free(slippi_games *games) {
    rbk_dictionary_free(&games->openings);
}

rbk_status slippi_games_add(slippi_games *games, rbk_names paths, rbk_table *table, rbk_buffer *players,
                            predict_result *result, rbk_error *error) {
    collection self = {.count = paths.count};
    rbk_status status = read_games(&self, paths, result, error);
    if (status == RBK_OK)
        status = add_sessions(&self, table, players, &result->arena, error);
    for (int32_t i = 0; status == RBK_OK && i < RBK_SIDES * self.count; i++)
        add_opening(games, &self.games[i / RBK_SIDES], i % RBK_SIDES, &result->arena);
    rbk_buffer_free(&self.sessions);
    rbk_arena_free(&self.arena);
    RBK_TRY(status);
    return rbk_arena_check(&result->arena, error);
}
