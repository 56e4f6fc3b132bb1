/* The example NES game, on the real Nestopia core. It plays few frames a second, so these tests play few. */
#pragma once

#include "support.h"

#define SPAR_FOLDER SOURCE_ROOT "/docs/examples/nes_game"
#define SPAR_PROFILE SPAR_FOLDER "/spar.retro"
#define WITH_ROM " --set 'rom=" SPAR_ROM "'"
#define IN_SPAR " --game '" SPAR_PROFILE "'" WITH_ROM
