"""How large is a page, and how long does it take to step and build a frame?"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from common import ROOT, output, print_table, record, results

MOST_BYTES = 1_000_000
MOST_MILLISECONDS = 4
FRAMES = 10_800
SEED = 1000001


def measure(opponent, folder):
    """A row of the table, and whether it meets both targets."""
    page = folder / "page.html"
    output("play", "--vs", opponent, "--thoughts", "--seed", SEED, "--html", page)
    command = ["node", ROOT / "tests/studies/web_frames.mjs", page, str(FRAMES), folder]
    played = json.loads(subprocess.check_output(command))

    fought = sum(file["frames"] for file in results("verify", *folder.glob("*.rbk"))["files"])
    if fought < FRAMES / 2:
        raise SystemExit(f"only {fought} of {FRAMES} frames against {opponent} were of a fight; mend the keys")

    size = page.stat().st_size
    mean = sum(played["times"]) / FRAMES
    slow = sorted(played["times"])[FRAMES * 99 // 100]
    row = [f"{size / 1000:.0f}", f"{fought / FRAMES:.0%}", f"{played['triangles'] / FRAMES:,.0f}", f"{mean:.2f}",
           f"{slow:.2f}"]
    return row, size < MOST_BYTES and max(mean, slow) < MOST_MILLISECONDS


def main():
    rows, met = [], True
    with tempfile.TemporaryDirectory() as scratch:
        ghost = Path(scratch) / "poker.ghost"
        output("ghost", record(scratch, "poker", "adaptive", 10), "-o", ghost)
        opponents = {"`adaptive`": "adaptive", "`yomi`": "yomi", "a ghost of ten minutes": f"ghost:{ghost}",
                     "the example AI in C": f"plugin:{ROOT}/docs/examples/c_ai/counter.c"}
        for name, opponent in opponents.items():
            row, good = measure(opponent, Path(tempfile.mkdtemp(dir=scratch)))
            rows.append([name, *row])
            met &= good
    print_table(["opponent", "page, kB", "frames in a fight", "triangles a frame", "mean CPU ms a frame",
                 "99th percentile"], rows)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
