"""An rbk_env with its game and its arrays. It keeps Python's mistakes from reaching C."""

from __future__ import annotations

import atexit
import ctypes
import os
import threading
import weakref
from ctypes import POINTER, byref, c_char_p, c_void_p
from typing import Any, NamedTuple, Sequence

import numpy as np
from gymnasium import Space, spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from . import _render, _structs
from ._library import Error, call, encode, function, library
from .errors import RunbackError, StateError, UsageError
from .options import Options

_AUTORESETS = [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP, AutoresetMode.DISABLED]  # by rbk_autoreset
SEED_LIMIT = 2**53  # drawn seeds stay below it, so any reader of JSON keeps them whole


class Session(NamedTuple):
    """What an environment is playing."""

    seed: int
    opponent: str | None  # None in self-play
    frame: int
    matches: int  # that have ended
    hash: int | None  # of its frames so far, as `runback record` prints it; it needs the option `hashes`


class Batch:
    """Hold `lock` round every method but `close`, and for as long as the arrays are in use."""

    def __init__(self, options: Options, count: int, autoreset: AutoresetMode) -> None:
        self.options = options
        self.lock = threading.RLock()
        self.is_started = False
        self._autoreset = autoreset
        self._why_closed = "the environment is closed"
        self._game = POINTER(_structs.GameHead)()
        self._env = c_void_p()
        _batches.add(self)

        self._open_game()
        self._create(count)
        self._describe_spaces()
        self._make_arrays(count)

    def _open_game(self) -> None:
        options = self.options
        self._data_folder = None if options.data is None else encode("data", options.data)
        settings = [_structs.Option(encode("a setting's name", key), encode(f"the setting {key}", str(value)))
                    for key, value in options.settings.items()]
        self._settings = _structs.Options((_structs.Option * len(settings))(*settings), len(settings))
        call(library().rbk_game_open_text, encode("game", options.game), self._settings, self._data_folder,
             byref(self._game))
        self.frame_rate: int = self._game.contents.info[0]

    def _create(self, count: int) -> None:
        options = self.options
        built_in = function("rbk_catalog_built_in", POINTER(_structs.Catalog))().contents
        catalog = _structs.Catalog(built_in.kinds, built_in.count, self._data_folder)
        opponents = [encode("an opponent", opponent) for opponent in options.opponents]
        config = _structs.EnvConfig(
            game=self._game,
            catalog=ctypes.pointer(catalog),
            opponents=_structs.Names((c_char_p * len(opponents))(*opponents), len(opponents)),
            record_folder=None if options.record is None else encode("record", options.record),
            seed=1,
            count=count,
            side=options.side,
            frame_skip=options.frame_skip,
            matches=options.matches,
            max_frames=options.max_frames or 0,
            autoreset=_AUTORESETS.index(self._autoreset),
            damage_reward=options.damage_reward,
            win_reward=options.win_reward,
        )
        call(library().rbk_env_create, byref(config), byref(self._env))
        if options.hashes:
            library().rbk_env_keep_hashes(self._env)

    def _describe_spaces(self) -> None:
        described = function("rbk_env_spaces", POINTER(_structs.Spaces), c_void_p)(self._env).contents
        features = described.features[:described.feature_count]
        self.feature_names: list[str] = [feature.name.decode() for feature in features]
        self.action_names: list[str] = [name.decode() for name in described.action_names[:described.action_count]]

        self.rows: int = library().rbk_env_rows(self._env)
        self._row_shape = (self.rows,) if self.rows > 1 else ()
        low = np.full((*self._row_shape, len(features)), [feature.low for feature in features], np.float32)
        high = np.full(low.shape, [feature.high for feature in features], np.float32)
        self.observation_space = spaces.Box(low, high, dtype=np.float32)
        self.action_space: Space[Any] = spaces.Discrete(described.action_count)
        if self.rows > 1:
            self.action_space = spaces.MultiDiscrete([described.action_count] * self.rows)

    def _make_arrays(self, count: int) -> None:
        self.actions = np.zeros((count, *self._row_shape), np.int64)
        self.observations = np.zeros((count, *self.observation_space.shape), np.float32)
        self.final_observations = np.zeros_like(self.observations)
        self.rewards = np.zeros((count, self.rows), np.float32)
        self.outcomes = np.zeros((count, self.rows), np.int32)
        self.terminated = np.zeros(count, np.bool_)
        self.truncated = np.zeros(count, np.bool_)
        arrays = [getattr(self, name) for name, *_ in _structs.EnvArrays._fields_]
        self._arrays = _structs.EnvArrays(*(array.ctypes.data for array in arrays))

        # Made once, since converting them would take longer than the step itself.
        self._error = Error()
        self._step = library().rbk_env_step
        self._step_arguments = (self._env, c_void_p(self.actions.ctypes.data), byref(self._arrays), byref(self._error))

    def _check_open(self) -> None:
        if not self._env:
            raise StateError(self._why_closed)

    def check_started(self) -> None:
        self._check_open()
        if not self.is_started:
            raise StateError("the environment needs a reset: call reset() first, and again after a failure")

    def reset(self, seeds: Sequence[int] | None, mask: NDArray[np.bool_] | None = None) -> None:
        self._check_open()
        if mask is not None:
            self.check_started()
        count = len(self.actions)
        self.is_started = False
        call(library().rbk_env_reset, self._env, None if seeds is None else (ctypes.c_uint64 * count)(*seeds),
             None if mask is None else (ctypes.c_bool * count)(*mask.tolist()), byref(self._arrays))
        self.is_started = True

    def set_actions(self, actions: object, shape: tuple[int, ...]) -> None:
        try:
            given = np.asarray(actions)
        except (TypeError, ValueError) as fault:
            raise UsageError(f"actions must be an array of shape {shape}: {fault}") from None
        if given.shape != shape:
            raise UsageError(f"actions must have the shape {shape}, not {given.shape}")
        if given.dtype.kind not in "iu":
            raise UsageError(f"actions must be integers from 0 to {len(self.action_names) - 1}, not {given.dtype}")
        self.actions[:] = given

    def step(self) -> None:
        """Plays `actions`."""
        if not self.is_started:
            self.check_started()
        if self._step(*self._step_arguments):
            raise self._step_failure()

    def _step_failure(self) -> RunbackError:
        failure = self._error.exception()
        if isinstance(failure, UsageError):
            if self.actions.min() < 0 or self.actions.max() >= len(self.action_names):
                return failure
            if self._autoreset is AutoresetMode.DISABLED and (self.terminated | self.truncated).any():
                return StateError("an episode has ended, so the environment needs a reset: call reset()")
        self.is_started = False
        return failure

    def _describe(self, index: int) -> _structs.EnvSession:
        self.check_started()
        session = _structs.EnvSession()
        call(library().rbk_env_describe, self._env, index, byref(session))
        return session

    def session(self, index: int) -> Session:
        session = self._describe(index)
        opponent = os.fsdecode(session.opponent) if session.opponent else None
        return Session(session.seed, opponent, session.frame, session.matches,
                       session.hash if self.options.hashes else None)

    def draw(self, index: int) -> NDArray[np.uint8]:
        session = self._describe(index)
        names = [session.opponent or b"policy"] * 2
        names[self.options.side] = b"policy"
        return _render.draw(self._game, session, names)

    def close(self) -> None:
        """Completes the recordings. It may be called again."""
        with self.lock:
            self.is_started = False
            env, self._env = self._env, c_void_p()
            game, self._game = self._game, POINTER(_structs.GameHead)()
            try:
                if env:
                    call(library().rbk_env_finish, env)
            finally:
                if env:
                    library().rbk_env_destroy(env)
                if game:
                    library().rbk_game_close(game)

    def abandon_after_fork(self) -> None:
        """Its files, threads and child processes are the parent's, so the copy must neither use nor close them."""
        self.lock = threading.RLock()
        self.is_started = False
        self._env = c_void_p()
        self._game = POINTER(_structs.GameHead)()
        self._why_closed = "the environment belongs to the process that this one was forked from; make a new one here"

    def __del__(self) -> None:
        if self._env or self._game:
            self.close()


_batches: weakref.WeakSet[Batch] = weakref.WeakSet()


@atexit.register
def _close_all() -> None:
    for batch in list(_batches):
        batch.close()


def _abandon_all() -> None:
    for batch in _batches:
        batch.abandon_after_fork()


os.register_at_fork(after_in_child=_abandon_all)
