/* `ghost:PATH`: a clone of a recorded player. It finds a recorded situation like the present one, plays what the
 * player did next, and looks again as soon as the fight goes another way. */
#include "built_in_agents.h"
#include "ghost/library.h"
#include "memory_file.h"

#include <runback/fixed.h>

#include <stdlib.h>

enum {
    HUMAN_DELAY = 13, /* frames */
    DRIFT = 200       /* how much wider the gap may grow before it breaks off */
};

/* One seat's place in the recordings. Nothing but numbers, so a snapshot is a copy. */
typedef struct ghost_seat {
    recent_events recent;
    situation now;
    int32_t frame;
    int32_t moment; /* the next to play, or RBK_NOBODY */
    int32_t first_gap;
} ghost_seat;

typedef struct ghost {
    const library *library;
    int32_t first_seat, seat_count;
    rbk_random random;
    ghost_seat seats[];
} ghost;

static rbk_status open_ghost(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    library *made = *shared = calloc(1, sizeof *made);
    if (!made)
        return rbk_fail_memory(error);
    int32_t side = 0;
    *made = (library){.game = config->game,
                      .delay = HUMAN_DELAY,
                      .shape = layout_for(config->game->info->observation, config->game->info->observation)};
    RBK_TRY(rbk_option_number(config->options, "side", 1, RBK_SIDES, &side, error));
    RBK_TRY(rbk_option_number(config->options, "delay", 0, RBK_MAX_DELAY, &made->delay, error));
    rbk_buffer paths = {0};
    rbk_buffer_add(&paths, &config->path, sizeof config->path);
    for (int32_t i = 0; i < config->options.count; i++)
        if (rbk_word_is(config->options.items[i].key, "also"))
            rbk_buffer_add(&paths, &config->options.items[i].value, sizeof(const char *));
    rbk_status status =
        paths.failed ? rbk_fail_memory(error)
                     : library_load(made, (rbk_names){RBK_ITEMS(paths, const char *), RBK_LENGTH(paths, const char *)},
                                    side - 1, error);
    rbk_buffer_free(&paths);
    return status;
}

static void close_ghost(void *shared) {
    library_free(shared);
    free(shared);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    const library *known = shared;
    int32_t seat_count = known->game->info->seats[start->side];
    ghost *self = *created = calloc(1, sizeof *self + (size_t)seat_count * sizeof *self->seats);
    if (!self)
        return rbk_fail_memory(error);
    *self = (ghost){known, rbk_first_seat(known->game->info, start->side), seat_count, start->random};
    for (int32_t i = 0; i < seat_count; i++)
        self->seats[i].moment = RBK_NOBODY;
    return RBK_OK;
}

static rbk_status observe(void *agent, const rbk_view *view, rbk_error *error) {
    (void)error;
    ghost *self = agent;
    ghost_seat *seat = &self->seats[view->seat - self->first_seat];
    seat->frame = view->frame;
    seat->now = situation_of(&self->library->shape, view->observation, &seat->recent, view->frame);
    return RBK_OK;
}

static bool still_fits(const library *known, const ghost_seat *seat, bool fresh) {
    if (seat->moment == RBK_NOBODY || fresh)
        return false;
    const situation *then = &RBK_ITEMS(known->moments, moment)[seat->moment].seen;
    return situation_gap(&known->shape, &seat->now, then) <= seat->first_gap + DRIFT;
}

static rbk_status act(void *agent, int32_t seat_number, rbk_input *input, rbk_error *error) {
    (void)error;
    ghost *self = agent;
    const library *known = self->library;
    const moment *moments = RBK_ITEMS(known->moments, moment);
    ghost_seat *seat = &self->seats[seat_number - self->first_seat];
    bool fresh = seat->recent.news_frame == seat->frame - 1;
    if (!still_fits(known, seat, fresh)) {
        seat->moment = library_search(known, &seat->now, fresh, &self->random);
        seat->first_gap = situation_gap(&known->shape, &seat->now, &moments[seat->moment].seen);
    }
    *input = moments[seat->moment].input;
    seat->moment = moments[seat->moment].last ? RBK_NOBODY : seat->moment + 1;
    return RBK_OK;
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    (void)error;
    ghost *self = agent;
    ghost_seat *seat = &self->seats[told->seat - self->first_seat];
    recent_events_add(&seat->recent, told, seat->frame, NULL);
    return RBK_OK;
}

static size_t plain_size(const ghost *self) {
    return offsetof(ghost, seats) - offsetof(ghost, random) + (size_t)self->seat_count * sizeof *self->seats;
}

static rbk_status save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    return plain_save((const char *)agent + offsetof(ghost, random), plain_size(agent), kind, out, error);
}

static rbk_status load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    return plain_load((char *)agent + offsetof(ghost, random), plain_size(agent), kind, bytes, error);
}

static rbk_status explain(const void *agent, int32_t seat_number, rbk_thoughts *thoughts, rbk_error *error) {
    (void)error;
    const ghost *self = agent;
    const ghost_seat *seat = &self->seats[seat_number - self->first_seat];
    rbk_think(thoughts, "Replaying", "second %d of its recordings",
              rbk_max(seat->moment, 0) / self->library->game->info->frame_rate);
    rbk_think(thoughts, "Likeness", "of the situation")->percent = rbk_clamp(100 - seat->first_gap / 20, 0, 100);
    return RBK_OK;
}

static int32_t delay(const void *shared) {
    return ((const library *)shared)->delay;
}

const rbk_agent_api ghost_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_VERSION,
    .name = "ghost",
    .release = "1",
    .options = "side also delay",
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
