/* Whether an upload's header is that of a session of this playtest. No message names an AI: playtesters read them. */
#include "tools/serve/upload.h"

#include "games/duel/duel.h"
#include "games/duel/fighter.h"
#include "games/duel/stage.h"
#include "recording/records.h"

#include <string.h>

enum { MAX_EXTRA_TAGS = 16 };

/* What a player chooses on the select screen. */
static const char *const pick_keys[] = {"p1.fighter", "p2.fighter", "stage"};

static bool texts_match(const char *first, const char *second) {
    return first && second ? strcmp(first, second) == 0 : first == second;
}

static bool bytes_match(rbk_bytes first, rbk_bytes second) {
    return first.size == second.size && (first.size == 0 || memcmp(first.data, second.data, first.size) == 0);
}

/* The fixtures that the header picks are added to the settings. Any other value is left for the comparison to find. */
static rbk_status add_picks(const rbk_header *header, rbk_data *data, rbk_buffer *settings, rbk_error *error) {
    for (int32_t pick = 0; pick < RBK_COUNT(pick_keys); pick++) {
        rbk_names offered = {0};
        RBK_TRY(rbk_data_list(data, pick < RBK_SIDES ? RBK_FIGHTER_FILES : RBK_STAGE_FILES, &offered, error));
        for (int32_t i = 0; i < offered.count; i++)
            if (texts_match(offered.items[i], rbk_option_text(header->settings, pick_keys[pick])))
                rbk_buffer_add(settings, &(rbk_option){pick_keys[pick], offered.items[i]}, sizeof(rbk_option));
    }
    return rbk_buffer_check(settings, error);
}

static rbk_status open_game(const play_page_config *playtest, const rbk_header *header, rbk_game **game,
                            rbk_error *error) {
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(playtest->catalog->data_folder, &data, error));
    rbk_buffer settings = {0};
    for (int32_t i = 0; i < playtest->settings.count; i++)
        rbk_buffer_add(&settings, &playtest->settings.items[i], sizeof(rbk_option));

    rbk_status status = add_picks(header, data, &settings, error);
    rbk_options chosen = {RBK_ITEMS(settings, rbk_option), RBK_LENGTH(settings, rbk_option)};
    if (status == RBK_OK)
        status = rbk_game_open(&rbk_duel, chosen, data, game, error);
    else
        rbk_data_close(data);
    rbk_buffer_free(&settings);
    return status;
}

static rbk_status find_opponent(const serve_config *config, const char *named, session_part part, const char **spec,
                                rbk_error *error) {
    const play_page_config *playtest = config->playtest;
    const char *offered[2] = {playtest->blind[0], playtest->blind[1]};
    if (part == WARM_UP_SESSION)
        offered[0] = offered[1] = config->warm_up_opponent;
    if (part == OPEN_SESSION) /* the menu always offers a second person */
        offered[0] = playtest->two_people ? NULL : playtest->opponent;

    for (int32_t i = 0; i < RBK_COUNT(offered); i++) {
        *spec = offered[i];
        if (texts_match(named, *spec))
            return RBK_OK;
    }
    return rbk_fail(error, RBK_ERROR_MISMATCH, "its opponent is not one of this playtest's");
}

rbk_status upload_open_players(const serve_config *config, const rbk_header *header, session_part part, rbk_game **game,
                               rbk_agent **agent, rbk_error *error) {
    const char *spec = NULL;
    RBK_TRY(find_opponent(config, header->sides[1].agent, part, &spec, error));

    rbk_status status = open_game(config->playtest, header, game, error);
    if (status == RBK_OK && spec)
        status = rbk_agent_open(config->playtest->catalog, spec, *game, agent, error);
    if (status != RBK_OK) /* they opened when the server started */
        return error->status = RBK_ERROR_SYSTEM;
    return RBK_OK;
}

static rbk_status check_options(const char *noun, rbk_options expected, rbk_options given, rbk_error *error) {
    for (int32_t i = 0; i < expected.count; i++) {
        const char *key = expected.items[i].key;
        if (!texts_match(rbk_option_text(expected, key), rbk_option_text(given, key)))
            return rbk_fail(error, RBK_ERROR_MISMATCH, "its %s '%s' is not this playtest's", noun, key);
    }
    return RBK_OK;
}

static rbk_status check_files(rbk_files expected, rbk_files given, rbk_error *error) {
    for (int32_t i = 0; i < expected.count; i++)
        if (i >= given.count || !bytes_match(expected.items[i].bytes, given.items[i].bytes))
            return rbk_fail(error, RBK_ERROR_MISMATCH, "its %s is not this playtest's", expected.items[i].name);
    return RBK_OK;
}

static bool is_too_long(const char *text) {
    return text && strlen(text) > MAX_TEXT_BYTES;
}

/* Names, and tags besides the organiser's, are the page's to choose. */
static rbk_status check_free_text(const play_page_config *playtest, const rbk_header *header, rbk_error *error) {
    if (is_too_long(header->sides[0].player) || is_too_long(header->sides[1].player))
        return rbk_fail(error, RBK_ERROR_LIMIT, "a name is longer than the limit of %d bytes", MAX_TEXT_BYTES);
    if (header->tags.count > playtest->tags.count + MAX_EXTRA_TAGS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "it has more than %d tags of its own", MAX_EXTRA_TAGS);

    for (int32_t i = 0; i < header->tags.count; i++) {
        const rbk_option *tag = &header->tags.items[i];
        if (!rbk_option_text(playtest->tags, tag->key) && (is_too_long(tag->key) || is_too_long(tag->value)))
            return rbk_fail(error, RBK_ERROR_LIMIT, "a tag is longer than the limit of %d bytes", MAX_TEXT_BYTES);
    }
    return RBK_OK;
}

bool headers_match(const rbk_header *first, const rbk_header *second) {
    rbk_buffer packed[2] = {0};
    rbk_header_pack(first, &packed[0]);
    rbk_header_pack(second, &packed[1]);
    bool match = !packed[0].failed && bytes_match(rbk_buffer_bytes(&packed[0]), rbk_buffer_bytes(&packed[1]));
    rbk_buffer_free(&packed[0]);
    rbk_buffer_free(&packed[1]);
    return match;
}

rbk_status upload_check_header(const play_page_config *playtest, const rbk_header *header,
                               const rbk_session_config *session, rbk_error *error) {
    rbk_header expected = rbk_header_of(session);
    if (!texts_match(header->game, expected.game) || header->revision != expected.revision)
        return rbk_fail(error, RBK_ERROR_MISMATCH, "it is of another game, or another revision of its rules");
    if (playtest->blind[0] && playtest->has_seed && header->seed != playtest->seed)
        return rbk_fail(error, RBK_ERROR_MISMATCH, "its seed is not this playtest's");
    if (header->sides[0].agent)
        return rbk_fail(error, RBK_ERROR_MISMATCH, "an AI played its first side, which is the player's");
    RBK_TRY(check_options("setting", expected.settings, header->settings, error));
    RBK_TRY(check_files(expected.files, header->files, error));
    RBK_TRY(check_options("tag", playtest->tags, header->tags, error));
    RBK_TRY(check_free_text(playtest, header, error));

    expected.id = header->id;
    expected.tags = header->tags;
    expected.sides[0].player = header->sides[0].player;
    expected.sides[1].player = session->agents[1] ? NULL : header->sides[1].player;
    if (!headers_match(&expected, header))
        return rbk_fail(error, RBK_ERROR_MISMATCH, "its header is not one that this playtest's page writes");
    return RBK_OK;
}
