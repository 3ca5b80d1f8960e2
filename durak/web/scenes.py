"""A game as a series of pictures for one seat. They hold hidden cards only on request."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from durak.games.narration import PLACES, end_told, move_told, places_of, refill_told, swap_told
from durak.web.menu import Json
from simulator.game.beating import beats_one_for_one
from simulator.game.cards import NOTHING, Cards, count, each
from simulator.game.notation import card_codes, suit_letter
from simulator.game.state import DEFEND, ENDS, GameState
from simulator.game.trumps import face_up, is_second_trump_to_come
from simulator.game.view import View
from simulator.players.course import Course, Step

Pairs = dict[Cards, Cards]  # Each attacking card with any cover.


class Scene(NamedTuple):
    turn: int  # How many moves came before. It counts others' declines, so it is never sent.
    game: GameState
    table: Pairs  # In the order of playing.
    mover: int  # Or 0, when cards are dealt or cleared away.
    told: list[str]
    is_taken: bool = False
    last_move: str = ""  # Once the table is cleared, the move that was told before.


@dataclass(frozen=True)
class Spectator:
    me: int
    names: Sequence[str]  # By seat.
    sees_all: bool = False

    def scenes(self, course: Course, pairs: Sequence[Pairs] = ()) -> Iterator[Scene]:
        """The deal, each move but a decline, and the clearing of the table after each bout.

        `pairs` has, by bout, the covers that a record put on certain cards.
        """
        yield Scene(0, course.start, {}, 0, swap_told(course.first_swap, self.names))
        table, is_taken, told = Pairs(), False, ""
        for turn, step in enumerate(course.steps(), 1):
            if not step.is_decline:
                table = table | _laid(step, pairs[step.before.bouts] if pairs else {})
                is_taken |= bool(step.before.phase == DEFEND and step.before.lead & ~step.move)
                game = step.before if step.ends_bout else step.after
                told = move_told(step, self.names)
                yield Scene(turn, game, table, step.seat, [told], is_taken)
            if step.ends_bout:
                table, is_taken = {}, False
                ending = [end_told(step.after, self.names)] if View(step.after).is_over else []
                afterwards = refill_told(step, self.names, self.me) + ending
                yield Scene(turn, step.after, {}, 0, afterwards, last_move=told)

    def picture(self, scene: Scene) -> Json:
        view = View(scene.game)
        from_me = [(self.me + places - 1) % view.players + 1 for places in range(view.players)]
        return {
            "bout": int(scene.game.bouts) + (not view.is_over),
            "trumps": suit_letter(view.trumps),
            "turnUp": _code(face_up(scene.game)),
            "isLastFaceDown": is_second_trump_to_come(scene.game),
            "stock": view.stock_size,
            "discards": count(view.discards),
            "table": [[_code(card), _code(cover)] for card, cover in scene.table.items()],
            "seats": [self._seat(scene, seat) for seat in from_me],
            "mover": from_me.index(scene.mover) if scene.mover else None,
            "told": scene.told,
            "lastMove": scene.last_move,
            "isOver": view.is_over,
        }

    def _seat(self, scene: Scene, seat: int) -> Json:
        view = View(scene.game)
        hand = int(scene.game.hands[seat]) & ~sum(scene.table) & ~sum(scene.table.values())
        seen = hand if seat == self.me or self.sees_all else hand & int(scene.game.shown)
        return {
            "name": self.names[seat - 1],
            "cards": card_codes(seen & ~view.trumps) + card_codes(seen & view.trumps),
            "hidden": count(hand & ~seen),
            "place": PLACES[places_of(scene.game)[seat - 1] - 1] if view.is_over else "",
            "role": _role(scene.game, seat, scene.is_taken),
            "isPartner": view.teams and seat != self.me and (seat - self.me) % 2 == 0,
        }


def _role(game: GameState, seat: int, is_taken: bool) -> str:
    if (view := View(game)).is_over:
        return ENDS[game.end] if view.loss_share(seat) else ""
    if seat == view.defender:
        return "taking" if is_taken else "defending"
    return "attacking" if seat == view.attacker else "" if view.is_in(seat) else "out"


def _laid(step: Step, written: Pairs) -> Pairs:
    """A defence is a set of cards, so here its covers are paired off with what they beat."""
    if step.before.phase != DEFEND:
        return dict.fromkeys(each(step.played), NOTHING)
    game, beaten, pairs = step.before, step.move & int(step.before.lead), {}
    covers = step.move ^ beaten
    for card in sorted(each(beaten), key=lambda card: card not in written):
        beaten ^= card
        pairs[card] = next(
            cover
            for cover in [*each(covers & written.get(card, NOTHING)), *each(covers)]
            if beats_one_for_one(game, cover, card)
            and beats_one_for_one(game, covers ^ cover, beaten)
        )
        covers ^= pairs[card]
    return pairs


def _code(card: Cards) -> str | None:
    return card_codes(card)[0] if card else None
