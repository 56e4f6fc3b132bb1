"""Many games as one Gymnasium vector environment, stepped in a single call to C."""

from __future__ import annotations

from typing import Any, Sequence

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._batch import SEED_LIMIT, Batch, Session
from .errors import UsageError
from .options import Options, checked_seed, whole_number

_MOST_ENVS = 1 << 16  # RBK_MAX_ENVS


class VectorEnv(gymnasium.vector.VectorEnv[NDArray[np.float32], Any, NDArray[Any]], EzPickle):
    """It takes the same options as runback.env.Env, and gives the same results with one more axis in front."""

    metadata = {"render_modes": ["rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
                 **options: Any) -> None:
        EzPickle.__init__(self, num_envs, autoreset_mode, **options)
        self.options = Options.from_keywords(options)
        self.num_envs = whole_number("num_envs", num_envs, 1, _MOST_ENVS)
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            modes = ", ".join(repr(mode.value) for mode in AutoresetMode)
            raise UsageError(f"autoreset_mode must be one of {modes}, not {autoreset_mode!r}") from None

        self._batch = batch = Batch(self.options, self.num_envs, self.autoreset_mode)
        self.single_observation_space = batch.observation_space
        self.single_action_space = batch.action_space
        self.observation_space = batch_space(batch.observation_space, self.num_envs)
        self.action_space = batch_space(batch.action_space, self.num_envs)
        self.feature_names = batch.feature_names
        self.action_names = batch.action_names
        self.render_mode = self.options.render_mode
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode,
                         "render_fps": batch.frame_rate / self.options.frame_skip}

    def reset(self, *, seed: int | Sequence[int] | None = None,
              options: dict[str, Any] | None = None) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Environment I plays seed + I, or the Ith of a list; each later session adds num_envs to its seed.

        options={"reset_mask": MASK} resets only some.
        """
        mask = self._reset_mask(options or {})
        with self._batch.lock:
            if seed is None and not self._batch.is_started:
                seeds = self._seeds(int(self.np_random.integers(SEED_LIMIT // 2)))
            else:
                seeds = self._seeds(seed)
            if seeds and seed is not None:
                super().reset(seed=seeds[0])
            self._batch.reset(seeds, mask)
            return self._batch.observations.copy(), {}

    def _seeds(self, seed: int | Sequence[int] | None) -> list[int] | None:
        if seed is None:
            return None
        if isinstance(seed, np.ndarray):
            return self._seeds(seed.tolist())
        if not isinstance(seed, Sequence):
            first = checked_seed(seed)
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise UsageError(f"seed must be one number, or a list of {self.num_envs}, not {seed!r}")
        return [checked_seed(each) for each in seed]

    def _reset_mask(self, options: dict[str, Any]) -> NDArray[np.bool_] | None:
        if options.keys() - {"reset_mask"}:
            raise UsageError(f"reset takes no option but 'reset_mask', and got {list(options)}")
        if not options:
            return None
        mask = np.asarray(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise UsageError(f"reset_mask must be {self.num_envs} bools, not {mask.dtype} of shape {mask.shape}")
        return mask

    def step(self,
             actions: Any) -> tuple[NDArray[np.float32], NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        batch = self._batch
        with batch.lock:
            batch.set_actions(actions, batch.actions.shape)
            batch.step()
            return (batch.observations.copy(), batch.rewards[:, 0].copy(), batch.terminated.copy(),
                    batch.truncated.copy(), self._step_info())

    def _step_info(self) -> dict[str, Any]:
        """As Gymnasium has it, "_KEY" says which environments have a value under "KEY"."""
        batch = self._batch
        info: dict[str, Any] = {}
        if batch.rows > 1:
            info.update(rewards=batch.rewards.copy(), _rewards=np.ones(self.num_envs, np.bool_))
        if np.count_nonzero(batch.terminated):
            info.update(outcome=batch.outcomes[:, 0].copy(), _outcome=batch.terminated.copy())
        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            return info

        ended = batch.terminated | batch.truncated
        if ended.any():
            final_observations = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                final_observations[index] = batch.final_observations[index].copy()
            final_info = {key: value & ended if key.startswith("_") else value for key, value in info.items()}
            info.update(final_obs=final_observations, _final_obs=ended, final_info=final_info, _final_info=ended.copy())
        return info

    def render(self) -> Any:
        """A tuple with each environment's picture; or None without a render_mode."""
        with self._batch.lock:
            return tuple(self._batch.draw(index) for index in range(self.num_envs)) if self.render_mode else None

    def session(self, index: int) -> Session:
        with self._batch.lock:
            return self._batch.session(whole_number("index", index, 0, self.num_envs - 1))

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_batch"):  # Gymnasium closes one whose __init__ failed, too
            self._batch.close()
