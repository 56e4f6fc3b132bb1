#include "tools/ram/ram.h"

static json_t *mark_json(const ram_mark *mark) {
    json_t *object = json_object();
    put_text(object, "name", mark->name);
    put_number(object, "frame", mark->frame);
    put_text(object, "picture", mark->picture);
    return object;
}

static json_t *match_json(const ram_result *result, int32_t address) {
    json_t *object = json_pack("{si s[]}", "address", address, "values");
    for (int32_t i = 0; i < RBK_LENGTH(result->marks, ram_mark); i++)
        put_item(object, "values", json_integer(ram_mark_byte(&RBK_ITEMS(result->marks, ram_mark)[i], address)));
    return object;
}

static json_t *search_json(const ram_result *result, const ram_search *search) {
    json_t *object = json_pack("{so s[]}", "condition", results_text(search->condition), "matches");
    for (int32_t i = 0; i < search->count; i++)
        put_item(object, "matches", match_json(result, search->addresses[i]));
    return object;
}

static json_t *row_json(const ram_result *result, const ram_row *row) {
    json_t *object = json_object();
    put_text(object, "mark", RBK_ITEMS(result->marks, ram_mark)[row->mark].name);
    put_number(object, "frames", row->frames);
    put_text(object, "step", row->step);
    for (int32_t i = 0; i < RBK_LENGTH(result->shown, int32_t); i++)
        put_item(object, "values", json_integer(row->values[i]));
    return object;
}

void ram_put_json(const ram_result *result, json_t *results) {
    put_text(results, "rom", result->rom_hash);
    put(results, "rate", results_real(result->rate / 1000.0));
    put_number(results, "ram_bytes", result->ram_size);
    for (int32_t i = 0; i < RBK_LENGTH(result->marks, ram_mark); i++)
        put_item(results, "marks", mark_json(&RBK_ITEMS(result->marks, ram_mark)[i]));
    for (int32_t i = 0; i < RBK_LENGTH(result->searches, ram_search); i++)
        put_item(results, "searches", search_json(result, &RBK_ITEMS(result->searches, ram_search)[i]));
    for (int32_t i = 0; i < RBK_LENGTH(result->shown, int32_t); i++)
        put_item(results, "shown", json_integer(RBK_ITEMS(result->shown, int32_t)[i]));
    for (int32_t i = 0; i < RBK_LENGTH(result->rows, ram_row); i++)
        put_item(results, "rows", row_json(result, &RBK_ITEMS(result->rows, ram_row)[i]));
}
