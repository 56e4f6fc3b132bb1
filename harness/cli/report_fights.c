/* Chooses how a report shows its fights, by what this build has. */
#include "cli/cli.h"

#include "platform/files.h"
#include "reports/fights.h"
#include "view/view.h"
#include "web/assets.h"

static rbk_status draw(void *user, const shown_fight *fight, const char *png, rbk_error *error) {
    const invocation *call = user;
    const shown_recording *first = &fight->recordings[0], *last = &fight->recordings[fight->count - 1];
    const char *paths[] = {first->path, last->path};
    watch_config config = {.paths = {paths, fight->count},
                           .frames = {first->frame, last->frame},
                           .seat = RBK_NOBODY,
                           .png = png,
                           .offered = call->offered};
    return watch_run(&config, &(watch_result){0}, error);
}

/* With its slash. */
static const char *folder_of(invocation *call, const char *path) {
    return TEXT_OF(call, "%.*s", (int)(rbk_path_name(path) - path), path);
}

rbk_status report_include_fights(invocation *call, document *doc, const char *folder, rbk_error *error) {
    fight_options options = {.other_folder =
                                 call->command == &report_command ? folder_of(call, call->words.items[0]) : NULL,
                             .has_viewer = web_check_built(&(rbk_error){0}) == RBK_OK,
                             .draw = window_is_built ? draw : NULL,
                             .user = call};
    RBK_TRY(document_include_fights(doc, &options, folder, error));

    const char *said = "";
    for (const block *at = doc->first; at; at = at->next) {
        if (!at->fight.is_missing || rbk_word_is(at->fight.note, said))
            continue;
        said = at->fight.note;
        warn(said);
    }
    return RBK_OK;
}
