/* The results of `play` and `watch` as JSON. Nothing else in the view uses Jansson. */
#pragma once

#include "reports/results.h"
#include "run/summary.h"
#include "view/view.h"

/* How well its AI predicted. Free it. */
summary played_fight_summary(const played_fight *played);

void play_result_json(const play_result *result, json_t *results);
void watch_result_json(const watch_result *result, json_t *results);
