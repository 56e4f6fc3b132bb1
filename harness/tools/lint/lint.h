/* `lint`: checks the text files that users write. */
#ifndef RUNBACK_TOOLS_LINT_LINT_H
#define RUNBACK_TOOLS_LINT_LINT_H

#include <runback/session.h>

extern const char lint_endings[];

/* Adds a line for each fault. It fails only if the file can't be read or is of no known kind. */
rbk_status lint_file(const char *path, const rbk_catalog *catalog, const rbk_game *game, rbk_buffer *faults,
                     rbk_error *error);

#endif
