#pragma once

#include <runback/words.h>

/* Gives each distinct name a number, in the order in which they are met. Start from zeroes. */
typedef struct rbk_dictionary {
    rbk_buffer names; /* of const char * */
    int32_t *slots;   /* a hash table of numbers plus one */
    int32_t slot_count;
} rbk_dictionary;

/* The name's number, or -1 if memory ran out. New names are copied into the arena. */
int32_t rbk_dictionary_add(rbk_dictionary *dictionary, const char *name, rbk_arena *arena);
/* The name's number, or -1 if it has none. */
int32_t rbk_dictionary_find(const rbk_dictionary *dictionary, const char *name);
rbk_names rbk_dictionary_names(const rbk_dictionary *dictionary);
void rbk_dictionary_free(rbk_dictionary *dictionary);
