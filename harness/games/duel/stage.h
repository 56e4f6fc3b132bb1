/* A stage: a bounded floor centred on the origin, and how it looks. Lengths are in millimetres. */
#pragma once

#include "core/plane.h"

#include <runback/data.h>

enum { RBK_MIN_STAGE_SIZE = 1500, RBK_MAX_STAGE_SIZE = 20000 }; /* from the centre to an edge */

#define RBK_STAGE_FILES ((rbk_data_kind){"stages", ".stage"})

typedef enum rbk_scenery { RBK_SCENERY_PILLARS, RBK_SCENERY_TREES, RBK_SCENERY_TOWERS, RBK_SCENERY_PEAKS } rbk_scenery;

typedef struct rbk_stage {
    const char *name;
    bool round;
    int32_t half_width, half_depth; /* along x and z; both are the radius of a round stage */
    int32_t sky[2], floor[2];       /* 0xRRGGBB: zenith and horizon; the two tiles */
    int32_t scenery, scenery_colour;
} rbk_stage;

rbk_status rbk_stage_load(rbk_file file, rbk_arena *arena, rbk_stage *stage, rbk_error *error);

/* How far a point is from the nearest edge; negative outside. */
static inline int32_t rbk_stage_room(const rbk_stage *stage, int32_t x, int32_t z) {
    if (stage->round)
        return stage->half_width - rbk_plane_length(x, z);
    return rbk_min(stage->half_width - rbk_abs(x), stage->half_depth - rbk_abs(z));
}

/* Much quicker than asking for the room. */
static inline bool rbk_stage_holds(const rbk_stage *stage, int32_t x, int32_t z) {
    if (stage->round)
        return (int64_t)x * x + (int64_t)z * z <= (int64_t)stage->half_width * stage->half_width;
    return rbk_abs(x) <= stage->half_width && rbk_abs(z) <= stage->half_depth;
}

/* Moves a point that is outside onto the edge. */
void rbk_stage_confine(const rbk_stage *stage, int32_t *x, int32_t *z);

/* Reads the word at `index` as six hex digits. */
rbk_status rbk_line_colour(const rbk_line *line, int32_t index, int32_t *colour, rbk_error *error);
