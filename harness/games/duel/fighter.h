/* A fighter's design: its body, its moves and their poses, baked frame by frame. Lengths are in millimetres. */
#pragma once

#include <runback/duel.h>

/* The size limits also keep the collision arithmetic inside 64 bits. */
enum {
    RBK_MAX_BONES = 32,
    RBK_MAX_PARTS = 32,
    RBK_MAX_POSES = 96,
    RBK_MAX_KEYS = 16,
    RBK_MAX_ATTACKS = RBK_DUEL_MAX_ACTIONS / RBK_SIDES,
    RBK_MAX_BONE_LENGTH = 1000,
    RBK_MAX_PART_RADIUS = 400,
    RBK_MAX_MOVE_FRAMES = 240
};

#define RBK_FIGHTER_FILES ((rbk_data_kind){"fighters", ".fgt"})

/* In a fighter's own space x is forward, y is up and z is to its right. */
typedef struct rbk_point {
    int32_t x, y, z;
} rbk_point;

/* A sphere is a capsule whose ends are the same. */
typedef struct rbk_capsule {
    rbk_point from, to;
    int32_t radius;
} rbk_capsule;

typedef struct rbk_box {
    rbk_point low, high;
} rbk_box;

typedef uint32_t rbk_part_set; /* a bit for each part */

typedef struct rbk_bone {
    int32_t parent; /* an earlier bone, or RBK_NOBODY for the root */
    int32_t length;
} rbk_bone;

typedef struct rbk_part {
    int32_t bone, radius;
    bool sphere;    /* at the bone's end; otherwise a capsule along it */
    int32_t colour; /* 0xRRGGBB */
} rbk_part;

typedef struct rbk_pose {
    int32_t shift;                       /* how far forward the root stands */
    rbk_point directions[RBK_MAX_BONES]; /* of any length but zero */
} rbk_pose;

typedef struct rbk_key {
    int32_t frame, pose;
} rbk_key;

/* The body on one frame of a move. */
typedef struct rbk_body {
    rbk_box bounds;
    const rbk_capsule *parts;
} rbk_body;

typedef struct rbk_move {
    rbk_key keys[RBK_MAX_KEYS];
    int32_t key_count;
    bool loops;
    rbk_part_set parts;     /* those that block in a guard, or strike in an attack */
    int32_t length;         /* the last key's frame */
    const rbk_body *bodies; /* length + 1 of them */
} rbk_move;

typedef struct rbk_attack {
    const char *name;
    int32_t line; /* where its file declares it */
    rbk_input buttons;
    int32_t category, height;
    int32_t startup, active, recovery;
    int32_t damage;
    int32_t hit_stun, block_stun; /* frames */
    int32_t push;                 /* the victim's speed away, per frame */
    int32_t track;                /* frames for which the attacker keeps turning */
    int32_t windup_pose, strike_pose;
    rbk_move move;
} rbk_attack;

typedef struct rbk_fighter {
    const char *name, *file, *about;
    int32_t health;
    int32_t walk_speed, back_speed, side_speed, jump_speed, leap_speed; /* per frame */
    int32_t bone_count, part_count, pose_count, attack_count;
    const char *bone_names[RBK_MAX_BONES], *part_names[RBK_MAX_PARTS], *pose_names[RBK_MAX_POSES];
    rbk_bone bones[RBK_MAX_BONES];
    rbk_part parts[RBK_MAX_PARTS];
    rbk_pose poses[RBK_MAX_POSES];
    rbk_move moves[RBK_STANCE_COUNT]; /* none for RBK_STANCE_ATTACK */
    rbk_attack attacks[RBK_MAX_ATTACKS];
} rbk_fighter;

extern const rbk_names rbk_duel_buttons, rbk_duel_categories, rbk_duel_stances;

/* Reads a fighter file and bakes its poses, all into the arena. */
rbk_status rbk_fighter_load(rbk_file file, rbk_arena *arena, const rbk_fighter **fighter, rbk_error *error);

/* Fills in a move's `length` and `bodies` from its keys. */
rbk_status rbk_move_bake(rbk_move *move, const rbk_fighter *fighter, rbk_arena *arena, rbk_error *error);

static inline const rbk_body *rbk_move_body(const rbk_move *move, int32_t time) {
    if (time > move->length)
        time = move->loops && move->length > 0 ? time % move->length : move->length;
    return &move->bodies[time];
}

/* Plays each attack against each of the defender's guards, and adds a line for every fault. */
void rbk_fighter_lint(const rbk_fighter *fighter, const rbk_fighter *defender, rbk_buffer *faults);
