/* Lets a predictor play a game in which every frame is a turn: it performs the action that scores best against what
 * the predictor expects. It wraps the predictor, and passes every other call on to it. */
#include "adapters/agents.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CHOICES = 256 };

typedef struct responder {
    rbk_agent_api inner;
    void *shared; /* the predictor's */
    const rbk_game *game;
    int32_t payoffs[]; /* by side, own action and the opponent's */
} responder;

typedef struct player {
    const responder *kind;
    void *self; /* the predictor's */
    rbk_random random;
    rbk_query query;
} player;

bool rbk_best_response_suits(const rbk_agent_api *api, const rbk_game *game) {
    return api->predict && !api->act && rbk_game_takes_turns(game) && game->info->actions.count <= MAX_CHOICES;
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    const responder *kind = shared;
    player *me = *created = calloc(1, sizeof *me);
    if (!me)
        return rbk_fail_memory(error);
    *me = (player){kind,
                   kind->inner.create ? NULL : kind->shared,
                   rbk_random_stream(start->random.state, 1),
                   {.seat = start->side, .actor = !start->side}};
    return kind->inner.create ? kind->inner.create(kind->shared, start, &me->self, error) : RBK_OK;
}

static void destroy(void *agent) {
    player *me = agent;
    if (me->self && me->kind->inner.create && me->kind->inner.destroy)
        me->kind->inner.destroy(me->self);
    free(me);
}

static rbk_status observe(void *agent, const rbk_view *view, rbk_error *error) {
    player *me = agent;
    const responder *kind = me->kind;
    me->query.frame = view->frame;
    me->query.context = rbk_game_turn_context(kind->game, view->observation);
    return kind->inner.observe ? kind->inner.observe(me->self, view, error) : RBK_OK;
}

static rbk_status predict(const void *agent, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    const player *me = agent;
    return me->kind->inner.predict(me->self, query, weights, error);
}

static rbk_status act(void *agent, int32_t seat, rbk_input *input, rbk_error *error) {
    player *me = agent;
    const rbk_game *game = me->kind->game;
    int32_t count = game->info->actions.count, ties = 0;
    uint32_t weights[MAX_CHOICES];
    memset(weights, 0, (size_t)count * sizeof *weights);
    RBK_TRY(predict(me, &me->query, weights, error));
    int64_t best = INT64_MIN;
    for (int32_t own = 0; own < count; own++) {
        rbk_input buttons = game->api->perform(game->rules, seat, own);
        int64_t expected = 0;
        for (int32_t theirs = 0; theirs < count; theirs++)
            expected += (int64_t)weights[theirs] * me->kind->payoffs[(seat * count + own) * count + theirs];
        if (!buttons || expected < best)
            continue;
        ties = expected > best ? 1 : ties + 1;
        best = expected;
        if (rbk_random_below(&me->random, ties) == 0)
            *input = buttons;
    }
    return RBK_OK;
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    const player *me = agent;
    return me->kind->inner.notice(me->self, told, error);
}

static rbk_status explain(const void *agent, int32_t seat, rbk_thoughts *thoughts, rbk_error *error) {
    const player *me = agent;
    return me->kind->inner.explain(me->self, seat, thoughts, error);
}

/* A snapshot starts with the stream that settles ties. */
static rbk_status save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    const player *me = agent;
    if (kind == RBK_SAVE_SNAPSHOT)
        rbk_buffer_add(out, &me->random, sizeof me->random);
    return me->kind->inner.save(me->self, kind, out, error);
}

static rbk_status load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    player *me = agent;
    size_t own = kind == RBK_SAVE_SNAPSHOT ? sizeof me->random : 0;
    if (bytes.size < own)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the snapshot is cut short");
    memcpy(&me->random, bytes.data, own);
    return me->kind->inner.load(me->self, kind, (rbk_bytes){(const char *)bytes.data + own, bytes.size - own}, error);
}

static int32_t delay(const void *shared) {
    const responder *kind = shared;
    return kind->inner.delay(kind->shared);
}

static void close_responder(void *shared) {
    responder *kind = shared;
    if (kind->inner.close && kind->shared)
        kind->inner.close(kind->shared);
    free(kind);
}

rbk_status rbk_best_response_wrap(rbk_agent_api *api, void **shared, const rbk_game *game, rbk_error *error) {
    size_t count = (size_t)game->info->actions.count;
    responder *kind = calloc(1, sizeof *kind + RBK_SIDES * count * count * sizeof *kind->payoffs);
    if (!kind)
        return rbk_fail_memory(error);
    *kind = (responder){*api, *shared, game};
    *shared = kind;
    *api = (rbk_agent_api){.size = sizeof *api,
                           .version = RBK_AGENT_VERSION,
                           .name = api->name,
                           .release = api->release,
                           .close = close_responder,
                           .create = create,
                           .destroy = destroy,
                           .observe = observe,
                           .act = act,
                           .predict = predict,
                           .notice = api->notice ? notice : NULL,
                           .save = api->save ? save : NULL,
                           .load = api->load ? load : NULL,
                           .explain = api->explain ? explain : NULL,
                           .delay = api->delay ? delay : NULL};
    RBK_TRY(rbk_game_payoffs(game, 0, kind->payoffs, error));
    return rbk_game_payoffs(game, 1, kind->payoffs + count * count, error);
}
