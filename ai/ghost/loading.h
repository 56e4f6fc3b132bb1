/* Makes the model that `ghost:PATH` names: from a `.ghost` file, or fitted on recordings. */
#pragma once

#include "ghost/model.h"

/* Free the model whatever this returns. */
rbk_status ghost_load(const rbk_agent_config *config, int32_t least_delay, ghost_model **model, rbk_error *error);
