"""Loss shares as whole numbers, so that a search gives the same move on any machine."""

import math

import numpy as np

from simulator.game.state import LOSS_UNIT, GameState
from simulator.native.compiling import inlined
from strategies.network.layers import LOGIT_SCALE

CERTAIN = 1 << 16  # A whole loss.

_STEPS_A_UNIT, _REACH = 128, 10
_LAST = 2 * _REACH * _STEPS_A_UNIT
_LOGISTIC = np.array(
    [round(CERTAIN / (1 + math.exp(_REACH - step / _STEPS_A_UNIT))) for step in range(_LAST + 1)],
    np.int32,
)


@inlined
def whole_loss_of(logit: int) -> int:
    """The network's loss share, which is never quite nothing or `CERTAIN`."""
    step = logit // (LOGIT_SCALE // _STEPS_A_UNIT) + _LAST // 2
    return int(_LOGISTIC[np.uint64(min(max(step, 0), _LAST))])


@inlined
def final_loss(game: GameState, seat: int) -> int:
    """Of a seat that is out, or at the end of the game."""
    return int(game.losses[seat]) * CERTAIN // LOSS_UNIT
