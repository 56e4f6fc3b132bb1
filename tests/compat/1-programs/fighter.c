/* A tiny real-time fighter that keeps its own loop and uses floats. Runback only records it and replays it.
 *
 *   fighter record FILE [FPS]   two bots fight a match, at FPS frames a second (default 60)
 *   fighter replay FILE         plays the recorded inputs again, and checks every field
 */
#include <runback/log.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef WALK_SPEED
#define WALK_SPEED 1.8F /* metres a second; build with another to see a desync caught */
#endif

enum { FORWARD = 1, JAB = 2, KICK = 4, RATE = 60 };

typedef struct fighter {
    float x, health;
    int32_t attack, timer; /* the attack lands when the timer runs out */
} fighter;

static const rbk_field fields[] = {
    {"p1.x", RBK_FIELD_FLOAT, 0},      {"p1.health", RBK_FIELD_FLOAT, 0}, {"p1.attack", RBK_FIELD_LABEL, 0},
    {"p1.timer", RBK_FIELD_NUMBER, 0}, {"p2.x", RBK_FIELD_FLOAT, 0},      {"p2.health", RBK_FIELD_FLOAT, 0},
    {"p2.attack", RBK_FIELD_LABEL, 0}, {"p2.timer", RBK_FIELD_NUMBER, 0},
};
static const char *const buttons[] = {"forward", "jab", "kick"}, *const attacks[] = {"jab", "kick"};
static const rbk_game_info info = {
    .frame_rate = RATE,
    .seats = {1, 1},
    .state = {fields, RBK_COUNT(fields)},
    .buttons = {buttons, RBK_COUNT(buttons)},
    .actions = {attacks, RBK_COUNT(attacks)},
};

/* The game's own update. `log` is NULL during a replay. */
static void update(fighter *fighters, const rbk_input *inputs, rbk_log *log) {
    for (int32_t side = 0; side < 2; side++) {
        fighter *self = &fighters[side], *other = &fighters[!side];
        float distance = fabsf(other->x - self->x), ahead = side == 0 ? 1 : -1;
        if (self->timer > 0 && --self->timer == 0) {
            int32_t damage = distance < (self->attack == 0 ? 0.9F : 1.2F) ? 2 + 3 * self->attack : 0;
            other->health -= (float)damage;
            other->x += ahead * 0.06F * (float)damage;
            if (log)
                rbk_log_result(log, side, damage > 0 ? RBK_RESULT_HIT : RBK_RESULT_MISSED, damage);
        } else if (self->timer == 0 && inputs[side] & (JAB | KICK)) {
            self->attack = inputs[side] & JAB ? 0 : 1;
            self->timer = 10 + 12 * self->attack;
            if (log)
                rbk_log_action(log, side, !side, 0, self->attack);
        } else if (self->timer == 0 && inputs[side] & FORWARD) {
            self->x += ahead * WALK_SPEED / RATE;
        }
    }
}

/* In your game these would be a controller and your AI. The first bot has a habit: every third attack is a kick. */
static void choose_inputs(const fighter *fighters, int32_t *attacks_thrown, rbk_random *random, rbk_input *inputs) {
    bool near = fabsf(fighters[1].x - fighters[0].x) < 0.85F;
    inputs[0] = !near ? FORWARD : *attacks_thrown % 3 == 2 ? KICK : JAB;
    inputs[1] = !near ? FORWARD : rbk_random_percent(random, 50) ? KICK : JAB;
    *attacks_thrown += near && fighters[0].timer == 0;
}

static rbk_status record(const char *path, long fps, fighter *fighters, rbk_error *error) {
    rbk_log_config config = {.path = path,
                             .game = "tiny-fighter",
                             .revision = 1,
                             .info = info,
                             .seed = 1,
                             .sides = {{.agent = "habit-bot", .player = "habit"}, {.agent = "coin-bot"}}};
    rbk_log *log = NULL;
    RBK_TRY(rbk_log_open(&config, fighters, &log, error));
    rbk_random random = {config.seed};
    rbk_status status = RBK_OK;
    for (int32_t attacks_thrown = 0, over = false; status == RBK_OK && !over;) {
        rbk_input inputs[2];
        choose_inputs(fighters, &attacks_thrown, &random, inputs);
        update(fighters, inputs, log);
        over = fighters[0].health <= 0 || fighters[1].health <= 0;
        if (over)
            rbk_log_match_end(log, fighters[0].health < fighters[1].health);
        status = rbk_log_frame(log, inputs, fighters, error);
        nanosleep(&(struct timespec){.tv_nsec = 999999999 / fps}, NULL);
    }
    rbk_status closed = rbk_log_close(log, error);
    return status == RBK_OK ? closed : status;
}

static rbk_status replay(const char *path, fighter *fighters, rbk_error *error) {
    rbk_playback *playback = NULL;
    RBK_TRY(rbk_playback_open(path, &info, &playback, error));
    rbk_status status = rbk_playback_check(playback, fighters, error);
    for (rbk_input inputs[2]; status == RBK_OK && rbk_playback_inputs(playback, inputs);) {
        update(fighters, inputs, NULL);
        status = rbk_playback_check(playback, fighters, error);
    }
    rbk_status closed = rbk_playback_close(playback, error);
    return status == RBK_OK ? closed : status;
}

int main(int count, char **words) {
    fighter fighters[2] = {{.x = -2, .health = 100}, {.x = 2, .health = 100}};
    long fps = count > 3 ? strtol(words[3], NULL, 10) : RATE;
    bool records = count > 2 && strcmp(words[1], "record") == 0;
    if (count < 3 || fps < 1 || (!records && strcmp(words[1], "replay") != 0)) {
        fprintf(stderr, "usage: fighter record FILE [FPS], or fighter replay FILE\n");
        return 2;
    }
    rbk_error error;
    if ((records ? record(words[2], fps, fighters, &error) : replay(words[2], fighters, &error)) != RBK_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%s: %s\n", words[2], records ? "recorded" : "it replays bit for bit");
    return 0;
}
