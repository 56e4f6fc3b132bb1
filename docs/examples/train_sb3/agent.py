"""A checkpoint of train.py as an agent: runback compare 'exec:python agent.py checkpoints/last.npz' random"""

import sys

import numpy as np
from numpy.typing import NDArray

from runback.policy import run_policy

if len(sys.argv) != 2:
    sys.exit("usage: python agent.py CHECKPOINT.npz")
saved = dict(np.load(sys.argv[1]))


def policy(observation: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each action's chance."""
    layer = np.concatenate([observation[saved["numbers"]] / saved["scales"],
                            observation[saved["labels"]] == saved["values"]])
    layer = np.tanh(saved["weight0"] @ layer + saved["bias0"])
    layer = np.tanh(saved["weight1"] @ layer + saved["bias1"])
    logits = saved["weight2"] @ layer + saved["bias2"]
    weights: NDArray[np.float32] = np.exp(logits - logits.max())
    return weights / weights.sum()


run_policy(policy, frame_skip=int(saved["frame_skip"]), action_names=saved["action_names"].tolist(), name="ppo",
           release=f"{saved['steps']} steps")
