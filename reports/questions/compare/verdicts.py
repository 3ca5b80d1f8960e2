"""A comparison in sentences. Each claim allows for every difference that was measured."""

from collections.abc import Callable
from itertools import permutations

from reports.questions.compare.measures import BASE, OTHER, Comparison, Measure
from reports.text.numbers import decimals_for, losses, plus_minus
from simulator.game.shapes import shapes_with_examples
from simulator.stats.moments import Contrast, minus
from simulator.words import joined

_SUBJECTS = {
    "seat_edge": "a seat's edge",
    "first_lead_edge": "the first leader's edge",
    "skill_gap": "the skill gap",
    "mean_bouts": "the length of a game",
    "draw_rate": "the draw rate",
    "stall_rate": "the stall rate",
    "take_rate": "the share of bouts taken",
    "mean_attack": "the size of an attack",
    "pass_rate": "the share of bouts passed on",
    "lead_shapes": "the mix of leads",
}
_IN_THE_VERDICT = [family for family in _SUBJECTS if family not in ("seat_edge", "lead_shapes")]


class Findings:
    def __init__(self, comparisons: list[Comparison], strong: str, weak: str) -> None:
        self.strong, self.weak = strong, weak
        self.claims = sum(len(c.measures) + c.setting.players**2 for c in comparisons)
        self.by_variant: dict[str, list[Comparison]] = {}
        for comparison in comparisons:
            self.by_variant.setdefault(comparison.setting.rules.name, []).append(comparison)

    def verdict(self) -> str:
        def summary(own: list[Comparison]) -> list[str]:
            measured = [family for family in _IN_THE_VERDICT if own[0].family(family)]
            clear = [family for family in measured if self._largest(own, family)]
            unclear = [_SUBJECTS[family] for family in measured if family not in clear]
            return [
                self._fairness(own),
                *(self._change(own, family) for family in clear),
                f"No clear change shows in {joined(unclear, 'or')}." if unclear else "",
            ]

        who = f"With {self.strong} in every seat, and against {self.weak} for skill:"
        return "\n".join([who, *self._for_each_variant(summary)])

    def on(self, family: str) -> str:
        def finding(own: list[Comparison]) -> list[str]:
            if not own[0].family(family):
                return ["Neither has that."]
            return [self._fairness(own) if family == "seat_edge" else self._change(own, family)]

        return " ".join(self._for_each_variant(finding, f", with {self.strong} playing"))

    def _for_each_variant(
        self, say: Callable[[list[Comparison]], list[str]], who: str = ""
    ) -> list[str]:
        paragraphs = []
        for name, own in self.by_variant.items():
            base, rules = own[0].base, own[0].setting.rules
            if rules == base:
                paragraphs.append(f"{name} is the same game as {base.name}, and differs by zero.")
                continue
            changed = sorted(set(rules.leads) ^ set(base.leads))
            unused = [shape for shape in changed if not any(c.times_led(shape) for c in own)]
            is_untested = unused == changed and rules.differences(base) == ["leads"]
            sentences = [] if is_untested else say(own)
            if unused:
                sentences.append(
                    f"{self.strong} never led {shapes_with_examples(unused, 'or')}, so these games "
                    "say nothing about that rule. Try a --strong player that uses it."
                )
            paragraphs.append(
                " ".join(filter(None, [f"From {base.name} to {name}{who}:", *sentences]))
            )
        return paragraphs

    def _largest(self, own: list[Comparison], family: str) -> tuple[Comparison, Measure] | None:
        clear = [
            (comparison, measure)
            for comparison in own
            for measure in comparison.family(family)
            if comparison.change(measure, self.claims).excludes(0)
        ]
        return max(clear, key=lambda found: abs(found[0].change(found[1]).value), default=None)

    def _change(self, own: list[Comparison], family: str) -> str:
        largest = self._largest(own, family)
        if largest is None:
            return f"No clear change shows in {_SUBJECTS[family]}."
        comparison, measure = largest
        before, after, change = comparison.estimates(measure)
        scale, unit = (
            measure.scale,
            {"mean_bouts": " bouts", "mean_attack": " cards"}.get(family, "%"),
        )
        subject = f"the share of {measure.label[0].lower()}{measure.label[1:]}"
        subject = subject if family == "lead_shapes" else _SUBJECTS[family]
        where = f" changes most with {_where([comparison])}: it" if len(own) > 1 else ""
        felt = (
            f", or {losses(-change.value)} for that player" if family == "first_lead_edge" else ""
        )
        places = decimals_for([change], scale)
        caveat = ""
        if family == "skill_gap" and min(before.value, after.value) <= 0:
            caveat = f" {self.strong} is not always the stronger, so this does not measure skill."
        return (
            f"{subject[0].upper()}{subject[1:]}{where} goes from "
            f"{before.value * scale:z.{places}f} to {after.value * scale:z.{places}f}{unit} "
            f"({plus_minus(change, places, scale, '+')}{felt}).{caveat}"
        )

    def _fairness(self, own: list[Comparison]) -> str:
        fairer = [each for each in own if self._is_more_even(each, OTHER, BASE)]
        less_fair = [each for each in own if self._is_more_even(each, BASE, OTHER)]
        if not fairer and not less_fair:
            return "The seats are not clearly more even, or less."
        groups = (("more even", fairer), ("less even", less_fair))
        claims = joined(f"{words} with {_where(found)}" for words, found in groups if found)
        most = max(fairer + less_fair, key=lambda each: abs(_gap_change(each)[2]))
        before, after, _ = _gap_change(most)
        change = most.moments.estimate(minus(_widest_gap(most, OTHER), _widest_gap(most, BASE)))
        where = f" with {_where([most])}" if len(fairer + less_fair) > 1 else ""
        places = decimals_for([change])
        is_by_lot = [
            rules.first_lead == "lowest_trump" for rules in (most.base, most.setting.rules)
        ]
        caveat = " But lowest_trump evens them only by letting the deal pick who leads first."
        return (
            f"The seats are {claims}: the gap between the best and the worst{where} goes from "
            f"{before:.{places}%} to {after:.{places}%} ({plus_minus(change, places, sign='+')})."
        ) + (caveat if sum(is_by_lot) == 1 else "")

    def _is_more_even(self, comparison: Comparison, side: str, than: str) -> bool:
        """Whether one side's widest gap between seats clearly exceeds every gap on the other."""
        widest = _widest_gap(comparison, than)
        return all(
            comparison.moments.estimate(minus(widest, gap), self.claims).low > 0
            for gap in _gaps(comparison, side)
        )


def _gaps(comparison: Comparison, side: str) -> list[Contrast]:
    seats = [measure.on(side) for measure in comparison.family("seat_edge")]
    return [minus(first, second) for first, second in permutations(seats, 2)]


def _widest_gap(comparison: Comparison, side: str) -> Contrast:
    return max(_gaps(comparison, side), key=lambda gap: comparison.moments.estimate(gap).value)


def _gap_change(comparison: Comparison) -> tuple[float, float, float]:
    before, after = (
        comparison.moments.estimate(_widest_gap(comparison, side)).value for side in (BASE, OTHER)
    )
    return before, after, after - before


def _where(comparisons: list[Comparison]) -> str:
    by_deck: dict[int, list[int]] = {}
    for comparison in comparisons:
        by_deck.setdefault(comparison.setting.deck, []).append(comparison.setting.players)
    return joined(
        f"{joined(counts, 'or')} players ({deck} cards)" for deck, counts in by_deck.items()
    )
