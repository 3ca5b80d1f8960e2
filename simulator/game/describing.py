"""A position in words, as the player to move sees it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from simulator.game.cards import NOTHING, Cards, count
from simulator.game.moves import show_trump
from simulator.game.notation import card_names, suit_sign
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.game.trumps import face_up, is_second_trump_to_come
from simulator.game.view import View, game_behind, phase_of
from simulator.words import joined

YOU = "You"


class Other(NamedTuple):
    seat: int
    is_in: bool
    cards_held: int
    known: Cards
    roles: tuple[str, ...]


class Sight(NamedTuple):
    """A view as plain data, which a run can store. What is left empty is not described."""

    phase: int
    trumps: Cards
    stock_size: int
    hand: Cards
    lead: Cards
    beaten: Cards
    covers: Cards
    turn_up: Cards = NOTHING
    discards: Cards = NOTHING
    room: int = 0
    seat: int = 1
    others: tuple[Other, ...] = ()
    trump_to_show: Cards = NOTHING
    has_second_trump: int = 0  # Whether it still lies face down.

    @classmethod
    def of(cls, view: View) -> Self:
        turn_up = face_up(game_behind(view))
        cards = view.hand, view.lead, view.beaten, view.covers, turn_up, view.discards
        others = tuple(
            _other(view, seat) for seat in range(1, view.players + 1) if seat != view.seat
        )
        numbers = phase_of(view), view.trumps, view.stock_size, *cards, view.room, view.seat
        more = show_trump(view) & view.hand, is_second_trump_to_come(game_behind(view))
        return cls._make([*map(int, numbers), others, *map(int, more)])


def _other(view: View, seat: int) -> Other:
    """Between two players, the roles go without saying."""
    roles = {
        "a partner": view.is_partner(seat),
        "the attacker": seat == view.attacker,
        "the defender": seat == view.defender,
    }
    held = tuple(role for role, holds in roles.items() if holds and view.players > 2)
    return Other(seat, view.is_in(seat), int(view.cards_held(seat)), view.known(seat), held)


def describe(sight: Sight, names: Sequence[str] = ()) -> list[str]:
    """Sentences, of which the first is about the trumps. The names are by seat."""

    def name(seat: int) -> str:
        return names[seat - 1] if names else f"Seat {seat}"

    turn_up = sight.turn_up if sight.stock_size else NOTHING
    shown = f", turn-up {card_names(turn_up)}" if turn_up else ""
    trumps = f"Trumps {suit_sign(sight.trumps)}" if sight.trumps else "No trumps"
    second = ", whose last card brings new trumps" * sight.has_second_trump
    lines = [f"{trumps}{shown}, stock {sight.stock_size}{second}."]
    lines.append(_task(sight, name(sight.seat)))
    if sight.beaten:
        lines.append(
            f"Beaten: {card_names(sight.beaten)}. Covers used: {card_names(sight.covers)}."
        )
    lines += [_holding(other, name(other.seat)) for other in map(Other._make, sight.others)]
    if sight.discards:
        lines.append(f"Discards: {card_names(sight.discards)}.")
    return lines


def _task(sight: Sight, name: str) -> str:
    holds, is_ = ("hold", "are") if name == YOU else ("holds", "is")
    lead, room = card_names(sight.lead), f" up to {sight.room}" if sight.room > 0 else ""
    taken = f" to a defender who takes {lead}" if sight.lead else ""
    ways = [f"adding{room or ' to it'}"] if room or not sight.trump_to_show else []
    ways += [f"showing {card_names(sight.trump_to_show)}"] if sight.trump_to_show else []
    task = {
        LEAD: f"{is_} to lead",
        DEFEND: f"must answer {lead}",
        THROW_IN: f"may throw in{room}{taken}",
        PASS_ON: f"must answer {lead}, and may pass it on by {joined(ways, 'or')}",
    }[sight.phase]
    hand = f" {holds} {card_names(sight.hand)} and" if sight.hand else ""
    return f"{name}{hand} {task}."


def _holding(other: Other, name: str) -> str:
    who = f"{name}, {joined(other.roles)}," if other.roles else name
    if not other.is_in:
        return f"{who} is out."
    if count(other.known) == other.cards_held:
        return f"{who} holds {card_names(other.known)}."
    known = f", among them {card_names(other.known)}" if other.known else ""
    return f"{who} holds {other.cards_held}{known}."
