"""Holds the docs to the program. Prints each fault, and exits with 1 if there is any.

usage: pages.py links             every relative link and #anchor resolves
       pages.py commands PROGRAM  every command and flag that a page names exists
       pages.py run PROGRAM       every ```sh block runs, in folders made under the current one

`run` uses the Runback installed under $PREFIX, and PROGRAM only to draw. A command must exit with 0, unless its comment
says "exits with N". A ```text block right after a ```sh block quotes its output, with ... for lines left out.
"""

import os
import re
import shlex
import struct
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "replays/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SHELL_BLOCK = re.compile(r"^```sh\n(.*?)^```$(?:\s*^```text\n(.*?)^```$)?", re.MULTILINE | re.DOTALL)
FLAG = r"(?<![^\s\[/])--?[a-z][a-z0-9-]*"

FIGHT = "runback record --p1 persona:poker --p2 adaptive --max-frames 3000"

# Makes the files that a page takes for granted.
GIVEN = {
    "README.md": 'ln -s "$ROOT"/replays .',
    "docs/reference/commands.md": f"""
        {FIGHT} --set stage=dojo --tag build=42 -o recordings/a.rbk
        cp recordings/a.rbk fight.rbk
        head -c -40 fight.rbk >broken.rbk
        cp "$PREFIX"/lib/runback/adaptive.so my_ai.so
        runback compare adaptive random --seeds 2 --out report
        mkdir Slippi
        cp ../game.slp .
        cp game.slp Slippi""",
    "docs/guide/ci.md": f"""
        {FIGHT} -o replays/a.rbk
        printf '[gate]\\nmax-seeds = 8\\nmargin = pooled=90\\nmargin = opponent=90\\nmargin = balance=90\\n' \\
            >runback.ini  # to be quick""",
    "docs/internals/mixer.md": f"{FIGHT} -o recordings/a.rbk; {FIGHT} --seed 2 -o other-players/a.rbk",
    "docs/reference/personas.md": """
        sed -n '/^persona boxer/,/^task/p' "$ROOT"/docs/reference/personas.md >boxer.persona""",
    "docs/guide/playtests.md": f"""
        {FIGHT} -o playtest/a.rbk; mkdir returned; python3 -m zipfile -c returned/fights.zip playtest/a.rbk""",
    "docs/guide/replay.md": f"{FIGHT} -o recordings/a.rbk",
    "docs/guide/trend.md": """
        unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
        git init -q --bare origin.git; git init -q checkout; cd checkout; git remote add origin "$PWD/../origin.git"
        git config user.name CI; git config user.email ci@example.com; git commit -q --allow-empty -m Start
        SEEDS=1  # to be quick""",
    "docs/guide/tutorial.md": 'mkdir build; ln -s "$ROOT"/fixtures .',
    "docs/guide/window.md": f"{FIGHT} -o fight.rbk",
}

# Nobody is there to play, and `watch` draws its frame into a file in place of a window.
RUNBACK = """#!/bin/sh
case "$*" in
play* | serve*) ;;
watch*--png* | watch*--html*) [ -z "$VIEWER" ] || "$VIEWER" "$@" ;;
watch*) [ -z "$VIEWER" ] || "$VIEWER" "$@" --png seen.png --force ;;
*) exec "$PREFIX"/bin/runback "$@" ;;
esac
"""

# The rest of ./dev works on the checkout, so only its names are checked, by `commands`.
DEV = """#!/bin/sh
[ "$1" != run ] || { shift; exec runback "$@"; }
"""


def name_of(page):
    return str(page.relative_to(ROOT))


def prose(page):
    return FENCE.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links():
    for page in PAGES:
        for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{name_of(page)}: {link}: there is no such file"
            elif anchor and anchor not in anchors(target):
                yield f"{name_of(page)}: {link}: there is no such heading"


def output_of(*words):
    return subprocess.check_output(words, text=True)


def snippets(page):
    """Each inline code span, and each whole line of a block of commands."""
    for span in re.findall(r"`([^`]+)`", prose(page)):
        yield " ".join(span.split())
    for language, block in FENCE.findall(page.read_text()):
        if language in ("sh", "console", "yaml", "text"):
            yield from re.sub(r"\\\n|\n\s+(?=--)", " ", re.sub(r"\s#.*", "", block)).splitlines()


def check_commands(program):
    flags = {command: {"--help", *re.findall(FLAG, " ".join(
        re.findall(r"^  ((?:-\w, )?--\S+)", output_of(program, command, "--help"), re.MULTILINE)))}
        for command in re.findall(r"^  (\w+)  ", output_of(program, "--help"), re.MULTILINE)}
    every_flag = set().union(*flags.values(), ["--version"])
    tasks = re.findall(r"^  (\w+)", output_of(ROOT / "dev", "help"), re.MULTILINE)

    def faults(snippet):
        if snippet.split(" ")[0] in flags:
            snippet = "runback " + snippet
        for command, rest in re.findall(r"(?:(?<![\w.-])runback|\./dev run) +([a-z]\w*)([^|;&]*)", snippet):
            if command not in flags:
                yield f"there is no command {command}"
            else:
                yield from (f"{command} takes no {flag}" for flag in set(re.findall(FLAG, rest)) - flags[command])
        if snippet.startswith("--"):
            yield from (f"no command takes {flag}" for flag in set(re.findall(FLAG, snippet)) - every_flag)
        for task, word in re.findall(r"/dev ([a-z]+) ?([a-z_]*)", snippet):
            if task not in tasks:
                yield f"./dev has no {task}"
            elif task == "study" and word and not (ROOT / f"tests/studies/{word}.py").exists():
                yield f"there is no study {word}"

    for page in PAGES:
        for snippet in snippets(page):
            yield from (f"{name_of(page)}: `{snippet.strip()}`: {fault}" for fault in faults(snippet))


def script_of(block):
    """The block's commands, each held to the exit code that its comment claims."""
    return re.sub(r"(?m)^(.*?) +#.*exits with (\d+).*", r"code=0; \1 || code=$?; test $code = \2", block)


def write_program(path, text):
    path.write_text(text)
    path.chmod(0o755)


def slippi_game():
    """Two people who stand for a frame and then jab."""
    start = bytearray(b"\x36".ljust(0xE0, b"\0"))
    start[0x66 + 2 * 0x24] = start[0x66 + 3 * 0x24] = 3  # ports 3 and 4 are empty
    raw = bytes([0x35, 10, 0x36, 0, 0xDF, 0x37, 0, 0x30, 0x38, 0, 0x11]) + start
    for frame, state in (-123, 14), (-122, 44):
        for port in 0, 1:
            raw += struct.pack(">BiB43x", 0x37, frame, port) + struct.pack(">BiB3xB8x", 0x38, frame, port, state)
    return b"{U\x03raw[$U#l" + struct.pack(">I", len(raw)) + raw


def run_page(page, environment):
    blocks = [(block, quoted) for block, quoted in SHELL_BLOCK.findall(page.read_text()) if "git bisect" not in block]
    if not blocks:
        return
    folder = Path("pages", name_of(page).replace("/", "-")).resolve()
    folder.mkdir()
    write_program(folder / "dev", DEV)
    # One shell runs the whole page, since a block may change folder or set a variable for the next.
    script = [GIVEN.get(name_of(page), "")]
    for number, (block, _) in enumerate(blocks):
        script += [f"exec >{shlex.quote(str(folder))}/{number}.out", script_of(block)]
    ended = subprocess.run(["sh", "-exc", "\n".join(script)], cwd=folder, env=environment, text=True,
                           stdin=subprocess.DEVNULL, capture_output=True)
    if ended.returncode != 0:
        yield "\n    ".join([f"{name_of(page)}: a command ended wrongly:", *ended.stderr.splitlines()[-8:]])
        return
    for number, (_, quoted) in enumerate(blocks):
        printed = ["...", *map(str.rstrip, (folder / f"{number}.out").read_text().splitlines())]
        for line in quoted.splitlines():
            if line not in printed:
                yield f"{name_of(page)}: this is not printed: {line}"


def run_pages(program):
    tools = Path("pages/bin").resolve()
    tools.mkdir(parents=True)
    write_program(tools / "runback", RUNBACK)
    Path("pages/game.slp").write_bytes(slippi_game())
    refusal = subprocess.run([program, "watch", "absent.rbk"], capture_output=True, text=True).stderr
    can_draw = "without its window" not in refusal
    # Under GitHub Actions, the gates that a page fails on purpose would be reported as the job's own.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GITHUB_")}
    environment.update(PATH=f"{tools}:{os.environ['PATH']}", ROOT=str(ROOT), VIEWER=program if can_draw else "")
    for page in PAGES:
        yield from run_page(page, environment)


def main(check, *arguments):
    faults = list({"links": check_links, "commands": check_commands, "run": run_pages}[check](*arguments))
    print(*faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
