/* Checks a profile by playing its game. */
#pragma once

#include <runback/text.h>

/* Adds a line for each fault, and notes on what it measured. Without a `rom` setting it checks only the text. */
rbk_status lint_profile(rbk_file file, rbk_options settings, rbk_buffer *faults, rbk_buffer *notes, rbk_error *error);
