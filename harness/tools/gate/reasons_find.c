#include "tools/gate/reasons_find.h"

#include "tools/gate/reason_change.h"

#include <math.h>
#include <stdlib.h>

enum { WORSE = 1, BETTER = -1 };
enum { MOST_REASONS = MOVE_OWNERS * CHANGE_KINDS * 2 }; /* one for the worse and one for the better */

/* Shared out over every row, kind of change and look. */
static const double false_reason = 0.04;
/* Of all the damage in a match. Anything that costs less isn't worth a sentence. */
static const double least_cost = 0.002;
/* A row joins the costliest if it changed by this share of as much, and by this many standard errors. */
static const double joining_size = 0.5, joining_score = 2;
/* Rows are singled out if the others changed by less than this share of as much, and are this share of the throws. */
static const double others_size = 0.4, others_share = 0.2;
/* A change in hits is told by what they became, or were, if one outcome accounts for this share of it. */
static const double telling_share = 0.6;

static move_set every_move(const change_question *asked) {
    move_set all = {.by = BY_MATCH};
    for (int32_t row = 0; row < asked->sums->shape.rows[BY_MATCH]; row++)
        all.has[row] = true;
    return all;
}

static move_change measure_row(const change_question *asked, breakdown by, int32_t row) {
    move_set one = {.by = by};
    one.has[row] = true;
    return change_measure(asked, &one);
}

/* Of the rows that clearly changed in this direction; RBK_NOBODY if none did. */
static int32_t costliest_row(const change_question *asked, breakdown by, int32_t direction) {
    int32_t costliest = RBK_NOBODY;
    double most = 0;
    for (int32_t row = 0; row < asked->sums->shape.rows[by]; row++) {
        move_change change = measure_row(asked, by, row);
        if (change.is_clear && direction * change.cost > most) {
            most = direction * change.cost;
            costliest = row;
        }
    }
    return costliest;
}

static bool changed_alike(const change_question *asked, const move_change *leader, int32_t row) {
    move_change change = measure_row(asked, leader->moves.by, row);
    return change.size / leader->size >= joining_size && fabs(change.score) >= joining_score;
}

/* A reason may name any moves, but only one context, and only matches that follow each other. */
static move_set rows_like(const change_question *asked, breakdown by, int32_t leading_row) {
    move_change leader = measure_row(asked, by, leading_row);
    move_set group = leader.moves;
    for (int32_t step = -1; by != BY_CONTEXT && step <= 1; step += 2)
        for (int32_t row = leading_row + step; row >= 0 && row < asked->sums->shape.rows[by]; row += step)
            group.has[row] = (by == BY_ACTION || group.has[row - step]) && changed_alike(asked, &leader, row);
    return group;
}

static double thrown_by_both(const move_change *change) {
    return (double)(change->sums[CANDIDATE][SUM_THROWN] + change->sums[BASELINE][SUM_THROWN]);
}

static bool stands_out(const change_question *asked, const move_change *group) {
    move_set others = {.by = group->moves.by};
    for (int32_t row = 0; row < asked->sums->shape.rows[others.by]; row++)
        others.has[row] = !group->moves.has[row];
    move_change rest = change_measure(asked, &others);
    bool is_nearly_all = thrown_by_both(&rest) < others_share * (thrown_by_both(&rest) + thrown_by_both(group));
    return !is_nearly_all && rest.size / group->size < others_size;
}

/* The one account of a change: the moves, the context or the matches that it is confined to, or else all moves.
 * Its cost is 0 if there is no clear change. */
static move_change find_change(const change_question *asked, int32_t direction) {
    move_set all = every_move(asked);
    move_change whole = change_measure(asked, &all), best = {0};
    bool is_general = whole.is_clear && direction * whole.cost > 0;
    for (breakdown by = 0; by < BREAKDOWNS; by++) {
        int32_t row = costliest_row(asked, by, direction);
        if (row == RBK_NOBODY || (by == BY_MATCH && asked->kind == CHANGE_THROWN))
            continue;
        move_set rows = rows_like(asked, by, row);
        move_change group = change_measure(asked, &rows);
        if (direction * group.cost <= 0 || (is_general && !stands_out(asked, &group)))
            continue;
        if (direction * group.score > direction * best.score)
            best = group;
    }
    return best.cost == 0 && is_general ? whole : best;
}

static double rise_in(const move_change *change, reason_measure which) {
    return change_value(change, which, CANDIDATE) - change_value(change, which, BASELINE);
}

static reason_measure measure_to_tell(change_kind kind, const move_change *change) {
    static const reason_measure own_measures[CHANGE_KINDS] = {[CHANGE_THROWN] = MEASURE_THROWN,
                                                              [CHANGE_LANDED] = MEASURE_LANDED,
                                                              [CHANGE_PUNISHED] = MEASURE_PUNISHED,
                                                              [CHANGE_DAMAGE] = MEASURE_DAMAGE};
    reason_measure told = own_measures[kind];
    double most = telling_share;
    for (reason_measure other = MEASURE_BLOCKED; kind == CHANGE_LANDED && other <= MEASURE_INTERRUPTED; other++) {
        double share = -rise_in(change, other) / rise_in(change, MEASURE_LANDED);
        if (share > most) {
            most = share;
            told = other;
        }
    }
    return told;
}

static void name_actions(gate_reason *reason, const int32_t *rows, int32_t count, rbk_names all, rbk_arena *arena) {
    const char **names = RBK_NEW(arena, const char *, count);
    if (!names)
        return;
    for (int32_t i = 0; i < count; i++)
        names[i] = rbk_arena_print(arena, "%s", all.items[rows[i]]);
    reason->actions = rows;
    reason->action_count = count;
    reason->action_names = (rbk_names){names, count};
    reason->action = count == 1 ? names[0] : NULL;
}

/* Names are copied, since a result outlives the game. */
static void set_scope(gate_reason *reason, const move_set *moves, const reason_sums *sums, rbk_arena *arena) {
    table_shape shape = sums->shape;
    int32_t *rows = RBK_NEW(arena, int32_t, shape.rows[moves->by]), count = 0;
    for (int32_t row = 0; rows && row < shape.rows[moves->by]; row++)
        if (moves->has[row])
            rows[count++] = row;
    if (count == 0 || count == shape.rows[moves->by])
        return;

    if (moves->by == BY_ACTION) {
        name_actions(reason, rows, count, sums->actions, arena);
    } else if (moves->by == BY_CONTEXT) {
        reason->context = rows[0];
        reason->context_name = rbk_arena_print(arena, "%s", sums->contexts.items[rows[0]]);
    } else {
        reason->match = rows[0];
        reason->later_matches = count - 1;
    }
}

static gate_reason reason_for(const change_question *asked, const move_change *change, rbk_arena *arena) {
    gate_reason reason = {.owner = asked->owner,
                          .context = REASON_ANY,
                          .match = REASON_ANY,
                          .measure = measure_to_tell(asked->kind, change),
                          .cost = change->cost,
                          .opponent = change_worst_opponent(asked, change)};
    for (int32_t ai = 0; ai < GATE_AIS; ai++)
        reason.values[ai] = change_value(change, reason.measure, ai);
    set_scope(&reason, &change->moves, asked->sums, arena);
    reason.text = reason_text(&reason, arena);
    return reason;
}

/* A punish is also a throw and a hit of the other side's. Its damage is counted once, under the punish. */
static void count_punishes_once(const move_change *punished, move_change punisher[CHANGE_KINDS]) {
    double shared = punisher[CHANGE_THROWN].cost + punisher[CHANGE_LANDED].cost;
    double left = shared == 0 ? 0 : fmax(1 - punished->cost / shared, 0);
    punisher[CHANGE_THROWN].cost *= left;
    punisher[CHANGE_LANDED].cost *= left;
}

/* One owner's moves, over both AIs' matches. */
static double total_a_match(change_question asked, move_owner owner, move_sum which) {
    asked.owner = owner;
    move_set all = every_move(&asked);
    move_change whole = change_measure(&asked, &all);
    return (double)(whole.sums[CANDIDATE][which] + whole.sums[BASELINE][which]) / (GATE_AIS * whole.matches);
}

static void find_changes(change_question asked, int32_t direction, move_change changes[MOVE_OWNERS][CHANGE_KINDS]) {
    for (asked.owner = 0; asked.owner < MOVE_OWNERS; asked.owner++) {
        bool reports_hits = total_a_match(asked, asked.owner, SUM_LANDED) > 0;
        for (asked.kind = 0; asked.kind < CHANGE_KINDS; asked.kind++)
            if (reports_hits == (asked.kind != CHANGE_DAMAGE))
                changes[asked.owner][asked.kind] = find_change(&asked, direction);
    }
    for (move_owner owner = 0; owner < MOVE_OWNERS; owner++)
        count_punishes_once(&changes[owner][CHANGE_PUNISHED], changes[!owner]);
}

static int largest_first(const void *first, const void *second) {
    const gate_reason *a = first, *b = second;
    if (a->cost != b->cost)
        return fabs(a->cost) > fabs(b->cost) ? -1 : 1;
    return a->owner != b->owner ? (int)b->owner - (int)a->owner : (int)a->measure - (int)b->measure;
}

/* Returns how many. */
static int32_t list_reasons(change_question asked, int32_t direction, rbk_arena *arena, gate_reason *reasons) {
    double damage = total_a_match(asked, MOVES_OWN, SUM_DAMAGE) + total_a_match(asked, MOVES_OPPONENT, SUM_DAMAGE);
    move_change changes[MOVE_OWNERS][CHANGE_KINDS] = {0};
    find_changes(asked, direction, changes);

    int32_t count = 0;
    for (asked.owner = 0; asked.owner < MOVE_OWNERS; asked.owner++)
        for (asked.kind = 0; asked.kind < CHANGE_KINDS; asked.kind++)
            if (fabs(changes[asked.owner][asked.kind].cost) > least_cost * fabs(damage))
                reasons[count++] = reason_for(&asked, &changes[asked.owner][asked.kind], arena);
    qsort(reasons, (size_t)count, sizeof *reasons, largest_first);
    return count;
}

reason_list reasons_find(const reason_sums *sums, int32_t look, int32_t opponents, rbk_arena *arena) {
    const int32_t *rows = sums->shape.rows;
    int32_t sets = rows[BY_ACTION] + rows[BY_CONTEXT] + rows[BY_MATCH] + 1;
    int32_t tests = sets * MOVE_OWNERS * (CHANGE_KINDS - 1) * REASON_LOOKS;
    change_question asked = {.sums = sums, .look = look, .opponents = opponents, .risk = false_reason / tests};

    reason_list list = {.items = RBK_NEW(arena, gate_reason, MOST_REASONS)};
    if (!list.items)
        return list;
    list.losses = list_reasons(asked, WORSE, arena, list.items);
    list.improvements = list_reasons(asked, BETTER, arena, list.items + list.losses);
    return list;
}
