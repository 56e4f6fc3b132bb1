"""One game as a Gymnasium environment. An episode is a match."""

from __future__ import annotations

import operator
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ._batch import SEED_LIMIT, Batch, Session
from .errors import UsageError
from .options import Options, checked_seed

__all__ = ["Env", "Session"]


class Env(gymnasium.Env[NDArray[np.float32], Any], EzPickle):
    """The keywords are those of runback.options.Options. A pickled copy has the same options, and needs a reset.

    With several outside seats, as in self-play, observations and actions have a row for each. The reward is then the
    first seat's, and info["rewards"] has them all.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 60}

    def __init__(self, **options: Any) -> None:
        EzPickle.__init__(self, **options)
        self.options = Options.from_keywords(options)
        self._batch = batch = Batch(self.options, 1, AutoresetMode.DISABLED)
        self.observation_space = batch.observation_space
        self.action_space = batch.action_space
        self.feature_names = batch.feature_names
        self.action_names = batch.action_names
        self.render_mode = self.options.render_mode
        self.metadata = {**self.metadata, "render_fps": batch.frame_rate / self.options.frame_skip}

        # A memoryview reads and writes single numbers several times as fast as numpy does.
        self._action = batch.actions.reshape(-1).data
        self._reward = batch.rewards[0].data
        self._terminated = batch.terminated.data
        self._truncated = batch.truncated.data
        self._observation: NDArray[np.float32] = batch.observations[0]

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Starts the session that `runback record --seed` would. With no seed it draws one from np_random, unless the
        opponent is to remember the match that has just ended."""
        if options:
            raise UsageError(f"reset takes no options, but got {options!r}; give them to gymnasium.make")
        seed = None if seed is None else checked_seed(seed)
        with self._batch.lock:
            super().reset(seed=seed)
            if seed is None and not self._has_next_match():
                seed = int(self.np_random.integers(SEED_LIMIT))
            self._batch.reset(None if seed is None else [seed])
            session = self._batch.session(0)
            return self._observation.copy(), {"seed": session.seed, "opponent": session.opponent}

    def _has_next_match(self) -> bool:
        if not self._batch.is_started or not self._terminated[0]:
            return False
        return self.options.matches == 0 or self._batch.session(0).matches < self.options.matches

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """When the match ends, info["outcome"] is 1 for a win, -1 for a loss and 0 for a draw."""
        batch = self._batch
        info: dict[str, Any] = {}
        with batch.lock:
            if batch.rows == 1:
                try:
                    self._action[0] = operator.index(action)
                except (TypeError, ValueError):
                    raise UsageError(f"an action must be one integer from 0 to {len(self.action_names) - 1}, not "
                                     f"{action!r}") from None
                batch.step()
            else:
                batch.set_actions(action, (batch.rows,))
                batch.step()
                info["rewards"] = batch.rewards[0].copy()

            terminated = bool(self._terminated[0])
            if terminated:
                info["outcome"] = int(batch.outcomes[0, 0])
            return self._observation.copy(), self._reward[0], terminated, bool(self._truncated[0]), info

    def render(self) -> Any:
        """The present frame, as an array of 720 by 1280 by 3 bytes; or None without a render_mode."""
        with self._batch.lock:
            return self._batch.draw(0) if self.render_mode else None

    def session(self) -> Session:
        with self._batch.lock:
            return self._batch.session(0)

    def close(self) -> None:
        self._batch.close()
