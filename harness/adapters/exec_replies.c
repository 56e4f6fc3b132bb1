/* Reads what a child game says of a frame: its fields, its events and its drawing. */
#include "adapters/exec_game_private.h"

#include <math.h>

enum { MAX_AMOUNT = (1 << 24) - 1, MAX_COLOUR = 0xFFFFFF, MAX_SIZE = 1 << 15, MAX_COORDINATE = 1000000 };
enum { PIXEL_BYTES = 3 };

/* Copies as many whole characters as fit. */
static void copy_text(rbk_bytes text, char *out, size_t capacity) {
    size_t size = 0, length = 0;
    while ((length = rbk_utf8_length((const char *)text.data + size, text.size - size)) > 0 && size + length < capacity)
        size += length;
    memcpy(out, text.data, size);
    out[size] = '\0';
}

int32_t rbk_exec_get_choice(rbk_unpacked *in, const rbk_value *value, const char *choices, const char *fault) {
    char word[RBK_MAX_NAME_BYTES];
    copy_text(rbk_get_bytes(in, value), word, sizeof word);
    int32_t choice = rbk_choices_find(choices, word);
    if (choice >= 0)
        return choice;
    rbk_unpacked_fault(in, fault);
    return 0;
}

rbk_input rbk_exec_get_input(rbk_unpacked *in, const rbk_value *value, const rbk_game_info *info) {
    return rbk_get_int(in, value, 0, (int32_t)((1U << info->buttons.count) - 1));
}

void rbk_exec_get_fields(rbk_unpacked *in, const rbk_value *values, rbk_fields fields, int32_t *state) {
    in->last_key = "fields";
    rbk_get_count(in, values, fields.count, fields.count);
    for (int32_t i = 0; i < fields.count; i++) {
        in->last_key = fields.items[i].name;
        if (fields.items[i].kind == RBK_FIELD_FLOAT)
            state[i] = rbk_float_field(rbk_get_float(in, rbk_get_item(values, i), -INFINITY, INFINITY));
        else
            state[i] = rbk_get_int(in, rbk_get_item(values, i), INT32_MIN, INT32_MAX);
    }
}

/* An array's item, which a fault calls by this name. */
static const rbk_value *get_part(rbk_unpacked *in, const rbk_value *array, int32_t index, const char *name) {
    in->last_key = name;
    return rbk_get_item(array, index);
}

static int32_t get_result(rbk_unpacked *in, const rbk_value *value) {
    return rbk_exec_get_choice(in, value, "none hit blocked missed clashed interrupted knockout time",
                               "is none of hit, blocked, missed, clashed, interrupted, knockout, time and none");
}

static rbk_event get_event(rbk_unpacked *in, const rbk_value *parts, const rbk_game_info *info) {
    rbk_event event = {
        .kind = rbk_exec_get_choice(in, get_part(in, parts, 0, "events"), "action result round_end match_end",
                                    "holds one that is none of action, result, round_end and match_end")};
    if (event.kind == RBK_EVENT_ROUND_END || event.kind == RBK_EVENT_MATCH_END) {
        event.actor = rbk_get_int(in, get_part(in, parts, 1, "an event's winner"), RBK_NOBODY, RBK_SIDES - 1);
        event.result = get_result(in, get_part(in, parts, 2, "an event's how"));
        return event;
    }

    event.actor = rbk_get_int(in, get_part(in, parts, 1, "an event's seat"), 0, RBK_SIDES - 1);
    event.target = !event.actor;
    event.action = rbk_get_int(in, get_part(in, parts, 2, "an event's action"), 0, info->actions.count - 1);
    event.category = info->action_categories[event.action];
    if (event.kind == RBK_EVENT_ACTION) {
        event.context = rbk_get_int(in, get_part(in, parts, 3, "an event's context"), 0, info->contexts.count - 1);
        return event;
    }
    event.result = get_result(in, get_part(in, parts, 3, "an event's result"));
    event.amount = rbk_get_int(in, get_part(in, parts, 4, "an event's damage"), 0, MAX_AMOUNT);
    return event;
}

void rbk_exec_get_events(rbk_unpacked *in, const rbk_value *values, const rbk_game_info *info, rbk_events *events) {
    enum { MAX_EVENTS = 4 * RBK_SIDES + 8 };
    in->last_key = "events";
    for (int32_t i = 0, count = rbk_get_count(in, values, 0, MAX_EVENTS); i < count; i++)
        rbk_events_add(events, get_event(in, rbk_get_item(values, i), info));
}

static rbk_shape get_shape(rbk_unpacked *in, const rbk_value *parts) {
    rbk_shape shape = {.kind = rbk_exec_get_choice(in, rbk_get_item(parts, 0), "box ellipse line text",
                                                   "holds one that is none of box, ellipse, line and text")};
    float *const numbers[] = {&shape.x, &shape.y, &shape.width, &shape.height};
    for (int32_t i = 0; i < RBK_COUNT(numbers); i++)
        *numbers[i] = rbk_get_float(in, rbk_get_item(parts, 1 + i), -MAX_COORDINATE, MAX_COORDINATE);
    shape.colour = (uint32_t)rbk_get_int(in, rbk_get_item(parts, 5), 0, MAX_COLOUR);
    if (shape.kind == RBK_SHAPE_TEXT)
        copy_text(rbk_get_bytes(in, rbk_get_item(parts, 6)), shape.text, sizeof shape.text);
    return shape;
}

static const uint32_t *get_pixels(rbk_unpacked *in, const rbk_value *value, size_t count, rbk_buffer *kept) {
    rbk_bytes bytes = rbk_get_bytes(in, value);
    if (bytes.size != count * PIXEL_BYTES) {
        rbk_unpacked_fault(in, "must hold 3 bytes for each of width times height pixels");
        return NULL;
    }
    rbk_buffer_cut(kept, 0);
    uint32_t *pixels = rbk_buffer_grow(kept, count * sizeof *pixels);
    const uint8_t *rgb = bytes.data;
    for (size_t i = 0; pixels && i < count; i++, rgb += PIXEL_BYTES)
        pixels[i] = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    return pixels;
}

void rbk_exec_get_drawing(rbk_unpacked *in, const rbk_value *map, rbk_buffer *pixels, rbk_drawing *drawing) {
    drawing->width = rbk_get_int(in, rbk_get(in, map, "width"), 1, MAX_SIZE);
    drawing->height = rbk_get_int(in, rbk_get(in, map, "height"), 1, MAX_SIZE);
    const rbk_value *aspect = rbk_get(in, map, "aspect");
    if (aspect)
        drawing->aspect = rbk_get_float(in, aspect, 0, MAX_SIZE);
    const rbk_value *picture = rbk_get(in, map, "pixels");
    if (picture)
        drawing->pixels = get_pixels(in, picture, (size_t)drawing->width * (size_t)drawing->height, pixels);
    const rbk_value *shapes = rbk_get(in, map, "shapes");
    for (int32_t i = 0, count = shapes ? rbk_get_count(in, shapes, 0, INT32_MAX) : 0; i < count; i++)
        rbk_drawing_add(drawing, get_shape(in, rbk_get_item(shapes, i)));
}
