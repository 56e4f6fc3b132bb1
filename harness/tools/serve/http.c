/* Carries requests and replies, with libmicrohttpd. One thread does everything, so nothing needs a mutex. */
#include "tools/serve/requests.h"

#include "platform/server.h"
#include "platform/signals.h"

#include <jansson.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CONNECTIONS = 512, MAX_CONNECTIONS_EACH = 128, SILENT_SECONDS = 30, WAKE_MILLISECONDS = 100 };

/* A browser that is cut off while it sends sees no reply, and tries again. So the body of a refused request is read and
 * dropped, up to this much. */
enum { MAX_DROPPED_BYTES = 64 << 20 };

typedef struct exchange {
    request request;
    uint64_t received;
} exchange;

static enum MHD_Result send_reply(struct MHD_Connection *connection, const reply *answer) {
    bool is_lasting = answer->lasting_body.size > 0;
    rbk_bytes body = is_lasting ? answer->lasting_body : rbk_buffer_bytes(&answer->body);
    struct MHD_Response *response = MHD_create_response_from_buffer(
        body.size, (void *)body.data, is_lasting ? MHD_RESPMEM_PERSISTENT : MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;

    MHD_add_response_header(response, "Content-Type", answer->type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "Referrer-Policy", "no-referrer"); /* the address holds the key */
    if (answer->header)
        MHD_add_response_header(response, answer->header, answer->header_value);
    enum MHD_Result result = MHD_queue_response(connection, (unsigned)answer->status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result begin(server *self, struct MHD_Connection *connection, const char *path, const char *method,
                             request *asked) {
    request_head head = {method, path, MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "key"),
                         MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "participant")};
    const char *length = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    uint64_t size = length ? strtoull(length, NULL, 10) : 0;
    request_begin(self, asked, &head);
    request_expect(self, asked, size);

    bool awaits_consent = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Expect") != NULL;
    if (asked->reply.status && (awaits_consent || size > MAX_DROPPED_BYTES))
        return send_reply(connection, &asked->reply);
    return MHD_YES;
}

/* Called once with the headers, then for each part of the body, and then with none. */
static enum MHD_Result on_request(void *user, struct MHD_Connection *connection, const char *path, const char *method,
                                  const char *version, const char *part, size_t *part_size, void **state) {
    (void)version;
    server *self = user;
    exchange *current = *state;
    if (!current) {
        *state = current = calloc(1, sizeof *current);
        return current ? begin(self, connection, path, method, &current->request) : MHD_NO;
    }

    if (*part_size > 0) {
        request_receive(self, &current->request, (rbk_bytes){part, *part_size});
        current->received += *part_size;
        *part_size = 0;
        return current->received <= MAX_DROPPED_BYTES ? MHD_YES : MHD_NO;
    }

    request_answer(self, &current->request);
    return send_reply(connection, &current->request.reply);
}

static void on_request_end(void *user, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode reason) {
    (void)connection;
    (void)reason;
    exchange *ended = *state;
    if (ended)
        request_free(user, &ended->request);
    free(ended);
    *state = NULL;
}

static const char *link_start(const serve_config *config, const rbk_listener *listener, rbk_arena *arena) {
    const char *url = config->public_url, *host = listener->is_wildcard ? "localhost" : config->address;
    if (url)
        return rbk_arena_print(arena, "%s%s", url, rbk_word_ends(url, "/") ? "" : "/");
    if (strchr(host, ':'))
        return rbk_arena_print(arena, "http://[%s]:%d/", host, listener->port);
    return rbk_arena_print(arena, "http://%s:%d/", host, listener->port);
}

static void announce(const playtest_store *store, const rbk_listener *listener) {
    rbk_arena arena = {0};
    const char *start = link_start(store->config, listener, &arena);
    serve_links links = {.playtesters = rbk_arena_print(&arena, "%s?key=%s", start, store->keys.playtesters),
                         .results = rbk_arena_print(&arena, "%sresults?key=%s", start, store->keys.organiser),
                         .is_loopback = listener->is_loopback};
    store->config->on_listening(store->config->user, &links);
    rbk_arena_free(&arena);
}

static rbk_status listen_until_interrupted(server *self, rbk_error *error) {
    const serve_config *config = self->store.config;
    rbk_listener listener;
    RBK_TRY(rbk_listen(config->address, config->port, &listener, error));

    unsigned each = listener.is_loopback ? MAX_CONNECTIONS : MAX_CONNECTIONS_EACH; /* a proxy speaks for everyone */
    struct MHD_OptionItem options[] = {{MHD_OPTION_LISTEN_SOCKET, listener.socket, NULL},
                                       {MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, NULL},
                                       {MHD_OPTION_PER_IP_CONNECTION_LIMIT, (intptr_t)each, NULL},
                                       {MHD_OPTION_CONNECTION_TIMEOUT, SILENT_SECONDS, NULL},
                                       {MHD_OPTION_END, 0, NULL}};
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_AUTO, 0, NULL, NULL, on_request, self, MHD_OPTION_ARRAY, options,
                         MHD_OPTION_NOTIFY_COMPLETED, on_request_end, self, MHD_OPTION_END);
    if (!daemon)
        return rbk_fail(error, RBK_ERROR_SYSTEM, "libmicrohttpd could not start");
    announce(&self->store, &listener);

    bool is_running = true;
    while (is_running && !rbk_interrupted())
        is_running = MHD_run_wait(daemon, WAKE_MILLISECONDS) == MHD_YES;
    MHD_stop_daemon(daemon);
    return rbk_interrupted() ? RBK_OK : rbk_fail(error, RBK_ERROR_SYSTEM, "libmicrohttpd could not wait for requests");
}

rbk_status serve_check_available(rbk_error *error) {
    (void)error;
    return RBK_OK;
}

rbk_status serve_run(const serve_config *config, serve_result *result, rbk_error *error) {
    server self = {0};
    rbk_status status = store_open(&self.store, config, error);
    if (status == RBK_OK)
        status = listen_until_interrupted(&self, error);

    *result = (serve_result){RBK_LENGTH(self.store.participants, participant),
                             RBK_LENGTH(self.store.sessions, stored_session)};
    json_decref(self.scores);
    store_close(&self.store);
    return status;
}
