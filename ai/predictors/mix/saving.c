/* A memory is the latest of the log, which is learned again on loading. A snapshot is a copy. */
#include "predictors/mix/mix.h"

#include <runback/fixed.h>

#include <string.h>

enum { MOST_SAVED = 1 << 14 }; /* steps */

void mix_pack(const mix_model *model, rbk_buffer *out) {
    int32_t end = RBK_LENGTH(model->log, mix_step), first = rbk_max(end - MOST_SAVED, 0);
    rbk_pack_array(out, end - first);
    for (int32_t i = first; i < end; i++) {
        const mix_step *step = &RBK_ITEMS(model->log, mix_step)[i];
        rbk_pack_ints(out, (const int32_t[]){step->context, step->own, step->action, step->gap, step->back}, 5);
    }
}

static int32_t renumbered(memory_file *file, const rbk_value *value,
                          int32_t (*today)(memory_file *, const rbk_value *)) {
    return rbk_get_int(&file->in, value, RBK_NOBODY, INT32_MAX) == RBK_NOBODY ? RBK_NOBODY : today(file, value);
}

void mix_unpack(mix_model *model, const mix_design *design, memory_file *file, const rbk_value *saved) {
    mix_forget(model, design);
    for (int32_t i = 0, count = rbk_get_count(&file->in, saved, 0, MOST_SAVED); i < count; i++) {
        const rbk_value *row = rbk_get_item(saved, i);
        mix_step step;
        step.context = renumbered(file, rbk_get_item(row, 0), memory_file_context);
        step.own = renumbered(file, rbk_get_item(row, 1), memory_file_action);
        step.action = renumbered(file, rbk_get_item(row, 2), memory_file_action);
        step.gap = rbk_get_int(&file->in, rbk_get_item(row, 3), 0, MIX_GAPS - 1);
        step.back = rbk_get_int(&file->in, rbk_get_item(row, 4), 0, INT32_MAX);
        if (file->in.fault)
            return;
        mix_learn_logged(model, design, step);
    }
}

/* The buffers follow it. */
typedef struct snapshot_head {
    int32_t weights[MIX_EXPERTS], situations;
    uint32_t gaps_seen;
    uint64_t sizes[3];
} snapshot_head;

void mix_snapshot(const mix_model *model, rbk_buffer *out) {
    const rbk_buffer *parts[] = {&model->counts.slots, &model->counts.tallies, &model->log};
    snapshot_head head;
    memset(&head, 0, sizeof head);
    memcpy(head.weights, model->weights, sizeof head.weights);
    head.gaps_seen = model->gaps_seen;
    head.situations = model->counts.situations;
    for (int32_t i = 0; i < RBK_COUNT(parts); i++)
        head.sizes[i] = parts[i]->size;
    rbk_buffer_add(out, &head, sizeof head);
    for (int32_t i = 0; i < RBK_COUNT(parts); i++)
        rbk_buffer_add(out, parts[i]->data, parts[i]->size);
}

rbk_status mix_restore(mix_model *model, rbk_bytes bytes, rbk_error *error) {
    rbk_buffer *parts[] = {&model->counts.slots, &model->counts.tallies, &model->log};
    snapshot_head head = {0};
    if (bytes.size >= sizeof head)
        memcpy(&head, bytes.data, sizeof head);
    bool may_wrap = head.sizes[0] > bytes.size || head.sizes[1] > bytes.size || head.sizes[2] > bytes.size;
    if (may_wrap || bytes.size != sizeof head + head.sizes[0] + head.sizes[1] + head.sizes[2])
        return rbk_fail(error, RBK_ERROR_FORMAT, "the snapshot is cut short");
    memcpy(model->weights, head.weights, sizeof head.weights);
    model->gaps_seen = head.gaps_seen;
    model->counts.situations = head.situations;
    const char *at = (const char *)bytes.data + sizeof head;
    for (int32_t i = 0; i < RBK_COUNT(parts); i++) {
        rbk_buffer_cut(parts[i], 0);
        rbk_buffer_add(parts[i], at, (size_t)head.sizes[i]);
        at += head.sizes[i];
    }
    return mix_check(model, error);
}
