/* `frequent`, `repeat` and `match`: the predictors to beat. Each names one favourite, and ranks the other actions by
 * how common they have been. */
#include "built_in_agents.h"
#include "memory_file.h"

#include <runback/fixed.h>

#include <stdlib.h>

enum { MATCH_WINDOW = 4096, MATCH_LONGEST = 32, MAX_COUNT = 1 << 24 }; /* in actions */

static const char memory_kind[] = "baseline";

typedef struct baseline baseline;

typedef struct method {
    rbk_agent_traits traits; /* first, since the table's `user` points here */
    int32_t (*favourite)(const baseline *self);
} method;

struct baseline {
    const method *method;
    const rbk_game_info *info;
    rbk_buffer history; /* of int32_t */
    int32_t counts[];
};

static int32_t no_favourite(const baseline *self) {
    (void)self;
    return RBK_NOBODY;
}

static int32_t last_action(const baseline *self) {
    int32_t length = RBK_LENGTH(self->history, int32_t);
    return length > 0 ? RBK_ITEMS(self->history, int32_t)[length - 1] : RBK_NOBODY;
}

/* Of equally long matches, the latest. */
static int32_t after_longest_match(const baseline *self) {
    const int32_t *history = RBK_ITEMS(self->history, int32_t);
    int32_t length = RBK_LENGTH(self->history, int32_t), longest = 0, follower = RBK_NOBODY;
    for (int32_t end = length - 1; end > rbk_max(length - MATCH_WINDOW, 0) && longest < MATCH_LONGEST; end--) {
        int32_t matched = 0;
        while (matched < rbk_min(end, MATCH_LONGEST) && history[end - 1 - matched] == history[length - 1 - matched])
            matched++;
        if (matched > longest) {
            longest = matched;
            follower = history[end];
        }
    }
    return follower;
}

static rbk_status allocate(const method *how, const rbk_game_info *info, void **made, rbk_error *error) {
    baseline *self = *made = calloc(1, sizeof *self + (size_t)info->actions.count * sizeof *self->counts);
    if (!self)
        return rbk_fail_memory(error);
    self->method = how;
    self->info = info;
    return RBK_OK;
}

static rbk_status open_baseline(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    return allocate(user, config->game->info, shared, error);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **self, rbk_error *error) {
    (void)start;
    const baseline *blank = shared;
    return allocate(blank->method, blank->info, self, error);
}

static void destroy(void *agent) {
    baseline *self = agent;
    rbk_buffer_free(&self->history);
    free(self);
}

static rbk_status predict(const void *agent, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    (void)query, (void)error;
    const baseline *self = agent;
    int32_t most = 0;
    for (int32_t action = 0, count = self->info->actions.count; action < count; action++) {
        weights[action] = 2 * (uint32_t)self->counts[action] + 1; /* half a sighting for free */
        most = rbk_max(most, self->counts[action]);
    }
    int32_t favourite = self->method->favourite(self);
    if (favourite != RBK_NOBODY)
        weights[favourite] += 2 * (uint32_t)most + 1;
    return RBK_OK;
}

static void learn(baseline *self, int32_t action) {
    self->counts[action] += self->counts[action] < MAX_COUNT;
    rbk_buffer_add(&self->history, &action, sizeof action);
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    baseline *self = agent;
    if (told->kind == RBK_NOTICE_REVEAL)
        learn(self, told->event.action);
    return rbk_buffer_check(&self->history, error);
}

static rbk_status save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    (void)kind;
    const baseline *self = agent;
    memory_file_begin(out, memory_kind, self->info, 1);
    rbk_pack_ints(rbk_pack_key(out, "history"), RBK_ITEMS(self->history, int32_t), RBK_LENGTH(self->history, int32_t));
    return rbk_buffer_check(out, error);
}

static void read_history(void *agent, memory_file *file) {
    baseline *self = agent;
    rbk_buffer_cut(&self->history, 0);
    for (int32_t action = 0; action < self->info->actions.count; action++)
        self->counts[action] = 0;
    const rbk_value *history = rbk_get(&file->in, file->in.root, "history");
    for (int32_t i = 0, count = rbk_get_count(&file->in, history, 0, INT32_MAX); i < count; i++) {
        int32_t action = memory_file_action(file, rbk_get_item(history, i));
        if (action != RBK_NOBODY)
            learn(self, action);
    }
}

static rbk_status load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    (void)kind;
    baseline *self = agent;
    RBK_TRY(memory_file_read(bytes, memory_kind, self->info, read_history, self, error));
    return rbk_buffer_check(&self->history, error);
}

#define BASELINE(agent_name, favourite)                                                                     \
    {                                                                                                       \
        .size = sizeof(rbk_agent_api), .version = RBK_AGENT_WITH_TRAITS,                                    \
        .user = (void *)&(const method){{.size = sizeof(rbk_agent_traits), .safe_options = ""}, favourite}, \
        .name = (agent_name), .release = "1", .open = open_baseline, .close = destroy, .create = create,    \
        .destroy = destroy, .predict = predict, .notice = notice, .save = save, .load = load,               \
    }

const rbk_agent_api frequent_agent = BASELINE("frequent", no_favourite);
const rbk_agent_api repeat_agent = BASELINE("repeat", last_action);
const rbk_agent_api match_agent = BASELINE("match", after_longest_match);
