#include "support.h"
#include "web/assets.h"
#include "web/markup.h"
#include "web/page.h"

#include <string.h>

Test(web_page, base64_gives_the_examples_of_rfc_4648) {
    static const char *const expected[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (int32_t size = 0; size < RBK_COUNT(expected); size++) {
        rbk_buffer text = {0};
        base64_add(&text, (rbk_bytes){"foobar", (size_t)size});
        cr_assert_str_eq(rbk_buffer_text(&text), expected[size]);
        rbk_buffer_free(&text);
    }
}

Test(web_page, a_users_text_stays_text) {
    rbk_error error;
    if (web_check_built(&error) != RBK_OK)
        cr_skip_test();
    const char *typed = "</title></script><!--<marquee>";
    json_t *config = json_pack("{ss}", typed, typed);
    rbk_file file = {typed, {typed, strlen(typed)}};
    rbk_buffer html = {0};
    cr_assert_eq(web_page_write(&(web_page){.title = typed, .config = config, .files = {&file, 1}}, &html, &error),
                 RBK_OK);

    cr_assert_null(strstr(html.data, "<marquee"));
    cr_assert_not_null(strstr(html.data, "<title>&lt;/title&gt;&lt;/script&gt;&lt;!--&lt;marquee&gt;</title>"));
    const char *stored = strchr(strstr(html.data, "id=\"runback-config\""), '>') + 1;
    json_t *read = json_loadb(stored, strcspn(stored, "<"), 0, NULL);
    cr_assert(json_equal(read, config));
    json_decref(read);
    json_decref(config);
    rbk_buffer_free(&html);
}
