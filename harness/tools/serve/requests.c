#include "tools/serve/requests.h"

#include "platform/clock.h"
#include "reports/results.h"

#include <stdio.h>
#include <string.h>

enum {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_UNPROCESSABLE = 422,
    HTTP_TOO_MANY = 429,
    HTTP_SERVER_FAULT = 500,
    HTTP_BUSY = 503,
    HTTP_NO_ROOM = 507
};

enum { MAX_ARRIVING_BYTES = 128 << 20 };

/* Behind a proxy everyone has one address, so the limits go by the link and by the participant. */
static const rate link_rate = {.burst = 2000, .per_second = 50}, participant_rate = {.burst = 60, .per_second = 1};

static const char html_type[] = "text/html; charset=utf-8";

static const struct {
    const char *path, *method;
} routes[ROUTE_COUNT] = {[ROUTE_PAGE] = {"/", "GET"},
                         [ROUTE_JOIN] = {"/join", "POST"},
                         [ROUTE_UPLOAD] = {"/upload", "POST"},
                         [ROUTE_RESULTS] = {"/results", "GET"}};

/* It takes over the object. */
static void reply_json(request *asked, int32_t status, json_t *object) {
    asked->reply.status = status;
    asked->reply.type = "application/json";
    rbk_buffer_cut(&asked->reply.body, 0);
    results_print(object, &asked->reply.body);
    json_decref(object);
}

/* A person reads the refusal of a page, and a program any other. */
static void refuse(request *asked, int32_t status, const char *sentence) {
    if (asked->route == ROUTE_JOIN || asked->route == ROUTE_UPLOAD) {
        reply_json(asked, status, json_pack("{s:o}", "error", results_text(sentence)));
        return;
    }
    asked->reply.status = status;
    asked->reply.type = "text/plain; charset=utf-8";
    rbk_buffer_cut(&asked->reply.body, 0);
    rbk_buffer_print(&asked->reply.body, "%s\n", sentence);
}

static void refuse_for_now(request *asked, int32_t status, const char *sentence) {
    refuse(asked, status, sentence);
    asked->reply.header = "Retry-After";
    asked->reply.header_value = "5";
}

static void tell_organiser(server *self, const request *asked, const char *reason) {
    refusal *noted = &self->refusals[self->refusal_count++ % KEPT_REFUSALS];
    rbk_clock_print(noted->time, sizeof noted->time, "%Y-%m-%d %H:%M");
    snprintf(noted->participant, sizeof noted->participant, "%s", asked->participant);
    snprintf(noted->reason, sizeof noted->reason, "%s", reason);

    rbk_error line;
    rbk_error_print(&line, "refused %s: %s", asked->participant, reason);
    self->store.config->on_warning(self->store.config->user, line.message);
}

/* The server's own faults name its files and its AIs, so only the organiser is told of those. */
static void refuse_with_error(server *self, request *asked, int32_t status, const rbk_error *error) {
    rbk_error sentence;
    tell_organiser(self, asked, error->message);
    rbk_error_print(&sentence, "The server refused this: %s.", error->message);
    if (status == HTTP_SERVER_FAULT)
        refuse_for_now(asked, status, "The server can't save anything just now.");
    else
        refuse(asked, status, sentence.message);
}

static route find_route(const char *path) {
    route found = 0;
    while (found < ROUTE_COUNT && strcmp(routes[found].path, path) != 0)
        found++;
    return found;
}

/* Only requests with the key count, so nobody without it can use up the playtesters' share. */
static bool is_within_rate(server *self, const request *asked) {
    if (asked->route == ROUTE_RESULTS)
        return true;
    int64_t now = rbk_clock_nanoseconds();
    participant *who = participant_find(&self->store.participants, asked->participant);
    if (who && !rate_limit_take(&who->requests, participant_rate, now))
        return false;
    return rate_limit_take(&self->requests, link_rate, now);
}

void request_begin(server *self, request *asked, const request_head *head) {
    asked->route = find_route(head->path);
    if (asked->route == ROUTE_COUNT) {
        refuse(asked, HTTP_NOT_FOUND, "There is nothing at this address.");
        return;
    }

    const link_keys *keys = &self->store.keys;
    const char *method = strcmp(head->method, "HEAD") == 0 ? "GET" : head->method;
    bool needs_participant = asked->route == ROUTE_JOIN || asked->route == ROUTE_UPLOAD;
    if (is_id(head->participant))
        snprintf(asked->participant, sizeof asked->participant, "%s", head->participant);

    if (!key_matches(asked->route == ROUTE_RESULTS ? keys->organiser : keys->playtesters, head->key)) {
        refuse(asked, HTTP_FORBIDDEN, "The link's key is missing or wrong. Ask the organiser for the whole link.");
    } else if (strcmp(method, routes[asked->route].method) != 0) {
        refuse(asked, HTTP_WRONG_METHOD, "This address takes another method.");
        asked->reply.header = "Allow";
        asked->reply.header_value = routes[asked->route].method;
    } else if (needs_participant && !*asked->participant) {
        refuse(asked, HTTP_BAD_REQUEST, "The request needs a `participant` of 8 to 32 lower-case hex digits.");
    } else if (!is_within_rate(self, asked)) {
        refuse_for_now(asked, HTTP_TOO_MANY, "There are too many requests. Try again in a few seconds.");
    }
}

static void drop_body(server *self, request *asked) {
    self->arriving_bytes -= asked->body.size;
    rbk_buffer_free(&asked->body);
}

void request_expect(server *self, request *asked, uint64_t size) {
    if (asked->reply.status || size <= MAX_UPLOAD_BYTES)
        return;
    rbk_error error;
    rbk_error_print(&error, "it is larger than the limit of %d MiB", MAX_UPLOAD_BYTES >> 20);
    refuse_with_error(self, asked, HTTP_TOO_LARGE, &error);
}

void request_receive(server *self, request *asked, rbk_bytes part) {
    request_expect(self, asked, asked->body.size + part.size);
    if (!asked->reply.status && self->arriving_bytes + part.size > MAX_ARRIVING_BYTES)
        refuse_for_now(asked, HTTP_BUSY, "The server is busy. Try again in a few seconds.");
    if (asked->reply.status) {
        drop_body(self, asked);
        return;
    }
    size_t before = asked->body.size;
    rbk_buffer_add(&asked->body, part.data, part.size);
    self->arriving_bytes += asked->body.size - before;
}

static int32_t status_of_store(const rbk_error *error) {
    switch (error->status) {
    case RBK_ERROR_MISMATCH: return HTTP_CONFLICT;
    case RBK_ERROR_LIMIT: return HTTP_NO_ROOM;
    default: return HTTP_SERVER_FAULT;
    }
}

static int32_t status_of_check(const rbk_error *error) {
    switch (error->status) {
    case RBK_ERROR_SYSTEM: return HTTP_SERVER_FAULT;
    case RBK_ERROR_LIMIT: return HTTP_TOO_LARGE;
    default: return HTTP_UNPROCESSABLE;
    }
}

static void answer_join(server *self, request *asked) {
    rbk_error error;
    int32_t first_ai = 0;
    if (store_join(&self->store, asked->participant, &first_ai, &error) == RBK_OK)
        reply_json(asked, HTTP_OK, json_pack("{s:i}", "first", first_ai));
    else
        refuse_with_error(self, asked, status_of_store(&error), &error);
}

static rbk_status check_upload(const server *self, const request *asked, rbk_file upload, session_facts *facts,
                               rbk_error *error) {
    RBK_TRY(rbk_buffer_check(&asked->body, error));
    RBK_TRY(upload_check(self->store.config, upload, facts, error));
    if (strcmp(facts->participant, asked->participant) != 0)
        return rbk_fail(error, RBK_ERROR_MISMATCH, "it is another participant's");
    return RBK_OK;
}

static void note_stored(server *self, const session_facts *facts) {
    json_decref(self->scores);
    self->scores = NULL;

    rbk_error line;
    rbk_error_print(&line, "%s: %s session, %d match%s%s", *facts->player ? facts->player : facts->participant,
                    session_part_names[facts->part], facts->matches, facts->matches == 1 ? "" : "es",
                    facts->answers > 0 ? ", with answers" : "");
    self->store.config->on_stored(self->store.config->user, line.message);
}

static void answer_upload(server *self, request *asked) {
    static const char *const outcomes[] = {
        [STORED_NEW] = "new", [STORED_EXTENDED] = "extended", [STORED_ALREADY] = "already"};
    rbk_file upload = {"the upload", rbk_buffer_bytes(&asked->body)};
    session_facts facts;
    store_receipt receipt;
    rbk_error error;
    if (check_upload(self, asked, upload, &facts, &error) != RBK_OK) {
        refuse_with_error(self, asked, status_of_check(&error), &error);
        return;
    }
    if (store_add(&self->store, upload, &facts, &receipt, &error) != RBK_OK) {
        refuse_with_error(self, asked, status_of_store(&error), &error);
        return;
    }

    if (receipt.outcome != STORED_ALREADY)
        note_stored(self, &facts);
    reply_json(asked, HTTP_OK, json_pack("{s:s,s:i}", "stored", outcomes[receipt.outcome], "frames", receipt.frames));
}

static void answer_results(server *self, request *asked) {
    rbk_error error;
    asked->reply = (reply){.status = HTTP_OK, .type = html_type, .header = "Refresh", .header_value = "10"};
    if (results_page_make(self, &asked->reply.body, &error) != RBK_OK)
        refuse(asked, HTTP_SERVER_FAULT, error.message);
}

void request_answer(server *self, request *asked) {
    if (asked->reply.status)
        return;
    switch (asked->route) {
    case ROUTE_JOIN: answer_join(self, asked); break;
    case ROUTE_UPLOAD: answer_upload(self, asked); break;
    case ROUTE_RESULTS: answer_results(self, asked); break;
    default: asked->reply = (reply){.status = HTTP_OK, .type = html_type, .lasting_body = self->store.config->page};
    }
    drop_body(self, asked);
}

void request_free(server *self, request *asked) {
    drop_body(self, asked);
    rbk_buffer_free(&asked->reply.body);
}
