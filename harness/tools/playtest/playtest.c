#include "tools/playtest/playtest.h"

#include "platform/files.h"
#include "run/corpus.h"
#include "run/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const questions[] = {"smarter", "harder", "fun"};

typedef enum answer { UNANSWERED = -1, THIS_AI, OTHER_AI, NEITHER_AI, ANSWER_COUNT } answer;

typedef struct sitting {
    const corpus_entry *entry;
    const char *group, *ai;
    scorecard card; /* the AI's */
    answer answers[RBK_COUNT(questions)];
} sitting;

/* A run of sittings: those of one AI in one group, or one player's part of them. */
typedef struct stretch {
    int32_t first, end;
} stretch;

typedef struct playtest {
    const playtest_config *config;
    json_t *results;
    sitting *sittings;       /* sorted by group, AI, player and path */
    const scorecard **cards; /* theirs, in the same order */
    stretch *rows;
    int32_t count, row_count, warm_ups, filtered, with_key;
    int64_t frames;
    rbk_arena arena;
} playtest;

static void skip(playtest *all, const rbk_error *fault) {
    put_item(all->results, "warnings", results_text(rbk_arena_print(&all->arena, "%s; left out", fault->message)));
}

static void add_readable(playtest *all, const char *path, rbk_buffer *readable) {
    rbk_error fault = {0};
    rbk_names files = {0};
    if (rbk_files_find((rbk_names){&path, 1}, ".rbk", &all->arena, &files, &fault) != RBK_OK)
        skip(all, &fault);
    for (int32_t i = 0; i < files.count && files.items; i++) {
        rbk_reader *reader = NULL;
        if (rbk_reader_open(files.items[i], &reader, &fault) != RBK_OK) {
            skip(all, &fault);
            continue;
        }
        rbk_buffer_add(readable, (const void *)&files.items[i], sizeof files.items[i]);
        rbk_reader_close(reader);
    }
}

static rbk_status gather(playtest *all, corpus *found, rbk_error *error) {
    rbk_buffer readable = {0};
    for (int32_t i = 0; i < all->config->paths.count; i++)
        add_readable(all, all->config->paths.items[i], &readable);
    rbk_names files = {RBK_ITEMS(readable, const char *), RBK_LENGTH(readable, const char *)};
    rbk_status status = rbk_buffer_check(&readable, error);
    if (status == RBK_OK && files.count > 0)
        status = corpus_gather(files, all->config->side, &all->arena, found, error);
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

/* Counts those that it turns away. */
static bool admit(playtest *all, const rbk_header *header, const corpus_entry *entry) {
    rbk_options where = all->config->where;
    for (int32_t i = 0; i < where.count; i++) {
        const char *value = value_of(header, entry, where.items[i].key);
        if (!value || strcmp(value, where.items[i].value) != 0) {
            all->filtered++;
            return false;
        }
    }
    bool unwanted = is_warm_up(header->tags) && !is_warm_up(where);
    all->warm_ups += unwanted;
    return !unwanted;
}

/* Takes over the AI's card. */
static void add_sitting(playtest *all, const loaded_recording *recording, const corpus_entry *entry, scorecard *card) {
    const rbk_ending *ending = rbk_reader_ending(recording->reader);
    const char *group = all->config->by ? value_of(recording->header, entry, all->config->by) : NULL;
    sitting *next = &all->sittings[all->count++];
    *next = (sitting){.entry = entry,
                      .group = group ? rbk_arena_print(&all->arena, "%s", group) : "(none)",
                      .ai = rbk_arena_print(&all->arena, "%s", side_agent(&recording->header->sides[!entry->side])),
                      .card = *card};
    *card = (scorecard){0};
    for (int32_t i = 0; i < RBK_COUNT(questions); i++) {
        const char *said = rbk_option_text(ending->answers, questions[i]);
        next->answers[i] = said ? (answer)rbk_choices_find("this other neither", said) : UNANSWERED;
    }
    all->with_key += group != NULL;
    all->frames += ending->frames;
    if (!ending->complete)
        put_item(all->results, "warnings", results_text(ending->fault));
}

static rbk_status read_sitting(playtest *all, const corpus_entry *entry, rbk_error *error) {
    loaded_recording recording = {0};
    scorer score = {0};
    rbk_error fault = {0};
    rbk_status status = RBK_OK;
    if (recording_load(&recording, entry->path, entry->offered, false, &fault) != RBK_OK) {
        skip(all, &fault);
    } else if (admit(all, recording.header, entry)) {
        status = recording_score(&recording, &score, error);
        if (status == RBK_OK)
            add_sitting(all, &recording, entry, &score.cards[!entry->side]);
    }
    scorer_free(&score);
    recording_unload(&recording);
    return status;
}

static int row_order(const sitting *a, const sitting *b) {
    int order = strcmp(a->group, b->group);
    return order ? order : strcmp(a->ai, b->ai);
}

static int player_order(const sitting *a, const sitting *b) {
    return strcmp(a->entry->player, b->entry->player);
}

static int sitting_order(const void *first, const void *second) {
    const sitting *a = first, *b = second;
    int order = row_order(a, b);
    return order ? order : (a->entry > b->entry) - (a->entry < b->entry); /* the corpus is by player, then path */
}

static rbk_status check_not_empty(const playtest *all, rbk_error *error) {
    if (all->count > 0 && all->config->by && all->with_key == 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--by: no recording has a value for '%s'; `runback info` lists a file's tags and settings",
                        all->config->by);
    if (all->count > 0)
        return RBK_OK;
    if (all->warm_ups > 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "there are only warm-ups; add --where playtest=warm-up to count them");
    if (all->filtered > 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "no recording matches --where; `runback info` lists a file's tags and settings");
    return rbk_fail(error, RBK_ERROR_FORMAT, "no recording could be read; name .rbk files, or folders that hold them");
}

static rbk_status read_all(playtest *all, rbk_error *error) {
    corpus found = {0};
    RBK_TRY(gather(all, &found, error));
    all->sittings = RBK_NEW(&all->arena, sitting, found.count);
    all->cards = RBK_NEW(&all->arena, const scorecard *, found.count);
    all->rows = RBK_NEW(&all->arena, stretch, found.count);
    if (!all->sittings || !all->cards || !all->rows)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < found.count; i++)
        RBK_TRY(read_sitting(all, &found.entries[i], error));
    RBK_TRY(rbk_arena_check(&all->arena, error));
    qsort(all->sittings, (size_t)all->count, sizeof *all->sittings, sitting_order);
    for (int32_t i = 0; i < all->count; i++) {
        all->cards[i] = &all->sittings[i].card;
        if (i == 0 || row_order(&all->sittings[i - 1], &all->sittings[i]) != 0)
            all->rows[all->row_count++].first = i;
        all->rows[all->row_count - 1].end = i + 1;
    }
    return check_not_empty(all, error);
}

/* The sittings of the player who is at `first` in the row; empty at the row's end. */
static stretch player_at(const playtest *all, stretch row, int32_t first) {
    int32_t end = first;
    while (end < row.end && player_order(&all->sittings[first], &all->sittings[end]) == 0)
        end++;
    return (stretch){first, end};
}

static unit unit_of(const playtest *all, stretch part) {
    return (unit){all->cards + part.first, part.end - part.first};
}

static json_t *labelled(const playtest *all, stretch part, json_t *object) {
    if (all->config->by)
        put_text(object, "group", all->sittings[part.first].group);
    put_text(object, "ai", all->sittings[part.first].ai);
    return object;
}

static void put_player(const playtest *all, stretch player) {
    summary own = summary_sized_for(unit_of(all, player));
    summary_add(&own, unit_of(all, player));
    json_t *object = json_object();
    put_text(object, "player", all->sittings[player.first].entry->player);
    summary_put_fights(&own, labelled(all, player, object));
    summary_put_predictions(&own, object);
    put_item(all->results, "players", object);
    summary_free(&own);
}

static void put_row(const playtest *all, stretch row) {
    summary pooled = summary_sized_for(unit_of(all, row));
    int32_t players = 0;
    for (stretch at = player_at(all, row, row.first); at.first < row.end; at = player_at(all, row, at.end)) {
        summary_add(&pooled, unit_of(all, at));
        put_player(all, at);
        players++;
    }
    json_t *object = labelled(all, row, json_object());
    put_text(object, "opponent", "all");
    put_number(object, "players", players);
    summary_put_fights(&pooled, object);
    summary_put_predictions(&pooled, object);
    summary_put_curves(&pooled, object);
    put_item(all->results, "results", object);
    summary_free(&pooled);
}

/* A player who answered more than once counts by the first of their files that holds an answer. */
static void put_answers(const playtest *all, stretch row, int32_t question) {
    int32_t counts[ANSWER_COUNT] = {0};
    for (stretch at = player_at(all, row, row.first); at.first < row.end; at = player_at(all, row, at.end)) {
        int32_t i = at.first;
        while (i < at.end && all->sittings[i].answers[question] < 0)
            i++;
        if (i < at.end)
            counts[all->sittings[i].answers[question]]++;
    }
    int32_t players = counts[THIS_AI] + counts[OTHER_AI] + counts[NEITHER_AI];
    if (players == 0)
        return;
    json_t *object = labelled(all, row, json_pack("{s:s}", "question", questions[question]));
    put_number(object, "players", players);
    put_number(object, "chosen", counts[THIS_AI]);
    put_number(object, "neither", counts[NEITHER_AI]);
    put(object, "chosen_share", results_estimate(wilson_estimate(counts[THIS_AI], players, 0.95)));
    put(object, "neither_share", results_estimate(wilson_estimate(counts[NEITHER_AI], players, 0.95)));
    put_item(all->results, "answers", object);
}

enum { GAP_SCALE = 1000000 }; /* tallies hold integers */

static estimate own_estimate(const playtest *all, stretch player, measure which) {
    tally_unit part = unit_measure(unit_of(all, player), which);
    summary own = {0};
    tally_add(&own.measures[which], part.amount, part.out_of);
    return summary_estimate(&own, which);
}

/* A unit of the same weight for each player who has the measure in both rows. */
static tally paired_gaps(const playtest *all, stretch first, stretch second, measure which) {
    tally gaps = {0};
    stretch a = player_at(all, first, first.first), b = player_at(all, second, second.first);
    while (a.first < first.end && b.first < second.end) {
        int order = player_order(&all->sittings[a.first], &all->sittings[b.first]);
        if (order == 0) {
            estimate own = own_estimate(all, a, which), other = own_estimate(all, b, which);
            if (own.known && other.known)
                tally_add(&gaps, llround((own.value - other.value) * GAP_SCALE), 1);
        }
        if (order <= 0)
            a = player_at(all, first, a.end);
        if (order >= 0)
            b = player_at(all, second, b.end);
    }
    return gaps;
}

/* Of two AIs in one group, or of one AI in two groups that share players. */
static void put_difference(const playtest *all, stretch first, stretch second) {
    const sitting *a = &all->sittings[first.first], *b = &all->sittings[second.first];
    bool same_group = strcmp(a->group, b->group) == 0;
    if (!same_group && strcmp(a->ai, b->ai) != 0)
        return;
    tally wins = paired_gaps(all, first, second, WIN_RATE), guesses = paired_gaps(all, first, second, ACCURACY);
    if (!same_group && wins.units + guesses.units == 0)
        return;
    const scale range = {-1, 1, GAP_SCALE};
    json_t *object = labelled(all, first, json_object());
    if (all->config->by)
        put_text(object, "other_group", b->group);
    put_text(object, "other", b->ai);
    put_text(object, "opponent", "all");
    put_number(object, "players", wins.units);
    put(object, "win_rate", results_estimate(tally_estimate(&wins, range)));
    put_number(object, "accuracy_players", guesses.units);
    put(object, "accuracy", results_estimate(tally_estimate(&guesses, range)));
    put_item(all->results, "differences", object);
}

static void put_results(const playtest *all) {
    put(all->results, "recorded", json_true());
    put(all->results, "where", results_options(all->config->where));
    put_text(all->results, "by", all->config->by);
    put_number(all->results, "sessions", all->count);
    put_number(all->results, "frames", all->frames);
    put_number(all->results, "warm_ups_left_out", all->warm_ups);
    put_number(all->results, "filtered_out", all->filtered);
    for (int32_t i = 0; i < all->row_count; i++)
        put_row(all, all->rows[i]);
    put(all->results, "differences", json_array());
    for (int32_t i = 0; i < all->row_count; i++)
        for (int32_t j = i + 1; j < all->row_count; j++)
            put_difference(all, all->rows[i], all->rows[j]);
    put(all->results, "answers", json_array());
    for (int32_t question = 0; question < RBK_COUNT(questions); question++)
        for (int32_t i = 0; i < all->row_count; i++)
            put_answers(all, all->rows[i], question);
}

rbk_status playtest_run(const playtest_config *config, json_t *results, rbk_error *error) {
    playtest all = {.config = config, .results = results};
    rbk_status status = read_all(&all, error);
    if (status == RBK_OK)
        put_results(&all);
    for (int32_t i = 0; i < all.count; i++)
        scorecard_free(&all.sittings[i].card);
    rbk_arena_free(&all.arena);
    return status;
}
