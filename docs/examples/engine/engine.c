#include "engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUND_FRAMES = 30 * 60, ROUNDS_TO_WIN = 2, MOST_ROUNDS = 5, HIT_STUN = 16, BLOCK_STUN = 7 };

static const float walk_speed = 1.7F, jump_speed = 6.8F, gravity = 0.36F, friction = 0.8F, body_width = 24;

World world;

const char *const button_names[BUTTON_COUNT] = {"left", "right", "up", "down", "punch", "kick"};
const char *const attack_names[ATTACK_COUNT] = {"jab", "lunge", "high_kick", "low_jab", "sweep", "air_kick"};

const Attack attacks[ATTACK_COUNT] = {
    [JAB] = {PUNCH, false, false, 44, 6, 16, 4},          [LUNGE] = {RIGHT | PUNCH, false, false, 78, 18, 42, 12},
    [HIGH_KICK] = {KICK, false, false, 62, 12, 30, 9},    [LOW_JAB] = {DOWN | PUNCH, false, true, 42, 8, 20, 4},
    [SWEEP] = {DOWN | KICK, false, true, 66, 15, 38, 11}, [AIR_KICK] = {KICK, true, false, 50, 7, 22, 8},
};

static uint32_t scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x45d9f3bU;
    bits = (bits ^ bits >> 16) * 0x45d9f3bU;
    return bits ^ bits >> 16;
}

static float random_between(float low, float high) {
    world.random = world.random * 1664525U + 1013904223U;
    return low + (high - low) * (float)(world.random >> 8) / (1 << 24);
}

static void announce(Message message) {
    world.messages[world.message_count++] = message;
}

static void announce_outcome(int player, Outcome outcome, int damage) {
    const Fighter *self = &world.fighters[player];
    announce((Message){ATTACK_DECIDED, outcome, player, !player, self->attack, self->attack_distance, damage});
}

bool is_busy(const Fighter *fighter) {
    return fighter->stun > 0 || fighter->attack != NO_ATTACK;
}

static float facing(int player) {
    return world.fighters[player].x <= world.fighters[!player].x ? 1 : -1;
}

/* Left and right change places for a player who faces left. */
static int as_if_facing_right(int player, int buttons) {
    if (facing(player) > 0)
        return buttons;
    return (buttons & ~(LEFT | RIGHT)) | (buttons & LEFT ? RIGHT : 0) | (buttons & RIGHT ? LEFT : 0);
}

static void add_spark(Spark spark) {
    Spark *added = malloc(sizeof *added);
    if (!added)
        return;
    *added = spark;
    added->next = world.sparks;
    world.sparks = added;
}

static void move_sparks(void) {
    for (Spark **link = &world.sparks; *link;) {
        Spark *spark = *link;
        spark->x += spark->speed_x;
        spark->y += spark->speed_y;
        if (--spark->life > 0) {
            link = &spark->next;
            continue;
        }
        *link = spark->next;
        free(spark);
    }
}

void engine_stop(void) {
    while (world.sparks) {
        Spark *next = world.sparks->next;
        free(world.sparks);
        world.sparks = next;
    }
}

static void start_round(void) {
    float gap = random_between(50, 90);
    for (int player = 0; player < 2; player++) {
        Fighter *fighter = &world.fighters[player];
        *fighter = (Fighter){.x = STAGE_WIDTH / 2.0F + (player ? gap : -gap),
                             .health = FULL_HEALTH,
                             .rounds_won = world.round ? fighter->rounds_won : 0,
                             .attack = NO_ATTACK};
    }
    world.clock = ROUND_FRAMES;
}

void engine_start(uint64_t seed, int first_cpu_level, int second_cpu_level) {
    engine_stop();
    world =
        (World){.cpu_levels = {first_cpu_level, second_cpu_level}, .random = scramble((uint32_t)(seed ^ seed >> 32))};
    start_round();
}

/* The last that fits, so that down and kick is a sweep and not a high kick. */
static int chosen_attack(int held, int pressed, bool in_air) {
    for (int i = ATTACK_COUNT - 1; i >= 0; i--) {
        int needed = attacks[i].buttons;
        if (attacks[i].in_air == in_air && (held & needed) == needed && pressed & needed & (PUNCH | KICK))
            return i;
    }
    return NO_ATTACK;
}

static void control(int player, int buttons) {
    Fighter *self = &world.fighters[player];
    int held = as_if_facing_right(player, buttons), pressed = buttons & ~self->buttons;
    self->buttons = buttons;
    if (is_busy(self))
        return;

    bool in_air = self->y > 0;
    self->attack = chosen_attack(held, pressed, in_air);
    self->crouching = !in_air && held & DOWN;
    self->guarding = !in_air && held & LEFT && self->attack == NO_ATTACK;
    if (self->attack != NO_ATTACK) {
        self->attack_frame = 0;
        self->attack_distance = (int)fabsf(self->x - world.fighters[!player].x);
        self->connected = false;
        announce((Message){ATTACK_STARTED, UNDECIDED, player, !player, self->attack, self->attack_distance, 0});
    } else if (!in_air && !self->crouching) {
        self->speed_x = walk_speed * (float)(!!(buttons & RIGHT) - !!(buttons & LEFT));
        self->speed_y = buttons & UP ? jump_speed : 0;
    }
}

static void move(Fighter *self) {
    self->x = fminf(fmaxf(self->x + self->speed_x, body_width), STAGE_WIDTH - body_width);
    self->y = fmaxf(self->y + self->speed_y, 0);
    self->speed_y = self->y > 0 ? self->speed_y - gravity : 0;
    if (self->y <= 0)
        self->speed_x *= friction;
    if (self->stun > 0)
        self->stun--;
    if (self->attack != NO_ATTACK && ++self->attack_frame >= attacks[self->attack].length)
        self->attack = NO_ATTACK;
}

static void push_apart(void) {
    Fighter *first = &world.fighters[0], *second = &world.fighters[1];
    float overlap = body_width - fabsf(first->x - second->x);
    if (overlap <= 0 || fabsf(first->y - second->y) > 30)
        return;
    float push = facing(0) * overlap / 2;
    first->x -= push;
    second->x += push;
}

static bool strikes_now(const Fighter *self) {
    return self->attack != NO_ATTACK && self->attack_frame == attacks[self->attack].startup;
}

static void strike(int player) {
    Fighter *self = &world.fighters[player], *other = &world.fighters[!player];
    const Attack *attack = &attacks[self->attack];
    bool reaches = fabsf(self->x - other->x) <= (float)attack->reach;
    self->connected = true;
    if (!reaches || fabsf(self->y - other->y) > (attack->low ? 10.0F : 55.0F)) {
        announce_outcome(player, WHIFFED, 0);
        return;
    }

    bool blocked = other->guarding && other->crouching == attack->low;
    int damage = blocked ? 0 : attack->damage;
    other->health = other->health > damage ? other->health - damage : 0;
    other->stun = blocked ? BLOCK_STUN : HIT_STUN;
    other->guarding = blocked;
    other->speed_x = facing(player) * random_between(2, 3);
    announce_outcome(player, blocked ? BLOCKED : HIT, damage);
    for (int i = 0; i < damage; i++) {
        float angle = random_between(-1, 1);
        add_spark(
            (Spark){other->x, other->y + (attack->low ? 10.0F : 45.0F), facing(player) * 2, angle * 2, 6 + i, NULL});
    }
}

static void interrupt(int player) {
    Fighter *self = &world.fighters[player];
    if (self->attack != NO_ATTACK && !self->connected)
        announce_outcome(player, INTERRUPTED, 0);
    self->attack = NO_ATTACK;
}

static int leader(int first, int second) {
    return first == second ? DRAW : first < second;
}

static void end_round(void) {
    Fighter *first = &world.fighters[0], *second = &world.fighters[1];
    int winner = leader(first->health, second->health);
    interrupt(0);
    interrupt(1);
    Outcome outcome = first->health > 0 && second->health > 0 ? TIME_UP : KNOCKOUT;
    announce((Message){.type = ROUND_OVER, .outcome = outcome, .player = winner});
    if (winner != DRAW)
        world.fighters[winner].rounds_won++;
    if (++world.round == MOST_ROUNDS || first->rounds_won == ROUNDS_TO_WIN || second->rounds_won == ROUNDS_TO_WIN) {
        announce(
            (Message){.type = MATCH_OVER, .outcome = outcome, .player = leader(first->rounds_won, second->rounds_won)});
        world.round = 0;
    }
}

/* It makes up its mind every few frames, and keeps away from the world's random numbers. */
static int cpu_buttons(int player, int level) {
    static const int favourites[] = {JAB, JAB, HIGH_KICK, HIGH_KICK, HIGH_KICK, SWEEP, LUNGE, LOW_JAB};
    const Fighter *self = &world.fighters[player], *other = &world.fighters[!player];
    uint32_t whim = scramble(world.random + (uint32_t)(world.clock / 12 * 2 + player));
    float distance = fabsf(self->x - other->x);
    bool sees_attack = other->attack != NO_ATTACK && !other->connected && other->attack_frame >= 20 - 4 * level;
    const Attack *attack = &attacks[self->y > 0 ? AIR_KICK : favourites[whim % 8]];

    int buttons = RIGHT;
    if (sees_attack)
        buttons = attacks[other->attack].low ? LEFT | DOWN : LEFT;
    else if (distance <= (float)attack->reach && (int)(whim / 8 % 6) <= level)
        buttons = self->buttons & (PUNCH | KICK) ? 0 : attack->buttons;
    else if (distance < 70 && whim / 64 % 16 == 0)
        buttons = RIGHT | UP;
    else if (distance < 60)
        buttons = LEFT;
    return as_if_facing_right(player, buttons);
}

static bool round_is_over(void) {
    return world.clock == 0 || world.fighters[0].health == 0 || world.fighters[1].health == 0;
}

void engine_update(int buttons[2]) {
    for (int player = 0; player < 2; player++)
        if (world.cpu_levels[player] > 0)
            buttons[player] = cpu_buttons(player, world.cpu_levels[player]);
    world.message_count = 0;
    if (round_is_over()) {
        start_round();
        return;
    }
    control(0, buttons[0]);
    control(1, buttons[1]);
    move(&world.fighters[0]);
    move(&world.fighters[1]);
    push_apart();
    move_sparks();

    for (int player = 0; player < 2; player++)
        if (strikes_now(&world.fighters[player]))
            strike(player);
    for (int player = 0; player < 2; player++)
        if (world.fighters[player].stun > 0)
            interrupt(player);
    world.clock--;
    if (round_is_over())
        end_round();
}

size_t engine_save_size(void) {
    size_t size = offsetof(World, sparks);
    for (const Spark *spark = world.sparks; spark; spark = spark->next)
        size += offsetof(Spark, next);
    return size;
}

void engine_save(void *saved) {
    memcpy(saved, &world, offsetof(World, sparks));
    char *end = (char *)saved + engine_save_size(); /* oldest first, so that loading puts them back in order */
    for (const Spark *spark = world.sparks; spark; spark = spark->next)
        memcpy(end -= offsetof(Spark, next), spark, offsetof(Spark, next));
}

static bool is_attack(int attack) {
    return attack >= NO_ATTACK && attack < ATTACK_COUNT;
}

bool engine_load(const void *saved, size_t size) {
    if (size < offsetof(World, sparks) || (size - offsetof(World, sparks)) % offsetof(Spark, next) != 0)
        return false;
    World loaded = {0};
    memcpy(&loaded, saved, offsetof(World, sparks));
    if (!is_attack(loaded.fighters[0].attack) || !is_attack(loaded.fighters[1].attack))
        return false;

    engine_stop();
    world = loaded;
    for (size_t at = offsetof(World, sparks); at < size; at += offsetof(Spark, next)) {
        Spark spark = {0};
        memcpy(&spark, (const char *)saved + at, offsetof(Spark, next));
        add_spark(spark);
    }
    return true;
}

static void render_fighter(int player, float floor, FillBox *fill, void *screen) {
    static const uint32_t colours[] = {0x4c9be8, 0xe8734c};
    const Fighter *self = &world.fighters[player];
    float height = self->crouching ? 38 : 60, feet = floor - self->y;
    bool hurt = self->stun > 0 && !self->guarding;
    fill(screen, self->x - body_width / 2, feet - height, body_width, height, hurt ? 0xffffff : colours[player]);
    fill(screen, 10 + (float)player * 210, 10, 170, 8, 0x3a3f4b);
    fill(screen, 10 + (float)player * 210, 10, 170 * (float)self->health / FULL_HEALTH, 8, colours[player]);
    for (int i = 0; i < self->rounds_won; i++)
        fill(screen, (float)(10 + player * 210 + i * 10), 22, 6, 6, 0xf2d16b);
    if (self->attack == NO_ATTACK)
        return;

    const Attack *attack = &attacks[self->attack];
    float limb = ((float)attack->reach - body_width / 2) * fminf((float)self->attack_frame / (float)attack->startup, 1);
    fill(screen, facing(player) > 0 ? self->x : self->x - limb, feet - (attack->low ? 10.0F : 48.0F), limb, 7,
         colours[player]);
}

void engine_render(FillBox *fill, void *screen) {
    const float floor = 195;
    fill(screen, 0, 0, STAGE_WIDTH, floor, 0x1d2027);
    fill(screen, 0, floor, STAGE_WIDTH, STAGE_HEIGHT - floor, 0x3a3f4b);
    fill(screen, 185, 12, 30 * (float)world.clock / ROUND_FRAMES, 4, 0xd0d4dc);
    render_fighter(0, floor, fill, screen);
    render_fighter(1, floor, fill, screen);
    for (const Spark *spark = world.sparks; spark; spark = spark->next)
        fill(screen, spark->x, floor - spark->y, 2, 2, 0xf2d16b);
}
