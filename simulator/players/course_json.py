"""A course as `durak replay --format json` writes it, which is also a stored run's sample game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from typing import Any, NamedTuple

from simulator.game.cards import Cards
from simulator.game.notation import card_codes, cards_from_codes
from simulator.game.rules import Rules
from simulator.game.setting import Setting
from simulator.game.state import DECISIONS, ENDS, LOSS_UNIT
from simulator.game.view import View, game_behind
from simulator.players.course import Bout, Course, dealt

Json = dict[str, Any]


class Mark(NamedTuple):
    """What a review says of a mistake."""

    better: Cards
    cost: float
    is_proven: bool


def as_json(course: Course, marks: Mapping[int, Mark] = {}, most_bouts: int | None = None) -> Json:
    """The marks are by the number of moves that came before."""
    start, turns = course.start, count()
    return {
        "variant": course.rules.name,
        "deck": course.setting.deck,
        "seed": course.seed,
        "deal": int(start.deal),
        "lineup": list(course.labels),
        "hands": list(map(card_codes, course.hands)),
        "stock": [card_codes(card)[0] for card in course.stock],
        "turn_up": "".join(card_codes(start.first_turn_up)) or None,
        "bouts": [_bout(bout, turns, marks) for bout in islice(course.bouts(), most_bouts)],
        "result": result_of(course),
    }


def course_from(game: Json, rules: Rules) -> Course:
    """As far as its bouts go."""
    start = dealt(Setting(rules, game["deck"], len(game["hands"])), game["seed"], game["deal"])
    moves = (cards_from_codes(move["cards"]) for bout in game["bouts"] for move in bout["moves"])
    return replace(Course.of(rules, start, moves), seed=game["seed"], labels=game["lineup"])


def _bout(bout: Bout, turns: Iterator[int], marks: Mapping[int, Mark]) -> Json:
    moves = []
    for step, turn in zip(bout.steps, turns, strict=False):
        move = {"seat": step.seat, "decision": DECISIONS[step.before.phase]}
        move["cards"] = card_codes(step.move)
        if mark := marks.get(turn):
            move |= {"better": card_codes(mark.better), "cost": mark.cost, "proven": mark.is_proven}
        moves.append(move)
    draws = [card_codes(bout.whole.drawn_by(seat)) for seat in sorted(bout.seats)]
    return {
        "attacker": bout.opener,
        "defender": bout.defender,
        "lead": moves[0]["cards"],
        "beaten": card_codes(bout.discarded & bout.attack),
        "cover": card_codes(bout.discarded & ~bout.attack),
        "attacker_draws": [] if bout.opener == bout.defender else draws[bout.opener - 1],
        "defender_draws": draws[bout.defender - 1],
        "out": bout.gone_out,
        "moves": moves,
        "draws": draws,
    }


def result_of(course: Course) -> Json | None:
    if not course.is_over:
        return None
    game, seats = course.now, range(1, course.setting.players + 1)
    places = [int(game.half_places[seat]) / 2 for seat in seats]
    losers = [seat for seat in seats if game.losses[seat] == LOSS_UNIT]
    return {
        "end": ENDS[game.end],
        "winner": places.index(1) + 1 if 1 in places else None,
        "fool": losers[0] if len(losers) == 1 else None,
        "places": places,
        "losers": losers,
    }


def view_as_json(view: View) -> Json:
    seats = range(1, view.players + 1)
    sets = ("hand", "lead", "turn_up", "discards", "unseen")
    return {
        "bout": int(game_behind(view).bouts) + 1,
        "seat": view.seat,
        **{name: card_codes(getattr(view, name)) for name in sets},
        "stock_size": view.stock_size,
        "cards_held": [view.cards_held(seat) for seat in seats],
        "known": [card_codes(view.known(seat)) for seat in seats],
        "decision": view.decision,
        "beaten": card_codes(view.beaten),
        "covers": card_codes(view.covers),
        "room": view.room,
        "taking": view.taking,
        "partners": [seat for seat in seats if view.is_partner(seat)],
    }
