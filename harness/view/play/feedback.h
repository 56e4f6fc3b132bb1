/* Tells the player what each attack of a duel came to: a word over the fighter, the health just lost, and a jolt. */
#pragma once

#include "view/scene/scene.h"

typedef enum contact_kind {
    CONTACT_NONE,
    CONTACT_HIT,
    CONTACT_UNDER_GUARD, /* a low attack hit the high guard */
    CONTACT_OVER_GUARD,
    CONTACT_PUNISH, /* a hit on a fighter who was recovering from an attack, and so couldn't block */
    CONTACT_BLOCK,
    CONTACT_CLASH,
    CONTACT_KINDS
} contact_kind;

typedef struct contact {
    contact_kind kind;
    int32_t frame, damage;
} contact;

/* Start from zeroes. */
typedef struct feedback {
    rbk_duellist before[RBK_SIDES]; /* on the frame before */
    contact taken[RBK_SIDES];       /* the latest attack that reached each side */
} feedback;

/* Call it after every frame. */
void feedback_note(feedback *self, const rbk_duel_rules *rules, const rbk_frame *frame);
/* What reached the side on that very frame. */
contact_kind feedback_taken_on(const feedback *self, int32_t side, int32_t frame);

camera feedback_jolt(const feedback *self, camera steady, int32_t frame);
void feedback_draw_words(canvas *surface, const feedback *self, const scene *shown);
/* Over the health bars. */
void feedback_draw_losses(canvas *surface, const feedback *self, const scene *shown);
