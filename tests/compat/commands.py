"""Checks that `runback` keeps an earlier release's flags, exit codes and JSON keys, in a folder with its files.

usage: commands.py COMMANDS.json            checks the `runback` on PATH against the file
       commands.py COMMANDS.json --record   prints the file's commands again, with what that `runback` gives
"""

import json
import re
import subprocess
import sys

KINDS = {bool: "flag", int: "number", float: "number", str: "text", list: "list", dict: "object"}
OPTIONAL = {"collapsed"}  # there only if the data showed no spread


def keys(value, path=""):
    """Each path with its kind of value. A null promises only the key."""
    found = {path, f"{path}:{KINDS[type(value)]}"} if value is not None else {path}
    if isinstance(value, dict):
        found.update(*(keys(inner, f"{path}.{key}") for key, inner in value.items() if key not in OPTIONAL))
    if isinstance(value, list):
        found.update(*(keys(inner, f"{path}[]") for inner in value))
    return found


def names(command, output):
    if "--help" in command:
        return set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", output))
    if "--json" in command:
        return keys(json.loads(output))
    return set(output.partition("\n")[0].split(",")) if " export " in command else set()


def observe(command):
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    return done.returncode, names(command, done.stdout) if done.stdout else set(), done.stderr


def record(case):
    code, found, _ = observe(case["command"])
    implied = {name.partition(":")[0] for name in found if ":" in name}
    return {"command": case["command"], "exit": code, "names": " ".join(sorted(found - implied))}


def faults(case):
    code, found, errors = observe(case["command"])
    if code != case["exit"]:
        yield f"{case['command']}: exits with {code}, not {case['exit']}: {errors}"
    elif lost := set(case["names"].split()) - found:
        yield f"{case['command']}: lacks {' '.join(sorted(lost))}"


with open(sys.argv[1]) as file:
    cases = json.load(file)
if sys.argv[2:] == ["--record"]:
    print(json.dumps([record(case) for case in cases], indent=1))
else:
    sys.exit("\n".join(fault for case in cases for fault in faults(case)) or None)
