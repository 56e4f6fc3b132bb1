"""Do ghosts foretell real people? Each row of the table (player, bot, player_moves, bot_moves) is one person's game of
rock-paper-scissors against a bot. Each bot is left out in turn, and forecast from the people who played the others."""

import argparse
import csv
import os
import re
import subprocess
import sys
import tempfile
from collections import namedtuple
from pathlib import Path
from statistics import mean

from common import ROOT, output, print_table, results

BUTTONS = {"R": "rock", "P": "paper", "S": "scissors"}
LOSES_TO = {"R": "S", "P": "R", "S": "P"}
COLUMNS = {"player": r"[\w-]+", "bot": r"\w+", "player_moves": r"[RPS-]+", "bot_moves": r"[RPS]+"}
FIRST_SEED = 1000001  # tuning used lower ones

Outcome = namedtuple("Outcome", "bot people real value low high uncorrected real_rate rate")


def read_rows(file):
    rows = list(csv.DictReader(file))
    for line, row in enumerate(rows, 2):
        for column, pattern in COLUMNS.items():
            if not re.fullmatch(pattern, row.get(column) or ""):
                raise SystemExit(f"{file.name}:{line}: the column `{column}` must match {pattern}")
        if not len(row["player_moves"]) == len(row["bot_moves"]) == len(rows[0]["bot_moves"]):
            raise SystemExit(f"{file.name}:{line}: both sides of every game must have the same number of moves")
    if len({row["bot"] for row in rows}) < 2:
        raise SystemExit(f"{file.name}: it takes games against two bots or more")
    return rows


def build(source, plugin):
    subprocess.run([os.environ.get("CC", "cc"), "-O2", "-shared", "-fPIC", f"-I{ROOT}/harness/include", source,
                    "-o", plugin], check=True)
    return plugin


def player_moves(row):
    """A player who timed out lost the round. The game has no such move, so they make the one that loses."""
    return [LOSES_TO[other] if own == "-" else own for own, other in zip(row["player_moves"], row["bot_moves"])]


def script(path, moves):
    path.write_text("".join(f"1 {BUTTONS[move]}\n" for move in moves))
    return f"script:{path}"


def record(folder, game, row):
    games = folder / row["bot"]
    games.mkdir(exist_ok=True)
    output("record", "--game", game, "--set", f"throws={len(row['bot_moves'])}",
           "--p1", script(folder / "player.inputs", player_moves(row)),
           "--p2", script(folder / "bot.inputs", row["bot_moves"]),
           "--player", row["player"], "--tag", f"ai={row['bot']}", "-o", games / f"{len(os.listdir(games))}.rbk")


def net_score(row):
    """The bot's wins minus its losses, a throw."""
    rounds = list(zip(player_moves(row), row["bot_moves"]))
    return sum((own == LOSES_TO[other]) - (other == LOSES_TO[own]) for own, other in rounds) / len(rounds)


def forecast(bot, agents, throws, folder):
    """From the people who played the other bots."""
    others = [other for other in agents if other != bot]
    recorded = [word for other in others for word in ("--recorded-ai", f"{other}={agents[other]}")]
    return results("replay", *(folder / other for other in others), "--mode", "ghost", "--ai", agents[bot], *recorded,
                   "--game", folder / "rps.so", "--set", f"throws={throws}", "--seed", FIRST_SEED)["ghost"]


def measure(bot, rows, ghost, throws):
    scores = [net_score(row) for row in rows if row["bot"] == bot]
    return Outcome(bot=bot, people=len(scores), real=mean(scores),
                   **{key: value / throws for key, value in ghost["balance"].items() if key in Outcome._fields},
                   uncorrected=ghost["uncorrected_balance"]["value"] / throws,
                   real_rate=mean((score > 0) + (score == 0) / 2 for score in scores), rate=ghost["win_rate"])


def report(outcomes):
    print_table(["bot", "people", "real net score", "forecast (95%)", "uncorrected", "real win rate", "forecast (95%)"],
                [[f"`{it.bot}`", it.people, f"{it.real:+.2f}", f"{it.value:+.2f} ({it.low:+.2f} to {it.high:+.2f})",
                  f"{it.uncorrected:+.2f}", f"{it.real_rate:.0%}",
                  f"{it.rate['value']:.0%} ({100 * it.rate['low']:.0f} to {100 * it.rate['high']:.0f})"]
                 for it in outcomes])
    errors = [abs(it.value - it.real) for it in outcomes]
    rate_errors = [100 * abs(it.rate["value"] - it.real_rate) for it in outcomes]
    misses = sum(not it.low <= it.real <= it.high for it in outcomes)
    rate_misses = sum(not it.rate["low"] <= it.real_rate <= it.rate["high"] for it in outcomes)
    half_width = mean((it.high - it.low) / 2 for it in outcomes)
    print(f"The net score is off by {mean(errors):.3f} on average and {max(errors):.3f} at worst; uncorrected, by "
          f"{mean(abs(it.uncorrected - it.real) for it in outcomes):.3f} on average.")
    print(f"Guessing zero is off by {mean(abs(it.real) for it in outcomes):.3f}.")
    print(f"Of {len(outcomes)} intervals {misses} miss, at a mean half-width of {half_width:.3f}.")
    print(f"Win rates are off by {mean(rate_errors):.1f} points on average and {max(rate_errors):.1f} at worst, and "
          f"{rate_misses} of their intervals miss.")
    return (mean(errors) <= 0.07 and max(errors) <= 0.18 and mean(rate_errors) <= 12 and misses <= 1
            and half_width <= 0.25)


def main():
    parser = argparse.ArgumentParser(prog="./dev study ghost_people", description=__doc__)
    parser.add_argument("table", type=argparse.FileType(), metavar="FILE.csv")
    parser.add_argument("--bots", type=Path, default=ROOT / "tests/studies/rps_bots.c", metavar="FILE.c",
                        help="a plugin that plays each of the table's bots, given bot=NAME")
    arguments = parser.parse_args()
    rows = read_rows(arguments.table)
    throws = len(rows[0]["bot_moves"])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        game = build(ROOT / "docs/examples/rps/rps.c", folder / "rps.so")
        plugin = build(arguments.bots, folder / "bots.so")
        agents = {bot: f"plugin:{plugin},bot={bot}" for bot in sorted({row["bot"] for row in rows})}
        for row in rows:
            record(folder, game, row)
        return not report([measure(bot, rows, forecast(bot, agents, throws, folder), throws) for bot in agents])


if __name__ == "__main__":
    sys.exit(main())
