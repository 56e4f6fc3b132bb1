/* Slippi replays of Super Smash Bros. Melee. */
#pragma once

#include "import/table.h"

enum { RBK_SLIPPI_FIRST_FRAME = -123, RBK_SLIPPI_FRAME_RATE = 60, RBK_SLIPPI_PORTS = 4 };

/* One player on one frame. */
typedef struct rbk_slippi_sample {
    bool has_controls, has_body; /* they come in separate events */
    uint8_t character;
    uint16_t state;
    uint32_t buttons;
    float state_age; /* in frames of its animation; always 0 before Slippi 0.2.0 */
    float stick_x, stick_y;
    float x, y;
} rbk_slippi_sample;

typedef struct rbk_slippi_frame {
    rbk_slippi_sample players[RBK_SIDES];
} rbk_slippi_frame;

typedef struct rbk_slippi_player {
    int32_t port; /* from 1 */
    bool human;
    /* A hash of their connect code or else their name tag, or 0. Codes are few enough to try them all, so neither
     * this nor anything computed from it may be shown or stored, nor may it set the order of anything that is. */
    uint64_t identity;
} rbk_slippi_player;

/* Start from zeroes, and free it whatever happens. */
typedef struct rbk_slippi {
    int32_t version[3];
    int32_t player_count;
    rbk_slippi_player players[RBK_SLIPPI_PORTS];
    rbk_buffer frames;   /* of rbk_slippi_frame, from RBK_SLIPPI_FIRST_FRAME; the last copy of each */
    int32_t rolled_back; /* how many times a frame was played again */
    int64_t bytes;
    uint64_t start_hash; /* of the seed, the ports and who is on them; as secret as an identity */
    bool complete;
    char fault[1024]; /* if it isn't complete: where and why */
} rbk_slippi;

/* Whether the path ends as a Slippi file's does, compressed or not. */
bool rbk_slippi_named(const char *path);

/* A file that stops short or goes wrong after its game has started is read that far, and is not `complete`. A sound
 * file of a kind that isn't read, such as a game of doubles, fails with RBK_ERROR_VERSION. */
rbk_status rbk_slippi_parse(rbk_file file, rbk_slippi *game, rbk_error *error);
rbk_status rbk_slippi_read(const char *path, rbk_slippi *game, rbk_error *error);
void rbk_slippi_free(rbk_slippi *game);

/* slippi_metadata.c */
/* The connect code that the bytes after the event stream give for the port. It is empty if they give none. */
rbk_bytes rbk_slippi_metadata_code(rbk_bytes after_events, int32_t port);

/* slippi_moves.c */
typedef struct rbk_slippi_action {
    const char *category, *name;
    bool is_special;
} rbk_slippi_action;

/* What an action state is a part of. */
typedef struct rbk_slippi_move {
    const rbk_slippi_action *action; /* or NULL, if it is no attack */
    bool can_start;                  /* the move can begin in this state, which is no follow-up or ending */
} rbk_slippi_move;

rbk_slippi_move rbk_slippi_move_of(const rbk_slippi_sample *sample);
/* For a character whose states aren't known, such as a mod's: the special that the stick chooses, if the sample is
 * the first in a state of their own. Otherwise NULL. */
const rbk_slippi_action *rbk_slippi_guess_special(const rbk_slippi_sample *before, const rbk_slippi_sample *now);

/* slippi_attacks.c */
typedef struct rbk_slippi_attack {
    int32_t frame, context;
    const rbk_slippi_action *action;
} rbk_slippi_attack;

/* Finds the player's next attack. `*cursor` starts at 0. */
bool rbk_slippi_next_attack(const rbk_slippi *game, int32_t player, int32_t *cursor, rbk_slippi_attack *attack);
