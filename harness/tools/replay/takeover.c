#include "tools/replay/takeover.h"

enum { LONGEST_EXCHANGE = 5 }; /* seconds */

/* What the player did on one frame. */
typedef struct player_frame {
    rbk_input input;
    bool starts_action;
    bool resumes; /* there is a gap before it */
} player_frame;

typedef struct takeover {
    loaded_recording recording;
    rbk_agent *agent;
    rbk_session *session;
    int32_t player;    /* the side, which is the seat too */
    rbk_buffer frames; /* of player_frame: one for each frame that is held */
    rbk_buffer checkpoint;
    int32_t worst;
} takeover;

/* How an exchange stands. */
typedef struct exchange {
    bool player_done;     /* their inputs no longer answer this fight */
    bool player_resolved; /* their action has had its result */
    bool answering;       /* the AI has started an action since */
    bool over;
} exchange;

const char *takeover_lack(const rbk_game *game, const rbk_agent *agent) {
    if (!game->api->step)
        return "the game's rules, which this build lacks";
    if (!game->api->score || rbk_seat_count(game->info) != RBK_SIDES)
        return "a game of two seats that has `score`";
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
    const rbk_game *game = self->recording.game;
    const rbk_frame *frame = rbk_session_frame(self->session);
    const player_frame *frames = RBK_ITEMS(self->frames, player_frame);
    int32_t ai = !self->player, before = game->api->score(game->rules, frame->state, ai);
    int32_t first_frame = frame->number + 1;
    exchange now = {0};
    for (int32_t at = start; !now.over && at <= start + LONGEST_EXCHANGE * game->info->frame_rate; at++) {
        now.player_done |= at >= RBK_LENGTH(self->frames, player_frame) ||
                           (at > start && (frames[at].starts_action || frames[at].resumes));
        rbk_input given[RBK_SIDES] = {0, 0};
        given[self->player] = now.player_done ? 0 : frames[at].input;
        RBK_TRY(rbk_session_step(self->session, given, error));
        score->digest = digest_add(score->digest, frame->inputs[ai]);
        follow_events(&now, frame, self->player);
        now.over |= exchange_is_over(game, frame);
    }
    int32_t gained = game->api->score(game->rules, frame->state, ai) - before;
    if (score->exchanges++ == 0 || gained < self->worst) {
        self->worst = gained;
        score->worst_frame = first_frame;
    }
    score->advantage += gained;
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
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(self->recording.reader));) {
        player_frame next = {stored->frame.inputs[self->player], false, stored->resumes};
        for (int32_t i = 0; i < stored->frame.event_count; i++)
            next.starts_action |=
                stored->frame.events[i].kind == RBK_EVENT_ACTION && stored->frame.events[i].actor == self->player;
        rbk_buffer_add(&self->frames, &next, sizeof next);
    }
    return rbk_buffer_check(&self->frames, error);
}

static rbk_status run(takeover *self, uint64_t seed, takeover_score *score, rbk_error *error) {
    const char *lack = takeover_lack(self->recording.game, self->agent);
    if (lack)
        return rbk_fail(error, RBK_ERROR_USAGE, "takeover needs %s", lack);
    RBK_TRY(read_frames(self, error));
    /* Each fight gets its own stream, or the luck of many recordings would add up in place of cancelling. */
    seed = rbk_random_stream(seed, rbk_reader_ending(self->recording.reader)->hash).state >> 1;
    rbk_session_config config = {.game = self->recording.game, .seed = seed, .watching = {true, true}};
    config.agents[!self->player] = self->agent;
    RBK_TRY(rbk_session_create(&config, &self->session, error));
    rbk_reader *reader = self->recording.reader;
    const rbk_stored_frame *stored = rbk_reader_seek(reader, 1);
    for (int32_t at = 0; stored && at < RBK_LENGTH(self->frames, player_frame);
         at++, stored = rbk_reader_next(reader)) {
        if (stored->resumes)
            RBK_TRY(rbk_session_jump(self->session, stored->frame.number - 1, stored->before, error));
        if (RBK_ITEMS(self->frames, player_frame)[at].starts_action)
            RBK_TRY(take_over(self, at, score, error));
        RBK_TRY(rbk_session_follow(self->session, &stored->frame, error));
    }
    return RBK_OK;
}

rbk_status takeover_recording(const rbk_agent_spec *ai, const corpus_entry *entry, uint64_t seed, takeover_score *score,
                              rbk_error *error) {
    takeover self = {.player = entry->side};
    *score = (takeover_score){0};
    rbk_status status = recording_load(&self.recording, entry->path, entry->offered, true, error);
    if (status == RBK_OK)
        status = rbk_agent_spec_open(ai, self.recording.game, &self.agent, error);
    if (status == RBK_OK && run(&self, seed, score, error) != RBK_OK)
        status = rbk_error_at(error, "%s", entry->path);
    rbk_session_destroy(self.session);
    rbk_agent_close(self.agent);
    recording_unload(&self.recording);
    rbk_buffer_free(&self.frames);
    rbk_buffer_free(&self.checkpoint);
    return status;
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
            takeover_score score;
            RBK_TRY(takeover_recording(ai, &recordings.entries[i], seed, &score, error));
            player->advantage += score.advantage;
            player->exchanges += score.exchanges;
        }
        tally_add(&result->advantage, player->advantage, player->exchanges);
    }
    return RBK_OK;
}
