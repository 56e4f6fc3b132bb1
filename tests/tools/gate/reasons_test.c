/* Finding reasons in made-up sums, and then through the whole gate. */
#include "gate_support.h"

#include "tools/gate/reasons_find.h"

enum { JAB, KICK, SWEEP, LOW_JAB, ACTIONS };
enum { CLOSE, CORNER, CONTEXTS };
enum { MATCHES = 3, LOOK = 2, HIT_DAMAGE = 10, FRAMES = 1000, ANY = REASON_ANY };

static const char *const action_names[ACTIONS] = {"jab", "kick", "sweep", "low_jab"};
static const char *const context_names[CONTEXTS] = {"close", "corner"};
static const rbk_game_info info = {.actions = {action_names, ACTIONS}, .contexts = {context_names, CONTEXTS}};

/* What is added, on each seed, to the candidate's counts for each move, context and match that it names. */
typedef struct edit {
    move_owner owner;
    int32_t action, context, match;
    int64_t added[SUM_DAMAGE];
} edit;

typedef struct made_up {
    edit edits[3];
    int32_t lucky_seeds; /* if not 0, only so many seeds have the edits */
    int32_t frames;      /* added to the candidate's */
    const char *texts;   /* a line for each reason */
} made_up;

static const int64_t usual[SUM_DAMAGE] = {
    [SUM_THROWN] = 20, [SUM_LANDED] = 6, [SUM_BLOCKED] = 10, [SUM_MISSED] = 4, [SUM_PUNISHED] = 7};

static rbk_arena arena;

static void free_arena(void) {
    rbk_arena_free(&arena);
}

TestSuite(reasons, .fini = free_arena);

static void add_counts(const reason_sums *sums, int64_t *table, const edit *more) {
    for (int32_t cell = 0; cell < ACTIONS * CONTEXTS * MATCHES; cell++) {
        const int32_t rows[BREAKDOWNS] = {cell % ACTIONS, cell / ACTIONS % CONTEXTS, cell / ACTIONS / CONTEXTS};
        const int32_t named[BREAKDOWNS] = {more->action, more->context, more->match};
        bool is_named = true;
        for (breakdown by = 0; by < BREAKDOWNS; by++)
            is_named &= named[by] == ANY || named[by] == rows[by];
        for (breakdown by = 0; is_named && by < BREAKDOWNS; by++) {
            int64_t *row = table + table_row(sums->shape, more->owner, by, rows[by]);
            for (move_sum i = 0; i < SUM_DAMAGE; i++)
                row[i] += more->added[i];
            row[SUM_DAMAGE] += HIT_DAMAGE * more->added[SUM_LANDED];
            row[SUM_PUNISH_DAMAGE] += HIT_DAMAGE / 2 * more->added[SUM_PUNISHED];
        }
    }
}

static void add_seed(const reason_sums *sums, int64_t *table, const made_up *changes, int32_t seed) {
    table[TABLE_FRAMES] += FRAMES + changes->frames;
    for (move_owner owner = 0; owner < MOVE_OWNERS; owner++) {
        edit every = {owner, ANY, ANY, ANY, {0}};
        memcpy(every.added, usual, sizeof usual);
        add_counts(sums, table, &every);
    }
    for (int32_t i = 0; (changes->lucky_seeds == 0 || seed < changes->lucky_seeds) && i < RBK_COUNT(changes->edits);
         i++)
        add_counts(sums, table, &changes->edits[i]);
}

/* The first of two opponents is stale. */
static reason_list found_in(const made_up *changes) {
    reason_sums sums = reason_sums_make(&info, MATCHES, 2, &arena);
    for (int32_t seed = 0; seed < look_seeds(LOOK); seed++) {
        add_seed(&sums, reason_sums_seed(&sums, seed), changes, seed);
        add_seed(&sums, reason_sums_total(&sums, 1, CANDIDATE, LOOK), changes, seed);
        add_seed(&sums, reason_sums_total(&sums, 1, BASELINE, LOOK), &(made_up){0}, seed);
    }
    return reasons_find(&sums, LOOK, 1, &arena);
}

#define UNBLOCKED(count) \
    { [SUM_LANDED] = (count), [SUM_BLOCKED] = -(count), [SUM_PUNISHED] = -(count) / 2 }
#define NEVER_THROWN \
    { -20, -6, -10, -4, 0, -7 }

static const made_up cases[] = {
    {.texts = ""},
    {{{MOVES_OPPONENT, ANY, ANY, ANY, UNBLOCKED(4)}},
     .texts = "It now blocks 30% of the opponent's attacks, down from 50%.\n"},
    {{{MOVES_OPPONENT, KICK, ANY, ANY, UNBLOCKED(4)}}, .texts = "It now blocks kick 30% of the time, down from 50%.\n"},
    {{{MOVES_OPPONENT, SWEEP, ANY, ANY, UNBLOCKED(10)}, {MOVES_OPPONENT, LOW_JAB, ANY, ANY, UNBLOCKED(10)}},
     .texts = "It now blocks sweep and low_jab 0% of the time, down from 50%.\n"},
    {{{MOVES_OPPONENT, ANY, CLOSE, ANY, UNBLOCKED(4)}},
     .texts = "At close range, it now blocks 30% of the opponent's attacks, down from 50%.\n"},
    {{{MOVES_OWN, ANY, CORNER, ANY, {[SUM_LANDED] = -4, [SUM_MISSED] = 4, [SUM_PUNISHED] = 2}}},
     .texts = "When the context is corner, it now misses with 40% of its attacks, up from 20%.\n"},
    {{{MOVES_OPPONENT, ANY, ANY, 1, UNBLOCKED(4)}, {MOVES_OPPONENT, ANY, ANY, 2, UNBLOCKED(4)}},
     .texts = "In matches 2 and 3 of a session, it now blocks 30% of the opponent's attacks, down from 50%.\n"},
    {{{MOVES_OWN, SWEEP, ANY, ANY, NEVER_THROWN}}, .texts = "It now throws sweep 0 times a match, down from 20.0.\n"},
    /* The costlier loss leads, and the improvement comes last though it is the largest. */
    {{{MOVES_OPPONENT, JAB, ANY, ANY, UNBLOCKED(-6)},
      {MOVES_OPPONENT, KICK, ANY, ANY, UNBLOCKED(2)},
      {MOVES_OWN, JAB, ANY, ANY, UNBLOCKED(-4)}},
     .texts = "It now has jab blocked 70% of the time, up from 50%.\n"
              "It now blocks kick 40% of the time, down from 50%.\n"
              "It now blocks jab 80% of the time, up from 50%.\n"},
    /* The hits that it lost were the punishes. */
    {{{MOVES_OPPONENT, ANY, ANY, ANY, {[SUM_PUNISHED] = -7}}, {MOVES_OWN, ANY, ANY, ANY, UNBLOCKED(-2)}},
     .texts = "It now takes 0% of its chances to punish, down from 50%.\n"},
    /* It dodges what it blocked, at no cost. */
    {{{MOVES_OPPONENT, ANY, ANY, ANY, {[SUM_BLOCKED] = -10, [SUM_MISSED] = 10}}}, .texts = ""},
    /* Hundreds of attacks, but on only two seeds. */
    {{{MOVES_OPPONENT, ANY, ANY, ANY, UNBLOCKED(10)}}, .lucky_seeds = 2, .texts = ""},
    /* Matches are shorter, and nothing else has changed. */
    {.frames = -FRAMES / 2, .texts = ""},
};

Test(reasons, each_change_gets_its_sentence) {
    for (int32_t i = 0; i < RBK_COUNT(cases); i++) {
        reason_list found = found_in(&cases[i]);
        const char *texts = "";
        for (int32_t j = 0; j < found.losses + found.improvements; j++)
            texts = rbk_arena_print(&arena, "%s%s\n", texts, found.items[j].text);
        cr_expect_str_eq(texts, cases[i].texts, "case %d gave:\n%s", i, texts);
    }
}

Test(reasons, the_cost_is_the_damage_of_the_extra_hits) {
    reason_list found = found_in(&(made_up){.edits = {{MOVES_OPPONENT, KICK, ANY, ANY, UNBLOCKED(4)}}});
    cr_assert_eq(found.losses, 1);
    cr_assert_float_eq(found.items->cost, 4.0 * CONTEXTS * HIT_DAMAGE / RBK_SIDES, 1e-9);
    cr_assert_eq(found.items->opponent, 1);
    cr_assert(reason_covers(found.items, &(action_outcome){.action = KICK, .match = 2}));
    cr_assert_not(reason_covers(found.items, &(action_outcome){.action = JAB}));
}

Test(reasons, a_game_without_hits_is_told_by_its_damage) {
    reason_sums sums = reason_sums_make(&info, 1, 1, &arena);
    for (int32_t i = 0; i < 3 * look_seeds(LOOK); i++) {
        int64_t *tables[] = {reason_sums_seed(&sums, i / 3), reason_sums_total(&sums, 0, CANDIDATE, LOOK),
                             reason_sums_total(&sums, 0, BASELINE, LOOK)};
        int64_t *table = tables[i % 3], *row = table + table_row(sums.shape, MOVES_OWN, BY_MATCH, 0);
        table[TABLE_FRAMES] += FRAMES;
        row[SUM_THROWN] += 100;
        row[SUM_DAMAGE] += table == tables[2] ? 300 : 200;
    }
    reason_list found = reasons_find(&sums, LOOK, 1, &arena);
    cr_assert_eq(found.losses, 1);
    cr_assert_str_eq(found.items->text, "It now deals 100.0 damage a match, down from 150.0.");
}

TestSuite(gate_reasons, GATE_SUITE);

#define SWEEPS "runback gate --vs script:sweeps --max-seeds 16 "
#define IDLE SWEEPS "--ai idle --baseline "

/* Without their evidence, which depends on the fights at hand. */
static const json_t *reasons_of(const json_t *results) {
    json_t *reasons = json_object_get(results, "reasons");
    for (size_t i = 0; i < json_array_size(reasons); i++)
        json_object_del(json_array_get(reasons, i), "evidence");
    return reasons;
}

static const json_t *merged(const char *baseline) {
    for (int shard = 1; shard <= 3; shard++)
        shell_exits(0, IDLE "%s --shard %d/3 --out part%d", baseline, shard, shard);
    return shell_json(1, "runback report part1/results.json part2/results.json part3/results.json --json");
}

Test(gate_reasons, an_agent_its_file_and_their_shards_give_the_same) {
    shell_exits(0, SWEEPS "--ai adaptive --baseline base.json --accept");
    const json_t *direct = reasons_of(shell_json(1, IDLE "adaptive --json"));
    cr_assert_gt(get_number(json_array_get(direct, 0), "cost"), 0);
    cr_assert(json_equal(direct, reasons_of(shell_json(1, IDLE "base.json --json"))));
    cr_assert(json_equal(direct, reasons_of(merged("adaptive"))));
    cr_assert(json_equal(direct, reasons_of(merged("base.json"))));
}

Test(gate_reasons, a_file_without_the_sums_says_how_to_get_them) {
    shell_exits(0, SWEEPS "--ai adaptive --baseline base.json --accept");
    json_t *file = json_load_file("base.json", 0, NULL);
    json_object_del(file, "moves");
    json_dump_file(file, "old.json", 0);
    json_decref(file);

    const json_t *results[] = {shell_json(1, IDLE "old.json --json"), merged("old.json")};
    for (int32_t i = 0; i < RBK_COUNT(results); i++) {
        const char *note = json_string_value(json_array_get(json_object_get(results[i], "notes"), 0));
        cr_assert_eq(json_array_size(reasons_of(results[i])), 0);
        cr_assert(note && strstr(note, "--accept the baseline's AI again"));
    }
}

Test(gate_reasons, sums_that_dont_fit_are_refused) {
    shell_exits(0, SWEEPS "--ai adaptive --baseline base.json --accept");
    write_text("base.json", replaced(read_text("base.json"), "\"actions\": 9", "\"actions\": 8"));
    cr_assert(strstr(shell_exits(2, IDLE "base.json").err, "'moves' of the opponent 'vs:script:sweeps'"));
}
