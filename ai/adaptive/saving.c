/* The AI's memory and snapshots. docs/reference/agents.md describes the memory. */
#include "adaptive/adaptive.h"

static const char memory_kind[] = "npc";

/* From the random stream to the last seat, the AI is plain numbers. */
static size_t plain_size(const adaptive *self) {
    return offsetof(adaptive, seats) - offsetof(adaptive, random) + (size_t)self->seat_count * sizeof *self->seats;
}

/* Where it only predicts, it has no attacks and no tactics. */
static int32_t known_actions(const adaptive *self) {
    return self->design->facts ? self->design->info->actions.count : 0;
}

static void pack_attacks(const adaptive *self, rbk_buffer *out) {
    rbk_pack_array(out, RBK_DUEL_RANGES * known_actions(self));
    for (int32_t range = 0; range < RBK_DUEL_RANGES; range++)
        for (int32_t action = 0; action < known_actions(self); action++) {
            const attack_record *record = &self->learned.attacks[range][action];
            rbk_pack_ints(out, (const int32_t[]){range, action, record->tries, record->gain}, 4);
        }
}

static void pack_points(const adaptive *self, rbk_buffer *out) {
    const tactic_book *book = &self->design->book;
    rbk_pack_map(out, self->design->facts ? book->count : 0);
    for (int32_t i = 0; self->design->facts && i < book->count; i++) {
        rbk_pack_array(rbk_pack_key(out, book->tactics[i].name), 1 + known_actions(self));
        rbk_pack_int(out, self->learned.points[ADAPTIVE_REGULAR][i]);
        for (int32_t action = 0; action < known_actions(self); action++)
            rbk_pack_int(out, self->learned.points[action][i]);
    }
}

rbk_status adaptive_save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    const adaptive *self = agent;
    if (kind == RBK_SAVE_SNAPSHOT) {
        rbk_buffer_add(out, (const char *)self + offsetof(adaptive, random), plain_size(self));
        if (self->design->mixes)
            mix_snapshot(&self->mix, out);
        else
            rbk_buffer_add(out, self->ngrams.nodes.data, self->ngrams.nodes.size);
    } else {
        memory_file_begin(out, memory_kind, self->design->info, 3 + self->design->mixes);
        if (self->design->mixes)
            mix_pack(&self->mix, rbk_pack_key(out, "steps"));
        ngram_pack(&self->ngrams, rbk_pack_key(out, "ngrams"));
        pack_attacks(self, rbk_pack_key(out, "attacks"));
        pack_points(self, rbk_pack_key(out, "points"));
    }
    return rbk_buffer_check(out, error);
}

/* Only in the duel is a range one of the game's contexts. */
static int32_t unpack_range(const adaptive *self, memory_file *file, const rbk_value *saved) {
    if (self->design->translation)
        return rbk_get_int(&file->in, saved, 0, RBK_RANGES - 1);
    return memory_file_context(file, saved);
}

static void unpack_attacks(adaptive *self, memory_file *file, const rbk_value *saved) {
    for (int32_t i = 0, count = rbk_get_count(&file->in, saved, 0, INT32_MAX); i < count; i++) {
        const rbk_value *row = rbk_get_item(saved, i);
        int32_t range = unpack_range(self, file, rbk_get_item(row, 0)),
                action = memory_file_action(file, rbk_get_item(row, 1));
        if (range == RBK_NOBODY || action == RBK_NOBODY)
            continue;
        attack_record *record = &self->learned.attacks[range][action];
        record->tries = rbk_get_int(&file->in, rbk_get_item(row, 2), 0, ADAPTIVE_MAX_RECORD);
        record->gain = rbk_get_int(&file->in, rbk_get_item(row, 3), 0, ADAPTIVE_MAX_RECORD);
    }
}

/* A tactic that has since gone, or changed between counter and regular, starts afresh. */
static void unpack_points(adaptive *self, memory_file *file, const rbk_value *saved) {
    for (int32_t i = 0, count = rbk_get_count(&file->in, saved, 0, MAX_TACTICS); i < count; i++) {
        int32_t known =
            tactic_book_find(&self->design->book, rbk_get_text(&file->in, rbk_get_key(saved, i), &file->arena));
        for (int32_t place = 0; known != RBK_NOBODY && place <= file->action_count; place++) {
            int32_t row = place == 0 ? ADAPTIVE_REGULAR : file->actions[place - 1];
            int32_t points = rbk_get_int(&file->in, rbk_get_item(rbk_get_item(saved, i), place), 0, MAX_POINTS);
            if (row != RBK_NOBODY && points > 0 && self->learned.points[row][known] > 0)
                self->learned.points[row][known] = rbk_max(points, MIN_POINTS);
        }
    }
}

static void read_memory(void *agent, memory_file *file) {
    adaptive *self = agent;
    adaptive_forget(self);
    const rbk_value *steps = rbk_get(&file->in, file->in.root, "steps");
    if (steps && self->design->mixes)
        mix_unpack(&self->mix, &self->design->mix, file, steps);
    if (!self->design->mixes)
        ngram_unpack(&self->ngrams, file, rbk_get(&file->in, file->in.root, "ngrams"));
    if (self->design->facts) {
        unpack_attacks(self, file, rbk_get(&file->in, file->in.root, "attacks"));
        unpack_points(self, file, rbk_get(&file->in, file->in.root, "points"));
    }
}

rbk_status adaptive_load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    adaptive *self = agent;
    size_t size = plain_size(self);
    if (kind == RBK_SAVE_MEMORY) {
        RBK_TRY(memory_file_read(bytes, memory_kind, self->design->info, read_memory, self, error));
    } else if (bytes.size >= size) {
        memcpy((char *)self + offsetof(adaptive, random), bytes.data, size);
        if (self->design->mixes)
            return mix_restore(&self->mix, (rbk_bytes){(const char *)bytes.data + size, bytes.size - size}, error);
        rbk_buffer_cut(&self->ngrams.nodes, 0);
        rbk_buffer_add(&self->ngrams.nodes, (const char *)bytes.data + size, bytes.size - size);
    } else {
        return rbk_fail(error, RBK_ERROR_FORMAT, "the snapshot is cut short");
    }
    RBK_TRY(mix_check(&self->mix, error));
    return rbk_buffer_check(&self->ngrams.nodes, error);
}
