"""Every pair of strategies head to head, with ratings."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import pandas as pd

from durak.inputs.grid import Grid
from durak.inputs.shared import games_or_cap
from durak.questions.public import question
from durak.questions.tournament import verdicts
from durak.questions.tournament.options import TournamentOptions
from durak.questions.tournament.standing import GAMES_A_PAIR, PairScorer, Standing
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.study import Study, option
from reports.answer import Answer, Chart, Point, paragraphs, with_interval
from reports.text.names import table_of, titled
from reports.text.numbers import ABOUT_BARS, ABOUT_LUCK
from reports.text.players import cast
from reports.text.rules import house_rule_notes
from simulator.batch.experiment import Arm, Experiment
from simulator.batch.tally import Tally
from simulator.errors import InputError, named
from strategies.registry import fast_built_in, find_all

_ABOUT_ELO = (
    "Elo ratings are as in chess, around zero: a player who is 100 points ahead loses 36 games of "
    "100, counting a draw as half."
)
_IN_A_CROWD = (
    "With three or more players the two take alternate seats, and the losses of all of "
    "a strategy's seats are added up, so 50 is still even."
)
_IN_TEAMS = "With teams each of the two plays a whole side, and then they swap."


@question(TournamentOptions)
def tournament(asked: TournamentOptions) -> Result:
    """Play `games` between each pair of `strategies`; by default the fast built-in ones.

    With more than two players the two take alternate seats, and then swap.
    """
    take_stored_options(asked, Tournament)
    pool = asked.strategies or tuple(find_all(fast_built_in()))
    if len(pool) < 2:
        raise InputError(f"A tournament needs two strategies or more in {named('strategies')}.")
    study = Tournament(
        grid=Grid.of(asked).checked(),
        players=pool,
        games=games_or_cap(asked),
        precision=asked.precision,
        gauntlet=asked.gauntlet,
    )
    return execute(study, asked)


@dataclass(frozen=True, kw_only=True)
class Tournament(Study):
    asked = TournamentOptions
    files = ("ratings.csv", "head_to_head.csv", "cycles.csv", "ratings.png", "head_to_head.png")
    topic = "Head to head"

    gauntlet: bool = option(False)

    def player_options(self) -> dict[str, Any]:
        return {"strategies": self.players}

    def experiments(self) -> list[Experiment]:
        experiments, pairs = [], combinations(range(len(self.players)), 2)
        played = [pair for pair in pairs if pair[0] == 0 or not self.gauntlet]
        for rules, deck, players in self.grid.settings:
            arms = tuple(
                Arm(rules, tuple(pair[(seat + swap) % 2] for seat in range(players)))
                for pair in played
                for swap in range(GAMES_A_PAIR)
            )
            scorer = PairScorer(len(self.players), rules.sides(players))
            experiments.append(Experiment(deck, self.players, arms, scorer, self.seed))
        return experiments

    def games_a_deal(self, experiment: Experiment) -> int:
        return GAMES_A_PAIR

    def widest_margin(self, number: int, tally: Tally) -> float:
        standing = Standing(self.grid.settings[number], tally, self.labels)
        return max(standing.loss_share(*pair).margin for pair in standing.losses)

    def answer(self, tallies: list[Tally]) -> Answer:
        labels, settings = self.labels, self.grid.settings
        standings = [Standing(*each, labels) for each in self.played_settings(tallies)]
        if self.gauntlet:
            findings = list(verdicts.on_the_gauntlet(standings, len(settings)))
            sheets = [each.gauntlet_sheet() for each in standings]
        else:
            findings = list(verdicts.on_the_best(standings, len(settings)))
            sheets = [sheet for each in standings for sheet in each.sheets()]
        return Answer(
            title=titled(settings, "who beats whom?"),
            preface=[f"{'A draw counts as half.' if self.gauntlet else _ABOUT_ELO} {ABOUT_LUCK}"],
            background=[
                *house_rule_notes(self.grid.variants),
                *([_IN_A_CROWD] if any(each.sides > 2 for each in settings) else []),
                *([_IN_TEAMS] if any(each.rules.has_teams for each in settings) else []),
            ],
            tables=self._tables(standings),
            sheets=sheets,
            cast=cast(self.players),
            charts=self._charts(standings),
            verdict=paragraphs(findings),
            findings=findings,
        )

    def _tables(self, standings: list[Standing]) -> dict[str, pd.DataFrame]:
        rated, pairings, in_cycles = [], [], []
        for each in standings:
            setting, size = each.setting.columns, {"deals": each.moments.deals, "games": each.games}
            for entrant in each.order:
                row = {**setting, "strategy": self.labels[entrant]}
                in_all = {**size, "games": each.games * len(each.opponents(entrant))}
                rated.append(
                    {**row, **in_all, **with_interval("rating", "rating", each.ratings[entrant])}
                )
                for other in each.opponents(entrant):
                    share = with_interval("loss_share", "loss", each.loss_share(entrant, other))
                    pairings.append({**row, "opponent": self.labels[other], **size, **share})
            in_cycles += [
                {**setting, "cycle": " > ".join(c)} for c in each.clear_cycles(len(standings))
            ]
        return {
            "ratings": pd.DataFrame(rated),
            "head_to_head": pd.DataFrame(pairings),
            "cycles": pd.DataFrame(in_cycles, columns=[*standings[0].setting.columns, "cycle"]),
        }

    def _charts(self, standings: list[Standing]) -> list[Chart]:
        labels = self.labels
        return [
            Chart(
                name="head_to_head",
                kind="heat",
                title="Head to head",
                subtitle="Games in 100 that the row loses to the column. Under 50, in blue, "
                "the row is stronger.",
                x_label="Opponent",
                value_label="Games lost in 100",
                points=[
                    Point(table_of(each.setting), labels[a], labels[b], each.loss_share(a, b), 0.5)
                    for each in standings
                    for a, b in each.meetings
                ],
            ),
            Chart(
                name="ratings",
                kind="dots",
                title="How strong each strategy is",
                subtitle=f"Ratings from every pairing, with a mean of zero. {ABOUT_BARS}",
                x_label="Strategy",
                value_label="Elo rating",
                points=[
                    Point(table_of(each.setting), "", labels[entrant], each.ratings[entrant])
                    for each in standings
                    for entrant in each.order
                ],
                scale=1,
                strategies=labels,
            ),
        ]
