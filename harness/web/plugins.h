/* Builds users' AIs, named as `plugin:FILE.c`, into a page's module. It runs clang, and needs no other file. */
#pragma once

#include "adapters/agent_spec.h"

/* Start from zeroes. */
typedef struct web_plugins {
    const char *folder; /* temporary; NULL until the first is added */
    rbk_buffer specs;   /* of const char *, each different */
    rbk_arena arena;
} web_plugins;

/* Compiles the spec's C file for the page, and for this machine too. `native` is the same agent from that second
 * build, to try it with, and lasts until web_plugins_free. */
rbk_status web_plugins_add(web_plugins *self, const rbk_agent_spec *spec, rbk_agent_spec *native, rbk_error *error);

/* Gives a module, gzipped, in which those specs open. With none added it leaves `module` empty. */
rbk_status web_plugins_link(web_plugins *self, rbk_buffer *module, rbk_error *error);

void web_plugins_free(web_plugins *self);
