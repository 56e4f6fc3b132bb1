/* `serve`: hosts a playtest's page, and collects what is played in it. docs/reference/serve.md has the protocol. */
#pragma once

#include "web/play_page.h"

typedef struct serve_links {
    const char *playtesters, *results;
    bool is_loopback;
} serve_links;

typedef struct serve_config {
    const play_page_config *playtest;
    const char *warm_up_opponent;
    rbk_bytes page;
    const char *folder;
    const char *address;
    int32_t port;
    const char *public_url; /* what the links start with, behind a proxy; or NULL */

    void *user;
    void (*on_listening)(void *user, const serve_links *links);
    void (*on_stored)(void *user, const char *message);
    void (*on_warning)(void *user, const char *message);
} serve_config;

/* What the folder holds at the end. */
typedef struct serve_result {
    int32_t participants, sessions;
} serve_result;

/* Fails, saying what to install, in a build without a server. */
rbk_status serve_check_available(rbk_error *error);

/* Runs until it is interrupted. */
rbk_status serve_run(const serve_config *config, serve_result *result, rbk_error *error);
