/* The recordings that `play` makes: their names, their tags, and their entries in the result. */
#include "view/play/play.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "recording/writer.h"

#include <string.h>

static const char *folder_of(play *self) {
    const char *path = self->config->path;
    if (!path)
        return self->config->folder;
    return rbk_path_name(path) == path ? "." : rbk_arena_copy(&self->arena, path, (size_t)(rbk_path_name(path) - path));
}

rbk_status fights_name_recordings(play *self, rbk_error *error) {
    const play_config *config = self->config;
    memcpy(self->players, config->players, sizeof self->players);
    if (play_is_blind(self))
        blind_enrol(self, folder_of(self));
    if (config->path && !config->replace && !play_is_blind(self) && rbk_path_exists(config->path))
        return rbk_fail_exists(error, config->path);
    if (config->path)
        self->stem = rbk_arena_copy(&self->arena, config->path,
                                    strlen(config->path) - (rbk_word_ends(config->path, ".rbk") ? 4 : 0));
    return rbk_arena_check(&self->arena, error);
}

static rbk_options tags_of(play *self, const char *date) {
    rbk_options given = self->config->tags;
    rbk_option added[3] = {{"date", date}};
    int32_t count = 1;
    if (play_is_blind(self))
        added[count++] = (rbk_option){"playtest", blind_part_names[self->part]};
    if (play_is_blind(self) && !rbk_option_text(given, "participant"))
        added[count++] = (rbk_option){"participant", self->participant};
    return play_join_options(self, (rbk_options){added, count}, given.items, given.count);
}

static const char *print_time(play *self, const char *format) {
    char now[64];
    rbk_clock_print(now, sizeof now, format);
    return journal_value(self->journal, rbk_arena_print(&self->arena, "%s", now), &self->arena);
}

rbk_status fight_open_recording(play *self, fight *next, rbk_header *header, rbk_error *error) {
    const play_config *config = self->config;
    const char *stamp = print_time(self, "%Y-%m-%d-%H%M%S");
    char id[RBK_ID_BYTES + 1];
    rbk_id_draw(id);
    header->id = journal_value(self->journal, rbk_arena_print(&self->arena, "%s", id), &self->arena);
    header->tags = tags_of(self, print_time(self, "%Y-%m-%dT%H:%M:%S%z"));
    header->sides[0].player = self->players[0];
    header->sides[1].player = next->agent ? NULL : self->players[1];
    const char *stem = self->stem ? self->stem : rbk_arena_print(&self->arena, "%s/%s", config->folder, stamp);
    if (play_is_blind(self)) {
        self->stem = stem;
        stem = rbk_arena_print(&self->arena, "%s-%s", stem, blind_part_names[self->part]);
    }
    bool as_named = config->path && self->sessions_begun == 0 && !play_is_blind(self);
    RBK_TRY(rbk_folder_make(folder_of(self), error));
    rbk_folder_lock lock = {0};
    rbk_folder_lock_take(&lock, folder_of(self));
    next->path = as_named ? config->path : rbk_path_unused(stem, ".rbk", &self->arena);
    rbk_writer_config file = {next->path, .replace = as_named && config->replace, .live = true};
    rbk_status status =
        rbk_writer_open_keeping_id(&file, header, rbk_session_frame(next->session)->state, &next->writer, error);
    rbk_folder_lock_release(&lock);
    RBK_TRY(status);
    rbk_writer_keep_saves(next->writer, rbk_session_instance(next->session));
    return RBK_OK;
}

static rbk_status add_to_result(play *self, fight *done, int32_t frames, rbk_error *error) {
    play_result *result = self->result;
    played_fight played = {.path = rbk_arena_print(&result->arena, "%s", done->path), .frames = frames};
    if (done->agent && !play_is_blind(self)) {
        played.ai = rbk_arena_print(&result->arena, "%s", done->agent->spec);
        played.card = done->score.cards[1];
        done->score.cards[1] = (scorecard){0}; /* the result owns its memory now */
    }
    rbk_buffer_add(&result->fights, &played, sizeof played);
    RBK_TRY(rbk_buffer_check(&result->fights, error));
    return rbk_arena_check(&result->arena, error);
}

rbk_status fight_finish_recording(play *self, int32_t part, rbk_error *error) {
    fight *done = &self->fights[part];
    rbk_option answers[QUESTION_COUNT];
    rbk_ending ending = {0};
    RBK_TRY(rbk_writer_finish(done->writer, blind_answers(self, part, answers), &ending, error));
    return add_to_result(self, done, ending.frames, error);
}
