/* A persona as its file describes it. docs/reference/personas.md gives the language. */
#pragma once

#include <runback/duel.h>
#include <runback/script.h>

enum {
    MAX_BEHAVIOURS = 32,
    MAX_RULES = 16,
    MAX_TESTS = 6,
    MAX_OPPORTUNITIES = 32,
    MAX_PATTERNS = 8,
    MAX_CHORDS = 32,
    MAX_SCRIPTS = 8,
    MAX_USE_DEPTH = 4
};

/* What a rule can ask about. Each is a number; a bare name asks whether it is above zero. */
typedef enum sensor {
    SENSOR_THREAT,
    SENSOR_PUNCH,
    SENSOR_KICK,
    SENSOR_AIR,
    SENSOR_OPENING,
    SENSOR_AIRBORNE,
    SENSOR_GUARDING,
    SENSOR_DOWN,
    SENSOR_DISTANCE,
    SENSOR_WALL,
    SENSOR_CENTRE,
    SENSOR_HEALTH,
    SENSOR_LEAD,
    SENSOR_TIME,
    SENSOR_ATTACKS,
    SENSOR_BLOCKED,
    SENSOR_FOILED,
    SENSOR_SINCE_HIT,
    SENSOR_HEAT,
    SENSOR_LUCK,
    SENSOR_NERVE
} sensor;

typedef struct test {
    sensor sensor;
    int32_t low, high; /* it holds from one to the other */
    bool negated;
} test;

typedef struct condition {
    test tests[MAX_TESTS]; /* all must hold */
    int32_t count;
} condition;

/* Sets of buttons. */
typedef struct chords {
    rbk_input items[MAX_CHORDS];
    int32_t count;
} chords;

typedef enum rule_action {
    ACTION_DONE,
    ACTION_HOLD,
    ACTION_APPROACH,
    ACTION_STRIKE,
    ACTION_ATTACK,
    ACTION_PUNISH,
    ACTION_GUARD,
    ACTION_MASH,
    ACTION_SWITCH,
    ACTION_USE,
    ACTION_SCRIPT
} rule_action;

typedef enum thing { THING_OPPONENT, THING_WALL, THING_CENTRE, THING_ALLY, THING_COUNT } thing;
typedef enum guard_kind { GUARD_HIGH, GUARD_LOW, GUARD_GUESS, GUARD_HABIT } guard_kind;

typedef struct rule {
    condition when;
    rule_action action;
    int32_t argument; /* a thing, a guard, a behaviour or a script, as the action needs */
    chords chords;
    const char *text; /* the action, as the file has it */
} rule;

typedef struct behaviour {
    const char *name;
    rule rules[MAX_RULES];
    int32_t count;
    int32_t depth; /* of the behaviours that it uses */
} behaviour;

typedef struct opportunity {
    bool is_task;
    int32_t thing, behaviour;
    int32_t within; /* millimetres */
    int32_t intimacy, weight;
    condition when;
} opportunity;

typedef struct persona_design {
    const char *name;
    int32_t delay;               /* frames */
    int32_t fumble;              /* percent of attacks and guards */
    int32_t enthusiasm;          /* 0 to 100: how seldom it breaks up */
    int32_t attitude;            /* the heat that an exchange adds, to begin with */
    int32_t tiring, return_rate; /* fascination lost with each use, and regained each second */
    int32_t fondness[THING_COUNT];
    int32_t switch_period; /* attacks; 0 for never */
    int32_t reflex;        /* a behaviour that is tried first on every frame, or RBK_NOBODY */
    int32_t pattern_count, behaviour_count, opportunity_count, script_count;
    chords patterns[MAX_PATTERNS];
    behaviour behaviours[MAX_BEHAVIOURS];
    opportunity opportunities[MAX_OPPORTUNITIES];
    rbk_script scripts[MAX_SCRIPTS];
    const rbk_game_info *info;
    const rbk_duel_facts *facts;
    rbk_arena arena;
} persona_design;

/* Start from zeroes and `info`; free it whatever this returns. */
rbk_status persona_design_read(persona_design *self, rbk_data *data, const char *name, rbk_error *error);
void persona_design_free(persona_design *self);
