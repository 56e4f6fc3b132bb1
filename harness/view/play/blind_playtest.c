/* A blind playtest: who is met in which order, and what the answers mean for each recording. */
#include "view/play/play.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "run/loaded_recording.h"

#include <runback/random.h>

#include <inttypes.h>
#include <string.h>

const char *const blind_part_names[PART_COUNT] = {"warm-up", "first", "second"};
static const char *const question_keys[QUESTION_COUNT] = {"smarter", "harder", "fun"};

/* It learns nothing and is neither of the AIs, so the warm-up favours neither AI.
 * The script knows only the duel's buttons. */
static const char *warm_up_opponent(const play *self) {
    return self->is_duel ? DUEL_WARM_UP_OPPONENT : "idle";
}

/* Counts the recordings in the folder in which each AI was the first opponent. */
static void count_first_parts(play *self, const char *folder, int32_t firsts[2]) {
    rbk_names files = {0};
    rbk_error ignored;
    if (!rbk_path_is_folder(folder) ||
        rbk_files_find((rbk_names){&folder, 1}, ".rbk", &self->arena, &files, &ignored) != RBK_OK)
        return;

    for (int32_t i = 0; i < files.count; i++) {
        rbk_reader *reader = NULL;
        if (rbk_reader_open(files.items[i], &reader, &ignored) != RBK_OK)
            continue;
        const rbk_header *header = rbk_reader_header(reader);
        const char *part = rbk_option_text(header->tags, "playtest");
        bool is_first = part && strcmp(part, blind_part_names[FIRST_PART]) == 0;
        for (int32_t ai = 0; is_first && ai < 2; ai++)
            firsts[ai] += strcmp(side_agent(&header->sides[1]), self->config->blind[ai]) == 0;
        rbk_reader_close(reader);
    }
}

static bool draw_swap(const char *participant) {
    rbk_random random = {0};
    for (const char *at = participant; *at; at++)
        random = rbk_random_stream(random.state, (unsigned char)*at);
    return rbk_random_below(&random, 2) == 1;
}

/* Whichever AI has gone first less often goes first now, so the order evens out even when somebody leaves early. */
static bool choose_swap(play *self, const char *folder) {
    if (self->config->order != ORDER_OPEN)
        return self->config->order == ORDER_SWAPPED;
    int32_t firsts[2] = {0, 0};
    count_first_parts(self, folder, firsts);
    return firsts[0] == firsts[1] ? draw_swap(self->participant) : firsts[0] > firsts[1];
}

void blind_enrol(play *self, const char *folder) {
    const play_config *config = self->config;
    self->participant = config->participant ? config->participant : rbk_option_text(config->tags, "participant");
    if (!self->participant)
        self->participant = rbk_arena_print(&self->arena, "%016" PRIx64, rbk_entropy());
    if (!self->players[0])
        self->players[0] = rbk_arena_print(&self->arena, "participant-%.8s", self->participant);
    self->swapped = choose_swap(self, folder);
}

const char *blind_opponent(const play *self, int32_t part) {
    return part == WARM_UP ? warm_up_opponent(self) : self->config->blind[(part == SECOND_PART) != self->swapped];
}

rbk_options blind_answers(const play *self, int32_t part, rbk_option answers[QUESTION_COUNT]) {
    int32_t count = part == WARM_UP ? 0 : self->answer_count;
    for (int32_t i = 0; i < count; i++) {
        const char *chosen = self->answers[i] == part - FIRST_PART ? "this" : "other";
        answers[i] = (rbk_option){question_keys[i], self->answers[i] == ANSWER_NEITHER ? "neither" : chosen};
    }
    return (rbk_options){answers, count};
}
