#pragma once

#include <runback/script.h>

/* An input, and the times from `start` up to `end` for which a script holds it. */
typedef struct rbk_script_hold {
    rbk_input input;
    int32_t start, end;
} rbk_script_hold;

/* The hold that the time falls in. Keeping it spares a search on most frames. */
rbk_script_hold rbk_script_hold_at(const rbk_script *script, int32_t time);
