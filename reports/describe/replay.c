#include "reports/describe/describe.h"

enum { MOST_BRIEF_PLAYERS = 20 }; /* more are listed only in the report's files */

static const json_t *mode_of(const json_t *results, const char *name) {
    const json_t *mode = json_object_get(results, name);
    return json_is_object(mode) ? mode : NULL;
}

static const char *percent(document *doc, const json_t *row, const char *key) {
    return json_is_number(json_object_get(row, key)) ? TEXT(doc, "%.1f%%", 100 * get_number(row, key)) : "no data";
}

static const char *decisions_finding(const json_t *mode, document *doc) {
    int32_t files = 0, different = 0;
    EACH(file, mode, "files") {
        files++;
        different += !json_is_true(json_object_get(file, "same"));
    }
    if (different == 0)
        return TEXT(doc, "acts as recorded in %s", describe_count(doc, files, "recording"));
    bool is_other_release = *get_text(json_object_get(mode, "first_difference"), "release");
    return TEXT(doc, "acts differently in %d of %s%s", different, describe_count(doc, files, "recording"),
                is_other_release ? ", and is not the release that was recorded" : "");
}

static const char *shadow_finding(const json_t *mode, document *doc) {
    if (!get_estimate(mode, "accuracy").known)
        return "has no actions to predict: no data";
    return TEXT(doc, "predicts %s of %s, where chance is %s", describe_cell(doc, mode, "accuracy", AS_PERCENT),
                describe_count(doc, get_number(mode, "actions"), "action"), percent(doc, mode, "chance"));
}

static const char *takeover_finding(const json_t *mode, document *doc) {
    if (!get_estimate(mode, "advantage").known)
        return "has no attacks to answer: no data";
    return TEXT(doc, "gains %s damage an exchange, over %s", describe_cell(doc, mode, "advantage", AS_SIGNED),
                describe_count(doc, get_number(mode, "exchanges"), "exchange"));
}

static const char *ghost_finding(const json_t *mode, document *doc) {
    bool is_unchecked = rbk_word_is(get_text(json_object_get(mode, "check"), "left_out"), "nothing");
    return TEXT(doc, "wins %s against %s", describe_cell(doc, mode, "win_rate", AS_PERCENT),
                describe_count(doc, (double)json_array_size(json_object_get(mode, "players")),
                               is_unchecked ? "unchecked ghost" : "ghost"));
}

static void add_thoughts(const json_t *difference, const char *key, const char *title, document *doc) {
    if (json_array_size(json_object_get(difference, key)) == 0) {
        document_add(doc, BLOCK_TEXT, TEXT(doc, "%s: none to show.", title));
        return;
    }
    text_table *table = document_add_table(doc, (text_table){.columns = {title, "", ""}, .text_columns = 2});
    EACH(line, difference, key) {
        table_add(table, get_text(line, "topic"));
        table_add(table, get_text(line, "text"));
        table_add(table, json_is_number(json_object_get(line, "percent"))
                             ? TEXT(doc, "%.0f%%", get_number(line, "percent"))
                             : "");
    }
}

static void add_releases(const json_t *difference, document *doc) {
    if (!*get_text(difference, "release"))
        return;
    const char *reproducing = get_text(difference, "reproducing_ai");
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc, "The releases differ: it was recorded with release %s, and this is release %s.%s",
                      get_text(difference, "recorded_release"), get_text(difference, "release"),
                      *reproducing ? TEXT(doc, " To reproduce it, use --ai %s.", reproducing) : ""));
}

static const char *inputs_in_words(const json_t *difference, document *doc) {
    return TEXT(doc, "it holds %s, where the recorded %s held %s", get_text(difference, "replayed"),
                get_text(difference, "recorded_ai"), get_text(difference, "recorded"));
}

static const char *change_in_words(const json_t *mode, document *doc) {
    const json_t *difference = mode_of(mode, "first_difference"), *change = mode_of(mode, "first_change");
    if (!change) {
        double frames = 0;
        EACH(file, mode, "files") {
            frames += get_number(file, "frames_compared");
        }
        return TEXT(doc, "No difference changes the fight, in the %s compared.", describe_count(doc, frames, "frame"));
    }
    double frame = get_number(change, "frame"), input_frame = get_number(change, "input_frame");
    bool is_same_file = rbk_word_is(get_text(change, "path"), get_text(difference, "path"));
    if (is_same_file && frame == get_number(difference, "frame"))
        return "That changes the fight at once.";
    return TEXT(doc, "The fight first changes %son frame %.0f%s %s.",
                is_same_file ? "" : TEXT(doc, "in %s, ", get_text(change, "path")), frame,
                input_frame == frame ? ":" : TEXT(doc, ". The latest input to differ is on frame %.0f:", input_frame),
                inputs_in_words(change, doc));
}

static void add_decisions(const json_t *mode, document *doc) {
    const json_t *difference = mode_of(mode, "first_difference"), *change = mode_of(mode, "first_change");
    if (!difference)
        return;
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc, "First in %s, on frame %.0f: %s.", get_text(difference, "path"),
                      get_number(difference, "frame"), inputs_in_words(difference, doc)));
    if (json_object_get(mode, "first_change")) /* results from before this key don't say */
        document_add(doc, BLOCK_TEXT, change_in_words(mode, doc));

    const json_t *shown = change ? change : difference;
    add_releases(difference, doc);
    add_thoughts(shown, "thoughts", "Its thoughts", doc);
    add_thoughts(shown, "recorded_thoughts", "Recorded thoughts", doc);
    document_add(doc, BLOCK_COMMAND, get_text(shown, "watch"));
}

static void add_shadow(const json_t *mode, document *doc) {
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc, "Given the category: %s. Log-loss in bits: %s.",
                      describe_cell(doc, mode, "accuracy_given_category", AS_PERCENT),
                      describe_cell(doc, mode, "log_loss_bits", AS_BITS)));
    doc->brief = false;
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"player", "actions", "accuracy"}, .text_columns = 1});
    EACH(row, mode, "players") {
        estimate accuracy = get_estimate(row, "accuracy");
        table_add(table, get_text(row, "player"));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "actions")));
        table_add(table, accuracy.known ? TEXT(doc, "%.1f%%", 100 * accuracy.value) : "no data");
    }
}

static void add_takeover(const json_t *mode, document *doc) {
    doc->brief = false;
    text_table *table =
        document_add_table(doc, (text_table){.columns = {"player", "exchanges", "advantage"}, .text_columns = 1});
    EACH(row, mode, "players") {
        table_add(table, get_text(row, "player"));
        table_add(table, TEXT(doc, "%.0f", get_number(row, "exchanges")));
        table_add(table,
                  get_number(row, "exchanges") > 0 ? TEXT(doc, "%+.2f", get_number(row, "advantage")) : "no data");
    }
}

static void add_recorded_results(const json_t *mode, document *doc) {
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"player", "recorded AI", "player won (recorded)", "ghost wins (today's data)"},
                          .text_columns = 2});
    const char *reason = "";
    EACH(row, mode, "players") {
        bool unavailable = *get_text(row, "unavailable");
        reason = unavailable ? get_text(row, "unavailable") : reason;
        table_add(table, get_text(row, "player"));
        table_add(table, get_text(row, "recorded_ai"));
        table_add(table, describe_cell(doc, row, "player_win_rate", AS_PERCENT));
        table_add(table, unavailable ? "unavailable" : describe_cell(doc, row, "ghost_win_rate", AS_PERCENT));
    }
    if (*reason)
        document_add(doc, BLOCK_TEXT,
                     TEXT(doc, "Unavailable: %s. Those ghosts' overlaps come from fights with the new AI.", reason));
}

static void add_ghost(const json_t *mode, document *doc) {
    document_add(doc, BLOCK_TEXT,
                 TEXT(doc, "Its balance, which is damage dealt minus taken, is %s a match.",
                      describe_cell(doc, mode, "balance", AS_SIGNED)));
    describe_ghost_check(json_object_get(mode, "check"), false, doc);
    doc->brief = json_array_size(json_object_get(mode, "players")) <= MOST_BRIEF_PLAYERS;
    doc->files_only = !doc->brief;
    bool has_likeness = *get_text(json_array_get(json_object_get(mode, "players"), 0), "recorded_ai");
    text_table *table = document_add_table(
        doc, (text_table){.columns = {"ghost of", "AI wins", "balance", has_likeness ? "attack overlap" : NULL,
                                      has_likeness ? "range overlap" : NULL},
                          .text_columns = 1});
    EACH(row, mode, "players") {
        table_add(table, get_text(row, "player"));
        table_add(table, describe_cell(doc, row, "win_rate", AS_PERCENT));
        table_add(table, describe_cell(doc, row, "balance", AS_SIGNED));
        if (!has_likeness)
            continue;
        table_add(table, percent(doc, row, "attack_overlap"));
        table_add(table, percent(doc, row, "range_overlap"));
    }
    if (has_likeness)
        add_recorded_results(mode, doc);
    doc->brief = true;
    doc->files_only = false;
    if (*get_text(mode, "action_changes"))
        document_add(doc, BLOCK_TEXT, get_text(mode, "action_changes"));
    doc->brief = false;
    chart_win_rates(doc, mode, "players", "player");
}

static const struct mode_words {
    const char *key, *label;
    const char *(*finding)(const json_t *mode, document *doc);
    void (*add_details)(const json_t *mode, document *doc);
} modes[] = {{"decisions", "Decisions, on the recorded data", decisions_finding, add_decisions},
             {"shadow", "Shadow, on the recorded data", shadow_finding, add_shadow},
             {"takeover", "Takeover, on the recorded data", takeover_finding, add_takeover},
             {"ghost", "Ghost, on today's data", ghost_finding, add_ghost}};

static const char *interval_note(const json_t *mode, document *doc) {
    if (get_number(mode, "units") == 0)
        return "";
    if (mode_of(mode, "check"))
        return " The interval is 95%, for the recorded players, and allows for the ghosts' error.";
    bool by_seed = rbk_word_is(get_text(mode, "unit"), "seed");
    return TEXT(doc, " The interval is 95%%, over %s%s.",
                describe_count(doc, get_number(mode, "units"), by_seed ? "seed" : "player"),
                by_seed ? ", so it speaks for this one ghost and not for players at large" : "");
}

void describe_replay(const json_t *results, document *doc) {
    doc->title = "Runback: replay";
    doc->verdict = "No data: nothing was replayed.";
    const char *ai = get_text(results, "ai");
    for (const struct mode_words *words = modes; words < modes + RBK_COUNT(modes); words++) {
        const json_t *mode = mode_of(results, words->key);
        const char *reason = get_text(json_object_get(results, "unavailable"), words->key);
        doc->brief = true;
        if (mode || *reason)
            document_add(doc, BLOCK_HEADING, words->label);
        if (*reason)
            document_add(doc, BLOCK_TEXT, TEXT(doc, "Not run: %s.", reason));
        if (!mode)
            continue;
        const char *finding = words->finding(mode, doc);
        /* Each mode comes closer to "would it win?" than the one before, so the last gives the verdict. */
        doc->verdict = TEXT(doc, "%s: %s %s.", words->label, ai, finding);
        document_add(doc, BLOCK_TEXT, TEXT(doc, "%s %s.%s", ai, finding, interval_note(mode, doc)));
        words->add_details(mode, doc);
    }
}
