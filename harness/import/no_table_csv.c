/* Action tables in a page, which has no libcsv. */
#include "import/table.h"

rbk_status rbk_table_load_csv(rbk_table *table, const char *path, rbk_error *error) {
    (void)table;
    return rbk_fail(error, RBK_ERROR_USAGE, "%s: a page can't read an action table; give it recordings", path);
}
