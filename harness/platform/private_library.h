/* A shared library loaded from memory, with globals of its own, until it is closed. Unlike a plugin's copy it shares
 * the libraries that it needs with the program. */
#pragma once

#include "platform/library.h"

typedef struct rbk_private_library rbk_private_library;

/* `name` stands for the file in messages. */
rbk_status rbk_private_library_open(const char *name, rbk_bytes file, rbk_private_library **library, rbk_error *error);
/* NULL if it exports no such function. */
rbk_function *rbk_private_library_function(const rbk_private_library *library, const char *name);
/* Safe on NULL. */
void rbk_private_library_close(rbk_private_library *library);
