/* An agent spec says which agent to open, and how. It is parsed once, and opened on each worker thread. */
#pragma once

#include <runback/session.h>

/* Where the agent's code comes from. */
typedef enum rbk_agent_source { RBK_SOURCE_CATALOG, RBK_SOURCE_LIBRARY, RBK_SOURCE_COMMAND } rbk_agent_source;

typedef struct rbk_agent_spec {
    const char *text; /* as typed, for people and recordings; it is never parsed again */
    const rbk_agent_api *kind;
    rbk_agent_source source;
    const char *path; /* a file, a fixture's name, a library or a whole command; or NULL */
    rbk_options options;
    const char *data_folder; /* the catalogue's */
} rbk_agent_spec;

typedef struct rbk_agent_specs {
    const rbk_agent_spec *items;
    int32_t count;
} rbk_agent_specs;

/* `text` is NAME, NAME:key=value,... or NAME:PATH,key=value,... The spec lasts as long as the arena. */
rbk_status rbk_agent_spec_parse(const rbk_catalog *catalog, const char *text, rbk_arena *arena, rbk_agent_spec *spec,
                                rbk_error *error);
rbk_status rbk_agent_specs_parse(const rbk_catalog *catalog, rbk_names texts, rbk_arena *arena, rbk_agent_specs *specs,
                                 rbk_error *error);
/* The same, but the name of a kind's folder of fixtures, such as `personas`, stands for all of them. */
rbk_status rbk_opponent_specs_parse(const rbk_catalog *catalog, rbk_names texts, rbk_arena *arena,
                                    rbk_agent_specs *specs, rbk_error *error);
/* From parts, which it borrows and takes as they are, whatever they hold. `path` may be NULL. */
rbk_status rbk_agent_spec_make(const rbk_catalog *catalog, const char *name, const char *path, rbk_options options,
                               rbk_arena *arena, rbk_agent_spec *spec, rbk_error *error);

/* Whether it may be opened when a recording names it. A recording can come from anyone, so it must not get a program
 * run, a library loaded or a file read. */
bool rbk_agent_spec_is_safe(const rbk_agent_spec *spec);

/* Makes the spec name an earlier release of its kind. It is false, and changes nothing, if the kind can't play as that.
 * The release that it names already needs no change. */
bool rbk_agent_spec_pin(rbk_agent_spec *spec, const char *release, rbk_arena *arena);

/* The spec must outlive the agent. */
rbk_status rbk_agent_spec_open(const rbk_agent_spec *spec, const rbk_game *game, rbk_agent **agent, rbk_error *error);
