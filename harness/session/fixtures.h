/* The fixtures that are compiled in. fixtures/embed.py writes the table. */
#pragma once

#include <runback/data.h>

/* Named by their paths below fixtures/. */
extern const rbk_files rbk_fixtures;
