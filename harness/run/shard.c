#include "run/shard.h"

#include "reports/seed.h"
#include "run/fingerprint.h"
#include "run/saved_files.h"
#include "session/game_settings.h"

#include <runback/fixed.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHARD_VERSION = 2 };

static int32_t bounded(double number, int32_t low, int32_t high) {
    return (int32_t)fmin(fmax(number, low), high);
}

static int32_t version_of(const json_t *part) {
    return bounded(get_number(part, "version"), 1, SHARD_VERSION);
}

rbk_status shard_plan(const tournament_rules *rules, rbk_agent_specs agents, json_t **plan, rbk_error *error) {
    const rbk_game *game = rules->game;
    json_t *fingerprint = NULL, *marks = json_object();
    rbk_status status = game_fingerprint(rules, &fingerprint, error);
    *plan = json_pack("{s:o?,s:o,s:o,s:o,s:[i,i],s:o,s:o}", "game", fingerprint, "settings",
                      results_options(game->settings), "flags", results_text(rules->flags), "--data",
                      results_text(rules->catalog->data_folder), "seats", game->info->seats[0], game->info->seats[1],
                      "action_names", results_names(game->info->actions), "behaviour", marks);
    if (!*plan)
        return rbk_fail_memory(error);
    if (rules->watch_flags && *rules->watch_flags)
        put_text(*plan, "watch_flags", rules->watch_flags);
    for (int32_t i = 0; status == RBK_OK && i < agents.count; i++) {
        agent_hashes made = {0};
        json_t *name = results_text(agents.items[i].text);
        status = agent_fingerprint(&agents.items[i], game, &made, error);
        put(marks, json_string_value(name), results_hash(made.fighting ^ made.predicting));
        json_decref(name);
    }
    return status;
}

json_t *shard_seal(const json_t *part) {
    static const char *const keys[] = {"index", "count", "plan", "extra", "sums"};
    json_t *sealed = json_array();
    for (int32_t i = 0; i < RBK_COUNT(keys); i++)
        json_array_append(sealed, json_object_get(part, keys[i]));
    if (version_of(part) > 1) /* version 1 left its number unsealed */
        json_array_append(sealed, json_object_get(part, "version"));
    json_t *seal = json_fingerprint(sealed);
    json_decref(sealed);
    return seal;
}

rbk_status shard_json(shard share, json_t *plan, const shard_sums *sums, json_t *extra, json_t **saved,
                      rbk_error *error) {
    json_t *part =
        json_pack("{s:i,s:i,s:i,s:b,s:o,s:o?,s:s}", "version", SHARD_VERSION, "index", share.index + 1, "count",
                  share.count, "complete", true, "plan", plan, "extra", extra, "sums", rbk_buffer_text(&sums->text));
    put(part, "seal", shard_seal(part));
    *saved = part;
    return part ? rbk_buffer_check(&sums->text, error) : rbk_fail_memory(error);
}

static rbk_status check_one(const char *path, const json_t *part, rbk_error *error) {
    if (!json_is_object(part))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: only the shards of one run can be merged, and this is not a shard; give it alone, or add "
                        "--trend to see several runs side by side",
                        path);
    if (get_number(part, "version") > SHARD_VERSION)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "%s: the shard is of version %.0f, and this build reads up to %d; use a newer Runback", path,
                        get_number(part, "version"), SHARD_VERSION);
    double index = get_number(part, "index"), count = get_number(part, "count");
    if (!json_is_true(json_object_get(part, "complete")))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: shard %.0f/%.0f was interrupted; run it again", path, index,
                        count);
    json_t *seal = shard_seal(part);
    bool sound = json_equal(seal, json_object_get(part, "seal")) && index >= 1 && index <= count && count <= MAX_SHARDS;
    json_decref(seal);
    return sound ? RBK_OK
                 : rbk_fail(error, RBK_ERROR_FORMAT, "%s: the shard is damaged or was edited; run it again", path);
}

/* Names the first difference as far down as it goes, such as "game: --seed". */
static rbk_status check_match(const char *const paths[2], json_t *const results[2], rbk_error *error) {
    json_t *parts[] = {json_object_get(results[0], "shard"), json_object_get(results[1], "shard")};
    json_t *plans[] = {json_object_get(parts[0], "plan"), json_object_get(parts[1], "plan")};
    const char *key = changed_key(plans[0], plans[1]), *inner = NULL;
    if (strcmp(get_text(results[0], "command"), get_text(results[1], "command")) != 0)
        key = "command";
    else if (version_of(parts[0]) != version_of(parts[1]))
        key = "shard format version";
    else if (get_number(parts[0], "count") != get_number(parts[1], "count"))
        key = "number of shards";
    else if (key)
        inner = changed_key(json_object_get(plans[0], key), json_object_get(plans[1], key));
    if (!key)
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE, "%s: shard %.0f/%.0f is not of the same run as %s: they differ in %s%s%s",
                    paths[1], get_number(parts[1], "index"), get_number(parts[1], "count"), paths[0], key,
                    inner ? ": " : "", inner ? inner : "");
}

static rbk_status check_all_there(const shard_set *set, rbk_error *error) {
    enum { MOST_NAMED = 20 };
    rbk_buffer names = {0};
    int32_t missing = 0;
    for (int32_t i = 0; i < set->count; i++)
        if (!set->paths[i] && ++missing <= MOST_NAMED)
            rbk_buffer_print(&names, "%s%d/%d", missing > 1 ? ", " : "", i + 1, set->count);
    rbk_status status =
        missing == 0 ? RBK_OK
                     : rbk_fail(error, RBK_ERROR_USAGE, "shard%s %s%s %s missing; give every shard's results.json",
                                missing > 1 ? "s" : "", rbk_buffer_text(&names),
                                missing > MOST_NAMED ? " and more" : "", missing > 1 ? "are" : "is");
    rbk_buffer_free(&names);
    return status;
}

int32_t shard_set_number(const shard_set *set, const char *key, int32_t low, int32_t high) {
    return bounded(get_number(set->plan, key), low, high);
}

rbk_names shard_set_names(shard_set *set, const char *key) {
    const char **items = RBK_NEW(&set->arena, const char *, json_array_size(json_object_get(set->plan, key)));
    int32_t count = 0;
    EACH(item, items ? set->plan : NULL, key) {
        items[count++] = json_is_string(item) ? json_string_value(item) : "";
    }
    return (rbk_names){items, count};
}

rbk_options shard_set_options(shard_set *set, const char *key) {
    json_t *object = json_object_get(set->plan, key), *value = NULL;
    rbk_option *items = RBK_NEW(&set->arena, rbk_option, json_object_size(object));
    const char *name = NULL;
    int32_t count = 0;
    json_object_foreach(items ? object : NULL, name, value) {
        items[count++] = (rbk_option){name, get_text(object, name)};
    }
    return (rbk_options){items, count};
}

static rbk_status read_rules(shard_set *set, rbk_error *error) {
    const json_t *game = json_object_get(set->plan, "game"), *seats = json_object_get(set->plan, "seats");
    set->info.actions = shard_set_names(set, "action_names");
    for (size_t side = 0; side < RBK_SIDES; side++)
        set->info.seats[side] = bounded(json_number_value(json_array_get(seats, side)), 1, RBK_MAX_SEATS);
    RBK_TRY(rbk_game_outline(get_text(game, "game"), &set->info, &set->outline, error));
    set->outline->settings = shard_set_options(set, "settings");
    set->rules = (tournament_rules){.game = set->outline,
                                    .matches = bounded(get_number(game, "--matches"), 1, MAX_MATCHES),
                                    .jobs = 1,
                                    .flags = get_text(set->plan, "flags"),
                                    .watch_flags = get_text(set->plan, "watch_flags")};
    if (!seed_from_json(json_object_get(game, "--seed"), &set->rules.first_seed))
        return rbk_fail(error, RBK_ERROR_FORMAT, "the shards name no sound --seed; run them again");
    return rbk_arena_check(&set->arena, error);
}

rbk_status shard_set_open(shard_set *set, rbk_names paths, json_t *const *results, rbk_error *error) {
    for (int32_t i = 0; i < paths.count; i++) {
        RBK_TRY(check_one(paths.items[i], json_object_get(results[i], "shard"), error));
        RBK_TRY(
            check_match((const char *[]){paths.items[0], paths.items[i]}, (json_t *[]){results[0], results[i]}, error));
    }
    set->count = (int32_t)get_number(json_object_get(results[0], "shard"), "count");
    set->plan = json_object_get(json_object_get(results[0], "shard"), "plan");
    set->paths = RBK_NEW(&set->arena, const char *, set->count);
    set->extras = RBK_NEW(&set->arena, const json_t *, set->count);
    set->sums = RBK_NEW(&set->arena, shard_sums, set->count);
    RBK_TRY(rbk_arena_check(&set->arena, error));
    for (int32_t i = 0; i < paths.count; i++) {
        const json_t *part = json_object_get(results[i], "shard");
        int32_t index = (int32_t)get_number(part, "index") - 1;
        if (set->paths[index])
            return rbk_fail(error, RBK_ERROR_USAGE, "%s: shard %d/%d is repeated: %s is that one too; give each once",
                            paths.items[i], index + 1, set->count, set->paths[index]);
        set->paths[index] = paths.items[i];
        set->extras[index] = json_object_get(part, "extra");
        set->sums[index].unread = get_text(part, "sums");
        set->sums[index].version = version_of(part);
    }
    RBK_TRY(check_all_there(set, error));
    return read_rules(set, error);
}

rbk_status shard_set_check(const shard_set *set, rbk_error *error) {
    for (int32_t i = 0; i < set->count; i++)
        if (set->sums[i].failed)
            return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the shard's sums don't fit its plan; run it again",
                            set->paths[i]);
    return rbk_arena_check(&set->arena, error);
}

/* Saved results may come from anyone, so they must never get a program run or a library loaded. */
static bool behaves_as_planned(const shard_set *set, const rbk_agent_spec *spec, const rbk_game *game) {
    agent_hashes made = {0};
    if (spec->source != RBK_SOURCE_CATALOG || agent_fingerprint(spec, game, &made, &(rbk_error){0}) != RBK_OK)
        return false;
    const char *planned = get_text(json_object_get(set->plan, "behaviour"), spec->text);
    return strtoull(planned, NULL, 16) == (made.fighting ^ made.predicting);
}

/* A gate after a retune plays on data that only its baseline has, so its plan holds that. */
static rbk_status open_data(const shard_set *set, const char *folder, rbk_arena *arena, rbk_data **data,
                            rbk_error *error) {
    rbk_files files = {0};
    if (saved_files_read(json_object_get(set->plan, "data"), arena, &files))
        return rbk_data_open_sealed(files, data, error);
    return rbk_data_open(folder, data, error);
}

rbk_game *shard_set_reopen(const shard_set *set, const rbk_catalog *catalog, const char *const agents[RBK_SIDES],
                           rbk_arena *arena, rbk_agent_spec specs[RBK_SIDES]) {
    rbk_catalog own = {catalog->kinds, catalog->count, json_string_value(json_object_get(set->plan, "--data"))};
    const rbk_game_api *api = set->offered;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    rbk_error error;
    if ((!api && rbk_game_find(set->outline->api->name, 0, &api, &error) != RBK_OK) ||
        open_data(set, own.data_folder, arena, &data, &error) != RBK_OK ||
        rbk_game_open(api, rbk_settings_without_local(api, set->outline->settings, arena), data, &game, &error) !=
            RBK_OK)
        return NULL;

    tournament_rules rules = set->rules;
    json_t *fingerprint = NULL;
    rules.game = game;
    bool same = game_fingerprint(&rules, &fingerprint, &error) == RBK_OK &&
                json_equal(fingerprint, json_object_get(set->plan, "game"));
    json_decref(fingerprint);
    for (int32_t side = 0; same && side < RBK_SIDES; side++)
        same = rbk_agent_spec_parse(&own, agents[side], arena, &specs[side], &error) == RBK_OK &&
               behaves_as_planned(set, &specs[side], game);
    if (same)
        return game;
    rbk_game_close(game);
    return NULL;
}

void shard_set_close(shard_set *set) {
    rbk_game_close(set->outline);
    rbk_arena_free(&set->arena);
}
