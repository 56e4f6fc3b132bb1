#include "tools/playtest/playtest.h"

#include "platform/search.h"
#include "run/corpus.h"
#include "run/text_list.h"

#include <runback/fixed.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GAP_SCALE = 1000000 }; /* tallies hold integers */

enum { BY_RELEASE, BY_TAG, VERSION_KINDS };

const char *const playtest_questions[PLAYTEST_QUESTIONS] = {"smarter", "harder", "fun"};

typedef struct playtest_session {
    const corpus_entry *entry;
    const char *group, *ai;
    const char *versions[VERSION_KINDS]; /* of the AI; "" where there is none */
    bool has_group;
    int32_t player_actions;
    scorecard card; /* the AI's */
    move_table moves, player_moves;
    playtest_answer answers[PLAYTEST_QUESTIONS];
} playtest_session;

static void skip(playtest_result *result, const char *fault) {
    text_list_add(&result->warnings, rbk_arena_print(&result->arena, "%s; left out", fault), &result->arena);
}

static void add_readable(playtest_result *result, const char *path, rbk_buffer *readable) {
    rbk_error fault = {0};
    rbk_names paths = {&path, 1};
    rbk_search found = {0};
    if (rbk_files_search(paths, ".rbk", &result->arena, &found, &fault) != RBK_OK ||
        (found.faults.count == 0 && rbk_search_check(&found, paths, ".rbk", &fault) != RBK_OK))
        skip(result, fault.message);
    for (int32_t i = 0; i < found.faults.count; i++)
        skip(result, found.faults.items[i]);
    for (int32_t i = 0; i < found.passed_over.count; i++)
        text_list_add(&result->skipped, found.passed_over.items[i], &result->arena);

    rbk_names files = found.files;
    for (int32_t i = 0; i < files.count; i++) {
        rbk_reader *reader = NULL;
        if (rbk_reader_open(files.items[i], &reader, &fault) != RBK_OK) {
            skip(result, fault.message);
            continue;
        }
        rbk_buffer_add(readable, (const void *)&files.items[i], sizeof files.items[i]);
        rbk_reader_close(reader);
    }
}

static rbk_status find_recordings(playtest_result *result, corpus *found, rbk_error *error) {
    rbk_buffer readable = {0};
    for (int32_t i = 0; i < result->config->paths.count; i++)
        add_readable(result, result->config->paths.items[i], &readable);
    rbk_names files = {RBK_ITEMS(readable, const char *), RBK_LENGTH(readable, const char *)};
    rbk_status status = rbk_buffer_check(&readable, error);
    if (status == RBK_OK && files.count > 0)
        status = corpus_gather(files, result->config->side, &result->arena, found, error);
    rbk_buffer_free(&readable);
    return status;
}

static const char *value_of(const rbk_header *header, const corpus_entry *entry, const char *key) {
    if (entry->named && strcmp(key, "player") == 0)
        return entry->player;
    const char *tag = rbk_option_text(header->tags, key);
    return tag ? tag : rbk_option_text(header->settings, key);
}

static bool is_warm_up(rbk_options tags) {
    const char *part = rbk_option_text(tags, "playtest");
    return part && strcmp(part, "warm-up") == 0;
}

/* A name as it was typed stands for all who typed it. */
static bool matches(const rbk_header *header, const corpus_entry *entry, rbk_option wanted) {
    const char *value = value_of(header, entry, wanted.key), *typed = header->sides[entry->side].player;
    if (typed && strcmp(wanted.key, "player") == 0 && strcmp(typed, wanted.value) == 0)
        return true;
    return value && strcmp(value, wanted.value) == 0;
}

/* Counts those that it turns away. */
static bool admit(playtest_result *result, const rbk_header *header, const corpus_entry *entry) {
    rbk_options where = result->config->where;
    for (int32_t i = 0; i < where.count; i++) {
        if (!matches(header, entry, where.items[i])) {
            result->filtered++;
            return false;
        }
    }
    bool unwanted = is_warm_up(header->tags) && !is_warm_up(where);
    result->warm_ups += unwanted;
    return !unwanted;
}

/* Takes over the AI's card. */
static void add_session(playtest_result *result, const loaded_recording *recording, const corpus_entry *entry,
                        scorer *score) {
    scorecard *card = &score->cards[!entry->side];
    const rbk_ending *ending = rbk_reader_ending(recording->reader);
    const char *group = result->config->by ? value_of(recording->header, entry, result->config->by) : NULL;
    const char *release = recording->header->sides[!entry->side].release;
    const char *tag = rbk_option_text(recording->header->tags, "ai");
    playtest_session *next = &result->sessions[result->session_count++];
    *next = (playtest_session){
        .entry = entry,
        .group = group ? rbk_arena_print(&result->arena, "%s", group) : "(none)",
        .ai = rbk_arena_print(&result->arena, "%s", side_agent(&recording->header->sides[!entry->side])),
        .versions = {rbk_arena_print(&result->arena, "%s", release ? release : ""),
                     rbk_arena_print(&result->arena, "%s", tag ? tag : "")},
        .has_group = group != NULL,
        .player_actions = action_log_length(&score->cards[entry->side].actions),
        .card = *card};
    *card = (scorecard){0};
    rbk_names actions = recording->header->info.actions;
    move_table_add_log(&next->moves, &next->card.actions, actions);
    move_table_add_log(&next->player_moves, &score->cards[entry->side].actions, actions);
    rbk_buffer_free(&next->card.actions.outcomes);
    for (int32_t i = 0; i < PLAYTEST_QUESTIONS; i++) {
        const char *said = rbk_option_text(ending->answers, playtest_questions[i]);
        next->answers[i] = said ? (playtest_answer)rbk_choices_find("this other neither", said) : UNANSWERED;
    }
    result->frames += ending->frames;
    if (!ending->complete)
        text_list_add(&result->warnings, ending->fault, &result->arena);
}

static rbk_status read_session(playtest_result *result, const corpus_entry *entry, rbk_error *error) {
    loaded_recording recording = {0};
    scorer score = {0};
    rbk_error fault = {0};
    rbk_status status = RBK_OK;
    if (recording_load(&recording, entry->path, entry->offered, true, &fault) != RBK_OK) {
        skip(result, fault.message);
    } else if (admit(result, recording.header, entry)) {
        status = recording_score(&recording, &score, error);
        if (status == RBK_OK)
            add_session(result, &recording, entry, &score);
    }
    scorer_free(&score);
    recording_unload(&recording);
    return status;
}

static int score_order(const playtest_session *a, const playtest_session *b) {
    int order = strcmp(a->group, b->group);
    return order ? order : strcmp(a->ai, b->ai);
}

static int session_order(const void *first, const void *second) {
    const playtest_session *a = first, *b = second;
    int order = score_order(a, b);
    return order ? order : (a->entry > b->entry) - (a->entry < b->entry); /* the corpus is by player, then path */
}

static void sort_sessions(playtest_result *result) {
    qsort(result->sessions, (size_t)result->session_count, sizeof *result->sessions, session_order);
}

/* In every group, so that the groups' rows still pair up. */
static void name_versions_of(playtest_result *result, const char *ai, int32_t kind) {
    for (playtest_session *each = result->sessions; each < result->sessions + result->session_count; each++) {
        const char *version = each->versions[kind];
        if (*version && strcmp(each->ai, ai) == 0)
            each->ai = rbk_arena_print(&result->arena, kind == BY_RELEASE ? "%s@%s" : "%s (%s)", ai, version);
    }
}

/* Where a row would pool two versions of an AI, each gets a name and so a row of its own. */
static void part_versions(playtest_result *result, int32_t kind) {
    const playtest_session *sessions = result->sessions;
    for (int32_t i = 1; i < result->session_count; i++)
        if (score_order(&sessions[i - 1], &sessions[i]) == 0 &&
            strcmp(sessions[i - 1].versions[kind], sessions[i].versions[kind]) != 0)
            name_versions_of(result, sessions[i].ai, kind);
    sort_sessions(result);
}

static rbk_status check_not_empty(const playtest_result *result, rbk_error *error) {
    bool any_group = false;
    for (int32_t i = 0; i < result->session_count; i++)
        any_group |= result->sessions[i].has_group;
    if (result->session_count > 0 && result->config->by && !any_group)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--by: no recording has a value for '%s'; `runback info` lists a file's tags and settings",
                        result->config->by);
    if (result->session_count > 0)
        return RBK_OK;
    if (result->warm_ups > 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "there are only warm-ups; add --where playtest=warm-up to count them");
    if (result->filtered > 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "no recording matches --where; `runback info` lists a file's tags and settings");
    return rbk_fail(error, RBK_ERROR_FORMAT, "no recording could be read; name .rbk files, or folders that hold them");
}

static rbk_status read_sessions(playtest_result *result, rbk_error *error) {
    corpus found = {0};
    RBK_TRY(find_recordings(result, &found, error));
    result->sessions = RBK_NEW(&result->arena, playtest_session, found.count);
    RBK_TRY(rbk_arena_check(&result->arena, error));
    for (int32_t i = 0; i < found.count; i++)
        RBK_TRY(read_session(result, &found.entries[i], error));
    RBK_TRY(rbk_arena_check(&result->arena, error));

    sort_sessions(result);
    for (int32_t kind = 0; kind < VERSION_KINDS; kind++)
        part_versions(result, kind);
    return check_not_empty(result, error);
}

/* A player who answered more than once counts by the first of their files that holds an answer. */
static void count_answers(playtest_score *score, const playtest_session *own, int32_t count) {
    for (int32_t question = 0; question < PLAYTEST_QUESTIONS; question++) {
        playtest_answer answer = UNANSWERED;
        for (int32_t i = 0; i < count && answer == UNANSWERED; i++)
            answer = own[i].answers[question];
        if (answer != UNANSWERED)
            score->answers[question][answer]++;
    }
}

static void count_order(playtest_score *score, const playtest_session *own, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const char *part = own[i].entry->part;
        score->went_first += part && strcmp(part, "first") == 0;
        score->went_second += part && strcmp(part, "second") == 0;
    }
}

static rbk_status add_moves(playtest_score *score, const playtest_session *sessions, int32_t count, rbk_error *error) {
    for (int32_t i = 0; i < count; i++) {
        move_table_merge(&score->moves, &sessions[i].moves);
        move_table_merge(&score->player_moves, &sessions[i].player_moves);
    }
    RBK_TRY(move_table_check(&score->moves, error));
    return move_table_check(&score->player_moves, error);
}

/* The sessions are all those of one AI in one group. */
static rbk_status add_score(playtest_result *result, const playtest_session *sessions, int32_t count,
                            rbk_error *error) {
    const scorecard **cards = RBK_NEW(&result->arena, const scorecard *, count);
    playtest_player *players = RBK_NEW(&result->arena, playtest_player, count);
    RBK_TRY(rbk_arena_check(&result->arena, error));
    int64_t player_actions = 0;
    for (int32_t i = 0; i < count; i++) {
        cards[i] = &sessions[i].card;
        player_actions += rbk_max(sessions[i].player_actions, 1);
    }

    playtest_score *score = &result->scores[result->score_count++];
    *score =
        (playtest_score){sessions->group, sessions->ai, players, .pooled = summary_sized_for((unit){cards, count})};
    score->pooled.window = curve_window(player_actions, count); /* a lean recording has no predictions to count */
    for (int32_t first = 0, end = 0; first < count; first = end) {
        const char *name = sessions[first].entry->player;
        while (end < count && strcmp(sessions[end].entry->player, name) == 0)
            end++;
        unit own = {cards + first, end - first};
        players[score->player_count++] = (playtest_player){name, own};
        summary_add(&score->pooled, own);
        count_answers(score, sessions + first, own.count);
    }
    count_order(score, sessions, count);
    return add_moves(score, sessions, count, error);
}

static estimate player_estimate(const playtest_player *player, measure which) {
    tally own = {0};
    measure_add(&own, player->sessions, which);
    return measure_estimate(&own, which);
}

/* A unit of the same weight for each player who has the measure in both scores. */
static tally paired_gaps(const playtest_score *first, const playtest_score *second, measure which) {
    tally gaps = {0};
    for (int32_t i = 0, j = 0; i < first->player_count && j < second->player_count;) {
        int order = strcmp(first->players[i].name, second->players[j].name);
        if (order == 0) {
            estimate own = player_estimate(&first->players[i], which),
                     other = player_estimate(&second->players[j], which);
            if (own.known && other.known)
                tally_add(&gaps, llround((own.value - other.value) * GAP_SCALE), 1);
        }
        i += order <= 0;
        j += order >= 0;
    }
    return gaps;
}

/* Of two AIs in one group, or of one AI in two groups that share players. */
static void add_difference(playtest_result *result, const playtest_score *first, const playtest_score *second) {
    bool same_group = strcmp(first->group, second->group) == 0;
    if (!same_group && strcmp(first->ai, second->ai) != 0)
        return;
    tally wins = paired_gaps(first, second, WIN_RATE), guesses = paired_gaps(first, second, ACCURACY);
    if (!same_group && wins.units + guesses.units == 0)
        return;

    tally balances = paired_gaps(first, second, BALANCE);
    const scale rate = {-1, 1, GAP_SCALE}, damage = {-HUGE_VAL, HUGE_VAL, GAP_SCALE};
    playtest_difference difference = {.first = first,
                                      .second = second,
                                      .win_rate = tally_estimate(&wins, rate),
                                      .balance = tally_estimate(&balances, damage),
                                      .accuracy = tally_estimate(&guesses, rate),
                                      .win_rate_players = wins.units,
                                      .accuracy_players = guesses.units};
    rbk_buffer_add(&result->differences, &difference, sizeof difference);
}

rbk_status playtest_run(const playtest_config *config, playtest_result *result, rbk_error *error) {
    *result = (playtest_result){.config = config};
    RBK_TRY(read_sessions(result, error));

    const playtest_session *sessions = result->sessions;
    int32_t scores = 1;
    for (int32_t i = 1; i < result->session_count; i++)
        scores += score_order(&sessions[i - 1], &sessions[i]) != 0;
    result->scores = RBK_NEW(&result->arena, playtest_score, scores);
    for (int32_t first = 0, end = 0; first < result->session_count; first = end) {
        while (end < result->session_count && score_order(&sessions[first], &sessions[end]) == 0)
            end++;
        RBK_TRY(add_score(result, sessions + first, end - first, error));
    }

    for (int32_t i = 0; i < result->score_count; i++)
        for (int32_t j = i + 1; j < result->score_count; j++)
            add_difference(result, &result->scores[i], &result->scores[j]);
    return rbk_buffer_check(&result->differences, error);
}

void playtest_result_free(playtest_result *result) {
    for (int32_t i = 0; i < result->session_count; i++) {
        scorecard_free(&result->sessions[i].card);
        move_table_free(&result->sessions[i].moves);
        move_table_free(&result->sessions[i].player_moves);
    }
    for (int32_t i = 0; i < result->score_count; i++) {
        summary_free(&result->scores[i].pooled);
        move_table_free(&result->scores[i].moves);
        move_table_free(&result->scores[i].player_moves);
    }
    rbk_buffer_free(&result->differences);
    rbk_arena_free(&result->arena);
}
