/* The reader printed in docs/reference/format.md must keep up with the writer. */
#include "support.h"

#include <string.h>

TestSuite(format, IN_SCRATCH);

static const char *documented_reader(void) {
    static const char fence[] = "```python\n";
    const char *start = strstr(read_text(source_path("docs/reference/format.md")), fence);
    cr_assert_not_null(start, "docs/reference/format.md has no Python block");
    start += strlen(fence);
    const char *end = strstr(start, "```");
    cr_assert_not_null(end, "the Python block never closes");
    return text_of("%.*s", (int)(end - start), start);
}

Test(format, the_documented_reader_agrees_with_export) {
    write_text("reader.py", documented_reader());
    shell_exits(0, "runback record --p1 adaptive --p2 random --max-frames 4000 -o fight.rbk");
    cr_assert_str_eq(shell_exits(0, "gzip -dc fight.rbk | grep -ao hash_before | wc -l").out, "2\n",
                     "the recording should have two chunks");

    const char *read = shell_exits(0, "/usr/bin/python3 reader.py fight.rbk").out;
    const char *exported = shell_exits(0, "runback export fight.rbk --frames").out;
    int lines = 0;
    for (; *read || *exported; lines++) {
        size_t size = strcspn(exported, "\n");
        cr_assert(exported[size] && strncmp(read, exported, size + 1) == 0, "line %d:\n read     %.*s\n exported %.*s",
                  lines + 1, (int)strcspn(read, "\n"), read, (int)size, exported);
        read += size + 1;
        exported += size + 1;
    }
    cr_assert_eq(lines, 1 + 4000);
}
