/* Whatever a name holds, it stays text in every file of a report. */
#include "support.h"

#include "reports/shell_command.h"

#include <stdlib.h>

TestSuite(names, IN_SCRATCH);

/* Plots shorten long names, so these are brief. If a shell runs one, it makes the file `ran`. */
static const char *const awkward[] = {"=`>ran`'\"", "<script>]]>%s", "日本語$(>ran)", "a\nb%n&@x\\"};

/* Takes the folder, and then the names that the plots, the page, the tables and the summary must hold. With
 * BRIEF set, the summary may leave them out. A plot parts `]]>` with a space, as gnuplot doesn't escape it. */
static const char checker[] =
    "import csv, glob, html, html.parser, os, re, sys, xml.etree.ElementTree as tree\n"
    "folder, names = sys.argv[1], [name.replace('\\n', '\\ufffd') for name in sys.argv[2:]]\n"
    "def read(path): return open(path, encoding='utf-8', newline='').read()\n"
    "def holds(what, text, names):\n"
    "    for name in names: assert name in text, f'{name} is not in {what}'\n"
    "assert not glob.glob('**/ran', recursive=True), 'a name was run'\n"
    "plots = ''\n"
    "for script in glob.glob(folder + '/plots/*.gp'):\n"
    "    assert '`' not in read(script), script\n"
    "    plots += ''.join(tree.parse(script[:-2] + 'svg').getroot().itertext())\n"
    "holds('the plots', plots, [name.replace(']>', '] >') for name in names])\n"
    "class Page(html.parser.HTMLParser):\n"
    "    text = ''\n"
    "    def handle_starttag(self, tag, attributes): assert tag != 'script'\n"
    "    def handle_data(self, data): self.text += data\n"
    "page = Page()\n"
    "page.feed(read(folder + '/index.html'))\n"
    "holds('the page', page.text.replace('] >', ']>'), names)\n"
    "cells = ''\n"
    "for path in glob.glob(folder + '/**/*.csv', recursive=True):\n"
    "    rows = list(csv.reader(read(path).splitlines(), strict=True))\n"
    "    assert len({len(row) for row in rows}) == 1, path\n"
    "    for cell in (cell for row in rows for cell in row):\n"
    "        assert not re.match(r' *([=+@]|-[^0-9])', cell), f'{path} has the formula {cell}'\n"
    "        cells += cell\n"
    "holds('the tables', cells, names)\n"
    "prose = re.sub(r'(?m)^    .*', '', read(folder + '/summary.md'))\n"
    "assert not re.search('[<`]', re.sub(r'\\\\.', '', prose)), 'the summary has markup'\n"
    "summary = html.unescape(re.sub(r'\\\\(.)', r'\\1', prose))\n"
    "holds('the summary', summary, names if 'BRIEF' not in os.environ else [])\n";

/* The shell gets the names as $N0 to $N3. */
#define ALL "\"$N0\" \"$N1\" \"$N2\" \"$N3\""

static void prepare(void) {
    write_text("check.py", checker);
    for (int32_t i = 0; i < RBK_COUNT(awkward); i++)
        setenv(text_of("N%d", i), awkward[i], 1);
}

Test(names, of_scripts_and_personas_stay_text_and_their_commands_run) {
    prepare();
    for (int32_t i = 0; i < RBK_COUNT(awkward); i++)
        write_text(text_of("%s.x", awkward[i]),
                   i % 2 ? "persona p\nbehaviour b\nelse attack kick\ntask b\n" : "20 forward\n2 punch\nrepeat\n");
    json_t *results = shell_json(0, "runback compare adaptive \"script:$N0.x\" --vs \"persona:$N1.x\" "
                                    "--vs \"script:$N2.x\" --vs \"persona:$N3.x\" --seeds 2 --set round_seconds=5 "
                                    "--out report --json");
    int32_t commands = 0;
    EACH(row, results, "results") {
        if (strcmp(get_text(row, "opponent"), "all") == 0)
            continue;
        shell_exits(0, "rm -f ./*.rbk; %s", get_text(row, "record"));
        const json_t *sides = json_object_get(shell_json(0, "runback info ./*.rbk --json"), "sides");
        cr_assert_str_eq(get_text(json_array_get(sides, 0), "agent"), get_text(row, "ai"));
        cr_assert_str_eq(get_text(json_array_get(sides, 1), "agent"), get_text(row, "opponent"));
        commands++;
    }
    cr_assert_eq(commands, 6);
    shell_exits(0, "python3 check.py report " ALL);
}

Test(names, of_players_stay_text) {
    prepare();
    shell_exits(0, "n=0; for name in " ALL "; do n=$((n + 1)); runback record --p1 random --p2 adaptive --seed $n "
                   "--set round_seconds=5 --player \"$name\" -o $n.rbk || exit; done");
    shell_exits(0, "runback predict ./*.rbk --ai adaptive --out scores && BRIEF=1 python3 check.py scores " ALL);
    shell_exits(0, "runback compare --recorded ./*.rbk --by player --out played && python3 check.py played " ALL);
}

Test(names, of_attacks_stay_text) {
    prepare();
    shell_exits(0,
                "awk '$1 == \"attack\" && n < 3 { $2 = ENVIRON[\"N\" n++] } 1' '%s' >my.fgt && "
                "runback compare adaptive --vs random --set p1.fighter=my.fgt --set p2.fighter=my.fgt --seeds 2 "
                "--out report && BRIEF=1 python3 check.py report \"$N0\" \"$N1\" \"$N2\"",
                source_path("fixtures/fighters/ash.fgt"));
}

Test(names, in_action_tables_stay_text) {
    prepare();
    const char *table = "session,action\n";
    for (int32_t i = 0; i < 64; i++) {
        const char *cells[] = {awkward[i / 16], awkward[i % 4]};
        for (int32_t j = 0; j < 2; j++)
            table = text_of("%s\"%s\"%c", table, strchr(cells[j], '"') ? replaced(cells[j], "\"", "\"\"") : cells[j],
                            j == 0 ? ',' : '\n');
    }
    write_text("table.csv", table);
    shell_exits(0, "runback predict table.csv --ai adaptive --out report && BRIEF=1 python3 check.py report " ALL);
}

Test(names, reach_a_command_byte_for_byte) {
    static const char *const words[] = {"-a\tb\n\n", "\xff%s\\n'", "\n", "`>ran` 日本語"};
    for (int32_t i = 0; i < RBK_COUNT(words); i++) {
        rbk_buffer command = {0};
        command_add(&command, words[i]);
        cr_assert_str_eq(shell_exits(0, "printf %%s %s", rbk_buffer_text(&command)).out, words[i]);
        rbk_buffer_free(&command);
    }
}
