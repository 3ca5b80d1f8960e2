"""What `sweep` plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse
from typing import Any, Self

from durak.inputs.grid import Grid
from durak.inputs.measure_names import by_typed_name
from durak.inputs.parsing import listed, with_distinct_names
from durak.inputs.reading_options import meters_as_asked
from durak.inputs.shared import games_or_cap
from durak.inputs.varying import varied, varied_decks
from durak.questions.measures import DRAWS, LENGTH, STALLS, users_measure
from durak.questions.public import question
from durak.questions.skill import STRONG, usual_weak
from durak.questions.sweep.answer import SweepResults
from durak.questions.sweep.options import SweepOptions
from durak.questions.sweep.rows import MEASURES, ORDERS, SweepRow, SweepScorer, cases_of
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.study import PlayedStudy, Study, option, stored
from reports.answer import Answer
from reports.html.contents import Section
from simulator.batch.experiment import Arm, Experiment, rotations
from simulator.batch.tally import Tally
from simulator.errors import InputError, named, unknown
from simulator.game.house_rules import load_rules
from simulator.game.rules import PRESETS, Rules
from simulator.game.setting import Setting
from strategies.registry import with_distinct_labels

MAX_RULE_SETS = 500


@question(SweepOptions)
def sweep(asked: SweepOptions) -> Result:
    """Measure fairness, skill, length, draws and stalls under many rule sets, and recommend one.

    A rule set is a variant, with one value of each `vary`, and a deck.
    """
    take_stored_options(asked, Sweep)
    decks, starts = _decks(asked), _starts(asked)
    study = Sweep(
        grid=Grid.of(asked, variants=_variants(asked, starts, decks), decks=decks).checked(),
        players=tuple(with_distinct_labels([asked.strong, asked.weak or usual_weak(asked.strong)])),
        games=games_or_cap(asked),
        precision=asked.precision,
        meters=meters_as_asked(asked),
        sort=_order(asked),
        max_bouts=asked.max_bouts,
        max_draws=asked.max_draws,
        max_stalls=asked.max_stalls,
        start=_described(starts[0], asked.deck[0]) if asked.vary else None,
    )
    return execute(study, asked)


def _order(asked: SweepOptions) -> str:
    """One of ours by its own name or its column's, or else a measure of the user's."""
    names = {each: name for name, measure in ORDERS.items() for each in (name, measure.name)}
    names |= {typed: each.name for typed, each in by_typed_name(asked.measure or ()).items()}
    if asked.sort not in names:
        raise unknown(f"{named('sort')} value", asked.sort, dict.fromkeys(names.values()))
    return names[asked.sort]


def _starts(asked: SweepOptions) -> list[Rules]:
    """`classic:hand_size=5` keeps that name, as it does when --vary makes it."""
    if "variant" not in asked.given or not asked.variant:
        usual = [*(asked.variant or ()), *PRESETS.values()]
        return usual[:1] if asked.vary else list(dict.fromkeys(usual))
    typed = listed(asked.given["variant"], named("variant"))
    return [
        replace(rules, name=text)
        if isinstance(text, str) and text.startswith(f"{rules.base}:")
        else rules
        for rules, text in zip(asked.variant, typed, strict=True)
    ]


def _described(rules: Rules, deck: int) -> dict[str, Any]:
    changes = (rules.as_typed(key).split("=") for key in rules.differences(PRESETS[rules.base]))
    settings = {"base": rules.base, **dict(changes)}
    return {"name": rules.name, "file": rules.file, "deck": deck, "rules": settings}


def _decks(asked: SweepOptions) -> tuple[int, ...]:
    if decks := {deck for change in asked.vary or () for deck in varied_decks(change)}:
        asked.ignore("deck", f"{named('vary')} names the decks")
    return tuple(sorted(decks)) or asked.deck


def _variants(
    asked: SweepOptions, variants: list[Rules], decks: tuple[int, ...]
) -> tuple[Rules, ...]:
    keys, size = set[str](), len(variants) * len(decks) * len(asked.players)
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
    start: Mapping[str, Any] | None = stored(None)  # What was varied. Else the first rule set.

    def player_options(self) -> dict[str, Any]:
        strong, weak = self.players
        return {"strong": strong, "weak": weak}

    @property
    def changeable(self) -> set[str]:
        return {"games", "sort", "max_bouts", "max_draws", "max_stalls"}

    def going_on_from(self, before: Self, tallies: list[Tally]) -> tuple[Self, list[Tally]]:
        return replace(self, start=before.start), tallies

    @cached_property
    def _starting_settings(self) -> list[Setting]:
        rules, deck = self.grid.variants[0], self.grid.decks[0]
        if start := self.start:
            rules = replace(
                load_rules(dict(start["rules"])), name=start["name"], file=start["file"]
            )
            deck = start["deck"]
        return Grid((rules,), (deck,), self.grid.players).settings

    @cached_property
    def _settings(self) -> list[Setting]:
        """The rule sets, and then the start if it is none of them."""
        settings = self.grid.settings
        return settings + [each for each in self._starting_settings if each not in settings]

    def experiments(self) -> list[Experiment]:
        return [
            Experiment(
                deck,
                self.players,
                (Arm(rules, (STRONG,) * players), rotations(rules, players)[0]),
                SweepScorer(players, self.meters),
                self.seed,
                meters=self.meters,
                metered_every=2,
            )
            for rules, deck, players in self._settings
        ]

    def widest_margin(self, number: int, tally: Tally) -> float:
        figures = SweepRow(self._settings[number], tally, 1).figures
        return max(figures[name].margin for name, each in MEASURES.items() if each.is_of_losses)

    def _results(self, tallies: list[Tally]) -> SweepResults:
        played = self.played_settings(tallies[: len(self.grid.settings)])
        has_solo = not all(setting.rules.has_teams for setting, _ in played)
        own = [
            users_measure(meter, [cases_of(each, meter.name) for each in tallies if each.deals])
            for meter in self.meters
        ]
        rows = [SweepRow(setting, tally, len(played), own, has_solo) for setting, tally in played]
        limits = {
            LENGTH.name: self.max_bouts,
            DRAWS.name: self.max_draws,
            STALLS.name: self.max_stalls,
        }
        given = {column: most for column, most in limits.items() if most is not None}
        start = []
        for setting in self._starting_settings:
            place = self._settings.index(setting)  # As a rule set, it goes by that one's name.
            rules = replace(setting.rules, name=self._settings[place].rules.name)
            if tallies[place].deals:
                start.append(
                    SweepRow(setting._replace(rules=rules), tallies[place], len(played), own)
                )
        order = (ORDERS | {each.name: each for each in own})[self.sort]
        return SweepResults(rows, start, order, given, *self.players)

    def answer(self, tallies: list[Tally]) -> Answer:
        return self._results(tallies).answer()

    def sections(self, runs: Sequence[PlayedStudy[Self]]) -> list[Section]:
        return [each for run in runs for each in run.study._results(run.tallies).sections()]
