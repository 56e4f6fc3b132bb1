"""Do ghosts foretell real people?

Usage: ghost_people.py FILE.csv FOLDER. Turns each row (player, bot, player_moves, bot_moves) into a recording in
FOLDER/BOT/, and builds the game and the bots there.
"""

import csv
import os
import subprocess
import sys
from pathlib import Path

from common import ROOT, output

BUTTONS = {"R": "rock", "P": "paper", "S": "scissors"}
LOSES_TO = {"R": "S", "P": "R", "S": "P"}


def build(source, plugin):
    subprocess.run([os.environ.get("CC", "cc"), "-O2", "-shared", "-fPIC", f"-I{ROOT}/harness/include", ROOT / source,
                    "-o", plugin], check=True)
    return plugin


def script(path, moves):
    path.write_text("".join(f"1 {BUTTONS[move]}\n" for move in moves))
    return f"script:{path}"


def record(folder, game, row):
    """A player who timed out lost the round. The game has no such move, so they make the one that loses."""
    theirs = row["bot_moves"]
    own = [LOSES_TO[other] if move == "-" else move for move, other in zip(row["player_moves"], theirs)]
    path = folder / row["bot"] / f"{row['player']}.rbk"
    path.parent.mkdir(exist_ok=True)
    output("record", "--game", game, "--set", f"throws={len(own)}", "--p1", script(folder / "player.inputs", own),
           "--p2", script(folder / "bot.inputs", theirs), "--player", row["player"], "--tag", f"ai={row['bot']}",
           "-o", path)


def main(table, folder):
    folder = Path(folder).resolve()
    game = build("docs/examples/rps/rps.c", folder / "rps.so")
    build("tests/studies/rps_bots.c", folder / "bots.so")
    with open(table, newline="") as file:
        for row in csv.DictReader(file):
            record(folder, game, row)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
