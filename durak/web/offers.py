"""What the player can do with the cards that he has picked, so that the page knows no rule."""

import numpy as np

from durak.web.menu import Json
from reports.text.games import order_words
from simulator.game.cards import Cards
from simulator.game.notation import card_codes
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, GameState
from strategies.search.choices import legal_choices
from strategies.solver.proofs import AFTER_DECLINING

_MOST_BUTTONS = 12
_PROMPTS = {
    LEAD: "Your lead.",
    DEFEND: "Beat it, or take.",
    THROW_IN: "You may throw in.",
    PASS_ON: "Pass it on, beat it or take.",
}


def offer(game: GameState, picked: Cards) -> Json:
    choices = legal_choices(game)
    from_hand = choices & game.hands[game.turn]
    within_reach = from_hand[from_hand & picked == picked]
    complete = choices[(from_hand == picked) & (from_hand != 0)][:_MOST_BUTTONS]
    return {
        "prompt": _PROMPTS[int(game.phase)],
        "playable": card_codes(int(np.bitwise_or.reduce(within_reach))),
        "moves": [_button(game, choice) for choice in complete.tolist()],
        "withoutCards": [_button(game, choice) for choice in choices[from_hand == 0].tolist()],
    }


def _button(game: GameState, choice: Cards) -> Json:
    phase = DEFEND if choice & AFTER_DECLINING else int(game.phase)
    words = order_words(phase, choice & ~AFTER_DECLINING, int(game.lead))
    return {"choice": str(choice), "words": words}  # JavaScript's numbers are too short for it.
