/* Loads plugins so that no two share code or data by accident. */
#pragma once

#include <runback/words.h>

typedef struct rbk_library_request {
    const char *path;    /* never looked up in the system's folders */
    const char *agent;   /* the spec, for messages; NULL for a game, whose libraries its agents may share */
    rbk_options options; /* each different list gets globals of its own */
    bool exclusive;      /* it gets a copy that no other request has, until rbk_library_release */
} rbk_library_request;

/* Whether two requests for one file may have the same copy of it. */
bool rbk_library_requests_match(const rbk_library_request *first, const rbk_library_request *second);
rbk_library_request rbk_library_request_copy(const rbk_library_request *request, rbk_arena *arena);

/* Finds a function in a shared library, which stays loaded. Equal requests get the same one. */
typedef void rbk_function(void);
rbk_status rbk_library_function(const rbk_library_request *request, const char *name, rbk_function **function,
                                rbk_error *error);

/* Lets a later exclusive request have the copy that holds this function, with its globals as they are. */
void rbk_library_release(rbk_function *function);

/* The request that loaded the code at this address; or NULL. It takes no lock. */
const rbk_library_request *rbk_library_at(const void *address);
const rbk_library_request *rbk_library_of(rbk_function *function);
/* Whether any has been asked for. */
bool rbk_library_any(void);
