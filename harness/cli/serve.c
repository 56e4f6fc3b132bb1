#include "cli/cli.h"

#include "platform/signals.h"
#include "tools/serve/serve.h"
#include "view/view.h"

#include <stdio.h>
#include <string.h>

enum { USUAL_PORT = 8737, LAST_PORT = 65535 };

/* At once, since the command goes on until it is stopped. */
static void print_line(const char *text) {
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    puts(rbk_buffer_text(&clean));
    fflush(stdout);
    rbk_buffer_free(&clean);
}

static void print_links(void *user, const serve_links *links) {
    invocation *call = user;
    print_line(TEXT_OF(call, "Playtesters: %s", links->playtesters));
    print_line(TEXT_OF(call, "Results: %s", links->results));
    if (flag_given(call, "--url"))
        return;
    if (!links->is_loopback)
        warn(
            "warning: this is plain HTTP, so others on the network can read the keys; beyond a network that you trust, "
            "put it behind HTTPS");
    else if (!flag_given(call, "--quiet"))
        print_line("Only this machine can open them; see --listen and --url. Ctrl-C stops the server.");
}

static void print_stored(void *call, const char *message) {
    if (!flag_given(call, "--quiet"))
        print_line(message);
}

static void print_warning(void *call, const char *message) {
    (void)call;
    warn(message);
}

static rbk_status read_place(const invocation *call, serve_config *config, rbk_error *error) {
    config->folder = flag_given(call, "--folder") ? flag_text(call, "--folder") : "recordings";
    config->address = flag_given(call, "--listen") ? flag_text(call, "--listen") : "127.0.0.1";
    if (!*config->folder)
        return rbk_fail(error, RBK_ERROR_USAGE, "--folder needs a folder's name");

    const char *url = config->public_url = flag_text(call, "--url");
    bool has_scheme = url && (strncmp(url, "https://", 8) == 0 || strncmp(url, "http://", 7) == 0);
    if (url && (!has_scheme || strpbrk(url, "?# ")))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--url needs an address such as https://example.org/playtest/, not '%s'", url);

    config->port = USUAL_PORT;
    return flag_number(call, "--port", 0, LAST_PORT, &config->port, error);
}

static rbk_status run(invocation *call, rbk_error *error) {
    play_page_config playtest = {0};
    serve_config config = {.playtest = &playtest,
                           .warm_up_opponent = DUEL_WARM_UP_OPPONENT,
                           .user = call,
                           .on_listening = print_links,
                           .on_stored = print_stored,
                           .on_warning = print_warning};
    RBK_TRY(serve_check_available(error));
    RBK_TRY(read_place(call, &config, error));
    RBK_TRY(play_page_setup(call, &playtest, error));
    playtest.served = true;
    if (playtest.blind[0] && rbk_option_text(playtest.tags, "playtest"))
        return rbk_fail(error, RBK_ERROR_USAGE, "--tag playtest: a blind playtest names its parts with that tag");

    rbk_buffer page = {0};
    serve_result result = {0};
    rbk_status status = play_page_make(&playtest, &page, error);
    config.page = rbk_buffer_bytes(&page);
    rbk_interrupt_catch();
    if (status == RBK_OK)
        status = serve_run(&config, &result, error);
    rbk_buffer_free(&page);
    RBK_TRY(status);

    say(call, TEXT_OF(call, "Stopped. %s holds %d session%s, and %d joined.", config.folder, result.sessions,
                      result.sessions == 1 ? "" : "s", result.participants));
    return RBK_OK;
}

const command serve_command = {
    .name = "serve",
    .usage = "[--vs AGENT|person]  or  --blind AGENT AGENT [--matches N]",
    .summary = "host a playtest in the browser, and collect its recordings",
    .example = "--blind adaptive random --folder playtest",
    .flags = "--vs --blind --matches --folder --listen --port --url --player --tag --thoughts --mute --seed " GAME_FLAGS
             " --quiet",
    .most_words = 2,
    .run = run,
};
