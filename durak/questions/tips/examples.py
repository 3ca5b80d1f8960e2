"""A position from play for each tip, in which it changes the move."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from reports.text.games import order_words
from simulator.game.cards import NOTHING, Cards, count
from simulator.game.describing import YOU, Other, Sight, describe
from simulator.game.setting import Setting
from simulator.game.state import LEAD, THROW_IN
from simulator.game.view import View, phase_of
from simulator.players.course import replay_deal
from simulator.players.player import Player
from strategies.plugins.borrowed_moves import master_move
from strategies.tips.catalogue import HEURISTICS
from strategies.tips.heuristic import Tip, Tips, without
from strategies.tips.player import TipsPlayer, as_numbers, move_by

USUAL_DEALS, MOST_DEALS = 60, 3000  # The second is for a tip that has no example at all by then.
EXTRA_CARDS = 2  # A hand this far over its usual size is still easy to take in.
_SHARED_FIELDS: Final = 7  # An example begins with the same fields as a `Sight`.


class TipExample(NamedTuple):
    """Stored runs hold these fields in this order."""

    phase: int
    trumps: Cards
    stock_size: int
    hand: Cards
    lead: Cards
    beaten: Cards
    covers: Cards
    move: Cards
    without_the_tip: Cards
    defenders_cards: int = 0  # Older runs lack these two.
    room: int = 0

    @property
    def sight(self) -> Sight:
        is_told = self.defenders_cards and self.phase in (LEAD, THROW_IN)
        defender = [Other(2, True, self.defenders_cards, NOTHING, ())] if is_told else []
        return Sight(*self[:_SHARED_FIELDS])._replace(room=self.room, others=tuple(defender))

    @property
    def words(self) -> str:
        facts = describe(self.sight, [YOU, "The defender"])
        better, worse = (
            order_words(self.phase, move, self.lead) for move in (self.move, self.without_the_tip)
        )
        return f"{' '.join(facts)} {better}. Without this tip: {worse[0].lower()}{worse[1:]}."


def examples_of(
    tips: Tips, opponents: Sequence[Player], setting: Setting, seed: int
) -> tuple[TipExample | None, ...]:
    """The best has a small hand, `master`'s own move, and no limit that cuts it short."""
    everything = as_numbers(tips)
    the_others = {tip: as_numbers(without(tips, tip)) for tip in tips}
    best: dict[
        Tip, tuple[tuple[bool, bool, int], TipExample]
    ] = {}  # A tip's example, after its flaws.
    wanted = set(tips)

    def consider(view: View) -> None:
        for tip in [tip for tip in wanted if view.seat == 1 and _holds(tip, view)]:
            move, other = move_by(view, everything), move_by(view, the_others[tip])
            if move != other:
                too_many = max(0, count(view.hand) - setting.rules.hand_size - EXTRA_CARDS)
                is_cramped = phase_of(view) == LEAD and view.room < min(count(view.hand), 3)
                found = (
                    (is_cramped, master_move(view) != move, too_many),
                    _example(view, move, other),
                )
                best[tip] = min(best.get(tip, found), found, key=lambda each: each[0])
                if not any(found[0]):
                    wanted.remove(tip)

    for deal in range(1, MOST_DEALS + 1):
        wanted -= best.keys() if deal > USUAL_DEALS else set()
        if wanted:
            lineup = setting.lineup(0, TipsPlayer.of(tips), opponents[deal % len(opponents)])
            for step in replay_deal(setting.rules, setting.deck, lineup, seed, deal).steps():
                consider(View(step.before))
    return tuple(best[tip][1] if tip in best else None for tip in tips)


def _holds(tip: Tip, view: View) -> bool:
    return (
        HEURISTICS[tip.name].phase == phase_of(view) and tip.fewest <= view.stock_size <= tip.most
    )


def _example(view: View, move: Cards, other: Cards) -> TipExample:
    sight = Sight.of(view)
    more = move, other, view.cards_held(view.defender), sight.room
    return TipExample._make([*sight[:_SHARED_FIELDS], *map(int, more)])
