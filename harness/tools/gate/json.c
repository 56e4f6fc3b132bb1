#include "tools/gate/json.h"

#include "reports/fight_file.h"
#include "reports/shell_command.h"
#include "tools/gate/margins.h"

#include <stdlib.h>
#include <string.h>

static const char *const verdict_names[] = {
    [PASS] = "pass", [INCONCLUSIVE] = "inconclusive", [REGRESSION] = "regression"};
static const char *const unit_names[] = {[UNIT_WIN_RATE] = "win_rate", [UNIT_BITS] = "bits", [UNIT_DAMAGE] = "damage"};

static const struct {
    const char *name;
    const char *data; /* the game data that it uses: each recording's own, or today's */
} kinds[CHECK_KIND_COUNT] = {
    [CHECK_VERIFY] = {"verify", "recorded"},
    [CHECK_ABILITIES] = {"abilities", "current"},
    [CHECK_SHADOW] = {"shadow", "recorded"},
    [CHECK_TAKEOVER] = {"takeover", "recorded"},
    [CHECK_SCENARIO] = {"scenario", "current"},
    [CHECK_POOLED] = {"pooled", "current"},
    [CHECK_GHOST] = {"ghost", "current"},
    [CHECK_VS] = {"vs", "current"},
    [CHECK_BALANCE] = {"balance", "current"},
    [CHECK_MISSING] = {"missing", "current"},
    [CHECK_UNMEASURED] = {"unmeasured", "current"},
    [CHECK_NOTHING] = {"nothing", "current"},
    [CHECK_BAND] = {"band", "current"},
};

static void put_commands(const gate_check *check, const char *watch_flags, json_t *object) {
    rbk_buffer command = {0};
    command_add_watch(&command, check->recordings[CANDIDATE], check->frame);
    command_add_flags(&command, watch_flags);
    put_recording(object, "recording", check->recordings[CANDIDATE]);
    if (check->frame > 0)
        put_number(object, "frame", check->frame);
    put_text(object, "watch", rbk_buffer_text(&command));
    if (check->recordings[BASELINE])
        put_recording(object, "baseline_recording", check->recordings[BASELINE]);
    if (check->recordings[BASELINE] && !check->baseline_is_other_fight) {
        rbk_buffer_cut(&command, 0);
        command_add_watch_both(&command, check->recordings, (int32_t[]){check->frame, check->frame});
        command_add_flags(&command, watch_flags);
        put_text(object, "watch_both", rbk_buffer_text(&command));
        rbk_buffer_cut(&command, 0);
        rbk_buffer_print(&command, "runback diff");
        command_add_path(&command, check->recordings[BASELINE]);
        command_add_path(&command, check->recordings[CANDIDATE]);
        put_text(object, "diff", rbk_buffer_text(&command));
    }
    rbk_buffer_free(&command);
}

static json_t *figures_json(const ghost_forecast *figures) {
    return json_pack("{s:o,s:o}", "win_rate", results_estimate(figures->win_rate), "balance",
                     results_estimate(figures->balance));
}

static void put_forecast(const gate_forecast *forecast, json_t *object) {
    if (!forecast)
        return;
    json_t *saved = json_pack("{s:o}", "candidate", figures_json(&forecast->ais[CANDIDATE]));
    if (forecast->has_baseline) {
        put(saved, "baseline", figures_json(&forecast->ais[BASELINE]));
        put(saved, "difference", figures_json(&forecast->difference));
    }
    put_text(saved, "message", forecast->message);
    put(object, "forecast", saved);
}

static json_t *ghosts_json(const gate_result *result) {
    json_t *object =
        json_pack("{s:i,s:o}", "seeds", result->forecast_seeds, "check", ghost_check_json(result->ghost_check));
    put_forecast(result->forecast, object);
    return object;
}

json_t *gate_check_json(const gate_check *check, const char *watch_flags) {
    json_t *object = json_object();
    put_text(object, "name", check->name);
    put_text(object, "kind", kinds[check->kind].name);
    put_text(object, "verdict", verdict_names[check->verdict]);
    put_text(object, "data", check->on_accepted_data ? "accepted" : kinds[check->kind].data);
    put_text(object, "message", check->message);
    if (check->stale)
        put(object, "stale", json_true());
    if (check_is_left_out(check))
        put(object, "left_out", json_true());
    if (check->unit != UNIT_NONE) {
        put_text(object, "unit", unit_names[check->unit]);
        put(object, "candidate", json_real(check->values[CANDIDATE]));
    }
    if (check->unit != UNIT_NONE && check->kind != CHECK_BAND) {
        put(object, "baseline", json_real(check->values[BASELINE]));
        put(object, "difference", results_estimate(check->difference));
        put(object, "margin", json_real(check->margin));
    }
    if (check->own.known)
        put(object, "estimate", results_estimate(check->own));
    if (check->seeds > 0)
        put_number(object, "seeds", check->seeds);
    put_forecast(check->forecast, object);
    if (check->file)
        put_text(object, "file", check->file);
    if (check->recordings[CANDIDATE])
        put_commands(check, watch_flags, object);
    return object;
}

static json_t *accepted_json(const accepted_figure *figure) {
    json_t *object =
        json_pack("{s:o,s:s,s:o,s:f}", "name", results_text(figure->name), "unit", unit_names[figure->unit], "before",
                  figure->is_new ? json_null() : json_real(figure->before), "after", figure->after);
    if (figure->not_comparable)
        put_text(object, "not_comparable", figure->not_comparable);
    put_forecast(figure->forecast, object);
    return object;
}

static json_t *retune_json(const gate_result *result) {
    json_t *object = json_pack("{s:o}", "changed", results_text(result->retuned));
    for (int32_t i = 0; i < RBK_LENGTH(result->retune, gate_check); i++) {
        const gate_check *row = &RBK_ITEMS(result->retune, gate_check)[i];
        put_item(object, "effects",
                 json_pack("{s:o,s:s,s:f,s:f,s:o,s:I}", "name", results_text(row->name), "unit", unit_names[row->unit],
                           "accepted", row->values[BASELINE], "today", row->values[CANDIDATE], "difference",
                           results_estimate(row->difference), "seeds", (json_int_t)row->seeds));
    }
    return object;
}

static json_t *band_json(const gate_result *result) {
    json_t *object = json_pack("{s:f,s:f,s:[]}", "low", band_share(result->band.low), "high",
                               band_share(result->band.high), "opponents");
    for (int32_t i = 0; i < RBK_LENGTH(result->band_opponents, gate_check); i++) {
        const gate_check *row = &RBK_ITEMS(result->band_opponents, gate_check)[i];
        json_t *opponent =
            json_pack("{s:o,s:o}", "name", results_text(row->name), "win_rate", results_estimate(row->own));
        put_forecast(row->forecast, opponent);
        put_item(object, "opponents", opponent);
    }
    return object;
}

static void put_accepted(const gate_result *result, json_t *object) {
    for (int32_t i = 0; i < RBK_LENGTH(result->accepted, accepted_figure); i++)
        put_item(object, "accepted", accepted_json(&RBK_ITEMS(result->accepted, accepted_figure)[i]));
    put(object, "worse", results_names(result->worse));
    put(object, "dropped", results_names(result->dropped));
}

static void put_reasons(const gate_result *result, json_t *object) {
    put(object, "reasons", json_array());
    for (int32_t i = 0; i < result->reason_count; i++)
        put_item(object, "reasons", gate_reason_json(&result->reasons[i], result->watch_flags));
    for (int32_t i = 0; i < result->improvement_count; i++)
        put_item(object, "reasons", gate_reason_json(&result->improvements[i], result->watch_flags));
}

void gate_put_json(const gate_result *result, json_t *object) {
    put_text(object, "verdict", verdict_names[result->verdict]);
    put_text(object, "ai", result->ais[CANDIDATE]);
    put_text(object, "baseline", result->ais[BASELINE]);
    put(object, "exact", json_boolean(result->exact));
    put(object, "checks", json_array());
    EACH_CHECK(check, result) {
        put_item(object, "checks", gate_check_json(check, result->watch_flags));
    }
    put_reasons(result, object);
    put(object, "notes", results_names(result->notes));
    put_texts(object, "caveats", result->caveats);
    put_texts(object, "warnings", result->warnings);

    put(object, "margins", json_object());
    for (margin_kind kind = 0; kind < MARGIN_COUNT; kind++)
        put(json_object_get(object, "margins"), margin_name(kind), json_real(result->margins[kind]));
    if (!result->accept)
        put(object, "same_build", json_boolean(result->same_build));
    if (result->band.text)
        put(object, "band", band_json(result));
    if (gate_has_check(result, CHECK_POOLED) || result->band_opponents.size > 0)
        put_number(object, "frames", result->frames);
    if (result->ghost_check)
        put(object, "ghosts", ghosts_json(result));
    if (result->retuned)
        put(object, "retune", retune_json(result));
    if (result->accepted.size > 0)
        put_accepted(result, object);
    if (result->conditions)
        put(object, "conditions", json_incref(result->conditions));
    if (result->shard)
        put(object, "shard", json_incref(result->shard));
}

/* A check keeps its frame only at the end of its `watch` command. */
static int32_t watched_frame(const char *command) {
    static const char flag[] = " --frame ";
    const char *number = strrchr(command, ' ');
    size_t before = number ? (size_t)(++number - command) : 0;
    bool follows_flag = before >= strlen(flag) && strncmp(number - strlen(flag), flag, strlen(flag)) == 0;
    return follows_flag ? (int32_t)strtol(number, NULL, 10) : 0;
}

gate_check gate_check_from_json(const json_t *object) {
    int32_t outcome = rbk_names_find((rbk_names){verdict_names, RBK_COUNT(verdict_names)}, get_text(object, "verdict"));
    gate_check check = {.name = get_text(object, "name"),
                        .kind = CHECK_NOTHING,
                        .verdict = outcome < 0 ? INCONCLUSIVE : (verdict)outcome,
                        .message = get_text(object, "message"),
                        .stale = json_is_true(json_object_get(object, "stale")),
                        .file = json_string_value(json_object_get(object, "file")),
                        .recordings = {json_string_value(json_object_get(object, "recording"))},
                        .frame = watched_frame(get_text(object, "watch"))};
    for (check_kind kind = 0; kind < CHECK_KIND_COUNT; kind++)
        if (strcmp(kinds[kind].name, get_text(object, "kind")) == 0)
            check.kind = kind;
    return check;
}

void gate_get_json(const json_t *object, gate_result *result) {
    result->ais[CANDIDATE] = get_text(object, "ai");
    result->ais[BASELINE] = json_string_value(json_object_get(object, "baseline"));
    result->exact = json_is_true(json_object_get(object, "exact"));
    result->same_build = json_is_true(json_object_get(object, "same_build"));
    EACH(check, object, "checks") {
        gate_add_check(result, gate_check_from_json(check));
    }
    EACH(note, object, "notes") {
        gate_add_note(result, json_is_string(note) ? json_string_value(note) : "");
    }
    EACH(caveat, object, "caveats") {
        gate_add_caveat(result, json_is_string(caveat) ? json_string_value(caveat) : "");
    }
    EACH(warning, object, "warnings") {
        gate_add_warning(result, json_is_string(warning) ? json_string_value(warning) : "");
    }
}
