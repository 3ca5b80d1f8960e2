"""One line of a record's moves, such as `2 leads 7C` or `я побил дамой пик`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from simulator.errors import InputError, quoted
from simulator.game.cards import NOTHING, Cards
from simulator.game.typed_cards import read_cards
from simulator.words import joined

EVERYONE = 0  # In place of a seat, for a `done` that names nobody.


class Verb(StrEnum):
    DRAWS = "draws"
    LEADS = "leads"
    BEATS = "beats"
    THROWS = "throws"
    PASSES = "passes"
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
    Verb.TAKES: "takes?|took|pick(?:s|ed)?|беру|берет|взяла?|заб(?:ираю|ирает|рала?)"
    "|прин(?:имаю|имает|яла?)",
    Verb.DONE: "(?:(?:is|am|are) )?done|declines?|declined|бит[оа]|отбой|пас(?:ую|ует)?|хватит",
}
_ME = "i|me|you|я"
_THE_OTHER = "he|she|they|opponent|он|она|соперник|противник"
_WHO = rf"(?:seat|player|p|игрок)? ?(?P<seat>\d{{1,3}})|(?P<me>{_ME})|(?P<other>{_THE_OTHER})"
_VERBS = "|".join(f"(?P<{verb}>{forms})" for verb, forms in _FORMS.items())
_MOVE = re.compile(rf"(?:(?:{_WHO})[ :.,)—–-]*)?(?:{_VERBS})(?![^\W\d])(?P<cards>.*)")
_ANOTHER_MOVE = rf"[,;] (?:{_ME}|{_THE_OTHER}|\d) (?:{'|'.join(_FORMS.values())})"
_SMALL_WORDS = r"^ со?\b|\b(?:in|on|it|with|by|up|all|them|cards?|еще|все|карт[уы]?)\b|!"


class Source(NamedTuple):
    """Where something stands in a record."""

    number: int
    text: str

    def error(self, reason: str) -> InputError:
        return InputError(f"On line {self.number}, {quoted(self.text)}: {reason.rstrip('.')}.")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give this line's number to any refusal."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


class Line(NamedTuple):
    source: Source
    seat: int
    verb: Verb
    cards: Cards
    number_drawn: int | None = None  # As in `2 draws 3 cards`.


def is_a_move(text: str, names: Sequence[str] = ()) -> bool:
    return _MOVE.fullmatch(_with_a_seat(_plain(text), names)) is not None


def cards_written(source: Source, names: Sequence[str]) -> str:
    """The part of a move that names its cards."""
    found = _MOVE.fullmatch(_parts(source, names)[0])
    return _without_small_words(found["cards"]) if found else ""


def read_lines(source: Source, me: int, names: Sequence[str]) -> list[Line]:
    """One line, or two for `beats 7C with 8C and takes`. The names are by seat."""
    text, *taken = _parts(source, names)
    with source.blamed():
        first = _read_line(source, text, me, names)
        return [first, *(_read_line(source, f"{first.seat} {rest}", me, names) for rest in taken)]


def _parts(source: Source, names: Sequence[str]) -> list[str]:
    text = _with_a_seat(_plain(source.text), names)
    return re.split(r",? (?:and|и) (?=take|took|бер|взял)", text, maxsplit=1)


def _with_a_seat(text: str, names: Sequence[str]) -> str:
    """In place of a player's name, and without the line's number in a list.

    Names come first, the longest before the others. But saved games give seats by number alone.
    """
    by_length = sorted(enumerate(map(_plain, names), 1), key=lambda each: -len(each[1]))
    for line in (text, re.sub(r"^\d+[.)] ", "", text)):
        for seat, name in by_length:
            rest = line.removeprefix(name)
            is_named = rest != line and not (name.isdigit() or rest[:1].isalnum())
            if is_named and _MOVE.fullmatch(f"{seat}{rest}"):
                return f"{seat}{rest}"
        if _MOVE.fullmatch(line):
            return line
    return text


def _without_small_words(cards: str) -> str:
    return re.sub(_SMALL_WORDS, " ", cards).strip(" .:")


def _plain(text: str) -> str:
    return text.lower().replace("ё", "е")


def _read_line(source: Source, text: str, me: int, names: Sequence[str]) -> Line:
    if not (found := _MOVE.fullmatch(text)):
        raise InputError(
            "this is not a move. Write a seat's number, a verb and any cards, as in 2 leads 7C. "
            f"The players are {joined(names)}. "
            "The verbs are leads, beats, throws, passes, takes, draws and done"
        )
    verb = next(each for each in Verb if found[each])
    if re.search(_ANOTHER_MOVE, found["cards"]):
        raise InputError("write one move on each line")
    written = _without_small_words(found["cards"])
    is_a_count = verb == Verb.DRAWS and re.fullmatch(r"\d\d?", written)
    cards = NOTHING if is_a_count else read_cards(written)
    if verb == Verb.PASSES and not cards:
        verb = Verb.DONE
    if verb in (Verb.LEADS, Verb.BEATS, Verb.THROWS) and not cards:
        raise InputError("name the cards")
    if verb == Verb.DONE and cards:
        raise InputError("a player who is done plays no card")
    return Line(
        source,
        _seat(found, verb, me, len(names)),
        verb,
        cards,
        int(written) if is_a_count else None,
    )


def _seat(found: re.Match[str], verb: Verb, me: int, players: int) -> int:
    if found["me"]:
        return me
    if found["other"] and players == 2:
        return 3 - me
    if found["seat"] and 1 <= int(found["seat"]) <= players:
        return int(found["seat"])
    if verb == Verb.DONE and not (found["seat"] or found["other"]):
        return EVERYONE
    raise InputError(
        f"start with I, я or a seat from 1 to {players}. For more players, add a line such as "
        f"players: {players + 1}"
    )
