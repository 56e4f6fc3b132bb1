/* The fixtures that are compiled in. fixtures/embed.py writes the table. */
#pragma once

#include <runback/data.h>

/* Named by their paths below fixtures/. */
extern const rbk_files rbk_fixtures;

/* Has a recording embed bytes that came from no data file. Sealed data gives back what it holds under that name. */
rbk_status rbk_data_embed(rbk_data *data, rbk_file offered, rbk_file *file, rbk_error *error);

/* Whether this process has read any fixture from a data folder. */
bool rbk_data_folder_was_read(void);
