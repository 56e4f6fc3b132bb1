"""Trains a duel policy with Stable-Baselines3's PPO, and writes early.npz and last.npz for agent.py.

usage: python train.py [FOLDER] [--steps N] [--opponent AGENT]...
"""

# mypy: disable-error-code="import-not-found, misc"

import argparse
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

import runback  # noqa: F401 (it registers the environment)

FRAME_SKIP = 6
ENVS = 64
ROLLOUT = 64  # steps of each environment between updates
LABELS = ("stance", "range", "opponent.stance", "threat.category", "threat.action")
IGNORED = ("x", "z", "opponent.x", "opponent.z", "stage")  # the buttons are relative to the opponent
SCALES = {"distance": 1000, "wall": 3000, "stance_time": 30, "opponent.stance_time": 30, "threat.age": 30}


def encoding(names: list[str], space: gymnasium.spaces.Box) -> dict[str, Any]:
    """Observations are in the game's units. A network wants small numbers, and an input for each value of a label."""
    numbers = [i for i, name in enumerate(names) if name not in LABELS + IGNORED]
    pairs = [(i, value) for i, name in enumerate(names) if name in LABELS
             for value in range(int(space.low[i]), int(space.high[i]) + 1)]
    return {"numbers": np.array(numbers),
            "scales": np.array([SCALES.get(names[i], space.high[i]) for i in numbers], np.float32),
            "labels": np.array([i for i, _ in pairs]),
            "values": np.array([value for _, value in pairs], np.float32)}


class Encoder(BaseFeaturesExtractor):
    """Applies the encoding, as agent.py does."""

    def __init__(self, space: gymnasium.spaces.Box, arrays: dict[str, Any]) -> None:
        super().__init__(space, len(arrays["numbers"]) + len(arrays["labels"]))
        self.arrays = {name: torch.as_tensor(array) for name, array in arrays.items()}

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        numbers = observations[:, self.arrays["numbers"]] / self.arrays["scales"]
        return torch.cat([numbers, observations[:, self.arrays["labels"]] == self.arrays["values"]], dim=1)


def save(model: PPO, path: Path, **arrays: Any) -> None:
    """As plain arrays, so that the agent starts at once and needs no PyTorch."""
    first, _, second, _ = model.policy.mlp_extractor.policy_net
    for index, layer in enumerate([first, second, model.policy.action_net]):
        arrays.update({f"{name}{index}": value.numpy() for name, value in layer.state_dict().items()})
    np.savez(path, frame_skip=FRAME_SKIP, steps=model.num_timesteps, **arrays)
    print(f"wrote {path} after {model.num_timesteps} steps and {time.process_time():.0f} CPU seconds", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a duel policy with PPO.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("checkpoints"))
    parser.add_argument("--steps", type=int, default=700_000)
    parser.add_argument("--opponent", action="append", help="may repeat; by default, random and adaptive")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)

    def make_env() -> gymnasium.Env[Any, Any]:
        return gymnasium.make("Runback/Duel-v0", opponent=arguments.opponent or ["random", "adaptive"],
                              frame_skip=FRAME_SKIP, damage_reward=0.01)

    envs = VecMonitor(DummyVecEnv([make_env] * ENVS))
    assert isinstance(envs.observation_space, gymnasium.spaces.Box)
    arrays = encoding(envs.get_attr("feature_names")[0], envs.observation_space)
    action_names = envs.get_attr("action_names")[0]
    # The environments' first seeds count up from the model's, so keep them clear of the gate's, which start at 1.
    model = PPO("MlpPolicy", envs, n_steps=ROLLOUT, batch_size=512, n_epochs=4, learning_rate=1e-3, gamma=0.95,
                gae_lambda=0.9, ent_coef=0.01, seed=1_000_000, device="cpu",
                policy_kwargs={"features_extractor_class": Encoder, "features_extractor_kwargs": {"arrays": arrays}})

    model.learn(ENVS * ROLLOUT)
    save(model, arguments.folder / "early.npz", action_names=action_names, **arrays)
    model.learn(arguments.steps - model.num_timesteps, reset_num_timesteps=False)
    save(model, arguments.folder / "last.npz", action_names=action_names, **arrays)
    envs.close()


if __name__ == "__main__":
    main()
