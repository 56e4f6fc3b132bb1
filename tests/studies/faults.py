"""Does the gate catch real faults? Plants each in a copy of the AI's source, builds that as a plugin, and gates it
against the unchanged AI. The two subtle ones are gated twenty times, on other seeds each time."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from common import BUILD, ROOT, gate, print_table, results

GUARD = "    return threat;"
REACH = "!could_reach(self, seat, event->category)"
FLIP = "threat.height = !threat.height;\n" + GUARD

# Each is a file, a piece of it, and what takes its place.
FAULTS = {
    "learning off": ("adaptive/adaptive.c", "design->learns = learns;", "design->learns = false;"),
    "n-grams capped at 1": ("adaptive/adaptive.c", "design->order = NGRAM_MAX_ORDER;", "design->order = 1;"),
    "history never updated": ("adaptive/adaptive.c", "ngram_history_add(&seat->history, told->event.action);", ""),
    "block heights swapped": ("adaptive/prediction.c", GUARD, FLIP),
    "reinforcement reversed": ("adaptive/learning.c", "*points + *points * percent", "*points - *points * percent"),
    "attack model inverted": ("adaptive/learning.c", "RBK_RESULT_HIT ? worth : 0", "RBK_RESULT_HIT ? 0 : worth"),
    "forgets each round": (
        "adaptive/adaptive.c", "RBK_NOTICE_MATCH_END && design->forgets_each_match", "RBK_NOTICE_ROUND_END"),
    "reach ignored": ("adaptive/steps.c", "self->design->even ? attacks_within", "true ? attacks_within"),
    "counters never run": ("adaptive/adaptive.c", "if (seat->driving)", "if (false)"),
}
SUBTLE = {
    "wrong guard now and then": ("adaptive/prediction.c", GUARD, "if (rbk_random_percent(&self->random, 25)) " + FLIP),
    "misses some air attacks": (
        "adaptive/adaptive.c", REACH,
        REACH + " || (event->category == RBK_DUEL_AIR && rbk_random_percent(&self->random, 27))"),
}


def plant(folder, number, file, old, new):
    source = (ROOT / "ai" / file).read_text()
    assert source.count(old) == 1, f"{file} should hold this once: {old}"
    changed, plugin = Path(folder, f"{number}.c"), Path(folder, f"{number}.so")
    changed.write_text(source.replace(old, new))
    entry = Path(folder, "entry.c")
    entry.write_text('#include "built_in_agents.h"\n'
                     'const rbk_agent_api *rbk_agent_plugin(void) { return &adaptive_agent; }\n')
    subprocess.run([os.environ.get("CC", "cc"), "-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", f"-I{ROOT}/ai",
                    f"-I{ROOT}/harness/include", entry, changed, BUILD / "ai/libai.a", "-o", plugin], check=True)
    return f"plugin:{plugin}"


def failed_checks(verdict):
    return [check["name"] for check in verdict["checks"] if check["verdict"] == "regression"]


def cost(ai):
    rows = results("compare", "adaptive", ai, "--vs", "personas", "--seeds", 1000)["differences"]
    losses = {row["opponent"]: 100 * row["win_rate"]["value"] for row in rows}
    pooled, worst = losses.pop("all"), max(losses, key=losses.get)
    return f"{pooled:.1f} pooled; {losses[worst]:.1f} against `{worst}`"


def main(runs=20):
    plain, subtle, named = [], [], 0
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, fault) in enumerate({**FAULTS, **SUBTLE}.items()):
            ai = plant(folder, number, *fault)
            if name in FAULTS:
                checks = ", ".join(f"`{check}`" for check in failed_checks(gate(ai, folder, 0)))
                plain.append([name, checks or f"nothing; points lost: {cost(ai)}"])
                named += bool(checks)
            else:
                caught = [sum(gate(ai, folder, run, recordings)["verdict"] == "regression" for run in range(runs))
                          for recordings in (True, False)]
                subtle.append([name, cost(ai), *caught])
    print_table(["fault", "caught by"], plain)
    print_table(["fault", "points lost", f"caught in {runs} runs", "with personas alone"], subtle)
    return not (named >= 8 and all(5 * min(row[2:]) >= 4 * runs for row in subtle))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
