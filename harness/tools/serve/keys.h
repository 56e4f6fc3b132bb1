/* The secrets in the two links. */
#pragma once

#include <runback/error.h>

enum { KEY_DIGITS = 32 };

typedef struct link_keys {
    char playtesters[KEY_DIGITS + 1], organiser[KEY_DIGITS + 1];
} link_keys;

/* Reads the file, or draws new keys and saves them there. */
rbk_status keys_open(const char *path, link_keys *keys, rbk_error *error);

/* The time that it takes tells nothing of the key. `given` may be NULL. */
bool key_matches(const char key[KEY_DIGITS + 1], const char *given);
