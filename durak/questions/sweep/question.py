"""What `sweep` plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import Any, Self

from durak.inputs.grid import Grid
from durak.inputs.parsing import listed, with_distinct_names
from durak.inputs.shared import games_or_cap
from durak.inputs.varying import varied, varied_decks
from durak.questions.public import question
from durak.questions.skill import STRONG, usual_weak
from durak.questions.sweep.answer import SweepResults
from durak.questions.sweep.options import SweepOptions
from durak.questions.sweep.rows import SweepRow, SweepScorer
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.study import PlayedStudy, Study, option
from reports.answer import Answer
from reports.html.contents import Section
from simulator.batch.experiment import Arm, Experiment, rotations
from simulator.batch.tally import Tally
from simulator.errors import InputError, named
from simulator.game.rules import PRESETS, Rules
from strategies.registry import with_distinct_labels

MAX_RULE_SETS = 500


@question(SweepOptions)
def sweep(asked: SweepOptions) -> Result:
    """Measure fairness, skill, length, draws and stalls under many rule sets, and recommend one.

    A rule set is a variant, with one value of each `vary`, and a deck.
    """
    take_stored_options(asked, Sweep)
    decks = _decks(asked)
    study = Sweep(
        grid=Grid.of(asked, variants=_variants(asked, decks), decks=decks).checked(),
        players=tuple(with_distinct_labels([asked.strong, asked.weak or usual_weak(asked.strong)])),
        games=games_or_cap(asked),
        precision=asked.precision,
        sort=asked.sort,
        max_bouts=asked.max_bouts,
        max_draws=asked.max_draws,
        max_stalls=asked.max_stalls,
    )
    return execute(study, asked)


def _named_as_typed(asked: SweepOptions) -> list[Rules]:
    """`classic:hand_size=5` keeps that name, as it does when --vary makes it."""
    if not asked.variant:
        return []
    typed = listed(asked.given["variant"], named("variant"))
    return [
        replace(rules, name=text)
        if isinstance(text, str) and text.startswith(f"{rules.base}:")
        else rules
        for rules, text in zip(asked.variant, typed, strict=True)
    ]


def _decks(asked: SweepOptions) -> tuple[int, ...]:
    if decks := {deck for change in asked.vary or () for deck in varied_decks(change)}:
        asked.ignore("deck", f"{named('vary')} names the decks")
    return tuple(sorted(decks)) or asked.deck


def _variants(asked: SweepOptions, decks: tuple[int, ...]) -> tuple[Rules, ...]:
    usual = [PRESETS["classic"]] if asked.vary else PRESETS.values()
    variants, keys = _named_as_typed(asked) or list(usual), set[str]()
    size = len(variants) * len(decks) * len(asked.players)
    for change in filterfalse(varied_decks, asked.vary or ()):
        values = varied(variants[0], change)
        if (key := values[0].name.partition("=")[0]) in keys:
            raise InputError(f"{named('vary')} has {key} twice. Give all its values in one.")
        keys.add(key)
        if (size := size * len(values)) <= MAX_RULE_SETS:
            variants = [
                replace(rules, name=f"{base.name}:{rules.name}")
                for base in variants
                for rules in varied(base, change)
            ]
    if size > MAX_RULE_SETS:
        raise InputError(f"This sweep has {size:,} rule sets, over the limit of {MAX_RULE_SETS}.")
    return with_distinct_names(variants)


@dataclass(frozen=True, kw_only=True)
class Sweep(Study):
    """Its players are the strong one and the weak one."""

    asked = SweepOptions
    files = ("sweep.csv", "ranking.csv", "fairness_and_skill.png")
    announces_its_time = True

    sort: str = option()
    max_bouts: int | None = option(None)
    max_draws: float | None = option(None)
    max_stalls: float | None = option(None)

    def player_options(self) -> dict[str, Any]:
        strong, weak = self.players
        return {"strong": strong, "weak": weak}

    @property
    def changeable(self) -> set[str]:
        return {"games", "sort", "max_bouts", "max_draws", "max_stalls"}

    def experiments(self) -> list[Experiment]:
        return [
            Experiment(
                deck,
                self.players,
                (Arm(rules, (STRONG,) * players), rotations(rules, players)[0]),
                SweepScorer(players),
                self.seed,
            )
            for rules, deck, players in self.grid.settings
        ]

    def widest_margin(self, number: int, tally: Tally) -> float:
        figures = SweepRow(self.grid.settings[number], tally, 1).figures
        return max(figures[name].margin for name in ("seat_gap", "first_lead_edge", "skill_gap"))

    def _results(self, tallies: list[Tally]) -> SweepResults:
        played = self.played_settings(tallies)
        has_solo = not all(setting.rules.has_teams for setting, _ in played)
        rows = [SweepRow(setting, tally, len(played), has_solo) for setting, tally in played]
        limits = {
            "mean_bouts": self.max_bouts,
            "draw_rate": self.max_draws,
            "stall_rate": self.max_stalls,
        }
        given = {column: most for column, most in limits.items() if most is not None}
        return SweepResults(rows, self.sort, given, *self.players)

    def answer(self, tallies: list[Tally]) -> Answer:
        return self._results(tallies).answer()

    def sections(self, runs: Sequence[PlayedStudy[Self]]) -> list[Section]:
        return [run.study._results(run.tallies).section() for run in runs]
