#include "tools/verify/json.h"

static json_t *value_json(frame_value value) {
    switch (value.kind) {
    case VALUE_INTEGER: return json_integer(value.integer);
    case VALUE_REAL: return json_real(value.real);
    case VALUE_TEXT: return results_text(value.text);
    default: return json_null();
    }
}

static json_t *difference_json(const difference *found) {
    return json_pack("{s:i,s:o,s:o,s:o}", "frame", found->frame, "field", results_text(found->field), "first",
                     value_json(found->first), "second", value_json(found->second));
}

static json_t *mismatch_json(const verify_result *result) {
    const difference *mismatch = &result->mismatch;
    json_t *object = json_pack("{s:i}", "frame", mismatch->frame);
    if (!mismatch->field)
        put_number(object, "last_frame", result->mismatch_last_frame);
    put_text(object, "field", mismatch->field);
    put(object, "recorded", value_json(mismatch->first));
    put(object, "replayed", value_json(mismatch->second));
    put(object, "fields", json_array());
    for (int32_t i = 0; i < result->field_count; i++) {
        const difference *field = &result->fields[i];
        put_item(object, "fields",
                 json_pack("{s:i,s:o,s:o,s:o}", "frame", field->frame, "field", results_text(field->field), "recorded",
                           value_json(field->first), "replayed", value_json(field->second)));
    }
    return object;
}

json_t *verify_json(const verify_result *result) {
    json_t *object = json_object();
    put_text(object, "path", result->path);
    if (result->usable)
        put_text(object, "id", result->id);
    put(object, "ok", json_boolean(result->ok));
    put(object, "complete", json_boolean(result->complete));
    put_number(object, "frames", result->frames);
    if (result->usable)
        put_number(object, "gaps", result->gaps);
    if (result->unchecked_frames > 0)
        put_number(object, "unchecked_frames", result->unchecked_frames);
    put(object, "hash", result->usable ? results_hash(result->hash) : json_null());
    put(object, "mismatch", result->mismatched ? mismatch_json(result) : json_null());
    put_text(object, "message", result->message);
    return object;
}

static void put_sync_test(json_t *object, const char *passed_key, const char *fault_key, const sync_fault *fault) {
    json_t *details = fault->message ? difference_json(&fault->found) : json_null();
    if (fault->message)
        put_text(details, "message", fault->message);
    put(object, passed_key, json_boolean(!fault->message));
    put(object, fault_key, details);
}

json_t *sync_json(const sync_result *result) {
    json_t *object = json_pack("{s:b,s:[],s:[]}", "ok", result->ok, "agents", "skipped");
    put_sync_test(object, "game_ok", "game_fault", &result->game);
    if (!result->can_rewind)
        put(object, "rewound", json_false());
    for (const sync_agent *agent = result->agents; agent < result->agents + result->agent_count; agent++) {
        json_t *row = json_pack("{s:o,s:i,s:b}", "agent", results_text(agent->name), "side", agent->side + 1,
                                "recorded", agent->recorded);
        if (agent->skip_reason) {
            put_text(row, "reason", agent->skip_reason);
            put_item(object, "skipped", row);
            continue;
        }
        put(row, "ok", json_boolean(agent->ok));
        put_sync_test(row, "deterministic", "determinism_fault", &agent->determinism);
        put_sync_test(row, "save_complete", "save_fault", &agent->save);
        put_item(object, "agents", row);
    }
    return object;
}

void diff_put_json(const diff_result *result, json_t *object) {
    put(object, "headers", json_array());
    for (const difference *entry = result->headers; entry < result->headers + result->header_count; entry++)
        put_item(object, "headers",
                 json_pack("{s:o,s:o,s:o}", "key", results_text(entry->field), "first", value_json(entry->first),
                           "second", value_json(entry->second)));
    put(object, "same", json_boolean(result->same));
    put(object, "first_difference", result->same ? json_null() : difference_json(&result->first_difference));
    for (int32_t i = 0; i < RBK_COUNT(result->faults); i++)
        if (result->faults[i])
            put_item(object, "warnings", results_text(result->faults[i]));
}
