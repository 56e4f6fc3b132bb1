/* usage: turn_ghost FILE.rbk
 * Records a game of turns in the file, fits a ghost on it, and prints hashes of the model and of its play. The game is
 * linked in, since the foreign builds of runback are static and can't load one. */
#include "built_in_agents.h"
#include "ghost/model.h"

#include <runback/recording.h>

#include <inttypes.h>
#include <stdio.h>

enum { TURNS = 5000 }; /* more than the fit takes its curvature from */

static rbk_status play_turns(rbk_session *session, rbk_writer *writer, uint64_t *hash, rbk_error *error) {
    const rbk_frame *frame = rbk_session_frame(session);
    while (frame->number < TURNS) {
        RBK_TRY(rbk_session_step(session, NULL, error));
        RBK_TRY(rbk_writer_add(writer, frame, error));
        *hash = rbk_state_hash(frame->inputs, RBK_SIDES, *hash);
    }
    return rbk_writer_finish(writer, (rbk_options){0}, NULL, error);
}

static rbk_status record(const rbk_session_config *config, const char *path, rbk_error *error) {
    rbk_session *session = NULL;
    RBK_TRY(rbk_session_create(config, &session, error));
    rbk_header header = rbk_header_of(config);
    rbk_writer *writer = NULL;
    uint64_t hash = 0;
    rbk_status status = rbk_writer_open(&(rbk_writer_config){.path = path, .replace = true}, &header,
                                        rbk_session_frame(session)->state, &writer, error);
    if (status == RBK_OK)
        status = play_turns(session, writer, &hash, error);
    printf("turns by %s: %016" PRIx64 "\n", config->agents[0]->api.name, hash);
    rbk_writer_close(writer);
    rbk_session_destroy(session);
    return status;
}

static rbk_status play(const rbk_game *game, const rbk_catalog *catalog, const char *first, const char *path,
                       rbk_error *error) {
    rbk_session_config config = {.game = game, .seed = 1};
    rbk_status status = rbk_agent_open(catalog, first, game, &config.agents[0], error);
    if (status == RBK_OK)
        status = rbk_agent_open(&built_in_catalog, "frequent", game, &config.agents[1], error);
    if (status == RBK_OK)
        status = record(&config, path, error);
    rbk_agent_close(config.agents[0]);
    rbk_agent_close(config.agents[1]);
    return status;
}

static rbk_status play_ghost(const rbk_game *game, const ghost_model *model, const char *path, rbk_error *error) {
    rbk_buffer bytes = {0};
    ghost_file_begin(model, 0, &bytes);
    printf("turn ghost's file: %016" PRIx64 "\n", rbk_bytes_hash(rbk_buffer_bytes(&bytes), 0));
    rbk_buffer_free(&bytes);

    fitted_ghost ghost;
    fitted_ghost_start(&ghost, model, RBK_NOBODY);
    return play(game, &(rbk_catalog){(const rbk_agent_api *[]){&ghost.api}, 1, NULL}, "ghost:fitted", path, error);
}

static rbk_status run(const char *path, rbk_game **game, ghost_model **model, rbk_error *error) {
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(NULL, &data, error));
    RBK_TRY(rbk_game_open(rbk_game_plugin(), (rbk_options){&(rbk_option){"moves", "5"}, 1}, data, game, error));
    RBK_TRY(play(*game, &built_in_catalog, "adaptive", path, error));
    ghost_source source = {.path = path, .player = "learner"};
    RBK_TRY(ghost_fit(&(ghost_fit_config){.game = *game, .sources = &source, .source_count = 1}, model, error));
    return play_ghost(*game, *model, path, error);
}

int main(int count, char **words) {
    if (count != 2) {
        fprintf(stderr, "usage: turn_ghost FILE.rbk\n");
        return 2;
    }
    rbk_error error = {0};
    rbk_game *game = NULL;
    ghost_model *model = NULL;
    rbk_status status = run(words[1], &game, &model, &error);
    if (status != RBK_OK)
        fprintf(stderr, "turn_ghost: %s\n", error.message);
    ghost_model_free(model);
    rbk_game_close(game);
    return status != RBK_OK;
}
