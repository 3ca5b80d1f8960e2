"""A recorded game, told for a person."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from reports.text.wrapping import wrapped
from simulator.game.cards import Cards
from simulator.game.describing import Sight, describe
from simulator.game.legality import shown_by
from simulator.game.notation import card_names, suit_sign
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.game.view import View
from simulator.players.course import Bout, Course, Swap
from simulator.players.course_json import Json, Mark, result_of
from simulator.words import NUMBER_WORDS, joined


class ToldMove(NamedTuple):
    seat: int
    view: View
    words: str


class ToldBout(NamedTuple):
    number: int
    stock_size: int
    moves: list[ToldMove]
    afterwards: list[str]  # Sentences on who picked up, drew and went out.


def told_bouts(course: Course, marks: Mapping[int, Mark] = {}) -> Iterator[ToldBout]:
    turns = count()
    for number, bout in enumerate(course.bouts(), 1):
        moves = []
        for step, turn in zip(bout.steps, turns, strict=False):
            phase, view = int(step.before.phase), View(step.before)
            words = move_words(phase, step.move, view.lead)
            if mark := marks.get(turn):
                better = move_words(phase, mark.better, view.lead)
                words += (
                    f".\n  ?? A stronger player {better}: {cost_words(mark.cost, mark.is_proven)}"
                )
            moves.append(ToldMove(step.seat, view, words))
        yield ToldBout(number, moves[0].view.stock_size, moves, list(_afterwards(bout)))


def _afterwards(bout: Bout) -> Iterator[str]:
    if (picked_up := bout.whole.move & ~bout.discarded) and len(bout.steps) > 2:
        yield f"Seat {bout.defender} picks up {card_names(picked_up)}."
    for seat in bout.seats:
        if drawn := bout.whole.drawn_by(seat):
            yield f"Seat {seat} draws {card_names(drawn)}."
    yield from _swap_told(bout.whole.swap)
    if bout.whole.second_trump:
        yield second_trump_told(bout.whole.second_trump)
    yield from (f"Seat {seat} is out." for seat in bout.gone_out)


def swap_words(swap: Swap) -> str:
    return f"swaps {card_names(swap.low)} for the turn-up, {card_names(swap.turn_up)}"


def second_trump_told(card: Cards) -> str:
    return (
        f"The face-down card is {card_names(card)}, so from here on trumps are {suit_sign(card)}."
    )


def _swap_told(swap: Swap | None) -> list[str]:
    return [f"Seat {swap.seat} {swap_words(swap)}."] if swap else []


def trumps_told(course: Course) -> str:
    """As they are at the deal."""
    start = course.start
    if not start.first_turn_up:
        return f"Trumps are {suit_sign(start.trumps)}." if start.trumps else "There are no trumps."
    source = "the turn-up" if start.stock_size else "the dealer's last card"
    trumps = f"Trumps are {suit_sign(start.trumps)}: {source} is {card_names(start.first_turn_up)}."
    return " ".join([trumps, *_swap_told(course.first_swap)])


def move_words(phase: int, move: Cards, unbeaten: Cards) -> str:
    """A move as one would report it."""
    if phase == PASS_ON and not move:
        return "does not pass it on"
    if trump := shown_by(phase, move, unbeaten):
        return f"passes it on by showing {card_names(trump)}"
    if phase != DEFEND:
        verb = {LEAD: "leads", THROW_IN: "throws in", PASS_ON: "passes it on with"}[phase]
        return f"{verb} {card_names(move)}"
    if not move:
        return "takes it"
    covers = card_names(move & ~unbeaten)
    if taken := unbeaten & ~move:
        return f"beats {card_names(move & unbeaten)} with {covers} and takes {card_names(taken)}"
    return f"beats it with {covers}"


def order_words(phase: int, move: Cards, unbeaten: Cards) -> str:
    """A move as one would tell a player to make it."""
    if phase == PASS_ON and not move:
        return "Do not pass on"
    if trump := shown_by(phase, move, unbeaten):
        return f"Pass on by showing {card_names(trump)}"
    if phase != DEFEND:
        verb = {LEAD: "Lead", THROW_IN: "Throw in", PASS_ON: "Pass on with"}[phase]
        return f"{verb} {card_names(move)}"
    if not move:
        return "Take"
    part = "" if move & unbeaten == unbeaten else f" {card_names(move & unbeaten)}"
    return f"Beat{part} with {card_names(move & ~unbeaten)}"


def outcome(result: Json | None, labels: Sequence[str]) -> str:
    if result is None:
        return "The game stops here."

    def player(seat: int) -> str:
        return f"Seat {seat} ({labels[seat - 1]})"

    winner, fool, places = (result[key] for key in ("winner", "fool", "places"))
    if len(losers := result.get("losers", ())) > 1:  # Older stored games list none.
        return f"Seats {joined(losers)} lose, and are the fools."
    if result["end"] == "draw" and len(set(places)) == 1 and len(places) > 2:
        return "The last players went out together: a draw."
    ending = {
        "fool": fool and f"{player(fool)} is the fool.",
        "draw": f"The last {NUMBER_WORDS[places.count(max(places))]} went out together: a draw.",
        "stall": "The cards only go round: a stall.",
    }[result["end"]]
    return f"{player(winner)} wins. {ending}" if winner else ending


def cost_words(cost: float, is_proven: bool) -> str:
    if is_proven:
        return f"the mistake gives up a forced win{'' if cost == 1 else ' or draw'}"
    return f"the mistake costs about {cost * 100:.0f} games in 100"


def narrate(course: Course, marks: Mapping[int, Mark], viewer: int | None) -> str:
    """With all that the seat of a `viewer` saw."""
    start, (rules, deck, players) = course.start, course.setting
    lines = [f"Deal {start.deal} of seed {course.seed}: {rules.name}, {deck} cards"]
    lines += [
        f"Seat {seat} ({label}): {card_names(course.hands[seat - 1])}"
        for seat, label in enumerate(course.labels, 1)
    ]
    if rules.has_teams:
        seats = range(1, players + 1)
        lines.append(f"Seats {joined(seats[::2])} play against {joined(seats[1::2])}.")
    lines.append(trumps_told(course))
    text = wrapped("\n".join(lines))
    for bout in told_bouts(course, marks):
        text += f"\n\nBout {bout.number}, stock {bout.stock_size}\n"
        for seat, view, words in bout.moves:
            if seat == viewer:
                text += wrapped("\n".join(describe(Sight.of(view))), "  | ") + "\n"
            text += wrapped(f"Seat {seat} [{card_names(view.hand)}] {words}.", "  ") + "\n"
        text = (text + wrapped(" ".join(bout.afterwards), "  ")).rstrip("\n")
    return f"{text}\n\n{wrapped(outcome(result_of(course), course.labels))}\n"
