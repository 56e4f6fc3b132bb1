"""Do ghosts foretell the duel? Records each player for ten minutes against `adaptive`, has `replay` forecast six AIs
from that, and compares the forecasts with how those AIs do against the players themselves."""

import argparse
import itertools
import json
import math
import os
import subprocess
import sys
import tempfile
from collections import namedtuple
from pathlib import Path
from statistics import mean

from common import BUILD, ROOT, print_table, results
from drawn_players import draw_players

PLAYERS = ROOT / "tests/studies/players"
AIS = ["adaptive", "adaptive:release=1", "adaptive:learn=off", "adaptive:freeze=ngrams", "random", "yomi:budget=0"]
WAYS = {"short": "one-match sessions", "long": "one long session"}
RECORDED_FRAMES = 36000
TRUE_MATCHES = 400  # for each player and AI

# `{late}` starts the path of each plugin that players/late.c makes.
TUNING = {
    **{name: f"persona:{name}" for name in ["baiter", "creature", "jumper", "poker", "rushdown", "switcher"]},
    **{name: f"rival:{name}" for name in ["boxer", "gambler", "veteran", "explorer"]},
    "late_adaptive": "plugin:{late}adaptive.so,delay=10,spread=3",
    "late_yomi": "plugin:{late}yomi.so,budget=0,delay=12,spread=3",
    **{name: f"persona:{PLAYERS / name}.persona" for name in ["ambusher", "drifter", "grinder", "tilter"]},
    **{name: f"rival:{name}" for name in ["dancer", "fencer", "student", "warden"]},
    "uneven_adaptive": "plugin:{late}adaptive.so,order=2,weigh=damage,delay=8,spread=4",
    "uneven_yomi": "plugin:{late}yomi.so,budget=0,delay=9,spread=2",
}

# Win rates, in points.
Forecast = namedtuple("Forecast", "value low high")
# Each is {player: {ai: Forecast}}, and `pooled` is {ai: Forecast}.
Forecasts = namedtuple("Forecasts", "players pooled")

MEASURES = [  # with the most or the least that it may be
    ("player", "mean error for a player", 10, None),
    ("pooled", "mean error, pooled over players", 4, None),
    ("bias", "bias", 3, -3),
    ("difference", "mean error of a pooled difference between two AIs", 3, None),
    ("held", "% of players' intervals that hold", None, 90),
    ("width", "their mean half-width", None, None),
    ("pooled_held", "% of pooled intervals that hold", None, None),
    ("pooled_width", "their mean half-width", None, None),
]


class Study:
    def __init__(self, options, cache):
        self.options = options
        self.ways = [options.way] if options.way else list(WAYS)
        self.first_seed = 1 if options.tuning else 1000000 * options.draw + 1
        self.folder = Path(cache, f"{'tuning' if options.tuning else options.draw}-{options.fighter}").resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        specs = TUNING if options.tuning else draw_players(options.draw, self.folder)
        self.players = {name: spec.replace("{late}", f"{self.folder}/late_") for name, spec in specs.items()}
        self.fighters = [word for side in ("p1", "p2") for word in ("--set", f"{side}.fighter={options.fighter}")]

    def run(self, *words):
        return results(*words, program=self.options.runback)

    def build_late_plugins(self):
        builds = [*self.options.runback.resolve().parents, BUILD]
        library = next((build for build in builds if (build / "ai/libai.a").exists()), BUILD) / "ai/libai.a"
        for name in ("adaptive", "yomi"):
            plugin = self.folder / f"late_{name}.so"
            if not plugin.exists():
                subprocess.run([os.environ.get("CC", "cc"), "-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic",
                                f"-DAGENT={name}_agent", f"-I{ROOT}/ai", f"-I{ROOT}/harness/include",
                                PLAYERS / "late.c", library, "-o", plugin], check=True)

    def record(self, way, name):
        """Returns the number of matches in a session."""
        folder = self.folder / way / name
        folder.mkdir(parents=True, exist_ok=True)
        first_seed = self.first_seed + 1000 * list(self.players).index(name)

        def session(seed, *length):
            return self.run("record", "--p1", self.players[name], "--p2", "adaptive", "--player", name, "--seed", seed,
                            *self.fighters, *length, "-o", folder / f"{seed}.rbk", "--force")

        if way == "long":
            return session(first_seed, "--max-frames", RECORDED_FRAMES)["matches"]
        frames, seeds = 0, itertools.count(first_seed + 1)
        while frames < RECORDED_FRAMES:
            frames += session(next(seeds))["frames"]
        return 1

    def play_truth(self, name, matches):
        seeds = math.ceil(TRUE_MATCHES / 2 / matches)
        rows = self.run("compare", *AIS, "--vs", self.players[name], "--matches", matches, "--seeds", seeds,
                        "--seed", self.first_seed + 500000, *self.fighters, "--jobs", self.options.jobs)["results"]
        return {row["ai"]: {"win_rate": row["win_rate"]["value"], "balance": row["balance"]["value"],
                            "matches": matches}
                for row in rows if row["opponent"] != "all"}

    def prepare(self):
        """Records and plays whatever the cache lacks. Returns {way: {player: {ai: result}}}."""
        self.build_late_plugins()
        path = self.folder / "truth.json"
        truth = json.loads(path.read_text()) if path.exists() else {}
        for way in self.ways:
            if way not in truth:
                # `replay` forecasts one length of session for all its players, and advises their mean.
                matches = round(mean(self.record(way, name) for name in self.players))
                truth[way] = {name: self.play_truth(name, matches) for name in self.players}
                path.write_text(json.dumps(truth, indent=1))
        return truth

    def replay(self, way, ai, matches):
        seeds = math.ceil(self.options.sample / 2 / matches)
        return self.run("replay", self.folder / way, "--ai", ai, "--mode", "ghost", "--matches", matches,
                        "--seeds", seeds, "--seed", self.first_seed + 700000, *self.fighters,
                        "--jobs", self.options.jobs)["ghost"]


def forecasts_in(replays, key):
    def points(row):
        return Forecast(*(100 * row[key][part] for part in Forecast._fields))

    players = {}
    for ai, replay in replays.items():
        for row in replay["players"]:
            players.setdefault(row["player"], {})[ai] = points(row)
    return Forecasts(players, {ai: points(replay) for ai, replay in replays.items()})


def judge_intervals(pairs):
    """The percentage of (forecast, truth) pairs that hold, and their mean half-width."""
    held = mean(forecast.low <= real <= forecast.high for forecast, real in pairs)
    return 100 * held, mean(forecast.high - forecast.low for forecast, _ in pairs) / 2


def measure(forecasts, real):
    cells = [(forecasts.players[name][ai], real[name][ai]) for name in real for ai in AIS]
    pooled = [(forecasts.pooled[ai], mean(rates[ai] for rates in real.values())) for ai in AIS]
    errors = [forecast.value - rate for forecast, rate in cells]
    pooled_errors = [forecast.value - rate for forecast, rate in pooled]

    figures = {"player": mean(map(abs, errors)),
               "pooled": mean(map(abs, pooled_errors)),
               "bias": mean(errors),
               "difference": mean(abs(a - b) for a, b in itertools.combinations(pooled_errors, 2))}
    figures["held"], figures["width"] = judge_intervals(cells)
    figures["pooled_held"], figures["pooled_width"] = judge_intervals(pooled)
    return figures


def describe_target(most, least):
    if most is None:
        return "" if least is None else f"at least {least}"
    return f"at most {most}" if least is None else f"{least} to {most}"


def print_measures(title, corrected, uncorrected):
    """Returns whether any target was missed."""
    rows, missed = [], False
    for key, about, most, least in MEASURES:
        misses = (most is not None and corrected[key] > most) or (least is not None and corrected[key] < least)
        missed |= misses
        rows.append([about, f"{corrected[key]:.1f}", f"{uncorrected[key]:.1f}",
                     describe_target(most, least) + (", missed" if misses else "")])
    print_table([title, "forecast", "uncorrected", "target"], rows)
    return missed


def print_players(forecasts, real):
    def row(name, forecast, rates):
        error = mean(abs(forecast[ai].value - rates[ai]) for ai in AIS)
        return [name, *(f"{rates[ai]:.0f} / {forecast[ai].value:.0f}" for ai in AIS), f"{error:.1f}"]

    pooled = {ai: mean(rates[ai] for rates in real.values()) for ai in AIS}
    rows = [row(name, forecasts.players[name], rates) for name, rates in real.items()]
    print_table(["real / forecast", *(f"`{ai}`" for ai in AIS), "mean error"],
                rows + [row("pooled", forecasts.pooled, pooled)])


def report(study, way, truth):
    real = {name: {ai: 100 * truth[name][ai]["win_rate"] for ai in AIS} for name in study.players}
    matches = next(iter(truth.values()))[AIS[0]]["matches"]
    replays = {ai: study.replay(way, ai, matches) for ai in AIS}
    corrected, uncorrected = (forecasts_in(replays, key) for key in ("win_rate", "uncorrected_win_rate"))
    missed = print_measures(f"points of win rate, from {WAYS[way]}", measure(corrected, real),
                            measure(uncorrected, real))
    print_players(corrected, real)
    return missed


def parse_options(words):
    parser = argparse.ArgumentParser(prog="./dev study ghost", description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the players that ghosts were tuned on, not drawn ones")
    parser.add_argument("--draw", metavar="N", type=int, default=3, help="another N draws other players and seeds")
    parser.add_argument("--fighter", default="ash", help="for both sides")
    parser.add_argument("--cache", metavar="DIR",
                        help="keeps the recordings and the real results; empty it when the duel or an AI changes")
    parser.add_argument("--runback", metavar="PROGRAM", type=Path, default=BUILD / "runback")
    parser.add_argument("--way", choices=WAYS, help="only one-match sessions, or only one long session")
    parser.add_argument("--sample", metavar="MATCHES", type=int, default=TRUE_MATCHES,
                        help="for each AI against each ghost")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args(words)


def main(words):
    options = parse_options(words)
    with tempfile.TemporaryDirectory() as scratch:
        study = Study(options, options.cache or scratch)
        truth = study.prepare()
        part = "were used for tuning" if options.tuning else "played no part in tuning"
        print(f"{len(study.players)} players who {part}, as {options.fighter}.\n")
        missed = [report(study, way, truth[way]) for way in study.ways]
    return any(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
