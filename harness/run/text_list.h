/* Lists of text that grow, such as a tool's warnings. */
#pragma once

#include <runback/words.h>

/* Adds a copy of the text. The list starts from zeroes and lives in the arena, which notes if memory runs out. */
void text_list_add(rbk_names *list, const char *text, rbk_arena *arena);
