#include "tools/verify/diff.h"

#include "run/loaded_recording.h"

#include <assert.h>
#include <string.h>

enum { FIXED_HEADER_KEYS = 5 }; /* those that aren't settings or files */

typedef struct differ {
    loaded_recording recordings[2];
    diff_result *result;
    rbk_arena *arena;
} differ;

static void set_header_value(differ *self, int32_t which, const char *key, frame_value value) {
    diff_result *result = self->result;
    difference *entry = result->headers, *end = entry + result->header_count;
    while (entry < end && strcmp(entry->field, key) != 0)
        entry++;
    if (entry == end) {
        frame_value none = value_of_text(NULL, self->arena);
        *entry = (difference){0, rbk_arena_print(self->arena, "%s", key), none, none};
        result->header_count++;
    }
    *(which == 0 ? &entry->first : &entry->second) = value;
}

/* What in a header can make two fights differ. */
static void list_header(differ *self, int32_t which) {
    const rbk_header *header = self->recordings[which].header;
    rbk_arena *arena = self->arena;
    for (int32_t i = 0; i < header->settings.count; i++) {
        const rbk_option *setting = &header->settings.items[i];
        set_header_value(self, which, setting->key, value_of_text(setting->value, arena));
    }
    set_header_value(self, which, "game", value_of_text(header->game, arena));
    set_header_value(self, which, "revision", value_of_integer(header->revision, arena));
    set_header_value(self, which, "seed", value_of_seed(header->seed, arena));
    set_header_value(self, which, "p1", value_of_text(side_agent(&header->sides[0]), arena));
    set_header_value(self, which, "p2", value_of_text(side_agent(&header->sides[1]), arena));
    for (int32_t i = 0; i < header->files.count; i++) {
        const rbk_file *file = &header->files.items[i];
        set_header_value(self, which, file->name, value_of_hash(rbk_bytes_hash(file->bytes, 0), arena));
    }
}

static rbk_status compare_headers(differ *self, rbk_error *error) {
    diff_result *result = self->result;
    int32_t most = FIXED_HEADER_KEYS;
    for (int32_t i = 0; i < 2; i++)
        most += self->recordings[i].header->settings.count + self->recordings[i].header->files.count;
    result->headers = RBK_NEW(self->arena, difference, most);
    if (!result->headers)
        return rbk_fail_memory(error);
    list_header(self, 0);
    list_header(self, 1);
    RBK_TRY(rbk_arena_check(self->arena, error));
    assert(result->header_count <= most);

    int32_t kept = 0;
    for (const difference *entry = result->headers; entry < result->headers + result->header_count; entry++)
        if (entry->first.kind != entry->second.kind || strcmp(entry->first.text, entry->second.text) != 0)
            result->headers[kept++] = *entry;
    result->header_count = kept;
    return RBK_OK;
}

/* Only the first is kept. */
static void note_difference(differ *self, int32_t frame, const char *field, frame_value first, frame_value second) {
    if (self->result->same)
        self->result->first_difference = (difference){frame, rbk_arena_print(self->arena, "%s", field), first, second};
    self->result->same = false;
}

static void compare_states(differ *self, int32_t frame, const int32_t *first, const int32_t *second) {
    rbk_fields fields = self->recordings[0].header->info.state;
    int32_t index = first && second ? first_difference(first, second, fields.count) : RBK_NOBODY;
    if (index == RBK_NOBODY)
        return;
    const rbk_field *field = &fields.items[index];
    note_difference(self, frame, field->name, value_of_field(field, first[index], self->arena),
                    value_of_field(field, second[index], self->arena));
}

static void compare_frames(differ *self, const rbk_stored_frame *first, const rbk_stored_frame *second) {
    const rbk_game_info *infos[] = {&self->recordings[0].header->info, &self->recordings[1].header->info};
    rbk_arena *arena = self->arena;
    int32_t frame = first->frame.number;
    compare_states(self, frame - 1, first->before, second->before);

    int32_t seat = first_difference(first->frame.inputs, second->frame.inputs, rbk_seat_count(infos[0]));
    if (seat != RBK_NOBODY)
        note_difference(self, frame, rbk_arena_print(arena, "p%d.input", seat + 1),
                        value_of_input(infos[0], first->frame.inputs[seat], arena),
                        value_of_input(infos[1], second->frame.inputs[seat], arena));

    compare_states(self, frame, first->frame.state, second->frame.state);
    if (!events_match(&first->frame, &second->frame))
        note_difference(self, frame, "events", value_of_events(infos[0], &first->frame, arena),
                        value_of_events(infos[1], &second->frame, arena));
    if ((first->hash ^ second->hash) & first->hash_mask & second->hash_mask)
        note_difference(self, frame, "hash", value_of_hash(first->hash, arena), value_of_hash(second->hash, arena));
}

static void note_missing_frame(differ *self, const rbk_stored_frame *first, const rbk_stored_frame *second) {
    frame_value held = value_of_text("going on", self->arena);
    frame_value missing = value_of_text(first && second ? "lost" : "over", self->arena);
    if (!second || (first && first->frame.number < second->frame.number))
        note_difference(self, first->frame.number, "the recording", held, missing);
    else
        note_difference(self, second->frame.number, "the recording", missing, held);
}

static void compare_fights(differ *self) {
    const rbk_header *headers[] = {self->recordings[0].header, self->recordings[1].header};
    int32_t fields[] = {headers[0]->info.state.count, headers[1]->info.state.count};
    if (strcmp(headers[0]->game, headers[1]->game) != 0)
        note_difference(self, 0, "game", value_of_text(headers[0]->game, self->arena),
                        value_of_text(headers[1]->game, self->arena));
    if (fields[0] != fields[1] || rbk_seat_count(&headers[0]->info) != rbk_seat_count(&headers[1]->info))
        note_difference(self, 0, "the number of fields", value_of_integer(fields[0], self->arena),
                        value_of_integer(fields[1], self->arena));

    while (self->result->same) {
        const rbk_stored_frame *first = rbk_reader_next(self->recordings[0].reader);
        const rbk_stored_frame *second = rbk_reader_next(self->recordings[1].reader);
        if (!first && !second)
            return;
        if (first && second && first->frame.number == second->frame.number)
            compare_frames(self, first, second);
        else
            note_missing_frame(self, first, second);
    }
}

static rbk_status compare(differ *self, const diff_config *config, rbk_error *error) {
    for (int32_t i = 0; i < 2; i++)
        RBK_TRY(recording_load(&self->recordings[i], config->paths[i], config->offered, true, error));
    RBK_TRY(compare_headers(self, error));
    compare_fights(self);

    for (int32_t i = 0; i < 2; i++) {
        const char *fault = rbk_reader_ending(self->recordings[i].reader)->fault;
        if (*fault)
            self->result->faults[i] = rbk_arena_print(self->arena, "%s", fault);
    }
    return rbk_arena_check(self->arena, error);
}

rbk_status diff_files(const diff_config *config, rbk_arena *arena, diff_result *result, rbk_error *error) {
    *result = (diff_result){.same = true};
    differ self = {.result = result, .arena = arena};
    rbk_status status = compare(&self, config, error);
    recording_unload(&self.recordings[0]);
    recording_unload(&self.recordings[1]);
    return status;
}
