/* A scripted player of either revision of fencing.c. It walks into reach, attacks, parries, and answers a parried
 * attack with a thrust. Its options are percentages: of threats that it parries, of frames in reach on which it
 * attacks, and of attacks that are lunges. */
#include <runback/agent.h>

#include <stdlib.h>
#include <string.h>

enum { REACTION = 5, REACTION_SPREAD = 4, RIPOSTE_FRAMES = 6 };

typedef struct style {
    const rbk_game_info *info;
    int32_t parry, attack, lunge;
    int32_t gap_field, busy_field;
} style;

typedef struct fencer {
    const style *style;
    rbk_random random;
    int32_t frame, parries_from, ripostes_until; /* frames; 0 for never */
    float gap;
    bool is_busy, will_lunge;
} fencer;

static rbk_status open_fencer(void *user, const rbk_agent_config *config, void **shared, rbk_error *error) {
    (void)user;
    style *self = *shared = calloc(1, sizeof *self);
    if (!self)
        return rbk_fail_memory(error);

    *self = (style){.info = config->game->info, .parry = 70, .attack = 10, .lunge = 30};
    RBK_TRY(rbk_option_number(config->options, "parry", 0, 100, &self->parry, error));
    RBK_TRY(rbk_option_number(config->options, "attack", 0, 100, &self->attack, error));
    RBK_TRY(rbk_option_number(config->options, "lunge", 0, 100, &self->lunge, error));
    RBK_TRY(rbk_fields_pick(self->info->observation, "gap", &self->gap_field, error));
    return rbk_fields_pick(self->info->observation, "busy", &self->busy_field, error);
}

static rbk_status create(void *shared, const rbk_agent_start *start, void **created, rbk_error *error) {
    fencer *self = *created = calloc(1, sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    *self = (fencer){.style = shared, .random = start->random};
    return RBK_OK;
}

static rbk_status observe(void *agent, const rbk_view *view, rbk_error *error) {
    (void)error;
    fencer *self = agent;
    self->frame = view->frame;
    self->is_busy = view->observation[self->style->busy_field];
    memcpy(&self->gap, &view->observation[self->style->gap_field], sizeof self->gap);
    return RBK_OK;
}

/* A button's name, or NULL. */
static const char *choose(fencer *self) {
    if (self->is_busy)
        return NULL;
    if (self->parries_from)
        return self->frame >= self->parries_from ? "parry" : NULL;
    if (self->frame < self->ripostes_until)
        return self->gap > 1.5F ? "lunge" : "thrust";
    if (self->gap > (self->will_lunge ? 2.25F : 1.375F))
        return "advance";
    if (!rbk_random_percent(&self->random, self->style->attack))
        return NULL;
    if (self->gap <= 1.0F)
        return "cut";
    return self->will_lunge ? "lunge" : "thrust";
}

static rbk_status act(void *agent, int32_t seat, rbk_input *input, rbk_error *error) {
    (void)seat, (void)error;
    fencer *self = agent;
    const char *button = choose(self);
    *input = button ? 1 << rbk_names_find(self->style->info->buttons, button) : 0;
    return RBK_OK;
}

static rbk_status notice(void *agent, const rbk_notice *news, rbk_error *error) {
    (void)error;
    fencer *self = agent;
    if (news->kind == RBK_NOTICE_THREAT && rbk_random_percent(&self->random, self->style->parry))
        self->parries_from = news->event.frame + REACTION + rbk_random_below(&self->random, REACTION_SPREAD);
    if (news->kind == RBK_NOTICE_RESULT) {
        self->parries_from = 0;
        self->ripostes_until = news->event.result == RBK_RESULT_BLOCKED ? news->event.frame + RIPOSTE_FRAMES : 0;
    }
    if (news->kind == RBK_NOTICE_OWN_ACTION)
        self->will_lunge = rbk_random_percent(&self->random, self->style->lunge);
    return RBK_OK;
}

const rbk_agent_api *rbk_agent_plugin(void) {
    static const rbk_agent_api table = {.size = sizeof table,
                                        .version = RBK_AGENT_VERSION,
                                        .name = "fencer",
                                        .options = "parry attack lunge",
                                        .open = open_fencer,
                                        .close = free,
                                        .create = create,
                                        .destroy = free,
                                        .observe = observe,
                                        .act = act,
                                        .notice = notice};
    return &table;
}
