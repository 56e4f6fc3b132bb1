/* The gate's result as JSON, and back from the shards that saved a part of one. */
#pragma once

#include "tools/gate/result.h"

void gate_put_json(const gate_result *result, json_t *object);
json_t *gate_check_json(const gate_check *check, const char *watch_flags);

/* These read what is known before anything is measured, so no figures. They borrow the JSON's texts. */
void gate_get_json(const json_t *object, gate_result *result);
gate_check gate_check_from_json(const json_t *object);
