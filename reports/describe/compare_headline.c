/* What a comparison found, in a sentence or two. */
#include "reports/describe/describe.h"
#include "reports/stats/elo.h"

#include <stdlib.h>
#include <string.h>

typedef struct standing {
    const json_t *row; /* the AI's first that counts */
    int32_t order;     /* among the results, to settle ties */
    double win_rate;
} standing;

typedef struct standings {
    standing *items; /* the best first */
    int32_t count;
} standings;

static int standing_order(const void *first, const void *second) {
    const standing *a = first, *b = second;
    if (a->win_rate == b->win_rate)
        return a->order - b->order;
    return a->win_rate > b->win_rate ? -1 : 1;
}

static bool counts_toward_standing(const json_t *row, bool pooled) {
    return is_pooled(row) == pooled && get_estimate(row, "win_rate").known;
}

/* An AI's rows all cover as many matches, so their mean is its win rate over all of them. */
static double overall_win_rate(const json_t *results, const json_t *of_ai, bool pooled) {
    double sum = 0, rows = 0;
    EACH(row, results, "results") {
        if (counts_toward_standing(row, pooled) && is_same_ai(row, of_ai)) {
            sum += get_estimate(row, "win_rate").value;
            rows++;
        }
    }
    return sum / rows;
}

static bool is_listed(standings all, const json_t *row) {
    for (int32_t i = 0; i < all.count; i++)
        if (is_same_ai(all.items[i].row, row))
            return true;
    return false;
}

static standings rank_ais(const json_t *results, document *doc) {
    standings all = {RBK_NEW(&doc->arena, standing, json_array_size(json_object_get(results, "results"))), 0};
    if (!all.items)
        return all;
    bool pooled = has_pooled_rows(results);
    EACH(row, results, "results") {
        if (counts_toward_standing(row, pooled) && !is_listed(all, row))
            all.items[all.count++] = (standing){row, (int32_t)row_index, overall_win_rate(results, row, pooled)};
    }
    qsort(all.items, (size_t)all.count, sizeof *all.items, standing_order);
    return all;
}

static const char *standing_text(const json_t *results, const standing *ai, document *doc) {
    return TEXT(doc, "%s %.0f%%", describe_ai(results, doc, ai->row), 100 * ai->win_rate);
}

static const char *standings_text(const json_t *results, standings all, document *doc) {
    enum { MOST_NAMED = 5, LEADERS = 3 };
    int32_t named = all.count > MOST_NAMED ? LEADERS : all.count;
    const char *text = "";
    for (int32_t i = 0; i < named; i++)
        text = TEXT(doc, "%s%s%s", text, i > 0 ? ", " : "", standing_text(results, &all.items[i], doc));
    if (named == all.count)
        return text;
    return TEXT(doc, "%s, and %d more down to %s", text, all.count - named,
                standing_text(results, &all.items[all.count - 1], doc));
}

const char *describe_win_rates(const json_t *results, document *doc) {
    return standings_text(results, rank_ais(results, doc), doc);
}

static bool beats_each_opponent(const json_t *results, const json_t *leader) {
    EACH(row, results, "results") {
        if (is_same_ai(row, leader) && get_estimate(row, "win_rate").low <= 0.5)
            return false;
    }
    return true;
}

/* Only the first AI has paired differences. Between two others, their intervals must lie apart, which asks more. */
static bool wins_more(const json_t *results, const json_t *leader, const json_t *other) {
    const char *ahead = get_text(leader, "ai"), *behind = get_text(other, "ai");
    EACH(row, results, "differences") {
        const char *first = get_text(row, "ai"), *second = get_text(row, "other");
        if (is_pooled(row) && strcmp(first, ahead) == 0 && strcmp(second, behind) == 0)
            return get_estimate(row, "win_rate").low > 0;
        if (is_pooled(row) && strcmp(first, behind) == 0 && strcmp(second, ahead) == 0)
            return get_estimate(row, "win_rate").high < 0;
    }
    return get_estimate(leader, "win_rate").low > get_estimate(other, "win_rate").high;
}

static bool wins_most(const json_t *results, standings all) {
    for (int32_t i = 1; i < all.count; i++)
        if (!wins_more(results, all.items[0].row, all.items[i].row))
            return false;
    return true;
}

static const char *of_many(const json_t *results, standings all, document *doc) {
    const json_t *leader = all.items[0].row;
    const char *name = get_text(leader, "ai"), *rates = standings_text(results, all, doc);
    if (is_pooled(leader))
        return TEXT(doc, "%s wins the most against these opponents: %s.",
                    wins_most(results, all) ? name : "No AI clearly", rates);
    return TEXT(doc, "%s beats all the others. Win rates: %s.",
                beats_each_opponent(results, leader) ? name : "No AI clearly", rates);
}

static const char *of_sprt(const json_t *results, const json_t *row, document *doc) {
    const json_t *test = json_object_get(results, "sprt");
    double elo0 = get_number(test, "elo0"), elo1 = get_number(test, "elo1");
    const char *outcome = "is undecided", *lead = TEXT(doc, "could be %g Elo or %g", elo0, elo1);
    bool h0 = strcmp(get_text(test, "decision"), sprt_decision_name(SPRT_H0)) == 0;
    bool h1 = strcmp(get_text(test, "decision"), sprt_decision_name(SPRT_H1)) == 0;
    if (h0 || h1) {
        outcome = h1 ? "accepts H1" : "accepts H0";
        lead = TEXT(doc, "is better explained by %g Elo than by %g", h1 ? elo1 : elo0, h1 ? elo0 : elo1);
    }
    return TEXT(doc, "The SPRT %s after %s: %s's lead over %s %s (LLR %.2f, bounds %.2f and %.2f).", outcome,
                describe_count(doc, get_number(results, "seeds"), "seed"), get_text(row, "ai"),
                get_text(row, "opponent"), lead, get_number(test, "llr"), get_number(test, "lower"),
                get_number(test, "upper"));
}

static const char *of_difference(const json_t *row, document *doc) {
    estimate gap = get_estimate(row, "win_rate");
    return TEXT(doc, "%s %s %s against these opponents: %s points.", get_text(row, "ai"),
                describe_relation(gap, 0, "wins more than", "wins less than"), get_text(row, "other"),
                document_estimate(doc, gap, AS_POINTS));
}

static const char *of_ais(const json_t *results, const json_t *first, document *doc) {
    if (json_object_get(results, "sprt"))
        return of_sprt(results, first, doc);
    standings all = rank_ais(results, doc);
    if (all.count > 2)
        return of_many(results, all, doc);

    EACH(row, results, "differences") {
        if (is_pooled(row))
            return of_difference(row, doc);
    }
    EACH(row, results, "results") {
        if (is_pooled(row))
            return TEXT(doc, "%s wins %s of its matches against these opponents.", get_text(row, "ai"),
                        describe_cell(doc, row, "win_rate", AS_PERCENT));
    }
    return TEXT(doc, "%s %s %s: it wins %s of their matches.", get_text(first, "ai"),
                describe_relation(get_estimate(first, "win_rate"), 0.5, "beats", "loses to"),
                get_text(first, "opponent"), describe_cell(doc, first, "win_rate", AS_PERCENT));
}

/* A fighter keeps to one side throughout, so the results can't tell which of the two is the cause. */
static const char *side_name(const json_t *results, int32_t side, document *doc) {
    const json_t *settings = json_object_get(results, "settings");
    const char *fighters[] = {get_text(settings, "p1.fighter"), get_text(settings, "p2.fighter")};
    if (strcmp(fighters[0], fighters[1]) == 0)
        return TEXT(doc, "Side %d", side + 1);
    return TEXT(doc, "Side %d (%s)", side + 1, fighters[side]);
}

static const char *with_side(const json_t *results, int32_t side, const char *headline, document *doc) {
    int32_t rows = 0, favouring = 0;
    EACH(row, results, "results") {
        rows += !is_pooled(row);
        favouring += get_number(row, "favoured_side") == side + 1;
    }
    if (favouring == 0)
        return headline;

    const char *name = side_name(results, side, doc);
    int32_t rows_each = has_pooled_rows(results) ? 1 : 2;
    if (favouring < rows)
        return TEXT(doc, "%s %s wins whoever plays it in %d of %d pairings.", headline, name, favouring / rows_each,
                    rows / rows_each);
    double first_share = get_estimate(results, "side_1_win_rate").value;
    return TEXT(doc, "%s wins whoever plays it: %.0f%% of all matches. %s", name,
                100 * (side == 0 ? first_share : 1 - first_share), headline);
}

const char *describe_compare_headline(const json_t *results, document *doc) {
    const json_t *first = json_array_get(json_object_get(results, "results"), 0);
    if (!get_estimate(first, "win_rate").known)
        return "No data: no match was finished.";
    const char *headline = of_ais(results, first, doc);
    for (int32_t side = 0; side < 2; side++)
        headline = with_side(results, side, headline, doc);
    return headline;
}
