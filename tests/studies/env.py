"""How fast are the Gymnasium environments? Times random actions, resets included, in CPU seconds on one core."""

import sys
import time
from statistics import median

import gymnasium
import numpy as np

import runback  # noqa: F401 (it registers the environments)
from common import print_table

ROUNDS = 5
TARGETS = {1: 200_000, 64: 2_000_000}  # steps a second against `adaptive`, by environments


def time_one(opponent, frame_skip, seed):
    with gymnasium.make("Runback/Duel-v0", opponent=opponent, frame_skip=frame_skip) as env:
        actions = np.random.default_rng(seed).integers(env.action_space.n, size=100_000).tolist()
        env.reset(seed=seed)
        start = time.process_time()
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        return len(actions) / (time.process_time() - start)


def time_many(count, opponent, frame_skip, seed):
    envs = gymnasium.make_vec("Runback/Duel-v0", num_envs=count, opponent=opponent, frame_skip=frame_skip)
    actions = np.random.default_rng(seed).integers(envs.single_action_space.n, size=(10_000 // frame_skip, count))
    envs.reset(seed=seed)
    start = time.process_time()
    for row in actions:
        envs.step(row)
    rate = actions.size / (time.process_time() - start)
    envs.close()
    return rate


def speed(count, opponent, frame_skip):
    return median(time_one(opponent, frame_skip, seed) if count == 1 else time_many(count, opponent, frame_skip, seed)
                  for seed in range(1, 1000 * ROUNDS, 1000))


def main():
    rows, missed = [], False
    for count, frame_skip in [(1, 1), (64, 1), (64, 4)]:
        rates = [speed(count, opponent, frame_skip) for opponent in ("adaptive", "personas")]
        target = TARGETS[count] if frame_skip == 1 else 0
        missed |= rates[0] < target
        cells = [f"{round(rate, -3):,.0f}" for rate in rates]
        rows.append([count, frame_skip, *cells, f"{target:,}" if target else ""])
    header = ["environments", "frames a step", "steps a second against `adaptive`", "against the personas", "target"]
    print_table(header, rows)
    return missed


if __name__ == "__main__":
    sys.exit(main())
