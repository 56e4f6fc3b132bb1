/* Declares what posix/ names and wasi-libc hides. system.c defines those that a page reaches. */
#pragma once

#include <sys/types.h>

int flock(int descriptor, int operation);
int fchown(int descriptor, uid_t user, gid_t group);
int fchmod(int descriptor, mode_t mode);
char *mkdtemp(char *pattern);
