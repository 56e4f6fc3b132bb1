/* Pipes that no other child inherits. macOS can't make one close-on-exec in one step, so forks wait meanwhile. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* After a failure errno says why. */
bool rbk_pipe_make(int ends[2]);
/* As fork. The child must go on to exec. */
pid_t rbk_fork(void);
