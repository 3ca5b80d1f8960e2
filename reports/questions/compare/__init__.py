"""What a change of rules does, measured on the same shuffles."""

from dataclasses import dataclass
from typing import Any, Unpack

from reports.answer import Answer
from reports.conduct import Running, conduct
from reports.grid import Grid, Table
from reports.options import (
    Count,
    Name,
    Names,
    Numbers,
    Variants,
    listed,
    read_decks,
    read_effort,
    read_players,
    read_strategy,
    read_variants,
    with_distinct_names,
)
from reports.questions.compare import charts, tables, verdicts
from reports.questions.compare.measures import STRONG, Comparison, Observer
from reports.result import Result
from reports.rule_words import difference, house_rule_notes
from reports.study import Study
from reports.study_files import question
from simulator.batch.experiment import Arm, Experiment, rotations
from simulator.batch.tally import Tally
from simulator.errors import InputError, quoted
from simulator.files import plain_word
from simulator.game.house_rules import changed
from simulator.game.rules import Rules
from strategies.registry import STRONGEST_FAST, with_distinct_labels

MAX_VARIANTS = 12


@question
def compare(
    variant: Variants | None = None,
    *,
    vary: Names | None = None,
    strong: Name = STRONGEST_FAST,
    weak: Name = "lowest",
    players: Numbers = "2-5",
    deck: Numbers = 36,
    games: Count | None = None,
    precision: float | str | None = None,
    **running: Unpack[Running],
) -> Result:
    """Compare a list of variants with the first of them; by default `five` with `classic`.

    `vary="hand_size=4,5,6"` makes the list from one base. `games` at each table default to 300,000.
    """
    variants = _variants(variant, vary)
    if not 2 <= len(variants) <= MAX_VARIANTS:
        raise InputError(
            f"compare needs from 2 to {MAX_VARIANTS} variants, as in durak compare classic five, "
            "or one with --vary hand_size=4,5,6."
        )
    pair = [read_strategy(strong, "--strong"), read_strategy(weak, "--weak")]
    study = Compare(
        grid=Grid(variants, read_decks(deck), read_players(players)).checked(),
        strategies=tuple(with_distinct_labels(pair)),
        **read_effort(games, precision, usual=300_000),
    )
    if not study.groups():
        raise InputError(f"Nothing is left to compare. {study.grid.skipped[0]}")
    return conduct(study, running)


def _variants(variant: Variants | None, vary: Names | None) -> tuple[Rules, ...]:
    if vary is None:
        return read_variants(("classic", "five") if variant is None else variant)
    base, *others = read_variants("classic" if variant is None else variant)
    change, *more = listed(vary, "--vary", split=False)
    key, equals, values = str(change).partition("=")
    if others:
        raise InputError("--vary makes the variants from one base, so name only one.")
    if more or not equals or not isinstance(change, str) or "=" in values:
        raise InputError(f"--vary takes one key=a,b,c, not {quoted(vary)}.")
    try:
        varied = [changed(base, key, value) for value in listed(values, "--vary")]
    except InputError as error:
        hint = " In --vary, put / between a list's shapes: leads=1/2+1,1/2+1/3."
        raise InputError(f"{error}{hint * (plain_word(key) == 'leads')}") from None
    if varied == [base]:
        raise InputError(f"{base.name} already has {change}. Give another value too.")
    # A single value can only be meant against the base.
    return with_distinct_names(varied if len(varied) > 1 else [base, *varied])


@dataclass(frozen=True, kw_only=True)
class Compare(Study):
    """Its strategies are the strong one and the weak one."""

    command = "compare"
    files = ("differences.csv", *(f"{name}.png" for name in charts.NAMES))

    def own_options(self) -> dict[str, Any]:
        return {"strong": self.strategies[:1], "weak": self.strategies[1:]}

    def groups(self) -> list[list[Table]]:
        return [group for group in self.grid.by_size() if len(group) > 1]

    def experiments(self) -> list[Experiment]:
        experiments = []
        for group in self.groups():
            _, deck, players = group[0]
            arms = tuple(
                arm
                for table in group
                for arm in (Arm(table.rules, (STRONG,) * players), *rotations(table.rules, players))
            )
            observer = Observer(tuple(table.rules for table in group), players)
            experiments.append(Experiment(deck, self.strategies, arms, observer, self.seed, True))
        return experiments

    def games_a_deal(self, experiment: Experiment) -> int:
        return 1 + experiment.players

    def _comparisons(self, number: int, tally: Tally) -> list[Comparison]:
        group = self.groups()[number]
        return [Comparison.of(group, place, tally) for place in range(1, len(group))]

    def widest_margin(self, number: int, tally: Tally) -> float:
        return max(
            estimate.margin
            for comparison in self._comparisons(number, tally)
            for measure in comparison.measures
            if measure.is_of_losses
            for estimate in comparison.estimates(measure)
        )

    def answer(self, tallies: list[Tally]) -> Answer:
        comparisons = [
            each
            for n, tally in enumerate(tallies)
            if tally.deals
            for each in self._comparisons(n, tally)
        ]
        (base, *others), (strong, weak) = self.grid.variants, self.labels
        who = f"{strong} plays every seat; for skill it meets {weak}."
        preface = [*house_rule_notes((base,)), *(difference(rules, base) for rules in others), who]
        if any(rules.first_lead == "lowest_trump" for rules in self.grid.variants):
            preface.append(
                "Under lowest_trump the first leader also holds a trump, so that edge is not the "
                "worth of the lead alone."
            )
        findings = verdicts.Findings(comparisons, strong, weak)
        return Answer(
            title=f"Variants compared with {base.name}",
            preface=[*preface, tables.KEY],
            tables={"differences": tables.differences(comparisons)},
            sheets=[tables.sheet(comparison) for comparison in comparisons],
            charts=charts.of_measures(comparisons, who, findings),
            verdict=findings.verdict(),
        )
