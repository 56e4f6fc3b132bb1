/* What the end of a file's name says. `endings` are parted by spaces, and match in any letter case. */
#pragma once

#include <stdbool.h>

/* The last two are other programs' packings of a game. They are found only to be named as left out. */
#define RBK_SLIPPI_ENDINGS ".slp .slpz .slpp"

/* A compressed Slippi game counts as ending in .slp. */
bool rbk_path_has_ending(const char *path, const char *endings);
/* Whether one of them comes just before its last ending, as .slp does in `game.slp.part`. */
bool rbk_path_has_inner_ending(const char *path, const char *endings);
/* Whether that is so, and its last ending is a compressor's. */
bool rbk_path_is_compressed(const char *path, const char *endings);
