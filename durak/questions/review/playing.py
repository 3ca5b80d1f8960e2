"""Playing the games of a review, and putting its suspect moves to the judge."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import islice
from statistics import median
from typing import NamedTuple

import numpy as np

from durak.games.mistakes import Decision, Mistake, kept, mistakes_in
from simulator.game.notation import cards_from_codes
from simulator.game.setting import Setting
from simulator.game.state import GameState
from simulator.game.view import View
from simulator.native.records import Array
from simulator.players.faults import replay_command, strategy_error
from simulator.players.player import Player
from simulator.players.roster import Roster
from simulator.players.transcript import replay_deal
from simulator.stats.intervals import Estimate
from simulator.stats.moments import critical_value
from strategies.network.master import shipped_network
from strategies.search.prices import Reviewed, habit_of, review_deals

DEALS_A_TASK, TASKS_AT_ONCE = 50, 16
WORST_MOVES, SUSPECTS = 10, 40
EXAMPLES_KEPT, EXAMPLES_TRIED = 101, 8  # Of each habit.


class Suspect(NamedTuple):
    cost: float
    deal: int
    side: int  # Without teams, the seat.
    turn: int


class Confirmed(NamedTuple):
    suspect: Suspect
    mistake: Mistake
    command: str


@dataclass
class Mean:
    """The running mean of an array of figures, with the deal as the unit of its interval."""

    deals: int = 0
    total: Array = field(default_factory=lambda: np.zeros(()))
    squares: Array = field(default_factory=lambda: np.zeros(()))

    def add(self, by_deal_and_seat: Array) -> None:
        by_deal = by_deal_and_seat.mean(axis=1)
        self.deals += len(by_deal)
        self.total = self.total + by_deal.sum(axis=0)
        self.squares = self.squares + (by_deal**2).sum(axis=0)

    def at(self, *place: int, least: float = 0) -> Estimate:
        """The interval is for a share of the games, so it ends at all of them."""
        value = float(self.total[place]) / self.deals
        spread = max(0.0, float(self.squares[place]) / self.deals - value**2)
        # One unseen deal keeps a few quiet ones from looking certain.
        margin = critical_value() * (spread / self.deals + 1 / self.deals**2) ** 0.5
        return Estimate(value, value - margin, value + margin).within(least, 1)


class Review:
    def __init__(self, setting: Setting, player: Player, opponent: Player, seed: int) -> None:
        self.setting, self.player, self.opponent, self.seed = setting, player, opponent, seed
        self.loss, self.cost, self.decisions = Mean(), Mean(), Mean()
        self.by_stage, self.by_fault = Mean(), Mean()  # Each is by decision first.
        self.gains = Mean()  # By habit.
        self._suspects: list[Suspect] = []
        self._examples: dict[int, list[Suspect]] = {}  # By habit.

    def play(self, deals: int, threads: Executor, tick: Callable[[int], None]) -> None:
        starts = iter(range(1, deals + 1, DEALS_A_TASK))
        while batch := list(islice(starts, TASKS_AT_ONCE)):
            ranges = (range(first, min(first + DEALS_A_TASK, deals + 1)) for first in batch)
            for first, games in zip(batch, threads.map(self.games_of, ranges), strict=True):
                self._add(first, games)
                tick(self.loss.deals * self.setting.sides)

    def games_of(self, deals: range) -> Array:
        (rules, deck, seats), game = self.setting, GameState.blank()
        game.setup, games = rules.setup(deck, seats), Reviewed.array(len(deals), self.setting.sides)
        players = (self.player, self.opponent)
        roster, network = Roster(players, self.setting), shipped_network(game.setup)
        try:
            review_deals(game, roster.addresses, network, self.seed, deals.start, games)
        except Exception as error:
            raise strategy_error(error, game, rules, players, self.seed) from None
        return games

    def _add(self, first_deal: int, games: Array) -> None:
        costs = games["costs"]
        self.loss.add(games["loss"])
        self.cost.add(costs.sum(axis=(2, 3, 4)))
        self.decisions.add(games["decisions"])
        self.by_stage.add(costs.sum(axis=4))
        self.by_fault.add(costs.sum(axis=3))
        self.gains.add(games["gains"])
        for row, place, habit in np.argwhere(games["example_costs"]).tolist():
            if len(examples := self._examples.setdefault(habit, [])) < EXAMPLES_KEPT:
                cost, turn = (
                    games[name][row, place, habit] for name in ("example_costs", "example_turns")
                )
                examples.append(Suspect(float(cost), first_deal + row, place + 1, int(turn)))
        self._suspects += [
            Suspect(float(game["worst_cost"]), first_deal + row, place + 1, int(game["worst_turn"]))
            for (row, place), game in np.ndenumerate(games)
            if game["worst_cost"]
        ]
        self._suspects = sorted(self._suspects, key=lambda each: -each.cost)[:SUSPECTS]

    def worst_moves(self, threads: Executor) -> list[Confirmed]:
        """The dearest by `master`'s price, and one at most from a game, that the judge confirms."""
        return list(islice(self._confirmed(self._suspects, threads), WORST_MOVES))

    def example_of(self, habit: int, threads: Executor) -> Confirmed | None:
        """A typical case: of those that the judge confirms, the nearest to the median price."""
        if not (suspects := self._examples.get(habit)):
            return None
        middle = median(each.cost for each in suspects)
        typical = sorted(suspects, key=lambda each: abs(each.cost - middle))[:EXAMPLES_TRIED]
        for each in self._confirmed(typical, threads):
            mistake = each.mistake
            if habit_of(View(mistake.game), mistake.move, mistake.better) == habit:
                return each
        return None

    def _confirmed(self, suspects: list[Suspect], threads: Executor) -> Iterator[Confirmed]:
        rules, deck, _ = self.setting
        for suspect in suspects:
            lineup = list(self.setting.lineup(suspect.side - 1, self.player, self.opponent))
            decisions = self._decisions(suspect, lineup)
            if suspect.turn < len(decisions):  # Plain Python may not repeat its game.
                for mistake in mistakes_in(decisions, self.seed, threads, [suspect.turn]):
                    command = replay_command(lineup, rules, deck, self.seed, suspect.deal, "review")
                    yield Confirmed(suspect, mistake, command)

    def _decisions(self, suspect: Suspect, lineup: list[Player]) -> list[Decision]:
        """Those of the suspect's game, as far as the one after it."""
        views: list[View] = []

        def watch(view: View) -> None:
            if len(views) <= suspect.turn + 1:
                views.append(kept(view))

        rules, deck, _ = self.setting
        game = replay_deal(rules, deck, lineup, self.seed, suspect.deal, watch)
        moves = (cards_from_codes(move["cards"]) for bout in game.bouts for move in bout["moves"])
        return list(zip(views, moves, strict=False))
