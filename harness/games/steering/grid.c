#include "games/steering/grid.h"

#include <string.h>

void rbk_grid_clear(rbk_grid *grid, int32_t count, int32_t range) {
    for (grid->cell_bits = 0; 1 << grid->cell_bits < range;)
        grid->cell_bits++;
    for (grid->side_bits = 2; 1 << 2 * grid->side_bits < 2 * count;)
        grid->side_bits++;
    memset(grid->firsts, -1, sizeof *grid->firsts << 2 * grid->side_bits);
}

static uint32_t line_of(const rbk_grid *grid, int32_t coordinate) {
    return (uint32_t)(coordinate + 4 * RBK_MAX_COORDINATE) >> grid->cell_bits;
}

/* Each time that it wraps along z it shifts along x, so a long thin crowd doesn't pile up in a few cells. */
static uint32_t cell_of(const rbk_grid *grid, uint32_t column, uint32_t row) {
    uint32_t mask = (1U << grid->side_bits) - 1;
    return (row & mask) << grid->side_bits | ((column + 13 * (row >> grid->side_bits)) & mask);
}

void rbk_grid_add(rbk_grid *grid, int32_t id, rbk_vector at) {
    int16_t *first = &grid->firsts[cell_of(grid, line_of(grid, at.x), line_of(grid, at.z))];
    grid->points[id] = at;
    grid->nexts[id] = *first;
    *first = (int16_t)id;
}

int32_t rbk_grid_find(const rbk_grid *grid, rbk_vector at, int32_t range, int32_t *ids, int32_t most) {
    int32_t count = 0;
    for (uint32_t row = line_of(grid, at.z - range); row <= line_of(grid, at.z + range); row++)
        for (uint32_t column = line_of(grid, at.x - range); column <= line_of(grid, at.x + range); column++)
            for (int32_t id = grid->firsts[cell_of(grid, column, row)]; id >= 0 && count < most; id = grid->nexts[id]) {
                ids[count] = id;
                rbk_vector point = grid->points[id];
                /* A wide search comes round to a cell again. */
                count += rbk_is_within(point, at, range) && line_of(grid, point.x) == column &&
                         line_of(grid, point.z) == row;
            }
    return count;
}
