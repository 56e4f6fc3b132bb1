#include "tools/gate/saved_check.h"

#include "run/text_list.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const kind_names[GHOST_CHECK_KINDS] = {"nothing", "matches", "ais"};

static void print_totals(const match_totals *totals, rbk_buffer *line) {
    rbk_buffer_print(line, " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64, totals->matches, totals->points,
                     totals->balance, totals->balance_squares, totals->damage);
}

/* As text, since some JSON tools round large numbers. */
static json_t *point_json(const ghost_check_point *point) {
    rbk_buffer line = {0};
    rbk_buffer_print(&line, "%d %d %d", point->ai, point->player, point->own_ghost);
    print_totals(&point->real, &line);
    print_totals(&point->forecast, &line);
    json_t *text = json_string(rbk_buffer_text(&line));
    rbk_buffer_free(&line);
    return text;
}

json_t *saved_check_json(const ghost_check *check) {
    const ghost_evidence *evidence = &check->evidence;
    json_t *saved = json_object();
    put_text(saved, "left_out", kind_names[evidence->kind]);
    put(saved, "takes_turns", json_boolean(evidence->takes_turns));
    put_number(saved, "recorded_matches", evidence->recorded_matches);
    put(saved, "ais", results_names(check->ais));
    put(saved, "players", results_names(check->players));
    put(saved, "unrun_ais", results_names(check->unrun_ais));
    for (int32_t i = 0; i < evidence->point_count; i++)
        put_item(saved, "points", point_json(&evidence->points[i]));
    return saved;
}

rbk_names saved_texts_read(const json_t *object, const char *key, rbk_arena *arena) {
    rbk_names texts = {0};
    EACH(text, object, key) {
        text_list_add(&texts, rbk_arena_print(arena, "%s", json_is_string(text) ? json_string_value(text) : "?"),
                      arena);
    }
    return texts;
}

typedef struct number_line {
    char *unread;
    bool failed;
} number_line;

static int64_t next_number(number_line *line, int64_t low, int64_t high) {
    const char *start = line->unread;
    int64_t number = strtoll(start, &line->unread, 10);
    line->failed |= line->unread == start || number < low || number > high;
    return line->failed ? low : number;
}

static match_totals next_totals(number_line *line) {
    match_totals totals = {.matches = next_number(line, 1, INT32_MAX)};
    totals.points = next_number(line, 0, WIN_POINTS * totals.matches);
    totals.balance = next_number(line, INT64_MIN / 2, INT64_MAX / 2);
    totals.balance_squares = next_number(line, 0, INT64_MAX / 2);
    totals.damage = next_number(line, 0, INT64_MAX / 2);
    return totals;
}

static bool add_point(const json_t *saved, ghost_evidence *evidence) {
    if (!json_is_string(saved))
        return false;
    number_line line = {.unread = (char *)json_string_value(saved)};
    ghost_check_point *point = &evidence->points[evidence->point_count++];
    point->ai = (int32_t)next_number(&line, 0, evidence->ai_count - 1);
    point->player = (int32_t)next_number(&line, 0, evidence->player_count - 1);
    point->own_ghost = next_number(&line, 0, 1) == 1;
    point->real = next_totals(&line);
    point->forecast = next_totals(&line);
    return !line.failed && !*line.unread;
}

const ghost_check *saved_check_read(const json_t *saved, rbk_arena *arena) {
    int32_t kind = rbk_names_find((rbk_names){kind_names, GHOST_CHECK_KINDS}, get_text(saved, "left_out"));
    size_t point_count = json_array_size(json_object_get(saved, "points"));
    const json_t *takes_turns = json_object_get(saved, "takes_turns");
    double matches = get_number(saved, "recorded_matches");
    bool has_matches = json_is_number(json_object_get(saved, "recorded_matches")) && matches >= 0 && matches < 0x1p53;
    if (kind < 0 || (kind == GHOSTS_UNCHECKED) != (point_count == 0) || !json_is_boolean(takes_turns) || !has_matches)
        return NULL;
    ghost_check *check = RBK_NEW(arena, ghost_check, 1);
    ghost_check_point *points = RBK_NEW(arena, ghost_check_point, point_count);
    if (!check || !points)
        return NULL;

    check->ais = saved_texts_read(saved, "ais", arena);
    check->players = saved_texts_read(saved, "players", arena);
    check->unrun_ais = saved_texts_read(saved, "unrun_ais", arena);
    check->evidence = (ghost_evidence){.kind = (ghost_check_kind)kind,
                                       .takes_turns = json_is_true(takes_turns),
                                       .ai_count = check->ais.count,
                                       .player_count = check->players.count,
                                       .recorded_matches = (int64_t)matches,
                                       .points = points};
    EACH(point, saved, "points") {
        if (!add_point(point, &check->evidence))
            return NULL;
    }
    ghost_check_explain(check, arena);
    return check;
}
