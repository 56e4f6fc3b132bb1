/* The child protocol. The input is the replies that a child has ready, and each call gets the next that bears its
 * name. This file takes the place of posix/child.c and adapters/plugins.c, so no input can start a program or load one.
 */
#include "fuzz.h"

#include "adapters/agents.h"
#include "platform/process.h"

#include <runback/pack.h>

enum { MOST_REPLIES = 32, FRAMES = 80 };

struct rbk_child {
    rbk_unpacked unpacked[MOST_REPLIES];
    rbk_bytes replies[MOST_REPLIES];
    int32_t count, next;
    rbk_bytes rest; /* what follows them: the answer to any call that has no reply */
};

static rbk_child stand_in;

const rbk_agent_api rbk_plugin_agent = {.size = sizeof(rbk_agent_api), .version = RBK_AGENT_VERSION, .name = "plugin"};

rbk_status rbk_plugin_load(const rbk_agent_spec *spec, const rbk_agent_api **api, rbk_error *fault) {
    (void)api;
    return rbk_fail(fault, RBK_ERROR_USAGE, "%s: the fuzzer loads no plugins", spec->path);
}

rbk_status rbk_game_load(const char *path, const rbk_game_api **api, rbk_error *fault) {
    (void)api;
    return rbk_fail(fault, RBK_ERROR_USAGE, "%s: the fuzzer loads no plugins", path);
}

rbk_status rbk_child_start(const char *const *arguments, rbk_child **child, rbk_error *fault) {
    (void)arguments, (void)fault;
    *child = &stand_in;
    stand_in.next = 0;
    return RBK_OK;
}

void rbk_child_abandon(rbk_child *child, rbk_error *fault) {
    (void)child, (void)fault;
}

void rbk_child_close(rbk_child *child) {
    (void)child;
}

static rbk_bytes after(rbk_bytes bytes, size_t size) {
    return (rbk_bytes){(const char *)bytes.data + size, bytes.size - size};
}

static const char *last_call(rbk_bytes request) {
    const char *name = "";
    while (request.size > 0) {
        rbk_unpacked in = {0};
        must(rbk_unpack(request, &in, &error));
        name = rbk_get_text(&in, rbk_get_item(in.root, 0), &texts);
        request = after(request, in.size);
        rbk_unpacked_free(&in);
    }
    return name;
}

static rbk_bytes answer_to(rbk_child *child, const char *call) {
    for (int32_t tried = 0; tried < child->count; tried++) {
        int32_t at = child->next++ % child->count;
        if (rbk_get_is(rbk_get_item(child->unpacked[at].root, 0), call))
            return child->replies[at];
    }
    return child->rest;
}

/* An answer comes in two halves, as a pipe may bring it. */
rbk_status rbk_child_exchange(rbk_child *child, rbk_bytes request, rbk_buffer *reply,
                              bool (*is_whole)(void *user, rbk_bytes reply), void *user, rbk_error *fault) {
    if (!is_whole) {
        rbk_buffer_add(reply, child->rest.data, child->rest.size);
        return RBK_OK;
    }
    rbk_bytes answer = answer_to(child, last_call(request));
    for (size_t size = (answer.size + 1) / 2; size > 0; answer = after(answer, size), size = answer.size) {
        rbk_buffer_add(reply, answer.data, size);
        if (is_whole(user, rbk_buffer_bytes(reply)))
            return RBK_OK;
    }
    return rbk_fail(fault, RBK_ERROR_AGENT, "it exited with code 0");
}

static void save_and_rewind(void) {
    rbk_session_config config = {.game = duel};
    rbk_session *session = NULL;
    rbk_buffer saved = {0};
    if (!accepted(rbk_agent_open(&built_in_catalog, "exec:child", duel, &config.agents[0], &error)))
        return;
    if (accepted(rbk_session_create(&config, &session, &error)) &&
        accepted(rbk_session_checkpoint(session, &saved, &error)) &&
        accepted(rbk_session_rewind(session, rbk_buffer_bytes(&saved), &error)))
        accepted(rbk_session_save_memory(session, 0, &saved, &error));
    rbk_buffer_free(&saved);
    rbk_session_destroy(session);
    rbk_agent_close(config.agents[0]);
}

void child_prepare(rbk_bytes input) {
    rbk_child *child = &stand_in;
    for (child->rest = input; child->count < MOST_REPLIES; child->count++) {
        rbk_unpacked *in = &child->unpacked[child->count];
        if (!accepted(rbk_unpack(child->rest, in, &error)) || !rbk_get_item(in->root, 0))
            break;
        child->replies[child->count] = (rbk_bytes){child->rest.data, in->size};
        child->rest = after(child->rest, in->size);
        if (rbk_get_is(rbk_get_item(in->root, 0), "error")) {
            child->rest = child->replies[child->count];
            break;
        }
    }
}

void child_forget(void) {
    for (int32_t i = 0; i < MOST_REPLIES; i++)
        rbk_unpacked_free(&stand_in.unpacked[i]);
    stand_in = (rbk_child){0};
}

void run_child(const target *self, rbk_bytes input) {
    (void)self;
    child_prepare(input);
    fight(duel, "exec:child", "script:sweeps", FRAMES, input);
    save_and_rewind();
    child_forget();
}

static rbk_buffer *begin_reply(rbk_buffer *out, const char *call) {
    rbk_pack_array(out, 2);
    return rbk_pack_key(out, call);
}

static void pack_explanation(rbk_buffer *out) {
    rbk_pack_map(out, 2);
    rbk_pack_array(rbk_pack_key(out, "lines"), 1);
    rbk_pack_array(out, 4);
    rbk_pack_text(out, "plan");
    rbk_pack_text(out, "wait and see");
    rbk_pack_int(out, 50);
    rbk_pack_bool(out, true);
    rbk_pack_map(rbk_pack_key(out, "gauges"), 1);
    rbk_pack_int(rbk_pack_key(out, "patience"), 70000);
}

void seed_child(void) {
    static const char *const calls[] = {"observe", "act", "predict", "notice", "save", "load", "explain"};
    rbk_buffer out = {0};
    rbk_pack_map(begin_reply(&out, "hello"), 5);
    rbk_pack_int(rbk_pack_key(&out, "protocol"), 1);
    rbk_pack_names(rbk_pack_key(&out, "calls"), (rbk_names){calls, RBK_COUNT(calls)});
    rbk_pack_text(rbk_pack_key(&out, "name"), "child");
    rbk_pack_text(rbk_pack_key(&out, "release"), "1");
    rbk_pack_int(rbk_pack_key(&out, "delay"), 9);
    size_t hello_size = out.size;
    rbk_pack_int(begin_reply(&out, "act"), 1);
    rbk_pack_array(begin_reply(&out, "predict"), duel->info->actions.count);
    for (int32_t i = 0; i < duel->info->actions.count; i++)
        rbk_pack_int(&out, i % 3 ? i : INT32_MAX);
    rbk_pack_bytes(begin_reply(&out, "save"), (rbk_bytes){"mind", 4});
    rbk_pack_nil(begin_reply(&out, "load"));
    pack_explanation(begin_reply(&out, "explain"));
    add_seed(rbk_buffer_bytes(&out));
    rbk_buffer_cut(&out, hello_size);
    rbk_pack_text(begin_reply(&out, "error"), "it went wrong");
    add_seed(rbk_buffer_bytes(&out));
    rbk_buffer_free(&out);
}
