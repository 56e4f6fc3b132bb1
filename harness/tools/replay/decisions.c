#include "tools/replay/replay.h"

#include "run/fight_compare.h"
#include "run/frame_compare.h"
#include "session/cpu_agent.h"

#include <string.h>

/* A frame on which the AI chose otherwise. */
typedef struct input_difference {
    int32_t frame;
    rbk_input recorded, replayed;
    bool had_recorded_thoughts;
    rbk_thoughts thoughts, recorded_thoughts;
} input_difference;

typedef struct playback {
    loaded_recording recording;
    const rbk_agent_spec *ai;
    rbk_agent *agent;
    rbk_session *session;
    int32_t side; /* the AI's */
    fight_comparer comparer;
    int32_t *before;         /* the recorded state of the frame before */
    bool is_state_unlike;    /* on that frame */
    bool replaces_cpu;       /* or the other way round; then the same inputs may give other fields */
    input_difference latest; /* once the file has a difference */
    decisions_file *file;
    rbk_arena *arena;
} playback;

static const rbk_thoughts *copy_thoughts(const rbk_thoughts *thoughts, rbk_arena *arena) {
    rbk_thoughts *copy = thoughts ? RBK_NEW(arena, rbk_thoughts, 1) : NULL;
    if (copy)
        *copy = *thoughts;
    return copy;
}

static const char *describe_input(const playback *self, rbk_input input) {
    rbk_buffer words = {0};
    rbk_input_describe(self->recording.game->info, input, &words);
    const char *text = rbk_arena_print(self->arena, "%s", rbk_buffer_text(&words));
    self->arena->failed |= words.failed;
    rbk_buffer_free(&words);
    return text;
}

static void note_releases(const playback *self, decision_difference *difference) {
    const rbk_side *side = &self->recording.header->sides[self->side];
    const char *release = self->agent->api.release, *name = self->ai->kind->name;
    bool is_same_kind =
        side->agent && strcspn(side->agent, ":") == strlen(name) && strncmp(side->agent, name, strlen(name)) == 0;
    if (!is_same_kind || !release || !side->release || strcmp(release, side->release) == 0)
        return;

    rbk_agent_spec pinned = *self->ai;
    difference->release = rbk_arena_print(self->arena, "%s", release);
    difference->recorded_release = rbk_arena_print(self->arena, "%s", side->release);
    if (self->ai->source == RBK_SOURCE_CATALOG && rbk_agent_spec_pin(&pinned, side->release, self->arena))
        difference->reproducing_ai = pinned.text;
}

static rbk_status note_input(playback *self, const rbk_frame *recorded, int32_t seat, rbk_error *error) {
    input_difference *latest = &self->latest;
    latest->frame = recorded->number;
    latest->recorded = recorded->inputs[seat];
    latest->replayed = rbk_session_frame(self->session)->inputs[seat];
    latest->had_recorded_thoughts = recorded->thoughts[self->side] != NULL;
    if (latest->had_recorded_thoughts)
        latest->recorded_thoughts = *recorded->thoughts[self->side];
    return rbk_session_explain(self->session, self->side, &latest->thoughts, error);
}

/* NULL if memory ran out. */
static const decision_difference *describe_latest(const playback *self) {
    const input_difference *latest = &self->latest;
    decision_difference *difference = RBK_NEW(self->arena, decision_difference, 1);
    if (!difference)
        return NULL;

    *difference = (decision_difference){
        .path = self->recording.path,
        .recorded_ai = rbk_arena_print(self->arena, "%s", side_agent(&self->recording.header->sides[self->side])),
        .frame = latest->frame,
        .recorded_input = describe_input(self, latest->recorded),
        .replayed_input = describe_input(self, latest->replayed),
        .thoughts = copy_thoughts(&latest->thoughts, self->arena),
        .recorded_thoughts =
            copy_thoughts(latest->had_recorded_thoughts ? &latest->recorded_thoughts : NULL, self->arena)};
    note_releases(self, difference);
    return difference;
}

/* In a crowd many seats may differ on one frame. This finds one whose input alone changes the fight, or RBK_NOBODY. */
static int32_t deciding_seat(playback *self, const rbk_frame *recorded) {
    const rbk_input *replayed = rbk_session_frame(self->session)->inputs;
    for (int32_t seat = 0; seat < rbk_seat_count(self->recording.game->info); seat++)
        if (replayed[seat] != recorded->inputs[seat] &&
            input_changes_fight(&self->comparer, self->before, recorded->inputs, seat, replayed[seat]))
            return seat;
    return RBK_NOBODY;
}

static rbk_status note_change(playback *self, const rbk_frame *recorded, rbk_error *error) {
    int32_t seat = deciding_seat(self, recorded);
    if (seat != RBK_NOBODY)
        RBK_TRY(note_input(self, recorded, seat, error));
    decision_change *change = RBK_NEW(self->arena, decision_change, 1);
    if (change)
        *change = (decision_change){recorded->number, describe_latest(self)};
    self->file->change = change;
    return rbk_arena_check(self->arena, error);
}

static rbk_status begin(playback *self, rbk_error *error) {
    const rbk_header *header = self->recording.header;
    self->agent->memory = header->sides[self->side].memory;
    rbk_session_config config = {.game = self->recording.game, .seed = header->seed};
    config.agents[self->side] = self->agent;
    rbk_instance_start start = rbk_header_start(header);
    self->replaces_cpu = start.cpu_levels[self->side] != rbk_cpu_level(self->agent);
    rbk_status status = rbk_session_create_replay(&config, &start, &self->session, error);
    /* One kind of AI can't be expected to read another's memory. */
    if (self->agent->memory.size > 0 && status == RBK_ERROR_FORMAT)
        status = error->status = RBK_ERROR_USAGE;
    return status;
}

/* Whether the game itself, and not the AI, has left the recording. */
static bool has_drifted(const playback *self, const rbk_frame *recorded) {
    const rbk_game_info *info = self->recording.game->info;
    const rbk_frame *frame = rbk_session_frame(self->session);
    return !self->is_state_unlike && !self->replaces_cpu &&
           first_difference(recorded->inputs, frame->inputs, rbk_seat_count(info)) == RBK_NOBODY &&
           first_difference(recorded->state, frame->state, info->state.count) != RBK_NOBODY;
}

static rbk_status compare(playback *self, const rbk_frame *recorded, rbk_error *error) {
    const rbk_game_info *info = self->recording.game->info;
    const rbk_frame *frame = rbk_session_frame(self->session);
    decisions_file *file = self->file;
    file->frames_compared = frame->number;

    int32_t seat = first_difference(recorded->inputs, frame->inputs, rbk_seat_count(info));
    if (seat != RBK_NOBODY)
        RBK_TRY(note_input(self, recorded, seat, error));
    if (seat != RBK_NOBODY && !file->difference)
        file->difference = describe_latest(self);
    if (file->difference && fights_differ(&self->comparer, recorded, frame))
        return note_change(self, recorded, error);

    self->is_state_unlike = first_difference(recorded->state, frame->state, info->state.count) != RBK_NOBODY;
    memcpy(self->before, recorded->state, (size_t)info->state.count * sizeof *self->before);
    return rbk_arena_check(self->arena, error);
}

static rbk_status fail_drifted(int32_t frame, rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_VERSION,
                    "the same inputs give another state on frame %d; `runback verify` names the field", frame);
}

static rbk_status play(playback *self, rbk_arena *scratch, rbk_error *error) {
    const rbk_game *game = self->recording.game;
    self->before = RBK_NEW(scratch, int32_t, game->info->state.count);
    RBK_TRY(fight_comparer_open(&self->comparer, game, game, scratch, error));
    RBK_TRY(begin(self, error));
    for (const rbk_stored_frame *stored; !self->file->change && (stored = recording_next_unbroken(&self->recording));) {
        if (stored->frame.number == 1) {
            RBK_TRY(rbk_session_jump(self->session, 0, stored->before, error));
            memcpy(self->before, stored->before, (size_t)game->info->state.count * sizeof *self->before);
        }
        RBK_TRY(rbk_session_step(self->session, stored->frame.inputs, error));
        if (has_drifted(self, &stored->frame)) /* a difference that was found before still stands */
            return self->file->difference ? RBK_OK : fail_drifted(stored->frame.number, error);
        RBK_TRY(compare(self, &stored->frame, error));
    }
    return RBK_OK;
}

static rbk_status decide_recording(const rbk_agent_spec *ai, const corpus_entry *entry, rbk_arena *arena,
                                   decisions_file *file, rbk_error *error) {
    playback self = {.ai = ai, .side = !entry->side, .file = file, .arena = arena};
    rbk_arena scratch = {0};
    *file = (decisions_file){.path = entry->path};
    rbk_status status = recording_load(&self.recording, entry->path, entry->offered, true, error);
    if (status == RBK_OK)
        status = recording_need_game(&self.recording, error);
    if (status == RBK_OK)
        status = rbk_agent_spec_open(ai, self.recording.game, &self.agent, error);
    if (status == RBK_OK && play(&self, &scratch, error) != RBK_OK)
        status = rbk_error_at(error, "%s", entry->path);
    if (status == RBK_OK)
        file->stopped_at_gap = !file->change && rbk_reader_ending(self.recording.reader)->gaps > 0;

    rbk_arena_free(&scratch);
    rbk_session_destroy(self.session);
    rbk_agent_close(self.agent);
    recording_unload(&self.recording);
    return status;
}

rbk_status decisions_run(const rbk_agent_spec *ai, corpus recordings, rbk_arena *arena, decisions_result *result,
                         rbk_error *error) {
    *result =
        (decisions_result){.files = RBK_NEW(arena, decisions_file, recordings.count), .file_count = recordings.count};
    RBK_TRY(rbk_arena_check(arena, error));
    for (int32_t i = 0; i < recordings.count; i++) {
        RBK_TRY(decide_recording(ai, &recordings.entries[i], arena, &result->files[i], error));
        if (!result->first_difference)
            result->first_difference = result->files[i].difference;
        if (!result->first_change)
            result->first_change = result->files[i].change;
    }
    return RBK_OK;
}
