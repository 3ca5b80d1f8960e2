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
from simulator.game.notation import SUIT_LETTERS, card_codes, suit_index
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, GameState
from simulator.players.course import Course, Step
from simulator.players.course_json import stock_codes

_VERBS = {LEAD: "leads", THROW_IN: "throws", PASS_ON: "passes"}


def full_record(course: Course, me: int, against: Sequence[str], seed: int, deal: int) -> str:
    start = course.start
    lines = [
        *_heading(course, me, against),
        f"seed: {seed}",
        f"deal: {deal}",
        *(f"hand {seat}: {_text(start.hands[seat])}" for seat in _seats(start)),
        f"stock: {' '.join(stock_codes(start))}".rstrip(),
        _turn_up(start),
    ]
    if not course.moves and start.attacker != (1 if start.discards else first_attacker(start)):
        lines.append(f"leader: {start.attacker}")
    return "\n".join([*lines, *_moves(course, _seats(start), drawing=None), ""])


def is_a_whole_deal(course: Course) -> bool:
    start = course.start
    sizes = {count(start.hands[seat]) for seat in _seats(start)}
    return bool(start.shown and not start.discards and sizes == {course.rules.hand_size})


def seats_record(course: Course, me: int, against: Sequence[str]) -> str:
    """It has no seed, from which the hidden cards would follow."""
    start = course.start
    if not is_a_whole_deal(course):
        raise InputError("A record of one seat starts from a whole deal, unlike this game.")
    lines = [*_heading(course, me, against), f"hand: {_text(start.hands[me])}", _turn_up(start)]
    if not course.moves and start.attacker != me:
        lines.append(f"leader: {start.attacker}")
    lines += _moves(course, [me], drawing=me)
    is_between_bouts = course.moves and course.now.phase == LEAD and not course.is_over
    if is_between_bouts and course.rules.throw_in != "none" and " draws " not in lines[-1]:
        lines.append("done")  # Otherwise someone might yet throw in.
    return "\n".join([*lines, ""])


def _heading(course: Course, me: int, against: Sequence[str]) -> Iterator[str]:
    rules, deck, players = course.setting
    yield f"format: {FORMAT}"
    yield f"variant: {replace(rules, file='').spec}"
    yield f"players: {players}"
    yield f"deck: {deck}"
    yield f"me: {me}"
    if against:
        yield f"against: {', '.join(map(_escaped, against))}"


def _escaped(name: str) -> str:
    """As in a web address, for what would otherwise end a name, a line or its reading."""
    return re.sub(r"[%#,]|[^\S ]|(?<= )[ /]", lambda sign: quote(sign[0], safe=""), printable(name))


def _turn_up(start: GameState) -> str:
    turn_up = int(start.turn_up)
    return (
        f"turn-up: {_text(turn_up)}"
        if turn_up
        else f"trump: {SUIT_LETTERS[suit_index(start.trumps)]}"
    )


def _moves(course: Course, declining: Sequence[int], drawing: int | None) -> Iterator[str]:
    """Declines follow from the moves after them, so only the very last ones are written."""
    steps = list(course.steps())
    last_move = max((n for n, step in enumerate(steps) if not step.is_decline), default=0)
    for number, step in enumerate(steps):
        if step.before.phase == LEAD:
            yield f"\n# Bout {step.before.bouts + 1}"
        if not step.is_decline:
            yield from _lines(step)
        elif number > last_move and step.seat in declining:
            yield f"{step.seat} done"
        if drawing and (drawn := step.drawn_by(drawing)):
            yield f"{drawing} draws {_text(drawn)}"


def _lines(step: Step) -> Iterator[str]:
    seat, move, lead = step.seat, step.move, int(step.before.lead)
    if step.before.phase != DEFEND:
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
