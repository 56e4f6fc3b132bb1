/* Takes a folder for this server, and reads back what an earlier one left in it. */
#include "tools/serve/store.h"

#include "platform/files.h"
#include "platform/server.h"

#include <inttypes.h>
#include <string.h>

const char page_changed_warning[] =
    "The page has changed since this playtest began: its data, its flags or Runback itself. If the game or an AI is "
    "not the same, the results mix the two versions.";

static rbk_status read_text(const char *path, rbk_arena *arena, const char **text, rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(path, &contents, error);
    *text = rbk_arena_print(arena, "%s", rbk_buffer_text(&contents));
    rbk_buffer_free(&contents);
    return status;
}

static rbk_status write_text(const char *path, const char *text, rbk_error *error) {
    return rbk_file_commit(path, (rbk_bytes){text, strlen(text)}, RBK_OWNER_ONLY, error);
}

static rbk_status take_lock(playtest_store *store, rbk_arena *arena, rbk_error *error) {
    RBK_TRY(rbk_folder_make(store_private_path(store, "joined", arena), error));
    RBK_TRY(rbk_lock_take(store_private_path(store, "lock", arena), &store->lock, error));
    if (store->lock < 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: another `runback serve` is using this folder; stop it, or choose another with --folder",
                        store->config->folder);

    /* Recordings get committed. The keys must not go with them. */
    return write_text(store_private_path(store, ".gitignore", arena), "*\n", error);
}

/* The flags that decide which uploads belong. */
static const char *describe_playtest(const play_page_config *playtest, rbk_arena *arena) {
    const char *text = playtest->blind[0]
                           ? rbk_arena_print(arena, "--blind %s %s --matches %d", playtest->blind[0],
                                             playtest->blind[1], playtest->blind_matches)
                           : rbk_arena_print(arena, "--vs %s", playtest->two_people ? "person" : playtest->opponent);
    if (playtest->has_seed)
        text = rbk_arena_print(arena, "%s --seed %" PRIu64, text, playtest->seed);
    for (int32_t i = 0; i < playtest->settings.count; i++)
        text = rbk_arena_print(arena, "%s --set %s=%s", text, playtest->settings.items[i].key,
                               playtest->settings.items[i].value);
    for (int32_t i = 0; i < playtest->tags.count; i++)
        text =
            rbk_arena_print(arena, "%s --tag %s=%s", text, playtest->tags.items[i].key, playtest->tags.items[i].value);
    return text;
}

/* Until somebody has joined, the organiser is free to change their mind. */
static rbk_status check_same_playtest(const playtest_store *store, rbk_arena *arena, rbk_error *error) {
    const char *path = store_private_path(store, "playtest", arena), *earlier = NULL;
    const char *described = describe_playtest(store->config->playtest, arena);
    if (store->participants.size == 0 || !rbk_path_exists(path))
        return write_text(path, described, error);

    RBK_TRY(read_text(path, arena, &earlier, error));
    if (strcmp(earlier, described) != 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s holds another playtest; go on with that one (%s), or choose another folder with --folder",
                        store->config->folder, earlier);
    return RBK_OK;
}

/* The page holds the data and the AIs' code. Once it has changed, the file says so for good. */
static rbk_status note_page(playtest_store *store, rbk_arena *arena, rbk_error *error) {
    const serve_config *config = store->config;
    const char *path = store_private_path(store, "page", arena);
    const char *hash = rbk_arena_print(arena, "%016" PRIx64, rbk_bytes_hash(config->page, 0)), *earlier = hash;
    if (store->participants.size > 0 && rbk_path_exists(path))
        RBK_TRY(read_text(path, arena, &earlier, error));

    store->has_page_changed = strcmp(earlier, hash) != 0;
    if (store->has_page_changed)
        config->on_warning(config->user, rbk_arena_print(arena, "warning: %s", page_changed_warning));
    return write_text(path, store->has_page_changed ? "changed" : hash, error);
}

static rbk_status read_participants(playtest_store *store, rbk_arena *arena, rbk_error *error) {
    const char *folder = store_private_path(store, "joined", arena);
    rbk_names ids = {0};
    RBK_TRY(rbk_folder_list(folder, arena, &ids, error));
    for (int32_t i = 0; i < ids.count; i++) {
        if (!is_id(ids.items[i]))
            continue;
        const char *path = rbk_arena_print(arena, "%s/%s", folder, ids.items[i]), *order = NULL;
        RBK_TRY(read_text(path, arena, &order, error));
        participant *who = participant_add(&store->participants, ids.items[i], order[0] == '1');
        if (!who)
            return rbk_fail_memory(error);
        participant_note_time(who, rbk_file_modified(path));
    }
    return RBK_OK;
}

/* Whether the name ends as this server's files do: a dash, a recording's id and ".rbk". */
static bool has_session_name(const char *name) {
    const char *id = strrchr(name, '-');
    return id && strspn(id + 1, "0123456789abcdef") >= MIN_ID_DIGITS && rbk_word_ends(name, ".rbk");
}

/* The folder may hold other recordings. They are left alone. */
static rbk_status read_session(playtest_store *store, const char *path, rbk_arena *arena, rbk_error *error) {
    const serve_config *config = store->config;
    rbk_buffer contents = {0};
    stored_session session = {0};
    rbk_error fault;
    rbk_status status = rbk_file_read(path, &contents, &fault);
    if (status == RBK_OK)
        status =
            session_facts_read(config->playtest, (rbk_file){"it", rbk_buffer_bytes(&contents)}, &session.facts, &fault);
    session.bytes = (int64_t)contents.size;
    rbk_buffer_free(&contents);

    if (status != RBK_OK)
        config->on_warning(config->user, rbk_arena_print(arena, "%s is left out: %s", path, fault.message));
    if (status != RBK_OK || strcmp(path, store_session_path(store, &session.facts, arena)) != 0)
        return RBK_OK;
    return store_index(store, &session, rbk_file_modified(path), error);
}

static rbk_status read_sessions(playtest_store *store, rbk_arena *arena, rbk_error *error) {
    const char *folder = store->config->folder;
    rbk_names names = {0};
    RBK_TRY(rbk_folder_list(folder, arena, &names, error));
    for (int32_t i = 0; i < names.count; i++)
        if (has_session_name(names.items[i]))
            RBK_TRY(read_session(store, rbk_arena_print(arena, "%s/%s", folder, names.items[i]), arena, error));
    return RBK_OK;
}

static rbk_status open_folder(playtest_store *store, rbk_arena *arena, rbk_error *error) {
    RBK_TRY(take_lock(store, arena, error));
    RBK_TRY(keys_open(store_private_path(store, "keys", arena), &store->keys, error));
    RBK_TRY(read_participants(store, arena, error));
    RBK_TRY(read_sessions(store, arena, error));
    RBK_TRY(check_same_playtest(store, arena, error));
    RBK_TRY(note_page(store, arena, error));
    return rbk_arena_check(arena, error);
}

rbk_status store_open(playtest_store *store, const serve_config *config, rbk_error *error) {
    *store = (playtest_store){.config = config, .lock = -1};
    rbk_arena arena = {0};
    rbk_status status = open_folder(store, &arena, error);
    rbk_arena_free(&arena);
    return status;
}

void store_close(playtest_store *store) {
    rbk_lock_release(store->lock);
    rbk_buffer_free(&store->participants);
    rbk_buffer_free(&store->sessions);
}
