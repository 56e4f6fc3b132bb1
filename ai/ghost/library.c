#include "ghost/library.h"

#include <runback/fixed.h>
#include <runback/recording.h>

#include <stdlib.h>
#include <string.h>

enum {
    DOOR_PERIOD = 4,     /* frames between doorways while nothing happens */
    MOST_SEARCHED = 768, /* doorways */
    NEAR_TIE = 127       /* a mask: the most that chance adds to a gap */
};

/* An agent that watches the recorded player's side, and so perceives what the player did. */
typedef struct scribe {
    library *into;
    layout shape; /* for the recording's own fields */
    recollection mind;
    int32_t seat, frame;
    uint32_t key;
    const rbk_game *game;
    int32_t *actions; /* today's for each recorded one, or RBK_NOBODY */
    int32_t buttons[RBK_MAX_BUTTONS];
} scribe;

static rbk_status write_down(void *agent, const rbk_view *view, rbk_error *error) {
    scribe *self = agent;
    if (view->seat != self->seat)
        return RBK_OK;
    moment now = {.seen = situation_of(&self->shape, view->observation, &self->mind, view->frame)};
    bool fresh = self->mind.news_frame == view->frame - 1;
    uint32_t key = situation_key(&self->shape, &now.seen, false);
    if (fresh || key != self->key || view->frame % DOOR_PERIOD == 0)
        rbk_buffer_add(
            &self->into->doorways,
            &(doorway){situation_key(&self->shape, &now.seen, fresh), RBK_LENGTH(self->into->moments, moment)},
            sizeof(doorway));
    self->key = key;
    self->frame = view->frame;
    rbk_buffer_add(&self->into->moments, &now, sizeof now);
    return rbk_buffer_check(&self->into->moments, error);
}

static rbk_status take_note(void *agent, const rbk_notice *notice, rbk_error *error) {
    (void)error;
    scribe *self = agent;
    if (notice->seat == self->seat)
        recollection_note(&self->mind, notice, self->frame, self->actions);
    return RBK_OK;
}

static int32_t delay_of(const void *agent) {
    return ((const scribe *)agent)->into->delay;
}

static rbk_input buttons_for(const rbk_game *game, int32_t seat, int32_t action) {
    return game->api->perform && seat < rbk_seat_count(game->info) ? game->api->perform(game->rules, seat, action) : 0;
}

static rbk_input translated(const scribe *self, rbk_input input) {
    rbk_input today = 0;
    for (int32_t i = 0; i < self->game->info->buttons.count; i++)
        today |= (uint32_t)input >> i & 1 && self->buttons[i] != RBK_NOBODY ? 1 << self->buttons[i] : 0;
    return today;
}

/* Actions are matched by name; one that has been renamed is known by its buttons. */
static void match_names(scribe *self) {
    const rbk_game *today = self->into->game;
    const rbk_game_info *then = self->game->info;
    for (int32_t i = 0; i < then->buttons.count; i++)
        self->buttons[i] = rbk_names_find(today->info->buttons, then->buttons.items[i]);
    for (int32_t i = 0; i < then->actions.count; i++) {
        rbk_input buttons = translated(self, buttons_for(self->game, self->seat, i));
        self->actions[i] = rbk_names_find(today->info->actions, then->actions.items[i]);
        for (int32_t j = 0; self->actions[i] == RBK_NOBODY && buttons && j < today->info->actions.count; j++)
            if (buttons_for(today, self->seat, j) == buttons)
                self->actions[i] = j;
    }
}

/* An action whose buttons have changed since is played with today's. */
static rbk_input input_of(const scribe *self, const rbk_frame *frame) {
    rbk_input input = translated(self, frame->inputs[self->seat]);
    for (const rbk_event *event = frame->events; event && event < frame->events + frame->event_count; event++) {
        if (event->kind != RBK_EVENT_ACTION || event->actor != self->seat || self->actions[event->action] == RBK_NOBODY)
            continue;
        rbk_input today = buttons_for(self->into->game, self->seat, self->actions[event->action]);
        if (today && today != translated(self, buttons_for(self->game, self->seat, event->action)))
            return today;
    }
    return input;
}

static rbk_status transcribe(scribe *self, rbk_reader *reader, int32_t side, rbk_error *error) {
    rbk_agent watcher = {
        .spec = "ghost", .api = {.observe = write_down, .notice = take_note, .delay = delay_of}, .shared = self};
    rbk_session_config config = {.game = self->game, .seed = rbk_reader_header(reader)->seed, .watching = {true, true}};
    config.agents[side] = &watcher;
    rbk_session *session = NULL;
    RBK_TRY(rbk_session_create(&config, &session, error));
    rbk_reader_simulate(reader, self->game);
    rbk_buffer *moments = &self->into->moments;
    rbk_status status = RBK_OK;
    for (const rbk_stored_frame *stored; status == RBK_OK && (stored = rbk_reader_next(reader));) {
        status = rbk_session_follow(session, &stored->frame, error);
        if (status == RBK_OK)
            RBK_ITEMS(*moments, moment)[RBK_LENGTH(*moments, moment) - 1].input = input_of(self, &stored->frame);
    }
    if (moments->size > 0)
        RBK_ITEMS(*moments, moment)[RBK_LENGTH(*moments, moment) - 1].last = true;
    rbk_session_destroy(session);
    return status;
}

static rbk_status add_recording(library *self, rbk_reader *reader, int32_t side, rbk_error *error) {
    const rbk_header *header = rbk_reader_header(reader);
    if (strcmp(header->game, self->game->api->name) != 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "it is a recording of the game '%s', not of '%s'", header->game,
                        self->game->api->name);
    rbk_game *game = NULL;
    RBK_TRY(rbk_header_open_game(header, &game, error));
    side = rbk_header_player_side(header, side);
    scribe writer = {.into = self,
                     .shape = layout_for(self->game->info->observation, game->info->observation),
                     .seat = rbk_first_seat(game->info, side),
                     .game = game,
                     .actions = calloc((size_t)game->info->actions.count + 1, sizeof(int32_t))};
    if (writer.actions)
        match_names(&writer);
    rbk_status status = writer.actions ? transcribe(&writer, reader, side, error) : rbk_fail_memory(error);
    free(writer.actions);
    rbk_game_close(game);
    return status;
}

static int by_key(const void *first, const void *second) {
    const doorway *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->moment - b->moment;
}

static rbk_status index_doorways(library *self, rbk_error *error) {
    doorway *doors = RBK_ITEMS(self->doorways, doorway);
    int32_t count = RBK_LENGTH(self->doorways, doorway);
    RBK_TRY(rbk_buffer_check(&self->doorways, error));
    if (count == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the recordings hold no play to clone");
    qsort(doors, (size_t)count, sizeof *doors, by_key);
    for (int32_t i = 0; i < count; i++)
        rbk_buffer_add(&self->behind_doors, &RBK_ITEMS(self->moments, moment)[doors[i].moment].seen, sizeof(situation));
    return rbk_buffer_check(&self->behind_doors, error);
}

rbk_status library_load(library *self, rbk_names paths, int32_t side, rbk_error *error) {
    rbk_arena arena = {0};
    rbk_names files = {0};
    rbk_status status = rbk_recordings_find(paths, &arena, &files, error);
    for (int32_t i = 0; status == RBK_OK && i < files.count; i++) {
        rbk_reader *reader = NULL;
        status = rbk_reader_open(files.items[i], &reader, error);
        if (status == RBK_OK && add_recording(self, reader, side, error) != RBK_OK)
            status = rbk_error_at(error, "%s", files.items[i]);
        rbk_reader_close(reader);
    }
    rbk_arena_free(&arena);
    return status == RBK_OK ? index_doorways(self, error) : status;
}

void library_free(library *self) {
    rbk_buffer_free(&self->moments);
    rbk_buffer_free(&self->doorways);
    rbk_buffer_free(&self->behind_doors);
}

/* The first doorway whose key is at least this. */
static int32_t first_from(const library *self, uint64_t key) {
    int32_t low = 0, high = RBK_LENGTH(self->doorways, doorway);
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (RBK_ITEMS(self->doorways, doorway)[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t library_search(const library *self, const situation *now, bool fresh, rbk_random *random) {
    int32_t first = 0, end = 0;
    for (int32_t with_news = fresh; with_news >= 0 && first == end; with_news--) {
        uint64_t key = situation_key(&self->shape, now, with_news);
        first = first_from(self, key);
        end = first_from(self, key + 1);
    }
    if (first == end) { /* the player was never in such a spot */
        first = 0;
        end = RBK_LENGTH(self->doorways, doorway);
    }
    const situation *known = RBK_ITEMS(self->behind_doors, situation);
    int32_t stride = (end - first - 1) / MOST_SEARCHED + 1, best = first, least = INT32_MAX;
    uint32_t chance = (uint32_t)rbk_random_next(random);
    for (int32_t i = first + rbk_random_below(random, stride); i < end; i += stride) {
        chance = chance * 1664525U + 1013904223U;
        int32_t gap = situation_gap(&self->shape, now, &known[i]) + (int32_t)(chance >> 24 & NEAR_TIE);
        if (gap < least) {
            least = gap;
            best = i;
        }
    }
    return RBK_ITEMS(self->doorways, doorway)[best].moment;
}
