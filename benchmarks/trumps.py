"""The figures of docs/master.md on the rules about trumps. Give the names of parts, or none."""

import sys
import warnings

from master import QUIET, against_every_strategy, pool
from timing import SCRATCH

import durak
from simulator.game.house_rules import load_rules
from simulator.game.setting import Setting
from strategies.network.master import SHIPPED

CHANGING_PLAY = (
    "podkidnoy:trumps=none",
    "podkidnoy:trumps=two",
    "podkidnoy:safe_suit=spades",
    "perevodnoy:showing=once_a_bout",
    "perevodnoy:showing=once_a_game",
)
TRAINED = (*CHANGING_PLAY, "podkidnoy:trumps=diamonds", "podkidnoy:trump_swap=yes")
REDEALS = tuple(f"podkidnoy:redeal={hand}" for hand in ("five_of_a_suit", "one_colour", "no_trump"))


def every_rule() -> None:
    rules = map(load_rules, TRAINED + REDEALS)
    against_every_strategy([Setting(each, 36, n) for each in rules for n in (2, 4)], games=3000)


def exam() -> None:
    warnings.filterwarnings("ignore", ".*never learned")
    for variant in TRAINED:
        for players in (2, 4):
            pool("master", f"untaught={SHIPPED}", variant, players, 30_000)
            pool("grandmaster", "master", variant, players, 1200)


def further_training() -> None:
    for number, variant in enumerate(TRAINED):
        exam = durak.learn(SCRATCH / f"{number}.npz", variant=variant, games="300k", **QUIET).table
        print(f"{variant} gains {exam.gain[0]:.1%} ±{exam.gain_high[0] - exam.gain[0]:.1%}")


if __name__ == "__main__":
    for part in (exam, every_rule, further_training):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
