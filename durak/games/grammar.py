"""The words of a move, in English and Russian, for records and for moves that are typed in play."""

import re
from enum import StrEnum
from typing import NamedTuple

from simulator.errors import InputError, quoted
from simulator.game.cards import NOTHING, Cards, count
from simulator.game.move_lists import legal_moves
from simulator.game.moves import show_trump
from simulator.game.notation import card_names
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.game.typed_cards import read_cards
from simulator.game.view import View, game_behind, phase_of


class Verb(StrEnum):
    DRAWS = "draws"
    LEADS = "leads"
    BEATS = "beats"
    THROWS = "throws"
    PASSES = "passes"
    SHOWS = "shows"
    SWAPS = "swaps"
    TAKES = "takes"
    DONE = "done"


_FORMS = {
    Verb.DRAWS: "draws?|drew|drawn|(?:беру|берет|взяла?) из колоды|(?:до|на)(?:бира(?:ю|ет)|брала?)"
    "|(?:вы)?тян(?:у|ет|ула?)|вытягива(?:ю|ет)|вытащила?",
    Verb.LEADS: "leads?|led|attack(?:s|ed)?|open(?:s|ed)?|(?:за|по|с)?хо(?:жу|дит|дила?|д)"
    "|(?:по|за)(?:шел|шла)|атак(?:ую|ует|овала?)",
    Verb.BEATS: "beats?|cover(?:s|ed)?|defend(?:s|ed)?|(?:по)?(?:бью|бьет|била?)"
    "|отби(?:ваю|вает|л|ла)(?:сь|ся)?|(?:по|на)?кр(?:ою|оет|ыла?|ываю|ывает)",
    Verb.THROWS: "throws?|threw|add(?:s|ed)?|(?:под|до)?ки(?:дываю|дывает|даю|дает|нула?|ну)"
    "|подбр(?:асываю|асывает|осила?)|добав(?:ляю|ляет|ила?)",
    Verb.PASSES: "pass(?:es|ed)?|transfer(?:s|red)?|перев(?:ожу|одит|одила?|ела?|од)",
    Verb.SHOWS: "shows?|showed|flash(?:es|ed)?|пока(?:зываю|зывает|зала?|зать|жу)"
    "|предъяв(?:ляю|ляет|ила?)|проездно[йм]",
    Verb.SWAPS: "swaps?|swapped|exchange[sd]?|(?:по|об)?меня(?:ю|ет|ла?)|замен(?:яю|яет|ила?)",
    Verb.TAKES: "takes?|took|pick(?:s|ed)?|беру|берет|взяла?|заб(?:ираю|ирает|рала?)"
    "|прин(?:имаю|имает|яла?)",
    Verb.DONE: "(?:(?:is|am|are) )?done|declines?|declined|none|no|do(?:es)? not pass"
    "|бит[оа]|отбой|пас(?:ую|ует)?|хватит",
}
ME = "i|me|you|я"
VERBS = "|".join(_FORMS.values())
_PHRASE = "|".join(f"(?P<{verb}>{forms})" for verb, forms in _FORMS.items())
_PHRASE = rf"(?:{_PHRASE})(?![^\W\d])(?P<cards>.*)"
_SMALL_WORDS = r"^ со?\b|\b(?:in|on|it|with|by|for|на|up|all|them|cards?|еще|все|карт[уы]?)\b|!"
_PASSING_BY_SHOWING = "^pass(?:es|ed)?(?: it)?(?: on)? by showing|^перев\\w+ показом"

_ANSWERS = {
    Verb.LEADS: (LEAD,),
    Verb.BEATS: (DEFEND,),
    Verb.TAKES: (DEFEND,),
    Verb.THROWS: (THROW_IN,),
    Verb.PASSES: (PASS_ON,),
    Verb.DONE: (THROW_IN, PASS_ON),
    Verb.SHOWS: (PASS_ON,),
    Verb.DRAWS: (),
    Verb.SWAPS: (),
}
_TASKS = {
    LEAD: "You are to lead, so name your cards",
    DEFEND: "You are to defend, so name your covers, or take",
    THROW_IN: "You are to throw in, so name your cards, or say done",
    PASS_ON: "You may pass the attack on, so name your card, or else defend",
}


class Phrase(NamedTuple):
    verb: Verb
    cards_written: str

    def read(self) -> tuple[Verb, Cards]:
        cards = read_cards(self.cards_written)
        verb = Verb.DONE if self.verb == Verb.PASSES and not cards else self.verb
        if verb == Verb.DONE and cards:
            raise InputError("A player who is done plays no card.")
        return verb, cards


def plain(text: str) -> str:
    return " ".join(text.lower().replace("ё", "е").split())


def phrases_in(text: str) -> list[Phrase]:
    """One, or two for `beats 7C with 8C and takes`. A text that begins with no verb has none."""
    phrases, text = [], re.sub(_PASSING_BY_SHOWING, "shows", text)
    for part in re.split(r",? (?:and|и) (?=take|took|бер|взял)", text, maxsplit=1):
        if not (found := re.fullmatch(_PHRASE, part)):
            return []
        cards = re.sub(_SMALL_WORDS, " ", found["cards"]).strip(" .:")
        phrases.append(Phrase(next(verb for verb in Verb if found[verb]), cards))
    return phrases


def read_move(view: View, text: str) -> Cards:
    """The answer to the decision that is due, whether it is legal or not."""
    due, (verb, cards) = phase_of(view), _meaning(text)
    on_table = view.lead | view.beaten | view.covers
    if (verb and due not in _ANSWERS[verb]) or (verb == Verb.TAKES and cards & ~on_table):
        raise InputError(f"{quoted(text.strip())} is not a move now. {_TASKS[due]}.")
    if verb == Verb.TAKES:
        return NOTHING
    if verb == Verb.SHOWS:
        if not game_behind(view).setup.may_show:
            raise InputError("These rules have no passing on by showing a trump.")
        return (cards or show_trump(view)) | view.lead
    if verb not in (None, Verb.DONE) and not cards:  # No cards would mean the opposite.
        raise InputError(f"{_TASKS[due]}.")
    return _with_the_beaten(view, cards) if due == DEFEND else cards


def is_defence_before_its_turn(view: View, text: str) -> bool:
    """Advice weighs passing, beating and taking as one choice, and so do players."""
    verb, cards = _meaning(text)
    is_a_defence = _ANSWERS[verb] == (DEFEND,) if verb else cards & view.lead != 0
    is_a_defence &= bool(verb or cards != show_trump(view))
    return phase_of(view) == PASS_ON and is_a_defence


def _meaning(text: str) -> tuple[Verb | None, Cards]:
    """In play, cards need no verb, and a verb of adding declines only as in `throw in nothing`."""
    said = re.sub(f"^(?:{ME}) ", "", plain(text)).rstrip("!.")
    if not (phrases := phrases_in(said)):
        return None, read_cards(said)
    (verb, written), (_, cards) = phrases[0], phrases[0].read()
    adds_nothing = verb in (Verb.THROWS, Verb.PASSES) and written and not cards
    return Verb.DONE if adds_nothing or said == "pass" else verb, cards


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
