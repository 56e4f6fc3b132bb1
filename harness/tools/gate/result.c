#include "tools/gate/result.h"

#include "run/text_list.h"

#include <assert.h>

gate_check *gate_checks_end(const gate_result *result) {
    return result->checks.data ? (void *)(result->checks.data + result->checks.size) : NULL;
}

void gate_add_check(gate_result *result, gate_check check) {
    assert(check.name && check.message);
    if (check.verdict > result->verdict)
        result->verdict = check.verdict;
    rbk_buffer_add(&result->checks, &check, sizeof check);
}

void gate_add_note(gate_result *result, const char *note) {
    text_list_add(&result->notes, note, result->arena);
}

void gate_add_warning(gate_result *result, const char *warning) {
    text_list_add(&result->warnings, warning, result->arena);
}

void gate_add_caveat(gate_result *result, const char *caveat) {
    text_list_add(&result->caveats, caveat, result->arena);
}

void gate_leave_out(gate_result *result, const char *name, check_kind kind, const char *why) {
    gate_add_check(result, (gate_check){name, kind, INCONCLUSIVE, .message = why});
}

bool check_is_left_out(const gate_check *check) {
    return check->verdict == INCONCLUSIVE && check->unit == UNIT_NONE;
}

bool gate_has_check(const gate_result *result, check_kind kind) {
    EACH_CHECK(check, result) {
        if (check->kind == kind)
            return true;
    }
    return false;
}

gate_result gate_result_copy(const gate_result *findings) {
    assert(!findings->shard && !findings->accepted.data);
    gate_result copy = *findings;
    copy.checks = (rbk_buffer){.failed = findings->checks.failed};
    rbk_buffer_add(&copy.checks, findings->checks.data, findings->checks.size);
    return copy;
}

rbk_status gate_result_check(const gate_result *result, rbk_error *error) {
    RBK_TRY(rbk_buffer_check(&result->checks, error));
    RBK_TRY(rbk_buffer_check(&result->accepted, error));
    RBK_TRY(rbk_buffer_check(&result->retune, error));
    RBK_TRY(rbk_buffer_check(&result->band_opponents, error));
    return rbk_arena_check(result->arena, error);
}

void gate_result_free(gate_result *result) {
    rbk_buffer_free(&result->checks);
    rbk_buffer_free(&result->accepted);
    rbk_buffer_free(&result->retune);
    json_decref(result->conditions);
    rbk_buffer_free(&result->band_opponents);
    json_decref(result->finished_opponents);
    json_decref(result->shard);
    *result = (gate_result){.arena = result->arena};
}
