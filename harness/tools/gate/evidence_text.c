/* Evidence in words, and in JSON. */
#include "tools/gate/evidence.h"

#include "reports/fight_file.h"
#include "reports/results.h"
#include "reports/shell_command.h"

#include <inttypes.h>

static const char *const ai_names[GATE_AIS] = {[CANDIDATE] = "the candidate", [BASELINE] = "the baseline"};

/* What the AI does, before and after the move's name. */
static const struct {
    const char *before, *after;
} fates[MOVE_OWNERS][RBK_RESULT_COUNT] = {[MOVES_OWN] = {[RBK_RESULT_NONE] = {"throws", ""},
                                                         [RBK_RESULT_HIT] = {"lands", ""},
                                                         [RBK_RESULT_BLOCKED] = {"has", " blocked"},
                                                         [RBK_RESULT_MISSED] = {"misses with", ""},
                                                         [RBK_RESULT_CLASHED] = {"has", " clash"},
                                                         [RBK_RESULT_INTERRUPTED] = {"has", " interrupted"}},
                                          [MOVES_OPPONENT] = {[RBK_RESULT_NONE] = {"faces", ""},
                                                              [RBK_RESULT_HIT] = {"is hit by", ""},
                                                              [RBK_RESULT_BLOCKED] = {"blocks", ""},
                                                              [RBK_RESULT_MISSED] = {"avoids", ""},
                                                              [RBK_RESULT_CLASHED] = {"clashes with", ""},
                                                              [RBK_RESULT_INTERRUPTED] = {"interrupts", ""}}};

static const char *name_in(rbk_names names, int32_t index) {
    return index >= 0 && index < names.count ? names.items[index] : "an action";
}

static void add_punish(const gate_reason *reason, const action_outcome *outcome, rbk_buffer *text) {
    bool is_own = reason->owner == MOVES_OWN;
    if (outcome->punished_frame > 0)
        rbk_buffer_print(text, " and %s for %d", is_own ? "is punished" : "punishes it", outcome->punish_damage);
    else if (reason->measure == MEASURE_PUNISHED)
        rbk_buffer_print(text, " and %s", is_own ? "isn't punished" : "doesn't punish it");
}

/* "the candidate is hit by jab (close) for 3" */
static void add_example(const rbk_game_info *info, const gate_reason *reason, int32_t ai, const example *shown,
                        rbk_buffer *text) {
    const action_outcome *outcome = &shown->outcome;
    int32_t result = fates[reason->owner][outcome->result].before ? outcome->result : RBK_RESULT_NONE;
    if (shown->is_absence) {
        rbk_buffer_print(text, "%s %s no such move", ai_names[ai], fates[reason->owner][RBK_RESULT_NONE].before);
        return;
    }
    rbk_buffer_print(text, "%s %s %s", ai_names[ai], fates[reason->owner][result].before,
                     name_in(info->actions, outcome->action));
    if (info->contexts.count > 1)
        rbk_buffer_print(text, " (%s)", name_in(info->contexts, outcome->context));
    rbk_buffer_print(text, "%s", fates[reason->owner][result].after);
    if (result == RBK_RESULT_HIT && outcome->damage > 0)
        rbk_buffer_print(text, " for %" PRId64, outcome->damage);
    add_punish(reason, outcome, text);
}

static void add_likeness(const gate_plan *plan, const example_pair *pair, rbk_buffer *text) {
    const char *opponent = plan->opponents[pair->ais[CANDIDATE].fight->fight.opponent].name;
    if (pair->alike == LIKENESS_MOMENT)
        rbk_buffer_print(text, "Both fights are one seed of %s, and part on frame %d.", opponent, pair->parting_frame);
    else if (pair->alike == LIKENESS_NONE)
        rbk_buffer_print(text, "The opponent is %s; no like moment of the baseline's was found.", opponent);
    else
        rbk_buffer_print(text, "These are separate moments, both against %s.", opponent);
}

const char *evidence_text(const gate_plan *plan, const gate_reason *reason, const example_pair *pair) {
    const rbk_game_info *info = pair->ais[CANDIDATE].fight->score.game->info;
    int32_t first = pair->ais[CANDIDATE].is_absence ? BASELINE : CANDIDATE;
    rbk_buffer text = {0};
    rbk_buffer_print(&text, "Here ");
    add_example(info, reason, first, &pair->ais[first], &text);
    if (pair->ais[!first].fight) {
        rbk_buffer_print(&text, "; ");
        add_example(info, reason, !first, &pair->ais[!first], &text);
    }
    rbk_buffer_print(&text, ". ");
    add_likeness(plan, pair, &text);

    const char *sentences = rbk_arena_print(plan->findings.arena, "%s", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    return sentences;
}

json_t *evidence_json(const reason_evidence *evidence, const char *watch_flags) {
    static const char *const likeness_names[LIKENESS_COUNT] = {
        [LIKENESS_MOVE] = "move", [LIKENESS_CONTEXT] = "context", [LIKENESS_MOMENT] = "moment"};
    if (!evidence)
        return json_null();
    json_t *object = json_object();
    put_recording(object, "recording", evidence->recordings[CANDIDATE]);
    put_number(object, "frame", evidence->frames[CANDIDATE]);
    put_recording(object, "baseline_recording", evidence->recordings[BASELINE]);
    put(object, "baseline_frame",
        evidence->recordings[BASELINE] ? json_integer(evidence->frames[BASELINE]) : json_null());
    put_text(object, "same", likeness_names[evidence->alike]);
    put_text(object, "text", evidence->text);

    rbk_buffer command = {0};
    command_add_watch_both(&command, evidence->recordings, evidence->frames);
    command_add_flags(&command, watch_flags);
    put_text(object, "command", rbk_buffer_text(&command));
    rbk_buffer_free(&command);
    return object;
}
