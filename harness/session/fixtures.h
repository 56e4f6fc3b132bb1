/* The fixtures that are compiled in. fixtures/embed.py writes the table. */
#ifndef RUNBACK_SESSION_FIXTURES_H
#define RUNBACK_SESSION_FIXTURES_H

#include <runback/data.h>

/* Named by their paths below fixtures/. */
extern const rbk_files rbk_fixtures;

#endif
