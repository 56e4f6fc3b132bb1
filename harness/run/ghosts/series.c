#include "run/ghosts/series.h"

#include "platform/threads.h"

typedef struct playing {
    const tournament_rules *rules;
    ghost_series *series;
    int32_t count;
    int64_t *first_sessions; /* of each series, and then the total */
    int64_t done;
} playing;

/* An agent that stays open for as long as the same one is asked for. */
typedef struct kept_agent {
    const rbk_agent_spec *spec;
    const rbk_game *game;
    rbk_agent *agent;
} kept_agent;

typedef struct worker {
    playing *all;
    kept_agent ai, ghost;
    const corpus_entry *memory_of;
    rbk_reader *memory_reader; /* of that recording */
    rbk_buffer attacks;        /* of rbk_event: the ghost's, in the last session */
} worker;

bool match_result_add(match_result *match, const rbk_game_info *info, const rbk_frame *frame, int32_t side) {
    bool has_ended = false;
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        if (event->kind == RBK_EVENT_ACTION || event->kind == RBK_EVENT_RESULT) {
            int64_t amount = event->amount;
            match->balance += rbk_seat_side(info, event->actor) == side ? amount : -amount;
            match->damage += amount < 0 ? -amount : amount;
        } else if (event->kind == RBK_EVENT_MATCH_END) {
            match->points = event->actor == RBK_NOBODY ? WIN_POINTS / 2 : WIN_POINTS * (event->actor == side);
            has_ended = true;
        }
    }
    return has_ended;
}

static int32_t sessions_per_seed(const ghost_series *series) {
    return series->side == RBK_NOBODY ? RBK_SIDES : 1;
}

ghost_sample ghost_series_sample(const ghost_series *played, int32_t player) {
    return (ghost_sample){player, played->results, played->seeds, sessions_per_seed(played) * played->matches};
}

static int32_t series_of(const playing *all, int64_t session) {
    int32_t low = 0, high = all->count;
    while (high - low > 1) {
        int32_t middle = low + (high - low) / 2;
        *(all->first_sessions[middle] <= session ? &low : &high) = middle;
    }
    return low;
}

static rbk_status keep_open(kept_agent *kept, const rbk_agent_spec *spec, const rbk_game *game, rbk_error *error) {
    if (kept->agent && kept->spec == spec && kept->game == game)
        return RBK_OK;
    rbk_agent_close(kept->agent);
    *kept = (kept_agent){spec, game, NULL};
    return rbk_agent_spec_open(spec, game, &kept->agent, error);
}

/* Memories can be large, so each is read when it is wanted. */
static rbk_status read_memory(worker *self, const corpus_entry *entry, rbk_bytes *memory, rbk_error *error) {
    if (self->memory_of != entry) {
        rbk_reader_close(self->memory_reader);
        self->memory_reader = NULL;
        self->memory_of = NULL;
        RBK_TRY(rbk_reader_open(entry->path, &self->memory_reader, error));
        self->memory_of = entry;
    }
    *memory = rbk_reader_header(self->memory_reader)->sides[!entry->side].memory;
    return RBK_OK;
}

static void keep_attacks(worker *self, const rbk_game_info *info, const rbk_frame *frame, int32_t side) {
    for (int32_t i = 0; i < frame->event_count; i++)
        if (is_attack_by(info, &frame->events[i], side))
            rbk_buffer_add(&self->attacks, &frame->events[i], sizeof(rbk_event));
}

static rbk_status play_matches(worker *self, const ghost_series *series, rbk_session *session, int32_t ghost_side,
                               match_result *results, rbk_error *error) {
    const rbk_frame *frame = rbk_session_frame(session);
    for (int32_t match = 0; match < series->matches;) {
        RBK_TRY(rbk_session_step(session, NULL, error));
        if (frame->event_count == 0)
            continue;
        if (series->attacks)
            keep_attacks(self, series->game->info, frame, ghost_side);
        match += match_result_add(&results[match], series->game->info, frame, !ghost_side);
    }
    return rbk_buffer_check(&self->attacks, error);
}

static rbk_status play_session(void *user, int64_t number, rbk_error *error) {
    worker *self = user;
    int32_t index = series_of(self->all, number);
    const ghost_series *series = &self->all->series[index];
    int64_t place = number - self->all->first_sessions[index];
    RBK_TRY(keep_open(&self->ai, series->ai, series->game, error));
    RBK_TRY(keep_open(&self->ghost, series->ghost, series->game, error));

    int32_t ghost_side = series->side == RBK_NOBODY ? (int32_t)(place % RBK_SIDES) : series->side;
    rbk_session_config setup = {.game = series->game,
                                .seed = series->first_seed + (uint64_t)(place / sessions_per_seed(series))};
    setup.agents[ghost_side] = self->ghost.agent;
    setup.agents[!ghost_side] = self->ai.agent;
    rbk_bytes own_memory = self->ai.agent->memory;
    if (own_memory.size == 0 && series->memory_of)
        RBK_TRY(read_memory(self, series->memory_of, &self->ai.agent->memory, error));

    rbk_session *session = NULL;
    rbk_buffer_cut(&self->attacks, 0);
    rbk_status status = rbk_session_create(&setup, &session, error);
    if (status == RBK_OK)
        status = play_matches(self, series, session, ghost_side, series->results + place * series->matches, error);
    if (status == RBK_OK)
        status = rbk_session_check_game(session, error);
    rbk_session_destroy(session);
    self->ai.agent->memory = own_memory;
    return status;
}

static void gather_session(void *user, int64_t number) {
    const worker *self = user;
    playing *all = self->all;
    const ghost_series *series = &all->series[series_of(all, number)];
    for (int32_t i = 0; i < RBK_LENGTH(self->attacks, rbk_event); i++)
        attack_mix_add(series->attacks, series->game->info, &RBK_ITEMS(self->attacks, rbk_event)[i]);
    if (all->rules->progress)
        all->rules->progress(all->rules->progress_user, ++all->done, all->first_sessions[all->count]);
}

static rbk_status play_all(playing *all, rbk_arena *arena, rbk_error *error) {
    int32_t jobs = all->rules->jobs;
    worker *workers = RBK_NEW(arena, worker, jobs);
    void **pointers = RBK_NEW(arena, void *, jobs);
    if (!workers || !pointers)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < jobs; i++) {
        workers[i].all = all;
        pointers[i] = &workers[i];
    }

    int64_t reached = 0;
    rbk_batch batch = {.workers = pointers,
                       .worker_count = jobs,
                       .end = all->first_sessions[all->count],
                       .task = play_session,
                       .gather = gather_session};
    rbk_status status = rbk_batch_run(&batch, &reached, error);
    for (int32_t i = 0; i < jobs; i++) {
        rbk_agent_close(workers[i].ai.agent);
        rbk_agent_close(workers[i].ghost.agent);
        rbk_reader_close(workers[i].memory_reader);
        rbk_buffer_free(&workers[i].attacks);
    }
    for (int32_t i = 0; i < all->count; i++) {
        ghost_series *series = &all->series[i];
        int64_t seeds =
            reached > all->first_sessions[i] ? (reached - all->first_sessions[i]) / sessions_per_seed(series) : 0;
        series->finished_seeds = seeds < series->seeds ? (int32_t)seeds : series->seeds;
    }
    if (status == RBK_OK && reached < batch.end)
        return rbk_fail(error, RBK_ERROR_SYSTEM, "interrupted before every ghost had played");
    return status;
}

rbk_status ghost_series_play(const tournament_rules *rules, ghost_series *series, int32_t count, rbk_arena *arena,
                             rbk_error *error) {
    playing all = {rules, series, count, RBK_NEW(arena, int64_t, count + 1), 0};
    if (!all.first_sessions)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < count; i++) {
        int64_t sessions = (int64_t)series[i].seeds * sessions_per_seed(&series[i]);
        all.first_sessions[i + 1] = all.first_sessions[i] + sessions;
        series[i].results = RBK_NEW(arena, match_result, sessions * series[i].matches);
    }
    RBK_TRY(rbk_arena_check(arena, error));
    return play_all(&all, arena, error);
}
