/* Tells from Melee's action states when a player starts an attack, and which. */
#include "import/slippi.h"

#include <math.h>
#include <string.h>

enum {
    ANYONE = -1,
    KIRBY = 4,
    LINK = 6,
    NESS = 8,
    PEACH = 9,
    YOSHI = 14,
    JIGGLYPUFF = 15,
    YOUNG_LINK = 20,
    GAME_AND_WATCH = 24
};
enum { BUTTON_B = 0x200 };

typedef struct move {
    int32_t character;
    int32_t first, last; /* action states */
    const char *category, *action;
} move;

static const move moves[] = {
    {ANYONE, 44, 44, "ground", "jab"},
    {ANYONE, 50, 50, "ground", "dash"},
    {ANYONE, 51, 55, "ground", "ftilt"},
    {ANYONE, 56, 56, "ground", "utilt"},
    {ANYONE, 57, 57, "ground", "dtilt"},
    {ANYONE, 58, 62, "ground", "fsmash"},
    {ANYONE, 63, 63, "ground", "usmash"},
    {ANYONE, 64, 64, "ground", "dsmash"},
    {ANYONE, 65, 65, "aerial", "nair"},
    {ANYONE, 66, 66, "aerial", "fair"},
    {ANYONE, 67, 67, "aerial", "bair"},
    {ANYONE, 68, 68, "aerial", "uair"},
    {ANYONE, 69, 69, "aerial", "dair"},
    {ANYONE, 212, 212, "grab", "grab"},
    {ANYONE, 214, 214, "grab", "dashgrab"},
    {KIRBY, 351, 352, "ground", "dash"},
    {NESS, 341, 341, "ground", "fsmash"},
    {NESS, 342, 342, "ground", "usmash"},
    {NESS, 345, 345, "ground", "dsmash"},
    {PEACH, 344, 344, "aerial", "nair"},
    {PEACH, 345, 345, "aerial", "fair"},
    {PEACH, 346, 346, "aerial", "bair"},
    {PEACH, 347, 347, "aerial", "uair"},
    {PEACH, 348, 348, "aerial", "dair"},
    {PEACH, 349, 351, "ground", "fsmash"},
    {GAME_AND_WATCH, 341, 341, "ground", "jab"},
    {GAME_AND_WATCH, 345, 345, "ground", "dtilt"},
    {GAME_AND_WATCH, 346, 346, "ground", "fsmash"},
    {GAME_AND_WATCH, 347, 347, "aerial", "nair"},
    {GAME_AND_WATCH, 348, 348, "aerial", "bair"},
    {GAME_AND_WATCH, 349, 349, "aerial", "uair"},
};

static const move *move_of(int32_t character, int32_t state) {
    for (const move *known = moves; known < moves + RBK_COUNT(moves); known++)
        if ((known->character == ANYONE || known->character == character) && state >= known->first &&
            state <= known->last)
            return known;
    return NULL;
}

/* A character's own states begin at 341. Some spend the first few on things other than special moves. */
static int32_t first_special_state(int32_t character) {
    switch (character) {
    case KIRBY:
    case GAME_AND_WATCH: return 353;
    case PEACH: return 352;
    case NESS: return 348;
    case YOSHI:
    case JIGGLYPUFF: return 346;
    case LINK:
    case YOUNG_LINK: return 344;
    default: return 341;
    }
}

static const char *special_name(double stick_x, double stick_y) {
    if (fabs(stick_y) > 0.54)
        return stick_y > 0 ? "uspecial" : "dspecial";
    return fabs(stick_x) > 0.59 ? "sspecial" : "nspecial";
}

static bool name_attack(const rbk_slippi_sample *before, const rbk_slippi_sample *now, rbk_slippi_attack *attack) {
    const move *current = move_of(now->character, now->state), *earlier = move_of(now->character, before->state);
    if (current) {
        attack->category = current->category;
        attack->action = current->action;
        return !earlier || strcmp(earlier->action, current->action) != 0;
    }
    int32_t special = first_special_state(now->character);
    attack->category = "special";
    attack->action = special_name(now->stick_x, now->stick_y);
    return now->state >= special && before->state < special && (now->buttons & ~before->buttons & BUTTON_B);
}

static int32_t range_between(const rbk_slippi_sample *a, const rbk_slippi_sample *b) {
    static const double limits[] = {15, 30, 50};
    double across = (double)a->x - (double)b->x, up = (double)a->y - (double)b->y;
    for (int32_t range = 0; range < RBK_COUNT(limits); range++)
        if (across * across + up * up < limits[range] * limits[range])
            return range;
    return RBK_COUNT(limits);
}

bool rbk_slippi_next_attack(const rbk_slippi *game, int32_t player, int32_t *cursor, rbk_slippi_attack *attack) {
    const rbk_slippi_frame *frames = RBK_ITEMS(game->frames, rbk_slippi_frame);
    while (++*cursor < RBK_LENGTH(game->frames, rbk_slippi_frame)) {
        const rbk_slippi_sample *now = &frames[*cursor].players[player], *before = &frames[*cursor - 1].players[player],
                                *opponent = &frames[*cursor - 1].players[!player];
        if (now->has_controls && now->has_body && before->has_controls && before->has_body && opponent->has_body &&
            name_attack(before, now, attack)) {
            attack->frame = *cursor + RBK_SLIPPI_FIRST_FRAME;
            attack->context = range_between(before, opponent);
            return true;
        }
    }
    return false;
}

rbk_status rbk_table_add_slippi(rbk_table *table, const char *path, const rbk_slippi *game, rbk_error *error) {
    for (int32_t player = 0; player < RBK_SIDES; player++) {
        const char *session = rbk_arena_print(&table->arena, "%s p%d", path, game->players[player].port);
        rbk_slippi_attack attack;
        for (int32_t at = 0; game->players[player].human && rbk_slippi_next_attack(game, player, &at, &attack);) {
            const char context[] = {(char)('0' + attack.context), '\0'};
            rbk_table_entry entry = {path, session, context, attack.category, attack.action, attack.frame};
            if (rbk_table_add(table, &entry, error) != RBK_OK)
                return rbk_error_at(error, "%s", path);
        }
    }
    return RBK_OK;
}
