"""Does the gate catch what wins seldom show? Gates an `adaptive` that stands idle for one session in 12, on other
seeds each time; and a `yomi` that doesn't search, which wins as often as one that does but takes more damage."""

import sys
import tempfile
from collections import Counter

from common import gate, plant, print_table

# A byte after the seats says whether this session is an idle one. It is drawn from a stream of its own, so the other
# sessions are played exactly as `adaptive` plays them.
IS_IDLE = "*(char *)(self->seats + self->seat_count)"
IDLES = (
    "adaptive/adaptive.c",
    "calloc(1, sizeof *self + ", "calloc(1, 1 + sizeof *self + ",
    "    self->seat_count = seat_count;\n",
    "    self->seat_count = seat_count;\n"
    "    rbk_random idling = rbk_random_stream(start->random.state, 1);\n"
    f"    {IS_IDLE} = rbk_random_below(&idling, 12) == 0;\n",
    "*input = adaptive_act(", f"*input = {IS_IDLE} ? 0 : adaptive_act(",
)
VERDICTS = ["pass", "inconclusive", "regression"]


def main(runs=100):
    rows, met = [], True
    with tempfile.TemporaryDirectory() as folder:
        ai = plant(folder, "idles", *IDLES)
        for opponent in ["persona:poker", "personas"]:
            verdicts = Counter(gate(ai, folder, run, recordings=False, opponent=opponent)["verdict"]
                               for run in range(runs))
            rows.append([f"`{opponent}`", runs, *(verdicts[name] for name in VERDICTS)])
            met &= 100 * verdicts["pass"] <= 2 * runs
        no_search = gate("yomi:budget=0", folder, 0, recordings=False, baseline="yomi")["verdict"]
    print_table(["idle in one session of 12, against", "runs", *VERDICTS], rows)
    print(f"`yomi:budget=0` against `yomi`: {no_search}")
    return not (met and no_search == "regression")


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
