/* The protocol of a game in a child process, through the stand-in of child.c. Its replies take turns whatever it is
 * sent, so the game is not deterministic, and its recording need not verify. */
#include "fuzz.h"

#include "adapters/exec_game.h"

#include <runback/instance.h>
#include <runback/pack.h>

#include <jansson.h>

enum { FRAMES = 60, SHAPES = 4, MOST_ACTIONS = 32 };

static void check_drawing(const rbk_drawing *drawing) {
    for (int32_t i = 0; i < drawing->shape_count; i++)
        require(memchr(drawing->shapes[i].text, 0, sizeof drawing->shapes[i].text), "a shape's text ends");
    if (drawing->pixels)
        require(drawing->pixels[drawing->width * drawing->height - 1] >> 24 == 0, "the last pixel is a colour");
}

static rbk_status use_instance(rbk_instance *instance, rbk_buffer *saved) {
    rbk_shape shapes[SHAPES];
    rbk_drawing drawing = {.shapes = shapes, .shape_capacity = SHAPES};
    RBK_TRY(rbk_instance_step(instance, (rbk_input[RBK_SIDES]){0}, NULL, &error));
    RBK_TRY(rbk_instance_save(instance, saved, &error));
    RBK_TRY(rbk_instance_load(instance, 1, rbk_buffer_bytes(saved), &error));
    RBK_TRY(rbk_instance_draw(instance, &drawing, &error));
    check_drawing(&drawing);
    return RBK_OK;
}

static void use_game(const rbk_game *game) {
    rbk_instance *instance = NULL;
    rbk_buffer saved = {0};
    rbk_instance_start start = {.cpu_levels = {0, game->info->cpu ? 1 : 0}};
    if (accepted(rbk_instance_open(game, &start, &instance, &error)))
        accepted(use_instance(instance, &saved));
    rbk_instance_close(instance);
    rbk_buffer_free(&saved);
    if (game->info->actions.count <= MOST_ACTIONS)
        accepted(record("adaptive", "random", (record_config){.game = game, .frames = FRAMES}));
}

void run_child_game(const target *self, rbk_bytes input) {
    (void)self;
    const rbk_game_api *api = NULL;
    rbk_game *game = NULL;
    rbk_data *data = NULL;
    child_prepare(input);
    if (accepted(rbk_exec_game_load("exec:child", &api, &error))) {
        must(rbk_data_open(NULL, &data, &error));
        if (accepted(rbk_game_open(api, (rbk_options){0}, data, &game, &error)))
            use_game(game);
    }
    rbk_game_close(game);
    rbk_exec_game_unload(api);
    child_forget();
}

static void pack_json(rbk_buffer *out, json_t *value) {
    const char *key = NULL;
    json_t *item = NULL;
    size_t index = 0;
    if (json_is_object(value)) {
        rbk_pack_map(out, (int32_t)json_object_size(value));
        json_object_foreach(value, key, item) pack_json(rbk_pack_key(out, key), item);
    } else if (json_is_array(value)) {
        rbk_pack_array(out, (int32_t)json_array_size(value));
        json_array_foreach(value, index, item) pack_json(out, item);
    } else if (json_is_string(value)) {
        rbk_pack_text(out, json_string_value(value));
    } else if (json_is_boolean(value)) {
        rbk_pack_bool(out, json_is_true(value));
    } else if (json_is_real(value)) {
        uint32_t bits = (uint32_t)rbk_float_field((float)json_real_value(value));
        rbk_buffer_add(out, (uint8_t[]){0xCA, (uint8_t)(bits >> 24), (uint8_t)(bits >> 16), 0, 0}, 5);
    } else {
        rbk_pack_int(out, json_integer_value(value));
    }
}

/* The replies are written as JSON, with ' for ". `more` adds keys to the hello. */
static void add_game(const char *more) {
    rbk_buffer text = {0}, out = {0};
    rbk_buffer_print(&text,
                     "[['hello', {'protocol': 1, 'name': 'toy', 'revision': 1, 'frame_rate': 60, %s,"
                     "  'defaults': {'stage': 'flat'}, 'calls': ['save', 'load', 'draw'], 'cpu': {'levels': 2},"
                     "  'buttons': ['left', 'right', 'a'], 'contexts': ['near', 'far'],"
                     "  'actions': [{'name': 'jab', 'input': 4, 'reach': 1.5, 'startup': 3, 'length': 9, 'damage': 5},"
                     "              {'name': 'sweep', 'category': 'low', 'input': 5, 'low': true, 'in_air': false}],"
                     "  'fields': [{'name': 'p1.x', 'kind': 'float', 'scale': 9}, {'name': 'p1.health'},"
                     "             {'name': 'p1.busy'}, {'name': 'p1.score'},"
                     "             {'name': 'p2.x', 'kind': 'float', 'scale': 9}, {'name': 'p2.health'},"
                     "             {'name': 'p2.busy'}, {'name': 'p2.score'}]}],"
                     " ['reset', [-1.5, 90, 0, 0, 2.0, 90, 0, 0]],"
                     " ['step', [[0.5, 90, 1, 0, 1.0, 90, 0, 0], [['action', 0, 1, 1]], [0, 2]]],"
                     " ['step', [[0.5, 90, 0, 1, 1.0, 85, 0, 0], [['result', 0, 1, 'hit', 5]], [0, 1]]],"
                     " ['step', [[0.5, 90, 0, 1, 1.0, 0, 0, 0], [['match_end', 0, 'knockout']], [0, 0]]],"
                     " ['save', 'state'], ['load', [0, 90, 0, 0, 2, 90, 0, 0]],"
                     " ['draw', {'width': 2, 'height': 1, 'pixels': 'rgbRGB', 'aspect': 1.5,"
                     "           'shapes': [['box', 0, 0, 1.5, 1, 255], ['text', 0, 0, 0, 1, 0, 'hi']]}]]",
                     more);
    for (char *quote = text.data; quote && (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *replies = json_loads(rbk_buffer_text(&text), 0, NULL);
    require(replies, "the seed is JSON");
    for (size_t i = 0; i < json_array_size(replies); i++)
        pack_json(&out, json_array_get(replies, i));
    add_seed(rbk_buffer_bytes(&out));
    json_decref(replies);
    rbk_buffer_free(&text);
    rbk_buffer_free(&out);
}

void seed_child_game(void) {
    add_game("'turns': true");
    add_game("'controls': {'left': 1, 'right': 2, 'guard': 1, 'stage_left': -9, 'stage_right': 9.5,"
             "             'range_ends': [1, 2, 3], 'life_damage': 50, 'y_grows_down': true}");
}
