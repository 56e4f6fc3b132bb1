/* Calls to a child process, as msgpack over its standard input and output. Agents and games both use it. */
#pragma once

#include "platform/process.h"

#include <runback/pack.h>

/* Start from zeroes. */
typedef struct rbk_connection {
    rbk_child *child;
    rbk_buffer unsent; /* pack calls into this */
    rbk_buffer reply;
    rbk_unpacked in;   /* the latest reply */
    rbk_error failure; /* once it has failed, every call fails in the same way */
} rbk_connection;

/* Splits the command into words and runs it. Call rbk_connection_close whatever it returns. */
rbk_status rbk_connection_open(rbk_connection *link, const char *command, rbk_error *error);
void rbk_connection_close(rbk_connection *link);

/* Sends the calls that have gathered. With `result`, waits for the answer to the last, which lasts until the next. */
rbk_status rbk_connection_send(rbk_connection *link, const char *call, const rbk_value **result, rbk_error *error);

/* Gives up if reading the answer found a fault. */
rbk_status rbk_connection_check(rbk_connection *link, const char *call, rbk_error *error);

/* Kills the child because of this error, and adds the call and the child's last error output to it. */
rbk_status rbk_connection_give_up(rbk_connection *link, const char *call, rbk_error *error);
