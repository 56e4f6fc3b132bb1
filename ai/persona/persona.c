/* A persona behind the agent interface. */
#include "persona/persona.h"

#include "built_in_agents.h"
#include "memory_file.h"

#include <stdlib.h>

static rbk_status open_persona(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    persona_design *design = *shared = calloc(1, sizeof *design);
    if (!design)
        return rbk_fail_memory(error);
    design->info = config->game->info;
    design->facts = rbk_duel_facts_of(config->game);
    if (!design->facts)
        return rbk_fail(error, RBK_ERROR_USAGE, "personas are for the duel and the brawl, and can't play '%s'",
                        config->game->api->name);
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(config->data_folder, &data, error));
    rbk_status status = persona_design_read(design, data, config->path, error);
    rbk_data_close(data);
    return status;
}

static void close_persona(void *shared) {
    persona_design_free(shared);
    free(shared);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    const persona_design *design = shared;
    int32_t seat_count = design->info->seats[start->side];
    persona *self = *created = calloc(1, sizeof *self + (size_t)seat_count * sizeof *self->seats);
    if (!self)
        return rbk_fail_memory(error);
    *self = (persona){design,
                      design->facts->attacks[start->side],
                      design->facts->attacks[!start->side],
                      rbk_first_seat(design->info, start->side),
                      seat_count,
                      start->random};
    for (persona_seat *now = self->seats; now < self->seats + seat_count; now++) {
        now->threat = now->chosen = now->behaviour = now->script = RBK_NOBODY;
        now->attitude = design->attitude;
        for (int32_t i = 0; i < MAX_OPPORTUNITIES; i++)
            now->fascination[i] = FULL_FASCINATION;
    }
    return RBK_OK;
}

static rbk_status observe(void *agent, const rbk_view *view, rbk_error *error) {
    (void)error;
    persona *self = agent;
    persona_seat *now = &self->seats[view->seat - self->first_seat];
    memcpy(&now->seen, view->observation, sizeof now->seen);
    now->frame = view->frame;
    return RBK_OK;
}

static rbk_status act(void *agent, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)error;
    persona *self = agent;
    *input = persona_act(self, &self->seats[seat - self->first_seat]);
    return RBK_OK;
}

static void count_attack(const persona *self, persona_seat *now) {
    const persona_design *design = self->design;
    now->attacks++;
    now->intent = 0;
    if (now->striking)
        now->place = (now->place + 1) % design->patterns[now->pattern].count;
    if (++now->thrown == design->switch_period)
        persona_switch(self, now);
}

static void see_result(const persona *self, persona_seat *now, const rbk_event *event) {
    const rbk_duel_attack *attack = &self->their_attacks[event->action];
    now->threat = RBK_NOBODY;
    now->slips = false;
    if (event->result == RBK_RESULT_HIT)
        now->hurt_at = now->frame;
    now->last_heights[event->category] = attack->height;
    if (event->result == RBK_RESULT_BLOCKED || event->result == RBK_RESULT_MISSED)
        now->opening_ends = event->frame + attack->active + attack->recovery;
}

static rbk_status notice(void *agent, const rbk_notice *told, rbk_error *error) {
    (void)error;
    persona *self = agent;
    persona_seat *now = &self->seats[told->seat - self->first_seat];
    if (told->kind == RBK_NOTICE_OWN_RESULT || told->kind == RBK_NOTICE_RESULT)
        now->heat = rbk_clamp(now->heat + now->attitude, 0, 100);
    switch (told->kind) {
    case RBK_NOTICE_OWN_ACTION: count_attack(self, now); break;
    case RBK_NOTICE_OWN_RESULT:
        now->foiled = told->event.result == RBK_RESULT_HIT ? 0 : now->foiled + 1;
        if (told->event.result == RBK_RESULT_BLOCKED || told->event.result == RBK_RESULT_HIT)
            now->blocked = told->event.result == RBK_RESULT_BLOCKED ? now->blocked + 1 : 0;
        break;
    case RBK_NOTICE_THREAT:
        now->threat = told->event.category;
        now->nerve = rbk_random_below(&self->random, 100);
        now->guess = rbk_random_below(&self->random, 2);
        now->slips = rbk_random_percent(&self->random, self->design->fumble);
        break;
    case RBK_NOTICE_RESULT: see_result(self, now, &told->event); break;
    case RBK_NOTICE_ROUND_END: now->chosen = now->script = RBK_NOBODY; break;
    default: break;
    }
    return RBK_OK;
}

static size_t plain_size(const persona *self) {
    return offsetof(persona, seats) - offsetof(persona, random) + (size_t)self->seat_count * sizeof *self->seats;
}

static rbk_status save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    return plain_save((const char *)agent + offsetof(persona, random), plain_size(agent), kind, out, error);
}

static rbk_status load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    return plain_load((char *)agent + offsetof(persona, random), plain_size(agent), kind, bytes, error);
}

static rbk_status explain(const void *agent, int32_t seat, rbk_thoughts *thoughts, rbk_error *error) {
    (void)error;
    const persona *self = agent;
    const persona_design *design = self->design;
    const persona_seat *now = &self->seats[seat - self->first_seat];
    bool running = now->behaviour != RBK_NOBODY;
    rbk_thought *choice = rbk_think(
        thoughts, "Fascination", "%s",
        now->chosen == RBK_NOBODY ? "" : design->behaviours[design->opportunities[now->chosen].behaviour].name);
    if (now->chosen != RBK_NOBODY)
        choice->percent = now->fascination[now->chosen] / RBK_DUEL_RATE;
    rbk_think(thoughts, "Heat", "%s", now->attitude > 0 ? "warming" : "cooling")->percent = now->heat;
    rbk_think(thoughts, "Behaviour", "%s", running ? design->behaviours[now->behaviour].name : "");
    rbk_think(thoughts, "Rule", "%s", running ? design->behaviours[now->behaviour].rules[now->rule].text : "");
    if (design->pattern_count > 0)
        rbk_think(thoughts, "Pattern", "number %d, step %d of %d", now->pattern + 1, now->place + 1,
                  design->patterns[now->pattern].count);
    return RBK_OK;
}

static int32_t delay(const void *shared) {
    return ((const persona_design *)shared)->delay;
}

static int32_t pattern_changes(const void *agent) {
    return ((const persona *)agent)->seats[0].switches;
}

static const rbk_agent_traits traits = {
    .size = sizeof(rbk_agent_traits),
    .safe_options = "",
    .path_fixtures = {"personas", ".persona"},
};

const rbk_agent_api persona_agent = {
    .size = sizeof(rbk_agent_api),
    .version = RBK_AGENT_WITH_TRAITS,
    .user = (void *)&traits,
    .name = "persona",
    .release = "1",
    .takes_path = true,
    .open = open_persona,
    .close = close_persona,
    .create = create,
    .destroy = free,
    .observe = observe,
    .act = act,
    .notice = notice,
    .save = save,
    .load = load,
    .explain = explain,
    .delay = delay,
    .pattern_changes = pattern_changes,
};
