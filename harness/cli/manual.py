"""Writes runback.1 from the program's own help. usage: manual.py PROGRAM OUTPUT"""

import re
import subprocess
import sys
from pathlib import Path

ENDING = r"""
.SH AGENTS
An
.I AGENT
is NAME or NAME:key=value,... A kind that takes a path takes it first.
.TP
.BR random ", " adaptive ", " yomi
The built-in AIs.
.TP
.BR frequent ", " repeat ", " match
Baseline predictors.
.TP
.BR idle ", " script: \fIFILE\fP
No buttons, or an input script.
.TP
.BR persona: \fINAME\fP ", " rival: \fINAME\fP ", " ghost: \fIPATH\fP
A sparring partner, a tough opponent, or a model of the players in recordings or a .ghost file.
.TP
.BR plugin: \fIFILE.so\fP ", " exec: \fICOMMAND\fP
Your own AI, in the process or as a child.
.SH EXIT STATUS
.TP
0
Done, or passed.
.TP
1
A mismatch, a regression, a lint fault, or a damaged recording that was read as far as it goes.
.TP
2
Wrong usage, input that can't be used, or an agent that failed.
.TP
3
Inconclusive, or interrupted.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B RUNBACK_EXEC_TIMEOUT
Seconds that an exec: agent has for each answer (10).
.TP
.B RUNBACK_EXEC_LOG
A file that gets the error output of exec: agents.
.SH FILES
.TP
.I runback.ini
Options for the gate, in the current folder.
.SH SEE ALSO
The full manual is installed in
.IR share/doc/runback .
"""


def run(program: str, *words: str) -> str:
    return subprocess.check_output([program, *words], text=True)


def text(words: str) -> str:
    return r"\&" + words.strip().replace("\\", r"\e").replace("-", r"\-").replace("`", "")


def describe(program: str, command: str) -> list[str]:
    summary, usage, flags, example = run(program, command, "--help").split("\n\n")
    purpose = summary.split(": ", 1)[1]
    sentence = purpose[0].upper() + purpose[1:] + ("" if purpose.endswith("?") else ".")
    lines = [".SS " + text(usage.removeprefix("usage: ")), text(sentence)]
    for flag, meaning in re.findall(r"^  ((?:-\w, )?--\S+ \S*) +(.*)", flags, re.MULTILINE):
        lines += [".TP", ".B " + text(flag), text(meaning)]
    return lines + [".PP", "Example:", ".B " + text(example.splitlines()[1])]


def main(program: str, output: str) -> None:
    overview = run(program, "--help")
    lines = [f'.TH RUNBACK 1 "" "{run(program, "--version").strip()}"', ".nh", ".ad l",
             ".SH NAME", r"runback \- record fights, replay them bit for bit, and test fight AIs",
             ".SH SYNOPSIS", ".B runback", r"\fICOMMAND\fP [\fIOPTION\fP]...", ".br", r".B runback \-\-version",
             ".SH DESCRIPTION", text(overview.splitlines()[0]),
             "Results go to standard output, and errors and progress to standard error.", ".SH COMMANDS"]
    for command in re.findall(r"^  (\w+)  ", overview, re.MULTILINE):
        lines += describe(program, command)
    Path(output).write_text("\n".join(lines) + ENDING)


if __name__ == "__main__":
    main(*sys.argv[1:])
