#include "ghost/library.h"

#include <runback/fixed.h>
#include <runback/recording.h>

#include <stdlib.h>
#include <string.h>

enum {
    ENTRY_PERIOD = 4,     /* frames between entry points while nothing happens */
    MOST_SEARCHED = 1024, /* entry points */
    NEAR_TIE = 63         /* a mask: the most that chance adds to a gap */
};

/* An agent that watches the recorded player's side, and so perceives what the player did. */
typedef struct collector {
    library *into;
    layout shape; /* for the recording's own fields */
    recent_events recent;
    int32_t seat, frame;
    uint32_t key;
    const rbk_frame *recorded; /* the frame being written down */
    rbk_input input_before;
    const rbk_game *game;
    int32_t *actions; /* today's for each recorded one, or RBK_NOBODY */
    int32_t buttons[RBK_MAX_BUTTONS];
} collector;

static rbk_status add_notice(void *agent, const rbk_notice *notice, rbk_error *error) {
    (void)error;
    collector *self = agent;
    if (notice->seat == self->seat)
        recent_events_add(&self->recent, notice, self->frame, self->actions);
    return RBK_OK;
}

static int32_t delay_of(const void *agent) {
    return ((const collector *)agent)->into->delay;
}

static rbk_input buttons_for(const rbk_game *game, int32_t seat, int32_t action) {
    return game->api->perform && seat < rbk_seat_count(game->info) ? game->api->perform(game->rules, seat, action) : 0;
}

static rbk_input translated(const collector *self, rbk_input input) {
    rbk_input today = 0;
    for (int32_t i = 0; i < self->game->info->buttons.count; i++)
        today |= (uint32_t)input >> i & 1 && self->buttons[i] != RBK_NOBODY ? 1 << self->buttons[i] : 0;
    return today;
}

/* Actions are matched by name; one that has been renamed is known by its buttons. */
static void match_names(collector *self) {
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
static rbk_input input_of(const collector *self, const rbk_frame *frame) {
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

static void end_run(rbk_buffer *moments) {
    if (moments->size > 0)
        RBK_ITEMS(*moments, moment)[RBK_LENGTH(*moments, moment) - 1].last = true;
}

static rbk_status add_moment(void *agent, const rbk_view *view, rbk_error *error) {
    collector *self = agent;
    if (view->seat != self->seat && view->frame <= self->frame + 1)
        return RBK_OK;
    if (view->seat != self->seat) { /* in a crowd, it follows one seat for as long as that is active */
        end_run(&self->into->moments);
        self->seat = view->seat;
        self->recent = (recent_events){0};
    }
    moment now = {.seen = situation_of(&self->shape, view->observation, &self->recent, view->frame),
                  .input = input_of(self, self->recorded)};
    bool fresh = self->recent.news_frame == view->frame - 1;
    uint32_t key = situation_key(&self->shape, &now.seen, false);
    if (fresh || key != self->key || now.input != self->input_before || view->frame % ENTRY_PERIOD == 0)
        rbk_buffer_add(
            &self->into->entry_points,
            &(entry_point){situation_key(&self->shape, &now.seen, fresh), RBK_LENGTH(self->into->moments, moment)},
            sizeof(entry_point));
    self->key = key;
    self->input_before = now.input;
    self->frame = view->frame;
    rbk_buffer_add(&self->into->moments, &now, sizeof now);
    return rbk_buffer_check(&self->into->moments, error);
}

static rbk_status collect(collector *self, rbk_reader *reader, int32_t side, rbk_error *error) {
    rbk_agent watcher = {
        .spec = "ghost", .api = {.observe = add_moment, .notice = add_notice, .delay = delay_of}, .shared = self};
    rbk_session_config config = {.game = self->game, .seed = rbk_reader_header(reader)->seed, .watching = {true, true}};
    config.agents[side] = &watcher;
    rbk_session *session = NULL;
    RBK_TRY(rbk_session_create(&config, &session, error));
    rbk_reader_simulate(reader, self->game);
    rbk_buffer *moments = &self->into->moments;
    rbk_status status = RBK_OK;
    for (const rbk_stored_frame *stored; status == RBK_OK && (stored = rbk_reader_next(reader));) {
        if (stored->resumes)
            end_run(moments);
        self->recorded = &stored->frame;
        status = rbk_session_follow(session, &stored->frame, error);
    }
    end_run(moments);
    rbk_session_destroy(session);
    return status;
}

static rbk_status add_recording(library *self, rbk_reader *reader, int32_t side, rbk_error *error) {
    const rbk_header *header = rbk_reader_header(reader);
    const rbk_game *encounter = self->game->info->encounter;
    if (strcmp(header->game, self->game->api->name) != 0 &&
        !(encounter && strcmp(header->game, encounter->api->name) == 0))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "it is a recording of the game '%s', not of '%s'; choose that with --game", header->game,
                        self->game->api->name);
    rbk_game *game = NULL;
    RBK_TRY(rbk_header_open_game(header, self->game->api, &game, error));
    side = rbk_header_player_side(header, side);
    collector writer = {.into = self,
                        .shape = layout_for(self->game->info->observation, game->info->observation),
                        .seat = rbk_first_seat(game->info, side),
                        .game = game,
                        .actions = calloc((size_t)game->info->actions.count + 1, sizeof(int32_t))};
    if (writer.actions)
        match_names(&writer);
    rbk_status status = writer.actions ? collect(&writer, reader, side, error) : rbk_fail_memory(error);
    free(writer.actions);
    rbk_game_close(game);
    return status;
}

static uint64_t place_of(const library *self, uint64_t key, const situation *seen) {
    return key << 32 | (uint32_t)(seen->numbers[self->axis] - INT16_MIN);
}

static int by_place(const void *first, const void *second) {
    const entry_point *a = first, *b = second;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place) : a->moment - b->moment;
}

/* The number that differs most between moments far apart in time. */
static int32_t widest_axis(const library *self) {
    const moment *moments = RBK_ITEMS(self->moments, moment);
    int32_t half = RBK_LENGTH(self->moments, moment) / 2, widest = 0;
    int64_t spreads[SITUATION_SLOTS] = {0};
    for (int32_t i = 0; i < half; i++)
        for (int32_t slot = 0; slot < SITUATION_SLOTS; slot++)
            spreads[slot] += rbk_abs(moments[i].seen.numbers[slot] - moments[i + half].seen.numbers[slot]);
    for (int32_t slot = 0; slot < SITUATION_SLOTS; slot++)
        widest = spreads[slot] > spreads[widest] ? slot : widest;
    return widest;
}

static rbk_status index_entry_points(library *self, rbk_error *error) {
    entry_point *entries = RBK_ITEMS(self->entry_points, entry_point);
    int32_t count = RBK_LENGTH(self->entry_points, entry_point);
    RBK_TRY(rbk_buffer_check(&self->entry_points, error));
    if (count == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the recordings hold no play to clone");
    self->axis = widest_axis(self);
    for (int32_t i = 0; i < count; i++)
        entries[i].place = place_of(self, entries[i].place, &RBK_ITEMS(self->moments, moment)[entries[i].moment].seen);
    qsort(entries, (size_t)count, sizeof *entries, by_place);
    for (int32_t i = 0; i < count; i++)
        rbk_buffer_add(&self->entry_situations, &RBK_ITEMS(self->moments, moment)[entries[i].moment].seen,
                       sizeof(situation));
    return rbk_buffer_check(&self->entry_situations, error);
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
    return status == RBK_OK ? index_entry_points(self, error) : status;
}

void library_free(library *self) {
    rbk_buffer_free(&self->moments);
    rbk_buffer_free(&self->entry_points);
    rbk_buffer_free(&self->entry_situations);
}

/* The first entry point that doesn't come before this place. */
static int32_t first_from(const library *self, uint64_t place) {
    int32_t low = 0, high = RBK_LENGTH(self->entry_points, entry_point);
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (RBK_ITEMS(self->entry_points, entry_point)[middle].place < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct search {
    const library *in;
    const situation *now;
    uint32_t chance;
    int32_t best, least; /* an entry point, and its gap */
} search;

static void weigh(search *self, int32_t entry) {
    self->chance = self->chance * 1664525U + 1013904223U;
    int32_t gap = situation_gap(&self->in->shape, self->now, &RBK_ITEMS(self->in->entry_situations, situation)[entry]) +
                  (int32_t)(self->chance >> 24 & NEAR_TIE);
    if (gap < self->least) {
        self->least = gap;
        self->best = entry;
    }
}

/* Whether the entry point has this key, and is near enough on the axis alone to beat the best so far. */
static bool in_range(const search *self, int32_t entry, uint64_t place) {
    if (entry < 0 || entry >= RBK_LENGTH(self->in->entry_points, entry_point))
        return false;
    uint64_t other = RBK_ITEMS(self->in->entry_points, entry_point)[entry].place;
    return other >> 32 == place >> 32 && (other > place ? other - place : place - other) < (uint64_t)self->least;
}

static void search_outward(search *self, uint64_t place) {
    int32_t above = first_from(self->in, place), below = above - 1;
    for (bool more = true; more && above - below < MOST_SEARCHED;) {
        bool up = in_range(self, above, place), down = in_range(self, below, place);
        if (up)
            weigh(self, above++);
        if (down)
            weigh(self, below--);
        more = up || down;
    }
}

int32_t library_search(const library *self, const situation *now, bool fresh, rbk_random *random) {
    search nearest = {self, now, (uint32_t)rbk_random_next(random), RBK_NOBODY, INT32_MAX};
    for (int32_t with_news = fresh; with_news >= 0 && nearest.best == RBK_NOBODY; with_news--)
        search_outward(&nearest, place_of(self, situation_key(&self->shape, now, with_news), now));
    int32_t count = RBK_LENGTH(self->entry_points, entry_point), stride = count / MOST_SEARCHED + 1;
    if (nearest.best == RBK_NOBODY) /* the player was never in such a spot, so sample them all */
        for (int32_t entry = rbk_random_below(random, rbk_min(stride, count)); entry < count; entry += stride)
            weigh(&nearest, entry);
    return RBK_ITEMS(self->entry_points, entry_point)[nearest.best].moment;
}
