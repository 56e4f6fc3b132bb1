/* Baseline files that were edited, and those of the first release. */
#include "tools/gate/gate_support.h"

TestSuite(baseline, GATE_SUITE);

static outcome with_edit(int code, const char *edit) {
    return shell_exits(
        code, "sed -E '%s' good.json > base.json && ! cmp -s good.json base.json && " STORED " --ai adaptive --exact",
        edit);
}

Test(baseline, a_number_is_read_as_it_is_meant_or_refused_by_name) {
    record("ann", 1);
    shell_exits(0, STORED " --ai adaptive --accept && cp base.json good.json");
    with_edit(0, "s/(\": [0-9]+)(,?)$/\\1.0\\2/");
    static const char *const edits[][2] = {
        {"s/(\"surprise\": )([0-9]+)/\\1\"\\2\"/", "'surprise' of the recording 'ann-1.rbk'"},
        {"s/(\"actions\": [0-9]+)/\\1.5/", "'actions'"},
        {"s/(\"exchanges\": )[0-9]+/\\1null/", "'exchanges'"},
        {"/\"frames\"/d", "'frames'"},
        {"s/(\"advantages\": \")/\\1x/", "'advantages'"},
        {"s/(\"fingerprint\": )\"[0-9a-f]+\"/\\17/", "'fingerprint' of the opponent 'ghost:ann'"},
        {"/\"dealt\"/{n;s/ [0-9]+\"/\"/}", "'dealt'"},
        {"/\"points\"/{n;s/.\"$/\"/}", "'points'"},
        {"s/(\"--matches\": )1/\\1true/", "'--matches'"},
        {"s/(\"side\": 1,)/\\1\\1/", "duplicate"},
    };
    for (int32_t i = 0; i < RBK_COUNT(edits); i++)
        must_hold(with_edit(2, edits[i][0]).err, edits[i][1]);
}

Test(baseline, one_of_the_first_release_works_without_the_balance_and_says_so) {
    shell_exits(0, "cp -r '%s/.' .", source_path("tests/compat/1"));
    outcome run =
        shell_exits(1, "runback gate full.rbk --ai idle --baseline baseline.json --data data --set stage=dojo "
                       "--vs persona:switcher");
    must_hold(run.out, "The balance of damage is not checked");
    must_hold(run.out, "  pooled ");
    cr_assert(!strstr(run.out, "  balance "));
}
