"""Write a Runback AI in Python: subclass Agent, call run(), and name it as `exec:python3 FILE.py`.

This file needs only msgpack, and may be copied into your project.
"""

from __future__ import annotations

import os
import sys
import traceback
from typing import Any, NamedTuple, Sequence

import msgpack  # type: ignore  # it has no stubs, and the error code for that differs between versions of mypy

PROTOCOL = 1
NOBODY = -1
RESULTS = ("none", "hit", "blocked", "missed", "clashed", "interrupted", "knockout", "time")

_CALLS = ("observe", "act", "predict", "notice", "save", "load", "explain")
_MASK = (1 << 64) - 1


class Random:
    """SplitMix64: the same numbers as rbk_random gives in C."""

    def __init__(self, state: int) -> None:
        self.state = state

    def next(self) -> int:
        bits = self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return bits ^ (bits >> 31)

    def below(self, bound: int) -> int:
        """From 0 to bound - 1."""
        return ((self.next() >> 32) * bound) >> 32

    def percent(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, weights: Sequence[int]) -> int:
        """An index drawn in proportion to the weights, or -1 if they are all zero."""
        left = self.below(sum(weights))
        for index, weight in enumerate(weights):
            left -= weight
            if left < 0:
                return index
        return -1


class Game:
    """The game's names and constant data. Actions, categories and contexts travel as indexes into these lists."""

    def __init__(self, hello: dict[str, Any]) -> None:
        self.name: str = hello["game"]
        self.settings: dict[str, str] = hello["settings"]
        self.frame_rate: int = hello["frame_rate"]
        self.seats: list[int] = hello["seats"]
        self.fields: list[str] = hello["fields"]
        self.field_kinds: list[int] = hello["field_kinds"]
        self.buttons: list[str] = hello["buttons"]
        self.actions: list[str] = hello["actions"]
        self.categories: list[str] = hello["categories"]
        self.contexts: list[str] = hello["contexts"]
        self.action_categories: list[int] = hello["action_categories"]
        self.facts_name: str | None = hello["facts_name"]
        self.facts: Any = hello["facts"]

    def input(self, *buttons: str) -> int:
        """The input that holds these buttons."""
        return sum(1 << self.buttons.index(button) for button in set(buttons))


class View(NamedTuple):
    frame: int
    seat: int
    observation: dict[str, int]
    last_input: int
    driving: bool


class Query(NamedTuple):
    frame: int
    seat: int
    actor: int
    context: int


class Notice(NamedTuple):
    kind: str  # own_action, own_result, threat, reveal, result, round_end or match_end
    seat: int
    frame: int
    actor: int
    target: int
    context: int
    category: int
    action: int
    result: int  # an index into RESULTS
    amount: int


class Thought(NamedTuple):
    topic: str
    text: str
    percent: int = -1  # drawn as a bar, unless -1
    marked: bool = False


class Agent:
    """One is made for each session. Runback makes only the calls that a subclass overrides."""

    name = ""  # the class's name if empty
    release = ""
    delay = 0  # frames, to perceive later than the game's setting

    def __init__(self, game: Game, side: int, random: Random) -> None:
        self.game = game
        self.side = side
        self.random = random  # use no other randomness

    def observe(self, view: View) -> None:
        """Comes on every frame, before act."""

    def act(self, seat: int) -> int:
        """The buttons to hold on this frame."""
        raise NotImplementedError

    def predict(self, query: Query) -> Sequence[int]:
        """A whole weight for each of the game's actions. It must change nothing."""
        raise NotImplementedError

    def notice(self, notice: Notice) -> None:
        """Something has happened."""

    def save(self, snapshot: bool) -> Any:
        """What it has learned, as anything msgpack can pack; for a snapshot, all other state too but self.random."""
        raise NotImplementedError

    def load(self, snapshot: bool, saved: Any) -> None:
        """Takes back what save gave. Tuples return as lists."""
        raise NotImplementedError

    def explain(self, seat: int) -> tuple[Sequence[Thought], dict[str, int]]:
        """Lines for the viewer, and numbers for reports to plot. It must change nothing."""
        raise NotImplementedError


def _greet(kind: type[Agent]) -> dict[str, Any]:
    calls = [call for call in _CALLS if getattr(kind, call) is not getattr(Agent, call)]
    return {"protocol": PROTOCOL, "name": kind.name or kind.__name__, "release": kind.release or None,
            "delay": kind.delay, "calls": calls}


def _answer(agent: Agent, call: str, arguments: list[Any]) -> Any:
    if call == "act":
        return agent.act(arguments[0])
    if call == "predict":
        return list(agent.predict(Query(*arguments)))
    if call == "explain":
        lines, gauges = agent.explain(arguments[0])
        return {"lines": list(lines), "gauges": gauges}
    snapshot = arguments[0] == "snapshot"
    if call == "save":
        saved = agent.save(snapshot)
        return msgpack.packb([agent.random.state, saved] if snapshot else saved)
    saved = msgpack.unpackb(arguments[1], strict_map_key=False)
    if snapshot:
        agent.random.state, saved = saved
    agent.load(snapshot, saved)
    return None


def _serve(kind: type[Agent], answers: int) -> None:
    unpacker, pack = msgpack.Unpacker(), msgpack.Packer().pack
    agents: dict[int, Agent] = {}
    while data := os.read(0, 1 << 16):
        unpacker.feed(data)
        for call, subject, *arguments in unpacker:
            if call == "hello":
                game = Game(subject)
                _send(answers, pack([call, _greet(kind)]))
            elif call == "observe":
                frame, seat, values, last_input, driving = arguments
                agents[subject].observe(View(frame, seat, dict(zip(game.fields, values)), last_input, driving))
            elif call == "notice":
                agents[subject].notice(Notice(*arguments))
            elif call == "create":
                agents[subject] = kind(game, arguments[0], Random(arguments[1]))
            elif call == "destroy":
                del agents[subject]
            else:
                _send(answers, pack([call, _answer(agents[subject], call, arguments)]))


def _send(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data):]


def run(kind: type[Agent]) -> None:
    """Serves Runback until it closes standard input. From here on, whatever is printed goes to standard error."""
    if os.isatty(0):
        raise SystemExit(f"This is a Runback AI. Try: runback compare 'exec:python3 {sys.argv[0]}' random")
    answers = os.dup(1)
    os.dup2(2, 1)
    sys.stdout.flush()  # earlier prints that are still in the buffer go the same way
    sys.stdout = sys.stderr
    try:
        _serve(kind, answers)
    except Exception as fault:
        traceback.print_exc()
        sys.stderr.flush()
        _send(answers, msgpack.packb(["error", f"{type(fault).__name__}: {fault}"]))
        raise SystemExit(1) from None
