"""A recorded game, told for a person."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reports.text.wrapping import wrapped
from simulator.game.notation import card_codes, card_from_code, with_signs
from simulator.game.view import View
from simulator.players.faults import describe_view
from simulator.players.transcript import Transcript
from simulator.words import joined


@dataclass(frozen=True)
class Bout:
    """A bout with the hands that it was played from."""

    number: int
    record: dict[str, Any]
    attacker_hand: list[str]
    defender_hand: list[str]
    stock_size: int

    @property
    def taken(self) -> list[str]:
        return [card for card in self.record["lead"] if card not in self.record["beaten"]]


@dataclass(frozen=True)
class Seen:
    """What a seat saw at one decision, as data and in words."""

    facts: dict[str, Any]
    lines: list[str]


def seen(view: View, bout: int) -> Seen:
    seats = range(1, view.players + 1)
    sets = ("hand", "lead", "turn_up", "discards", "unseen")
    facts = {
        "bout": bout,
        "seat": view.seat,
        **{name: card_codes(getattr(view, name)) for name in sets},
        "stock_size": view.stock_size,
        "cards_held": [view.cards_held(seat) for seat in seats],
        "known": [card_codes(view.known(seat)) for seat in seats],
    }
    return Seen(facts, describe_view(view))


def _view_text(view: Seen) -> str:
    return wrapped("\n".join(view.lines), "  | ") + "\n"


def bouts_of(game: Transcript) -> Iterator[Bout]:
    hands, stock_size = dict(enumerate(game.hands, 1)), len(game.stock)
    for number, record in enumerate(game.bouts, 1):
        attacker, defender = record["attacker"], record["defender"]
        bout = Bout(number, record, hands[attacker], hands[defender], stock_size)
        yield bout
        hands[attacker] = _after(hands[attacker], record["lead"], record["attacker_draws"])
        hands[defender] = _after(
            hands[defender], record["cover"], bout.taken + record["defender_draws"]
        )
        stock_size -= len(record["attacker_draws"]) + len(record["defender_draws"])


def _after(hand: list[str], played: list[str], gained: list[str]) -> list[str]:
    return sorted([card for card in hand if card not in played] + gained, key=card_from_code)


def outcome(game: Transcript) -> str:
    if game.result is None:
        return "The game stops here."

    def player(seat: int) -> str:
        return f"Seat {seat} ({game.lineup[seat - 1]})"

    winner, fool = game.result["winner"], game.result["fool"]
    ending = {
        "fool": fool and f"{player(fool)} is the fool.",
        "draw": "The last two went out together: a draw.",
        "stall": "The cards only go round: a stall.",
    }[game.result["end"]]
    return f"{player(winner)} wins. {ending}" if winner else ending


def narrate(game: Transcript, views: list[Seen]) -> str:
    lines = [f"Deal {game.deal} of seed {game.seed}: {game.variant}, {game.deck} cards"]
    lines += [
        f"Seat {seat} ({name}): {with_signs(hand)}"
        for seat, (name, hand) in enumerate(zip(game.lineup, game.hands, strict=True), 1)
    ]
    turn_up = with_signs(game.stock[-1:])
    lines.append(f"Trumps are {turn_up[-1]}: the turn-up is {turn_up}.")
    text = wrapped("\n".join(lines))
    for bout in bouts_of(game):
        text += f"\n\nBout {bout.number}, stock {bout.stock_size}\n"
        text += "".join(_view_text(view) for view in views if view.facts["bout"] == bout.number)
        text += wrapped("\n".join(_bout_lines(bout)), "  ")
    return f"{text}\n\n{wrapped(outcome(game))}\n"


def _bout_lines(bout: Bout) -> Iterator[str]:
    record = bout.record
    attacker, defender = f"Seat {record['attacker']}", f"Seat {record['defender']}"
    answers = []
    if record["cover"]:
        beaten = with_signs(record["beaten"]) if bout.taken else "it"
        answers.append(f"beats {beaten} with {with_signs(record['cover'])}")
    if bout.taken:
        answers.append(f"takes {with_signs(bout.taken) if answers else 'it'}")
    yield f"{attacker} [{with_signs(bout.attacker_hand)}] leads {with_signs(record['lead'])}."
    yield f"{defender} [{with_signs(bout.defender_hand)}] {joined(answers)}."
    draws = ((attacker, record["attacker_draws"]), (defender, record["defender_draws"]))
    after = [f"{who} draws {with_signs(cards)}." for who, cards in draws if cards]
    after += [f"Seat {seat} is out." for seat in record["out"]]
    if after:
        yield " ".join(after)
