#include "tools/gate/reasons.h"

#include "reports/results.h"
#include "tools/gate/evidence.h"

static const char *const owner_names[MOVE_OWNERS] = {[MOVES_OWN] = "ai", [MOVES_OPPONENT] = "opponent"};
static const char *const measure_names[REASON_MEASURES] = {
    [MEASURE_THROWN] = "thrown", [MEASURE_LANDED] = "landed",           [MEASURE_BLOCKED] = "blocked",
    [MEASURE_MISSED] = "missed", [MEASURE_INTERRUPTED] = "interrupted", [MEASURE_PUNISHED] = "punished",
    [MEASURE_DAMAGE] = "damage"};

json_t *gate_reason_json(const gate_reason *reason, const char *watch_flags) {
    json_t *object = json_object();
    put_text(object, "text", reason->text);
    put(object, "cost", json_real(reason->cost));
    put_text(object, "by", owner_names[reason->owner]);
    put_text(object, "action", reason->action);
    put(object, "actions", results_names(reason->action_names));
    put_text(object, "context", reason->context_name);
    put(object, "matches", json_array());
    for (int32_t i = 0; reason->match != REASON_ANY && i <= reason->later_matches; i++)
        put_item(object, "matches", json_integer(reason->match + i + 1));
    put_text(object, "measure", measure_names[reason->measure]);
    put(object, "baseline", json_real(reason->values[BASELINE]));
    put(object, "candidate", json_real(reason->values[CANDIDATE]));
    put(object, "evidence", evidence_json(reason->evidence, watch_flags));
    return object;
}
