/* A persona as its file describes it. docs/personas.md gives the language. */
#ifndef RUNBACK_AI_CHARACTER_H
#define RUNBACK_AI_CHARACTER_H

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
typedef enum sense {
    SENSE_THREAT,
    SENSE_PUNCH,
    SENSE_KICK,
    SENSE_AIR,
    SENSE_OPENING,
    SENSE_AIRBORNE,
    SENSE_GUARDING,
    SENSE_DOWN,
    SENSE_DISTANCE,
    SENSE_WALL,
    SENSE_CENTRE,
    SENSE_HEALTH,
    SENSE_LEAD,
    SENSE_TIME,
    SENSE_ATTACKS,
    SENSE_BLOCKED,
    SENSE_FOILED,
    SENSE_SINCE_HIT,
    SENSE_HEAT,
    SENSE_LUCK,
    SENSE_NERVE
} sense;

typedef struct test {
    sense sense;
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

typedef enum deed {
    DEED_DONE,
    DEED_HOLD,
    DEED_APPROACH,
    DEED_STRIKE,
    DEED_ATTACK,
    DEED_PUNISH,
    DEED_GUARD,
    DEED_MASH,
    DEED_SWITCH,
    DEED_USE,
    DEED_SCRIPT
} deed;

typedef enum thing { THING_OPPONENT, THING_WALL, THING_CENTRE, THING_ALLY, THING_COUNT } thing;
typedef enum guard_kind { GUARD_HIGH, GUARD_LOW, GUARD_GUESS, GUARD_HABIT } guard_kind;

typedef struct rule {
    condition when;
    deed deed;
    int32_t argument; /* a thing, a guard, a behaviour or a script, as the deed needs */
    chords chords;
    const char *text; /* the deed, as the file has it */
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

typedef struct character {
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
} character;

/* Start from zeroes and `info`; free it whatever this returns. */
rbk_status character_read(character *self, rbk_data *data, const char *name, rbk_error *error);
void character_free(character *self);

#endif
