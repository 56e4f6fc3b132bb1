/* What playtesters send back: an upload to `serve`, and a zip of recordings. */
#include "fuzz.h"

#include "tools/serve/upload.h"

enum { FRAMES = 130 };

static const play_page_config playtest = {
    .catalog = &built_in_catalog, .blind = {"adaptive", "random"}, .blind_matches = 1};
static const serve_config server = {.playtest = &playtest, .warm_up_opponent = "script:combo"};

/* The input is the msgpack behind the checksums. */
void run_upload(const target *self, rbk_bytes input) {
    (void)self;
    rbk_buffer body = {0};
    wrap_records(input, false, &body);
    rbk_file upload = {"the upload", rbk_buffer_bytes(&body)};
    session_facts facts;
    rbk_status status = upload_check(&server, upload, &facts, &error);
    require(status != RBK_ERROR_SYSTEM, "no upload counts as the server's own fault");
    if (accepted(status)) {
        accepted(upload_compare(upload, "stored.rbk", &(bool){false}, &error));
        write_file("input.rbk", upload.bytes);
        require(facts.part == WARM_UP_SESSION || run_command("compare --recorded input.rbk") == 0,
                "a stored upload can be scored");
    }
    rbk_buffer_free(&body);
}

static void record_part(const char *part, const char *ai, const char *path) {
    static const rbk_input held[FRAMES][RBK_SIDES];
    const rbk_option tags[] = {{"participant", "0123abcd"}, {"playtest", part}};
    rbk_agent_spec spec;
    must(rbk_agent_spec_parse(&built_in_catalog, ai, &texts, &spec, &error));
    record_config config = {.game = duel,
                            .agents = {NULL, &spec},
                            .given = held[0],
                            .matches = 1,
                            .frames = FRAMES,
                            .file = {.path = path, .replace = true, .live = true},
                            .players = {"Sam"},
                            .tags = {tags, RBK_COUNT(tags)}};
    must(record_session(&config, &(rbk_ending){0}, NULL, &error));
}

static void add_upload(const char *part, const char *ai) {
    rbk_buffer records = {0}, body = {0};
    record_part(part, ai, "stored.rbk");
    unwrap_records("stored.rbk", RBK_NOBODY, &records);
    wrap_records(rbk_buffer_bytes(&records), false, &body);
    must(upload_check(&server, (rbk_file){"a seed", rbk_buffer_bytes(&body)}, &(session_facts){0}, &error));
    write_file("stored.rbk", rbk_buffer_bytes(&body));
    add_seed(rbk_buffer_bytes(&records));
    rbk_buffer_free(&records);
    rbk_buffer_free(&body);
}

void seed_upload(void) {
    add_upload("warm-up", server.warm_up_opponent);
    add_upload("first", "adaptive");
}

void run_zip(const target *self, rbk_bytes input) {
    (void)input;
    run_command(rbk_arena_print(&texts, "verify %s --jobs 1", self->file));
}
