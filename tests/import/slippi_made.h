/* Made-up Slippi games. */
#pragma once

#include "support.h"

enum { MARIO = 0, FOX = 1, KIRBY = 4, LINK = 6, PEACH = 9, SAMUS = 13, MARTH = 18, ZELDA = 19, MODDED = 40 };

/* A person on port 2 follows the plan, and a CPU on port 4 stands still. */
typedef struct made_game {
    /* Steps of STATE:FRAMES. After one, `b` presses B with the stick up, `+` lets the animation go on from the last
     * step, and `c` changes to the character 7. `<N` rolls back N frames. */
    const char *plan;
    uint8_t character;
    const char *code, *tag, *metadata_code; /* the person's, if any */
    const char *other_code;                 /* which makes the CPU a person who follows the plan too */
    uint32_t seed;
    bool is_oldest; /* with only the fields of Slippi 0.1.0 */
    bool is_unfinished, has_third_player, has_follower;
    int32_t lag; /* of the last final frame behind the current one */
} made_game;

rbk_bytes make_game(made_game made);
#define WRITE_GAME(path, ...) write_bytes((path), make_game((made_game){__VA_ARGS__}))
