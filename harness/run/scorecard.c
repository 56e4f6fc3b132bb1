#include "run/scorecard.h"

#define LISTS(card)                                                                                                   \
    {                                                                                                                 \
        &(card)->matches, &(card)->balances, &(card)->guesses, &(card)->exchanges, &(card)->changes, &(card)->gauges, \
            &(card)->actions.outcomes, &(card)->actions.latest                                                        \
    }

void scorer_begin(scorer *score, const rbk_game *game) {
    score->game = game;
    score->in_exchange = false;
    score->balance = 0;
    for (scorecard *card = score->cards; card < score->cards + RBK_SIDES; card++) {
        rbk_buffer *lists[] = LISTS(card);
        for (int32_t i = 0; i < RBK_COUNT(lists); i++)
            rbk_buffer_cut(lists[i], 0);
        card->frames = card->rounds = card->rounds_on_time = card->gauge_count = 0;
        card->dealt = card->taken = 0;
        card->digest = 0;
        card->actions.misses_punishes = false;
    }
}

static void add_number(rbk_buffer *list, int32_t number) {
    rbk_buffer_add(list, &number, sizeof number);
}

static void note_guess(scorer *score, const rbk_prediction *made, int32_t correction) {
    const rbk_game_info *info = score->game->info;
    int32_t in_category = info->categories.count == 1 ? info->actions.count : 0;
    for (int32_t action = 0; info->categories.count != 1 && action < info->actions.count; action++)
        in_category += info->action_categories[action] == info->action_categories[made->action];
    scored_guess guess = {*made, info->actions.count, in_category, correction};
    rbk_buffer_add(&score->cards[!rbk_seat_side(info, made->actor)].guesses, &guess, sizeof guess);
}

int32_t match_points(int32_t winner, int32_t side) {
    if (winner == RBK_NOBODY)
        return WIN_POINTS / 2;
    return winner == side ? WIN_POINTS : 0;
}

static void note_event(scorer *score, const rbk_event *event) {
    if (event->kind == RBK_EVENT_ACTION || event->kind == RBK_EVENT_RESULT) {
        int32_t side = rbk_seat_side(score->game->info, event->actor);
        score->in_exchange = true;
        score->cards[side].dealt += event->amount;
        score->cards[!side].taken += event->amount;
        score->balance = (int32_t)((uint32_t)score->balance + (uint32_t)(side == 0 ? event->amount : -event->amount));
        return;
    }
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        scorecard *card = &score->cards[side];
        if (event->kind == RBK_EVENT_MATCH_END) {
            add_number(&card->matches, match_points(event->actor, side));
        } else {
            card->rounds++;
            card->rounds_on_time += event->result == RBK_RESULT_TIME;
        }
    }
}

inline bool exchange_is_over(const rbk_game *game, const rbk_frame *frame) {
    if (game->api->busy && frame->state && rbk_seat_count(game->info) == RBK_SIDES)
        return !game->api->busy(game->rules, frame->state, 0) && !game->api->busy(game->rules, frame->state, 1);
    for (int32_t i = 0; i < frame->event_count; i++)
        if (frame->events[i].kind != RBK_EVENT_ACTION)
            return true;
    return false;
}

static void end_exchange(scorer *score) {
    add_number(&score->cards[0].exchanges, score->balance);
    add_number(&score->cards[1].exchanges, (int32_t)(0 - (uint32_t)score->balance));
    score->in_exchange = false;
    score->balance = 0;
}

void scorer_note(scorer *score, const rbk_frame *frame) {
    for (int32_t i = 0; i < frame->prediction_count; i++)
        note_guess(score, &frame->predictions[i], frame->corrections ? frame->corrections[i] : 0);

    action_log *const logs[RBK_SIDES] = {&score->cards[0].actions, &score->cards[1].actions};
    action_logs_note(logs, score->game, frame, RBK_LENGTH(score->cards[0].matches, int32_t));

    int32_t matches_ended = 0;
    for (int32_t i = 0; i < frame->event_count; i++) {
        note_event(score, &frame->events[i]);
        matches_ended += frame->events[i].kind == RBK_EVENT_MATCH_END;
    }
    /* After all the events, since a game may report the last blow after the match's end. */
    for (int32_t i = 0; i < matches_ended; i++)
        for (scorecard *card = score->cards; card < score->cards + RBK_SIDES; card++)
            rbk_buffer_add(&card->balances, &(int64_t){card->dealt - card->taken}, sizeof(int64_t));

    if (score->in_exchange && exchange_is_over(score->game, frame))
        end_exchange(score);
}

void scorer_note_quiet(scorer *score, const rbk_frame *frame) {
    if (frame->prediction_count > 0 || action_logs_need_every_frame(score->game))
        scorer_note(score, frame);
    else if (exchange_is_over(score->game, frame))
        end_exchange(score);
}

void scorer_digest_crowd(scorer *score, const rbk_frame *frame) {
    const rbk_input *input = frame->inputs;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        uint64_t digest = score->cards[side].digest;
        for (int32_t seat = 0; seat < score->game->info->seats[side]; seat++)
            digest = digest_add(digest, *input++);
        score->cards[side].digest = digest;
    }
}

rbk_status scorer_check(const scorer *score, rbk_error *error) {
    for (const scorecard *card = score->cards; card < score->cards + RBK_SIDES; card++) {
        const rbk_buffer *lists[] = LISTS(card);
        for (int32_t i = 0; i < RBK_COUNT(lists); i++)
            RBK_TRY(rbk_buffer_check(lists[i], error));
    }
    return RBK_OK;
}

void scorecard_read_gauges(scorecard *card, const rbk_thoughts *thoughts) {
    if (card->gauges.size == 0)
        for (card->gauge_count = 0; card->gauge_count < thoughts->gauge_count; card->gauge_count++)
            card->gauge_names[card->gauge_count] = thoughts->gauges[card->gauge_count].name;
    for (int32_t i = 0; i < card->gauge_count; i++)
        add_number(&card->gauges, i < thoughts->gauge_count ? thoughts->gauges[i].value : 0);
}

void scorecard_note_changes(scorecard *card, int32_t total) {
    for (int32_t noted = RBK_LENGTH(card->changes, int32_t); noted < total; noted++)
        add_number(&card->changes, RBK_LENGTH(card->guesses, scored_guess));
}

int32_t scorecard_points(const scorecard *card) {
    int32_t points = 0;
    for (int32_t i = 0; i < RBK_LENGTH(card->matches, int32_t); i++)
        points += RBK_ITEMS(card->matches, int32_t)[i];
    return points;
}

int64_t scorecard_balance(const scorecard *card, int32_t matches) {
    bool is_noted = matches > 0 && matches <= RBK_LENGTH(card->balances, int64_t); /* memory may have run out */
    return is_noted ? RBK_ITEMS(card->balances, int64_t)[matches - 1] : 0;
}

void scorecard_free(scorecard *card) {
    rbk_buffer *lists[] = LISTS(card);
    for (int32_t i = 0; i < RBK_COUNT(lists); i++)
        rbk_buffer_free(lists[i]);
}

void scorer_free(scorer *score) {
    scorecard_free(&score->cards[0]);
    scorecard_free(&score->cards[1]);
}
