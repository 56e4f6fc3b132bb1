/* Plays a recording's inputs on two instances side by side. If the game can save, the second is reset every so often
 * and loads the first's state, so whatever a save leaves out shows. */
#pragma once

#include "tools/verify/sync.h"

/* `inputs` has a row for each frame. The first difference goes into `fault`. */
rbk_status sync_instances(const loaded_recording *recording, const rbk_input *inputs, int32_t frames, rbk_arena *arena,
                          sync_fault *fault, rbk_error *error);
