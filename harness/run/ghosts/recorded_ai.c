#include "run/ghosts/recorded_ai.h"

#include "import/table.h"

#include <string.h>

typedef enum label_match { NO_MATCH, MATCHES_AGENT, MATCHES_LABEL } label_match;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Two salts of one AI are one AI, and the release is named apart. */
static const char *without_salt_and_release(const char *agent, rbk_arena *arena) {
    size_t name_size = strcspn(agent, ":");
    const char *kept = rbk_arena_copy(arena, agent, name_size), *separator = ":";
    for (const char *rest = agent + name_size; *rest;) {
        const char *item = rest + 1;
        size_t size = strcspn(item, ",");
        if (!starts_with(item, "salt=") && !starts_with(item, "release=")) {
            kept = rbk_arena_print(arena, "%s%s%.*s", kept, separator, (int)size, item);
            separator = ",";
        }
        rest = item + size;
    }
    return kept;
}

static const char *copy_text(const char *text, rbk_arena *arena) {
    return text ? rbk_arena_print(arena, "%s", text) : NULL;
}

recorded_ai recorded_ai_of(const rbk_header *header, int32_t side, rbk_arena *arena) {
    const rbk_side *recorded = &header->sides[side];
    const char *tag = rbk_option_text(header->tags, "ai");
    recorded_ai ai = {.agent = copy_text(recorded->agent, arena),
                      .release = copy_text(recorded->release, arena),
                      .is_tagged = tag && *tag,
                      .has_memory = recorded->memory.size > 0};
    if (ai.is_tagged)
        ai.label = copy_text(tag, arena);
    else if (!ai.agent)
        ai.label = "person";
    else if (!ai.release)
        ai.label = without_salt_and_release(ai.agent, arena);
    else
        ai.label = rbk_arena_print(arena, "%s@%s", without_salt_and_release(ai.agent, arena), ai.release);
    return ai;
}

/* Whether the text is the agent and then its release, however the two are joined. */
static bool names_release(const char *text, const char *agent, const char *release) {
    if (!release || !starts_with(text, agent))
        return false;
    const char *rest = text + strlen(agent);
    size_t joint = strspn(rest, "@ :,/-(");
    if (joint == 0)
        return false;
    rest += joint;
    if (starts_with(rest, "release"))
        rest += strlen("release") + strspn(rest + strlen("release"), "= ");
    return starts_with(rest, release) && rest[strlen(release) + strspn(rest + strlen(release), ")")] == '\0';
}

static label_match match_label(const recorded_ai *ai, const char *text, rbk_arena *arena) {
    if (rbk_word_is(text, ai->label))
        return MATCHES_LABEL;
    if (ai->is_tagged || !ai->agent)
        return NO_MATCH;
    const char *plain = without_salt_and_release(ai->agent, arena);
    if (names_release(text, plain, ai->release) || names_release(text, ai->agent, ai->release))
        return MATCHES_LABEL;
    return rbk_word_is(text, plain) || rbk_word_is(text, ai->agent) ? MATCHES_AGENT : NO_MATCH;
}

typedef struct resolving {
    recorded_ai *ais;
    int32_t count;
    label_match *matches; /* for each AI: how well the flag that gave its spec named it */
    const rbk_catalog *catalog;
    const rbk_game *game;
    rbk_arena *arena;
} resolving;

static bool names_any(const resolving *self, const char *label) {
    for (int32_t i = 0; i < self->count; i++)
        if (match_label(&self->ais[i], label, self->arena) != NO_MATCH)
            return true;
    return false;
}

static rbk_status fail_unknown_label(const resolving *self, const char *given, rbk_error *error) {
    rbk_dictionary labels = {0};
    for (int32_t i = 0; i < self->count; i++)
        rbk_dictionary_add(&labels, self->ais[i].label, self->arena);
    rbk_names names = rbk_dictionary_names(&labels);
    const char *list = "";
    for (int32_t i = 0; i < names.count; i++)
        list = rbk_arena_print(self->arena, "%s%s'%s'", list, i > 0 ? ", " : "", names.items[i]);
    rbk_dictionary_free(&labels);
    /* Not a usage error, which `replay` would take for a mode that doesn't suit. */
    return rbk_fail(error, RBK_ERROR_FORMAT, "--recorded-ai %s: %s; the recordings' labels are %s", given,
                    strchr(given, '=') ? "no recording has this label" : "write it as LABEL=AGENT", list);
}

/* A label and an agent may both hold '=', so the label is the longest start that names a recording. */
static const char *find_label(const resolving *self, const char *given) {
    for (size_t size = strlen(given); size > 0; size--) {
        const char *label = given[size] == '=' ? rbk_arena_copy(self->arena, given, size) : NULL;
        if (label && names_any(self, label))
            return label;
    }
    return NULL;
}

static rbk_status open_to_play(const resolving *self, const char *text, const recorded_ai *untrusted,
                               rbk_agent_spec *spec, rbk_error *error) {
    RBK_TRY(rbk_agent_spec_parse(self->catalog, text, self->arena, spec, error));
    if (untrusted && !(rbk_agent_spec_is_safe(spec) && rbk_agent_spec_pin(spec, untrusted->release, self->arena)))
        return rbk_fail(error, RBK_ERROR_USAGE, "it can't be run as it was recorded");
    rbk_agent *agent = NULL;
    RBK_TRY(rbk_agent_spec_open(spec, self->game, &agent, error));
    bool acts = agent->api.act != NULL;
    rbk_agent_close(agent);
    return acts ? RBK_OK : rbk_fail(error, RBK_ERROR_USAGE, "it only predicts, so it can't play a ghost");
}

static rbk_status apply_given(resolving *self, const char *given, rbk_error *error) {
    const char *label = find_label(self, given);
    if (!label)
        return fail_unknown_label(self, given, error);
    rbk_agent_spec *spec = RBK_NEW(self->arena, rbk_agent_spec, 1);
    if (!spec)
        return rbk_fail_memory(error);
    if (open_to_play(self, given + strlen(label) + 1, NULL, spec, error) != RBK_OK) {
        error->status = RBK_ERROR_FORMAT;
        return rbk_error_at(error, "--recorded-ai %s", label);
    }

    for (int32_t i = 0; i < self->count; i++) {
        label_match match = match_label(&self->ais[i], label, self->arena);
        if (match != NO_MATCH && match >= self->matches[i]) {
            self->ais[i].spec = spec;
            self->matches[i] = match;
        }
    }
    return RBK_OK;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool is_of_kind(const char *agent, const char *kind) {
    return agent && strcspn(agent, ":") == strlen(kind) && starts_with(agent, kind);
}

static const rbk_agent_spec *spec_from_recording(const resolving *self, int32_t index) {
    const recorded_ai *ai = &self->ais[index];
    bool repeats_another = ai->is_tagged && is_of_kind(ai->agent, "script"); /* its moves, not its mind */
    if (!ai->agent || repeats_another)
        return NULL;
    for (int32_t i = 0; i < index; i++) {
        const recorded_ai *other = &self->ais[i];
        if (self->matches[i] == NO_MATCH && other->is_tagged == ai->is_tagged && same_text(other->agent, ai->agent) &&
            same_text(other->release, ai->release))
            return other->spec;
    }
    rbk_agent_spec *spec = RBK_NEW(self->arena, rbk_agent_spec, 1);
    return spec && open_to_play(self, ai->agent, ai, spec, &(rbk_error){0}) == RBK_OK ? spec : NULL;
}

rbk_status recorded_ais_resolve(recorded_ai *ais, int32_t count, rbk_names given, const rbk_catalog *catalog,
                                const rbk_game *game, rbk_arena *arena, rbk_error *error) {
    resolving self = {ais, count, RBK_NEW(arena, label_match, count), catalog, game, arena};
    RBK_TRY(rbk_arena_check(arena, error));
    for (int32_t i = 0; i < given.count; i++)
        RBK_TRY(apply_given(&self, given.items[i], error));

    for (int32_t i = 0; i < count; i++) {
        if (self.matches[i] == NO_MATCH)
            ais[i].spec = spec_from_recording(&self, i);
        if (!ais[i].spec || !is_of_kind(ais[i].agent, ais[i].spec->kind->name)) /* it couldn't read that memory */
            ais[i].has_memory = false;
    }
    return rbk_arena_check(arena, error);
}
