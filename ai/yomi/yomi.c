/* `yomi` behind the agent interface. It plays duels, games with controls in which it can look ahead, and any game in
 * which every frame is one choice among a few. */
#include "yomi/yomi.h"

#include "built_in_agents.h"

#include <stdlib.h>

enum { LATEST_RELEASE = 2, USUAL_BUDGET = 2500, MOST_BUDGET = 1000000 };

/* The predictor is an `adaptive`, given the same options and `predictor=mix` to start from. */
static rbk_status open_predictor(yomi_design *design, const rbk_agent_config *config, rbk_error *error) {
    rbk_option *options = RBK_NEW(&design->arena, rbk_option, config->options.count + 1);
    if (!options)
        return rbk_fail_memory(error);
    options[0] = (rbk_option){"predictor", "mix"};
    for (int32_t i = 0; i < config->options.count; i++)
        options[i + 1] = config->options.items[i];
    design->predictor_config = *config;
    design->predictor_config.options = (rbk_options){options, config->options.count + 1};
    return adaptive_agent.open(adaptive_agent.user, &design->predictor_config, &design->predictor, error);
}

static rbk_status read_payoffs(yomi_design *design, rbk_error *error) {
    int32_t count = design->game->info->actions.count, payoffs[MAX_CHOICES * MAX_CHOICES];
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        RBK_TRY(rbk_game_payoffs(design->game, side, payoffs, error));
        design->matrices[side].count = count;
        for (int32_t i = 0; i < count * count; i++)
            design->matrices[side].payoffs[i / count][i % count] = rbk_clamp(payoffs[i], -1, 1);
    }
    return RBK_OK;
}

/* NULL if it can look ahead. */
static const char *look_ahead_lack(const rbk_game *game) {
    if (game->api->instances)
        return "an array game with `imagine` to look ahead in, and this one runs as instances (`adaptive` plays it)";
    if (!game->api->imagine)
        return "the call `imagine`, to look ahead with (`adaptive` plays without it)";
    return game->api->score ? NULL : "the fields p1.health and p2.health, or `score`, to judge a look ahead by";
}

/* Its approaches are the duel's punches and kicks, so elsewhere it follows tactics. */
static void use_controls(yomi_design *design) {
    const adaptive_design *predictor = design->predictor;
    if (!predictor->translation || look_ahead_lack(design->game))
        return;
    design->translation = predictor->translation;
    design->facts = predictor->facts;
    design->has_tactics = true;
}

static rbk_status open_yomi(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    yomi_design *design = *shared = calloc(1, sizeof *design);
    if (!design)
        return rbk_fail_memory(error);
    const rbk_game *game = config->game;
    *design = (yomi_design){.game = game,
                            .forward_model = game->info->encounter ? game->info->encounter : game,
                            .facts = rbk_duel_facts_of(game),
                            .takes_turns = rbk_game_takes_turns(game) && game->info->actions.count <= MAX_CHOICES,
                            .has_tactics = rbk_option_text(config->options, "tactics") != NULL,
                            .release = LATEST_RELEASE,
                            .learns = true,
                            .second_guesses = true,
                            .budget = USUAL_BUDGET,
                            .target = NO_TARGET};
    RBK_TRY(rbk_option_number(config->options, "release", 1, LATEST_RELEASE, &design->release, error));
    RBK_TRY(rbk_option_choice(config->options, "learn", "off on", &design->learns, error));
    RBK_TRY(rbk_option_choice(config->options, "second_guess", "off on", &design->second_guesses, error));
    RBK_TRY(rbk_option_number(config->options, "budget", 0, MOST_BUDGET, &design->budget, error));
    RBK_TRY(rbk_option_number(config->options, "target", 0, 100, &design->target, error));
    if (design->takes_turns)
        RBK_TRY(read_payoffs(design, error));
    RBK_TRY(open_predictor(design, config, error));
    use_controls(design);
    return RBK_OK;
}

static void close_yomi(void *shared) {
    yomi_design *design = shared;
    if (design->predictor)
        adaptive_agent.close(design->predictor);
    rbk_arena_free(&design->arena);
    free(design);
}

/* In a larger game of turns it plays as any predictor does. */
static bool can_act(const void *shared) {
    const yomi_design *design = shared;
    return design->facts || (design->takes_turns && design->second_guesses);
}

static const char *lack(const void *shared) {
    const yomi_design *design = shared;
    return adaptive_agent.can_act(design->predictor) ? look_ahead_lack(design->game)
                                                     : rbk_agent_traits_of(&adaptive_agent).lack(design->predictor);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    const yomi_design *design = shared;
    const rbk_game_info *info = design->game->info;
    yomi *self = *created = calloc(1, sizeof *self + (size_t)info->seats[start->side] * sizeof *self->seats);
    if (!self)
        return rbk_fail_memory(error);
    self->design = design;
    self->side = start->side;
    self->first_seat = rbk_first_seat(info, start->side);
    self->seat_count = info->seats[start->side];
    self->random = start->random;
    self->target.percent = design->target;
    self->states = RBK_NEW(&self->arena, int32_t, 2 * design->forward_model->info->state.count);
    self->observation = RBK_NEW(&self->arena, int32_t, info->observation.count);
    self->inputs = RBK_NEW(&self->arena, rbk_input, rbk_seat_count(design->forward_model->info));
    self->weights = RBK_NEW(&self->arena, uint32_t, info->actions.count);
    self->buttons = RBK_NEW(&self->arena, rbk_buffer, 1);
    for (yomi_seat *seat = self->seats; seat < self->seats + self->seat_count; seat++)
        seat->approach = seat->intent = seat->guessed = RBK_NOBODY;
    RBK_TRY(rbk_arena_check(&self->arena, error));
    rbk_input_describe(info, (rbk_input)-1, self->buttons);
    return adaptive_agent.create(design->predictor, start, &self->predictor, error);
}

static void destroy(void *agent) {
    yomi *self = agent;
    if (self->predictor)
        adaptive_agent.destroy(self->predictor);
    if (self->buttons)
        rbk_buffer_free(self->buttons);
    rbk_arena_free(&self->arena);
    free(self);
}

static rbk_status observe(void *agent, const rbk_view *view, rbk_error *error) {
    yomi *self = agent;
    yomi_seat *seat = &self->seats[view->seat - self->first_seat];
    seat->frame = view->frame;
    if (!self->design->facts) {
        seat->context = rbk_game_turn_context(self->design->game, view->observation);
        return RBK_OK;
    }
    if (self->design->has_tactics)
        RBK_TRY(adaptive_agent.observe(self->predictor, view, error));
    self->observed = view->observation;
    rbk_duel_observation now;
    if (self->design->translation)
        now = yomi_predictor_seat(self, seat)->seen;
    else
        memcpy(&now, view->observation, sizeof now);
    yomi_watch_flight(seat, &now);
    seat->seen = now;
    seat->full_health = rbk_max(seat->full_health, now.health);
    seat->opponent_full_health = rbk_max(seat->opponent_full_health, now.opponent_health);
    return RBK_OK;
}

static rbk_status predict(const void *agent, const rbk_query *query, uint32_t *weights, rbk_error *error) {
    return adaptive_agent.predict(((const yomi *)agent)->predictor, query, weights, error);
}

rbk_status yomi_predict(const yomi *self, const rbk_query *query, rbk_error *error) {
    memset(self->weights, 0, (size_t)self->design->game->info->actions.count * sizeof *self->weights);
    return predict(self, query, self->weights, error);
}

bool yomi_eases(yomi *self, int32_t lead) {
    if (self->design->release == 1)
        return target_eases_in_release_1(&self->target, lead, &self->random);
    return target_eases(&self->target, lead, &self->random);
}

static rbk_status take_turn(yomi *self, yomi_seat *seat, rbk_input *input, rbk_error *error) {
    const rbk_game *game = self->design->game;
    const payoff_matrix *turn = &self->design->matrices[self->side];
    RBK_TRY(yomi_predict(self, &(rbk_query){seat->frame, self->side, !self->side, seat->context}, error));
    int32_t expected = 0;
    for (int32_t i = 1; i < turn->count; i++)
        expected = self->weights[i] > self->weights[expected] ? i : expected;
    seat->guessed = guesser_choose(&self->guesser, turn, &seat->turns, 0, expected, &self->random);
    if (yomi_eases(self, 4 * rbk_clamp(seat->gained, -100, 100)))
        for (int32_t i = 0; i < turn->count; i++)
            seat->guessed = turn->payoffs[i][expected] < turn->payoffs[seat->guessed][expected] ? i : seat->guessed;
    *input = game->api->perform(game->rules, self->side, seat->guessed);
    return RBK_OK;
}

static rbk_status act(void *agent, int32_t seat_number, rbk_input *input, rbk_error *error) {
    yomi *self = agent;
    yomi_seat *seat = &self->seats[seat_number - self->first_seat];
    if (!self->design->facts)
        return take_turn(self, seat, input, error);
    adaptive_seat *follower = yomi_predictor_seat(self, seat);
    if (!yomi_react(self, seat, input))
        *input = self->design->has_tactics ? adaptive_act(self->predictor, follower) : yomi_approach(self, seat);
    if (self->design->translation)
        *input = reflexes_input(self->design->translation, &follower->body, seat_number, *input);
    return RBK_OK;
}

static void notice_turn(yomi *self, yomi_seat *seat, const rbk_notice *told) {
    const payoff_matrix *turn = &self->design->matrices[self->side];
    if (told->kind == RBK_NOTICE_MATCH_END)
        seat->gained = 0;
    if (told->kind != RBK_NOTICE_REVEAL || seat->guessed == RBK_NOBODY)
        return;
    seat->gained += turn->payoffs[seat->guessed][told->event.action];
    if (self->design->learns)
        guesser_learn(&self->guesser, turn, &seat->turns, seat->guessed, told->event.action);
    seat->guessed = RBK_NOBODY;
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    yomi *self = agent;
    yomi_seat *seat = &self->seats[told->seat - self->first_seat];
    target_notice(&self->target, told, self->side);
    if (self->design->facts)
        RBK_TRY(yomi_notice_duel(self, seat, told, error));
    else
        notice_turn(self, seat, told);
    return adaptive_agent.notice(self->predictor, told, error);
}

static void explain_threat(const yomi *self, const yomi_seat *seat, rbk_thoughts *thoughts) {
    const rbk_names actions = self->design->game->info->actions;
    int32_t top = 0, shown = 0;
    for (int32_t i = 1; i < actions.count; i++)
        top = seat->chances[i] > seat->chances[top] ? i : top;
    for (int32_t i = 0; seat->threatened && i < actions.count; i++)
        if (seat->chances[i] > 0) {
            rbk_thought *line = rbk_think(thoughts, shown++ == 0 ? "Threat" : "", "%s", actions.items[i]);
            line->percent = rbk_min(seat->chances[i] / 10, 100);
            line->marked = i == top;
        }
    if (shown == 0)
        rbk_think(thoughts, "Threat", "No threat");
}

static rbk_status explain(const void *agent, int32_t seat_number, rbk_thoughts *thoughts, rbk_error *error) {
    static const char *const approaches[APPROACH_COUNT] = {"wait", "light punch", "light kick", "heavy punch",
                                                           "heavy kick"};
    const yomi *self = agent;
    const yomi_seat *seat = &self->seats[seat_number - self->first_seat];
    const rbk_game_info *info = self->design->game->info;
    const char *guessing = seat->turns.followed ? "reading them" : "at random";
    if (guesser_is_losing(&self->guesser))
        guessing = "at random: it is being read";
    rbk_think(thoughts, "Guessing", "%s", guessing);
    if (!self->design->facts)
        return RBK_OK;
    rbk_buffer_cut(self->buttons, 0);
    if (seat->threatened && seat->answered)
        rbk_input_describe(info, yomi_input(self, seat, self->side, seat->answer), self->buttons);
    rbk_think(thoughts, "Range", "%s", adaptive_range_name(self->design->predictor, seat->seen.range));
    rbk_think(thoughts, "Approach", "%s%s", seat->approach == RBK_NOBODY ? "" : approaches[seat->approach],
              seat->easing ? " (easing off)" : "");
    rbk_think(thoughts, "Answer", "%s", rbk_buffer_text(self->buttons));
    explain_threat(self, seat, thoughts);
    return rbk_buffer_check(self->buttons, error);
}

static const rbk_agent_traits traits = {
    .size = sizeof(rbk_agent_traits),
    .earlier_releases = "1",
    .safe_options = "learn predictor order forget budget second_guess target",
    .lack = lack,
};

const rbk_agent_api yomi_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_WITH_TRAITS,
    .user = (void *)&traits,
    .name = "yomi",
    .release = "2",
    .options = "learn predictor order prior forget tactics budget second_guess target",
    .open = open_yomi,
    .close = close_yomi,
    .create = create,
    .destroy = destroy,
    .observe = observe,
    .act = act,
    .predict = predict,
    .notice = notice,
    .save = yomi_save,
    .load = yomi_load,
    .explain = explain,
    .can_act = can_act,
};
