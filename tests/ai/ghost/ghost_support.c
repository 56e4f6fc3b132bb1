#include "ghost_support.h"

#include <runback/duel.h>

#include <string.h>

static void note_event(play_notes *notes, const rbk_game_info *info, const rbk_event *event) {
    if (event->kind == RBK_EVENT_ACTION && event->actor == 0 && notes->action_count < MOST_NOTED_ACTIONS)
        notes->actions[notes->action_count++] = info->actions.items[event->action];
    if (event->kind == RBK_EVENT_RESULT && event->actor == 1) {
        notes->blocks += event->result == RBK_RESULT_BLOCKED;
        notes->hits_taken += event->result == RBK_RESULT_HIT;
    }
}

/* `*threat_frame` is when the attack that it has yet to guard against started, or 0. */
static void note_guard(play_notes *notes, const rbk_frame *frame, int32_t *threat_frame) {
    bool is_guarding = frame->inputs[0] & RBK_DUEL_BLOCK;
    if (*threat_frame && is_guarding) {
        notes->guards++;
        notes->guard_frames += frame->number - *threat_frame;
        *threat_frame = 0;
    }
    for (const rbk_event *event = frame->events; event < frame->events + frame->event_count; event++)
        if (event->actor == 1)
            *threat_frame = event->kind == RBK_EVENT_ACTION && !is_guarding ? frame->number : 0;
}

const play_notes *note_play(const rbk_game *game, const char *first, const char *second, int32_t frames) {
    play_notes *notes = RBK_NEW(&test_arena, play_notes, 1);
    rbk_session *session = open_session(game, first, second, 77);
    const rbk_frame *frame = rbk_session_frame(session);
    int32_t threat_frame = 0;
    while (frame->number < frames) {
        play_frames(session, 1);
        for (int32_t i = 0; i < frame->event_count; i++)
            note_event(notes, game->info, &frame->events[i]);
        note_guard(notes, frame, &threat_frame);
        notes->digest = frame_digest(game->info, frame, notes->digest);
    }
    return notes;
}

int32_t share_of(const play_notes *notes, const char *action) {
    cr_assert_geq(notes->action_count, 20, "it hardly attacks");
    int32_t count = 0;
    for (int32_t i = 0; i < notes->action_count; i++)
        count += strcmp(notes->actions[i], action) == 0;
    return 100 * count / notes->action_count;
}

void record_player(const char *name, const char *first, const char *second, int32_t frames, const char *more) {
    shell_exits(0, "runback record --p1 '%s' --p2 '%s' --player %s --max-frames %d -o %s.rbk %s", first, second, name,
                frames, name, more);
}

static const char *write_persona(const char *name, const char *rules) {
    write_text(text_of("%s.persona", name), text_of("persona %s\nfumble 0\n%s", name, rules));
    return text_of("persona:%s.persona", name);
}

const char *write_attacker(const char *name, const char *pattern) {
    return write_persona(name, text_of("pattern %s\n"
                                       "behaviour fight\n if attacks then done\n"
                                       " if distance > 900 then approach opponent\n else strike\n"
                                       "behaviour pause\n if time > 9 then done\n else hold\n"
                                       "task fight\ntask pause\n",
                                       pattern));
}

const char *write_guard(const char *name, const char *how, int32_t delay) {
    return write_persona(
        name, text_of("delay %d\nbehaviour defend\n if threat then guard %s\n else hold\ntask defend\n", delay, how));
}

const rbk_game *open_library(const char *path) {
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_game_load(path, &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(api, (rbk_options){0}, data, &game, &error));
    return keep_reachable(game);
}

const ghost_model *fit_ghost(const rbk_game *game, const ghost_source *sources, int32_t count) {
    ghost_model *model = NULL;
    must(ghost_fit(&(ghost_fit_config){.game = game, .sources = sources, .source_count = count}, &model, &error));
    return keep_reachable(model);
}

rbk_bytes ghost_bytes(const ghost_model *model) {
    rbk_buffer bytes = {0};
    ghost_file_begin(model, 0, &bytes);
    must(rbk_buffer_check(&bytes, &error));
    return (rbk_bytes){keep_reachable(bytes.data), bytes.size};
}
