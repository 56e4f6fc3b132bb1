/* A spatial index of points. It needs no heap, so a game's step can build one on its stack. Its cells wrap round, so
 * its size follows the number of points and not the area that they cover. */
#pragma once

#include "games/steering/steer.h"

enum { RBK_MAX_POINTS = 4096 };

typedef struct rbk_grid {
    int32_t cell_bits;
    int32_t side_bits;
    int16_t firsts[RBK_MAX_POINTS * 4], nexts[RBK_MAX_POINTS]; /* a list for each cell, ended by -1 */
    rbk_vector points[RBK_MAX_POINTS];
} rbk_grid;

/* Empties it for about `count` points. Searches are quickest at about `range`. */
void rbk_grid_clear(rbk_grid *grid, int32_t count, int32_t range);
/* Each id is below RBK_MAX_POINTS, and is added once. */
void rbk_grid_add(rbk_grid *grid, int32_t id, rbk_vector at);
/* Lists the ids of the points that are nearer than `range`, up to `most` of them, and returns how many. */
int32_t rbk_grid_find(const rbk_grid *grid, rbk_vector at, int32_t range, int32_t *ids, int32_t most);
