/* All that it takes to plug the engine into Runback. */
#include "engine.h"
#include <runback/controls.h>

static const rbk_field fields[] = {
    {"p1.x", RBK_FIELD_FLOAT, 0},        {"p1.y", RBK_FIELD_FLOAT, 0},        {"p1.health", RBK_FIELD_NUMBER, 0},
    {"p1.busy", RBK_FIELD_LABEL, 0},     {"p1.airborne", RBK_FIELD_LABEL, 0}, {"p2.x", RBK_FIELD_FLOAT, 0},
    {"p2.y", RBK_FIELD_FLOAT, 0},        {"p2.health", RBK_FIELD_NUMBER, 0},  {"p2.busy", RBK_FIELD_LABEL, 0},
    {"p2.airborne", RBK_FIELD_LABEL, 0}, {"clock", RBK_FIELD_NUMBER, 0},      {"random", RBK_FIELD_LABEL, 0}};
static const char *const contexts[] = {"close", "mid", "far", "distant"}, *const categories[] = {"punch", "kick"};
static const int32_t category_of[ATTACK_COUNT] = {[HIGH_KICK] = 1, [SWEEP] = 1, [AIR_KICK] = 1};
static rbk_move moves[ATTACK_COUNT]; /* `x` is a float, so distances are in thousandths */
static const rbk_controls controls = {
    moves, LEFT, RIGHT, UP, DOWN, .guard = LEFT, .guard_low = LEFT | DOWN, .range_ends = {45000, 67000, 120000}};

static rbk_status read_fields(void *instance, int32_t *state, rbk_error *error) {
    const Fighter *a = &world.fighters[0], *b = &world.fighters[1];
    const int32_t values[] = {rbk_float_field(a->x), rbk_float_field(a->y), a->health, is_busy(a), a->y > 0,
                              rbk_float_field(b->x), rbk_float_field(b->y), b->health, is_busy(b), b->y > 0,
                              world.clock,           (int32_t)world.random};
    memcpy(state, values, sizeof values);
    return RBK_OK;
}

static rbk_status reset(void *instance, const rbk_instance_start *start, rbk_error *error) {
    engine_start(start->seed, start->cpu_levels[0], start->cpu_levels[1]);
    return RBK_OK;
}

static rbk_status step(void *instance, rbk_input *inputs, rbk_events *events, rbk_error *error) {
    static const int32_t kinds[] = {RBK_EVENT_ACTION, RBK_EVENT_RESULT, RBK_EVENT_ROUND_END, RBK_EVENT_MATCH_END};
    static const int32_t results[] = {RBK_RESULT_NONE,   RBK_RESULT_HIT,         RBK_RESULT_BLOCKED,
                                      RBK_RESULT_MISSED, RBK_RESULT_INTERRUPTED, RBK_RESULT_KNOCKOUT,
                                      RBK_RESULT_TIME};
    engine_update(inputs);
    for (const Message *said = world.messages; said < world.messages + world.message_count; said++)
        rbk_events_add(events, (rbk_event){.kind = kinds[said->type],
                                           .actor = said->player,
                                           .target = said->target,
                                           .context = rbk_controls_range(&controls, 1000 * said->distance),
                                           .category = category_of[said->attack],
                                           .action = said->attack,
                                           .result = results[said->outcome],
                                           .amount = said->damage});
    return RBK_OK;
}

static rbk_status save(void *instance, rbk_buffer *saved, rbk_error *error) {
    void *room = rbk_buffer_grow(saved, engine_save_size());
    if (room)
        engine_save(room);
    return rbk_buffer_check(saved, error);
}

static rbk_status load(void *instance, rbk_bytes saved, rbk_error *error) {
    return engine_load(saved.data, saved.size) ? RBK_OK : rbk_fail(error, RBK_ERROR_FORMAT, "the save is damaged");
}

static void fill_box(void *drawing, float x, float y, float width, float height, uint32_t colour) {
    rbk_drawing_add(drawing, (rbk_shape){RBK_SHAPE_BOX, x, y, width, height, colour, ""});
}

static rbk_status draw(const void *rules, void *instance, const int32_t *state, rbk_drawing *out, rbk_error *error) {
    out->width = STAGE_WIDTH;
    out->height = STAGE_HEIGHT;
    engine_render(fill_box, out);
    return RBK_OK;
}

static rbk_status open_game(void *user, rbk_options settings, rbk_data *data, void **rules, rbk_game_info *info,
                            rbk_error *error) {
    static const rbk_cpu cpu = {CPU_LEVELS, .both_sides = true};
    *info = (rbk_game_info){.frame_rate = 60,
                            .seats = {1, 1},
                            .state = {fields, RBK_COUNT(fields)},
                            .buttons = {button_names, BUTTON_COUNT},
                            .contexts = {contexts, RBK_RANGES},
                            .categories = {categories, 2},
                            .actions = {attack_names, ATTACK_COUNT},
                            .action_categories = category_of,
                            .controls = &controls,
                            .cpu = &cpu};
    return RBK_OK;
}

const rbk_game_api *rbk_game_plugin(void) {
    static const rbk_instance_api instances = {sizeof instances,    .reset = reset, .step = step,
                                               .read = read_fields, .save = save,   .load = load};
    static const rbk_game_api api = {sizeof api,        RBK_GAME_VERSION,        .name = "engine", .revision = 1,
                                     .open = open_game, .instances = &instances, .draw = draw};
    for (const Attack *a = attacks; a < attacks + ATTACK_COUNT; a++)
        moves[a - attacks] =
            (rbk_move){a->buttons, a->in_air, a->low, 1000 * a->reach, a->startup, a->length, .damage = a->damage};
    return &api;
}
