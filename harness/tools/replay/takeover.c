#include "tools/replay/takeover.h"

#include "session/session_private.h"
#include "tools/replay/recorded_instance.h"

#include <stdio.h>

enum { LONGEST_EXCHANGE = 5 }; /* seconds */

/* What the player did on one frame. */
typedef struct player_frame {
    rbk_input input;
    bool starts_action;
    bool resumes; /* there is a gap before it */
} player_frame;

typedef struct takeover {
    const loaded_recording *recording;
    rbk_agent *agent;
    rbk_session *session;
    recorded_instance along;
    int32_t player;    /* the side, which is the seat too */
    rbk_buffer frames; /* of player_frame: one for each frame that is held */
    rbk_buffer checkpoint;
    int32_t worst;
    rbk_buffer *exchanges; /* or NULL */
    const char *path;      /* unless NULL, where to record the one exchange that is played... */
    int32_t only_frame;    /* ...which starts on this frame */
    rbk_writer *writer;
} takeover;

/* How an exchange stands. */
typedef struct exchange {
    bool player_done;     /* their inputs no longer answer this fight */
    bool player_resolved; /* their action has had its result */
    bool answering;       /* the AI has started an action since */
    bool over;
} exchange;

const char *takeover_lack(const rbk_game *game, const rbk_agent *agent) {
    if (!rbk_game_is_playable(game))
        return "the game's rules, which this build lacks";
    if (!game->api->score || rbk_seat_count(game->info) != RBK_SIDES)
        return "a game of two seats that has `score`";
    if (!rbk_game_can_save(game))
        return "a game whose instances have `save` and `load`";
    if (rbk_cpu_level(agent) > 0)
        return "an agent that can join a fight under way, as the game's own AI can't";
    if (!agent->api.act)
        return "an agent that has `act`";
    bool can_rewind = !agent->api.create || (agent->api.save && agent->api.load);
    return can_rewind ? NULL : "an agent that has `save` and `load`";
}

/* The AI gets one answer: against a player who has stopped pressing buttons, more would be free hits. */
static void follow_events(exchange *now, const rbk_frame *frame, int32_t player) {
    for (const rbk_event *event = frame->events; event < frame->events + frame->event_count; event++) {
        if (event->kind == RBK_EVENT_ROUND_END || event->kind == RBK_EVENT_MATCH_END) {
            now->over = true;
        } else if (event->actor == player) {
            now->player_resolved |= event->kind == RBK_EVENT_RESULT;
        } else if (event->kind == RBK_EVENT_ACTION) {
            now->answering = now->player_resolved;
        } else {
            now->player_done |= event->result == RBK_RESULT_HIT || event->result == RBK_RESULT_CLASHED;
            now->over |= now->answering;
        }
    }
}

/* `start` counts among the frames that are held. */
static rbk_status play_exchange(takeover *self, int32_t start, takeover_score *score, rbk_error *error) {
    const rbk_game *game = self->recording->game;
    const rbk_frame *frame = rbk_session_frame(self->session);
    const player_frame *frames = RBK_ITEMS(self->frames, player_frame);
    int32_t ai = !self->player, before = game->api->score(game->rules, frame->state, ai);
    int32_t first_frame = frame->number + 1;
    uint64_t digest = 0;
    exchange now = {0};
    for (int32_t at = start; !now.over && at <= start + LONGEST_EXCHANGE * game->info->frame_rate; at++) {
        now.player_done |= at >= RBK_LENGTH(self->frames, player_frame) ||
                           (at > start && (frames[at].starts_action || frames[at].resumes));
        rbk_input given[RBK_SIDES] = {0, 0};
        given[self->player] = now.player_done ? 0 : frames[at].input;
        RBK_TRY(rbk_session_step(self->session, given, error));
        score->digest = digest_add(score->digest, frame->inputs[ai]);
        digest = digest_add(digest, frame->inputs[ai]);
        if (self->writer)
            RBK_TRY(rbk_writer_add(self->writer, frame, error));
        follow_events(&now, frame, self->player);
        now.over |= exchange_is_over(game, frame);
    }
    int32_t gained = game->api->score(game->rules, frame->state, ai) - before;
    if (score->exchanges++ == 0 || gained < self->worst) {
        self->worst = gained;
        score->worst_frame = first_frame;
    }
    score->advantage += gained;
    if (self->exchanges)
        rbk_buffer_add(self->exchanges, &(takeover_exchange){first_frame, gained, digest}, sizeof(takeover_exchange));
    return RBK_OK;
}

static rbk_status take_over(takeover *self, int32_t start, takeover_score *score, rbk_error *error) {
    RBK_TRY(rbk_session_checkpoint(self->session, &self->checkpoint, error));
    rbk_session_drive(self->session, !self->player, true);
    RBK_TRY(play_exchange(self, start, score, error));
    rbk_session_drive(self->session, !self->player, false);
    return rbk_session_rewind(self->session, rbk_buffer_bytes(&self->checkpoint), error);
}

static rbk_status read_frames(takeover *self, rbk_error *error) {
    rbk_reader *reader = self->recording->reader;
    for (const rbk_stored_frame *stored = rbk_reader_seek(reader, 1); stored; stored = rbk_reader_next(reader)) {
        player_frame next = {stored->frame.inputs[self->player], false, stored->resumes};
        for (int32_t i = 0; i < stored->frame.event_count; i++)
            next.starts_action |=
                stored->frame.events[i].kind == RBK_EVENT_ACTION && stored->frame.events[i].actor == self->player;
        rbk_buffer_add(&self->frames, &next, sizeof next);
    }
    return rbk_buffer_check(&self->frames, error);
}

static rbk_status take_over_each(takeover *self, takeover_score *score, rbk_error *error) {
    rbk_reader *reader = self->recording->reader;
    const rbk_stored_frame *stored = rbk_reader_seek(reader, 1);
    for (int32_t at = 0; stored && at < RBK_LENGTH(self->frames, player_frame);
         at++, stored = rbk_reader_next(reader)) {
        if (stored->resumes)
            RBK_TRY(rbk_session_jump(self->session, stored->frame.number - 1, stored->before, error));
        RBK_TRY(recorded_instance_prepare(&self->along, stored, error));
        if (RBK_ITEMS(self->frames, player_frame)[at].starts_action && !self->along.is_lost)
            RBK_TRY(take_over(self, at, score, error));
        RBK_TRY(recorded_instance_step(&self->along, &stored->frame, error));
        RBK_TRY(rbk_session_follow(self->session, &stored->frame, error));
    }
    return RBK_OK;
}

static rbk_status open_writer(takeover *self, const int32_t *start, rbk_error *error) {
    char from[32];
    snprintf(from, sizeof from, "from frame %d", self->only_frame);
    rbk_option tags[] = {{"takeover", from}, {"source", self->recording->path}};
    rbk_header header = *self->recording->header;
    header.lean = false;
    header.tags = (rbk_options){tags, RBK_COUNT(tags)};
    header.sides[self->player] = side_with_given_inputs(header.sides[self->player]);
    header.sides[!self->player] =
        (rbk_side){.agent = self->agent->spec, .release = self->agent->api.release, .memory = self->agent->memory};
    return rbk_writer_open(&(rbk_writer_config){.path = self->path}, &header, start, &self->writer, error);
}

/* The frame is the recorded one, but the predictions and thoughts are the watching AI's. */
static rbk_status record_watched(takeover *self, const rbk_frame *recorded, rbk_error *error) {
    RBK_TRY(rbk_session_follow(self->session, recorded, error));
    rbk_frame frame = *rbk_session_frame(self->session);
    frame.inputs = recorded->inputs;
    RBK_TRY(recorded_instance_step(&self->along, recorded, error));
    frame.state = recorded_instance_state(&self->along, recorded->state);
    return rbk_writer_add(self->writer, &frame, error);
}

static bool is_unbroken_until(const takeover *self, int32_t frame) {
    for (int32_t at = 1; at < frame && at < RBK_LENGTH(self->frames, player_frame); at++)
        if (RBK_ITEMS(self->frames, player_frame)[at].resumes)
            return false;
    return frame <= RBK_LENGTH(self->frames, player_frame);
}

static rbk_status record_one(takeover *self, takeover_score *score, rbk_error *error) {
    rbk_reader *reader = self->recording->reader;
    const rbk_stored_frame *stored = rbk_reader_seek(reader, 1);
    if (!stored || follows_gap(stored) || !is_unbroken_until(self, self->only_frame))
        return rbk_fail(error, RBK_ERROR_FORMAT, "it has a gap before frame %d", self->only_frame);
    RBK_TRY(rbk_session_jump(self->session, 0, stored->before, error));
    RBK_TRY(open_writer(self, recorded_instance_state(&self->along, stored->before), error));
    for (; stored && stored->frame.number < self->only_frame; stored = rbk_reader_next(reader))
        RBK_TRY(record_watched(self, &stored->frame, error));

    rbk_session_drive(self->session, !self->player, true);
    RBK_TRY(play_exchange(self, self->only_frame - 1, score, error));
    return rbk_writer_finish(self->writer, (rbk_options){0}, NULL, error);
}

static rbk_status run(takeover *self, uint64_t seed, takeover_score *score, rbk_error *error) {
    const char *lack = takeover_lack(self->recording->game, self->agent);
    if (lack)
        return rbk_fail(error, RBK_ERROR_USAGE, "takeover needs %s", lack);
    bool has_run = self->frames.size > 0;
    if (!has_run)
        RBK_TRY(read_frames(self, error));
    /* Each fight gets its own stream, or the luck of many recordings would add up in place of cancelling. */
    seed = rbk_random_stream(seed, rbk_reader_ending(self->recording->reader)->hash).state >> 1;
    rbk_session_config config = {
        .game = self->recording->game, .seed = seed, .watching = {true, true}, .keep_thoughts = self->path != NULL};
    config.agents[!self->player] = self->agent;
    rbk_instance_start start = {.seed = self->recording->header->seed};
    RBK_TRY(rbk_session_create_replay(&config, &start, &self->session, error));
    self->session->follows_checked_states = has_run;
    RBK_TRY(recorded_instance_begin(&self->along, self->recording, rbk_session_instance(self->session), error));
    return self->path ? record_one(self, score, error) : take_over_each(self, score, error);
}

/* It leaves the frames and the agent for another seed. */
static rbk_status run_seed(takeover *self, uint64_t seed, takeover_score *score, rbk_error *error) {
    *score = (takeover_score){0};
    rbk_status status = run(self, seed, score, error);
    recorded_instance_end(&self->along);
    rbk_session_destroy(self->session);
    self->along = (recorded_instance){0};
    self->session = NULL;
    return status == RBK_OK ? RBK_OK : rbk_error_at(error, "%s", self->recording->path);
}

static rbk_status run_seeds(takeover self, const rbk_agent_spec *ai, uint64_t first_seed, int32_t seeds,
                            takeover_score *scores, rbk_error *error) {
    rbk_status status = rbk_agent_spec_open(ai, self.recording->game, &self.agent, error);
    for (int32_t i = 0; status == RBK_OK && i < seeds; i++)
        status = run_seed(&self, first_seed + (uint64_t)i, &scores[i], error);
    rbk_writer_close(self.writer);
    rbk_agent_close(self.agent);
    rbk_buffer_free(&self.frames);
    rbk_buffer_free(&self.checkpoint);
    return status;
}

static rbk_status open_and_run(takeover self, const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed,
                               takeover_score *score, rbk_error *error) {
    loaded_recording recording = {0};
    self.recording = &recording;
    self.player = entry->side;
    rbk_status status = recording_load_to_reread(&recording, entry->path, entry->offered, error);
    if (status == RBK_OK)
        status = run_seeds(self, ai, seed, 1, score, error);
    recording_unload(&recording);
    return status;
}

rbk_status takeover_recording(const rbk_agent_spec *ai, const loaded_recording *recording, int32_t player,
                              uint64_t first_seed, int32_t seeds, takeover_score *scores, rbk_error *error) {
    return run_seeds((takeover){.recording = recording, .player = player}, ai, first_seed, seeds, scores, error);
}

rbk_status takeover_list(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, rbk_buffer *exchanges,
                         rbk_error *error) {
    RBK_TRY(open_and_run((takeover){.exchanges = exchanges}, ai, entry, seed, &(takeover_score){0}, error));
    return rbk_buffer_check(exchanges, error);
}

rbk_status takeover_record(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, int32_t frame,
                           const char *path, rbk_error *error) {
    return open_and_run((takeover){.path = path, .only_frame = frame}, ai, entry, seed, &(takeover_score){0}, error);
}

rbk_status takeover_run(const rbk_agent_spec *ai, corpus recordings, uint64_t seed, rbk_arena *arena,
                        takeover_result *result, rbk_error *error) {
    *result = (takeover_result){.players = RBK_NEW(arena, takeover_player, recordings.count)};
    RBK_TRY(rbk_arena_check(arena, error));
    for (int32_t first = 0, end = 0; first < recordings.count; first = end) {
        end = corpus_player_end(&recordings, first);
        takeover_player *player = &result->players[result->player_count++];
        player->name = recordings.entries[first].player;
        for (int32_t i = first; i < end; i++) {
            takeover_score score = {0};
            RBK_TRY(open_and_run((takeover){0}, ai, &recordings.entries[i], seed, &score, error));
            player->advantage += score.advantage;
            player->exchanges += score.exchanges;
        }
        tally_add(&result->advantage, player->advantage, player->exchanges);
    }
    return RBK_OK;
}
