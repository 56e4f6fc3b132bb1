#include "tools/gate/fights.h"

#include <string.h>

static const char *const file_names[GATE_AIS] = {[CANDIDATE] = "worst-takeover", [BASELINE] = "baseline-takeover"};

/* Where the candidate falls furthest short of the baseline; or, with none to run, where it does worst. */
static int32_t worst_frame(const rbk_buffer exchanges[GATE_AIS]) {
    int32_t frame = 0;
    int64_t worst = INT64_MIN;
    for (int32_t i = 0; i < RBK_LENGTH(exchanges[CANDIDATE], takeover_exchange); i++) {
        const takeover_exchange *now = &RBK_ITEMS(exchanges[CANDIDATE], takeover_exchange)[i];
        takeover_exchange then = {0};
        if (i < RBK_LENGTH(exchanges[BASELINE], takeover_exchange))
            then = RBK_ITEMS(exchanges[BASELINE], takeover_exchange)[i];
        int64_t loss = (int64_t)then.gained - now->gained;
        if (then.digest != now->digest && loss > worst) {
            worst = loss;
            frame = now->frame;
        }
    }
    return frame;
}

static rbk_status find_frame(const rbk_agent_spec *const ais[GATE_AIS], const corpus_entry *entry, uint64_t seed,
                             int32_t *frame, rbk_error *error) {
    rbk_buffer exchanges[GATE_AIS] = {0};
    rbk_status status = RBK_OK;
    for (int32_t ai = 0; status == RBK_OK && ai < GATE_AIS && ais[ai]; ai++)
        status = takeover_list(ais[ai], entry, seed, &exchanges[ai], error);
    *frame = worst_frame(exchanges);
    rbk_buffer_free(&exchanges[CANDIDATE]);
    rbk_buffer_free(&exchanges[BASELINE]);
    return status;
}

/* A merge may run where the recordings are absent, or are others of the same name. */
static bool is_at_hand(const corpus_entry *entry) {
    rbk_reader *reader = NULL;
    bool same = rbk_reader_open(entry->path, &reader, &(rbk_error){0}) == RBK_OK &&
                strcmp(rbk_reader_header(reader)->id, entry->id) == 0;
    rbk_reader_close(reader);
    return same;
}

static rbk_status record_both(fight_saver *saver, const rbk_agent_spec *const ais[GATE_AIS], gate_check *check,
                              rbk_error *error) {
    const gate_plan *plan = saver->player.plan;
    const corpus_entry *entry = plan->recordings[check->takeover.recording].entry;
    uint64_t seed = plan->config->rules.first_seed + (uint64_t)check->takeover.seed;
    int32_t frame = 0;
    RBK_TRY(find_frame(ais, entry, seed, &frame, error));
    for (int32_t ai = 0; frame > 0 && ai < GATE_AIS && ais[ai]; ai++) {
        const char *path = NULL;
        RBK_TRY(fight_saver_path(saver, file_names[ai], &path, error));
        RBK_TRY(takeover_record(ais[ai], entry, seed, frame, path, error));
        check->recordings[ai] = path;
        check->frame = frame;
    }
    return RBK_OK;
}

rbk_status record_takeovers(fight_saver *saver, gate_check *check, rbk_error *error) {
    const gate_plan *plan = saver->player.plan;
    const corpus_entry *entry = plan->recordings[check->takeover.recording].entry;
    const rbk_agent_spec *ais[GATE_AIS] = {0};
    for (int32_t ai = 0; ai < ais_run(plan->config); ai++)
        ais[ai] = fight_agent(&saver->player, &plan->config->ais[ai]);

    rbk_status status = ais[CANDIDATE] && is_at_hand(entry) ? record_both(saver, ais, check, error) : RBK_OK;
    if (check->recordings[CANDIDATE] == entry->path)
        gate_add_note(saver->result,
                      RESULT_TEXT(saver->result,
                                  "The candidate's takeover could not be recorded here, so %s shows the recorded AI.",
                                  entry->path));
    return status;
}
