/* The files that hold a user's settings and progress: runback.ini, controls.ini, and a page's journal. */
#include "fuzz.h"

#include "cli/cli.h"
#include "platform/files.h"
#include "view/play/controls.h"
#include "view/play/journal.h"

#include <stdlib.h>
#include <string.h>

void run_config(const target *self, rbk_bytes input) {
    (void)self, (void)input;
    invocation call = {.command = &gate_command};
    accepted(config_file_apply(&call, &error));
    for (int32_t i = 0; i < call.flags.count; i++)
        require(flag_given(&call, call.flags.items[i].key), "each line becomes a flag");
    rbk_arena_free(&call.arena);
}

void seed_config(void) {
    static const char text[] = "; ours\n[gate]\npath = replays\nai = \"adaptive:order=2\" # today's\nvs: personas\n"
                               "  margin = pooled=3\nset = stage=dojo\nexact = yes\nbisect = off\n";
    add_seed((rbk_bytes){text, strlen(text)});
}

static const char *controls_path(void) {
    setenv("XDG_CONFIG_HOME", scratch("config"), true);
    must(rbk_folder_make(rbk_config_folder(&texts), &error));
    return rbk_arena_print(&texts, "%s/controls.ini", rbk_config_folder(&texts));
}

void run_controls(const target *self, rbk_bytes input) {
    (void)self;
    write_file(controls_path(), input);
    controls given = {.scheme = scheme_of_duel()}, again = given;
    if (!accepted(bindings_load(&given, &error)))
        return;
    must(bindings_save(&given, &error));
    must(bindings_load(&again, &error));
    require(memcmp(given.bindings, again.bindings, sizeof given.bindings) == 0, "saved controls load as they were");
}

void seed_controls(void) {
    const char *path = controls_path();
    controls usual = {.scheme = scheme_of_duel()};
    must(bindings_load(&usual, &error));
    must(bindings_save(&usual, &error));
    add_file_seed(path);
}

void run_journal(const target *self, rbk_bytes input) {
    (void)self;
    journal stored = {0};
    controls held = {.scheme = scheme_of_duel()};
    rbk_buffer_add(&stored.text, input.data, input.size);
    int32_t frames = 0;
    input_event event;
    while (journal_has_event(&stored) && accepted(journal_read_event(&stored, &frames, &event, &error))) {
        controls_handle(&held, &event);
        controls_menu_key(&event);
        journal_value(&stored, "fresh", &texts);
        for (device which = FIRST_KEYS; which < DEVICE_COUNT; which++) /* as the controls screen does */
            require(binding_name(which, controls_pressed(&event, which)) != NULL, "what is pressed has a name");
    }
    rbk_buffer_free(&stored.text);
}

void seed_journal(void) {
    journal made = {0};
    journal_value(&made, "2025-01-01", &texts);
    for (input_kind kind = INPUT_NONE; kind <= INPUT_STICK_Y; kind++) {
        journal_add_frame(&made);
        journal_add_event(&made, &(input_event){.kind = kind, .code = 1, .down = true});
    }
    add_seed(rbk_buffer_bytes(&made.text));
    rbk_buffer_free(&made.text);
}
