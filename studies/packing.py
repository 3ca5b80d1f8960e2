"""Making weights small enough to ship: the less a row matters, the more coarsely it is rounded.

As in GPTQ, the parts are rounded in turn, and the later ones make up for the errors so far. They
can, since they apply at many of the same settings.
"""

from collections.abc import Sequence

import numpy as np
from sensitivity import add_gradients_of_gaps

from simulator.game.setting import Setting
from simulator.game.state import GameState
from simulator.native.records import Array
from strategies.network.layers import SCALE, SHAPE, WIDTH, blank_networks
from strategies.network.traits import traits_of_each, which_apply
from strategies.network.weights import Part, Weights, at_setting, in_floats
from strategies.training.curriculum import setups_of
from strategies.training.parts import add_up, add_up_for_play
from strategies.training.self_play import Example

GAMES_A_SETTING = 32
# The games at a setting miss some of its rows, so each also gets this share of its mean.
SHARE_OF_THE_MEAN = 0.05
DAMPING = 0.005  # It keeps a part from making up for another at any price.
ROUNDED_TO_ZERO = 0.6  # Of a step. A zero takes less room than any other value.
FINEST, COARSEST, HALVINGS = 0.01, 100.0, 12


def packed(
    weights: Weights, settings: Sequence[Setting], most_bytes: int, base: Weights
) -> Weights:
    """As fine as fits in so many bytes, once compressed. `settings` are a sample of its own.

    The `base` is what the weights are added to.
    """
    parts, exact = np.array(list(weights)), np.array([*map(in_floats, weights.values())])
    factors = np.linalg.cholesky(_costs_of_errors(parts, exact, setups_of(settings), base))
    too_fine, coarse_enough = FINEST, COARSEST
    for _ in range(HALVINGS):
        middle = (too_fine * coarse_enough) ** 0.5
        if sum(len(part.compressed) for part in _rounded(exact, factors, middle)) <= most_bytes:
            coarse_enough = middle
        else:
            too_fine = middle
    return dict(zip(weights, _rounded(exact, factors, coarse_enough), strict=True))


def _rounded(exact: Array, factors: Array, coarseness: float) -> list[Part]:
    """From the last part to the first, which is the most general."""
    errors, rounded = np.zeros((SHAPE[0], len(exact), WIDTH), np.float32), []
    for place in reversed(range(len(exact))):
        own, of_others = factors[:, place, place, None], factors[:, None, place + 1 :, place]
        wanted = exact[place] - (of_others @ errors[:, place + 1 :])[:, 0] / own
        steps = coarseness / own
        wanted[np.abs(wanted) * SCALE < ROUNDED_TO_ZERO * steps] = 0
        rounded.append(_by_size(Part.of(wanted, np.rint(steps[:, 0]))))
        errors[:, place] = in_floats(rounded[-1]) - exact[place]
    return rounded[::-1]


def _by_size(part: Part) -> Part:
    """Rows of like values compress better side by side."""
    sizes = np.log2(np.square(part.values, dtype=float).mean(axis=1)).round()
    order = np.argsort(sizes, kind="stable")
    return Part(part.rows[order], part.steps[order], part.values[order])


def _costs_of_errors(parts: Array, exact: Array, setups: Array, base: Weights) -> Array:
    """For each row a matrix C, by part and part, such that errors e in the parts cost e @ C @ e."""
    sensitivities = _sensitivities(parts, exact, setups, base)
    sensitivities += SHARE_OF_THE_MEAN * sensitivities.mean(axis=0)
    apply = which_apply(parts, traits_of_each(setups)[:, None])
    together = (apply[:, :, None] & apply[:, None, :]).reshape(len(setups), -1)
    costs = (sensitivities.T @ together / len(setups)).reshape(SHAPE[0], len(parts), len(parts))
    each = np.arange(len(parts))
    costs[:, each, each] = costs[:, each, each] * (1 + DAMPING) + 1e-12
    return np.asarray(costs)


def _sensitivities(parts: Array, exact: Array, setups: Array, base: Weights) -> Array:
    """By setting and row: what an error there costs one seat, for each unit of its square."""
    sensitivities = np.zeros((len(setups), SHAPE[0]), np.float32)
    weights = np.zeros(SHAPE, np.float32)
    network, room = blank_networks(1)[0], Example.array(1)[0]
    for seed, (setup, traits) in enumerate(zip(setups, traits_of_each(setups), strict=True)):
        game, gradient = GameState.blank(), np.zeros_like(weights)
        game.setup, applying = setup, np.flatnonzero(which_apply(parts, traits))
        summands = at_setting(base, int(traits)), exact, applying
        add_up(*summands, weights)
        add_up_for_play(*summands, network)
        add_gradients_of_gaps(
            game, network.ctypes.data, weights, gradient, seed, GAMES_A_SETTING, room
        )
        sensitivities[seed] = np.square(gradient).mean(axis=1) / setup["players"]
    return sensitivities
