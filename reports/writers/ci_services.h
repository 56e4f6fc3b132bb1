/* The gate's results for CI services. With `doubt_fails`, an inconclusive check is shown as a failure. */
#pragma once

#include "reports/results.h"

/* junit.c */
void junit_print(const json_t *results, bool doubt_fails, rbk_buffer *out);
/* For a gate that has no verdict. */
void junit_print_error(const char *message, rbk_buffer *out);

/* github.c */
/* Markdown that fits in a step summary of which `used` bytes are taken. `out` starts empty. */
rbk_status github_summary(const json_t *results, int64_t used, rbk_buffer *out, rbk_error *error);
void github_annotations(const json_t *results, bool doubt_fails, rbk_buffer *out);
