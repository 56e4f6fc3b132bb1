#include "reports/describe/describe.h"
#include "reports/shell_command.h"

#include <string.h>

enum { MOST_BRIEF_PLAYERS = 20 }; /* more are listed only in the report's files */

static const char *verdict(const json_t *results, document *doc) {
    const char *left_out = get_text(json_object_get(results, "check"), "left_out"), *checked = "not checked";
    if (rbk_word_is(left_out, "ais"))
        checked = "checked on AIs that were left out of the fit";
    else if (rbk_word_is(left_out, "matches"))
        checked = "checked on matches that were left out of the fit";
    double players = (double)json_array_size(json_object_get(results, "players"));
    return TEXT(doc, "%s for the game '%s', %s.", describe_count(doc, players, "ghost"), get_text(results, "game"),
                checked);
}

static void add_players(const json_t *results, document *doc) {
    doc->files_only = json_array_size(json_object_get(results, "players")) > MOST_BRIEF_PLAYERS;
    document_add(doc, BLOCK_HEADING, "Fitted on");
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"player", "sessions", "matches", "frames"}, .text_columns = 1});
    EACH(row, results, "players") {
        const char *name = get_text(row, "player"), *saved_as = get_text(row, "saved_as");
        table_add(table,
                  *saved_as && strcmp(name, saved_as) != 0 ? TEXT(doc, "%s (saved as %s)", name, saved_as) : name);
        table_add(table, TEXT(doc, "%.0f", get_number(row, "sessions")));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "matches")));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "frames")));
    }
    doc->files_only = false;
}

static void add_file(const json_t *results, document *doc) {
    const char *path = get_text(results, "path");
    if (!*path) {
        document_add(doc, BLOCK_TEXT, "To save them, add -o FILE.ghost.");
        return;
    }
    rbk_buffer command = {0};
    rbk_buffer_print(&command, "runback replay");
    command_add_path(&command, path);
    command_add_flags(&command, get_text(results, "game_flags"));
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc, "They are saved in %s (%.0f bytes). To forecast an AI's results:", path,
                      get_number(results, "bytes")));
    document_add(doc, BLOCK_COMMAND, TEXT(doc, "%s --ai AGENT", rbk_buffer_text(&command)));
    rbk_buffer_free(&command);
}

void describe_ghost(const json_t *results, document *doc) {
    doc->title = "Runback: ghosts";
    doc->verdict = verdict(results, doc);
    document_add(doc, BLOCK_HEADING, "The check");
    describe_ghost_check(json_object_get(results, "check"), true, doc);
    add_players(results, doc);
    add_file(results, doc);
}
