/* The organiser's page: the report of `compare --recorded`, with who has played and what was refused. */
#include "tools/serve/requests.h"

#include "platform/server.h"
#include "reports/describe/describe.h"
#include "reports/shell_command.h"
#include "tools/playtest/playtest.h"

#include <stdlib.h>

enum { SHOWN_PARTICIPANTS = 10 };

/* Leaves the scores NULL while there is nothing to score. */
static rbk_status update_scores(server *self, rbk_arena *arena, rbk_error *error) {
    const playtest_store *store = &self->store;
    int32_t stored = RBK_LENGTH(store->sessions, stored_session), count = 0;
    const char **paths = RBK_NEW(arena, const char *, stored);
    for (int32_t i = 0; paths && i < stored; i++) {
        const session_facts *facts = &RBK_ITEMS(store->sessions, stored_session)[i].facts;
        if (facts->part != WARM_UP_SESSION)
            paths[count++] = store_session_path(store, facts, arena);
    }
    RBK_TRY(rbk_arena_check(arena, error));
    if (count == 0)
        return RBK_OK;

    playtest_config config = {.paths = {paths, count}, .side = 0};
    playtest_result result;
    rbk_status status = playtest_run(&config, &result, error);
    if (status == RBK_OK) {
        self->scores = results_create("compare");
        playtest_put_json(&result, self->scores);
    }
    playtest_result_free(&result);
    return status;
}

static void add_orders(const playtest_store *store, int64_t now, document *doc) {
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"meets first", "joined", "met one", "met both", "answered"}, .text_columns = 1});
    for (int32_t first_ai = 0; first_ai < 2; first_ai++) {
        order_count count = participants_count(&store->participants, first_ai, now);
        table_add(table, store->config->playtest->blind[first_ai]);
        table_add(table, TEXT(doc, "%d", count.joined));
        table_add(table, TEXT(doc, "%d", count.played - count.met_both));
        table_add(table, TEXT(doc, "%d", count.met_both));
        table_add(table, TEXT(doc, "%d", count.answered));
    }
}

static void add_attendance(const playtest_store *store, int64_t now, document *doc) {
    int32_t joined = RBK_LENGTH(store->participants, participant), playing = 0;
    for (int32_t i = 0; i < joined; i++)
        playing += participant_is_playing(&RBK_ITEMS(store->participants, participant)[i], now);
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc, "%s so far, %d still playing. This page refreshes itself.",
                      describe_count(doc, joined, "participant"), playing));
    if (store->config->playtest->blind[0])
        add_orders(store, now, doc);
}

static const char *time_since(int64_t seconds, document *doc) {
    enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };
    if (seconds < MINUTE)
        return "just now";
    if (seconds < 2 * (int64_t)HOUR)
        return TEXT(doc, "%d min ago", (int32_t)(seconds / MINUTE));
    if (seconds < 2 * (int64_t)DAY)
        return TEXT(doc, "%d hours ago", (int32_t)(seconds / HOUR));
    return TEXT(doc, "%d days ago", (int32_t)(seconds / DAY));
}

static void add_participant(const playtest_store *store, const participant *who, int64_t now, text_table *table,
                            document *doc) {
    const char *name = "";
    int32_t matches = 0;
    for (int32_t i = 0; i < RBK_LENGTH(store->sessions, stored_session); i++) {
        const session_facts *facts = &RBK_ITEMS(store->sessions, stored_session)[i].facts;
        if (!rbk_word_is(facts->participant, who->id))
            continue;
        name = facts->player;
        matches += facts->part == WARM_UP_SESSION ? 0 : facts->matches;
    }

    const char *state = participant_is_playing(who, now) ? "playing" : "left";
    table_add(table, TEXT(doc, "%.8s", who->id));
    table_add(table, name);
    table_add(table, who->has_answered ? "finished" : state);
    table_add(table, TEXT(doc, "%d", matches));
    table_add(table, time_since(now - who->last_heard, doc));
}

static int latest_first(const void *first, const void *second) {
    const participant *a = first, *b = second;
    return (a->last_heard < b->last_heard) - (a->last_heard > b->last_heard);
}

static void add_latest_participants(const playtest_store *store, int64_t now, document *doc) {
    int32_t count = RBK_LENGTH(store->participants, participant);
    participant *sorted = RBK_NEW(&doc->arena, participant, count);
    if (count == 0 || !sorted)
        return;
    for (int32_t i = 0; i < count; i++)
        sorted[i] = RBK_ITEMS(store->participants, participant)[i];
    qsort(sorted, (size_t)count, sizeof *sorted, latest_first);

    document_add(doc, BLOCK_HEADING, "Latest participants");
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"id", "name", "state", "matches", "last heard"}, .text_columns = 3});
    for (int32_t i = 0; i < count && i < SHOWN_PARTICIPANTS; i++)
        add_participant(store, &sorted[i], now, table, doc);
}

static void add_refusals(const server *self, document *doc) {
    if (self->refusal_count == 0)
        return;
    document_add(doc, BLOCK_WARNING,
                 TEXT(doc, "%s refused since the server started. The latest:",
                      describe_count(doc, (double)self->refusal_count, "upload")));
    for (int64_t i = self->refusal_count - 1; i >= 0 && i >= self->refusal_count - KEPT_REFUSALS; i--) {
        const refusal *noted = &self->refusals[i % KEPT_REFUSALS];
        document_add(doc, BLOCK_ITEM_TEXT,
                     TEXT(doc, "%s, from %.8s: %s.", noted->time, noted->participant, noted->reason));
    }
}

static void add_report_command(const char *folder, document *doc) {
    rbk_buffer command = {0};
    rbk_buffer_print(&command, "runback compare --recorded");
    command_add_path(&command, folder);
    command_add_flags(&command, "--out report");
    document_add(doc, BLOCK_COMMAND, TEXT(doc, "%s", rbk_buffer_text(&command)));
    rbk_buffer_free(&command);
}

static rbk_status describe(server *self, document *doc, rbk_error *error) {
    int64_t now = rbk_calendar_seconds();
    if (!self->scores)
        RBK_TRY(update_scores(self, &doc->arena, error));

    doc->verdict = "No data: nobody has finished a match that counts.";
    if (self->store.has_page_changed)
        document_add(doc, BLOCK_WARNING, page_changed_warning);
    add_attendance(&self->store, now, doc);
    add_refusals(self, doc);
    add_latest_participants(&self->store, now, doc);
    if (self->scores) {
        document_add(doc, BLOCK_HEADING, "Results so far");
        document_add(doc, BLOCK_TEXT,
                     "Decide beforehand how many people will play: stopping as soon as a difference shows makes it "
                     "look surer than it is. For the report with plots:");
        add_report_command(self->store.config->folder, doc);
        RBK_TRY(document_describe(self->scores, doc, error));
    }
    doc->title = "Runback: live playtest";
    return document_check(doc, error);
}

/* Drawing them would run gnuplot, and keep the playtesters waiting. */
static void move_charts(document *doc, document *charts) {
    for (block **link = &doc->first; *link;) {
        block *at = *link;
        if (at->kind != BLOCK_CHART) {
            link = &at->next;
            continue;
        }
        *link = at->next;
        at->next = charts->first;
        charts->first = at;
    }
}

rbk_status results_page_make(server *self, rbk_buffer *html, rbk_error *error) {
    document doc = {0}, charts = {0};
    rbk_status status = describe(self, &doc, error);
    move_charts(&doc, &charts);
    if (status == RBK_OK)
        document_to_page(&doc, html);
    document_free(&charts);
    document_free(&doc);
    RBK_TRY(status);
    return rbk_buffer_check(html, error);
}
