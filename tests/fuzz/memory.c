/* What agents load. An input's first byte picks the agent, and the rest is its memory or its snapshot. */
#include "fuzz.h"

#include "session/session_private.h"

#include <string.h>

enum { LEARNERS = 7, FRAMES = 100, SEED_FRAMES = 400 };

static const char ghost[] = "ghost:" SOURCE_ROOT "/replays/poker.rbk";
/* Kept inputs depend on this order. The learners come first. */
static const char *const specs[] = {"adaptive", "adaptive:predictor=mix", "random", "yomi", "frequent", "repeat",
                                    "match",    "persona:switcher",       ghost};

/* The agent is on the first side. It is opened only once, since a ghost is slow to. */
static rbk_status start(int32_t which, rbk_bytes memory, rbk_session **session) {
    static rbk_agent *agents[RBK_COUNT(specs)], *rival;
    if (!rival)
        must(rbk_agent_open(&built_in_catalog, "persona:rushdown", duel, &rival, &error));
    if (!agents[which])
        must(rbk_agent_open(&built_in_catalog, specs[which], duel, &agents[which], &error));
    agents[which]->memory = memory;
    rbk_session_config config = {.game = duel,
                                 .seed = 1,
                                 .agents = {agents[which], rival},
                                 .watching = {!agents[which]->api.act},
                                 .keep_thoughts = true};
    return rbk_session_create(&config, session, &error);
}

static int32_t take_agent(rbk_bytes *input, int32_t count) {
    const uint8_t *first = input->data;
    if (input->size == 0)
        return 0;
    *input = (rbk_bytes){first + 1, input->size - 1};
    return *first % count;
}

static void save(const rbk_session *session, rbk_save_kind kind, rbk_buffer *out) {
    must(session->sides[0].agent->api.save(session->sides[0].self, kind, out, &error));
}

static rbk_status load(rbk_session *session, rbk_save_kind kind, rbk_bytes bytes) {
    return session->sides[0].agent->api.load(session->sides[0].self, kind, bytes, &error);
}

void run_memory(const target *self, rbk_bytes input) {
    (void)self;
    int32_t which = take_agent(&input, LEARNERS);
    rbk_session *session = NULL;
    if (!accepted(start(which, input, &session)))
        return;
    require(play(session, FRAMES), "an agent plays with a memory that it accepted");
    rbk_buffer memory = {0};
    save(session, RBK_SAVE_MEMORY, &memory);
    require(load(session, RBK_SAVE_MEMORY, rbk_buffer_bytes(&memory)) == RBK_OK, "an agent loads what it saved");
    rbk_buffer_free(&memory);
    rbk_session_destroy(session);
}

/* A snapshot is a copy of an agent's insides that never leaves the process, so a made-up one isn't played with. But
 * `load` must stay within its bytes, and a true snapshot must then undo all that it did. */
void run_snapshot(const target *self, rbk_bytes input) {
    (void)self;
    rbk_session *session = NULL;
    rbk_buffer before = {0}, after = {0};
    must(start(take_agent(&input, RBK_COUNT(specs)), (rbk_bytes){0}, &session));
    save(session, RBK_SAVE_SNAPSHOT, &before);
    accepted(load(session, RBK_SAVE_SNAPSHOT, input));
    must(load(session, RBK_SAVE_SNAPSHOT, rbk_buffer_bytes(&before)));
    save(session, RBK_SAVE_SNAPSHOT, &after);
    require(before.size == after.size && memcmp(before.data, after.data, after.size) == 0 && play(session, FRAMES),
            "a snapshot restores the agent");
    rbk_buffer_free(&before);
    rbk_buffer_free(&after);
    rbk_session_destroy(session);
}

static void add_saved(int32_t count, rbk_save_kind kind) {
    for (int32_t which = 0; which < count; which++) {
        rbk_session *session = NULL;
        rbk_buffer seed = {0};
        must(start(which, (rbk_bytes){0}, &session));
        require(play(session, SEED_FRAMES), "a built-in agent plays");
        rbk_buffer_add(&seed, &(uint8_t){(uint8_t)which}, 1);
        save(session, kind, &seed);
        add_seed(rbk_buffer_bytes(&seed));
        rbk_buffer_free(&seed);
        rbk_session_destroy(session);
    }
}

void seed_memory(void) {
    add_saved(LEARNERS, RBK_SAVE_MEMORY);
}

void seed_snapshot(void) {
    add_saved(RBK_COUNT(specs), RBK_SAVE_SNAPSHOT);
}
