/* CSV that is safe to open in a spreadsheet. */
#pragma once

#include "reports/results.h"

/* Adds one CSV cell. Text that a spreadsheet would run as a formula gets a quote mark before it. */
void csv_add_text(rbk_buffer *out, const char *text);

/* An array of objects as CSV. An estimate takes three columns; other nested values are left out. */
void csv_add_rows(rbk_buffer *out, const json_t *rows);
