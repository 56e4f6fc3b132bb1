/* `.ghost` files. */
#include "ghost_support.h"

#include <string.h>

static const ghost_model *fitted;
static rbk_bytes saved;

static void begin(void) {
    scratch_enter();
    record_player("ann", "persona:poker", "adaptive", 4000, "");
    record_player("bob", "persona:jumper", "adaptive", 4000, "--seed 2");
    fitted = fit_ghost(open_duel(""), (ghost_source[]){{"ann.rbk", "ann", 0, 0}, {"bob.rbk", "bob", 0, 0}}, 2);
    saved = ghost_bytes(fitted);
    write_bytes("both.ghost", saved);
}

TestSuite(ghost_file, .init = begin, .fini = scratch_leave);

/* A model that is read must be safe to play, however odd it is. */
static void play_briefly(const ghost_model *model, const rbk_game *duel) {
    fitted_ghost ghost;
    fitted_ghost_start(&ghost, model, RBK_NOBODY);
    const rbk_catalog catalog = {(const rbk_agent_api *[]){&ghost.api, &random_agent}, 2, NULL};
    rbk_session_config config = {.game = duel, .seed = 1};
    if (rbk_agent_open(&catalog, "ghost:both.ghost", duel, &config.agents[0], &error) != RBK_OK) {
        must_hold(error.message, "a ghost of the game");
        return;
    }

    rbk_session *session = NULL;
    must(rbk_agent_open(&catalog, "random", duel, &config.agents[1], &error));
    must(rbk_session_create(&config, &session, &error));
    play_frames(session, 400);
    rbk_session_destroy(session);
    rbk_agent_close(config.agents[0]);
    rbk_agent_close(config.agents[1]);
}

static rbk_status read_and_play(rbk_bytes bytes, const rbk_game *duel) {
    rbk_unpacked in;
    ghost_model *model = NULL;
    rbk_status status = ghost_file_read(bytes, &in, &model, &error);
    rbk_unpacked_free(&in);
    if (status == RBK_OK)
        play_briefly(model, duel);
    ghost_model_free(model);
    return status;
}

static uint8_t *copy_of_saved(void) {
    return memcpy(RBK_NEW(&test_arena, uint8_t, (int32_t)saved.size), saved.data, saved.size);
}

/* The byte that follows a key of the file's map. */
static uint8_t *value_of(uint8_t *bytes, const char *key) {
    size_t length = strlen(key), place = 0;
    while (place + length < saved.size && memcmp(bytes + place, key, length) != 0)
        place++;
    cr_assert_lt(place + length, saved.size);
    return bytes + place + length;
}

Test(ghost_file, it_reads_back_whole_with_the_callers_keys) {
    rbk_buffer bytes = {0};
    ghost_file_begin(fitted, 1, &bytes);
    rbk_pack_int(rbk_pack_key(&bytes, "mine"), 42);
    rbk_unpacked in;
    ghost_model *model = NULL;
    must(ghost_file_read(rbk_buffer_bytes(&bytes), &in, &model, &error));
    cr_assert_eq(rbk_get_int(&in, rbk_get(&in, in.root, "mine"), 0, 99), 42);
    rbk_unpacked_free(&in);
    rbk_buffer_free(&bytes);

    cr_assert_eq(rbk_bytes_hash(ghost_bytes(model), 0), rbk_bytes_hash(saved, 0));
    ghost_model_free(model);
}

Test(ghost_file, it_plays_as_its_recordings_do_once_they_are_gone) {
    const rbk_game *duel = open_duel("");
    uint64_t digest = note_play(duel, "ghost:.,player=bob", "adaptive", 4000)->digest;
    shell_exits(0, "rm ann.rbk bob.rbk");
    cr_assert_eq(note_play(duel, "ghost:both.ghost,player=bob", "adaptive", 4000)->digest, digest);
    cr_assert_neq(note_play(duel, "ghost:both.ghost,player=ann", "adaptive", 4000)->digest, digest);
}

Test(ghost_file, it_takes_no_more_recordings) {
    must_hold(shell_exits(2, "runback compare random ghost:both.ghost,also=ann.rbk").err, "fitted already");
    must_hold(shell_exits(2, "runback compare random ghost:both.ghost,side=2").err, "fitted already");
}

Test(ghost_file, a_newer_one_is_refused_by_its_version) {
    uint8_t *bytes = copy_of_saved();
    *value_of(bytes, "runback_ghost") = 99;
    write_bytes("newer.ghost", (rbk_bytes){bytes, saved.size});
    const char *refusal = shell_exits(2, "runback compare random ghost:newer.ghost").err;
    must_hold(refusal, "newer.ghost");
    must_hold(refusal, "of version 99");
}

Test(ghost_file, an_unknown_method_is_refused) {
    uint8_t *bytes = copy_of_saved();
    value_of(bytes, "method")[1] = '?';
    must_fail(read_and_play((rbk_bytes){bytes, saved.size}, NULL), "`method`");
}

Test(ghost_file, one_that_is_cut_short_or_is_something_else_is_refused) {
    for (size_t size = 0; size < saved.size; size += 1 + saved.size / 50)
        must_fail(read_and_play((rbk_bytes){saved.data, size}, NULL), "not a whole ghost file");
    shell_exits(0, "cp ann.rbk ann.ghost");
    must_hold(shell_exits(2, "runback compare random ghost:ann.ghost").err, "not a whole ghost file");
}

Test(ghost_file, a_damaged_byte_is_refused_or_plays_safely) {
    const rbk_game *duel = open_duel("");
    uint8_t *bytes = copy_of_saved();
    rbk_random random = {1};
    int32_t refused = 0;
    for (int32_t i = 0; i < 400; i++) {
        int32_t place = rbk_random_below(&random, (int32_t)saved.size);
        uint8_t before = bytes[place];
        bytes[place] ^= (uint8_t)(1 << rbk_random_below(&random, 8));
        refused += read_and_play((rbk_bytes){bytes, saved.size}, duel) != RBK_OK;
        bytes[place] = before;
    }
    cr_assert_gt(refused, 40);
}
