/* Slippi replays of Super Smash Bros. Melee. Only ports, sticks, buttons and action states are read, so names and
 * connect codes can't reach any output. */
#pragma once

#include "import/table.h"

enum { RBK_SLIPPI_FIRST_FRAME = -123, RBK_SLIPPI_FRAME_RATE = 60, RBK_SLIPPI_PORTS = 4 };

/* One player on one frame. */
typedef struct rbk_slippi_sample {
    bool has_controls, has_body; /* they come in separate events */
    uint8_t character;
    uint16_t state;
    uint32_t buttons;
    float stick_x, stick_y;
    float x, y;
} rbk_slippi_sample;

typedef struct rbk_slippi_frame {
    rbk_slippi_sample players[RBK_SIDES];
} rbk_slippi_frame;

typedef struct rbk_slippi_player {
    int32_t port; /* from 1 */
    bool human;
} rbk_slippi_player;

/* Start from zeroes, and free it whatever happens. */
typedef struct rbk_slippi {
    int32_t version[3];
    int32_t player_count;
    rbk_slippi_player players[RBK_SLIPPI_PORTS];
    rbk_buffer frames;   /* of rbk_slippi_frame, from RBK_SLIPPI_FIRST_FRAME; the last copy of each */
    int32_t rolled_back; /* how many times a frame was played again */
    int64_t bytes;
    uint64_t hash; /* of the file, to tell copies */
    bool complete;
    char fault[1024]; /* if it isn't complete: where and why */
} rbk_slippi;

typedef struct rbk_slippi_attack {
    int32_t frame, context;
    const char *category, *action;
} rbk_slippi_attack;

/* Whether the path ends in .slp. */
bool rbk_slippi_named(const char *path);

/* A file that stops short or goes wrong after its game has started is read that far, and is not `complete`. A game of
 * other than two players fails with RBK_ERROR_LIMIT. */
rbk_status rbk_slippi_parse(rbk_file file, rbk_slippi *game, rbk_error *error);
rbk_status rbk_slippi_read(const char *path, rbk_slippi *game, rbk_error *error);
void rbk_slippi_free(rbk_slippi *game);

/* slippi_attacks.c */
/* Finds the player's next attack. `*cursor` starts at 0. */
bool rbk_slippi_next_attack(const rbk_slippi *game, int32_t player, int32_t *cursor, rbk_slippi_attack *attack);
/* Adds a session for each human player. */
rbk_status rbk_table_add_slippi(rbk_table *table, const char *path, const rbk_slippi *game, rbk_error *error);
