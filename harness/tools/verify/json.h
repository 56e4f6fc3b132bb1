/* The JSON of `verify` and `diff`. */
#pragma once

#include "reports/results.h"
#include "tools/verify/diff.h"
#include "tools/verify/sync.h"
#include "tools/verify/verify.h"

json_t *verify_json(const verify_result *result);
json_t *sync_json(const sync_result *result);
void diff_put_json(const diff_result *result, json_t *object);
