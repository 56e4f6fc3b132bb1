#include "tools/verify/verify.h"

#include <string.h>

typedef struct recording_pair {
    loaded_recording tapes[2];
    json_t *results;
} recording_pair;

/* What in a header can make two fights differ, each under a name. */
static json_t *header_facts(const rbk_header *header) {
    json_t *facts = results_options(header->settings);
    put_text(facts, "game", header->game);
    put_number(facts, "revision", header->revision);
    put_number(facts, "seed", (int64_t)header->seed);
    put_text(facts, "p1", side_agent(&header->sides[0]));
    put_text(facts, "p2", side_agent(&header->sides[1]));
    for (const rbk_file *file = header->files.items; file < header->files.items + header->files.count; file++) {
        json_t *name = results_text(file->name);
        put(facts, json_string_value(name), results_hash(rbk_bytes_hash(file->bytes, 0)));
        json_decref(name);
    }
    return facts;
}

static void compare_headers(const recording_pair *both) {
    json_t *facts[] = {header_facts(both->tapes[0].header), header_facts(both->tapes[1].header)},
           *keys = json_copy(facts[0]), *unused = NULL;
    const char *key = NULL;
    json_object_update(keys, facts[1]);
    put(both->results, "headers", json_array());
    json_object_foreach(keys, key, unused) {
        json_t *first = json_object_get(facts[0], key), *second = json_object_get(facts[1], key);
        if (!json_equal(first, second))
            put_item(both->results, "headers",
                     json_pack("{s:s,s:O?,s:O?}", "key", key, "first", first, "second", second));
    }
    json_decref(keys);
    json_decref(facts[0]);
    json_decref(facts[1]);
}

/* Takes over the three values. */
static json_t *difference(int32_t frame, json_t *field, json_t *const values[2]) {
    return json_pack("{s:i,s:o,s:o,s:o}", "frame", frame, "field", field, "first", values[0], "second", values[1]);
}

static json_t *compare_states(const recording_pair *both, int32_t frame, const int32_t *first, const int32_t *second) {
    rbk_fields fields = both->tapes[0].header->info.state;
    int32_t index = first && second ? first_difference(first, second, fields.count) : RBK_NOBODY;
    if (index == RBK_NOBODY)
        return NULL;
    const rbk_field *field = &fields.items[index];
    return difference(frame, results_text(field->name),
                      (json_t *[]){field_json(field, first[index]), field_json(field, second[index])});
}

/* A seat's input if `seat` is one; else the frame's events. */
static json_t *in_words(const recording_pair *both, const rbk_frame *const frames[2], int32_t seat) {
    json_t *values[2];
    for (int32_t i = 0; i < 2; i++) {
        rbk_buffer text = {0};
        if (seat == RBK_NOBODY)
            events_describe(&both->tapes[i].header->info, frames[i], &text);
        else
            rbk_input_describe(&both->tapes[i].header->info, frames[i]->inputs[seat], &text);
        values[i] = results_text(rbk_buffer_text(&text));
        rbk_buffer_free(&text);
    }
    return difference(frames[0]->number,
                      seat == RBK_NOBODY ? json_string("events") : json_sprintf("p%d.input", seat + 1), values);
}

static json_t *compare_frames(const recording_pair *both, const rbk_stored_frame *first,
                              const rbk_stored_frame *second) {
    const rbk_frame *frames[] = {&first->frame, &second->frame};
    int32_t number = frames[0]->number;
    json_t *found = compare_states(both, number - 1, first->before, second->before);
    int32_t seat = first_difference(frames[0]->inputs, frames[1]->inputs, rbk_seat_count(&both->tapes[0].header->info));
    if (!found && seat != RBK_NOBODY)
        found = in_words(both, frames, seat);
    if (!found)
        found = compare_states(both, number, frames[0]->state, frames[1]->state);
    if (!found && !events_match(frames[0], frames[1]))
        found = in_words(both, frames, RBK_NOBODY);
    if (!found && ((first->hash ^ second->hash) & first->hash_mask & second->hash_mask))
        found = difference(number, json_string("hash"),
                           (json_t *[]){results_hash(first->hash), results_hash(second->hash)});
    return found;
}

static json_t *one_is_missing(const rbk_stored_frame *held, const rbk_stored_frame *first, const char *how) {
    return difference(
        held->frame.number, json_string("the recording"),
        (json_t *[]){json_string(held == first ? "going on" : how), json_string(held == first ? how : "going on")});
}

static json_t *find_difference(const recording_pair *both) {
    for (;;) {
        const rbk_stored_frame *first = rbk_reader_next(both->tapes[0].reader),
                               *second = rbk_reader_next(both->tapes[1].reader);
        if (!first && !second)
            return NULL;
        if (!first || !second)
            return one_is_missing(first ? first : second, first, "over");
        if (first->frame.number != second->frame.number)
            return one_is_missing(first->frame.number < second->frame.number ? first : second, first, "lost");
        json_t *found = compare_frames(both, first, second);
        if (found)
            return found;
    }
}

static rbk_status compare(recording_pair *both, const char *const paths[2], const rbk_game_api *offered,
                          rbk_error *error) {
    RBK_TRY(recording_load(&both->tapes[0], paths[0], offered, true, error));
    RBK_TRY(recording_load(&both->tapes[1], paths[1], offered, true, error));
    const rbk_header *first = both->tapes[0].header, *second = both->tapes[1].header;
    compare_headers(both);
    json_t *found = NULL;
    if (strcmp(first->game, second->game) != 0)
        found = difference(0, json_string("game"), (json_t *[]){results_text(first->game), results_text(second->game)});
    else if (first->info.state.count != second->info.state.count ||
             rbk_seat_count(&first->info) != rbk_seat_count(&second->info))
        found = difference(0, json_string("the number of fields"),
                           (json_t *[]){json_integer(first->info.state.count), json_integer(second->info.state.count)});
    else
        found = find_difference(both);
    put(both->results, "same", json_boolean(!found));
    put(both->results, "first_difference", found ? found : json_null());
    for (int32_t i = 0; i < 2; i++)
        if (*rbk_reader_ending(both->tapes[i].reader)->fault)
            put_item(both->results, "warnings", results_text(rbk_reader_ending(both->tapes[i].reader)->fault));
    return RBK_OK;
}

rbk_status diff_files(const char *const paths[2], const rbk_game_api *offered, json_t *results, rbk_error *error) {
    recording_pair both = {.results = results};
    rbk_status status = compare(&both, paths, offered, error);
    recording_unload(&both.tapes[0]);
    recording_unload(&both.tapes[1]);
    return status;
}
