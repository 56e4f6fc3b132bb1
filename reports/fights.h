/* Puts a report's fights into its page: in the viewer if this build has it, or else as pictures. */
#pragma once

#include "reports/document.h"

typedef struct fight_options {
    const char *other_folder; /* where recordings may have moved to, along with their results; or NULL */
    bool has_viewer;
    /* Without the viewer, this saves a frame as a PNG file. If it is NULL too, the page has only the commands. */
    rbk_status (*draw)(void *user, const shown_fight *fight, const char *png, rbk_error *error);
    void *user;
} fight_options;

/* A fight that can't be included doesn't fail it: the fight gets a note that says why. Pictures are also left in the
 * report's folder. */
rbk_status document_include_fights(document *doc, const fight_options *options, const char *folder, rbk_error *error);
