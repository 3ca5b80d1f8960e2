"""A move from text: cards alone, or with the words in which moves are printed and said."""

import re

from simulator.errors import InputError, quoted
from simulator.game.cards import NOTHING, Cards, count
from simulator.game.move_lists import legal_moves
from simulator.game.notation import card_names
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.game.typed_cards import read_cards
from simulator.game.view import View, phase_of

_TASKS = {
    LEAD: "You are to lead, so name your cards",
    DEFEND: "You are to defend, so name your covers, or take",
    THROW_IN: "You are to throw in, so name your cards, or say done",
    PASS_ON: "You may pass the attack on, or else defend",
}
# Words that play no card, with the decisions that they answer.
_WORDS_ALONE = {
    r"(i )?takes?( it)?|беру|взял|взяла": (DEFEND,),
    r"do(es)? not pass( it)? on": (PASS_ON,),
    r"pass|done|no|none|бито|пас": (THROW_IN, PASS_ON),
}
# Words that come before cards.
_VERBS = {
    r"leads?": LEAD,
    r"beats?( it)?": DEFEND,
    r"throws? in": THROW_IN,
    r"pass(es)?( it)? on": PASS_ON,
}


def read_move(view: View, text: str) -> Cards:
    """The answer to the decision that is due, whether it is legal or not."""
    due, (meant, cards) = phase_of(view), _meaning(text)
    if meant and due not in meant:
        raise InputError(f"{quoted(text.strip())} is not a move now. {_TASKS[due]}.")
    return _with_the_beaten(view, cards) if due == DEFEND else cards


def is_defence_before_its_turn(view: View, text: str) -> bool:
    """Advice weighs passing, beating and taking as one choice, and so do players."""
    meant, cards = _meaning(text)
    return phase_of(view) == PASS_ON and (
        meant == (DEFEND,) or (not meant and cards & view.lead != 0)
    )


def _meaning(text: str) -> tuple[tuple[int, ...], Cards]:
    """The decisions that its words fit, if it has any, and the cards that it names."""
    said = " ".join(text.lower().split()).rstrip(".!")
    for words, decisions in _WORDS_ALONE.items():
        if re.fullmatch(words, said):
            return decisions, NOTHING
    for verb, decision in _VERBS.items():
        if found := re.fullmatch(rf"(?:{verb}) (?P<cards>.+?)(?: and takes .*)?", said):
            return (decision,), read_cards(re.sub(r"\bwith\b", "", found["cards"]))
    return (), read_cards(said)


def _with_the_beaten(view: View, cards: Cards) -> Cards:
    """People name only their covers, but a defence also holds the cards that those beat."""
    if not cards or cards & view.lead:
        return cards
    if not view.partial_defence and count(cards) != count(view.lead):
        raise InputError(f"Name one cover for each card of {card_names(view.lead)}, or take.")
    if count(cards) >= count(view.lead):
        return cards | view.lead
    fitting = [move for move in legal_moves(view).tolist() if move & ~view.lead == cards]
    if len(fitting) != 1:
        problem = "could beat different cards, so name those too" if fitting else "beats too little"
        raise InputError(f"{card_names(cards)} {problem}.")
    return int(fitting[0])
