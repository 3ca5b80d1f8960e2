"""The figures of docs/learning.md: how many steps a second the environments take, on one thread."""

import time
from functools import partial

import numpy as np
from timing import baseline_speed, report_ratio

import durak
from simulator.native.records import Array

GAMES, STEPS = 1024, 400


def random_actions(chance: np.random.Generator, masks: Array) -> Array:
    actions: Array = (chance.random(masks.shape, np.float32) + masks).argmax(axis=-1)
    return actions


def vector_speed(variant: str, against: str) -> float:
    """Only `step` is timed, since choosing the actions is the learner's work."""
    env = durak.vector_env(GAMES, against=against, variant=variant)
    chance, (seen, _), seconds = np.random.default_rng(1), env.reset(seed=1), 0.0
    for _ in range(STEPS):
        actions, began = random_actions(chance, seen["action_mask"]), time.perf_counter()
        seen, *_ = env.step(actions)
        seconds += time.perf_counter() - began
    return GAMES * STEPS / seconds


def single_speed() -> float:
    env = durak.env(against="pairs")
    (seen, _), began = env.reset(seed=1), time.perf_counter()
    for _ in range(20_000):
        seen, _, is_over, *_ = env.step(seen["action_mask"].argmax())
        seen = env.reset()[0] if is_over else seen
    return 20_000 / (time.perf_counter() - began)


if __name__ == "__main__":
    baseline = partial(baseline_speed, 1_000_000)
    for variant, against in (("classic", "pairs"), ("podkidnoy", "pairs"), ("classic", "master")):
        steps = partial(vector_speed, variant, against)
        report_ratio(f"{GAMES:,} games of {variant} against {against}", steps, baseline)
    report_ratio("one game of classic against pairs", single_speed, baseline)
