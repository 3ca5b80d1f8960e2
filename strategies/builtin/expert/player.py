"""A card counter that scores its moves with tuned weights, in three phases of the game.

A defence is scored against taking the whole lead, which is worth 0.
"""

import numpy as np

from simulator.game.cards import NOTHING, Cards
from simulator.game.leads import lead_space
from simulator.game.moves import TAKE, cost
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, UNKNOWN_PHASE
from simulator.game.view import View, phase_of
from simulator.native.compiling import compilable, inlined
from simulator.players.strategy import BuiltIn, add_cheap_cards
from strategies.builtin.expert.candidates import likely_defences, likely_leads
from strategies.builtin.expert.deep import (
    DeepDefence,
    DeepLead,
    deep_defence_worth,
    deep_lead_worth,
)
from strategies.builtin.expert.ending import (
    EndingDefence,
    EndingLead,
    ending_defence_worth,
    ending_lead_worth,
)
from strategies.builtin.expert.late import (
    LATE_STOCK,
    LateDefence,
    LateLead,
    late_defence_worth,
    late_lead_worth,
)
from strategies.builtin.expert.weights import (
    DEFEND_DEEP,
    DEFEND_ENDING,
    DEFEND_LATE,
    LEAD_DEEP,
    LEAD_ENDING,
    LEAD_LATE,
)


@inlined
def lead_expertly(
    view: View,
    lead_deep: DeepLead = LEAD_DEEP,
    lead_late: LateLead = LEAD_LATE,
    lead_ending: EndingLead = LEAD_ENDING,
) -> Cards:
    leads = lead_space(view)
    found = likely_leads(view, leads)
    if found == 1:
        return int(leads[0])
    best, best_worth = NOTHING, -np.inf
    for place in range(found):
        worth = _lead_worth(view, leads[place], lead_deep, lead_late, lead_ending)
        if worth > best_worth:
            best, best_worth = leads[place], worth
    return best


@inlined
def _lead_worth(
    view: View, lead: Cards, deep: DeepLead, late: LateLead, ending: EndingLead
) -> float:
    if view.stock_size > LATE_STOCK:
        return deep_lead_worth(view, lead, deep)
    if view.stock_size:
        return late_lead_worth(view, lead, late)
    return ending_lead_worth(view, lead, ending)


@inlined
def defend_expertly(
    view: View,
    defend_deep: DeepDefence = DEFEND_DEEP,
    defend_late: LateDefence = DEFEND_LATE,
    defend_ending: EndingDefence = DEFEND_ENDING,
) -> Cards:
    best, best_worth = TAKE, 0.0
    defence, second, third = likely_defences(view)
    if view.stock_size == 0 and defence == view.hand | view.lead:
        return defence  # Going out can never do worse than taking.
    while defence:
        worth = _defence_worth(view, defence, defend_deep, defend_late, defend_ending)
        if worth > best_worth:
            best, best_worth = defence, worth
        defence, second, third = second, third, TAKE
    return best


@inlined
def _defence_worth(
    view: View, defence: Cards, deep: DeepDefence, late: LateDefence, ending: EndingDefence
) -> float:
    if view.stock_size > LATE_STOCK:
        return deep_defence_worth(view, defence, deep)
    if view.stock_size:
        return late_defence_worth(view, defence, late)
    return ending_defence_worth(view, defence, ending)


@compilable
def expert_move(view: View) -> Cards:
    """What `expert` would play."""
    if phase_of(view) == LEAD:
        return lead_expertly(view, LEAD_DEEP, LEAD_LATE, LEAD_ENDING)
    if phase_of(view) == DEFEND:
        return defend_expertly(view, DEFEND_DEEP, DEFEND_LATE, DEFEND_ENDING)
    if phase_of(view) in (THROW_IN, PASS_ON):
        return add_cheap_cards(view)
    raise ValueError(UNKNOWN_PHASE)


@compilable
def expert_worth(view: View, move: Cards) -> float:
    if phase_of(view) == LEAD:
        return _lead_worth(view, move, LEAD_DEEP, LEAD_LATE, LEAD_ENDING)
    if phase_of(view) == DEFEND and move:
        return _defence_worth(view, move, DEFEND_DEEP, DEFEND_LATE, DEFEND_ENDING)
    return -float(cost(view, move))


expert = BuiltIn(
    "Counts the cards, and weighs what each move spends, the pairs that it keeps and the chance "
    "of being beaten. Its weights were tuned for a deep stock, a late one and the ending. "
    "It throws in and passes on as pairs does.",
    lead=lead_expertly,
    defend=defend_expertly,
    gist="counts cards and weighs each move",
    colour="#CC79A7",
    marker="v",
)
