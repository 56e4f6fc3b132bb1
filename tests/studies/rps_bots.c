/* Eight bots for the rock-paper-scissors example, after those that people played in Brockbank and Vul (2024):
 * `plugin:bots.so,bot=NAME`. Rock is 0, paper 1 and scissors 2, so modulo 3 a move is beaten by the next. */
#include <runback/agent.h>
#include <runback/words.h>

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOVES = 3, NO_MOVE = -1, FAVOURITE_WEIGHT = 18 /* against 1 for each other move: 90% */ };

typedef enum bot_kind {
    PREV_MOVE_POSITIVE,
    OPPONENT_PREV_MOVE_NIL,
    WIN_NIL_LOSE_POSITIVE,
    OUTCOME_TRANSITION_DUAL_DEPENDENCY,
    OPPONENT_TRANSITIONS, /* from here on they count the player's moves */
    BOT_PREV_MOVE,
    OPPONENT_OUTCOME_TRANSITIONS,
    OPPONENT_PREV_TWO_MOVES
} bot_kind;

static const char *const names[] = {"prev_move_positive",           "opponent_prev_move_nil",
                                    "win_nil_lose_positive",        "outcome_transition_dual_dependency",
                                    "opponent_transitions",         "bot_prev_move",
                                    "opponent_outcome_transitions", "opponent_prev_two_moves"};

typedef struct bot {
    rbk_random random;
    int32_t kind;
    int32_t own[2], player[2]; /* the last move, and the one before */
    int32_t playing;           /* in this round */
    int32_t counts[MOVES * MOVES][MOVES];
} bot;

static int32_t wrap(int32_t move) {
    return (move % MOVES + MOVES) % MOVES;
}

/* 1 if the bot won the last round, 0 for a tie, and -1 if it lost. */
static int32_t last_result(const bot *self) {
    return wrap(self->own[0] - self->player[0] + 1) - 1;
}

static bool lacks_moves(const bot *self) {
    bool needs_two = self->kind == OUTCOME_TRANSITION_DUAL_DEPENDENCY || self->kind == OPPONENT_PREV_TWO_MOVES;
    return self->own[needs_two] == NO_MOVE;
}

static int32_t favourite(const bot *self) {
    switch (self->kind) {
    case PREV_MOVE_POSITIVE: return wrap(self->own[0] + 1);
    case OPPONENT_PREV_MOVE_NIL: return self->player[0];
    case WIN_NIL_LOSE_POSITIVE: return wrap(self->own[0] + last_result(self) - 1);
    default: return wrap(2 * self->own[0] - self->own[1] + last_result(self));
    }
}

/* Where a counting bot keeps how often the player has made this move in a position like the present one. */
static int32_t *count_of(bot *self, int32_t move) {
    switch (self->kind) {
    case OPPONENT_TRANSITIONS: return &self->counts[0][wrap(move - self->player[0])];
    case BOT_PREV_MOVE: return &self->counts[self->own[0]][move];
    case OPPONENT_OUTCOME_TRANSITIONS: return &self->counts[last_result(self) + 1][wrap(move - self->player[0])];
    default: return &self->counts[self->player[1] * MOVES + self->player[0]][move];
    }
}

static void beat_commonest(bot *self, int32_t *weights) {
    int32_t most = 0;
    for (int32_t move = 0; move < MOVES; move++)
        most = *count_of(self, move) > most ? *count_of(self, move) : most;
    for (int32_t move = 0; move < MOVES; move++)
        weights[wrap(move + 1)] = *count_of(self, move) == most;
}

static rbk_status act(void *agent, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)seat, (void)error;
    bot *self = agent;
    int32_t weights[MOVES] = {1, 1, 1};
    if (!lacks_moves(self) && self->kind >= OPPONENT_TRANSITIONS)
        beat_commonest(self, weights);
    else if (!lacks_moves(self))
        weights[favourite(self)] = FAVOURITE_WEIGHT;
    self->playing = rbk_random_pick(&self->random, weights, MOVES);
    assert(self->playing >= 0); /* some weight is always positive */
    *input = 1 << self->playing;
    return RBK_OK;
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    (void)error;
    bot *self = agent;
    if (told->kind != RBK_NOTICE_REVEAL)
        return RBK_OK;
    if (!lacks_moves(self) && self->kind >= OPPONENT_TRANSITIONS)
        ++*count_of(self, told->event.action);
    self->own[1] = self->own[0];
    self->own[0] = self->playing;
    self->player[1] = self->player[0];
    self->player[0] = told->event.action;
    return RBK_OK;
}

static rbk_status open_bot(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    if (strcmp(config->game->api->name, "rps") != 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "it knows only the game 'rps'");
    int32_t *kind = *shared = calloc(1, sizeof *kind);
    if (!kind)
        return rbk_fail_memory(error);
    const char *name = rbk_option_text(config->options, "bot");
    return rbk_names_pick((rbk_names){names, RBK_COUNT(names)}, "bot", name ? name : "", kind, error);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    bot *self = *created = malloc(sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    *self = (bot){start->random, *(const int32_t *)shared, {NO_MOVE, NO_MOVE}, {NO_MOVE, NO_MOVE}, NO_MOVE, {{0}}};
    return RBK_OK;
}

const rbk_agent_api *rbk_agent_plugin(void) {
    static const rbk_agent_api table = {.size = sizeof table,
                                        .version = RBK_AGENT_VERSION,
                                        .name = "rps_bot",
                                        .options = "bot",
                                        .open = open_bot,
                                        .close = free,
                                        .create = create,
                                        .destroy = free,
                                        .act = act,
                                        .notice = notice};
    return &table;
}
