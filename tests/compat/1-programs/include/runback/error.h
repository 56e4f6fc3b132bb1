/* Statuses and errors. The library never prints or exits: a call that fails says where and why in an rbk_error. */
#ifndef RUNBACK_ERROR_H
#define RUNBACK_ERROR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define RBK_BEGIN extern "C" {
#define RBK_END }
#else
#define RBK_BEGIN
#define RBK_END
#endif
/* clang-format on */

#if defined(__GNUC__)
#define RBK_API __attribute__((visibility("default")))
#define RBK_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define RBK_API
#define RBK_PRINTF(format_at)
#endif

#define RBK_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

RBK_BEGIN

typedef enum rbk_status {
    RBK_OK = 0,
    RBK_ERROR_USAGE,   /* a wrong name, option or setting */
    RBK_ERROR_SYSTEM,  /* the operating system refused, or memory ran out */
    RBK_ERROR_FORMAT,  /* the input is not what it should be */
    RBK_ERROR_VERSION, /* the input is sound, but of a version or revision that this build lacks */
    RBK_ERROR_LIMIT,   /* the input is past a documented limit */
    RBK_ERROR_AGENT,   /* an agent failed */
    RBK_ERROR_MISMATCH /* a replay differs from its recording */
} rbk_status;

typedef struct rbk_error {
    rbk_status status;
    char message[1024]; /* UTF-8: the place, the cause and what to do */
} rbk_error;

/* Sets the message alone. Most code wants rbk_fail. */
RBK_API void rbk_error_print(rbk_error *error, const char *format, ...) RBK_PRINTF(2);

/* Puts a place and ": " before the message, and returns the error's status. */
RBK_API rbk_status rbk_error_at(rbk_error *error, const char *format, ...) RBK_PRINTF(2);

/* Fills in the error and yields its status: `return rbk_fail(error, RBK_ERROR_USAGE, "no such move '%s'", name);` */
#define rbk_fail(error, code, ...) (rbk_error_print((error), __VA_ARGS__), (error)->status = (code))

#define rbk_fail_memory(error) rbk_fail((error), RBK_ERROR_SYSTEM, "out of memory")

/* Returns from the enclosing function if the call fails. */
#define RBK_TRY(call)                  \
    do {                               \
        rbk_status rbk_tried = (call); \
        if (rbk_tried != RBK_OK)       \
            return rbk_tried;          \
    } while (0)

RBK_END
#endif
