#include "platform/posix/fork.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t forking = PTHREAD_MUTEX_INITIALIZER; /* descriptors are the whole process's, so this is too */

bool rbk_pipe_make(int ends[2]) {
    pthread_mutex_lock(&forking);
    bool is_made = pipe(ends) == 0;
    for (int i = 0; is_made && i < 2; i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    pthread_mutex_unlock(&forking);
    return is_made;
}

pid_t rbk_fork(void) {
    pthread_mutex_lock(&forking);
    pid_t child = fork();
    if (child != 0)
        pthread_mutex_unlock(&forking);
    return child;
}
