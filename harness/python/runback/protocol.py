"""Write an AI or a game for Runback in Python.

For an AI, subclass Agent, call run(), and name it as `exec:python3 FILE.py`. For a game, subclass Simulation, call
run(), and give `--game 'exec:python3 FILE.py'`.

This file needs only msgpack, and may be copied into your project.
"""

from __future__ import annotations

import os
import sys
import traceback
from typing import Any, Iterable, Iterator, Mapping, NamedTuple, Sequence

import msgpack  # type: ignore  # it has no stubs, and the error code for that differs between versions of mypy

PROTOCOL = 1
NOBODY = -1
RESULTS = ("none", "hit", "blocked", "missed", "clashed", "interrupted", "knockout", "time")
RANGES = ("close", "mid", "far", "distant")

_CALLS = ("observe", "act", "predict", "notice", "save", "load", "explain")
_GAME_CALLS = ("save", "load", "draw")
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
        self.revision = 0  # this and the files come only to an Agent with needs_data
        self.files: dict[str, bytes] = {}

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
    needs_data = False  # whether to be sent the game's revision and the files that it read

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


class Field(NamedTuple):
    """A part of a game's state that Runback records and compares."""

    name: str
    kind: str = "number"  # a 32-bit integer; or "label", whose values are equal or not, never near; or "float"
    scale: int = 0  # above 0, the opponent sees it and ghosts go by it


def for_each_player(*fields: Field) -> list[Field]:
    """Each field twice, as p1.NAME and p2.NAME."""
    return [field._replace(name=f"{player}.{field.name}") for player in ("p1", "p2") for field in fields]


class Action(NamedTuple):
    """Something that a player starts and an AI tries to predict. Distances are in the units of x, times in frames."""

    name: str
    input: str = ""  # the buttons that start it, parted by spaces, with the opponent to the right
    category: str = "attack"  # what the opponent can tell of it at once
    reach: float = 0
    startup: int = 0  # until it can hit
    length: int = 0  # until the fighter is free again
    damage: int = 0
    low: bool = False  # only guard_low blocks it
    in_air: bool = False


class Controls(NamedTuple):
    """How a real-time fighter is played. Each input is buttons parted by spaces, with the opponent to the right."""

    left: str = "left"
    right: str = "right"
    jump: str = ""
    crouch: str = ""
    guard: str = ""
    guard_low: str = ""
    recover: str = ""  # helps a falling fighter back, with the stage to the right
    stage_left: float = 0  # a fighter whose x is outside these falls; both 0 if it can't
    stage_right: float = 0
    range_ends: Sequence[float] | None = None  # the three distances between RANGES; else they follow from the reaches
    life_damage: int = 0  # what losing a life counts for; 0 for 200
    y_grows_down: bool = False

    def range_of(self, distance: float) -> str:
        """One of RANGES, which are the contexts that AIs predict best by. It needs range_ends."""
        return RANGES[sum(distance >= end for end in self.range_ends or ())]


class Shape(NamedTuple):
    kind: str  # box, ellipse, line or text
    x: float
    y: float  # down from the top
    width: float
    height: float
    colour: int  # 0xRRGGBB
    text: str = ""


class Drawing(NamedTuple):
    width: int
    height: int
    shapes: Sequence[Shape] = ()
    pixels: bytes | None = None  # behind the shapes: red, green and blue for each pixel, row by row
    aspect: float | None = None  # width over height on a screen, where pixels aren't square


class Simulation:
    """A game for two seats. One object plays session after session. __init__ may change what the class describes."""

    name = ""  # the class's name if empty
    revision = 1  # raise it whenever a change alters results
    defaults: Mapping[str, str] = {}  # the settings that --set may change
    frame_rate = 60
    fields: Sequence[Field] = ()
    buttons: Sequence[str] = ()
    actions: Sequence[Action] = ()
    contexts: Sequence[str] = ("any",)  # what is known before an action, such as a distance range
    controls: Controls | None = None  # with these, the built-in AIs and ghosts can play
    turns = False  # every frame is a turn, so any AI that predicts can play
    cpu_levels = 0  # how many levels the game's own AI has
    cpu_both_sides = True  # it can play against itself

    def __init__(self, settings: dict[str, str]) -> None:
        self.settings = settings
        self.random = Random(0)  # seeded before each reset; use no other randomness
        self.cpu = [0, 0]  # for each seat, 0 or the level at which the game's own AI plays it
        self._events: list[tuple[Any, ...]] = []

    def reset(self) -> None:
        """Goes to frame 0, whatever was played before."""
        raise NotImplementedError

    def step(self, held: list[set[str]]) -> None:
        """Plays a frame with the buttons that each seat holds. The step after a match's end starts the next match.

        For a seat that the game's own AI plays, put what it pressed into `held`.
        """
        raise NotImplementedError

    def read(self) -> Mapping[str, float]:
        """Each field's value, by name."""
        raise NotImplementedError

    def save(self) -> Any:
        """All that the game needs to go on but self.random and self.cpu, as anything msgpack can pack."""
        raise NotImplementedError

    def load(self, saved: Any) -> None:
        """Takes back what save gave, perhaps in another process and before any reset. Tuples return as lists."""
        raise NotImplementedError

    def draw(self) -> Drawing:
        """The picture for watch and play. It must change nothing."""
        raise NotImplementedError

    def report_action(self, seat: int, action: str, context: str = "any") -> None:
        """Call this in step when a seat starts an action."""
        self._events.append(("action", seat, self._action_index(action), _index("context", context, self.contexts)))

    def report_result(self, seat: int, action: str, result: str, damage: int = 0) -> None:
        """Call this once for each action: it hit, missed, clashed, or was blocked or interrupted."""
        self._events.append(("result", seat, self._action_index(action), result, damage))

    def report_round_end(self, winner: int, how: str = "knockout") -> None:
        """The winner is a seat or NOBODY, by "knockout" or on "time"."""
        self._events.append(("round_end", winner, how))

    def report_match_end(self, winner: int, how: str = "knockout") -> None:
        """As for a round. Every match must end."""
        self._events.append(("match_end", winner, how))

    def _action_index(self, name: str) -> int:
        return _index("action", name, [action.name for action in self.actions])


def _index(what: str, name: str, names: Sequence[str]) -> int:
    if name not in names:
        raise ValueError(f"there is no {what} {name!r}; the game has {', '.join(names)}")
    return names.index(name)


def _bits(game: Simulation, buttons: Iterable[str]) -> int:
    return sum(1 << _index("button", button, game.buttons) for button in set(buttons))


def _describe_controls(game: Simulation, controls: Controls) -> dict[str, Any]:
    return {key: _bits(game, value.split()) if isinstance(value, str) else value
            for key, value in controls._asdict().items()}


def _describe(game: Simulation) -> dict[str, Any]:
    kind = type(game)
    return {
        "protocol": PROTOCOL,
        "name": game.name or kind.__name__,
        "revision": game.revision,
        "defaults": _defaults(kind),
        "frame_rate": game.frame_rate,
        "fields": [field._asdict() for field in game.fields],
        "buttons": list(game.buttons),
        "actions": [{**action._asdict(), "input": _bits(game, action.input.split())} for action in game.actions],
        "contexts": list(game.contexts),
        "controls": _describe_controls(game, game.controls) if game.controls else None,
        "turns": game.turns,
        "cpu": {"levels": game.cpu_levels, "both_sides": game.cpu_both_sides} if game.cpu_levels else None,
        "calls": [call for call in _GAME_CALLS if getattr(kind, call) is not getattr(Simulation, call)],
    }


def _defaults(kind: type[Simulation]) -> dict[str, str]:
    return {key: str(value) for key, value in kind.defaults.items()}


def _read_fields(game: Simulation) -> list[float]:
    values = game.read()
    try:
        return [+values[field.name] for field in game.fields]  # the plus turns True into 1
    except KeyError as missing:
        raise ValueError(f"read() gave no value for the field {missing}") from None


def _step(game: Simulation, inputs: list[int]) -> list[Any]:
    held = [{button for bit, button in enumerate(game.buttons) if bits >> bit & 1} for bits in inputs]
    game._events = []
    game.step(held)
    if any(game.cpu):
        inputs = [_bits(game, buttons) for buttons in held]
    return [_read_fields(game), game._events, inputs]


def _answer_as_game(game: Simulation, call: str, arguments: list[Any]) -> Any:
    if call == "step":
        return _step(game, arguments[0])
    if call == "save":
        return msgpack.packb([game.random.state, game.cpu, game.save()])
    if call == "draw":
        return game.draw()._asdict()
    if call == "reset":
        game.random.state, game.cpu = arguments
        game.reset()
    else:
        game.random.state, game.cpu, saved = msgpack.unpackb(arguments[0], strict_map_key=False)
        game.load(saved)
    return _read_fields(game)


def _open_game(kind: type[Simulation], hello: dict[str, Any]) -> Simulation:
    if hello.get("role") != "game":
        raise TypeError("this is a game and not an AI; give it with --game")
    return kind({**_defaults(kind), **hello["settings"]})


def _serve_game(kind: type[Simulation], answers: int) -> None:
    pack = msgpack.Packer().pack
    for call, *arguments in _calls():
        if call == "hello":
            game = _open_game(kind, arguments[0])
            _send(answers, pack([call, _describe(game)]))
        else:
            _send(answers, pack([call, _answer_as_game(game, call, arguments)]))


def _greet(kind: type[Agent]) -> dict[str, Any]:
    calls = [call for call in _CALLS if getattr(kind, call) is not getattr(Agent, call)]
    if kind.needs_data:
        calls.append("data")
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
    pack = msgpack.Packer().pack
    agents: dict[int, Agent] = {}
    for call, subject, *arguments in _calls():
        if call == "hello":
            if subject.get("role") == "game":
                raise TypeError("this is an AI and not a game; name it where an agent goes")
            game = Game(subject)
            _send(answers, pack([call, _greet(kind)]))
        elif call == "observe":
            frame, seat, values, last_input, driving = arguments
            agents[subject].observe(View(frame, seat, dict(zip(game.fields, values)), last_input, driving))
        elif call == "notice":
            agents[subject].notice(Notice(*arguments))
        elif call == "create":
            agents[subject] = kind(game, arguments[0], Random(arguments[1]))
        elif call == "data":
            game.revision, game.files = subject, arguments[0]
        elif call == "destroy":
            del agents[subject]
        else:
            _send(answers, pack([call, _answer(agents[subject], call, arguments)]))


def _calls() -> Iterator[list[Any]]:
    unpacker = msgpack.Unpacker()
    while data := os.read(0, 1 << 16):
        unpacker.feed(data)
        yield from unpacker


def _send(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data):]


def run(kind: type[Agent] | type[Simulation]) -> None:
    """Serves Runback until it closes standard input. From here on, whatever is printed goes to standard error."""
    if os.isatty(0) and issubclass(kind, Simulation):
        raise SystemExit(f"This is a Runback game. Try: runback play --game 'exec:python3 {sys.argv[0]}'")
    if os.isatty(0):
        raise SystemExit(f"This is a Runback AI. Try: runback compare 'exec:python3 {sys.argv[0]}' random")
    answers = os.dup(1)
    os.dup2(2, 1)
    sys.stdout.flush()  # earlier prints that are still in the buffer go the same way
    sys.stdout = sys.stderr
    try:
        if issubclass(kind, Simulation):
            _serve_game(kind, answers)
        else:
            _serve(kind, answers)
    except Exception as fault:
        traceback.print_exc()
        sys.stderr.flush()
        _send(answers, msgpack.packb(["error", f"{type(fault).__name__}: {fault}"]))
        raise SystemExit(1) from None
