/* A rival behind the agent interface. */
#include "rival/rival.h"

#include "built_in_agents.h"
#include "memory_file.h"

#include <stdlib.h>

enum { LONGEST_THREAT = RBK_DUEL_RATE }; /* frames, in case the result never comes */

static rbk_status read_options(rival_design *design, rbk_options options, rbk_error *error) {
    int32_t learns = true;
    RBK_TRY(rbk_option_number(options, "delay", 0, RBK_MAX_DELAY, &design->delay, error));
    RBK_TRY(rbk_option_choice(options, "learn", "off on", &learns, error));
    design->spread = rbk_min(design->spread, design->delay);
    if (!learns)
        design->learn = 0;
    return RBK_OK;
}

static rbk_status open_rival(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    rival_design *design = *shared = calloc(1, sizeof *design);
    if (!design)
        return rbk_fail_memory(error);
    design->info = config->game->info;
    design->facts = rbk_duel_facts_of(config->game);
    if (!design->facts)
        return rbk_fail(error, RBK_ERROR_USAGE, "rivals are for the duel and the brawl, and can't play '%s'",
                        config->game->api->name);

    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(config->data_folder, &data, error));
    rbk_status status = rival_design_read(design, data, config->path, error);
    rbk_data_close(data);
    return status == RBK_OK ? read_options(design, config->options, error) : status;
}

static int32_t move_weight(const rival_design *design, rbk_input buttons, int32_t range) {
    for (int32_t i = 0; i < design->favourite_count; i++)
        if (design->favourites[i].buttons == buttons)
            return design->favourites[i].weights[range];
    return design->other_moves;
}

static void study_moves(rival *self) {
    for (int32_t action = 0; action < self->design->info->actions.count; action++) {
        if (rival_is_ground_attack(self, self->their_attacks, action))
            self->their_reach = rbk_max(self->their_reach, self->their_attacks[action].reach);
        if (!rival_is_ground_attack(self, self->own_attacks, action))
            continue;
        for (int32_t range = 0; range < RIVAL_RANGES; range++)
            self->move_weights[range][action] = move_weight(self->design, self->own_attacks[action].buttons, range);
    }
}

static void clear_seat(rival_seat *now) {
    *now = (rival_seat){.seen = now->seen, .frame = now->frame, .sidestep = RBK_DUEL_LEFT};
    now->plan = now->next_situation = now->intent = now->string = RBK_NOBODY;
    now->threat = now->answer = now->move = RBK_NOBODY;
}

static void clear_seats(rival *self) {
    for (int32_t i = 0; i < self->seat_count; i++)
        clear_seat(&self->seats[i]);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    const rival_design *design = shared;
    int32_t seat_count = design->info->seats[start->side];
    rival *self = *created = calloc(1, sizeof *self + (size_t)seat_count * sizeof *self->seats);
    if (!self)
        return rbk_fail_memory(error);
    self->design = design;
    self->own_attacks = design->facts->attacks[start->side];
    self->their_attacks = design->facts->attacks[!start->side];
    self->first_seat = rbk_first_seat(design->info, start->side);
    self->seat_count = seat_count;
    self->random = start->random;
    study_moves(self);
    clear_seats(self);
    return RBK_OK;
}

static rbk_status observe(void *agent, const rbk_view *view, rbk_error *error) {
    (void)error;
    rival *self = agent;
    rival_seat *now = &self->seats[view->seat - self->first_seat];
    memcpy(&now->seen, view->observation, sizeof now->seen);
    now->frame = view->frame;
    return RBK_OK;
}

static rbk_status act(void *agent, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)error;
    rival *self = agent;
    *input = rival_act(self, &self->seats[seat - self->first_seat]);
    return RBK_OK;
}

static void see_own_attack(rival *self, rival_seat *now, const rbk_event *event) {
    const rbk_duel_attack *attack = &self->own_attacks[event->action];
    now->move = event->action;
    now->move_ends = event->frame + attack->startup + attack->active + attack->recovery;
    now->move_hit = false;
    now->opening_ends = now->plan_ends = 0;
    rival_count_move(self, event->action);
}

static void see_own_result(rival *self, rival_seat *now, const rbk_event *event) {
    now->move_hit = event->result == RBK_RESULT_HIT && now->move != RBK_NOBODY;
    now->next_situation = now->move_hit ? SITUATION_AHEAD : SITUATION_BEHIND;
    if (now->move_hit)
        rival_learn_damage(self, now, self->own_attacks[event->action].damage);
}

/* The sum of two even draws, so that reactions near the mean are the commonest. */
static int32_t draw_reaction(rival *self) {
    int32_t choices = self->design->spread + 1;
    int32_t first = rbk_random_below(&self->random, choices);
    int32_t second = rbk_random_below(&self->random, choices);
    return rival_least_delay(self->design) + first + second;
}

static void see_threat(rival *self, rival_seat *now, const rbk_event *event) {
    now->threat = event->category;
    now->reacts_at = event->frame + draw_reaction(self) + 1;
    now->threat_ends = now->reacts_at + LONGEST_THREAT;
    now->answer = RBK_NOBODY;
    now->opening_ends = 0;
}

static void see_result(rival *self, rival_seat *now, const rbk_event *event) {
    const rbk_duel_attack *attack = &self->their_attacks[event->action];
    now->threat = RBK_NOBODY;
    if (event->result != RBK_RESULT_INTERRUPTED)
        rival_learn_height(self, event);

    if (event->result == RBK_RESULT_HIT) {
        rival_learn_damage(self, now, -attack->damage);
        now->next_situation = SITUATION_BEHIND;
        now->string = RBK_NOBODY;
    }
    if (event->result == RBK_RESULT_BLOCKED || event->result == RBK_RESULT_MISSED) {
        /* A miss is known only once the active frames are over. */
        int32_t frames = attack->recovery + (event->result == RBK_RESULT_BLOCKED ? attack->active : 0);
        if (rbk_random_percent(&self->random, self->design->punish))
            now->opening_ends = event->frame + frames;
        now->next_situation = SITUATION_AHEAD;
    }
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    (void)error;
    rival *self = agent;
    rival_seat *now = &self->seats[told->seat - self->first_seat];
    switch (told->kind) {
    case RBK_NOTICE_OWN_ACTION: see_own_attack(self, now, &told->event); break;
    case RBK_NOTICE_OWN_RESULT: see_own_result(self, now, &told->event); break;
    case RBK_NOTICE_THREAT: see_threat(self, now, &told->event); break;
    case RBK_NOTICE_RESULT: see_result(self, now, &told->event); break;
    case RBK_NOTICE_ROUND_END:
        rival_forget(self);
        clear_seats(self);
        break;
    default: break;
    }
    return RBK_OK;
}

static size_t plain_size(const rival *self) {
    return offsetof(rival, seats) - offsetof(rival, random) + (size_t)self->seat_count * sizeof *self->seats;
}

static rbk_status refuse_memory(rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_USAGE, "a rival starts each session afresh, so it has no saved memory");
}

static rbk_status save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    if (kind == RBK_SAVE_MEMORY)
        return refuse_memory(error);
    return plain_save((const char *)agent + offsetof(rival, random), plain_size(agent), kind, out, error);
}

static rbk_status load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    if (kind == RBK_SAVE_MEMORY)
        return refuse_memory(error);
    return plain_load((char *)agent + offsetof(rival, random), plain_size(agent), kind, bytes, error);
}

static rbk_status explain(const void *agent, int32_t seat, rbk_thoughts *thoughts, rbk_error *error) {
    (void)error;
    const rival *self = agent;
    const rival_seat *now = &self->seats[seat - self->first_seat];
    const char *const *moves = self->design->info->actions.items;
    bool answering = now->threat != RBK_NOBODY && now->answer != RBK_NOBODY;
    rbk_think(thoughts, "Plan", "%s", now->plan == RBK_NOBODY ? "" : rival_plan_names[now->plan]);
    rbk_think(thoughts, "Move", "%s", now->intent == RBK_NOBODY ? "" : moves[now->intent]);
    rbk_think(thoughts, "Answer", "%s", answering ? rival_answer_names[now->answer] : "");
    rbk_think(thoughts, "Guards low", "against punches")->percent = rival_low_percent(self, RBK_DUEL_PUNCHES);
    rbk_think(thoughts, "", "against kicks")->percent = rival_low_percent(self, RBK_DUEL_KICKS);
    return RBK_OK;
}

static int32_t delay(const void *shared) {
    return rival_least_delay(shared);
}

static const rbk_agent_traits traits = {
    .size = sizeof(rbk_agent_traits),
    .safe_options = "delay learn",
    .path_fixtures = {"rivals", ".rival"},
};

const rbk_agent_api rival_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_WITH_TRAITS,
    .user = (void *)&traits,
    .name = "rival",
    .release = "1",
    .options = "delay learn",
    .takes_path = true,
    .open = open_rival,
    .close = free,
    .create = create,
    .destroy = free,
    .observe = observe,
    .act = act,
    .notice = notice,
    .save = save,
    .load = load,
    .explain = explain,
    .delay = delay,
};
