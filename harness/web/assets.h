/* The files that pages are made of, which are compiled into the program. */
#pragma once

#include <runback/data.h>

/* Empty in a build without the web toolchain. */
extern const rbk_files web_assets;

/* Fails, saying what is missing, in such a build. */
rbk_status web_check_built(rbk_error *error);

/* By its name without a folder, such as "module.js". It must exist. A NUL follows its bytes. */
rbk_bytes web_asset(const char *name);
