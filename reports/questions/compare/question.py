"""What a change of rules does, measured on the same shuffles."""

from dataclasses import dataclass
from typing import Any

from reports.answer import Answer
from reports.inputs.asking import question
from reports.inputs.grid import Grid, Setting
from reports.inputs.options import CompareOptions
from reports.inputs.parsing import (
    listed,
    with_distinct_names,
)
from reports.inputs.shared_options import games_or_cap
from reports.questions.compare import charts, tables, verdicts
from reports.questions.compare.measures import STRONG, CompareScorer, Comparison
from reports.runs.execute import execute
from reports.runs.result import Result
from reports.runs.study import Study
from reports.text.rules import difference, house_rule_notes
from simulator.batch.experiment import Arm, Experiment, rotations
from simulator.batch.tally import Tally
from simulator.errors import InputError, named, quoted
from simulator.files import plain_word
from simulator.game.house_rules import changed
from simulator.game.rules import Rules
from strategies.registry import with_distinct_labels

MAX_VARIANTS = 12


@question(CompareOptions)
def compare(asked: CompareOptions) -> Result:
    """Compare a list of variants with the first of them; by default `five` with `classic`.

    `vary="hand_size=4,5,6"` makes the list from one base.
    """
    variants = asked.variant if asked.vary is None else _varied(asked, asked.vary)
    if not 2 <= len(variants) <= MAX_VARIANTS:
        raise InputError(
            f"compare needs from 2 to {MAX_VARIANTS} variants, such as classic and five, "
            f"or one with {named('vary')} hand_size=4,5,6."
        )
    study = Compare(
        grid=Grid(variants, asked.deck, asked.players).checked(),
        strategies=tuple(with_distinct_labels([asked.strong, asked.weak])),
        games=games_or_cap(asked),
        precision=asked.precision,
    )
    if not study.groups():
        raise InputError(f"Nothing is left to compare. {study.grid.skipped[0]}")
    return execute(study, asked)


def _varied(asked: CompareOptions, vary: list[Any]) -> tuple[Rules, ...]:
    (base, *others), (change, *more), option = asked.variant, vary, named("vary")
    key, equals, values = str(change).partition("=")
    if others and "variant" in asked.given:
        raise InputError(f"{option} makes the variants from one base, so name only one.")
    if more or not equals or not isinstance(change, str) or "=" in values:
        raise InputError(f"{option} takes one key=a,b,c, not {quoted(asked.given['vary'])}.")
    try:
        varied = [changed(base, key, value) for value in listed(values, option)]
    except InputError as error:
        hint = " Put / between a list's shapes: leads=1/2+1,1/2+1/3."
        raise InputError(f"{option}: {error}{hint if plain_word(key) == 'leads' else ''}") from None
    if varied == [base]:
        raise InputError(f"{base.name} already has {change}. Give another value too.")
    # A single value can only be meant against the base.
    return with_distinct_names(varied if len(varied) > 1 else [base, *varied])


@dataclass(frozen=True, kw_only=True)
class Compare(Study):
    """Its strategies are the strong one and the weak one."""

    command = "compare"
    files = ("differences.csv", "without_stalls.csv", *(f"{name}.png" for name in charts.NAMES))

    def own_options(self) -> dict[str, Any]:
        return {"strong": self.strategies[:1], "weak": self.strategies[1:]}

    def groups(self) -> list[list[Setting]]:
        return [group for group in self.grid.by_size() if len(group) > 1]

    def experiments(self) -> list[Experiment]:
        experiments = []
        for group in self.groups():
            _, deck, players = group[0]
            arms = tuple(
                arm
                for setting in group
                for arm in (
                    Arm(setting.rules, (STRONG,) * players),
                    *rotations(setting.rules, players),
                )
            )
            scorer = CompareScorer(tuple(setting.rules for setting in group), players)
            experiments.append(Experiment(deck, self.strategies, arms, scorer, self.seed, True))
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
        if any(each.unstalled for each in comparisons):
            preface.append(tables.WITHOUT_STALLS)
        findings = verdicts.Findings(comparisons, strong, weak)
        return Answer(
            title=f"Variants compared with {base.name}",
            preface=[*preface, tables.KEY],
            tables=tables.data(comparisons),
            sheets=[tables.sheet(comparison) for comparison in comparisons],
            charts=charts.of_measures(comparisons, who, findings),
            verdict=findings.verdict(),
        )
