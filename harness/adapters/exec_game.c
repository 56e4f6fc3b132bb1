/* The calls of a game in a child process. Each instance has a child to itself. */
#include "adapters/exec_game.h"

#include "adapters/exec_connection.h"
#include "adapters/exec_game_private.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct loaded_game {
    rbk_game_api api;
    rbk_instance_api instances;
    const char *command;
    rbk_exec_description described; /* with its default settings */
    /* An engine may take seconds to start, so one child that has finished its work waits here for the next. */
    _Atomic(rbk_connection *) spare;
} loaded_game;

typedef struct game_rules {
    rbk_exec_description described; /* first, so that the two share an address */
    loaded_game *loaded;
    rbk_options settings; /* the game's own */
} game_rules;

typedef struct instance {
    const game_rules *rules;
    rbk_connection *link;
    bool cpu_plays[RBK_SIDES];
    rbk_buffer pixels;
    int32_t state[]; /* as of the latest answer that had fields */
} instance;

static void end_child(rbk_connection *link) {
    if (link)
        rbk_connection_close(link);
    free(link);
}

/* Call release_child whatever it returns. */
static rbk_status take_child(loaded_game *loaded, rbk_connection **link, rbk_error *error) {
    *link = atomic_exchange(&loaded->spare, NULL);
    if (*link)
        return RBK_OK;
    *link = calloc(1, sizeof **link);
    if (!*link)
        return rbk_fail_memory(error);
    if (rbk_connection_open(*link, loaded->command, error) == RBK_OK)
        return RBK_OK;
    (*link)->failure = *error;
    return error->status;
}

static void release_child(loaded_game *loaded, rbk_connection *link) {
    bool is_sound = link && link->failure.status == RBK_OK;
    end_child(is_sound ? atomic_exchange(&loaded->spare, link) : link);
}

static rbk_buffer *begin_call(rbk_connection *link, const char *call, int32_t argument_count) {
    rbk_pack_array(&link->unsent, 1 + argument_count);
    return rbk_pack_key(&link->unsent, call);
}

static rbk_status greet(rbk_connection *link, rbk_options settings, rbk_exec_description *described, rbk_error *error) {
    const rbk_value *hello = NULL;
    rbk_buffer *out = begin_call(link, "hello", 1);
    rbk_pack_map(out, 3);
    rbk_pack_int(rbk_pack_key(out, "protocol"), RBK_EXEC_GAME_PROTOCOL);
    rbk_pack_text(rbk_pack_key(out, "role"), "game");
    rbk_pack_options(rbk_pack_key(out, "settings"), settings);
    RBK_TRY(rbk_connection_send(link, "hello", &hello, error));
    if (rbk_exec_description_read(&link->in, hello, described, error) == RBK_OK)
        return RBK_OK;
    rbk_error_at(error, "its answer is wrong");
    return rbk_connection_give_up(link, "hello", error);
}

static rbk_status describe(loaded_game *loaded, rbk_options settings, rbk_exec_description *described,
                           rbk_error *error) {
    rbk_connection *link = NULL;
    rbk_status status = take_child(loaded, &link, error);
    if (status == RBK_OK)
        status = greet(link, settings, described, error);
    release_child(loaded, link);
    return status == RBK_ERROR_AGENT ? error->status = RBK_ERROR_GAME : status;
}

/* Leaves out Runback's own, such as `delay`, and spells each key as the game does. */
static rbk_status keep_settings(game_rules *rules, rbk_options all, rbk_error *error) {
    rbk_arena *arena = &rules->described.arena;
    rbk_options defaults = rules->loaded->described.defaults;
    rbk_option *items = RBK_NEW(arena, rbk_option, defaults.count);
    for (int32_t i = 0; items && i < defaults.count; i++) {
        const char *key = defaults.items[i].key;
        items[i] = (rbk_option){key, rbk_arena_print(arena, "%s", rbk_option_text(all, key))};
    }
    rules->settings = (rbk_options){items, defaults.count};
    return rbk_arena_check(arena, error);
}

static rbk_status exec_open(void *user, rbk_options settings, rbk_data *data, void **opened, rbk_game_info *info,
                            rbk_error *error) {
    (void)data;
    loaded_game *loaded = user;
    game_rules *rules = *opened = calloc(1, sizeof *rules);
    if (!rules)
        return rbk_fail_memory(error);
    rules->loaded = loaded;
    RBK_TRY(keep_settings(rules, settings, error));
    if (describe(loaded, rules->settings, &rules->described, error) != RBK_OK)
        return rbk_error_at(error, "the game '%s'", loaded->api.name);
    if (!rbk_exec_same_table(&rules->described, &loaded->described))
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "the game '%s': settings must not change its name, revision or calls, nor whether it has "
                        "controls, turns or a score",
                        loaded->api.name);
    *info = rules->described.info;
    return RBK_OK;
}

static void exec_close(void *opened) {
    game_rules *rules = opened;
    rbk_arena_free(&rules->described.arena);
    free(rules);
}

static rbk_status check_same_game(rbk_connection *link, const rbk_exec_description *expected,
                                  const rbk_exec_description *described, rbk_error *error) {
    if (rbk_exec_same_table(described, expected) && rbk_exec_same_names(described, expected))
        return RBK_OK;
    rbk_error_print(error, "it described itself differently with the same settings; keep its lists in a fixed order");
    return rbk_connection_give_up(link, "hello", error);
}

static rbk_status exec_create(const void *opened, void **created, rbk_error *error) {
    const game_rules *rules = opened;
    instance *self = *created = calloc(1, sizeof *self + (size_t)rules->described.info.state.count * sizeof(int32_t));
    if (!self)
        return rbk_fail_memory(error);
    self->rules = rules;
    RBK_TRY(take_child(rules->loaded, &self->link, error));
    rbk_exec_description described = {0};
    rbk_status status = greet(self->link, rules->settings, &described, error);
    if (status == RBK_OK)
        status = check_same_game(self->link, &rules->described, &described, error);
    rbk_arena_free(&described.arena);
    return status;
}

static void exec_destroy(void *created) {
    instance *self = created;
    release_child(self->rules->loaded, self->link);
    rbk_buffer_free(&self->pixels);
    free(self);
}

/* For a call whose result is the fields. */
static rbk_status send_for_fields(instance *self, const char *call, rbk_error *error) {
    const rbk_value *fields = NULL;
    RBK_TRY(rbk_connection_send(self->link, call, &fields, error));
    rbk_exec_get_fields(&self->link->in, fields, self->rules->described.info.state, self->state);
    return rbk_connection_check(self->link, call, error);
}

static rbk_status exec_reset(void *created, const rbk_instance_start *start, rbk_error *error) {
    instance *self = created;
    rbk_buffer *out = begin_call(self->link, "reset", 2);
    rbk_pack_uint(out, start->seed);
    rbk_pack_ints(out, start->cpu_levels, RBK_SIDES);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        self->cpu_plays[side] = start->cpu_levels[side] > 0;
    return send_for_fields(self, "reset", error);
}

static rbk_status exec_step(void *created, rbk_input *inputs, rbk_events *events, rbk_error *error) {
    instance *self = created;
    const rbk_game_info *info = &self->rules->described.info;
    rbk_unpacked *in = &self->link->in;
    const rbk_value *result = NULL;
    rbk_pack_ints(begin_call(self->link, "step", 1), inputs, RBK_SIDES);
    RBK_TRY(rbk_connection_send(self->link, "step", &result, error));

    rbk_exec_get_fields(in, rbk_get_item(result, 0), info->state, self->state);
    rbk_exec_get_events(in, rbk_get_item(result, 1), info, events);
    in->last_key = "inputs";
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (self->cpu_plays[side])
            inputs[side] = rbk_exec_get_input(in, rbk_get_item(rbk_get_item(result, 2), side), info);
    return rbk_connection_check(self->link, "step", error);
}

static rbk_status exec_read(void *created, int32_t *state, rbk_error *error) {
    (void)error;
    const instance *self = created;
    memcpy(state, self->state, (size_t)self->rules->described.info.state.count * sizeof *state);
    return RBK_OK;
}

/* A saved state is a byte for each side that says whether the game's own AI plays it, and then the child's bytes. */
static rbk_status exec_save(void *created, rbk_buffer *saved, rbk_error *error) {
    instance *self = created;
    const rbk_value *result = NULL;
    begin_call(self->link, "save", 0);
    RBK_TRY(rbk_connection_send(self->link, "save", &result, error));
    rbk_bytes bytes = rbk_get_bytes(&self->link->in, result);
    RBK_TRY(rbk_connection_check(self->link, "save", error));
    rbk_buffer_add(saved, (uint8_t[RBK_SIDES]){self->cpu_plays[0], self->cpu_plays[1]}, RBK_SIDES);
    rbk_buffer_add(saved, bytes.data, bytes.size);
    return rbk_buffer_check(saved, error);
}

static rbk_status exec_load(void *created, rbk_bytes saved, rbk_error *error) {
    instance *self = created;
    const uint8_t *bytes = saved.data;
    if (saved.size < RBK_SIDES)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the saved state is cut short");
    for (int32_t side = 0; side < RBK_SIDES; side++)
        self->cpu_plays[side] = bytes[side] != 0;
    rbk_pack_bytes(begin_call(self->link, "load", 1), (rbk_bytes){bytes + RBK_SIDES, saved.size - RBK_SIDES});
    return send_for_fields(self, "load", error);
}

static rbk_status exec_draw(const void *rules, void *created, const int32_t *state, rbk_drawing *drawing,
                            rbk_error *error) {
    (void)rules, (void)state;
    instance *self = created;
    const rbk_value *result = NULL;
    begin_call(self->link, "draw", 0);
    RBK_TRY(rbk_connection_send(self->link, "draw", &result, error));
    rbk_exec_get_drawing(&self->link->in, result, &self->pixels, drawing);
    RBK_TRY(rbk_connection_check(self->link, "draw", error));
    return rbk_buffer_check(&self->pixels, error);
}

static void fill_tables(loaded_game *loaded) {
    const rbk_exec_description *described = &loaded->described;
    loaded->instances = (rbk_instance_api){
        .size = sizeof(rbk_instance_api),
        .create = exec_create,
        .destroy = exec_destroy,
        .reset = exec_reset,
        .step = exec_step,
        .read = exec_read,
        .save = described->saves ? exec_save : NULL,
        .load = described->saves ? exec_load : NULL,
    };
    loaded->api = (rbk_game_api){
        .size = sizeof(rbk_game_api),
        .version = RBK_GAME_VERSION,
        .user = loaded,
        .name = described->name,
        .revision = described->revision,
        .defaults = described->defaults,
        .open = exec_open,
        .close = exec_close,
        .observe = described->info.controls ? NULL : rbk_exec_observe,
        .score = described->has_score ? rbk_exec_score : NULL,
        .perform = described->takes_turns ? rbk_exec_perform : NULL,
        .instances = &loaded->instances,
        .draw = described->draws ? exec_draw : NULL,
    };
}

static void unload(loaded_game *loaded) {
    end_child(loaded->spare);
    rbk_arena_free(&loaded->described.arena);
    free(loaded);
}

rbk_status rbk_exec_game_load(const char *spec, const rbk_game_api **api, rbk_error *error) {
    loaded_game *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return rbk_fail_memory(error);
    loaded->command = rbk_arena_print(&loaded->described.arena, "%s", spec + strlen(RBK_EXEC_GAME_PREFIX));
    if (describe(loaded, (rbk_options){0}, &loaded->described, error) != RBK_OK) {
        unload(loaded);
        return rbk_error_at(error, "the game '%s'", spec);
    }
    fill_tables(loaded);
    *api = &loaded->api;
    return RBK_OK;
}

void rbk_exec_game_unload(const rbk_game_api *api) {
    if (api && api->open == exec_open)
        unload(api->user);
}
