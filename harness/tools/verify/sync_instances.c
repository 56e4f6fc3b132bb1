#include "tools/verify/sync_instances.h"

enum { MOST_LOADS = 40 };

typedef struct instance_pair {
    const rbk_game *game;
    rbk_instance *first, *second;
    rbk_buffer saved;
    int32_t loaded_frame; /* 0 until the second has loaded */
    sync_fault *fault;
    rbk_arena *arena;
} instance_pair;

static void compare(instance_pair *self) {
    rbk_fields fields = self->game->info->state;
    const int32_t *first = rbk_instance_state(self->first), *second = rbk_instance_state(self->second);
    int32_t at = first_difference(first, second, fields.count);
    if (at == RBK_NOBODY)
        return;

    const rbk_field *field = &fields.items[at];
    difference found = {rbk_instance_frame(self->first), rbk_arena_print(self->arena, "%s", field->name),
                        value_of_field(field, first[at], self->arena), value_of_field(field, second[at], self->arena)};
    const char *where = "in a second instance";
    if (self->loaded_frame > 0)
        where = rbk_arena_print(self->arena, "%s that loaded frame %d", where, self->loaded_frame);
    *self->fault = (sync_fault){rbk_arena_print(self->arena, "frame %d: %s was %s, and %s it is %s", found.frame,
                                                found.field, found.first.text, where, found.second.text),
                                found};
}

static rbk_status load_second(instance_pair *self, rbk_error *error) {
    self->loaded_frame = rbk_instance_frame(self->first);
    rbk_buffer_cut(&self->saved, 0);
    RBK_TRY(rbk_instance_save(self->first, &self->saved, error));
    RBK_TRY(rbk_instance_reset(self->second, error));
    return rbk_instance_load(self->second, self->loaded_frame, rbk_buffer_bytes(&self->saved), error);
}

static rbk_status play_both(instance_pair *self, const rbk_instance_start *start, const rbk_input *inputs,
                            int32_t frames, rbk_error *error) {
    int32_t load_period = frames / MOST_LOADS + 1;
    RBK_TRY(rbk_instance_open(self->game, start, &self->first, error));
    RBK_TRY(rbk_instance_open(self->game, start, &self->second, error));
    compare(self);
    for (int32_t frame = 1; frame <= frames && !self->fault->message; frame++) {
        RBK_TRY(rbk_instance_step(self->first, inputs, NULL, error));
        RBK_TRY(rbk_instance_step(self->second, inputs, NULL, error));
        inputs += rbk_seat_count(self->game->info);
        compare(self);
        if (self->fault->message || frame % load_period > 0 || !rbk_game_can_save(self->game))
            continue;
        RBK_TRY(load_second(self, error));
        compare(self);
    }
    return RBK_OK;
}

rbk_status sync_instances(const loaded_recording *recording, const rbk_input *inputs, int32_t frames, rbk_arena *arena,
                          sync_fault *fault, rbk_error *error) {
    instance_pair self = {.game = recording->game, .fault = fault, .arena = arena};
    rbk_instance_start start = rbk_header_start(recording->header);
    rbk_status status = play_both(&self, &start, inputs, frames, error);
    rbk_instance_close(self.first);
    rbk_instance_close(self.second);
    rbk_buffer_free(&self.saved);
    return status;
}
