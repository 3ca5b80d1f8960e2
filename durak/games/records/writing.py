"""A game as a record: in full, or as one seat saw it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote

from durak.games.records.reading import FORMAT
from reports.text.escaping import printable
from simulator.errors import InputError
from simulator.game.cards import Cards, count
from simulator.game.dealing import first_attacker
from simulator.game.notation import card_codes, suit_letter
from simulator.game.rules import KEYS, TRUMP_KEYS
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, GameState
from simulator.players.course import Course, Step, Swap

_VERBS = {LEAD: "leads", THROW_IN: "throws", PASS_ON: "passes"}


def full_record(course: Course, me: int, against: Sequence[str], seed: int, deal: int) -> str:
    start = course.start
    lines = [
        *_heading(course, me, against),
        f"seed: {seed}",
        f"deal: {deal}",
        *(f"hand {seat}: {_text(hand)}" for seat, hand in enumerate(course.hands, 1)),
        f"stock: {' '.join(map(_text, course.stock))}".rstrip(),
        *_turn_up(start),
    ]
    is_as_usual = start.attacker == (1 if start.discards else first_attacker(start))
    if not course.moves and (course.first_swap or not is_as_usual):
        lines.append(f"leader: {start.attacker}")
    return "\n".join([*lines, *_moves(course, _seats(start), drawing=None), ""])


def is_a_whole_deal(course: Course) -> bool:
    start = course.start
    sizes = {count(start.hands[seat]) for seat in _seats(start)}
    has_its_turn_up = start.turn_up or not course.rules.turn_up_place
    return bool(has_its_turn_up and not start.discards and sizes == {course.rules.hand_size})


def seats_record(course: Course, me: int, against: Sequence[str]) -> str:
    """It has no seed, from which the hidden cards would follow."""
    start = course.start
    if not is_a_whole_deal(course):
        raise InputError("A record of one seat starts from a whole deal, unlike this game.")
    lines = [
        *_heading(course, me, against),
        f"hand: {_text(course.hands[me - 1])}",
        *_turn_up(start),
    ]
    if not course.moves and start.attacker != me:
        lines.append(f"leader: {start.attacker}")
    lines += _moves(course, [me], drawing=me)
    is_between_bouts = course.moves and course.now.phase == LEAD and not course.is_over
    if is_between_bouts and course.rules.throw_in != "none" and " draws " not in lines[-1]:
        lines.append("done")  # Otherwise someone might yet throw in.
    return "\n".join([*lines, ""])


def _heading(course: Course, me: int, against: Sequence[str]) -> Iterator[str]:
    rules, deck, players = course.setting
    has_trump_rules = any(getattr(rules, key) != KEYS[key].default for key in TRUMP_KEYS)
    yield f"format: {FORMAT if has_trump_rules else 1}"
    yield f"variant: {replace(rules, file='').spec}"
    yield f"players: {players}"
    yield f"deck: {deck}"
    yield f"me: {me}"
    if against:
        yield f"against: {', '.join(map(_escaped, against))}"


def _escaped(name: str) -> str:
    """As in a web address, for what would otherwise end a name, a line or its reading."""
    return re.sub(r"[%#,]|[^\S ]|(?<= )[ /]", lambda sign: quote(sign[0], safe=""), printable(name))


def _turn_up(start: GameState) -> Iterator[str]:
    if start.first_turn_up:
        yield f"turn-up: {_text(start.first_turn_up)}"
    elif start.setup.turn_up_place:
        yield f"trump: {suit_letter(start.trumps)}"


def _swap(swap: Swap | None) -> list[str]:
    return [f"{swap.seat} swaps {_text(swap.low)}"] if swap else []


def _moves(course: Course, declining: Sequence[int], drawing: int | None) -> Iterator[str]:
    """Declines follow from the moves after them, so only the very last ones are written."""
    steps = list(course.steps())
    last_move = max((n for n, step in enumerate(steps) if not step.is_decline), default=0)
    yield from _swap(course.first_swap)
    for number, step in enumerate(steps):
        if step.before.phase == LEAD:
            yield f"\n# Bout {step.before.bouts + 1}"
        if not step.is_decline:
            yield from _lines(step)
        elif number > last_move and step.seat in declining:
            yield f"{step.seat} done"
        yield from _swap(step.swap)
        if step.second_trump:
            yield f"second trump: {_text(step.second_trump)}"
        if drawing and (drawn := step.drawn_by(drawing)):
            yield f"{drawing} draws {_text(drawn)}"


def _lines(step: Step) -> Iterator[str]:
    seat, move, lead = step.seat, step.move, int(step.before.lead)
    if step.shown_trump:
        yield f"{seat} shows {_text(step.shown_trump)}"
    elif step.before.phase != DEFEND:
        yield f"{seat} {_VERBS[step.before.phase]} {_text(move)}"
    elif lead & ~move:
        if move:
            yield f"{seat} beats {_text(move & lead)} with {_text(move & ~lead)}"
        yield f"{seat} takes"
    else:
        yield f"{seat} beats {_text(move & ~lead)}"


def _seats(game: GameState) -> range:
    return range(1, int(game.setup.players) + 1)


def _text(cards: Cards) -> str:
    return " ".join(card_codes(cards))
