"""Recordings as numpy arrays. The tables are structured arrays, which pandas.DataFrame takes as they are.

A recording that is cut, damaged or has gaps raises RunbackError, unless `partial` asks for what can be read. A game
that isn't built in is given as `game`, with the `settings` that name its local files, as an environment takes them.
"""

from __future__ import annotations

import contextlib
import ctypes
import os
from ctypes import POINTER, byref, c_void_p
from typing import Any, Iterator, Mapping, NamedTuple, Sequence, Union

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _data_structs, _games
from ._library import call, encode, function, library
from .errors import RunbackError, UsageError
from .options import whole_number
from .protocol import RESULTS

__all__ = ["Decisions", "read_actions", "read_decisions", "read_frames", "read_predictions"]

Path = Union[str, os.PathLike[str]]
Table = NDArray[np.void]

_FLOAT_FIELD = 2  # RBK_FIELD_FLOAT
_CERTAINTY = 1 << 16  # RBK_ONE


class Decisions(NamedTuple):
    """A row for each moment at which a policy in the player's seat would have decided."""

    observations: NDArray[np.float32]  # as the environment gives them
    actions: NDArray[np.int64]  # the nearest, in the environment's table, to what the player did next
    inputs: NDArray[np.int32]  # the buttons that it really held on each of the next frame_skip frames, as bits
    frames: NDArray[np.int32]
    seats: NDArray[np.int32]
    matches: NDArray[np.int32]  # from 0
    feature_names: list[str]
    action_names: list[str]
    button_names: list[str]  # bit 0 is the first


class _Recording:
    """An open reader. `cleanup` frees all that it makes, the last first."""

    def __init__(self, path: Path, cleanup: contextlib.ExitStack) -> None:
        self.cleanup = cleanup
        self.games = cleanup.enter_context(contextlib.ExitStack())  # they must outlast the reader
        self.reader = c_void_p()
        call(library().rbk_reader_open, encode("the path", path), byref(self.reader))
        cleanup.callback(library().rbk_reader_close, self.reader)
        self.path = os.fsdecode(path)
        self.header = function("rbk_reader_header", POINTER(_data_structs.HeaderHead), c_void_p)(self.reader)
        self.info = self.header.contents.info

    def call(self, fallible: Any, *arguments: Any) -> None:
        try:
            call(fallible, *arguments)
        except RunbackError as fault:
            raise type(fault)(f"{self.path}: {fault}") from None

    def open_game(self, text: str | None, settings: Mapping[str, str | int] | None) -> Any:
        """With the recording's own data and settings."""
        offered = None
        if text is not None:
            outside = _games.open_text(text, settings or {}, None)
            self.games.callback(library().rbk_game_close, outside)
            offered = outside.contents.api
        elif settings:
            raise UsageError("a recording has its own settings; settings= only tells game= where a local file is")
        game = c_void_p()
        self.call(library().rbk_header_open_game, self.header, offered, byref(game))
        self.games.callback(library().rbk_game_close, game)
        return game

    def rows(self, reading: Any, dtype: DTypeLike) -> NDArray[Any]:
        rows = _data_structs.Buffer()
        self.cleanup.callback(library().rbk_buffer_free, byref(rows))
        self.call(reading, self.reader, byref(rows))
        return _copy(rows, dtype)

    def check_whole(self) -> None:
        ending = function("rbk_reader_ending", POINTER(_data_structs.Ending), c_void_p)(self.reader).contents
        hint = "give partial=True for what can be read"
        if not ending.complete:
            raise RunbackError(f"{_games.decode(ending.fault)}; {hint}")
        if ending.gaps:
            raise RunbackError(f"{self.path}: it was recovered, and has gaps where frames were lost; {hint}")


@contextlib.contextmanager
def _open(path: Path, partial: bool) -> Iterator[_Recording]:
    with contextlib.ExitStack() as cleanup:
        recording = _Recording(path, cleanup)
        yield recording
        if not partial:
            recording.check_whole()


def _copy(buffer: _data_structs.Buffer, dtype: DTypeLike) -> NDArray[Any]:
    array = np.empty(buffer.size // np.dtype(dtype).itemsize, dtype)
    if buffer.size:
        ctypes.memmove(array.ctypes.data, buffer.data, buffer.size)
    return array


def _names(names: Any) -> list[str]:
    return [_games.decode(name) for name in names.items[:names.count]]


def _named(indexes: NDArray[np.int32], names: Sequence[str]) -> NDArray[np.str_]:
    return np.array(names, np.str_)[indexes]


def _table(**columns: NDArray[Any]) -> Table:
    table = np.empty(len(columns["frame"]), [(name, column.dtype) for name, column in columns.items()])
    for name, column in columns.items():
        table[name] = column
    return table


def read_frames(path: Path, *, partial: bool = False, game: str | None = None,
                settings: Mapping[str, str | int] | None = None) -> Table:
    """The columns of `runback export --frames`: frame, each seat's input as bits, and the fields that those led to.

    Only a lean recording needs its game, which plays it again.
    """
    with _open(path, partial) as recording:
        if recording.header.contents.lean:
            library().rbk_reader_simulate(recording.reader, recording.open_game(game, settings))
        columns = {"frame": "i4", **{f"p{seat + 1}.input": "i4" for seat in range(sum(recording.info.seats))}}
        for field in recording.info.state.items[:recording.info.state.count]:
            name = _games.decode(field.name)
            while name in columns:
                name = f"state.{name}"
            columns[name] = "f4" if field.kind == _FLOAT_FIELD else "i4"
        return recording.rows(library().rbk_dataset_frames, list(columns.items()))


def read_actions(path: Path, *, partial: bool = False) -> Table:
    """A row for each action that a seat started: frame, seat, target, context, category, action, result and damage."""
    with _open(path, partial) as recording:
        info = recording.info
        rows = recording.rows(library().rbk_dataset_actions, np.int32).reshape(-1, 8)
        frame, seat, target, context, category, action, result, damage = rows.T
        return _table(frame=frame, seat=seat, target=target, context=_named(context, _names(info.contexts)),
                      category=_named(category, _names(info.categories)), action=_named(action, _names(info.actions)),
                      result=_named(result, RESULTS), damage=damage)


def read_predictions(path: Path, *, partial: bool = False) -> Table:
    """A row for each action that was predicted: frame, seat, action, chance, guess, guess_chance and credit.

    `seat` did `action`, to which the AI gave `chance`. `credit` is 1 for a right guess, and is shared in a tie.
    """
    with _open(path, partial) as recording:
        if recording.header.contents.lean:
            raise UsageError(f"{recording.path}: a lean recording holds no predictions; record it without --lean")
        names = _names(recording.info.actions)
        rows = recording.rows(library().rbk_dataset_predictions, np.int32).reshape(-1, 8)
        frame, seat, action, chance, guess, guess_chance, ties, _ = rows.T
        return _table(frame=frame, seat=seat, action=_named(action, names), chance=chance / _CERTAINTY,
                      guess=_named(guess, names), guess_chance=guess_chance / _CERTAINTY,
                      credit=(ties > 0) / np.maximum(ties, 1))


def read_decisions(path: Path, *, frame_skip: int, side: int | None = None, partial: bool = False,
                   game: str | None = None, settings: Mapping[str, str | int] | None = None) -> Decisions:
    """What a side saw and did, for imitation learning. With `partial`, the rows stop at the first gap.

    The side is by default the person's; else the only one with a player's name; else 0.
    """
    frame_skip = whole_number("frame_skip", frame_skip, 1, 600)
    wanted = -1 if side is None else whole_number("side", side, 0, 1)
    with _open(path, partial) as recording:
        opened = recording.open_game(game, settings)
        side = library().rbk_header_player_side(recording.header, wanted)
        policy = c_void_p()
        recording.call(library().rbk_policy_create, opened, side, frame_skip, byref(policy))
        recording.cleanup.callback(library().rbk_policy_destroy, policy)
        feature_names, action_names = _games.space_names(policy)

        read = _data_structs.Decisions()
        for buffer in read.rows, read.observations, read.inputs:
            recording.cleanup.callback(library().rbk_buffer_free, byref(buffer))
        recording.call(library().rbk_dataset_decisions, recording.reader, opened, side, frame_skip, byref(read))
        frames, seats, matches, actions = _copy(read.rows, np.int32).reshape(-1, 4).T.copy()
        return Decisions(_copy(read.observations, np.float32).reshape(-1, len(feature_names)), actions.astype(np.int64),
                         _copy(read.inputs, np.int32).reshape(-1, frame_skip), frames, seats, matches, feature_names,
                         action_names, _names(recording.info.buttons))
