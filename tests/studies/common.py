"""What the studies share.

A study takes minutes, prints Markdown for docs/reference/figures.md, and exits 1 if it misses.
"""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RUNBACK_BUILDS", ROOT / "build")).resolve() / "release"
FIRST_RELEASE = "711467a"
PERSONAS = sorted(path.stem for path in (ROOT / "fixtures/personas").glob("*.persona"))


def output(*words, codes=(0,), program=BUILD / "runback"):
    done = subprocess.run([program, *map(str, words)], capture_output=True, text=True)
    if done.returncode not in codes:
        raise SystemExit(f"runback {words[0]} exited {done.returncode}: {done.stderr}")
    return done.stdout


def results(*words, **how):
    return json.loads(output(*words, "--json", **how))


def first_release():
    """The first release's `runback`, built from git's history as `./dev build` builds today's. The build is kept."""
    source = BUILD.parent / FIRST_RELEASE
    build, program = source / "build", "harness/cli/runback"
    if not (build / "build.ninja").exists():
        archive = subprocess.run(["git", "-C", ROOT, "archive", FIRST_RELEASE], capture_output=True)
        if archive.returncode != 0:
            raise SystemExit(f"this study needs a clone with commit {FIRST_RELEASE}: {archive.stderr.decode()}")
        source.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
        subprocess.run(["meson", "setup", build, source, "-Dtests=disabled"], stdout=subprocess.DEVNULL, check=True)
    subprocess.run(["ninja", "-C", build, program], stdout=subprocess.DEVNULL, check=True)
    return build / program


def record(folder, persona, ai, minutes):
    path = Path(folder) / f"{persona}.rbk"
    output("record", "--p1", f"persona:{persona}", "--p2", ai, "--player", persona, "--max-frames", minutes * 3600,
           "-o", path)
    return path


def super_tilt_bro():
    rom = os.environ.get("RUNBACK_SUPER_TILT_BRO")
    if not rom:
        raise SystemExit("set RUNBACK_SUPER_TILT_BRO to the ROM's path")
    return ["--game", "super-tilt-bro", "--set", f"rom={rom}"]


def plant(folder, name, file, *edits):
    """Builds `adaptive` as a plugin with one file changed. The edits are by turns a piece and what takes its place."""
    source = (ROOT / "ai" / file).read_text()
    for old, new in zip(edits[::2], edits[1::2]):
        assert source.count(old) == 1, f"{file} should hold this once: {old}"
        source = source.replace(old, new)
    changed, plugin = Path(folder, f"{name}.c"), Path(folder, f"{name}.so")
    changed.write_text(source)
    entry = Path(folder, "entry.c")
    entry.write_text('#include "built_in_agents.h"\n'
                     'const rbk_agent_api *rbk_agent_plugin(void) { return &adaptive_agent; }\n')
    subprocess.run([os.environ.get("CC", "cc"), "-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic", f"-I{ROOT}/ai",
                    f"-I{ROOT}/harness/include", entry, changed, BUILD / "ai/libai.a", "-o", plugin], check=True)
    return f"plugin:{plugin}"


def gate(ai, folder, run, recordings=True, baseline="adaptive", opponent="personas"):
    """With the default settings, on the project's own recordings and every persona. No two runs share a seed."""
    paths = [ROOT / "replays"] if recordings else []
    os.chdir(folder)  # a failing gate leaves its worst fight here
    return results("gate", *paths, "--ai", ai, "--baseline", baseline, "--vs", opponent,
                   "--seed", 1 + 10000 * run, codes=(0, 1, 3))


def with_interval(estimate, scale):
    return "{:.0f} ({:.0f} to {:.0f})".format(*(scale * estimate[part] for part in ("value", "low", "high")))


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print()
