/* Instances, and the pool in which an opened game keeps those that are free. */
#include "session/opened_game.h"
#include "session/session_log.h"
#include "session/session_private.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LOG_PERIOD = 32 }; /* sessions */

struct rbk_instance {
    rbk_instance *next; /* in the pool */
    rbk_opened_game *opened;
    const rbk_game_copy *copy; /* `own` for a plugin; otherwise the opened game's */
    rbk_game_copy own;
    const rbk_instance_api *calls; /* NULL in an array game */
    void *self;
    bool failed; /* so it is never lent again */

    rbk_instance_start start;
    int32_t frame;
    int32_t *state;
    size_t state_size;
    rbk_input *inputs;
    rbk_events unwanted_events;
    rbk_buffer saved;

    rbk_session_log log;
    bool logging;          /* the present session */
    int32_t next_log_wait; /* sessions */

    rbk_crash_context crash_context;
    rbk_arena arena;
};

static rbk_status blame(rbk_instance *instance, const char *call, rbk_error *error) {
    instance->failed = true;
    if (!*error->message)
        rbk_error_print(error, "its `%s` failed without saying why", call);
    error->status = RBK_ERROR_GAME;
    rbk_error_at(error, "game '%s', seed %" PRIu64 ", frame %d", instance->opened->api.name, instance->start.seed,
                 instance->frame);
    return RBK_ERROR_GAME;
}

/* Makes one of the game's calls, and returns from the enclosing function if it fails. */
#define TRY_GAME(instance, name, call)                                 \
    do {                                                               \
        error->message[0] = '\0';                                      \
        if (RBK_GAME_CALL(&(instance)->crash_context, call) != RBK_OK) \
            return blame(instance, name, error);                       \
    } while (0)

static rbk_status open_own_copy(rbk_instance *instance, rbk_error *error) {
    const rbk_opened_game *opened = instance->opened;
    rbk_game_info info = {0};
    instance->copy = &instance->own;
    RBK_TRY(rbk_data_open_sealed(opened->game.files, &instance->own.data, error));
    RBK_TRY(rbk_game_copy_open(&instance->own, &opened->given, opened->all_settings, &info, error));
    if (info.state.count != opened->info.state.count || rbk_seat_count(&info) != rbk_seat_count(&opened->info))
        return rbk_fail(error, RBK_ERROR_GAME, "a second `open` with the same settings gave other fields or seats");
    return RBK_OK;
}

static rbk_status start_game(rbk_instance *instance, rbk_error *error) {
    instance->copy = &instance->opened->own;
    if (instance->copy->library)
        RBK_TRY(open_own_copy(instance, error));

    const rbk_instance_api *calls = instance->calls = instance->copy->api.instances;
    if (calls && calls->create)
        return RBK_GAME_CALL(&instance->crash_context, calls->create(instance->copy->rules, &instance->self, error));
    instance->self = instance->copy->rules;
    return RBK_OK;
}

static rbk_status create(rbk_instance *instance, rbk_error *error) {
    const rbk_opened_game *opened = instance->opened;
    int32_t seats = rbk_seat_count(&opened->info);
    instance->crash_context = (rbk_crash_context){.game = opened->api.name, .frame = &instance->frame};
    instance->state_size = (size_t)opened->info.state.count * sizeof(int32_t);
    instance->state = RBK_NEW(&instance->arena, int32_t, opened->info.state.count);
    instance->inputs = RBK_NEW(&instance->arena, rbk_input, seats);
    instance->unwanted_events.capacity = rbk_event_capacity(&opened->info);
    instance->unwanted_events.items = RBK_NEW(&instance->arena, rbk_event, instance->unwanted_events.capacity);
    RBK_TRY(rbk_arena_check(&instance->arena, error));

    instance->crash_context.seed = instance->start.seed;
    rbk_fail(error, RBK_ERROR_GAME, "it could not be started, and did not say why");
    rbk_status status = start_game(instance, error);
    if (status != RBK_OK) {
        error->status = status;
        rbk_error_at(error, "game '%s'", opened->api.name);
    }
    return status;
}

void rbk_instances_destroy(rbk_instance *first) {
    while (first) {
        rbk_instance *instance = first;
        const rbk_instance_api *calls = instance->calls;
        first = instance->next;
        instance->crash_context.frame = NULL;
        if (calls && calls->destroy && (instance->self || !calls->create))
            RBK_GAME_DO(&instance->crash_context, calls->destroy(instance->self));
        rbk_game_copy_close(&instance->own);
        rbk_buffer_free(&instance->saved);
        rbk_buffer_free(&instance->log.rows);
        rbk_arena_free(&instance->arena);
        free(instance);
    }
}

static rbk_status check_cpu_levels(const rbk_game *game, const int32_t levels[RBK_SIDES], rbk_error *error) {
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (levels[side] != 0)
            RBK_TRY(rbk_cpu_check_level(game, levels[side], error));
    if (levels[0] != 0 && levels[1] != 0 && !game->info->cpu->both_sides)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the own AI of '%s' can't play both sides at once; give `cpu` another opponent",
                        game->api->name);
    return RBK_OK;
}

/* NULL if none is free. */
static rbk_instance *take_free(rbk_opened_game *opened) {
    rbk_mutex_lock(opened->pool_mutex);
    rbk_instance *instance = opened->free_instances;
    if (instance) {
        opened->free_instances = instance->next;
        instance->next = NULL;
    }
    rbk_mutex_unlock(opened->pool_mutex);
    return instance;
}

static bool has_log(const rbk_instance *instance) {
    return instance->log.frames > 1;
}

/* The first session matters most: played again, it shows whatever a reset leaves behind. */
static void begin_log_if_due(rbk_instance *instance) {
    if (!instance->calls || has_log(instance) || instance->next_log_wait-- > 0)
        return;
    instance->next_log_wait = 0;
    instance->logging = true;
    rbk_buffer_cut(&instance->log.rows, 0);
    instance->log = (rbk_session_log){instance->start, instance->log.rows, 0};
    rbk_session_log_add(&instance->log, &instance->opened->game, instance, &(rbk_events){0});
}

rbk_status rbk_instance_check(rbk_instance *instance, rbk_error *error) {
    if (!has_log(instance))
        return RBK_OK;
    rbk_instance_start own_start = instance->start;
    instance->start = instance->log.start;
    rbk_status status = rbk_instance_reset(instance, error);
    if (status == RBK_OK)
        status =
            rbk_session_log_check(&instance->log, &instance->opened->game, instance, &instance->unwanted_events, error);

    instance->start = own_start;
    instance->log.frames = 0;
    instance->next_log_wait = LOG_PERIOD - 1;
    instance->failed |= status != RBK_OK;
    return status;
}

rbk_status rbk_instance_open(const rbk_game *game, const rbk_instance_start *start, rbk_instance **borrowed,
                             rbk_error *error) {
    rbk_opened_game *opened = (rbk_opened_game *)game;
    RBK_TRY(rbk_game_need_playable(game, error));
    RBK_TRY(check_cpu_levels(game, start->cpu_levels, error));
    rbk_instance *used = take_free(opened), *instance = used ? used : calloc(1, sizeof *instance);
    if (!instance)
        return rbk_fail_memory(error);

    opened->users++;
    instance->opened = opened;
    instance->start = *start;
    rbk_status status = used ? RBK_OK : create(instance, error);
    if (status == RBK_OK)
        status = rbk_instance_reset(instance, error);
    if (status != RBK_OK) {
        instance->failed = true;
        rbk_instance_close(instance);
        return status;
    }

    begin_log_if_due(instance);
    *borrowed = instance;
    return RBK_OK;
}

void rbk_instance_close(rbk_instance *instance) {
    if (!instance)
        return;
    rbk_opened_game *opened = instance->opened;
    if (instance->failed) {
        rbk_instances_destroy(instance);
    } else {
        rbk_mutex_lock(opened->pool_mutex);
        instance->next = opened->free_instances;
        opened->free_instances = instance;
        rbk_mutex_unlock(opened->pool_mutex);
    }
    rbk_game_close(&opened->game);
}

static rbk_status read_fields(rbk_instance *instance, rbk_error *error) {
    memset(instance->state, 0, instance->state_size);
    TRY_GAME(instance, "read", instance->calls->read(instance->self, instance->state, error));
    return RBK_OK;
}

rbk_status rbk_instance_reset(rbk_instance *instance, rbk_error *error) {
    const rbk_game *game = &instance->opened->game;
    instance->frame = 0;
    instance->logging = false;
    instance->crash_context.seed = instance->start.seed;
    memset(instance->inputs, 0, (size_t)rbk_seat_count(game->info) * sizeof *instance->inputs);
    if (!instance->calls)
        return rbk_game_start(game, instance->start.seed, instance->state, error);
    TRY_GAME(instance, "reset", instance->calls->reset(instance->self, &instance->start, error));
    return read_fields(instance, error);
}

static bool is_cpu_seat(const rbk_instance *instance, int32_t seat) {
    return instance->start.cpu_levels[rbk_seat_side(&instance->opened->info, seat)] > 0;
}

rbk_status rbk_instance_step(rbk_instance *instance, const rbk_input *inputs, rbk_events *events, rbk_error *error) {
    const rbk_game *game = &instance->opened->game;
    int32_t seats = rbk_seat_count(game->info);
    instance->frame++;
    instance->unwanted_events.count = 0;
    events = events ? events : &instance->unwanted_events;
    for (int32_t seat = 0; seat < seats; seat++)
        instance->inputs[seat] = is_cpu_seat(instance, seat) ? 0 : inputs[seat];
    if (!instance->calls) {
        game->api->step(game->rules, instance->state, instance->inputs, events);
        return RBK_OK;
    }

    int32_t earlier_events = events->count;
    TRY_GAME(instance, "step", instance->calls->step(instance->self, instance->inputs, events, error));
    rbk_input buttons = (rbk_input)((1U << game->info->buttons.count) - 1);
    for (int32_t seat = 0; seat < seats; seat++)
        instance->inputs[seat] = is_cpu_seat(instance, seat) ? instance->inputs[seat] & buttons : inputs[seat];
    RBK_TRY(read_fields(instance, error));
    if (instance->logging)
        rbk_session_log_add(&instance->log, game, instance,
                            &(rbk_events){events->items + earlier_events, events->count - earlier_events, 0});
    return RBK_OK;
}

int32_t rbk_instance_frame(const rbk_instance *instance) {
    return instance->frame;
}

const int32_t *rbk_instance_state(const rbk_instance *instance) {
    return instance->state;
}

const rbk_input *rbk_instance_inputs(const rbk_instance *instance) {
    return instance->inputs;
}

bool rbk_instance_can_save(const rbk_instance *instance) {
    return rbk_game_can_save(&instance->opened->game);
}

static rbk_status need_save(const rbk_instance *instance, rbk_error *error) {
    if (rbk_instance_can_save(instance))
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' has no `save` and `load`, so it can only start from frame 0",
                    instance->opened->api.name);
}

rbk_status rbk_instance_save(rbk_instance *instance, rbk_buffer *saved, rbk_error *error) {
    RBK_TRY(need_save(instance, error));
    if (!instance->calls) {
        rbk_buffer_add(saved, instance->state, instance->state_size);
        return rbk_buffer_check(saved, error);
    }

    /* The game gets an empty buffer, so it may go by its size. */
    rbk_buffer_cut(&instance->saved, 0);
    TRY_GAME(instance, "save", instance->calls->save(instance->self, &instance->saved, error));
    RBK_TRY(rbk_buffer_check(&instance->saved, error));
    rbk_buffer_add(saved, instance->saved.data, instance->saved.size);
    return rbk_buffer_check(saved, error);
}

static rbk_status load_array(rbk_instance *instance, rbk_bytes saved, rbk_error *error) {
    const rbk_game *game = &instance->opened->game;
    if (saved.size != instance->state_size)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the state was not saved by '%s'", game->api->name);
    memcpy(instance->state, saved.data, saved.size);
    return rbk_game_check_state(game, instance->frame, instance->state, error);
}

rbk_status rbk_instance_load(rbk_instance *instance, int32_t frame, rbk_bytes saved, rbk_error *error) {
    RBK_TRY(need_save(instance, error));
    instance->frame = frame;
    instance->logging = false;
    if (!instance->calls)
        return load_array(instance, saved, error);

    /* A copy, so that the bytes are aligned for any struct. */
    rbk_buffer_cut(&instance->saved, 0);
    rbk_buffer_add(&instance->saved, saved.data, saved.size);
    RBK_TRY(rbk_buffer_check(&instance->saved, error));
    TRY_GAME(instance, "load", instance->calls->load(instance->self, rbk_buffer_bytes(&instance->saved), error));
    return read_fields(instance, error);
}

rbk_status rbk_instance_draw(rbk_instance *instance, rbk_drawing *drawing, rbk_error *error) {
    const rbk_game_copy *copy = instance->copy;
    if (!copy->api.draw)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' has no `draw`", copy->api.name);
    void *self = instance->calls ? instance->self : NULL;
    TRY_GAME(instance, "draw", copy->api.draw(copy->rules, self, instance->state, drawing, error));
    return RBK_OK;
}
