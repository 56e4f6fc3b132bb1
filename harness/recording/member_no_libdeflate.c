/* In place of member_libdeflate.c, in the web build and wherever that library is missing. */
#include "recording/member.h"

rbk_status rbk_member_deflate_quickly(rbk_bytes contents, rbk_buffer *member, rbk_error *error) {
    return rbk_member_deflate(contents, 0, member, error);
}
