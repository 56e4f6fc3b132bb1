/* `exec:COMMAND`: an agent in a child process. docs/guide/your-ai-any-language.md has the protocol. */
#include "adapters/agents.h"
#include "platform/process.h"

#include <runback/duel.h>
#include <runback/pack.h>

#include <stdlib.h>
#include <string.h>

enum { PROTOCOL = 1, BATCH_BYTES = 1 << 15, MAX_GAUGE_NAMES = 1024, ARRAY_OF_TWO = 0x92, QUOTED_BYTES = 120 };
enum { OBSERVE, ACT, PREDICT, NOTICE, SAVE, LOAD, EXPLAIN, CALLS };

static const char call_names[] = "observe act predict notice save load explain";
static const char *const save_names[] = {"memory", "snapshot"};
static const char *const notice_names[] = {"own_action", "own_result", "threat",   "reveal",
                                           "result",     "round_end",  "match_end"};

typedef struct connection {
    const rbk_game *game;
    rbk_child *child;
    rbk_buffer unsent, reply;
    rbk_unpacked in;   /* the latest reply */
    rbk_error failure; /* once it has failed, every call fails in the same way */
    int64_t session_count;
    const char *name, *release;
    int32_t delay;
    bool has[CALLS];
    const char *gauge_names[MAX_GAUGE_NAMES];
    rbk_arena arena;
} connection;

typedef struct remote {
    connection *link;
    int64_t session;
} remote;

/* Words are parted by spaces. Either kind of quote keeps them together, and outside single quotes a backslash takes
 * the next character as it is. */
static rbk_status split_words(const char *text, rbk_arena *arena, const char ***split, rbk_error *error) {
    const char **words = *split = RBK_NEW(arena, const char *, strlen(text) / 2 + 2);
    char *out = RBK_NEW(arena, char, strlen(text) + 1), quote = 0;
    if (!words || !out)
        return rbk_fail_memory(error);
    for (text += strspn(text, " \t\n"); *text; text += strspn(text, " \t\n"), out++)
        for (*words++ = out; *text && (quote || !strchr(" \t\n", *text)); text++) {
            if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else if (*text == '\\' && quote != '\'' && text[1])
                *out++ = *++text;
            else
                *out++ = *text;
        }
    if (quote)
        return rbk_fail(error, RBK_ERROR_USAGE, "the command has a %c that is never closed", quote);
    if (words == *split)
        return rbk_fail(error, RBK_ERROR_USAGE, "it needs a command; write it as exec:COMMAND");
    return RBK_OK;
}

static rbk_status give_up(connection *link, const char *call, rbk_error *error) {
    error->status = RBK_ERROR_AGENT;
    rbk_error_at(error, "at `%s`", call);
    rbk_child_abandon(link->child, error);
    link->failure = *error;
    return RBK_ERROR_AGENT;
}

static rbk_status fail_quoting(const char *what, rbk_bytes bytes, size_t most, rbk_error *error) {
    rbk_buffer raw = {0}, clean = {0};
    rbk_buffer_add(&raw, bytes.data, bytes.size < most ? bytes.size : most);
    if (raw.data)
        rbk_buffer_cut(&raw, strcspn(raw.data, "\n"));
    rbk_buffer_add_clean(&clean, rbk_buffer_text(&raw));
    rbk_error_print(error, "%s: '%s'", what, rbk_buffer_text(&clean));
    rbk_buffer_free(&raw);
    rbk_buffer_free(&clean);
    return error->status = RBK_ERROR_AGENT;
}

/* Also true of what could never become an answer. */
static bool is_whole(void *user, rbk_bytes reply) {
    connection *link = user;
    rbk_error unused;
    rbk_unpacked_free(&link->in);
    return *(const uint8_t *)reply.data != ARRAY_OF_TWO || rbk_unpack(reply, &link->in, &unused) != RBK_ERROR_FORMAT;
}

static rbk_status check_reply(connection *link, const char *call, bool wanted, rbk_error *error) {
    rbk_bytes reply = rbk_buffer_bytes(&link->reply);
    if (reply.size == 0 && !wanted)
        return RBK_OK;
    if (reply.size > 0 && !link->in.root && *(const uint8_t *)reply.data == ARRAY_OF_TWO) {
        rbk_unpacked_free(&link->in);
        if (rbk_unpack(reply, &link->in, error) == RBK_ERROR_LIMIT)
            return rbk_error_at(error, "its answer is too large");
    }
    const rbk_value *tag = rbk_get_item(link->in.root, 0);
    if (rbk_get_is(tag, "error"))
        return fail_quoting("it reported an error", rbk_get_bytes(&link->in, rbk_get_item(link->in.root, 1)),
                            (size_t)2 * QUOTED_BYTES, error);
    if (wanted && rbk_get_is(tag, call)) {
        if (link->in.size == reply.size)
            return RBK_OK;
        reply = (rbk_bytes){link->reply.data + link->in.size, reply.size - link->in.size};
    }
    return fail_quoting("it wrote something other than the answer to its standard output", reply, QUOTED_BYTES, error);
}

/* Sends the calls that have gathered. With `result`, waits for the answer to the last, which lasts until the next. */
static rbk_status send_calls(connection *link, const char *call, const rbk_value **result, rbk_error *error) {
    if (link->failure.status != RBK_OK) {
        rbk_buffer_cut(&link->unsent, 0);
        *error = link->failure;
        return RBK_ERROR_AGENT;
    }
    if (!result && link->unsent.size < BATCH_BYTES)
        return RBK_OK;
    rbk_unpacked_free(&link->in);
    rbk_buffer_cut(&link->reply, 0);
    if (rbk_buffer_check(&link->unsent, error) != RBK_OK ||
        rbk_child_exchange(link->child, rbk_buffer_bytes(&link->unsent), &link->reply, result ? is_whole : NULL, link,
                           error) != RBK_OK ||
        check_reply(link, call, result != NULL, error) != RBK_OK)
        return give_up(link, call, error);
    rbk_buffer_cut(&link->unsent, 0);
    link->in.last_key = call;
    if (result)
        *result = rbk_get_item(link->in.root, 1);
    return RBK_OK;
}

static rbk_status check_result(connection *link, const char *call, rbk_error *error) {
    if (rbk_unpacked_check(&link->in, error) == RBK_OK)
        return RBK_OK;
    rbk_error_at(error, "its answer is wrong");
    return give_up(link, call, error);
}

static rbk_buffer *begin_call(const remote *self, const char *call, int32_t argument_count) {
    rbk_buffer *out = &self->link->unsent;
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

static rbk_status read_hello(connection *link, const rbk_value *hello, rbk_error *error) {
    rbk_unpacked *in = &link->in;
    int32_t protocol = rbk_get_int(in, rbk_get(in, hello, "protocol"), 0, INT32_MAX);
    RBK_TRY(rbk_unpacked_check(in, error));
    if (protocol != PROTOCOL)
        return rbk_fail(error, RBK_ERROR_AGENT, "it speaks protocol %d, and this build speaks %d", protocol, PROTOCOL);
    const rbk_value *value = rbk_get(in, hello, "name");
    link->name = value ? rbk_get_text(in, value, &link->arena) : rbk_exec_agent.name;
    value = rbk_get(in, hello, "release");
    link->release = value ? rbk_get_text(in, value, &link->arena) : NULL;
    value = rbk_get(in, hello, "delay");
    link->delay = value ? rbk_get_int(in, value, 0, RBK_MAX_DELAY) : 0;
    rbk_names calls = rbk_get_names(in, rbk_get(in, hello, "calls"), 64, &link->arena);
    RBK_TRY(rbk_unpacked_check(in, error));
    for (int32_t i = 0, call = 0; i < calls.count; i++) {
        RBK_TRY(rbk_choices_pick(call_names, "call", calls.items[i], &call, error));
        link->has[call] = true;
    }
    return rbk_arena_check(&link->arena, error);
}

static rbk_status exec_open(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    connection *link = *shared = calloc(1, sizeof *link);
    if (!link)
        return rbk_fail_memory(error);
    link->game = config->game;
    const char **words = NULL;
    const rbk_value *hello = NULL;
    RBK_TRY(split_words(config->path, &link->arena, &words, error));
    RBK_TRY(rbk_child_start(words, &link->child, error));
    pack_hello(&link->unsent, link->game);
    RBK_TRY(send_calls(link, "hello", &hello, error));
    return read_hello(link, hello, error) == RBK_OK ? RBK_OK : give_up(link, "hello", error);
}

static void exec_close(void *shared) {
    connection *link = shared;
    rbk_error unused;
    if (link->failure.status == RBK_OK && link->unsent.size > 0 && !link->unsent.failed)
        rbk_child_exchange(link->child, rbk_buffer_bytes(&link->unsent), &link->reply, NULL, NULL, &unused);
    rbk_child_close(link->child);
    rbk_unpacked_free(&link->in);
    rbk_buffer_free(&link->unsent);
    rbk_buffer_free(&link->reply);
    rbk_arena_free(&link->arena);
    free(link);
}

static rbk_status exec_create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    connection *link = shared;
    remote *self = *created = malloc(sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    *self = (remote){link, ++link->session_count};
    rbk_pack_int(begin_call(self, "create", 2), start->side);
    rbk_pack_uint(&link->unsent, start->random.state);
    return send_calls(link, "create", NULL, error);
}

static void exec_destroy(void *self) {
    begin_call(self, "destroy", 0);
    free(self);
}

static rbk_status exec_observe(void *user, const rbk_view *view, rbk_error *error) {
    const remote *self = user;
    rbk_buffer *out = begin_call(self, "observe", 5);
    pack_each(out, (int32_t[]){view->frame, view->seat}, 2);
    rbk_pack_ints(out, view->observation, self->link->game->info->observation.count);
    rbk_pack_int(out, view->last_input);
    rbk_pack_bool(out, view->driving);
    return send_calls(self->link, "observe", NULL, error);
}

static rbk_status exec_act(void *user, int32_t seat, rbk_input *input, rbk_error *error) {
    const remote *self = user;
    const rbk_value *result = NULL;
    rbk_pack_int(begin_call(self, "act", 1), seat);
    RBK_TRY(send_calls(self->link, "act", &result, error));
    *input = rbk_get_int(&self->link->in, result, 0, INT32_MAX);
    return check_result(self->link, "act", error);
}

static rbk_status exec_predict(const void *user, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    const remote *self = user;
    rbk_unpacked *in = &self->link->in;
    const rbk_value *result = NULL;
    pack_each(begin_call(self, "predict", 4), (int32_t[]){query->frame, query->seat, query->actor, query->context}, 4);
    RBK_TRY(send_calls(self->link, "predict", &result, error));
    int32_t wanted = self->link->game->info->actions.count, count = rbk_get_count(in, result, wanted, wanted);
    for (int32_t i = 0; i < count; i++)
        weights[i] = (uint32_t)rbk_get_int(in, rbk_get_item(result, i), 0, INT32_MAX);
    return check_result(self->link, "predict", error);
}

static rbk_status exec_notice(void *user, const rbk_notice *notice, rbk_error *error) {
    const remote *self = user;
    const rbk_event *event = &notice->event;
    const int32_t values[] = {notice->seat,    event->frame,  event->actor,  event->target, event->context,
                              event->category, event->action, event->result, event->amount};
    rbk_buffer *out = begin_call(self, "notice", 1 + RBK_COUNT(values));
    rbk_pack_text(out, notice_names[notice->kind]);
    pack_each(out, values, RBK_COUNT(values));
    return send_calls(self->link, "notice", NULL, error);
}

static rbk_status exec_save(const void *user, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    const remote *self = user;
    const rbk_value *result = NULL;
    rbk_pack_text(begin_call(self, "save", 1), save_names[kind]);
    RBK_TRY(send_calls(self->link, "save", &result, error));
    rbk_bytes bytes = rbk_get_bytes(&self->link->in, result);
    rbk_buffer_add(out, bytes.data, bytes.size);
    return check_result(self->link, "save", error);
}

static rbk_status exec_load(void *user, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    const remote *self = user;
    const rbk_value *result = NULL;
    rbk_pack_text(begin_call(self, "load", 2), save_names[kind]);
    rbk_pack_bytes(&self->link->unsent, bytes);
    return send_calls(self->link, "load", &result, error);
}

/* A gauge's name must last until the agent closes, so each is kept, once. */
static const char *gauge_name(connection *link, const rbk_value *value) {
    for (const char **name = link->gauge_names; name < link->gauge_names + MAX_GAUGE_NAMES; name++) {
        if (!*name)
            return *name = rbk_get_text(&link->in, value, &link->arena);
        if (rbk_get_is(value, *name))
            return *name;
    }
    rbk_unpacked_fault(&link->in, "has used more than the limit of 1,024 names");
    return "";
}

static rbk_status exec_explain(const void *user, int32_t seat, rbk_thoughts *thoughts, rbk_error *error) {
    const remote *self = user;
    rbk_unpacked *in = &self->link->in;
    const rbk_value *result = NULL;
    rbk_pack_int(begin_call(self, "explain", 1), seat);
    RBK_TRY(send_calls(self->link, "explain", &result, error));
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
        rbk_think_gauge(thoughts, gauge_name(self->link, rbk_get_key(gauges, i)),
                        rbk_get_int(in, rbk_get_item(gauges, i), INT32_MIN, INT32_MAX));
    return check_result(self->link, "explain", error);
}

static int32_t exec_delay(const void *shared) {
    return ((const connection *)shared)->delay;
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
    const connection *link = shared;
    api->name = link->name;
    api->release = link->release;
    api->observe = link->has[OBSERVE] ? exec_observe : NULL;
    api->act = link->has[ACT] ? exec_act : NULL;
    api->predict = link->has[PREDICT] ? exec_predict : NULL;
    api->notice = link->has[NOTICE] ? exec_notice : NULL;
    api->save = link->has[SAVE] ? exec_save : NULL;
    api->load = link->has[LOAD] ? exec_load : NULL;
    api->explain = link->has[EXPLAIN] ? exec_explain : NULL;
    api->delay = link->delay > 0 ? exec_delay : NULL;
}
