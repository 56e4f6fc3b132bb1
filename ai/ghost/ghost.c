/* `ghost:PATH`: plays as a recorded player does. It translates between today's game and the model's method. */
#include "built_in_agents.h"
#include "ghost/loading.h"
#include "ghost/method.h"
#include "memory_file.h"

#include <runback/fixed.h>

#include <stdlib.h>

typedef struct ghost_design {
    const ghost_model *model;
    ghost_model *own_model; /* the same, unless it was fitted elsewhere */
    int32_t player, delay;
    ghost_translation translation;
    const void *prepared;
    rbk_arena arena;
} ghost_design;

static rbk_status choose_player(ghost_design *design, const char *name, rbk_error *error) {
    const ghost_model *model = design->model;
    design->player = name ? ghost_find_player(model, name) : RBK_NOBODY;
    if (!name || design->player != RBK_NOBODY)
        return RBK_OK;
    const char **names = RBK_NEW(&design->arena, const char *, model->player_count);
    if (!names)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < model->player_count; i++)
        names[i] = model->players[i].name;
    return rbk_names_pick((rbk_names){names, model->player_count}, "player", name, &design->player, error);
}

static rbk_status find_model(ghost_design *design, const fitted_ghost *fitted, const rbk_agent_config *config,
                             rbk_error *error) {
    if (fitted->model) {
        design->model = fitted->model;
        design->player = fitted->player;
        return RBK_OK;
    }
    RBK_TRY(ghost_load(config, design->delay, &design->own_model, error));
    design->model = design->own_model;
    return choose_player(design, rbk_option_text(config->options, "player"), error);
}

static rbk_status open_ghost(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    ghost_design *design = *shared = calloc(1, sizeof *design);
    if (!design)
        return rbk_fail_memory(error);
    RBK_TRY(rbk_option_number(config->options, "delay", 0, RBK_MAX_DELAY, &design->delay, error));
    RBK_TRY(find_model(design, user, config, error));
    const ghost_model *model = design->model;
    if (!ghost_suits_game(model->game, config->game))
        return rbk_fail(error, RBK_ERROR_USAGE, "it is a ghost of the game '%s', not of '%s'; choose that with --game",
                        model->game, config->game->api->name);

    for (int32_t i = 0; i < model->player_count; i++)
        if (design->player == i || design->player == RBK_NOBODY)
            design->delay = rbk_max(design->delay, model->players[i].delay);
    RBK_TRY(ghost_translation_make(model, config->game, &design->arena, &design->translation, error));
    if (model->method->prepare)
        RBK_TRY(model->method->prepare(&design->translation, &design->arena, &design->prepared, error));
    return RBK_OK;
}

static void close_ghost(void *shared) {
    ghost_design *design = shared;
    ghost_model_free(design->own_model);
    rbk_arena_free(&design->arena);
    free(design);
}

static size_t session_size(const ghost_translation *today, int32_t side) {
    return sizeof(ghost_session) + today->model->method->state_size(today->model, today->game->info->seats[side]);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    const ghost_design *design = shared;
    ghost_session *self = *created = calloc(1, session_size(&design->translation, start->side));
    if (!self)
        return rbk_fail_memory(error);
    self->model = design->model;
    self->translation = &design->translation;
    self->prepared = design->prepared;
    self->side = start->side;
    self->random = start->random;
    int32_t drawn = rbk_random_below(&self->random, design->model->player_count);
    self->player = design->player == RBK_NOBODY ? drawn : design->player;
    return RBK_OK;
}

static int32_t seat_in_side(const ghost_session *self, int32_t seat) {
    return seat - rbk_first_seat(self->translation->game->info, self->side);
}

static rbk_status observe(void *agent, const rbk_view *seen, rbk_error *error) {
    (void)error;
    ghost_session *self = agent;
    if (!self->model->method->observe)
        return RBK_OK;
    ghost_view view;
    ghost_view_from_game(self->translation, seen, &view);
    self->mirrored = view.mirrored;
    self->held = seen->last_input;
    self->model->method->observe(self, &view);
    return RBK_OK;
}

/* Most games start an attack only on a fresh press, so a button that is down already is let go for a frame first. */
static rbk_input press_afresh(ghost_session *self, rbk_input attack) {
    const rbk_controls *controls = self->translation->game->info->controls;
    if (!controls)
        return attack;
    rbk_input stances =
        controls->left | controls->right | controls->jump | controls->crouch | controls->guard | controls->guard_low;
    rbk_input already_down = attack & self->held & ~stances;
    if (!already_down)
        return attack;
    self->postponed = attack;
    return self->held & ~already_down;
}

static rbk_input choose_input(ghost_session *self, int32_t seat) {
    const ghost_translation *today = self->translation;
    ghost_move move = self->model->method->act(self, seat_in_side(self, seat));
    if (move.action == RBK_NOBODY)
        return ghost_input_mirror(today, ghost_input_to_game(today, move.held), self->mirrored);
    return press_afresh(self, ghost_input_mirror(today, ghost_action_input(today, seat, move.action), self->mirrored));
}

static rbk_status act(void *agent, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)error;
    ghost_session *self = agent;
    rbk_input postponed = self->postponed;
    self->postponed = 0;
    *input = postponed ? postponed : choose_input(self, seat);
    return RBK_OK;
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    (void)error;
    ghost_session *self = agent;
    rbk_notice translated = ghost_notice_from_game(self->translation, told);
    self->model->method->notice(self, &translated);
    return RBK_OK;
}

static size_t plain_size(const ghost_session *self) {
    return session_size(self->translation, self->side) - offsetof(ghost_session, random);
}

static rbk_status refuse_memory(rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_USAGE, "a ghost starts each session afresh, so it has no memory to keep");
}

static rbk_status save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    if (kind == RBK_SAVE_MEMORY)
        return refuse_memory(error);
    return plain_save((const char *)agent + offsetof(ghost_session, random), plain_size(agent), kind, out, error);
}

static rbk_status load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    if (kind == RBK_SAVE_MEMORY)
        return refuse_memory(error);
    return plain_load((char *)agent + offsetof(ghost_session, random), plain_size(agent), kind, bytes, error);
}

static rbk_status explain(const void *agent, int32_t seat, rbk_thoughts *thoughts, rbk_error *error) {
    (void)error;
    const ghost_session *self = agent;
    rbk_think(thoughts, "Ghost of", "%s", self->model->players[self->player].name);
    self->model->method->explain(self, seat_in_side(self, seat), thoughts);
    return RBK_OK;
}

static int32_t delay(const void *shared) {
    return ((const ghost_design *)shared)->delay;
}

static const fitted_ghost unfitted = {.traits = {.size = sizeof(rbk_agent_traits), .shared_by_threads = true}};

const rbk_agent_api ghost_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_WITH_TRAITS,
    .user = (void *)&unfitted,
    .name = "ghost",
    .release = "2",
    .options = "player side also delay",
    .takes_path = true,
    .open = open_ghost,
    .close = close_ghost,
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

void fitted_ghost_start(fitted_ghost *ghost, const ghost_model *model, int32_t player) {
    *ghost = (fitted_ghost){unfitted.traits, ghost_agent, model, player};
    ghost->api.user = ghost;
}
