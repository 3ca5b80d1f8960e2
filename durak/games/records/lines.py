"""One line of a record's moves, such as `2 leads 7C` or `я побил дамой пик`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from durak.games.grammar import ME, VERBS, Verb, phrases_in, plain
from simulator.errors import InputError, quoted
from simulator.game.cards import NOTHING, Cards
from simulator.game.typed_cards import read_in_order
from simulator.words import joined

EVERYONE = 0  # In place of a seat, for a `done` that names nobody.


_THE_OTHER = "he|she|they|opponent|он|она|соперник|противник"
_WHO = rf"(?:seat|player|p|игрок)? ?(?P<seat>\d{{1,3}})|(?P<me>{ME})|(?P<other>{_THE_OTHER})"
_MOVE = re.compile(rf"(?:(?:{_WHO})[ :.,)—–-]*)?(?P<phrases>(?:{VERBS})(?![^\W\d]).*)")
_ANOTHER_MOVE = rf"[,;] (?:{ME}|{_THE_OTHER}|\d) (?:{VERBS})"


class BadLine(InputError):
    number: int


class SourceLine(NamedTuple):
    """Where something stands in a record."""

    number: int
    text: str

    def error(self, reason: str) -> InputError:
        sentence = reason if reason.endswith(("?", ".")) else f"{reason}."
        error = BadLine(f"On line {self.number}, {quoted(self.text)}: {sentence}")
        error.number = self.number
        return error

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give this line's number to any refusal."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


class Line(NamedTuple):
    source: SourceLine
    seat: int
    verb: Verb
    cards: Cards
    number_drawn: int | None = None  # As in `2 draws 3 cards`.
    in_order: tuple[Cards, ...] = ()  # A defence's cards, as they were written.


def is_a_move(text: str, names: Sequence[str] = ()) -> bool:
    return _move_in(text, names) is not None


def cards_written(source: SourceLine, names: Sequence[str]) -> list[str]:
    """The parts of a move that name its cards."""
    found = _move_in(source.text, names)
    return [phrase.cards_written for phrase in phrases_in(found["phrases"])] if found else []


def read_lines(source: SourceLine, me: int, names: Sequence[str]) -> list[Line]:
    """One for each phrase. The names are by seat."""
    with source.blamed():
        found = _move_in(source.text, names)
        if not (found and (phrases := phrases_in(found["phrases"]))):
            refuse_a_near_name(source, names)
            raise InputError(
                "this is not a move. Write a seat's number, a verb and any cards, as in 2 leads "
                f"7C. The players are {joined(names)}. The verbs are {joined(Verb)}"
            )
        if re.search(_ANOTHER_MOVE, found["phrases"]):
            raise InputError("write one move on each line")
        lines = []
        for phrase in phrases:
            is_a_count = phrase.verb == Verb.DRAWS and re.fullmatch(r"\d\d?", phrase.cards_written)
            verb, cards = (Verb.DRAWS, NOTHING) if is_a_count else phrase.read()
            if verb in (Verb.LEADS, Verb.BEATS, Verb.THROWS, Verb.SHOWS) and not cards:
                raise InputError("name the cards")
            drawn = int(phrase.cards_written) if is_a_count else None
            in_order = tuple(read_in_order(phrase.cards_written)) if verb == Verb.BEATS else ()
            seat = _seat(found, verb, me, len(names))
            lines.append(Line(source, seat, verb, cards, drawn, in_order))
        return lines


def refuse_a_near_name(source: SourceLine, names: Sequence[str]) -> None:
    written = re.match(rf"(.+?)[ :.,—–-]+(?:{VERBS})\b", plain(source.text))
    known = {plain(name): name for name in names}
    if not written or any(f"{written[1]} ".startswith(f"{name} ") for name in known):
        return
    for nearest in get_close_matches(written[1], known, 1):
        raise InputError(f"no player has this name. Did you mean {known[nearest]}?")


def _move_in(text: str, names: Sequence[str]) -> re.Match[str] | None:
    """With a seat in place of a player's name, and without the line's number in a list.

    Names come first, the longest before the others. But saved games give seats by number alone.
    """
    by_length = sorted(enumerate(map(plain, names), 1), key=lambda each: -len(each[1]))
    for line in (plain(text), re.sub(r"^\d+[.)] ", "", plain(text))):
        for seat, name in by_length:
            rest = line.removeprefix(name)
            is_named = rest != line and not (name.isdigit() or rest[:1].isalnum())
            if is_named and (found := _MOVE.fullmatch(f"{seat}{rest}")):
                return found
        if found := _MOVE.fullmatch(line):
            return found
    return None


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
