/* Finds the files in a --data folder that look meant for it but can never be loaded. */
#pragma once

#include <runback/words.h>

typedef struct data_folder_survey {
    int32_t loadable;   /* files of the built-in kinds that are where they belong */
    rbk_names warnings; /* of the first stray file in each folder */
} data_folder_survey;

/* A file whose name is within one of the `arguments` is taken to be read by its path. */
data_folder_survey data_folder_check(const char *folder, rbk_names arguments, rbk_arena *arena);
