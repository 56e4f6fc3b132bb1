/* Compares the events and fields of two frames, and puts events into words. */
#pragma once

#include <runback/session.h>

/* The first index at which they differ, or RBK_NOBODY. */
int32_t first_difference(const int32_t *a, const int32_t *b, int32_t count);

bool events_match(const rbk_frame *a, const rbk_frame *b);
void events_describe(const rbk_game_info *info, const rbk_frame *frame, rbk_buffer *text);
