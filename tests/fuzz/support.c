#include "fuzz.h"

#include "built_in_agents.h"
#include "platform/files.h"
#include "tools/predict/predict.h"
#include "tools/verify/verify.h"

#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

rbk_error error;
rbk_game *duel;
rbk_arena texts;
const char *seeds;

static char folder[PATH_MAX];

void require(bool holds, const char *promise) {
    if (holds)
        return;
    fprintf(stderr, "runback-fuzz: it should hold that %s. The latest error: %s\n", promise, error.message);
    abort();
}

void must(rbk_status status) {
    require(status == RBK_OK, "the call succeeds");
}

bool accepted(rbk_status status) {
    require(status == RBK_OK || (error.status != RBK_OK && error.message[0]), "a refusal says why");
    error = (rbk_error){0};
    return status == RBK_OK;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

void support_start(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/runback-fuzz-XXXXXX", parent ? parent : "/tmp");
    require(mkdtemp(folder) && atexit(remove_folder) == 0 && chdir(folder) == 0, "a scratch folder can be made");
    must(open_game("duel", (rbk_options){0}, &duel));
}

const char *scratch(const char *name) {
    return rbk_arena_print(&texts, "%s/%s", folder, name);
}

/* Removing it first spares the flush to disk that replacing a file costs. */
void write_file(const char *path, rbk_bytes bytes) {
    remove(path);
    must(rbk_file_write(path, &(rbk_buffer){.data = (char *)bytes.data, .size = bytes.size}, false, &error));
}

void add_seed(rbk_bytes bytes) {
    static int32_t count;
    if (seeds)
        write_file(rbk_arena_print(&texts, "%s/seed-%02d", seeds, ++count), bytes);
}

void add_file_seed(const char *path) {
    rbk_buffer contents = {0};
    must(rbk_file_read(path, &contents, &error));
    add_seed(rbk_buffer_bytes(&contents));
    rbk_buffer_free(&contents);
}

rbk_status open_game(const char *name, rbk_options settings, rbk_game **game) {
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    must(rbk_game_find(name, 0, &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    return rbk_game_open(api, settings, data, game, &error);
}

rbk_status record(const char *first, const char *second, record_config config) {
    rbk_agent_spec specs[RBK_SIDES];
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        RBK_TRY(rbk_agent_spec_parse(&built_in_catalog, side == 0 ? first : second, &texts, &specs[side], &error));
        config.agents[side] = &specs[side];
    }
    config.matches = INT32_MAX;
    config.file.path = scratch("fight.rbk");
    remove(config.file.path);
    return record_session(&config, &(rbk_ending){0}, NULL, &error);
}

void fight(const rbk_game *game, const char *first, const char *second, int32_t frames, rbk_bytes input) {
    uint64_t seed = rbk_bytes_hash(input, 0);
    if (!accepted(record(first, second, (record_config){.game = game, .seed = seed, .frames = frames})))
        return;
    verify_result verified;
    must(verify_file(scratch("fight.rbk"), NULL, &verified, &error));
    rbk_error_print(&error, "%s", verified.message);
    require(verified.ok, "a fresh recording verifies");
    verify_result_free(&verified);
}

bool play(rbk_session *session, int32_t frames) {
    for (int32_t i = 0; i < frames; i++)
        if (rbk_session_step(session, NULL, &error) != RBK_OK)
            return false;
    return true;
}

void predict(const char *path, bool is_recording) {
    static const char *const ais[] = {"adaptive", "adaptive:predictor=mix", "match"};
    predict_config config = {.seed = 1};
    rbk_names chosen = {ais, is_recording ? 1 : RBK_COUNT(ais)};
    if (!accepted(rbk_agent_specs_parse(&built_in_catalog, chosen, &texts, &config.ais, &error)))
        return;
    rbk_names paths = {&path, 1};
    if (!is_recording)
        config.tables = paths;
    else if (!accepted(corpus_gather(paths, RBK_NOBODY, &texts, &config.recordings, &error)))
        return;
    json_t *results = json_object();
    predict_result result;
    if (accepted(predict_run(&config, &result, &error)))
        predict_put_json(&result, results);
    predict_result_free(&result);
    json_decref(results);
}
