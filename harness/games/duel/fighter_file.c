/* Reads `.fgt` files. docs/reference/duel.md describes them. */
#include "games/duel/fighter.h"
#include "games/duel/stage.h"

#include <runback/fixed.h>

static const char *const button_names[] = {"forward", "back",  "left",  "right", "down",
                                           "jump",    "block", "punch", "kick",  "heavy"};
static const char *const category_names[] = {"punch", "kick", "air"};
static const char *const stance_names[] = {"stand",      "forward",   "back", "left",   "right", "crouch",
                                           "block_high", "block_low", "jump", "attack", "land",  "brace_high",
                                           "brace_low",  "stun",      "fall", "get_up"};

const rbk_names rbk_duel_buttons = {button_names, RBK_COUNT(button_names)};
const rbk_names rbk_duel_categories = {category_names, RBK_COUNT(category_names)};
const rbk_names rbk_duel_stances = {stance_names, RBK_COUNT(stance_names)};

typedef enum section { ANYWHERE, IN_POSE, IN_MOVE, IN_ATTACK } section;

typedef struct parser {
    rbk_fighter *fighter;
    rbk_arena *arena;
    const rbk_line *line;
    rbk_error *error;
    section section;
    rbk_pose *pose;
    rbk_move *move;
    rbk_attack *attack;
} parser;

static rbk_status number(parser *in, int32_t index, const char *what, int32_t low, int32_t high, int32_t *value) {
    return rbk_line_number(in->line, index, what, low, high, value, in->error);
}

static rbk_status pick_bone(parser *in, int32_t index, int32_t *bone) {
    rbk_names bones = {in->fighter->bone_names, in->fighter->bone_count};
    return rbk_names_pick(bones, "bone", in->line->words[index], bone, in->error);
}

static rbk_status pick_pose(parser *in, int32_t index, int32_t *pose) {
    rbk_names poses = {in->fighter->pose_names, in->fighter->pose_count};
    return rbk_names_pick(poses, "pose", in->line->words[index], pose, in->error);
}

/* Adds the line's second word to a list of names. */
static rbk_status declare(parser *in, const char **names, int32_t count, int32_t most) {
    const char *const *words = in->line->words;
    if (count == most)
        return rbk_fail(in->error, RBK_ERROR_LIMIT, "a fighter has at most %d '%s' lines", most, words[0]);
    if (rbk_names_find((rbk_names){names, count}, words[1]) >= 0)
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "there is already a %s called '%s'; rename one", words[0],
                        words[1]);
    return rbk_line_name(in->line, 1, in->arena, &names[count], in->error);
}

static rbk_status read_name(parser *in) {
    return rbk_line_name(in->line, 1, in->arena, &in->fighter->name, in->error);
}

static rbk_status read_about(parser *in) {
    const char **about = &in->fighter->about;
    *about = "";
    for (int32_t i = 1; i < in->line->count; i++)
        *about = rbk_arena_print(in->arena, "%s%s%s", *about, i > 1 ? " " : "", in->line->words[i]);
    return RBK_OK;
}

static rbk_status read_health(parser *in) {
    return number(in, 1, "health", 1, 10000, &in->fighter->health);
}

static rbk_status read_walk(parser *in) {
    RBK_TRY(number(in, 1, "the forward speed", 1, 200, &in->fighter->walk_speed));
    RBK_TRY(number(in, 2, "the backward speed", 1, 200, &in->fighter->back_speed));
    return number(in, 3, "the sideways speed", 1, 200, &in->fighter->side_speed);
}

static rbk_status read_jump(parser *in) {
    RBK_TRY(number(in, 1, "the upward speed", 20, 200, &in->fighter->jump_speed));
    return number(in, 2, "the speed along the floor", 0, 200, &in->fighter->leap_speed);
}

static rbk_status read_bone(parser *in) {
    rbk_fighter *fighter = in->fighter;
    if (fighter->pose_count > 0)
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "bones come before the first pose; move this line up");
    RBK_TRY(declare(in, fighter->bone_names, fighter->bone_count, RBK_MAX_BONES));
    rbk_bone *bone = &fighter->bones[fighter->bone_count];
    bone->parent = RBK_NOBODY;
    if (!rbk_word_is(in->line->words[2], "root"))
        RBK_TRY(pick_bone(in, 2, &bone->parent));
    fighter->bone_count++;
    return number(in, 3, "a bone's length", 1, RBK_MAX_BONE_LENGTH, &bone->length);
}

static rbk_status read_part(parser *in) {
    rbk_fighter *fighter = in->fighter;
    RBK_TRY(declare(in, fighter->part_names, fighter->part_count, RBK_MAX_PARTS));
    rbk_part *part = &fighter->parts[fighter->part_count++];
    int32_t shape = 0;
    RBK_TRY(rbk_choices_pick("capsule sphere", "shape", in->line->words[2], &shape, in->error));
    part->sphere = shape == 1;
    RBK_TRY(pick_bone(in, 3, &part->bone));
    RBK_TRY(number(in, 4, "a part's radius", 1, RBK_MAX_PART_RADIUS, &part->radius));
    return rbk_line_colour(in->line, 5, &part->colour, in->error);
}

static rbk_status read_pose(parser *in) {
    rbk_fighter *fighter = in->fighter;
    RBK_TRY(declare(in, fighter->pose_names, fighter->pose_count, RBK_MAX_POSES));
    in->section = IN_POSE;
    in->pose = &fighter->poses[fighter->pose_count];
    for (int32_t i = 0; i < fighter->bone_count; i++)
        in->pose->directions[i] = (rbk_point){0, -1, 0};
    if (in->line->count > 2) {
        int32_t base = 0;
        if (in->line->count != 4 || !rbk_word_is(in->line->words[2], "from"))
            return rbk_fail(in->error, RBK_ERROR_FORMAT, "write it as: pose NAME from OTHER");
        RBK_TRY(pick_pose(in, 3, &base));
        *in->pose = fighter->poses[base];
    }
    fighter->pose_count++;
    return RBK_OK;
}

static rbk_status read_shift(parser *in) {
    return number(in, 1, "a shift", -1000, 1000, &in->pose->shift);
}

static rbk_status read_aim(parser *in) {
    for (int32_t at = 1; at < in->line->count; at += 4) {
        int32_t bone = 0;
        RBK_TRY(pick_bone(in, at, &bone));
        rbk_point *direction = &in->pose->directions[bone];
        RBK_TRY(number(in, at + 1, "a bone's forward direction", -100, 100, &direction->x));
        RBK_TRY(number(in, at + 2, "a bone's upward direction", -100, 100, &direction->y));
        RBK_TRY(number(in, at + 3, "a bone's rightward direction", -100, 100, &direction->z));
        if (direction->x == 0 && direction->y == 0 && direction->z == 0)
            return rbk_fail(in->error, RBK_ERROR_FORMAT, "'%s' points nowhere; one of its three numbers must not be 0",
                            in->line->words[at]);
    }
    return RBK_OK;
}

static bool has_own_move(int32_t stance) {
    return stance != RBK_STANCE_ATTACK && stance != RBK_STANCE_BRACE_HIGH && stance != RBK_STANCE_BRACE_LOW;
}

static rbk_status read_move(parser *in) {
    int32_t stance = 0;
    RBK_TRY(rbk_names_pick(rbk_duel_stances, "move", in->line->words[1], &stance, in->error));
    in->section = IN_MOVE;
    in->move = &in->fighter->moves[stance];
    if (!has_own_move(stance))
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "'%s' takes its poses from an attack or a guard; remove this move",
                        stance_names[stance]);
    if (in->move->key_count > 0)
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "there is already a move '%s'; remove one", stance_names[stance]);
    return RBK_OK;
}

static rbk_status read_keys(parser *in) {
    rbk_move *move = in->move;
    for (int32_t at = 1; at < in->line->count; at += 2) {
        if (move->key_count == RBK_MAX_KEYS)
            return rbk_fail(in->error, RBK_ERROR_LIMIT, "a move has at most %d keys", RBK_MAX_KEYS);
        if (at + 1 == in->line->count)
            return rbk_fail(in->error, RBK_ERROR_FORMAT, "the last frame has no pose; write it as: keys FRAME POSE...");
        rbk_key *key = &move->keys[move->key_count++];
        bool first = key == move->keys;
        RBK_TRY(number(in, at, first ? "the first key's frame" : "the next key's frame", first ? 0 : key[-1].frame + 1,
                       first ? 0 : RBK_MAX_MOVE_FRAMES, &key->frame));
        RBK_TRY(pick_pose(in, at + 1, &key->pose));
    }
    return RBK_OK;
}

static rbk_status read_loop(parser *in) {
    in->move->loops = true;
    return RBK_OK;
}

static rbk_status read_part_set(parser *in) {
    rbk_names parts = {in->fighter->part_names, in->fighter->part_count};
    for (int32_t i = 1; i < in->line->count; i++) {
        int32_t part = 0;
        RBK_TRY(rbk_names_pick(parts, "part", in->line->words[i], &part, in->error));
        in->move->parts |= 1U << part;
    }
    return RBK_OK;
}

static rbk_status read_blocking(parser *in) {
    const rbk_move *moves = in->fighter->moves;
    if (in->move != &moves[RBK_STANCE_BLOCK_HIGH] && in->move != &moves[RBK_STANCE_BLOCK_LOW])
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "only block_high and block_low have blocking parts");
    return read_part_set(in);
}

static rbk_status read_attack(parser *in) {
    rbk_fighter *fighter = in->fighter;
    const char *names[RBK_MAX_ATTACKS];
    for (int32_t i = 0; i < fighter->attack_count; i++)
        names[i] = fighter->attacks[i].name;
    RBK_TRY(declare(in, names, fighter->attack_count, RBK_MAX_ATTACKS));
    rbk_attack *attack = &fighter->attacks[fighter->attack_count];
    *attack = (rbk_attack){.name = names[fighter->attack_count++], .line = in->line->number, .strike_pose = RBK_NOBODY};
    in->section = IN_ATTACK;
    in->attack = attack;
    in->move = &attack->move;
    RBK_TRY(rbk_names_pick(rbk_duel_categories, "category", in->line->words[2], &attack->category, in->error));
    return rbk_choices_pick("high low", "height", in->line->words[3], &attack->height, in->error);
}

static rbk_status read_buttons(parser *in) {
    rbk_attack *attack = in->attack;
    for (int32_t i = 1; i < in->line->count; i++) {
        int32_t button = 0;
        RBK_TRY(rbk_names_pick(rbk_duel_buttons, "button", in->line->words[i], &button, in->error));
        attack->buttons |= 1 << button;
    }
    if (!(attack->buttons & (RBK_DUEL_PUNCH | RBK_DUEL_KICK)) || (attack->buttons & (RBK_DUEL_BLOCK | RBK_DUEL_JUMP)))
        return rbk_fail(in->error, RBK_ERROR_FORMAT,
                        "an attack's buttons include punch or kick, and neither block nor jump");
    for (const rbk_attack *other = in->fighter->attacks; other < attack; other++)
        if (other->buttons == attack->buttons &&
            (other->category == RBK_DUEL_AIR) == (attack->category == RBK_DUEL_AIR))
            return rbk_fail(in->error, RBK_ERROR_FORMAT, "'%s' has the same buttons; add a direction to one",
                            other->name);
    return RBK_OK;
}

static rbk_status read_timing(parser *in) {
    RBK_TRY(number(in, 1, "startup", 3, RBK_MAX_MOVE_FRAMES / 3, &in->attack->startup));
    RBK_TRY(number(in, 2, "the active time", 1, RBK_MAX_MOVE_FRAMES / 3, &in->attack->active));
    return number(in, 3, "recovery", 1, RBK_MAX_MOVE_FRAMES / 3, &in->attack->recovery);
}

static rbk_status read_damage(parser *in) {
    return number(in, 1, "damage", 1, 10000, &in->attack->damage);
}

static rbk_status read_stun(parser *in) {
    RBK_TRY(number(in, 1, "the stun on a hit", 1, RBK_MAX_MOVE_FRAMES, &in->attack->hit_stun));
    return number(in, 2, "the stun on a block", 1, RBK_MAX_MOVE_FRAMES, &in->attack->block_stun);
}

static rbk_status read_push(parser *in) {
    return number(in, 1, "push", 0, 200, &in->attack->push);
}

static rbk_status read_track(parser *in) {
    return number(in, 1, "track", 0, RBK_MAX_MOVE_FRAMES, &in->attack->track);
}

static rbk_status read_poses(parser *in) {
    RBK_TRY(pick_pose(in, 1, &in->attack->windup_pose));
    return pick_pose(in, 2, &in->attack->strike_pose);
}

static const struct keyword {
    const char *name, *form;
    section section;
    int32_t least, most; /* words after the keyword */
    rbk_status (*read)(parser *in);
} keywords[] = {
    {"fighter", "fighter NAME", ANYWHERE, 1, 1, read_name},
    {"about", "about WORDS...", ANYWHERE, 1, RBK_MAX_WORDS, read_about},
    {"health", "health POINTS", ANYWHERE, 1, 1, read_health},
    {"walk", "walk FORWARD BACK SIDEWAYS", ANYWHERE, 3, 3, read_walk},
    {"jump", "jump UP ALONG", ANYWHERE, 2, 2, read_jump},
    {"bone", "bone NAME PARENT LENGTH", ANYWHERE, 3, 3, read_bone},
    {"part", "part NAME capsule|sphere BONE RADIUS COLOUR", ANYWHERE, 5, 5, read_part},
    {"pose", "pose NAME [from OTHER]", ANYWHERE, 1, 3, read_pose},
    {"shift", "shift FORWARD", IN_POSE, 1, 1, read_shift},
    {"aim", "aim BONE FORWARD UP RIGHT...", IN_POSE, 4, RBK_MAX_WORDS, read_aim},
    {"move", "move NAME", ANYWHERE, 1, 1, read_move},
    {"keys", "keys FRAME POSE...", IN_MOVE, 2, RBK_MAX_WORDS, read_keys},
    {"loop", "loop", IN_MOVE, 0, 0, read_loop},
    {"blocking", "blocking PART...", IN_MOVE, 1, RBK_MAX_WORDS, read_blocking},
    {"attack", "attack NAME punch|kick|air high|low", ANYWHERE, 3, 3, read_attack},
    {"buttons", "buttons BUTTON...", IN_ATTACK, 1, RBK_MAX_WORDS, read_buttons},
    {"timing", "timing STARTUP ACTIVE RECOVERY", IN_ATTACK, 3, 3, read_timing},
    {"damage", "damage POINTS", IN_ATTACK, 1, 1, read_damage},
    {"stun", "stun HIT BLOCK", IN_ATTACK, 2, 2, read_stun},
    {"push", "push SPEED", IN_ATTACK, 1, 1, read_push},
    {"track", "track FRAMES", IN_ATTACK, 1, 1, read_track},
    {"poses", "poses WINDUP STRIKE", IN_ATTACK, 2, 2, read_poses},
    {"attacking", "attacking PART...", IN_ATTACK, 1, RBK_MAX_WORDS, read_part_set},
};

static rbk_status read_line(void *user, const rbk_line *line, rbk_error *error) {
    static const char *const section_names[] = {[IN_POSE] = "pose", [IN_MOVE] = "move", [IN_ATTACK] = "attack"};
    parser *in = user;
    const char *names[RBK_COUNT(keywords)];
    for (int32_t i = 0; i < RBK_COUNT(keywords); i++)
        names[i] = keywords[i].name;
    int32_t index = 0;
    RBK_TRY(rbk_names_pick((rbk_names){names, RBK_COUNT(names)}, "keyword", line->words[0], &index, error));
    const struct keyword *keyword = &keywords[index];
    if (keyword->section != ANYWHERE && keyword->section != in->section)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' belongs under a line that starts with '%s'", keyword->name,
                        section_names[keyword->section]);
    RBK_TRY(rbk_line_expect(line, keyword->least, keyword->most, keyword->form, error));
    in->line = line;
    return keyword->read(in);
}

static const char *missing_from_fighter(const rbk_fighter *fighter) {
    if (!fighter->name)
        return "fighter";
    if (fighter->health == 0)
        return "health";
    if (fighter->walk_speed == 0)
        return "walk";
    if (fighter->jump_speed == 0)
        return "jump";
    if (fighter->part_count == 0)
        return "part";
    return fighter->attack_count == 0 ? "attack" : NULL;
}

static const char *missing_from_attack(const rbk_attack *attack) {
    if (attack->buttons == 0)
        return "buttons";
    if (attack->startup == 0)
        return "timing";
    if (attack->damage == 0)
        return "damage";
    if (attack->hit_stun == 0)
        return "stun";
    if (attack->strike_pose == RBK_NOBODY)
        return "poses";
    return attack->move.parts == 0 ? "attacking" : NULL;
}

/* An attack's keys follow from its timing, so retuning a move keeps its animation whole. */
static void key_attack(rbk_attack *attack, const rbk_fighter *fighter) {
    const rbk_move *rest = &fighter->moves[attack->category == RBK_DUEL_AIR ? RBK_STANCE_JUMP : RBK_STANCE_STAND];
    int32_t rest_pose = rest->keys[attack->category == RBK_DUEL_AIR ? rest->key_count / 2 : 0].pose;
    int32_t spent = attack->startup + attack->active;
    const rbk_key keys[] = {{0, rest_pose},
                            {attack->startup * 2 / 3, attack->windup_pose},
                            {attack->startup, attack->strike_pose},
                            {spent + attack->recovery / 4, attack->strike_pose},
                            {spent + attack->recovery, rest_pose}};
    memcpy(attack->move.keys, keys, sizeof keys);
    attack->move.key_count = RBK_COUNT(keys);
}

static rbk_status bake(rbk_fighter *fighter, rbk_arena *arena, rbk_error *error) {
    for (int32_t stance = 0; stance < RBK_STANCE_COUNT; stance++) {
        if (!has_own_move(stance))
            continue;
        if (fighter->moves[stance].key_count == 0)
            return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the fighter needs a 'move %s' with keys", fighter->file,
                            stance_names[stance]);
        RBK_TRY(rbk_move_bake(&fighter->moves[stance], fighter, arena, error));
    }
    fighter->moves[RBK_STANCE_BRACE_HIGH] = fighter->moves[RBK_STANCE_BLOCK_HIGH];
    fighter->moves[RBK_STANCE_BRACE_LOW] = fighter->moves[RBK_STANCE_BLOCK_LOW];
    for (int32_t i = 0; i < fighter->attack_count; i++) {
        rbk_attack *attack = &fighter->attacks[i];
        if (missing_from_attack(attack))
            return rbk_fail(error, RBK_ERROR_FORMAT, "%s:%d: the attack '%s' needs a '%s' line", fighter->file,
                            attack->line, attack->name, missing_from_attack(attack));
        key_attack(attack, fighter);
        RBK_TRY(rbk_move_bake(&attack->move, fighter, arena, error));
    }
    return RBK_OK;
}

rbk_status rbk_fighter_load(rbk_file file, rbk_arena *arena, const rbk_fighter **loaded, rbk_error *error) {
    rbk_fighter *fighter = RBK_NEW(arena, rbk_fighter, 1);
    if (!fighter)
        return rbk_fail_memory(error);
    fighter->file = rbk_arena_print(arena, "%s", file.name);
    fighter->about = "";
    RBK_TRY(rbk_text_check_definition(file, error));
    RBK_TRY(rbk_text_lines(file, read_line, &(parser){.fighter = fighter, .arena = arena, .error = error}, error));
    if (missing_from_fighter(fighter))
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the fighter needs a '%s' line", file.name,
                        missing_from_fighter(fighter));
    RBK_TRY(bake(fighter, arena, error));
    *loaded = fighter;
    return RBK_OK;
}
