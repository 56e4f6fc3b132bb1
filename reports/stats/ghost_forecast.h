/* Turns an AI's matches against ghosts into what it would do against their players, with 95% intervals. */
#pragma once

#include "reports/stats/ghost_errors.h"
#include "reports/stats/tally.h"

/* One AI's matches against one player's ghost. Different players' samples count as independent, so give each ghost
 * seeds of its own. */
typedef struct ghost_sample {
    int32_t player;              /* as the check numbers them; any other number is a player who wasn't checked */
    const match_result *matches; /* seed by seed */
    int32_t seeds;               /* at least 1 */
    int32_t matches_per_seed;
} ghost_sample;

typedef struct ghost_forecast {
    estimate win_rate, balance;
} ghost_forecast;

/* For one player; or the mean over several, who count equally. With none, it has no data. */
ghost_forecast ghost_forecast_of(const ghost_errors *errors, const ghost_sample *samples, int32_t count);

/* The first AI's figures minus the second's. The two lists have the same players, seeds and lengths. */
ghost_forecast ghost_forecast_difference(const ghost_errors *errors, const ghost_sample *first,
                                         const ghost_sample *second, int32_t count);

/* What happened against the ghosts themselves. The interval is over players; or over seeds, if there is one player. */
ghost_forecast ghost_forecast_uncorrected(const ghost_sample *samples, int32_t count);
