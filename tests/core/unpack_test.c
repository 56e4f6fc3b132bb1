#include "support.h"

#include <runback/pack.h>

#include <string.h>

static rbk_status try_unpack(const void *data, size_t size) {
    rbk_unpacked in = {0};
    rbk_status status = rbk_unpack((rbk_bytes){data, size}, &in, &error);
    rbk_unpacked_free(&in);
    return status;
}

Test(unpack, a_huge_promised_array_is_refused) {
    assert_failed(try_unpack("\xdd\x10\0\0\0", 5), __FILE__, __LINE__);
    cr_assert_neq(error.status, RBK_ERROR_SYSTEM, "%s", error.message);
}

Test(unpack, deep_nesting_is_refused) {
    uint8_t nested[200] = {0};
    memset(nested, 0x91, sizeof nested - 1);
    must_fail(try_unpack(nested, sizeof nested), "nested");
}

Test(unpack, a_record_reads_back_only_when_whole_and_in_range) {
    rbk_buffer out = {0};
    rbk_pack_map(&out, 2);
    rbk_pack_text(rbk_pack_key(&out, "name"), "ash");
    rbk_pack_int(rbk_pack_key(&out, "depth"), -70000);
    for (size_t size = 0; size < out.size; size++)
        cr_assert_eq(try_unpack(out.data, size), RBK_ERROR_FORMAT);
    rbk_unpacked in = {0};
    must(rbk_unpack(rbk_buffer_bytes(&out), &in, &error));
    cr_assert(rbk_get_is(rbk_get(&in, in.root, "name"), "ash"));
    cr_assert_eq(rbk_get_int(&in, rbk_get(&in, in.root, "depth"), INT32_MIN, 0), -70000);
    must(rbk_unpacked_check(&in, &error));
    rbk_get_int(&in, rbk_get(&in, in.root, "depth"), 0, 9);
    must_fail(rbk_unpacked_check(&in, &error), "'depth'");
    rbk_unpacked_free(&in);
    rbk_buffer_free(&out);
}
