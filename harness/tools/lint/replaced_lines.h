/* Finds the lines of a data file that a later line replaces. Loaders let the last count, since recordings hold such
 * files. */
#pragma once

#include <runback/text.h>

/* Adds a line to `notes` for each. A kind of file that refuses them, or has none, adds nothing. */
rbk_status lint_replaced_lines(rbk_file file, rbk_buffer *notes, rbk_error *error);
