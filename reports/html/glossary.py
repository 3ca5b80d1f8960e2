"""Terms that the page explains where it first uses them."""

import re

_TERMS = {
    r"\bbouts?\b": "A bout is one attack with its defence.",
    r"\bstall": "A stall is a game in which the cards only go round; those still in "
    "share the loss.",
    r"\bmaster\b": "master is a computer player that learned the game by playing itself.",
    r"±": "The figure after ± is how far luck may have moved a result.",
    r"\bElo\b": "An Elo rating ranks players as in chess.",
    r"[Ee]xtra losses": "Extra losses are those beyond a fair share, or beyond a better player's.",
}


class Glossary:
    def __init__(self) -> None:
        self._unexplained = dict(_TERMS)

    def new_terms_in(self, text: str) -> str:
        used = [term for term in self._unexplained if re.search(term, text)]
        return " ".join(map(self._unexplained.pop, used))
