/* Commands for people to paste into a POSIX shell. */
#pragma once

#include <runback/words.h>

/* Adds a word, quoted if it needs to be, with a space before it unless it is the first. */
void command_add(rbk_buffer *command, const char *word);

/* The same for a path, which must not pass for an option. */
void command_add_path(rbk_buffer *command, const char *path);
/* Adds flags that are quoted already. They may be empty or NULL. */
void command_add_flags(rbk_buffer *command, const char *flags);

/* Adds the command that shows a recording: at a frame, or with 0 from the start. */
void command_add_watch(rbk_buffer *command, const char *path, int32_t frame);
/* The same for two side by side. The second path may be NULL. */
void command_add_watch_both(rbk_buffer *command, const char *const paths[2], const int32_t frames[2]);
