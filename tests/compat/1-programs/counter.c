/* An AI for the duel that counts its opponent's attacks at each range, and guards against the commonest. */
#include <runback/agent.h>
#include <runback/duel.h>

#include <stdlib.h>

typedef struct mind {
    uint32_t seen[RBK_DUEL_RANGES][RBK_DUEL_MAX_ACTIONS]; /* a memory is this much, */
    rbk_random random;
    rbk_duel_observation now; /* and a snapshot this much */
    const rbk_duel_attack *theirs;
    int32_t action_count;
} mind;

static rbk_status open_ai(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    *shared = (void *)config->game;
    return rbk_duel_facts_of(config->game) ? RBK_OK : rbk_fail(error, RBK_ERROR_USAGE, "it knows only the duel");
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **self, rbk_error *error) {
    const rbk_game *game = shared;
    mind *me = *self = calloc(1, sizeof *me);
    if (!me)
        return rbk_fail_memory(error);
    me->random = start->random;
    me->theirs = rbk_duel_facts_of(game)->attacks[1 - start->side];
    me->action_count = game->info->actions.count;
    return RBK_OK;
}

static rbk_status observe(void *self, const rbk_view *view, rbk_error *error) {
    (void)error;
    memcpy(&((mind *)self)->now, view->observation, sizeof(rbk_duel_observation));
    return RBK_OK;
}

static rbk_status act(void *self, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)seat, (void)error;
    mind *me = self;
    int32_t likely = 0;
    for (int32_t i = 1; i < me->action_count; i++)
        likely = me->seen[me->now.range][i] > me->seen[me->now.range][likely] ? i : likely;
    rbk_input guard = RBK_DUEL_BLOCK | (me->theirs[likely].height == RBK_DUEL_LOW ? RBK_DUEL_DOWN : 0);
    *input = me->now.range > 1 ? RBK_DUEL_FORWARD : rbk_random_percent(&me->random, 10) ? RBK_DUEL_KICK : guard;
    return RBK_OK;
}

static rbk_status predict(const void *self, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    (void)error;
    const mind *me = self;
    for (int32_t i = 0; i < me->action_count; i++)
        weights[i] = 1 + 4 * me->seen[query->context][i];
    return RBK_OK;
}

static rbk_status notice(void *self, const rbk_notice *news, rbk_error *error) {
    (void)error;
    if (news->kind == RBK_NOTICE_REVEAL)
        ((mind *)self)->seen[news->event.context][news->event.action]++;
    return RBK_OK;
}

static size_t saved_size(rbk_save_kind kind) {
    return kind == RBK_SAVE_MEMORY ? offsetof(mind, random) : offsetof(mind, theirs);
}

static rbk_status save(const void *self, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    rbk_buffer_add(out, self, saved_size(kind));
    return rbk_buffer_check(out, error);
}

static rbk_status load(void *self, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    if (bytes.size != saved_size(kind))
        return rbk_fail(error, RBK_ERROR_FORMAT, "another AI saved this");
    memcpy(self, bytes.data, bytes.size);
    return RBK_OK;
}

const rbk_agent_api *rbk_agent_plugin(void) {
    static const rbk_agent_api table = {.size = sizeof table,
                                        .version = RBK_AGENT_VERSION,
                                        .name = "counter",
                                        .open = open_ai,
                                        .create = create,
                                        .destroy = free,
                                        .observe = observe,
                                        .act = act,
                                        .predict = predict,
                                        .notice = notice,
                                        .save = save,
                                        .load = load};
    return &table;
}
