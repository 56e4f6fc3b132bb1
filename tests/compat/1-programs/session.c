/* Links the library: records `counter` against a script in the duel, then reads the file back and recovers it. */
#include <runback/runback.h>

#include <inttypes.h>
#include <stdio.h>

static rbk_status record(const rbk_session_config *config, rbk_ending *ending, rbk_error *error) {
    rbk_session *session = NULL;
    rbk_writer *writer = NULL;
    rbk_header header = rbk_header_of(config);
    RBK_TRY(rbk_session_create(config, &session, error));
    const rbk_frame *frame = rbk_session_frame(session);
    RBK_TRY(rbk_writer_open(&(rbk_writer_config){.path = "linked.rbk"}, &header, frame->state, &writer, error));
    while (rbk_session_matches(session) == 0) {
        RBK_TRY(rbk_session_step(session, NULL, error));
        RBK_TRY(rbk_writer_add(writer, frame, error));
    }
    RBK_TRY(rbk_writer_finish(writer, (rbk_options){0}, ending, error));
    rbk_writer_close(writer);
    rbk_session_destroy(session);
    return RBK_OK;
}

static rbk_status play(rbk_ending *ending, rbk_error *error) {
    const rbk_agent_api *kinds[] = {rbk_agent_plugin()};
    const rbk_catalog catalog = {.kinds = kinds, .count = 1};
    const rbk_game_api *duel = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    RBK_TRY(rbk_game_find("duel", 1, &duel, error));
    RBK_TRY(rbk_data_open(NULL, &data, error));
    RBK_TRY(rbk_game_open(duel, (rbk_options){&(rbk_option){"round_seconds", "10"}, 1}, data, &game, error));

    rbk_session_config config = {.game = game, .seed = 7};
    RBK_TRY(rbk_agent_open(&catalog, "script:combo", game, &config.agents[0], error));
    RBK_TRY(rbk_agent_open(&catalog, "counter:salt=5", game, &config.agents[1], error));
    printf("%s has salt %d and %zu bytes of memory\n", config.agents[1]->api.name, config.agents[1]->salt,
           config.agents[1]->memory.size);

    /* The first side plays through an agent that the program fills in itself. */
    rbk_agent *script = config.agents[0];
    config.agents[0] = &(rbk_agent){.spec = "own", .api = script->api, .shared = script->shared};
    RBK_TRY(record(&config, ending, error));
    rbk_agent_close(script);
    rbk_agent_close(config.agents[1]);
    rbk_game_close(game);
    return RBK_OK;
}

static rbk_status read_back(rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open("linked.rbk", &reader, error));
    int32_t events = 0, predictions = 0;
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader));) {
        events += stored->frame.event_count;
        predictions += stored->frame.prediction_count;
    }
    const rbk_header *header = rbk_reader_header(reader);
    printf("%s, seed %" PRIu64 ", %s: %d events, %d predictions\n", header->game, header->seed, header->sides[1].agent,
           events, predictions);
    rbk_reader_close(reader);
    return RBK_OK;
}

int main(void) {
    rbk_error error;
    rbk_ending ending;
    rbk_recovery recovery;
    if (play(&ending, &error) != RBK_OK || read_back(&error) != RBK_OK ||
        rbk_recording_recover("linked.rbk", &(rbk_writer_config){.path = "copy.rbk"}, &recovery, &error) != RBK_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%d frames, %016" PRIx64 "; recovered %016" PRIx64 "\n", ending.frames, ending.hash, recovery.ending.hash);
    rbk_buffer_free(&recovery.losses);
    return 0;
}
