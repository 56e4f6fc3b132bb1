/* Shared libraries. */
#ifndef RUNBACK_PLATFORM_LIBRARY_H
#define RUNBACK_PLATFORM_LIBRARY_H

#include <runback/error.h>

/* Finds a function in a shared library, which stays loaded. The path is never looked up in the system's folders. */
typedef void rbk_function(void);
rbk_status rbk_library_function(const char *path, const char *name, rbk_function **function, rbk_error *error);

#endif
