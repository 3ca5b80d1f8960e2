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

    def new_terms_in(self, text: str, is_folded: bool = False) -> str:
        """A reader may never open a fold, so what is explained there will be explained again."""
        used = {term: words for term, words in self._unexplained.items() if re.search(term, text)}
        if not is_folded:
            self._unexplained = {
                t: words for t, words in self._unexplained.items() if t not in used
            }
        return " ".join(used.values())
