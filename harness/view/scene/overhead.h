/* The brawl from above. */
#ifndef RUNBACK_VIEW_OVERHEAD_H
#define RUNBACK_VIEW_OVERHEAD_H

#include "games/brawl/brawl.h"
#include "view/scene/scene.h"

/* The part of the field that is shown. */
typedef struct map_window {
    float x, z;  /* of its middle */
    float scale; /* pixels to a millimetre */
} map_window;

typedef struct overhead {
    const rbk_brawl_rules *rules;
    const rbk_brawl_state *state;
    map_window window;
    int32_t marked; /* a seat to point out, or RBK_NOBODY */
} overhead;

map_window map_window_for(const rbk_battle *battle);
/* Keeps the point under the pointer where it is. */
void map_window_zoom(map_window *window, const rbk_battle *battle, point2 pointer, float factor);

void overhead_draw(canvas *surface, const overhead *shown);
void overhead_draw_armies(canvas *surface, const overhead *shown, const char *const names[RBK_SIDES]);
/* A seat in the duel that is under the pointer, or RBK_NOBODY. */
int32_t overhead_duel_at(const overhead *shown, point2 pointer);

#endif
