/* Exact integers in a JSON string. One function both writes a thing and reads it back, so the two can't drift. */
#ifndef RUNBACK_CHECKS_LEDGER_H
#define RUNBACK_CHECKS_LEDGER_H

#include "checks/summary.h"

/* To write, start from zeroes and free `text`. To read, set `unread`. */
typedef struct ledger {
    rbk_buffer text;
    const char *unread;
    bool failed; /* a number was missing or out of range, and was read as the least allowed */
} ledger;

void ledger_bits(ledger *book, uint64_t *value);
/* Small enough that sums over all shards can't overflow. */
void ledger_sum(ledger *book, int64_t *value);
void ledger_number(ledger *book, int32_t *value, int32_t low, int32_t high);

/* These add what they read to what is there. */
void ledger_count(ledger *book, int64_t *count);
void ledger_tally(ledger *book, tally *sum);
/* Gauges' names are left to the caller. */
void ledger_summary(ledger *book, summary *row);

#endif
