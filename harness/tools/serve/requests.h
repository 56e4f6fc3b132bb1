/* The protocol: what each request gets for an answer. Only http.c knows how they travel. */
#pragma once

#include "tools/serve/store.h"

enum { KEPT_REFUSALS = 5 };

typedef enum route { ROUTE_PAGE, ROUTE_JOIN, ROUTE_UPLOAD, ROUTE_RESULTS, ROUTE_COUNT } route;

/* What is known of a request before its body. The key and the participant may be NULL. */
typedef struct request_head {
    const char *method, *path, *key, *participant;
} request_head;

typedef struct reply {
    int32_t status; /* 0 until there is one */
    const char *type;
    const char *header, *header_value; /* one more, or NULLs */
    rbk_buffer body;
    rbk_bytes lasting_body; /* sent in its place, unless empty; it outlasts every connection */
} reply;

typedef struct request {
    route route;
    char participant[MAX_ID_DIGITS + 1];
    rbk_buffer body;
    reply reply;
} request;

typedef struct refusal {
    char time[32], participant[MAX_ID_DIGITS + 1], reason[sizeof((rbk_error *)NULL)->message];
} refusal;

typedef struct server {
    playtest_store store;
    rate_limit requests;
    size_t arriving_bytes; /* of all uploads under way */

    refusal refusals[KEPT_REFUSALS]; /* of uploads, in a ring */
    int64_t refusal_count;
    struct json_t *scores; /* as `compare --recorded` gives them; NULL when they are out of date */
} server;

/* A request starts from zeroes and goes through these in order. Once it has a reply, the rest change nothing. */
void request_begin(server *self, request *asked, const request_head *head);
/* Refuses it if the body will be this large. */
void request_expect(server *self, request *asked, uint64_t size);
void request_receive(server *self, request *asked, rbk_bytes part);
void request_answer(server *self, request *asked);
void request_free(server *self, request *asked);

/* results_page.c */
rbk_status results_page_make(server *self, rbk_buffer *html, rbk_error *error);
