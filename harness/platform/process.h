/* Running other programs. */
#pragma once

#include <runback/words.h>

#include <stdio.h>

/* Runs a program from the PATH in a folder, with no shell, and gathers both of its outputs. `*exit_code` is
 * RBK_NOT_INSTALLED if there is no such program. */
enum { RBK_NOT_INSTALLED = 127 };
rbk_status rbk_program_run(const char *const *arguments, const char *folder, rbk_buffer *output, int *exit_code,
                           rbk_error *error);

bool rbk_is_terminal(FILE *stream);

/* A program that runs beside this one, and is spoken to through its standard input and output. */
typedef struct rbk_child rbk_child;

/* Starts a program from the PATH in a process group of its own, where Ctrl-C doesn't reach it. `arguments` ends with
 * NULL. RUNBACK_EXEC_TIMEOUT and RUNBACK_EXEC_LOG are read here. Call rbk_child_close whatever it returns. */
rbk_status rbk_child_start(const char *const *arguments, rbk_child **child, rbk_error *error);

/* Sends all of `request`, and adds what the child writes to `reply` until `is_whole` is content. Without `is_whole`
 * it waits for no reply, and a child that speaks before it has been sent everything cuts the sending short. It fails
 * if the child ends, floods or takes too long. */
rbk_status rbk_child_exchange(rbk_child *child, rbk_bytes request, rbk_buffer *reply,
                              bool (*is_whole)(void *user, rbk_bytes reply), void *user, rbk_error *error);

/* Kills the child's group, and adds its last error output to the error's message. */
void rbk_child_abandon(rbk_child *child, rbk_error *error);

/* Ends the child's input and allows it a second to leave, then kills its group. Safe on NULL. */
void rbk_child_close(rbk_child *child);
