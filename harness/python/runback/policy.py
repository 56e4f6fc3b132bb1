"""Runs a trained policy as an agent. The C that builds an environment's observations builds the agent's too."""

from __future__ import annotations

import ctypes
import operator
import os
import weakref
from ctypes import byref, c_int32, c_void_p
from typing import Any, Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _data_structs, _games
from ._library import call, function, library
from .errors import UsageError
from .options import whole_number
from .protocol import Agent, Game, Notice, Random, View, run

__all__ = ["PolicyAgent", "run_policy"]

# By rbk_notice_kind, each with the rbk_event_kind that it tells of.
_NOTICES = {"own_action": (0, 0), "own_result": (1, 1), "threat": (2, 0), "reveal": (3, 0), "result": (4, 1),
            "round_end": (5, 2), "match_end": (6, 3)}
_CHANCE_TOLERANCE = 0.01  # by which chances may miss a sum of 1, as half-precision ones do

_copies: dict[Game, Any] = {}  # the rbk_game that all sessions of a game share; it stays open


class PolicyAgent(Agent):
    """For a policy with a memory, override `decide`, and extend `save` and `load` to keep that memory in snapshots.

    The class attributes are the arguments of run_policy.
    """

    needs_data = True
    frame_skip: int
    action_names: Sequence[str] | None = None
    game_text: str | None = None
    settings: Mapping[str, str | int] = {}
    data: str | os.PathLike[str] | None = None

    def __init__(self, game: Game, side: int, random: Random) -> None:
        super().__init__(game, side, random)
        self._policy = c_void_p()
        frame_skip = whole_number("frame_skip", getattr(self, "frame_skip", None), 1, 600)
        if game not in _copies:
            _copies[game] = _open_game(type(self), game)
        call(library().rbk_policy_create, _copies[game], side, frame_skip, byref(self._policy))
        weakref.finalize(self, library().rbk_policy_destroy, self._policy)

        self.feature_names, self._actions = _games.space_names(self._policy)
        if self.action_names is not None and list(self.action_names) != self._actions:
            raise UsageError(f"the policy was trained with other actions than this game's, perhaps with other "
                             f"fighters: it has {list(self.action_names)}, and the game {self._actions}")
        self._fields = (c_int32 * len(game.fields))()
        self._features = (ctypes.c_float * len(self.feature_names))()
        self._observe = function("rbk_policy_observe", ctypes.c_bool, c_void_p, c_void_p, c_void_p)

    def decide(self, observation: NDArray[np.float32], seat: int) -> Any:
        """An action, or an array with each action's chance."""
        raise NotImplementedError

    def observe(self, view: View) -> None:
        if len(view.observation) != len(self._fields):
            raise UsageError("two of the game's observed fields have the same name")
        self._fields[:] = list(view.observation.values())
        seen = _data_structs.View(view.frame, view.seat, self._fields, view.last_input, view.driving)
        if self._observe(self._policy, byref(seen), self._features):
            action = self._action(self.decide(np.array(self._features, np.float32), view.seat))
            call(library().rbk_policy_choose, self._policy, view.seat, action)

    def _action(self, decision: Any) -> int:
        count = len(self._actions)
        try:
            return whole_number("the policy's action", operator.index(decision), 0, count - 1)
        except TypeError:
            pass
        if not isinstance(decision, np.ndarray) or decision.shape != (count,) or decision.dtype.kind != "f":
            raise UsageError(f"a policy must return one integer from 0 to {count - 1}, or a numpy array of {count} "
                             f"chances, not {decision!r}")
        chances = decision.astype(np.float64)
        if not (chances.min() >= 0 and abs(chances.sum() - 1) <= _CHANCE_TOLERANCE):
            raise UsageError(f"a policy's chances must be at least 0 and add up to 1, and these don't: {decision!r}")
        return self.random.pick((chances * 2**24).astype(np.int64).tolist())

    def act(self, seat: int) -> int:
        return int(library().rbk_policy_input(self._policy, seat))

    def notice(self, notice: Notice) -> None:
        kind, event_kind = _NOTICES[notice.kind]
        told = _data_structs.Notice(kind, notice.seat, notice.frame, event_kind, *notice[3:])
        library().rbk_policy_notice(self._policy, byref(told))

    def save(self, snapshot: bool) -> Any:
        if not snapshot:
            return None
        saved = _data_structs.Buffer()
        library().rbk_policy_save(self._policy, byref(saved))
        try:
            if saved.failed:
                raise MemoryError
            return ctypes.string_at(saved.data, saved.size)
        finally:
            library().rbk_buffer_free(byref(saved))

    def load(self, snapshot: bool, saved: Any) -> None:
        if snapshot:
            call(library().rbk_policy_load, self._policy, _games.as_bytes(saved))


def _open_game(kind: type[PolicyAgent], game: Game) -> Any:
    """A copy of the game that Runback is playing, for its bounds and its actions' inputs."""
    if kind.game_text is None:
        try:
            return _games.open_built_in(game.name, game.revision, game.settings, game.files)
        except UsageError as fault:
            raise UsageError(f"{fault}. For a game that isn't built in, give run_policy the same game= as the "
                             "environment had") from None

    opened = _games.open_text(kind.game_text, {**kind.settings, **game.settings}, kind.data)
    api, files = opened.contents.api.contents, opened.contents.files
    if (_games.decode(api.name), api.revision) != (game.name, game.revision):
        raise UsageError(f"the policy is for revision {api.revision} of '{_games.decode(api.name)}', and Runback is "
                         f"playing revision {game.revision} of '{game.name}'")
    for file in files.items[:files.count]:
        if game.files.get(_games.decode(file.name)) != ctypes.string_at(file.bytes.data, file.bytes.size):
            raise UsageError(f"the policy's {_games.decode(file.name)} is not the one that Runback is playing with; "
                             "give run_policy the same folder, as data=")
    if opened.contents.info.contents.observation.count != len(game.fields):
        raise UsageError(f"the policy's '{game.name}' has other observed fields than the one that Runback is playing")
    return opened


def run_policy(policy: Callable[[NDArray[np.float32]], Any], *, frame_skip: int, name: str = "policy",
               release: str = "", action_names: Sequence[str] | None = None, game: str | None = None,
               settings: Mapping[str, str | int] | None = None, data: str | os.PathLike[str] | None = None) -> None:
    """Serves `policy` to Runback, which names this program as `exec:python FILE.py`.

    The policy takes an observation. It returns an action, or an array of chances from which the agent draws one with
    the session's own random stream. `frame_skip` must be the one that it was trained with. With `action_names`, a game
    whose table of actions is another is refused.

    A built-in game arrives from Runback with its settings and data. Any other needs the environment's `game`, `data`,
    and those `settings` that name local files, such as a ROM.
    """
    def decide(self: PolicyAgent, observation: NDArray[np.float32], seat: int) -> Any:
        return policy(observation)

    run(type("Policy", (PolicyAgent,), {
        "decide": decide, "frame_skip": frame_skip, "name": name, "release": release, "action_names": action_names,
        "game_text": game, "settings": settings or {}, "data": data}))
