/* The sessions that `play` runs, and their recordings. */
#include "view/play.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "run/corpus.h"
#include "run/summary.h"

static const char *const pick_keys[PICK_COUNT] = {"p1.fighter", "p2.fighter", "stage"};
static const char *const part_names[PART_COUNT] = {"warm-up", "first", "second"};
static const char *const question_keys[QUESTION_COUNT] = {"smarter", "harder", "fun"};

/* It learns nothing and is neither of the AIs, so the warm-up favours neither. */
static const char warm_up_opponent[] = "script:combo";

/* The choices are the setting as it stands, then the other fixtures. */
static rbk_status prepare_pick(play *self, rbk_data *data, int32_t index, rbk_error *error) {
    rbk_names names = {0};
    RBK_TRY(rbk_data_list(data, index < RBK_SIDES ? RBK_FIGHTER_FILES : RBK_STAGE_FILES, &names, error));
    const char **choices = RBK_NEW(&self->arena, const char *, names.count + 1),
               *given = rbk_option_text(self->config->settings, pick_keys[index]);
    if (!choices)
        return rbk_fail_memory(error);
    int32_t count = 1;
    choices[0] = given ? given : rbk_option_text(rbk_duel.defaults, pick_keys[index]);
    for (int32_t i = 0; i < names.count; i++)
        if (!rbk_word_is(names.items[i], choices[0]))
            choices[count++] = rbk_arena_print(&self->arena, "%s", names.items[i]);
    self->picks[index] = (pick){{choices, count}, 0};
    return RBK_OK;
}

rbk_status picks_prepare(play *self, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_status status = rbk_data_open(self->config->catalog->data_folder, &data, error);
    for (int32_t i = 0; status == RBK_OK && i < PICK_COUNT; i++)
        status = prepare_pick(self, data, i, error);
    rbk_data_close(data);
    return status;
}

/* The options, then `more`. */
static rbk_options joined(play *self, rbk_options options, const rbk_option *more, int32_t count) {
    rbk_option *items = RBK_NEW(&self->arena, rbk_option, options.count + count);
    for (int32_t i = 0; items && i < options.count + count; i++)
        items[i] = i < options.count ? options.items[i] : more[i - options.count];
    return (rbk_options){items, items ? options.count + count : 0};
}

static uint64_t next_seed(const play *self) {
    return self->config->seed + (uint64_t)(play_is_blind(self) ? 0 : self->sessions_begun);
}

rbk_status picks_apply(play *self, rbk_error *error) {
    rbk_option picked[PICK_COUNT];
    for (int32_t i = 0; i < PICK_COUNT; i++)
        picked[i] = (rbk_option){pick_keys[i], self->picks[i].choices.items[self->picks[i].chosen]};
    rbk_session_destroy(self->backdrop);
    rbk_game_close(self->game);
    self->backdrop = NULL;
    self->game = NULL;
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(self->config->catalog->data_folder, &data, error));
    RBK_TRY(
        rbk_game_open(&rbk_duel, joined(self, self->config->settings, picked, PICK_COUNT), data, &self->game, error));
    return rbk_session_create(&(rbk_session_config){.game = self->game, .seed = next_seed(self)}, &self->backdrop,
                              error);
}

/* Whichever AI has gone first less often in this folder goes first now, so the order alternates even when somebody
 * leaves early. Returns how many have taken part before. */
static int32_t choose_order(play *self, const char *folder) {
    rbk_names files = {0};
    rbk_error ignored;
    int32_t firsts[2] = {0, 0};
    if (!rbk_path_is_folder(folder) ||
        rbk_files_find((rbk_names){&folder, 1}, ".rbk", &self->arena, &files, &ignored) != RBK_OK)
        return 0;
    for (int32_t i = 0; i < files.count; i++) {
        rbk_reader *reader = NULL;
        if (rbk_reader_open(files.items[i], &reader, &ignored) != RBK_OK)
            continue;
        const rbk_header *header = rbk_reader_header(reader);
        const char *part = rbk_option_text(header->tags, "playtest");
        for (int32_t ai = 0; part && strcmp(part, part_names[FIRST_PART]) == 0 && ai < 2; ai++)
            firsts[ai] += strcmp(side_agent(&header->sides[1]), self->config->blind[ai]) == 0;
        rbk_reader_close(reader);
    }
    self->swapped = firsts[0] > firsts[1];
    return firsts[0] + firsts[1];
}

static const char *opponent_for(const play *self, int32_t part) {
    if (!play_is_blind(self))
        return self->config->opponent;
    return part == WARM_UP ? warm_up_opponent : self->config->blind[(part == SECOND_PART) != self->swapped];
}

/* So that a mistake shows before a player sits down. */
static rbk_status try_opponent(const play *self, const char *spec, rbk_error *error) {
    rbk_session_config setup = {.game = self->game};
    rbk_session *session = NULL;
    RBK_TRY(rbk_agent_open(self->config->catalog, spec, self->game, &setup.agents[1], error));
    rbk_status status = rbk_session_create(&setup, &session, error);
    rbk_session_destroy(session);
    rbk_agent_close(setup.agents[1]);
    return status;
}

static const char *folder_of(play *self) {
    const char *path = self->config->path;
    if (!path)
        return self->config->folder;
    return rbk_path_name(path) == path ? "." : rbk_arena_copy(&self->arena, path, (size_t)(rbk_path_name(path) - path));
}

rbk_status fights_plan(play *self, rbk_error *error) {
    const play_config *config = self->config;
    for (int32_t part = 0; part < PART_COUNT; part++)
        RBK_TRY(try_opponent(self, opponent_for(self, part), error));
    memcpy(self->players, config->players, sizeof self->players);
    if (play_is_blind(self)) {
        int32_t earlier = choose_order(self, folder_of(self));
        if (!self->players[0]) /* the two sessions are paired by this name */
            self->players[0] = rbk_arena_print(&self->arena, "participant-%d", earlier + 1);
    }
    if (config->path && !config->replace && !play_is_blind(self) && rbk_path_exists(config->path))
        return rbk_fail_exists(error, config->path);
    if (config->path)
        self->stem = rbk_arena_copy(&self->arena, config->path,
                                    strlen(config->path) - (rbk_word_ends(config->path, ".rbk") ? 4 : 0));
    return rbk_arena_check(&self->arena, error);
}

static rbk_status open_recording(play *self, fight *next, rbk_header *header, rbk_error *error) {
    const play_config *config = self->config;
    char date[64], stamp[64];
    rbk_clock_print(date, sizeof date, "%Y-%m-%dT%H:%M:%S%z");
    rbk_clock_print(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S");
    const rbk_option added[] = {{"date", date}, {"playtest", part_names[self->part]}};
    header->tags =
        joined(self, (rbk_options){added, play_is_blind(self) ? 2 : 1}, config->tags.items, config->tags.count);
    header->sides[0].player = self->players[0];
    header->sides[1].player = next->agent ? NULL : self->players[1];
    const char *stem = self->stem ? self->stem : rbk_arena_print(&self->arena, "%s/%s", config->folder, stamp);
    if (play_is_blind(self)) {
        self->stem = stem;
        stem = rbk_arena_print(&self->arena, "%s-%s", stem, part_names[self->part]);
    }
    bool as_named = config->path && self->sessions_begun == 0 && !play_is_blind(self);
    RBK_TRY(rbk_folder_make(folder_of(self), error));
    next->path = as_named ? config->path : rbk_path_unused(stem, ".rbk", &self->arena);
    rbk_writer_config file = {next->path, .replace = as_named && config->replace, .live = true};
    return rbk_writer_open(&file, header, rbk_session_frame(next->session)->state, &next->writer, error);
}

rbk_status fight_begin(play *self, rbk_error *error) {
    fight *next = &self->fights[self->part];
    if (!self->two_people)
        RBK_TRY(rbk_agent_open(self->config->catalog, opponent_for(self, self->part), self->game, &next->agent, error));
    rbk_session_config setup = {
        .game = self->game, .seed = next_seed(self), .agents = {NULL, next->agent}, .keep_thoughts = true};
    RBK_TRY(rbk_session_create(&setup, &next->session, error));
    rbk_header header = rbk_header_of(&setup);
    RBK_TRY(open_recording(self, next, &header, error));
    scorer_begin(&next->score, self->game);
    rbk_buffer_cut(&self->sparks, 0);
    self->sessions_begun++;
    self->intro = INTRO_FRAMES;
    screen_go(self, SCREEN_FIGHT);
    return RBK_OK;
}

rbk_status fight_step(play *self, rbk_error *error) {
    fight *now = &self->fights[self->part];
    const rbk_duel_rules *rules = self->game->rules;
    const rbk_frame *frame = rbk_session_frame(now->session);
    rbk_input inputs[RBK_SIDES] = {controls_take(&self->controls, 0, !self->two_people), 0};
    if (self->two_people)
        inputs[1] = controls_take(&self->controls, 1, false);
    int32_t matches = rbk_session_matches(now->session);
    RBK_TRY(rbk_session_step(now->session, inputs, error));
    RBK_TRY(rbk_writer_add(now->writer, frame, error));
    scorer_add(&now->score, frame);
    for (int32_t i = 0; i < frame->event_count; i++)
        sparks_note(&self->sparks, rules, (const rbk_duel_state *)frame->state, &frame->events[i]);
    speaker_play_events(self->speaker, frame, 0);
    if (rbk_session_matches(now->session) > matches) {
        screen_go(self, SCREEN_RESULT);
        return rbk_writer_flush(now->writer, error);
    }
    if (((const rbk_duel_state *)frame->state)->clock == rules->round_time) {
        rbk_buffer_cut(&self->sparks, 0);
        self->intro = INTRO_FRAMES;
    }
    return RBK_OK;
}

static void report(const play *self, const fight *done, const rbk_ending *ending) {
    json_t *row = json_pack("{s:o,s:i}", "path", results_text(done->path), "frames", ending->frames);
    if (done->agent && !play_is_blind(self)) {
        const scorecard *card = &done->score.cards[1];
        summary sum = summary_sized_for((unit){&card, 1});
        summary_add(&sum, (unit){&card, 1});
        put_text(row, "ai", done->agent->spec);
        summary_put_predictions(&sum, row);
        summary_free(&sum);
    }
    put_item(self->results, "recordings", row);
}

static rbk_status finish(play *self, int32_t part, rbk_error *error) {
    fight *done = &self->fights[part];
    rbk_option answers[QUESTION_COUNT];
    int32_t count = part == WARM_UP ? 0 : self->answer_count;
    for (int32_t i = 0; i < count; i++)
        answers[i] = (rbk_option){question_keys[i], self->answers[i] == ANSWER_NEITHER      ? "neither"
                                                    : self->answers[i] == part - FIRST_PART ? "this"
                                                                                            : "other"};
    rbk_ending ending = {0};
    rbk_status status =
        done->writer ? rbk_writer_finish(done->writer, (rbk_options){answers, count}, &ending, error) : RBK_OK;
    if (done->writer && status == RBK_OK)
        report(self, done, &ending);
    rbk_writer_close(done->writer);
    rbk_session_destroy(done->session);
    rbk_agent_close(done->agent);
    scorer_free(&done->score);
    *done = (fight){0};
    return status;
}

rbk_status fights_finish(play *self, rbk_error *error) {
    rbk_status status = RBK_OK;
    for (int32_t part = 0; part < PART_COUNT; part++)
        if (finish(self, part, error) != RBK_OK)
            status = error->status;
    return status;
}

const char *fight_name(const play *self, int32_t side) {
    static const char *const blind_names[PART_COUNT] = {"Warm-up", "First opponent", "Second opponent"};
    if (side == 1 && !self->two_people)
        return play_is_blind(self) ? blind_names[self->part] : self->config->opponent;
    return self->config->players[side] ? self->config->players[side]
           : side == 1                 ? "Player 2"
           : self->two_people          ? "Player 1"
                                       : "You";
}
