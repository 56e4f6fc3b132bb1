#include "tools/gate/stored_fights.h"

#include "reports/results.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_LENGTH = 400 };

static json_t *fight_json(const gate_plan *plan, const stored_fight *stored) {
    json_t *object =
        json_pack("{s:o,s:i,s:i,s:i,s:o}", "opponent", results_text(plan->opponents[stored->fight.opponent].name),
                  "seed", stored->fight.seed, "side", stored->fight.side + 1, "frames", stored->frames, "hash",
                  results_hash(stored->hash));
    for (size_t at = 0, size = strlen(stored->inputs); at < size; at += LINE_LENGTH)
        put_item(object, "inputs",
                 json_stringn(stored->inputs + at, size - at < LINE_LENGTH ? size - at : LINE_LENGTH));
    return object;
}

json_t *stored_fights_json(const gate_plan *plan, stored_fights fights) {
    json_t *object = json_pack("{s:o,s:o}", "ai", results_text(fights.ai), "release", results_text(fights.release));
    for (int32_t i = 0; i < fights.count; i++)
        put_item(object, "sessions", fight_json(plan, &fights.items[i]));
    return object;
}

static int32_t find_opponent(const gate_plan *plan, const char *name) {
    for (int32_t i = 0; i < plan->opponent_count; i++)
        if (!plan->opponents[i].stale && strcmp(plan->opponents[i].name, name) == 0)
            return i;
    return RBK_NOBODY;
}

static bool read_whole(const json_t *object, const char *key, int32_t low, int32_t high, int32_t *value) {
    double number = get_number(object, key);
    bool fits = json_is_number(json_object_get(object, key)) && number >= low && number <= high;
    *value = fits ? (int32_t)number : low;
    return fits;
}

static const char *joined_inputs(const json_t *saved, rbk_arena *arena) {
    rbk_buffer text = {0};
    EACH(line, saved, "inputs") {
        rbk_buffer_print(&text, "%s", json_is_string(line) ? json_string_value(line) : "?");
    }
    const char *joined = rbk_arena_print(arena, "%s", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    return joined;
}

/* The inputs and the hash are checked when the fight is played. */
static bool read_fight(const gate_plan *plan, const json_t *saved, stored_fight *stored) {
    bool sound = read_whole(saved, "seed", 0, GATE_MAX_SEEDS, &stored->fight.seed) &&
                 read_whole(saved, "side", 1, RBK_SIDES, &stored->fight.side) &&
                 read_whole(saved, "frames", 1, STORED_MOST_INPUTS, &stored->frames);
    stored->fight.side--;
    stored->hash = strtoull(get_text(saved, "hash"), NULL, 16);
    stored->inputs = joined_inputs(saved, plan->findings.arena);
    return sound;
}

rbk_status stored_fights_read(const gate_plan *plan, const json_t *saved, stored_fights *fights, rbk_error *error) {
    rbk_arena *arena = plan->findings.arena;
    *fights =
        (stored_fights){.ai = get_text(saved, "ai"),
                        .release = json_string_value(json_object_get(saved, "release")),
                        .items = RBK_NEW(arena, stored_fight, json_array_size(json_object_get(saved, "sessions")))};
    RBK_TRY(rbk_arena_check(arena, error));
    EACH(session, saved, "sessions") {
        stored_fight stored = {.fight.opponent = find_opponent(plan, get_text(session, "opponent"))};
        if (stored.fight.opponent == RBK_NOBODY)
            continue;
        if (!read_fight(plan, session, &stored))
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "%s: session %d of 'fights' has no sound 'seed', 'side' or 'frames'; --accept again",
                            plan->config->baseline_path, (int)session_index + 1);
        fights->items[fights->count++] = stored;
    }
    return RBK_OK;
}
