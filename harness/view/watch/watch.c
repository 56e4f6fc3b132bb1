/* The loop of `watch`. */
#include "platform/clock.h"
#include "platform/signals.h"
#include "view/watch/viewer.h"

#include <stdio.h>
#include <string.h>

const bool window_is_built = true;

static rbk_status show(viewer *self, const watch_config *config, rbk_error *error) {
    RBK_TRY(canvas_open(config->png ? NULL : "Runback", &self->surface, error));
    if (config->png) {
        while (viewer_is_catching_up(self) && !rbk_interrupted())
            viewer_update_pictures(self, LONGEST_WAIT);
        viewer_draw(self, false);
        return canvas_save_png(self->surface, config->png, error);
    }
    self->audio = config->mute ? NULL : audio_open();
    while (!self->closed && !rbk_interrupted()) {
        viewer_update(self, rbk_clock_nanoseconds());
        viewer_draw(self, true);
        canvas_show(self->surface);
    }
    return RBK_OK;
}

static void note_findings(const viewer *self, watch_result *result) {
    memcpy(result->comparison, self->mark.words, sizeof result->comparison);
    for (int32_t i = 0; i < self->pane_count; i++) {
        const rbk_ending *ending = &self->panes[i].playback.ending;
        if (!ending->complete && *ending->fault)
            memcpy(result->faults[result->fault_count++], ending->fault, sizeof ending->fault);
        const char *missing = pane_missing_picture(&self->panes[i]);
        snprintf(result->missing_pictures[i], sizeof result->missing_pictures[i], "%s", missing ? missing : "");
    }
}

rbk_status watch_run(const watch_config *config, watch_result *result, rbk_error *error) {
    viewer self;
    rbk_status status = viewer_open(&self, config, error);
    if (status == RBK_OK)
        status = show(&self, config, error);
    note_findings(&self, result);
    viewer_close(&self);
    return status;
}
