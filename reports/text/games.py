"""A recorded game, told for a person."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from reports.text.wrapping import wrapped
from simulator.game.cards import Cards
from simulator.game.notation import card_codes, card_from_code, card_names, with_signs
from simulator.game.state import DECISIONS, DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.game.view import View, game_behind, phase_of
from simulator.players.faults import describe_view
from simulator.players.transcript import Transcript
from simulator.words import NUMBER_WORDS, joined


class Step(NamedTuple):
    """One decision: who made it, from which hand, and what it was."""

    seat: int
    hand: list[str]
    words: str


@dataclass(frozen=True)
class Bout:
    number: int
    stock_size: int
    steps: list[Step]
    afterwards: list[str]  # Sentences on who picked up, drew and went out.


@dataclass(frozen=True)
class Seen:
    """What a seat saw at one decision, as data and in words."""

    facts: dict[str, Any]
    lines: list[str]


def seen(view: View) -> Seen:
    seats = range(1, view.players + 1)
    sets = ("hand", "lead", "turn_up", "discards", "unseen")
    facts = {
        "bout": int(game_behind(view).bouts) + 1,
        "seat": view.seat,
        **{name: card_codes(getattr(view, name)) for name in sets},
        "stock_size": view.stock_size,
        "cards_held": [view.cards_held(seat) for seat in seats],
        "known": [card_codes(view.known(seat)) for seat in seats],
        "decision": DECISIONS[phase_of(view)],
        "beaten": card_codes(view.beaten),
        "covers": card_codes(view.covers),
        "room": view.room,
        "taking": view.taking,
        "partners": [seat for seat in seats if view.is_partner(seat)],
    }
    return Seen(facts, describe_view(view))


def _view_text(view: Seen) -> str:
    return wrapped("\n".join(view.lines), "  | ") + "\n"


def bouts_of(game: Transcript) -> Iterator[Bout]:
    hands = {seat: set(hand) for seat, hand in enumerate(game.hands, 1)}
    stock_size = len(game.stock)
    for number, record in enumerate(game.bouts, 1):
        steps, table = _steps(record["moves"], hands)
        picked_up = table - {*record["beaten"], *record["cover"]}
        defender, afterwards = record["defender"], []
        hands[defender] |= picked_up
        if picked_up and len(steps) > 2:
            afterwards.append(f"Seat {defender} picks up {with_signs(picked_up)}.")
        opener, players = record["attacker"], len(hands)
        for seat in sorted(hands, key=lambda at: (at == defender, (at - opener) % players)):
            if drawn := record["draws"][seat - 1]:
                hands[seat] |= set(drawn)
                afterwards.append(f"Seat {seat} draws {with_signs(drawn)}.")
        afterwards += [f"Seat {seat} is out." for seat in record["out"]]
        yield Bout(number, stock_size, steps, afterwards)
        stock_size -= sum(map(len, record["draws"]))


def _steps(moves: list[dict[str, Any]], hands: dict[int, set[str]]) -> tuple[list[Step], set[str]]:
    """Plays a bout's moves out of the hands. Also returns all that they laid on the table."""
    steps, table, unbeaten = [], set[str](), set[str]()
    for move in moves:
        seat, cards = move["seat"], set(move["cards"])
        words = move_words(move["decision"], cards, unbeaten)
        if "cost" in move:
            better = move_words(move["decision"], set(move["better"]), unbeaten)
            cost = cost_words(move["cost"], move["proven"])
            words += f".\n  ?? A stronger player {better}: {cost}"
        steps.append(Step(seat, sorted(hands[seat], key=card_from_code), words))
        hands[seat] -= cards
        table |= cards
        unbeaten = unbeaten - cards if move["decision"] == "defend" else unbeaten | cards
    return steps, table


def move_words(decision: str, cards: set[str], unbeaten: set[str]) -> str:
    if decision == "lead":
        return f"leads {with_signs(cards)}"
    if decision == "throw_in":
        return f"throws in {with_signs(cards)}"
    if decision == "pass_on":
        return f"passes it on with {with_signs(cards)}" if cards else "does not pass it on"
    if not cards:
        return "takes it"
    covers, taken = with_signs(cards - unbeaten), unbeaten - cards
    if taken:
        return f"beats {with_signs(cards & unbeaten)} with {covers} and takes {with_signs(taken)}"
    return f"beats it with {covers}"


def order_words(phase: int, move: Cards, unbeaten: Cards) -> str:
    """A move as one would tell a player to make it."""
    if phase == PASS_ON and not move:
        return "Do not pass on"
    if phase != DEFEND:
        verb = {LEAD: "Lead", THROW_IN: "Throw in", PASS_ON: "Pass on with"}[phase]
        return f"{verb} {card_names(move)}"
    if not move:
        return "Take"
    part = "" if move & unbeaten == unbeaten else f" {card_names(move & unbeaten)}"
    return f"Beat{part} with {card_names(move & ~unbeaten)}"


def outcome(game: Transcript) -> str:
    if game.result is None:
        return "The game stops here."

    def player(seat: int) -> str:
        return f"Seat {seat} ({game.lineup[seat - 1]})"

    winner, fool, places = (game.result[key] for key in ("winner", "fool", "places"))
    if len(losers := game.result.get("losers", ())) > 1:  # Older stored games list none.
        return f"Seats {joined(losers)} lose, and are the fools."
    if game.result["end"] == "draw" and len(set(places)) == 1 and len(places) > 2:
        return "The last players went out together: a draw."
    ending = {
        "fool": fool and f"{player(fool)} is the fool.",
        "draw": f"The last {NUMBER_WORDS[places.count(max(places))]} went out together: a draw.",
        "stall": "The cards only go round: a stall.",
    }[game.result["end"]]
    return f"{player(winner)} wins. {ending}" if winner else ending


def cost_words(cost: float, is_proven: bool) -> str:
    if is_proven:
        return f"the mistake gives up a forced win{'' if cost == 1 else ' or draw'}"
    return f"the mistake costs about {cost * 100:.0f} games in 100"


def narrate(game: Transcript, views: list[Seen], has_teams: bool = False) -> str:
    lines = [f"Deal {game.deal} of seed {game.seed}: {game.variant}, {game.deck} cards"]
    lines += [
        f"Seat {seat} ({name}): {with_signs(hand)}"
        for seat, (name, hand) in enumerate(zip(game.lineup, game.hands, strict=True), 1)
    ]
    seats = range(1, len(game.hands) + 1)
    lines += [f"Seats {joined(seats[::2])} play against {joined(seats[1::2])}."] * has_teams
    turn_up = with_signs([game.turn_up])
    source = "the turn-up" if game.stock else "the dealer's last card"
    lines.append(f"Trumps are {turn_up[-1]}: {source} is {turn_up}.")
    text = wrapped("\n".join(lines))
    for bout in bouts_of(game):
        text += f"\n\nBout {bout.number}, stock {bout.stock_size}\n"
        text += "".join(_view_text(view) for view in views if view.facts["bout"] == bout.number)
        told = [f"Seat {seat} [{with_signs(hand)}] {words}." for seat, hand, words in bout.steps]
        text += wrapped("\n".join([*told, " ".join(bout.afterwards)]), "  ")
    return f"{text}\n\n{wrapped(outcome(game))}\n"
