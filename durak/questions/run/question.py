"""Who wins and who is the fool, over a grid of tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from durak.inputs.measure_names import by_typed_name
from durak.inputs.reading_options import meters_as_asked
from durak.inputs.shared import games_or_cap
from durak.questions.public import question
from durak.questions.run import charts
from durak.questions.run.answer import Results, kept_grouping, sections_of
from durak.questions.run.options import MovesOptions, RunOptions
from durak.questions.run.scoring import FieldScorer, RunScorer
from durak.questions.seating import Seating
from durak.rows.saved_games import SavedGames
from durak.rows.saved_moves import IF_MEMORY_LACKS, MovesInMemory, SavedMoves
from durak.runs.execute import execute
from durak.runs.learned import warn_if_far_from_home
from durak.runs.result import Result, save_files
from durak.runs.resuming import take_stored_options
from durak.study import PlayedStudy, Study, option, stored
from reports.answer import Answer
from reports.html.contents import Section
from simulator.batch.cells import Grouping
from simulator.batch.experiment import Experiment
from simulator.batch.meters import Meter, Subject
from simulator.batch.standings import LOSSES, Standings, cells_of
from simulator.batch.tally import Tally
from simulator.errors import DurakError, InputError, named, unknown
from strategies.measures.openings import OPENINGS
from strategies.registry import find
from strategies.watchers.move_log import MoveLog

_ALWAYS_KEPT = ("strategy", "seat")


@question(RunOptions)
def run(asked: RunOptions) -> Result:
    """Win rates for a pool of `strategies` or a fixed `lineup`, with `games` at each table.

    With a `field`, each strategy plays that many games alone among copies of it.
    """
    return _played(asked, SavedMoves(asked.save_moves) if asked.save_moves else None)


@question(MovesOptions)
def moves(asked: MovesOptions) -> pd.DataFrame:
    """A row for each decision in the games of `run`, with `master`'s price for the move."""
    if asked.save_moves:
        raise InputError("moves returns its rows. To write a file instead, give run save_moves.")
    kept = MovesInMemory()
    try:
        save_files(_played(asked, kept))
        return kept.table()
    except MemoryError:
        raise DurakError(f"There is not enough memory for these moves. {IF_MEMORY_LACKS}") from None


def _played(asked: RunOptions, moves: SavedMoves | MovesInMemory | None) -> Result:
    saved_games = SavedGames(asked.save_games) if asked.save_games else None
    if saved_games and isinstance(moves, SavedMoves) and saved_games.target == moves.target:
        raise InputError(f"Give {saved_games.option} and {moves.option} a file each.")
    take_stored_options(asked, Run)
    seating = Seating.of(asked)
    study = Run(
        grid=seating.grid(asked),
        players=seating.players,
        lineup=seating.lineup,
        has_field=seating.has_field,
        meters=meters_as_asked(asked),
        by=_factors(asked.by or ["seat" if seating.lineup else "strategy"], asked.measure or ()),
        games=asked.games if isinstance(moves, MovesInMemory) else games_or_cap(asked),
        precision=asked.precision,
        keeps_moves=moves is not None,
    )
    if moves:  # It prices every move, whoever plays.
        warn_if_far_from_home([find("master")], study.grid.settings)
    return execute(study, asked, saved_games, moves)


def _factors(words: Sequence[str], meters: Sequence[Meter]) -> Grouping:
    """Ours in the usual order, and then the user's."""
    typed = by_typed_name(meters)
    known = {name: name for name in (*_ALWAYS_KEPT, *OPENINGS)}
    known |= {word: each.name for word, each in typed.items() if each.subject == Subject.SEAT}
    for word in words:
        if word in typed and word not in known:
            raise InputError(
                f"{named('by')} takes a measure of a seat, and {typed[word].name} is one of a "
                f"{typed[word].subject}. Write it under @per_seat."
            )
        if word not in known:
            raise unknown(f"{named('by')} value", word, known.values())
    return tuple(name for word, name in known.items() if word in words)


@dataclass(frozen=True, kw_only=True)
class Run(Study):
    asked = RunOptions
    files = ("results.csv", "endings.csv", *(f"{name}.png" for name in charts.NAMES))

    lineup: tuple[int, ...] = stored()
    has_field: bool = stored(False)
    by: Grouping = option()
    keeps_moves: bool = False

    @property
    def seating(self) -> Seating:
        return Seating(self.players, self.lineup, self.has_field)

    def experiments(self) -> list[Experiment]:
        usual = [("strategy",), ("seat",), ("strategy", "seat")]
        alone = [(factor,) for factor in self._metered_factors]
        groupings = tuple(dict.fromkeys(map(self._grouping, [*usual, *alone, self.by])))
        meters = [replace(each, is_factor=each.name in self.by) for each in self.meters]
        meters += [OPENINGS[factor] for factor in self.by if factor in OPENINGS]
        experiments = []
        for setting in self.grid.settings:
            sizes = len(self.players), setting.players, setting.sides
            standings = Standings(*sizes, groupings, tuple(each.name for each in meters))
            scorer = (FieldScorer if self.has_field else RunScorer)(standings, self.meters)
            experiment = self.seating.experiment(setting, scorer, self.seed)
            if self.keeps_moves:
                experiment = replace(experiment, watcher=MoveLog(), keeps_moves=True)
            experiments.append(replace(experiment, meters=tuple(meters)))
        return experiments

    def games_a_deal(self, experiment: Experiment) -> int:
        return experiment.sides if self.has_field else len(experiment.arms)

    def player_options(self) -> dict[str, Any]:
        return self.seating.options()

    @property
    def changeable(self) -> set[str]:
        """Tallies by strategy and seat are always kept, so `by` seldom changes what is played."""
        return {"games"} if self._metered_factors or self.precision else {"games", "by"}

    @property
    def extra_sums(self) -> set[str]:
        return super().extra_sums | ({f"by {self.by}"} if self._metered_factors else set())

    def regrouped(self, words: Sequence[str]) -> "Run":
        wanted = _factors(words, self.meters)
        kept = [self.by, *((factor,) for factor in self._metered_factors)]
        if set(wanted) - set(_ALWAYS_KEPT) and wanted not in kept:
            raise InputError(
                f"This run kept no results by {','.join(wanted)}. Play it with that {named('by')}."
            )
        # The precision was asked of the rows that were played for, not of these.
        return replace(self, by=wanted, precision=self.precision if wanted == self.by else None)

    def widest_margin(self, number: int, tally: Tally) -> float:
        # A lone strategy's loss share is fixed, so its answer is about the seats.
        by = ("seat",) if len(self.players) == 1 and self.by == ("strategy",) else self.by
        cells = cells_of(tally, self._grouping(by))
        return max((cell.rate(LOSSES).margin for _, cell in cells), default=0)

    @property
    def _metered_factors(self) -> list[str]:
        return [factor for factor in self.by if factor not in _ALWAYS_KEPT]

    def _grouping(self, by: Grouping) -> Grouping:
        return kept_grouping(by, self.seating)

    def _results(self, tallies: list[Tally]) -> Results:
        played = self.played_settings(tallies)
        return Results(self.seating, self.by, self.grid.variants, played, self.meters)

    def answer(self, tallies: list[Tally]) -> Answer:
        return self._results(tallies).answer()

    def is_told_with(self, other: Study) -> bool:
        return self.has_other_players_than(other)

    def sections(self, runs: Sequence[PlayedStudy[Self]]) -> list[Section]:
        return list(sections_of([run.study._results(run.tallies) for run in runs]))
