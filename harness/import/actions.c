#include "import/table.h"

#include <runback/actions.h>
#include <runback/recording.h>

typedef struct session_handler {
    rbk_action_handler *take;
    void *user;
    rbk_buffer events;
} session_handler;

static rbk_status call_handler(session_handler *to, const rbk_game_info *info, bool first, int32_t seat,
                               rbk_error *error) {
    RBK_TRY(rbk_buffer_check(&to->events, error));
    rbk_action_list list = {info, first, seat, RBK_ITEMS(to->events, rbk_event), RBK_LENGTH(to->events, rbk_event)};
    RBK_TRY(to->take(to->user, &list, error));
    rbk_buffer_cut(&to->events, 0);
    return RBK_OK;
}

static rbk_status take_sessions(const rbk_table *table, session_handler *to, rbk_error *error) {
    const rbk_game_info info = rbk_table_info(table);
    const rbk_table_row *rows = RBK_ITEMS(table->rows, rbk_table_row);
    for (int32_t i = 0; i < RBK_LENGTH(table->sessions, rbk_table_session); i++) {
        for (int32_t at = RBK_ITEMS(table->sessions, rbk_table_session)[i].first; at != RBK_NOBODY;
             at = rows[at].next) {
            rbk_event event = {.frame = rows[at].frame,
                               .kind = RBK_EVENT_ACTION,
                               .target = 1,
                               .context = rows[at].context,
                               .category = info.action_categories[rows[at].action],
                               .action = rows[at].action};
            rbk_buffer_add(&to->events, &event, sizeof event);
        }
        RBK_TRY(call_handler(to, &info, i == 0, 0, error));
    }
    return RBK_OK;
}

static rbk_status read_table(const char *path, session_handler *to, rbk_error *error) {
    rbk_table table = {0};
    rbk_status status = rbk_table_load_csv(&table, path, error);
    if (status == RBK_OK)
        status = take_sessions(&table, to, error);
    rbk_table_free(&table);
    return status;
}

static rbk_status take_seats(const rbk_header *header, const rbk_buffer *all, session_handler *to, rbk_error *error) {
    int32_t side = rbk_header_player_side(header, RBK_NOBODY), first = rbk_first_seat(&header->info, side);
    for (int32_t seat = first; seat < first + header->info.seats[side]; seat++) {
        for (int32_t i = 0; i < RBK_LENGTH(*all, rbk_event); i++) {
            const rbk_event *event = &RBK_ITEMS(*all, rbk_event)[i];
            if (event->actor == seat || event->target == seat)
                rbk_buffer_add(&to->events, event, sizeof *event);
        }
        RBK_TRY(call_handler(to, &header->info, seat == first, seat, error));
    }
    return RBK_OK;
}

static rbk_status read_recording(const char *path, session_handler *to, rbk_error *error) {
    rbk_reader *reader = NULL;
    rbk_buffer all = {0};
    RBK_TRY(rbk_reader_open(path, &reader, error));
    for (const rbk_stored_frame *stored = rbk_reader_next(reader); stored; stored = rbk_reader_next(reader))
        for (int32_t i = 0; i < stored->frame.event_count; i++)
            if (stored->frame.events[i].kind == RBK_EVENT_ACTION)
                rbk_buffer_add(&all, &stored->frame.events[i], sizeof(rbk_event));
    rbk_status status = rbk_buffer_check(&all, error);
    if (status == RBK_OK)
        status = take_seats(rbk_reader_header(reader), &all, to, error);
    rbk_buffer_free(&all);
    rbk_reader_close(reader);
    return status;
}

rbk_status rbk_actions_read(const char *path, rbk_action_handler *take, void *user, rbk_error *error) {
    session_handler to = {.take = take, .user = user};
    rbk_arena arena = {0};
    rbk_names files = {0};
    bool is_table = rbk_word_ends(path, ".csv") || rbk_word_ends(path, ".tsv") || rbk_word_ends(path, ".txt");
    rbk_status status =
        is_table ? read_table(path, &to, error) : rbk_recordings_find((rbk_names){&path, 1}, &arena, &files, error);
    for (int32_t i = 0; status == RBK_OK && i < files.count; i++)
        status = read_recording(files.items[i], &to, error);
    rbk_buffer_free(&to.events);
    rbk_arena_free(&arena);
    return status;
}
