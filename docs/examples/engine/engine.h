/* A small fighting engine, written as engines usually are. It knows nothing of Runback. */
#ifndef ENGINE_H
#define ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, PUNCH = 16, KICK = 32, BUTTON_COUNT = 6 };
enum { NO_ATTACK = -1, JAB, LUNGE, HIGH_KICK, LOW_JAB, SWEEP, AIR_KICK, ATTACK_COUNT };
enum { STAGE_WIDTH = 400, STAGE_HEIGHT = 225, FULL_HEALTH = 100, CPU_LEVELS = 3, DRAW = -1 };

typedef struct Attack {
    int buttons; /* when facing right */
    bool in_air, low;
    int reach, startup, length, damage;
} Attack;

typedef struct Fighter {
    float x, y, speed_x, speed_y;
    int health, rounds_won;
    int attack, attack_frame, attack_distance;
    int stun;
    int buttons; /* on the frame before: an attack needs a fresh press */
    bool crouching, guarding, connected;
} Fighter;

typedef struct Spark {
    float x, y, speed_x, speed_y;
    int life;
    struct Spark *next;
} Spark;

typedef enum MessageType { ATTACK_STARTED, ATTACK_DECIDED, ROUND_OVER, MATCH_OVER } MessageType;
typedef enum Outcome { UNDECIDED, HIT, BLOCKED, WHIFFED, INTERRUPTED, KNOCKOUT, TIME_UP } Outcome;

/* For sound and the score board. At the end of a round or a match, `player` is the winner or DRAW. */
typedef struct Message {
    MessageType type;
    Outcome outcome;
    int player, target, attack, distance, damage;
} Message;

typedef struct World {
    Fighter fighters[2];
    int cpu_levels[2]; /* 0 for a person */
    int clock, round;
    uint32_t random;
    Message messages[12]; /* of the latest update */
    int message_count;
    Spark *sparks;
} World;

extern World world;
extern const Attack attacks[ATTACK_COUNT];
extern const char *const attack_names[ATTACK_COUNT], *const button_names[BUTTON_COUNT];

void engine_start(uint64_t seed, int first_cpu_level, int second_cpu_level);
/* Plays a frame. The computer puts its own buttons in place of those of a player that it plays. */
void engine_update(int buttons[2]);
void engine_stop(void);

bool is_busy(const Fighter *fighter);

/* A quick save. */
size_t engine_save_size(void);
void engine_save(void *saved);
bool engine_load(const void *saved, size_t size);

/* Paints the frame, back to front. */
typedef void FillBox(void *screen, float x, float y, float width, float height, uint32_t colour);
void engine_render(FillBox *fill, void *screen);

#endif
