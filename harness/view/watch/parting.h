/* Where two recordings stop being the same fight. */
#pragma once

#include "view/watch/playback.h"

typedef struct parting {
    int32_t frame; /* or RBK_NOBODY if they don't part */
    char words[128];
} parting;

/* It moves both playbacks. */
rbk_status parting_find(playback *first, playback *second, parting *found, rbk_error *error);
