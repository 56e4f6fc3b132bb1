/* Evidence in words, and in JSON. */
#include "tools/gate/evidence.h"

#include "reports/results.h"
#include "reports/shell_command.h"

#include <inttypes.h>

static const char *const ai_names[GATE_AIS] = {[CANDIDATE] = "the candidate", [BASELINE] = "the baseline"};

static const char *name_in(rbk_names names, int32_t index) {
    return index >= 0 && index < names.count ? names.items[index] : "action";
}

static void add_fate(const action_outcome *outcome, rbk_buffer *text) {
    static const char *const fates[RBK_RESULT_COUNT] = {[RBK_RESULT_HIT] = "hits",
                                                        [RBK_RESULT_BLOCKED] = "is blocked",
                                                        [RBK_RESULT_MISSED] = "misses",
                                                        [RBK_RESULT_CLASHED] = "clashes",
                                                        [RBK_RESULT_INTERRUPTED] = "is interrupted"};
    if (!fates[outcome->result])
        return;
    rbk_buffer_print(text, ", and %s", fates[outcome->result]);
    if (outcome->result == RBK_RESULT_HIT && outcome->damage > 0)
        rbk_buffer_print(text, " for %" PRId64, outcome->damage);
    rbk_buffer_print(text, " on %d", outcome->result_frame);
    if (outcome->punished_frame > 0)
        rbk_buffer_print(text, ", then is punished for %d on %d", outcome->punish_damage, outcome->punished_frame);
}

/* "the candidate's jab (close) starts on frame 10, and hits for 3 on 14" */
static void add_example(const gate_plan *plan, move_owner owner, int32_t ai, const example *shown, rbk_buffer *text) {
    const rbk_game_info *info = plan->config->rules.game->info;
    if (shown->is_absence) {
        rbk_buffer_print(text, "%s's fight has no such move then", ai_names[ai]);
        return;
    }
    rbk_buffer_print(text, owner == MOVES_OWN ? "%s's %s" : "against %s, %s", ai_names[ai],
                     name_in(info->actions, shown->outcome.action));
    if (info->contexts.count > 1)
        rbk_buffer_print(text, " (%s)", name_in(info->contexts, shown->outcome.context));
    rbk_buffer_print(text, " starts on frame %d", shown->outcome.frame);
    add_fate(&shown->outcome, text);
}

static void add_likeness(const gate_plan *plan, const example_pair *pair, rbk_buffer *text) {
    const char *opponent = plan->opponents[pair->ais[CANDIDATE].fight->fight.opponent].name;
    if (pair->alike == LIKENESS_MOMENT)
        rbk_buffer_print(text, "One seed of %s, identical until frame %d", opponent, pair->parting_frame);
    else if (pair->alike == LIKENESS_NONE)
        rbk_buffer_print(text, "In %s, with no like moment of the baseline's at hand", opponent);
    else
        rbk_buffer_print(text, "Like moments of %s, not the same one", opponent);
}

const char *evidence_text(const gate_plan *plan, const gate_reason *reason, const example_pair *pair) {
    rbk_buffer text = {0};
    add_likeness(plan, pair, &text);
    int32_t first = pair->ais[CANDIDATE].is_absence ? BASELINE : CANDIDATE;
    rbk_buffer_print(&text, ": ");
    add_example(plan, reason->owner, first, &pair->ais[first], &text);
    if (pair->ais[!first].fight) {
        rbk_buffer_print(&text, "; ");
        add_example(plan, reason->owner, !first, &pair->ais[!first], &text);
    }
    const char *sentence = rbk_arena_print(plan->findings.arena, "%s.", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    return sentence;
}

json_t *evidence_json(const reason_evidence *evidence) {
    static const char *const likeness_names[LIKENESS_COUNT] = {
        [LIKENESS_MOVE] = "move", [LIKENESS_CONTEXT] = "context", [LIKENESS_MOMENT] = "moment"};
    if (!evidence)
        return json_null();
    json_t *object = json_object();
    put_text(object, "recording", evidence->recordings[CANDIDATE]);
    put_number(object, "frame", evidence->frames[CANDIDATE]);
    put_text(object, "baseline_recording", evidence->recordings[BASELINE]);
    put(object, "baseline_frame",
        evidence->recordings[BASELINE] ? json_integer(evidence->frames[BASELINE]) : json_null());
    put_text(object, "same", likeness_names[evidence->alike]);
    put_text(object, "text", evidence->text);

    rbk_buffer command = {0};
    command_add_watch_both(&command, evidence->recordings, evidence->frames);
    put_text(object, "command", rbk_buffer_text(&command));
    rbk_buffer_free(&command);
    return object;
}
