/* Finding the recording that one path stands for. */
#pragma once

#include "platform/stream.h"

/* Opens a file, a member of a zip, or a zip's only recording. Of a zip with several, the error lists them. */
rbk_status rbk_recording_open_stream(rbk_stream *stream, const char *path, rbk_error *error);
