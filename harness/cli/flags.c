/* Every flag, and reading them off the command line. */
#include "cli/cli.h"

#include "reports/seed.h"

#include <inttypes.h>
#include <string.h>

static const struct flag {
    const char *name, *short_name;
    const char *value; /* NULL for a switch */
    const char *help;
} flags[] = {
    {"--accept", NULL, NULL, "write the AI's results to the --baseline file, and show before and after"},
    {"--actions", NULL, NULL, "an action table: a row for each attack"},
    {"--ai", NULL, "AGENT", "the AI under test"},
    {"--all-fields", NULL, NULL, "list every field that differs, each on the first frame where it does"},
    {"--band", NULL, "LOW,HIGH", "the pooled win rate must lie between these percentages, in place of the baseline's"},
    {"--baseline", NULL, "AGENT|FILE", "what the AI is held to: an agent, or a file that --accept wrote"},
    {"--bisect", NULL, NULL, "exit as `git bisect run` expects: 125 if inconclusive, 128 on an error"},
    {"--blind", NULL, NULL, "a blind playtest of the two agents that follow: a warm-up, matches, three questions"},
    {"--budget", NULL, "N", "the most sessions to play (default 30000)"},
    {"--by", NULL, "KEY", "split the rows by a tag, a setting or player"},
    {"--config", NULL, "FILE", "read options from this file (default runback.ini, if there is one)"},
    {"--data", NULL, "DIR", "a folder of your own fighters/, stages/, tactics/ and so on"},
    {"--exact", NULL, NULL, "fail on any decision that differs from the baseline's"},
    {"--find", NULL, "CONDITION", "list the addresses whose bytes at the marks meet this: 'hit < start'; may repeat"},
    {"--folder", NULL, "DIR", "where recordings with dated names go (default recordings)"},
    {"--force", NULL, NULL, "replace a file that already exists"},
    {"--frame", NULL, "N", "the frame to show; give it twice to line up two recordings"},
    {"--frames", NULL, NULL, "a row for each frame: inputs and every field"},
    {"--game", NULL, "GAME", "duel (the default), brawl, super-tilt-bro, FILE.so, exec:COMMAND or FILE.retro"},
    {"--html", NULL, "FILE", "write it as one web page, in place of opening a window"},
    {"--inconclusive", NULL, "pass|fail", "exit with 0 or 1, not 3, when the verdict is inconclusive"},
    {"--jobs", "-j", "N", "threads (default: all cores); results don't depend on it"},
    {"--json", NULL, NULL, "print the results as one JSON object"},
    {"--junit", NULL, "FILE", "write the checks as JUnit XML"},
    {"--lean", NULL, NULL, "store inputs, events and hashes, but no states"},
    {"--listen", NULL, "ADDRESS", "the address to listen on (default 127.0.0.1, this machine alone; 0.0.0.0 is all)"},
    {"--margin", NULL, "CHECK=VALUE",
     "the loss to tolerate (default pooled=5, opponent=20, balance=5, shadow=0.02, takeover=0.5)"},
    {"--matches", NULL, "N", "matches in a session; memory lasts throughout (default 1; 3 in a playtest)"},
    {"--max-frames", NULL, "N", "stop after this many frames; without --matches, play until then"},
    {"--max-seeds", NULL, "N", "the most seeds to play against each opponent (default 2048; 128 under --exact)"},
    {"--mode", NULL, "MODE", "decisions, shadow, takeover or ghost; may repeat (default: all that can run)"},
    {"--mute", NULL, NULL, "no sound"},
    {"--out", NULL, "DIR", "write results.json, index.html and the plots here"},
    {"--output", "-o", "FILE", "the file to write"},
    {"--p1", NULL, "AGENT", "who plays side 1"},
    {"--p2", NULL, "AGENT", "who plays side 2"},
    {"--pictures", NULL, "DIR", "save the screen at each mark here, as MARK.png, and all together as all-marks.png"},
    {"--player", NULL, "NAME", "the name of side 1's player; a second one names side 2's"},
    {"--plot", NULL, NULL, "draw the accuracy curve in the terminal"},
    {"--png", NULL, "FILE", "save the frame as a picture; this needs no display"},
    {"--port", NULL, "N", "the port to listen on (default 8737; 0 takes any that is free)"},
    {"--quiet", "-q", NULL, "print nothing but errors and warnings"},
    {"--recorded", NULL, NULL, "report what happened in the recordings on these paths, such as a playtest's"},
    {"--recorded-ai", NULL, "LABEL=AGENT",
     "how to run an AI that the players faced, to check their ghosts; may repeat"},
    {"--results", NULL, NULL, "with --actions, add each attack's result and damage"},
    {"--rounds", NULL, "N", "how often to time each thing; the median counts (default 3)"},
    {"--save-p1", NULL, "FILE", "save what side 1's agent learned, for memory=FILE"},
    {"--save-p2", NULL, "FILE", "the same for side 2"},
    {"--seat", NULL, "N", "in a brawl, zoom in on this fighter's duels; side by side, show its thoughts"},
    {"--seed", NULL, "N", "the seed, or the first of them (default 1; play draws one)"},
    {"--seeds", NULL, "N",
     "how many seeds; each is played from both sides (default 100, or fewer for many ghosts; the cap of a sequential "
     "test, 20000)"},
    {"--set", NULL, "KEY=VALUE", "a game setting, such as p2.fighter=bruno, stage=dojo, delay=10 or reaction=surprise"},
    {"--shard", NULL, "I/N", "play only part I of N; `runback report` merges the parts"},
    {"--show", NULL, "ADDRESS", "print each change of this byte, or of a range such as 0x10-0x13; may repeat"},
    {"--side", NULL, "N", "the recorded player's side (default: the person, else the named player, else 1)"},
    {"--sprt", NULL, "ELO0,ELO1", "play until it is clear which of these leads the first agent has over the second"},
    {"--sync", NULL, NULL, "also rewind and play each frame again, to test the game and the agents"},
    {"--tag", NULL, "KEY=VALUE",
     "a note to store in the recording or the results; results also take a plain word, such as a commit"},
    {"--thoughts", NULL, NULL, "start with the AI's thoughts shown (Tab switches them)"},
    {"--trend", NULL, NULL, "the files are runs of successive versions, oldest first: show where they changed"},
    {"--url", NULL, "URL", "the address at which a proxy offers the server, for the links that it prints"},
    {"--view", NULL, "VIEW", "a duel's bodies (the default), shapes or both; or any game's fields"},
    {"--vs", NULL, "AGENT", "an opponent; in compare and gate, `personas` or `rivals` stands for all of those"},
    {"--where", NULL, "KEY=VALUE", "only the recordings with this tag, setting or player"},
};

static const struct flag *find_flag(const char *name) {
    for (int32_t i = 0; i < RBK_COUNT(flags); i++)
        if (rbk_word_is(name, flags[i].name) || (flags[i].short_name && strcmp(name, flags[i].short_name) == 0))
            return &flags[i];
    return NULL;
}

/* Reads the flag at `*index`, and its value. */
static rbk_status read_flag(invocation *call, int count, char **arguments, int *index, rbk_option *option,
                            rbk_error *error) {
    const char *text = arguments[*index], *equals = strchr(text, '=');
    const char *name = equals ? rbk_arena_copy(&call->arena, text, (size_t)(equals - text)) : text;
    if (text[1] != '-' && strlen(text) > 2 && text[2] != '=' && find_flag(TEXT_OF(call, "%.2s", text))) { /* -j4 */
        name = TEXT_OF(call, "%.2s", text);
        equals = text + 1;
    }
    const struct flag *flag = find_flag(name);
    int32_t unused = 0;
    if (rbk_choices_pick(call->command->flags, "option", flag ? flag->name : name, &unused, error) != RBK_OK || !flag)
        return RBK_ERROR_USAGE;
    if (!flag->value && equals)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s takes no value", flag->name);
    if (flag->value && !equals && *index + 1 == count)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s needs a value: %s %s", name, name, flag->value);
    *option = (rbk_option){flag->name, !flag->value ? "" : equals ? equals + 1 : arguments[++*index]};
    return RBK_OK;
}

rbk_status flags_parse(invocation *call, int count, char **arguments, rbk_error *error) {
    const char **words = RBK_NEW(&call->arena, const char *, count);
    rbk_option *given = RBK_NEW(&call->arena, rbk_option, count);
    if (!words || !given)
        return rbk_fail_memory(error);
    call->words.items = words;
    call->flags.items = given;
    bool only_words = false, failed = false;
    rbk_error later; /* the first fault is the one reported */
    for (int i = 0; i < count; i++) {
        if (only_words || arguments[i][0] != '-' || !arguments[i][1])
            words[call->words.count++] = arguments[i];
        else if (strcmp(arguments[i], "--") == 0)
            only_words = true;
        else if (read_flag(call, count, arguments, &i, &given[call->flags.count], failed ? &later : error) == RBK_OK)
            call->flags.count++;
        else
            failed = true;
    }
    if (failed)
        return RBK_ERROR_USAGE;
    const command *which = call->command;
    if (call->words.count > which->most_words)
        return rbk_fail(error, RBK_ERROR_USAGE, "'%s' is one argument too many; usage: runback %s %s",
                        words[which->most_words], which->name, which->usage);
    if (call->words.count < which->least_words)
        return rbk_fail(error, RBK_ERROR_USAGE, "an argument is missing; usage: runback %s %s", which->name,
                        which->usage);
    return RBK_OK;
}

void flags_describe(const command *which, rbk_buffer *help) {
    enum { HELP_COLUMN = 26 };
    for (int32_t place = 0; place < RBK_COUNT(flags); place++)
        for (const struct flag *flag = flags; flag < flags + RBK_COUNT(flags); flag++) {
            if (rbk_choices_find(which->flags, flag->name) != place)
                continue;
            size_t start = help->size;
            rbk_buffer_print(help, "  %s%s%s %s", flag->short_name ? flag->short_name : "",
                             flag->short_name ? ", " : "", flag->name, flag->value ? flag->value : "");
            rbk_buffer_print(help, "%*s %s\n",
                             help->size - start < HELP_COLUMN ? HELP_COLUMN - (int)(help->size - start) : 0, "",
                             flag->help);
        }
}

const char *flag_text(const invocation *call, const char *flag) {
    return rbk_option_text(call->flags, flag);
}

bool flag_given(const invocation *call, const char *flag) {
    return flag_text(call, flag) != NULL;
}

bool flag_is_switch(const char *flag, const char **name) {
    const struct flag *found = find_flag(flag);
    *name = found ? found->name : flag;
    return found && !found->value;
}

rbk_status flag_required(const invocation *call, const char *flag, const char **text, rbk_error *error) {
    *text = flag_text(call, flag);
    if (*text)
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE, "%s is missing; usage: runback %s %s", flag, call->command->name,
                    call->command->usage);
}

rbk_names flag_values(invocation *call, const char *flag) {
    const char **values = RBK_NEW(&call->arena, const char *, call->flags.count);
    int32_t count = 0;
    for (int32_t i = 0; values && i < call->flags.count; i++)
        if (strcmp(call->flags.items[i].key, flag) == 0)
            values[count++] = call->flags.items[i].value;
    return (rbk_names){values, count};
}

rbk_status flag_options(invocation *call, const char *flag, rbk_options *options, rbk_error *error) {
    rbk_names values = flag_values(call, flag);
    rbk_option *items = RBK_NEW(&call->arena, rbk_option, values.count);
    if (!items)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < values.count; i++)
        if (rbk_option_parse(values.items[i], &call->arena, &items[i], error) != RBK_OK)
            return rbk_error_at(error, "%s", flag);
    *options = (rbk_options){items, values.count};
    return RBK_OK;
}

rbk_status flag_number(const invocation *call, const char *flag, int32_t low, int32_t high, int32_t *value,
                       rbk_error *error) {
    return rbk_option_number(call->flags, flag, low, high, value, error);
}

rbk_status flag_seed(const invocation *call, uint64_t *seed, rbk_error *error) {
    const char *text = flag_text(call, "--seed");
    if (text && !seed_from_text(text, seed))
        return rbk_fail(error, RBK_ERROR_USAGE, "--seed must be a whole number from 0 to %" PRIu64 ", not '%.80s'",
                        UINT64_MAX, text);
    return RBK_OK;
}
