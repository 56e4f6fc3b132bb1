/* Whether two runs measured the same thing. A run's conditions are one flat object, the plainest causes first. A value
 * is true for something that is only there or not, and text for something that can change. */
#include "reports/trend/trend.h"

#include <string.h>

enum { HASH_LENGTH = 16 };

static void put_value(json_t *conditions, const char *key, const json_t *value) {
    if (!value || json_is_null(value))
        return;
    rbk_buffer text = {0};
    results_add_value(value, &text);
    put_text(conditions, key, rbk_buffer_text(&text));
    rbk_buffer_free(&text);
}

static void put_values(json_t *conditions, const json_t *object, const char *key, rbk_arena *arena) {
    rbk_names keys = get_name_set(object, key, arena);
    for (int32_t i = 0; i < keys.count; i++)
        put_value(conditions, keys.items[i], json_object_get(json_object_get(object, key), keys.items[i]));
}

static void put_opponent(trend_run *run, const char *name, rbk_arena *arena) {
    const json_t *behaviours = json_object_get(json_object_get(run->saved, "conditions"), "opponents");
    json_t *play = run->conditions[FROM_PLAY];
    put(play, rbk_arena_print(arena, "the opponent %s", name), json_true());
    put_value(play, rbk_arena_print(arena, "the play of %s", name), json_object_get(behaviours, name));
}

static void put_opponents(trend_run *run, rbk_arena *arena) {
    bool is_pooled = strcmp(get_text(run->row, "opponent"), "all") == 0;
    EACH(row, run->saved, "results") {
        bool is_pooled_in = is_pooled && row != run->row && strcmp(get_text(row, "ai"), run->ai) == 0;
        if (is_pooled_in || (!is_pooled && row == run->row))
            put_opponent(run, get_text(row, "opponent"), arena);
    }
    EACH(check, run->saved, "checks") {
        if (rbk_choices_find("vs ghost", get_text(check, "kind")) >= 0 && json_object_get(check, "candidate"))
            put_opponent(run, get_text(check, "name"), arena);
    }
    EACH(row, json_object_get(run->saved, "band"), "opponents") {
        put_opponent(run, get_text(row, "name"), arena);
    }
    EACH(player, json_object_get(run->saved, "ghost"), "players") {
        put_opponent(run, get_text(player, "player"), arena);
    }
}

static void read_play(trend_run *run, const json_t *saved_conditions, rbk_arena *arena) {
    const json_t *ghost = json_object_get(run->saved, "ghost"), *played = ghost ? ghost : run->saved;
    json_t *play = run->conditions[FROM_PLAY];
    put_value(play, "game", json_object_get(json_object_get(saved_conditions, "game"), "game"));
    put_value(play, "game", json_object_get(played, "game"));
    put_values(play, played, "settings", arena);
    put_value(play, "--matches", json_object_get(played, "matches"));
    put_values(play, saved_conditions, "game", arena);
    if (ghost) {
        put_value(play, "the recorded play", json_object_get(saved_conditions, "recordings"));
        put_value(play, "the ghosts' release", json_object_get(saved_conditions, "ghosts"));
        put_value(play, "the AIs that checked the ghosts", json_object_get(json_object_get(ghost, "check"), "ais"));
        put(play, "the ghosts' check", json_object_get(ghost, "check") ? json_true() : NULL);
    }
    put_opponents(run, arena);
}

void trend_read_conditions(trend_run *run, rbk_arena *arena) {
    const json_t *saved_conditions = json_object_get(run->saved, "conditions");
    run->has_all_conditions = saved_conditions != NULL;
    for (trend_source source = 0; source < TREND_SOURCES; source++) {
        run->conditions[source] = json_object();
        put_text(run->conditions[source], "the command", get_text(run->saved, "command"));
    }
    read_play(run, saved_conditions, arena);
    json_t *recorded = run->conditions[FROM_RECORDINGS];
    put_value(recorded, "the recorded play", json_object_get(saved_conditions, "recordings"));
    put_value(recorded, "the number of recorded attacks", json_object_get(run->row, "actions"));
}

/* A key of the first run's that the second lacks, or has another value for. What an earlier release didn't save is not
 * held against its results. */
static const char *unmatched_key(const trend_run *first, const trend_run *second, trend_source source) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(first->conditions[source], key, value) {
        const json_t *other = json_object_get(second->conditions[source], key);
        bool is_expected = json_is_true(value) || second->has_all_conditions;
        if (other ? !json_equal(value, other) : is_expected)
            return key;
    }
    return NULL;
}

bool trend_comparable(const trend_run *earlier, const trend_run *later, trend_source source) {
    return !unmatched_key(later, earlier, source) && !unmatched_key(earlier, later, source);
}

const char *trend_difference(const trend_run *earlier, const trend_run *later, trend_source source, rbk_arena *arena) {
    const char *key = unmatched_key(later, earlier, source);
    if (!key)
        return rbk_arena_print(arena, "%s is gone", unmatched_key(earlier, later, source));
    if (!json_object_get(earlier->conditions[source], key))
        return rbk_arena_print(arena, "%s is new", key);
    const char *before = get_text(earlier->conditions[source], key), *after = get_text(later->conditions[source], key);
    if (strspn(after, "0123456789abcdef") == HASH_LENGTH)
        return rbk_arena_print(arena, "%s has changed", key);
    return rbk_arena_print(arena, "%s went from %s to %s", key, before, after);
}
