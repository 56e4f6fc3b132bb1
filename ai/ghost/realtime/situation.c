#include "ghost/realtime/situation.h"

enum {
    EXACT_AGES = 48,    /* frames; later ages are told apart less and less */
    LONG_AGO = 1 << 20, /* frames */
    EXACT_NUMBERS = 1 << 13,
    OTHER_INPUT = MAX_KNOWN_INPUTS,
    STARTED_ACTION = MAX_KNOWN_INPUTS + 1,
    SOON = 60,       /* frames within which one thing counts as following from another */
    RECORD_FADE = 8, /* each try fades an action's record by one part in this many */
    TRACE_ONE = 16,
    MOST_DAMAGE = 1 << 16,
    TRY_ONE = 256
};

static bool is_number(const rbk_field *field) {
    return field->kind == RBK_FIELD_NUMBER;
}

int32_t situation_feature_count(const ghost_model *model) {
    int32_t numbers = 0;
    for (int32_t i = 0; i < model->fields.count; i++)
        numbers += is_number(&model->fields.items[i]);
    return FEATURE_FIRST_FIELD + model->fields.count + rbk_min(numbers, MAX_CHANGES);
}

uint64_t situation_labels(const ghost_model *model) {
    uint64_t labels = ((uint64_t)1 << FEATURE_FIRST_NUMBER) - 1;
    for (int32_t i = 0; i < model->fields.count; i++)
        labels |= (uint64_t)(model->fields.items[i].kind == RBK_FIELD_LABEL) << (FEATURE_FIRST_FIELD + i);
    return labels | (uint64_t)1 << (situation_feature_count(model) + ACTION_LABEL);
}

int16_t action_label(int32_t action) {
    return (int16_t)(action == RBK_NOBODY ? 0 : 1 + action % (FEATURE_VALUES - 1));
}

/* Small numbers stay as they are. Larger ones keep their order and their first eleven bits. */
static int16_t squeezed(int64_t value) {
    if (value > -EXACT_NUMBERS && value < EXACT_NUMBERS)
        return (int16_t)value;
    uint64_t size = (uint64_t)(value < 0 ? -value : value);
    int32_t shift = 53 - __builtin_clzll(size);
    int32_t kept = EXACT_NUMBERS + (shift - 4) * 1024 + (int32_t)(size >> shift);
    return (int16_t)(value < 0 ? -kept : kept);
}

static int16_t field_feature(int32_t kind, int32_t value) {
    if (kind == RBK_FIELD_NUMBER)
        return squeezed(value);
    if (kind == RBK_FIELD_LABEL)
        return (int16_t)((uint32_t)value % FEATURE_VALUES);
    int32_t size = (int32_t)(((uint32_t)value & INT32_MAX) >> 16); /* a float's bits are in the order of its size */
    return (int16_t)(value < 0 ? -size : size);
}

static int16_t age_of(const situation *now, int32_t frame) {
    static const uint8_t later_ages[] = {0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 9};
    int32_t age = frame == 0 ? LONG_AGO : now->frame - frame;
    if (age < EXACT_AGES)
        return (int16_t)age;
    return (int16_t)(EXACT_AGES + later_ages[rbk_min((age - EXACT_AGES) / 6, RBK_COUNT(later_ages) - 1)]);
}

static int16_t input_label(const known_inputs *inputs, rbk_input input) {
    for (int32_t i = 0; i < inputs->count; i++)
        if (inputs->items[i] == input)
            return (int16_t)i;
    return OTHER_INPUT;
}

static void observe_input(situation *now, const known_inputs *inputs, rbk_input input) {
    int16_t *features = now->features, label = features[FEATURE_HELD];
    if (now->own_action_frame > 0 && now->own_action_frame == now->frame - 1)
        label = STARTED_ACTION;
    else if (input != now->held || label == STARTED_ACTION || now->held_frame == 0)
        label = input_label(inputs, input);

    if (label != features[FEATURE_HELD] || now->held_frame == 0) {
        features[FEATURE_HELD_BEFORE] = features[FEATURE_HELD];
        features[FEATURE_HELD] = label;
        now->held_frame = now->frame;
    }
    now->held = input;
}

static void observe_fields(situation *now, const ghost_model *model, const int32_t *fields) {
    int32_t *past = now->past_fields[now->frame % CHANGE_FRAMES];
    int16_t *change = &now->features[FEATURE_FIRST_FIELD + model->fields.count];
    const int16_t *end = change + MAX_CHANGES;
    for (int32_t i = 0; i < model->fields.count; i++) {
        const rbk_field *field = &model->fields.items[i];
        now->features[FEATURE_FIRST_FIELD + i] = field_feature(field->kind, fields[i]);
        if (is_number(field) && change < end)
            *change++ = squeezed((int64_t)fields[i] - past[i]);
        past[i] = fields[i];
    }
}

static bool suits_height(const situation *now, const frame_data *known, int32_t action) {
    return known->airborne_field == RBK_NOBODY || known->in_air[action] == now->airborne;
}

static bool reaches(const situation *now, const frame_data *known, int32_t action) {
    const rbk_action_facts *facts = &known->own[action];
    return facts->startup > 0 && facts->reach >= now->distance && suits_height(now, known, action);
}

static int16_t frames_until(const situation *now, int32_t frame) {
    return (int16_t)rbk_clamp(frame - now->frame, 0, FEATURE_VALUES - 1);
}

static void observe_frame_data(situation *now, const frame_data *known, const int32_t *fields) {
    int16_t *features = now->features;
    now->distance = known->distance_field == RBK_NOBODY ? 0 : fields[known->distance_field];
    now->airborne = known->airborne_field != RBK_NOBODY && fields[known->airborne_field];
    int32_t opening = frames_until(now, now->their_recovery_frame), to_spare = -FEATURE_VALUES;
    for (int32_t action = 0; opening > 0 && action < known->model->action_names.count; action++)
        if (reaches(now, known, action))
            to_spare = rbk_max(to_spare, opening - known->own[action].startup);

    features[FEATURE_OPENING] = (int16_t)opening;
    features[FEATURE_TIME_TO_SPARE] = (int16_t)to_spare;
    features[FEATURE_RECOVERY] = frames_until(now, now->own_recovery_frame);
    features[FEATURE_USUAL_REACH] = squeezed((int64_t)now->usual_reach - now->distance);
    features[FEATURE_THREAT_REACH] =
        (int16_t)(features[FEATURE_THREAT] ? squeezed((int64_t)now->threat_reach - now->distance) : INT16_MIN);
}

static void recall_habits(situation *now, const experience *learned, const player_knowledge *player) {
    int32_t chances[GHOST_MAX_ACTIONS], count = player->frames.model->action_names.count, likeliest = 0;
    habits_predict(player->usual, &learned->own_habits, now->own_actions, count, RBK_NOBODY, chances);
    for (int32_t action = 1; action < count; action++)
        likeliest = chances[action] > chances[likeliest] ? action : likeliest;
    now->features[FEATURE_USUAL_NEXT] = action_label(likeliest);
    now->usual_reach = player->frames.own[likeliest].reach;
}

void situation_observe(situation *now, const experience *learned, const player_knowledge *player,
                       const ghost_view *view) {
    int16_t *features = now->features;
    now->frame = view->frame;
    if (!features[FEATURE_USUAL_NEXT])
        recall_habits(now, learned, player);
    observe_input(now, player->inputs, view->last_input);
    observe_fields(now, player->frames.model, view->fields);
    observe_frame_data(now, &player->frames, view->fields);

    features[FEATURE_PLAYER] = (int16_t)player->label;
    features[FEATURE_HELD_AGE] = age_of(now, now->held_frame);
    features[FEATURE_THEIR_ACTION_AGE] = age_of(now, now->their_action_frame);
    features[FEATURE_THREAT_AGE] = (int16_t)(features[FEATURE_THREAT] ? features[FEATURE_THEIR_ACTION_AGE] : 0);
    features[FEATURE_THEIR_RESULT_AGE] = age_of(now, now->their_result_frame);
    features[FEATURE_OWN_ACTION_AGE] = age_of(now, now->own_action_frame);
    features[FEATURE_OWN_RESULT_AGE] = age_of(now, now->own_result_frame);
    features[FEATURE_NEWS_AGE] = age_of(now, rbk_max(now->own_result_frame, now->their_result_frame));
    features[FEATURE_HURT_AGE] = age_of(now, now->hurt_frame);
}

static habit_context their_context(const situation *now, int32_t context) {
    const int32_t *latest = now->their_actions.clues;
    return (habit_context){{latest[0], latest[1], context, latest[2]}};
}

static int16_t share_of(int64_t part, int64_t whole) {
    return (int16_t)(whole > 0 ? part * 256 / whole : 128);
}

/* Guesses among the opponent's actions of a category, or among all. */
static void expect(situation *now, const experience *learned, const frame_data *known, int32_t category) {
    const ghost_model *model = known->model;
    int32_t chances[GHOST_MAX_ACTIONS], count = model->action_names.count, likeliest = RBK_NOBODY, worst = RBK_NOBODY;
    int64_t chance_by_guard[2] = {0}, hurt_by_guard[2] = {0};
    habits_predict(NULL, &learned->their_habits, their_context(now, now->features[FEATURE_THEIR_CONTEXT]), count,
                   RBK_NOBODY, chances);
    now->threat_reach = 0;
    for (int32_t action = 0, most_hurt = 0; action < count; action++) {
        int32_t hurt = learned->hurt_by[action_label(action)];
        if (category != RBK_NOBODY && model->actions[action].category != category)
            continue;
        if (likeliest == RBK_NOBODY || chances[action] > chances[likeliest])
            likeliest = action;
        if (hurt > most_hurt) {
            most_hurt = hurt;
            worst = action;
        }
        chance_by_guard[known->theirs[action].guard] += chances[action];
        hurt_by_guard[known->theirs[action].guard] += hurt;
        now->threat_reach = rbk_max(now->threat_reach, known->theirs[action].reach);
    }

    int16_t *features = now->features;
    int32_t latest =
        (category == RBK_NOBODY ? now->their_actions.clues[0] : now->their_like_actions[action_label(category)]) - 1;
    features[FEATURE_THEIR_LIKE_ACTION] = action_label(latest);
    features[FEATURE_EXPECTED] = action_label(latest == RBK_NOBODY ? RBK_NOBODY : likeliest);
    features[FEATURE_MOST_HURTFUL] = action_label(worst);
    features[FEATURE_EXPECTED_GUARD] = share_of(chance_by_guard[1], chance_by_guard[0] + chance_by_guard[1]);
    features[FEATURE_HURTFUL_GUARD] = share_of(hurt_by_guard[1], hurt_by_guard[0] + hurt_by_guard[1]);
    features[FEATURE_LATEST_GUARD] = (int16_t)(latest == RBK_NOBODY ? 1 : 2 * known->theirs[latest].guard);
}

static void notice_threat(situation *now, const experience *learned, const frame_data *known, const rbk_event *event) {
    now->their_action_frame = event->frame;
    now->their_recovery_frame = 0;
    now->features[FEATURE_THREAT] = (int16_t)rbk_max(action_label(event->category), 1);
    now->features[FEATURE_THEIR_CONTEXT] = squeezed(event->context);
    now->features[FEATURE_THEIR_RESULT] = RBK_RESULT_NONE;
    expect(now, learned, known, event->category);
}

static void notice_reveal(situation *now, experience *learned, const frame_data *known, const rbk_event *event) {
    int16_t label = action_label(event->action);
    if (event->action != RBK_NOBODY)
        habits_add(&learned->their_habits, their_context(now, now->features[FEATURE_THEIR_CONTEXT]), event->action,
                   known->model->action_names.count, true);
    habit_context_add(&now->their_actions, event->action);
    now->their_like_actions[action_label(event->category)] = (int16_t)(event->action + 1);
    if (event->action != RBK_NOBODY) {
        now->their_recovery_frame = now->their_action_frame + known->theirs[event->action].length;
        now->features[FEATURE_EXPECTED_GUARD] = share_of(known->theirs[event->action].guard, 1);
    }
    now->features[FEATURE_THEIR_ACTION] = now->features[FEATURE_EXPECTED] = label;
}

static int32_t damage_of(const rbk_event *event) {
    return rbk_clamp(event->amount, 0, MOST_DAMAGE) * TRACE_ONE;
}

/* An interruption only repeats the news of the hit that caused it. */
static void tell_news(situation *now, int32_t whose, const rbk_event *event) {
    if (event->result != RBK_RESULT_INTERRUPTED)
        now->features[FEATURE_NEWS] = (int16_t)(whose + event->result);
}

static void notice_their_result(situation *now, experience *learned, const frame_data *known, const rbk_event *event) {
    now->their_result_frame = event->frame;
    tell_news(now, RBK_RESULT_COUNT, event);
    now->features[FEATURE_THREAT] = 0;
    now->features[FEATURE_THEIR_RESULT] = (int16_t)event->result;
    if (event->result != RBK_RESULT_BLOCKED && event->result != RBK_RESULT_MISSED)
        now->their_recovery_frame = 0;
    if (event->result == RBK_RESULT_HIT) {
        now->hurt_frame = event->frame;
        now->own_recovery_frame = 0;
        for (int32_t label = 0; label < FEATURE_VALUES; label++)
            learned->hurt_by[label] -= learned->hurt_by[label] / RECORD_FADE;
        learned->hurt_by[action_label(event->action)] += damage_of(event);
    }
    if (now->own_action_frame > 0 && event->frame - now->own_action_frame < SOON) {
        action_record *record = &learned->records[now->features[FEATURE_OWN_ACTION]];
        record->balance = rbk_max(record->balance - damage_of(event), -MOST_DAMAGE * TRACE_ONE * RECORD_FADE);
    }
    expect(now, learned, known, RBK_NOBODY);
}

static void notice_own_action(situation *now, experience *learned, const frame_data *known, const rbk_event *event) {
    int16_t *features = now->features;
    bool follows = now->own_action_frame > now->their_action_frame && event->frame - now->own_action_frame < SOON;
    features[FEATURE_STRING] = (int16_t)(follows ? rbk_min(features[FEATURE_STRING] + 1, FEATURE_VALUES) : 1);
    features[FEATURE_OWN_ACTION] = action_label(event->action);
    features[FEATURE_OWN_RESULT] = RBK_RESULT_NONE;
    now->own_action_frame = event->frame;

    if (event->action != RBK_NOBODY) {
        habits_add(&learned->own_habits, now->own_actions, event->action, known->model->action_names.count, true);
        now->own_recovery_frame = event->frame + known->own[event->action].length;
    }
    habit_context_add(&now->own_actions, event->action);
    features[FEATURE_USUAL_NEXT] = 0; /* to be worked out again */
}

static void notice_own_result(situation *now, experience *learned, const rbk_event *event) {
    action_record *record = &learned->records[action_label(event->action)];
    now->own_result_frame = event->frame;
    tell_news(now, 0, event);
    now->features[FEATURE_OWN_RESULT] = (int16_t)event->result;
    if (event->result == RBK_RESULT_HIT)
        now->features[FEATURE_FAILURES] = 0;
    else if (event->result == RBK_RESULT_BLOCKED || event->result == RBK_RESULT_MISSED)
        now->features[FEATURE_FAILURES] = (int16_t)rbk_min(now->features[FEATURE_FAILURES] + 1, FEATURE_VALUES);
    record->tries += TRY_ONE - record->tries / RECORD_FADE;
    record->hits += (event->result == RBK_RESULT_HIT ? TRY_ONE : 0) - record->hits / RECORD_FADE;
    record->balance += damage_of(event) - record->balance / RECORD_FADE;
}

void situation_notice(situation *now, experience *learned, const frame_data *known, const rbk_notice *notice) {
    const rbk_event *event = &notice->event;
    switch (notice->kind) {
    case RBK_NOTICE_OWN_ACTION: notice_own_action(now, learned, known, event); break;
    case RBK_NOTICE_OWN_RESULT: notice_own_result(now, learned, event); break;
    case RBK_NOTICE_THREAT: notice_threat(now, learned, known, event); break;
    case RBK_NOTICE_REVEAL: notice_reveal(now, learned, known, event); break;
    case RBK_NOTICE_RESULT: notice_their_result(now, learned, known, event); break;
    default: now->features[FEATURE_THREAT] = 0; break;
    }
}

static void weigh_by_frame_data(const situation *now, const frame_data *known, int32_t action, int16_t *features) {
    const rbk_action_facts *facts = &known->own[action];
    int32_t opening = now->features[FEATURE_OPENING], latest = now->own_actions.clues[0] - 1;
    bool is_quickest = reaches(now, known, action), is_hardest = is_quickest && facts->startup < opening;
    for (int32_t i = 0; i < known->model->action_names.count; i++) {
        const rbk_action_facts *other = &known->own[i];
        is_quickest &= !reaches(now, known, i) || other->startup >= facts->startup;
        is_hardest &= !reaches(now, known, i) || other->startup >= opening || other->damage <= facts->damage;
    }

    features[ACTION_REACH] = (int16_t)(facts->reach ? squeezed((int64_t)facts->reach - now->distance) : 0);
    if (!suits_height(now, known, action))
        features[ACTION_REACH] = INT16_MIN;
    features[ACTION_TIME_TO_SPARE] = (int16_t)(opening > 0 ? opening - facts->startup : FEATURE_VALUES);
    features[ACTION_DAMAGE] = (int16_t)facts->damage;
    features[ACTION_GUARD_CHANGE] = (int16_t)(latest != RBK_NOBODY && known->own[latest].guard != facts->guard);
    features[ACTION_IS_HARDEST] = is_hardest;
    features[ACTION_IS_QUICKEST] = (int16_t)(is_quickest * (1 + (now->features[FEATURE_THREAT] > 0)));
}

void situation_weigh_action(const situation *now, const experience *learned, const frame_data *known, int32_t action,
                            int32_t usual, int16_t *features) {
    const action_record *record = &learned->records[action_label(action)];
    int32_t tries = record->tries + TRY_ONE; /* an untried action has even odds, and pays nothing */
    weigh_by_frame_data(now, known, action, features);
    features[ACTION_LABEL] = action_label(action);
    features[ACTION_USUAL] = (int16_t)(1 + usual / 4);
    features[ACTION_REPEATS] = (int16_t)(now->own_actions.clues[0] == action + 1);
    features[ACTION_LANDS] = (int16_t)((record->hits + TRY_ONE / 2) * TRY_ONE / tries);
    features[ACTION_PAYS] = squeezed((int64_t)record->balance * TRY_ONE / tries);
}
