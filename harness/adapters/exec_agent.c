/* `exec:COMMAND`: an agent in a child process. docs/guide/your-ai-any-language.md has the protocol. */
#include "adapters/agents.h"
#include "adapters/exec_connection.h"

#include <runback/duel.h>

#include <stdlib.h>

enum { PROTOCOL = 1, MAX_GAUGE_NAMES = 1024 };
enum { OBSERVE, ACT, PREDICT, NOTICE, SAVE, LOAD, EXPLAIN, DATA, CALLS };

static const char call_names[] = "observe act predict notice save load explain data";
static const char *const save_names[] = {"memory", "snapshot"};
static const char *const notice_names[] = {"own_action", "own_result", "threat",   "reveal",
                                           "result",     "round_end",  "match_end"};

typedef struct agent_child {
    const rbk_game *game;
    rbk_connection link;
    int64_t session_count;
    const char *name, *release;
    int32_t delay;
    bool has[CALLS];
    const char *gauge_names[MAX_GAUGE_NAMES];
    rbk_arena arena;
} agent_child;

typedef struct remote {
    agent_child *child;
    int64_t session;
} remote;

static rbk_buffer *begin_call(const remote *self, const char *call, int32_t argument_count) {
    rbk_buffer *out = &self->child->link.unsent;
    rbk_pack_array(out, 2 + argument_count);
    rbk_pack_text(out, call);
    rbk_pack_int(out, self->session);
    return out;
}

static void pack_each(rbk_buffer *out, const int32_t *values, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        rbk_pack_int(out, values[i]);
}

static void pack_duel_facts(rbk_buffer *out, const rbk_duel_facts *facts, int32_t action_count) {
    rbk_pack_map(out, 2);
    rbk_pack_ints(rbk_pack_key(out, "range_ends"), facts->range_ends, RBK_COUNT(facts->range_ends));
    rbk_pack_array(rbk_pack_key(out, "attacks"), RBK_SIDES);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        rbk_pack_array(out, action_count);
        for (const rbk_duel_attack *at = facts->attacks[side]; at < facts->attacks[side] + action_count; at++) {
            rbk_pack_map(out, 7);
            rbk_pack_int(rbk_pack_key(out, "buttons"), at->buttons);
            rbk_pack_int(rbk_pack_key(out, "height"), at->height);
            rbk_pack_int(rbk_pack_key(out, "startup"), at->startup);
            rbk_pack_int(rbk_pack_key(out, "active"), at->active);
            rbk_pack_int(rbk_pack_key(out, "recovery"), at->recovery);
            rbk_pack_int(rbk_pack_key(out, "damage"), at->damage);
            rbk_pack_int(rbk_pack_key(out, "reach"), at->reach);
        }
    }
}

static void pack_hello(rbk_buffer *out, const rbk_game *game) {
    const rbk_game_info *info = game->info;
    rbk_pack_array(out, 2);
    rbk_pack_map(rbk_pack_key(out, "hello"), 14);
    rbk_pack_int(rbk_pack_key(out, "protocol"), PROTOCOL);
    rbk_pack_text(rbk_pack_key(out, "game"), game->api->name);
    rbk_pack_options(rbk_pack_key(out, "settings"), game->settings);
    rbk_pack_int(rbk_pack_key(out, "frame_rate"), info->frame_rate);
    rbk_pack_ints(rbk_pack_key(out, "seats"), info->seats, RBK_SIDES);
    rbk_pack_array(rbk_pack_key(out, "fields"), info->observation.count);
    for (int32_t i = 0; i < info->observation.count; i++)
        rbk_pack_text(out, info->observation.items[i].name);
    rbk_pack_array(rbk_pack_key(out, "field_kinds"), info->observation.count);
    for (int32_t i = 0; i < info->observation.count; i++)
        rbk_pack_int(out, info->observation.items[i].kind);
    rbk_pack_names(rbk_pack_key(out, "buttons"), info->buttons);
    rbk_pack_names(rbk_pack_key(out, "actions"), info->actions);
    rbk_pack_names(rbk_pack_key(out, "categories"), info->categories);
    rbk_pack_names(rbk_pack_key(out, "contexts"), info->contexts);
    rbk_pack_ints(rbk_pack_key(out, "action_categories"), info->action_categories,
                  info->action_categories ? info->actions.count : 0);
    const rbk_duel_facts *facts = rbk_duel_facts_of(game);
    rbk_pack_text(rbk_pack_key(out, "facts_name"), facts ? RBK_DUEL_FACTS : NULL);
    rbk_pack_key(out, "facts");
    if (facts)
        pack_duel_facts(out, facts, info->actions.count);
    else
        rbk_pack_nil(out);
}

static rbk_status read_hello(agent_child *child, const rbk_value *hello, rbk_error *error) {
    rbk_unpacked *in = &child->link.in;
    int32_t protocol = rbk_get_int(in, rbk_get(in, hello, "protocol"), 0, INT32_MAX);
    RBK_TRY(rbk_unpacked_check(in, error));
    if (protocol != PROTOCOL)
        return rbk_fail(error, RBK_ERROR_AGENT, "it speaks protocol %d, and this build speaks %d", protocol, PROTOCOL);
    const rbk_value *value = rbk_get(in, hello, "name");
    child->name = value ? rbk_get_text(in, value, &child->arena) : rbk_exec_agent.name;
    value = rbk_get(in, hello, "release");
    child->release = value ? rbk_get_text(in, value, &child->arena) : NULL;
    value = rbk_get(in, hello, "delay");
    child->delay = value ? rbk_get_int(in, value, 0, RBK_MAX_DELAY) : 0;
    rbk_names calls = rbk_get_names(in, rbk_get(in, hello, "calls"), 64, &child->arena);
    RBK_TRY(rbk_unpacked_check(in, error));
    for (int32_t i = 0, call = 0; i < calls.count; i++) {
        RBK_TRY(rbk_choices_pick(call_names, "call", calls.items[i], &call, error));
        child->has[call] = true;
    }
    return rbk_arena_check(&child->arena, error);
}

/* Only for a child that asks, since the files are much longer than a hello. */
static void pack_data(rbk_buffer *out, const rbk_game *game) {
    rbk_pack_array(out, 3);
    rbk_pack_text(out, "data");
    rbk_pack_int(out, game->api->revision);
    rbk_pack_map(out, game->files.count);
    for (int32_t i = 0; i < game->files.count; i++)
        rbk_pack_bytes(rbk_pack_key(out, game->files.items[i].name), game->files.items[i].bytes);
}

static rbk_status exec_open(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    agent_child *child = *shared = calloc(1, sizeof *child);
    if (!child)
        return rbk_fail_memory(error);
    child->game = config->game;
    const rbk_value *hello = NULL;
    RBK_TRY(rbk_connection_open(&child->link, config->path, error));
    pack_hello(&child->link.unsent, child->game);
    RBK_TRY(rbk_connection_send(&child->link, "hello", &hello, error));
    if (read_hello(child, hello, error) != RBK_OK)
        return rbk_connection_give_up(&child->link, "hello", error);
    if (child->has[DATA])
        pack_data(&child->link.unsent, child->game);
    return RBK_OK;
}

static void exec_close(void *shared) {
    agent_child *child = shared;
    rbk_connection_close(&child->link);
    rbk_arena_free(&child->arena);
    free(child);
}

static rbk_status exec_create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    agent_child *child = shared;
    remote *self = *created = malloc(sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    *self = (remote){child, ++child->session_count};
    rbk_pack_int(begin_call(self, "create", 2), start->side);
    rbk_pack_uint(&child->link.unsent, start->random.state);
    return rbk_connection_send(&child->link, "create", NULL, error);
}

static void exec_destroy(void *self) {
    begin_call(self, "destroy", 0);
    free(self);
}

static rbk_status exec_observe(void *user, const rbk_view *view, rbk_error *error) {
    const remote *self = user;
    rbk_buffer *out = begin_call(self, "observe", 5);
    pack_each(out, (int32_t[]){view->frame, view->seat}, 2);
    rbk_pack_ints(out, view->observation, self->child->game->info->observation.count);
    rbk_pack_int(out, view->last_input);
    rbk_pack_bool(out, view->driving);
    return rbk_connection_send(&self->child->link, "observe", NULL, error);
}

static rbk_status exec_act(void *user, int32_t seat, rbk_input *input, rbk_error *error) {
    const remote *self = user;
    const rbk_value *result = NULL;
    rbk_pack_int(begin_call(self, "act", 1), seat);
    RBK_TRY(rbk_connection_send(&self->child->link, "act", &result, error));
    *input = rbk_get_int(&self->child->link.in, result, 0, INT32_MAX);
    return rbk_connection_check(&self->child->link, "act", error);
}

static rbk_status exec_predict(const void *user, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    const remote *self = user;
    rbk_unpacked *in = &self->child->link.in;
    const rbk_value *result = NULL;
    pack_each(begin_call(self, "predict", 4), (int32_t[]){query->frame, query->seat, query->actor, query->context}, 4);
    RBK_TRY(rbk_connection_send(&self->child->link, "predict", &result, error));
    int32_t wanted = self->child->game->info->actions.count, count = rbk_get_count(in, result, wanted, wanted);
    for (int32_t i = 0; i < count; i++)
        weights[i] = (uint32_t)rbk_get_int(in, rbk_get_item(result, i), 0, INT32_MAX);
    return rbk_connection_check(&self->child->link, "predict", error);
}

static rbk_status exec_notice(void *user, const rbk_notice *notice, rbk_error *error) {
    const remote *self = user;
    const rbk_event *event = &notice->event;
    const int32_t values[] = {notice->seat,    event->frame,  event->actor,  event->target, event->context,
                              event->category, event->action, event->result, event->amount};
    rbk_buffer *out = begin_call(self, "notice", 1 + RBK_COUNT(values));
    rbk_pack_text(out, notice_names[notice->kind]);
    pack_each(out, values, RBK_COUNT(values));
    return rbk_connection_send(&self->child->link, "notice", NULL, error);
}

static rbk_status exec_save(const void *user, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    const remote *self = user;
    const rbk_value *result = NULL;
    rbk_pack_text(begin_call(self, "save", 1), save_names[kind]);
    RBK_TRY(rbk_connection_send(&self->child->link, "save", &result, error));
    rbk_bytes bytes = rbk_get_bytes(&self->child->link.in, result);
    rbk_buffer_add(out, bytes.data, bytes.size);
    return rbk_connection_check(&self->child->link, "save", error);
}

static rbk_status exec_load(void *user, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    const remote *self = user;
    const rbk_value *result = NULL;
    rbk_pack_text(begin_call(self, "load", 2), save_names[kind]);
    rbk_pack_bytes(&self->child->link.unsent, bytes);
    return rbk_connection_send(&self->child->link, "load", &result, error);
}

/* A gauge's name must last until the agent closes, so each is kept, once. */
static const char *gauge_name(agent_child *child, const rbk_value *value) {
    for (const char **name = child->gauge_names; name < child->gauge_names + MAX_GAUGE_NAMES; name++) {
        if (!*name)
            return *name = rbk_get_text(&child->link.in, value, &child->arena);
        if (rbk_get_is(value, *name))
            return *name;
    }
    rbk_unpacked_fault(&child->link.in, "has used more than the limit of 1,024 names");
    return "";
}

static rbk_status exec_explain(const void *user, int32_t seat, rbk_thoughts *thoughts, rbk_error *error) {
    const remote *self = user;
    rbk_unpacked *in = &self->child->link.in;
    const rbk_value *result = NULL;
    rbk_pack_int(begin_call(self, "explain", 1), seat);
    RBK_TRY(rbk_connection_send(&self->child->link, "explain", &result, error));
    rbk_arena arena = {0};
    const rbk_value *lines = rbk_get(in, result, "lines");
    for (int32_t i = 0, count = rbk_get_count(in, lines, 0, INT32_MAX); i < count && i < RBK_MAX_THOUGHTS; i++) {
        const rbk_value *line = rbk_get_item(lines, i);
        rbk_thought *thought = rbk_think(thoughts, rbk_get_text(in, rbk_get_item(line, 0), &arena), "%s",
                                         rbk_get_text(in, rbk_get_item(line, 1), &arena));
        thought->percent = rbk_get_int(in, rbk_get_item(line, 2), RBK_NO_PERCENT, 100);
        thought->marked = rbk_get_bool(in, rbk_get_item(line, 3));
    }
    rbk_arena_free(&arena);
    const rbk_value *gauges = rbk_get(in, result, "gauges");
    for (int32_t i = 0, count = gauges ? rbk_get_count(in, gauges, 0, RBK_MAX_GAUGES) : 0; i < count; i++)
        rbk_think_gauge(thoughts, gauge_name(self->child, rbk_get_key(gauges, i)),
                        rbk_get_int(in, rbk_get_item(gauges, i), INT32_MIN, INT32_MAX));
    return rbk_connection_check(&self->child->link, "explain", error);
}

static int32_t exec_delay(const void *shared) {
    return ((const agent_child *)shared)->delay;
}

const rbk_agent_api rbk_exec_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_VERSION,
    .name = "exec",
    .takes_path = true,
    .open = exec_open,
    .close = exec_close,
    .create = exec_create,
    .destroy = exec_destroy,
};

void rbk_exec_adopt(const void *shared, rbk_agent_api *api) {
    const agent_child *child = shared;
    api->name = child->name;
    api->release = child->release;
    api->observe = child->has[OBSERVE] ? exec_observe : NULL;
    api->act = child->has[ACT] ? exec_act : NULL;
    api->predict = child->has[PREDICT] ? exec_predict : NULL;
    api->notice = child->has[NOTICE] ? exec_notice : NULL;
    api->save = child->has[SAVE] ? exec_save : NULL;
    api->load = child->has[LOAD] ? exec_load : NULL;
    api->explain = child->has[EXPLAIN] ? exec_explain : NULL;
    api->delay = child->delay > 0 ? exec_delay : NULL;
}
