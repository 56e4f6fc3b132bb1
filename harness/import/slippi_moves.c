/* Which of Melee's action states belong to which attack. States from 341 on mean something else for each character. */
#include "import/slippi.h"

#include <math.h>

enum { FIRST_OWN_STATE = 341, MOST_STARTS = 4, ANY = 0 };
enum { JAB, DASH, FTILT, UTILT, DTILT, FSMASH, USMASH, DSMASH, NAIR, FAIR, BAIR, UAIR, DAIR, GRAB, DASHGRAB };
enum { NSPECIAL = DASHGRAB + 1, SSPECIAL, USPECIAL, DSPECIAL };

static const rbk_slippi_action actions[] = {
    [JAB] = {"ground", "jab", false},           [DASH] = {"ground", "dash", false},
    [FTILT] = {"ground", "ftilt", false},       [UTILT] = {"ground", "utilt", false},
    [DTILT] = {"ground", "dtilt", false},       [FSMASH] = {"ground", "fsmash", false},
    [USMASH] = {"ground", "usmash", false},     [DSMASH] = {"ground", "dsmash", false},
    [NAIR] = {"aerial", "nair", false},         [FAIR] = {"aerial", "fair", false},
    [BAIR] = {"aerial", "bair", false},         [UAIR] = {"aerial", "uair", false},
    [DAIR] = {"aerial", "dair", false},         [GRAB] = {"grab", "grab", false},
    [DASHGRAB] = {"grab", "dashgrab", false},   [NSPECIAL] = {"special", "nspecial", true},
    [SSPECIAL] = {"special", "sspecial", true}, [USPECIAL] = {"special", "uspecial", true},
    [DSPECIAL] = {"special", "dspecial", true},
};

/* A list of these ends with zeroes. */
typedef struct state_range {
    uint8_t action;
    uint16_t first, last;
    uint16_t starts[MOST_STARTS]; /* the states that the move can begin in */
} state_range;

/* clang-format off */
static const state_range anyone_states[] = {
    {JAB, 44, 44, {ANY}}, {DASH, 50, 50, {ANY}}, {FTILT, 51, 55, {ANY}}, {UTILT, 56, 56, {ANY}}, {DTILT, 57, 57, {ANY}},
    {FSMASH, 58, 62, {ANY}}, {USMASH, 63, 63, {ANY}}, {DSMASH, 64, 64, {ANY}}, {NAIR, 65, 65, {ANY}},
    {FAIR, 66, 66, {ANY}}, {BAIR, 67, 67, {ANY}}, {UAIR, 68, 68, {ANY}}, {DAIR, 69, 69, {ANY}}, {GRAB, 212, 212, {ANY}},
    {DASHGRAB, 214, 214, {ANY}}, {0}};
static const state_range mario_states[] = {
    {NSPECIAL, 343, 344, {ANY}}, {SSPECIAL, 345, 346, {ANY}}, {USPECIAL, 347, 348, {ANY}}, {DSPECIAL, 349, 350, {ANY}},
    {0}};
static const state_range fox_states[] = {
    {NSPECIAL, 341, 346, {341, 344}}, {SSPECIAL, 347, 352, {347, 350}}, {USPECIAL, 353, 359, {353, 354}},
    {DSPECIAL, 360, 369, {360, 365}}, {0}};
static const state_range captain_falcon_states[] = {
    {NSPECIAL, 347, 348, {ANY}}, {SSPECIAL, 349, 352, {349, 351}}, {USPECIAL, 353, 356, {353, 354}},
    {DSPECIAL, 357, 363, {357, 359}}, {0}};
static const state_range donkey_kong_states[] = {
    {NSPECIAL, 369, 378, {369, 373, 374, 378}}, {SSPECIAL, 379, 380, {ANY}}, {USPECIAL, 381, 382, {ANY}},
    {DSPECIAL, 383, 386, {383}}, {0}};
/* From 399 on are the neutral specials that he copies. */
static const state_range kirby_states[] = {
    {DASH, 351, 352, {351}}, {NSPECIAL, 353, 382, {353, 371}}, {SSPECIAL, 383, 384, {ANY}},
    {USPECIAL, 385, 392, {385, 389}}, {DSPECIAL, 393, 398, {393, 396}}, {NSPECIAL, 399, 400, {ANY}},
    {NSPECIAL, 401, 406, {401, 404}}, {NSPECIAL, 407, 412, {407, 411}}, {NSPECIAL, 413, 422, {413, 418}},
    {NSPECIAL, 423, 428, {423, 426}}, {NSPECIAL, 429, 434, {ANY}}, {NSPECIAL, 435, 442, {435, 439}},
    {NSPECIAL, 443, 448, {443, 446}}, {NSPECIAL, 449, 452, {449, 451}}, {NSPECIAL, 453, 454, {ANY}},
    {NSPECIAL, 455, 464, {455, 459, 460, 464}}, {NSPECIAL, 465, 466, {ANY}}, {NSPECIAL, 467, 474, {467, 471}},
    {NSPECIAL, 475, 491, {475, 476, 483, 484}}, {NSPECIAL, 492, 499, {492, 496}}, {NSPECIAL, 500, 509, {500, 505}},
    {NSPECIAL, 510, 513, {ANY}}, {NSPECIAL, 514, 519, {514, 517}}, {NSPECIAL, 520, 525, {520, 523}},
    {NSPECIAL, 526, 529, {ANY}}, {NSPECIAL, 530, 537, {530, 534}}, {NSPECIAL, 538, 543, {538, 541}}, {0}};
static const state_range bowser_states[] = {
    {NSPECIAL, 341, 346, {341, 344}}, {SSPECIAL, 347, 358, {347, 353}}, {USPECIAL, 359, 360, {ANY}},
    {DSPECIAL, 361, 363, {361, 362}}, {0}};
/* In 351 and 354 he catches his boomerang. */
static const state_range link_states[] = {
    {NSPECIAL, 344, 349, {344, 347}}, {SSPECIAL, 350, 350, {ANY}}, {SSPECIAL, 352, 353, {ANY}},
    {SSPECIAL, 355, 355, {ANY}}, {USPECIAL, 356, 357, {ANY}}, {DSPECIAL, 358, 359, {ANY}}, {0}};
static const state_range sheik_states[] = {
    {NSPECIAL, 341, 348, {341, 345}}, {SSPECIAL, 349, 354, {349, 352}}, {USPECIAL, 355, 360, {355, 358}},
    {DSPECIAL, 361, 364, {361, 363}}, {0}};
static const state_range ness_states[] = {
    {FSMASH, 341, 341, {ANY}}, {USMASH, 342, 344, {342}}, {DSMASH, 345, 347, {345}}, {NSPECIAL, 348, 355, {348, 352}},
    {SSPECIAL, 356, 357, {ANY}}, {USPECIAL, 358, 366, {358, 362}}, {DSPECIAL, 367, 376, {367, 372}}, {0}};
static const state_range peach_states[] = {
    {NAIR, 344, 344, {ANY}}, {FAIR, 345, 345, {ANY}}, {BAIR, 346, 346, {ANY}}, {UAIR, 347, 347, {ANY}},
    {DAIR, 348, 348, {ANY}}, {FSMASH, 349, 351, {ANY}}, {DSPECIAL, 352, 353, {ANY}}, {SSPECIAL, 354, 360, {354, 357}},
    {USPECIAL, 361, 364, {361, 363}}, {NSPECIAL, 365, 368, {365, 367}}, {0}};
static const state_range ice_climbers_states[] = {
    {NSPECIAL, 341, 342, {ANY}}, {SSPECIAL, 343, 346, {ANY}}, {USPECIAL, 347, 356, {347, 352}},
    {DSPECIAL, 357, 358, {ANY}}, {0}};
static const state_range pikachu_states[] = {
    {NSPECIAL, 341, 342, {ANY}}, {SSPECIAL, 343, 352, {343, 348}}, {USPECIAL, 353, 358, {353, 356}},
    {DSPECIAL, 359, 366, {359, 363}}, {0}};
/* In 341 and 342 her own bomb throws her. */
static const state_range samus_states[] = {
    {NSPECIAL, 343, 348, {343, 347}}, {SSPECIAL, 349, 352, {ANY}}, {USPECIAL, 353, 354, {ANY}},
    {DSPECIAL, 355, 356, {ANY}}, {0}};
static const state_range yoshi_states[] = {
    {NSPECIAL, 346, 355, {346, 351}}, {SSPECIAL, 356, 363, {356, 360}}, {USPECIAL, 364, 365, {ANY}},
    {DSPECIAL, 366, 368, {366, 368}}, {0}};
static const state_range jigglypuff_states[] = {
    {NSPECIAL, 346, 362, {346, 347, 354, 355}}, {SSPECIAL, 363, 364, {ANY}}, {USPECIAL, 365, 368, {ANY}},
    {DSPECIAL, 369, 372, {ANY}}, {0}};
static const state_range mewtwo_states[] = {
    {NSPECIAL, 341, 350, {341, 346}}, {SSPECIAL, 351, 352, {ANY}}, {USPECIAL, 353, 358, {353, 356}},
    {DSPECIAL, 359, 360, {ANY}}, {0}};
static const state_range luigi_states[] = {
    {NSPECIAL, 341, 342, {ANY}}, {SSPECIAL, 343, 354, {343, 349}}, {USPECIAL, 355, 356, {ANY}},
    {DSPECIAL, 357, 358, {ANY}}, {0}};
static const state_range marth_states[] = {
    {NSPECIAL, 341, 348, {341, 345}}, {SSPECIAL, 349, 366, {349, 358}}, {USPECIAL, 367, 368, {ANY}},
    {DSPECIAL, 369, 372, {369, 371}}, {0}};
static const state_range zelda_states[] = {
    {NSPECIAL, 341, 342, {ANY}}, {SSPECIAL, 343, 348, {343, 346}}, {USPECIAL, 349, 354, {349, 352}},
    {DSPECIAL, 355, 358, {355, 357}}, {0}};
static const state_range game_and_watch_states[] = {
    {JAB, 341, 341, {ANY}}, {DTILT, 345, 345, {ANY}}, {FSMASH, 346, 346, {ANY}}, {NAIR, 347, 347, {ANY}},
    {BAIR, 348, 348, {ANY}}, {UAIR, 349, 349, {ANY}}, {NSPECIAL, 353, 354, {ANY}}, {SSPECIAL, 355, 372, {ANY}},
    {USPECIAL, 373, 374, {ANY}}, {DSPECIAL, 375, 380, {375, 377, 378, 380}}, {0}};
/* clang-format on */

/* By the internal number. Young Link, Dr. Mario, Falco, Pichu, Ganondorf and Roy have the states of their originals. */
static const state_range *const characters[] = {[0] = mario_states,
                                                [1] = fox_states,
                                                [2] = captain_falcon_states,
                                                [3] = donkey_kong_states,
                                                [4] = kirby_states,
                                                [5] = bowser_states,
                                                [6] = link_states,
                                                [7] = sheik_states,
                                                [8] = ness_states,
                                                [9] = peach_states,
                                                [10] = ice_climbers_states,
                                                [11] = ice_climbers_states,
                                                [12] = pikachu_states,
                                                [13] = samus_states,
                                                [14] = yoshi_states,
                                                [15] = jigglypuff_states,
                                                [16] = mewtwo_states,
                                                [17] = luigi_states,
                                                [18] = marth_states,
                                                [19] = zelda_states,
                                                [20] = link_states,
                                                [21] = mario_states,
                                                [22] = fox_states,
                                                [23] = pikachu_states,
                                                [24] = game_and_watch_states,
                                                [25] = captain_falcon_states,
                                                [26] = marth_states};

static bool can_start(const state_range *range, uint16_t state) {
    for (int32_t i = 0; i < MOST_STARTS; i++)
        if (range->starts[i] == state)
            return true;
    return range->starts[0] == ANY;
}

rbk_slippi_move rbk_slippi_move_of(const rbk_slippi_sample *sample) {
    bool has_own = sample->state >= FIRST_OWN_STATE && sample->character < RBK_COUNT(characters);
    for (const state_range *range = has_own ? characters[sample->character] : anyone_states; range->last; range++)
        if (sample->state >= range->first && sample->state <= range->last)
            return (rbk_slippi_move){&actions[range->action], can_start(range, sample->state)};
    return (rbk_slippi_move){0};
}

const rbk_slippi_action *rbk_slippi_guess_special(const rbk_slippi_sample *before, const rbk_slippi_sample *now) {
    if (now->character < RBK_COUNT(characters) || now->state < FIRST_OWN_STATE || before->state >= FIRST_OWN_STATE)
        return NULL;
    if (fabsf(now->stick_y) > 0.54F)
        return &actions[now->stick_y > 0 ? USPECIAL : DSPECIAL];
    return &actions[fabsf(now->stick_x) > 0.59F ? SSPECIAL : NSPECIAL];
}
