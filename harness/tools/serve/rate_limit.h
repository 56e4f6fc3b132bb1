/* A limit on how often something may happen, which allows for bursts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct rate {
    int32_t burst, per_second;
} rate;

/* Start from zeroes. */
typedef struct rate_limit {
    int64_t rested_at; /* when a whole burst will be allowed again, in nanoseconds */
} rate_limit;

static inline bool rate_limit_take(rate_limit *limit, rate allowed, int64_t now) {
    int64_t cost = 1000000000 / allowed.per_second;
    int64_t rested_at = (limit->rested_at > now ? limit->rested_at : now) + cost;
    if (rested_at - now > allowed.burst * cost)
        return false;
    limit->rested_at = rested_at;
    return true;
}
