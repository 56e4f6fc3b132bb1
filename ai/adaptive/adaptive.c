/* The AI behind the agent interface. */
#include "adaptive/adaptive.h"

#include "built_in_agents.h"

#include <stdlib.h>

enum { DUEL_THREAT_MARGIN = 250 }; /* millimetres; in other games, a fifth of the longest reach */
enum { UNIFORM, NGRAM, MIX };      /* the predictors */

static rbk_status read_prior(adaptive_design *design, const rbk_agent_config *config, rbk_error *error) {
    const char *path = rbk_option_text(config->options, "prior");
    mix_design_start(&design->mix, design->release_1 ? &mix_release_1 : &mix_release_2, design->info, design->order);
    if (path && !design->mixes)
        return rbk_fail(error, RBK_ERROR_USAGE, "only the mixing predictor takes a prior; add predictor=mix");
    return path ? mix_read_prior(&design->mix, path, error) : RBK_OK;
}

static rbk_status read_tactics(adaptive_design *design, const rbk_agent_config *config, rbk_error *error) {
    const char *name = rbk_option_text(config->options, "tactics");
    rbk_data *data = NULL;
    rbk_file file = {0};
    RBK_TRY(rbk_data_open(config->data_folder, &data, error));
    rbk_status status = rbk_data_read(data, TACTICS_FILES, name ? name : "default", &file, error);
    if (status == RBK_OK)
        status = tactic_book_read(file, rbk_max(design->info->frame_rate, 1), &design->arena, &design->book, error);
    rbk_data_close(data);
    return status;
}

static rbk_status read_game(adaptive_design *design, const rbk_game *game, rbk_error *error) {
    const rbk_game_info *info = design->info = game->info;
    design->facts = rbk_duel_facts_of(game);
    design->threat_margin = DUEL_THREAT_MARGIN;
    translation *made = design->facts ? NULL : RBK_NEW(&design->arena, translation, 1);
    if (made && translation_make(game, made, &design->lack)) {
        design->translation = made;
        design->facts = &made->facts;
        design->threat_margin = made->longest_reach / 5;
    }
    for (int32_t action = 0; design->facts && action < info->actions.count; action++) {
        bool in_air = design->translation ? info->controls->moves[action].in_air
                                          : info->action_categories[action] == RBK_DUEL_AIR;
        design->air_attacks |= (uint32_t)in_air << action;
    }
    RBK_TRY(rbk_arena_check(&design->arena, error));
    return rbk_buffer_check(&design->lack, error);
}

static rbk_status open_design(const rbk_agent_config *config, bool even, void **shared, rbk_error *error) {
    adaptive_design *design = *shared = calloc(1, sizeof *design);
    if (!design)
        return rbk_fail_memory(error);
    int32_t predicts = !even, forgets = 0, weighs = 0;
    design->order = NGRAM_MAX_ORDER;
    RBK_TRY(rbk_option_choice(config->options, "predictor", "uniform ngram mix", &predicts, error));
    int32_t learns = !even || predicts != UNIFORM; /* given a predictor, `random` reads, and still chooses evenly */
    RBK_TRY(rbk_option_choice(config->options, "learn", "off on", &learns, error));
    RBK_TRY(rbk_option_choice(config->options, "forget", "never match", &forgets, error));
    RBK_TRY(rbk_option_choice(config->options, "weigh", "hits damage", &weighs, error));
    RBK_TRY(rbk_option_number(config->options, "order", 1, NGRAM_MAX_ORDER, &design->order, error));
    RBK_TRY(rbk_option_choice(config->options, "freeze", "none ngrams attacks regular_tactics counter_tactics",
                              &design->frozen, error));
    const char *release = rbk_option_text(config->options, "release");
    design->release_1 = even || (release && rbk_word_is(release, "1"));
    design->even = even;
    design->learns = learns;
    design->predicts = predicts != UNIFORM;
    design->mixes = predicts == MIX;
    design->forgets_each_match = forgets;
    design->weighs_damage = weighs;
    RBK_TRY(read_game(design, config->game, error));
    RBK_TRY(read_prior(design, config, error));
    return read_tactics(design, config, error);
}

static rbk_status open_adaptive(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    return open_design(config, false, shared, error);
}

static rbk_status open_random(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    return open_design(config, true, shared, error);
}

static void close_design(void *shared) {
    adaptive_design *design = shared;
    rbk_buffer_free(&design->lack);
    mix_counts_free(&design->mix.prior);
    rbk_arena_free(&design->arena);
    free(design);
}

static void drop_plans(adaptive_seat *seat) {
    seat->plan.tactic = RBK_NOBODY;
    seat->threat.active = seat->opening_ends = 0;
    for (int32_t i = 0; i < ADAPTIVE_LOG_LENGTH; i++)
        seat->log[i].tactic = RBK_NOBODY;
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    const adaptive_design *design = shared;
    int32_t seat_count = design->info->seats[start->side];
    adaptive *self = *created = calloc(1, sizeof *self + (size_t)seat_count * sizeof *self->seats);
    if (!self)
        return rbk_fail_memory(error);
    self->design = design;
    self->random = start->random;
    self->first_seat = rbk_first_seat(design->info, start->side);
    self->seat_count = seat_count;
    if (design->facts) {
        self->own_attacks = design->facts->attacks[start->side];
        self->their_attacks = design->facts->attacks[!start->side];
    }
    adaptive_forget(self);
    for (adaptive_seat *seat = self->seats; seat < self->seats + seat_count; seat++) {
        drop_plans(seat);
        seat->last_actions[0] = seat->last_actions[1] = RBK_NOBODY;
    }
    return RBK_OK;
}

static void destroy(void *agent) {
    adaptive *self = agent;
    rbk_buffer_free(&self->ngrams.nodes);
    mix_free(&self->mix);
    free(self);
}

static void see_translated(const translation *translated, adaptive_seat *seat, const rbk_view *view) {
    translation_see(translated, &seat->body, view, &seat->seen);
    if (translated->contexts_are_ranges)
        seat->context = seat->seen.range;
}

static rbk_status observe(void *agent, const rbk_view *view, rbk_error *error) {
    (void)error;
    adaptive *self = agent;
    adaptive_seat *seat = self->seats + (view->seat - self->first_seat);
    if (self->seat_count > 1 && view->frame > seat->frame + 1) /* it has been between opponents */
        drop_plans(seat);
    seat->frame = view->frame;
    seat->driving = view->driving;

    if (self->design->translation) {
        see_translated(self->design->translation, seat, view);
    } else if (self->design->facts) {
        const rbk_duel_observation *seen = (const rbk_duel_observation *)view->observation;
        seat->seen = *seen;
        seat->context = seen->range;
    } else {
        seat->context = seat->seen.range;
    }
    return RBK_OK;
}

static bool can_act(const void *shared) {
    return ((const adaptive_design *)shared)->facts != NULL;
}

static const char *lack(const void *shared) {
    return rbk_buffer_text(&((const adaptive_design *)shared)->lack);
}

static rbk_status act(void *agent, int32_t seat_number, rbk_input *input, rbk_error *error) {
    adaptive *self = agent;
    (void)error;
    adaptive_seat *seat = &self->seats[seat_number - self->first_seat];
    *input = adaptive_act(self, seat);
    if (self->design->translation)
        *input = reflexes_input(self->design->translation, &seat->body, seat_number, *input);
    return RBK_OK;
}

static rbk_status predict(const void *agent, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    (void)error;
    const adaptive *self = agent;
    adaptive_predict(self, &self->seats[query->seat - self->first_seat], query->frame, query->context, weights);
    return RBK_OK;
}

static bool could_reach(const adaptive *self, const adaptive_seat *seat, int32_t category) {
    const rbk_game_info *info = self->design->info;
    for (int32_t action = 0; action < info->actions.count; action++) {
        if (info->action_categories[action] != category)
            continue;
        if (adaptive_is_air_attack(self->design, action) || /* a jump carries it farther */
            seat->seen.distance <= self->their_attacks[action].reach + self->design->threat_margin)
            return true;
    }
    return false;
}

static void meet_threat(adaptive *self, adaptive_seat *seat, const rbk_event *event) {
    if (!could_reach(self, seat, event->category))
        return;
    seat->threat = adaptive_guess(self, seat, event->frame, event->context, event->category);
    if (seat->driving)
        adaptive_start_tactic(self, seat, seat->threat.attack);
}

static void see_attack(adaptive *self, adaptive_seat *seat, const rbk_event *event) {
    const rbk_duel_attack *attack = &self->their_attacks[event->action];
    seat->context = event->context;
    seat->opening_ends = event->frame + attack->startup + attack->active + attack->recovery;
    /* With reaction=surprise this can come while there is still time to change guard. */
    seat->threat.attack = event->action;
    seat->threat.height = attack->height;
}

static void see_result(adaptive *self, adaptive_seat *seat, bool own, const rbk_event *event) {
    seat->last_actions[!own] = event->action;
    seat->last_results[!own] = event->result;
    adaptive_learn_result(self, seat, own, event);
    if (own)
        return;
    seat->threat.active = false;
    if (event->result != RBK_RESULT_BLOCKED && event->result != RBK_RESULT_MISSED)
        seat->opening_ends = 0;
    if (event->result == RBK_RESULT_HIT)
        seat->plan.tactic = RBK_NOBODY;
}

static void notice_fight(adaptive *self, adaptive_seat *seat, const rbk_notice *told) {
    const rbk_event *event = &told->event;
    switch (told->kind) {
    case RBK_NOTICE_OWN_ACTION:
        seat->attack_range = self->design->translation ? seat->seen.range : event->context;
        break;
    case RBK_NOTICE_OWN_RESULT: see_result(self, seat, true, event); break;
    case RBK_NOTICE_THREAT: meet_threat(self, seat, event); break;
    case RBK_NOTICE_REVEAL: see_attack(self, seat, event); break;
    case RBK_NOTICE_RESULT: see_result(self, seat, false, event); break;
    default: drop_plans(seat); break;
    }
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    adaptive *self = agent;
    const adaptive_design *design = self->design;
    adaptive_seat *seat = &self->seats[told->seat - self->first_seat];
    if (design->facts)
        notice_fight(self, seat, told);
    if (told->kind == RBK_NOTICE_REVEAL) {
        bool learns = adaptive_learns(design, ADAPTIVE_NGRAMS);
        if (design->mixes)
            mix_note(learns ? &self->mix : NULL, &design->mix, &seat->recent, &told->event);
        else if (learns && design->predicts)
            ngram_learn(&self->ngrams, design->order, &seat->history, told->event.context, told->event.action);
        ngram_history_add(&seat->history, told->event.action);
    } else if (told->kind == RBK_NOTICE_OWN_ACTION && design->mixes) {
        mix_note_own(&seat->recent, &told->event);
    } else if (told->kind == RBK_NOTICE_MATCH_END && design->forgets_each_match && design->learns) {
        adaptive_forget(self);
    }
    RBK_TRY(mix_check(&self->mix, error));
    return rbk_buffer_check(&self->ngrams.nodes, error);
}

#define SHARED_API                                                                                                   \
    .size = sizeof(rbk_agent_api), .version = RBK_AGENT_WITH_TRAITS, .close = close_design, .create = create,        \
    .destroy = destroy, .observe = observe, .act = act, .predict = predict, .notice = notice, .save = adaptive_save, \
    .load = adaptive_load, .explain = adaptive_explain, .can_act = can_act

static const rbk_agent_traits adaptive_traits = {
    .size = sizeof(rbk_agent_traits),
    .earlier_releases = "1",
    .safe_options = "learn freeze predictor order forget weigh",
    .lack = lack,
};

const rbk_agent_api adaptive_agent = {
    SHARED_API,
    .user = (void *)&adaptive_traits,
    .name = "adaptive",
    .release = "2",
    .options = "learn freeze predictor order prior forget weigh tactics",
    .open = open_adaptive,
};

static const rbk_agent_traits random_traits = {
    .size = sizeof(rbk_agent_traits),
    .safe_options = "learn predictor order forget weigh",
    .lack = lack,
};

const rbk_agent_api random_agent = {
    SHARED_API,
    .user = (void *)&random_traits,
    .name = "random",
    .release = "1",
    .options = "learn predictor order prior forget weigh tactics",
    .open = open_random,
};
