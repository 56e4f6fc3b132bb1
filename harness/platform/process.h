/* Running another program to its end. For one that runs beside this one, see child.h. */
#ifndef RUNBACK_PLATFORM_PROCESS_H
#define RUNBACK_PLATFORM_PROCESS_H

#include <runback/memory.h>

#include <stdio.h>

/* Runs a program from the PATH in a folder, with no shell, and gathers both of its outputs. `*exit_code` is
 * RBK_NOT_INSTALLED if there is no such program. */
enum { RBK_NOT_INSTALLED = 127 };
rbk_status rbk_program_run(const char *const *arguments, const char *folder, rbk_buffer *output, int *exit_code,
                           rbk_error *error);

bool rbk_is_terminal(FILE *stream);

#endif
