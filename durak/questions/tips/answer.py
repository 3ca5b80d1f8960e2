"""Tips and their proof, in words and tables."""

from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

import pandas as pd

from durak.questions.tips.charts import table_behind
from durak.questions.tips.examples import TipExample
from reports.answer import Answer, Chart, Finding, Sheet, with_interval
from reports.html.contents import Section, ShownTip
from reports.text.names import name_of, titled, where
from reports.text.numbers import ABOUT_LUCK, players_in_words, plus_minus, whole
from reports.text.players import cast
from reports.text.rules import about
from simulator.game.notation import suit_sign
from simulator.game.setting import Setting
from simulator.players.player import Player
from simulator.stats.intervals import Estimate
from simulator.words import capitalised, spelled_out
from strategies.tips.heuristic import Tip
from strategies.tips.sentences import sentence, usual_play
from strategies.training.curriculum import is_within_the_curriculum

TOPIC = "How to play"


class ProvedTip(NamedTuple):
    tip: Tip
    worth: Estimate
    worth_against: dict[str, Estimate]  # Each of the two opponents in the mix.
    example: TipExample | None

    @property
    def advice(self) -> ShownTip:
        worth = f"Saves {plus_minus(self.worth, 1)} games in 100"
        helps = [name for name, each in self.worth_against.items() if each.low > 0]
        if len(helps) == 1:
            ((other, its),) = (each for each in self.worth_against.items() if each[0] not in helps)
            worth += f", but helps only against {helps[0]}"
            worth += f", and costs games against {other}" if its.high < 0 else ""
        example = (self.example.words, suit_sign(self.example.trumps)) if self.example else ()
        return ShownTip(sentence(self.tip), f"{worth}.", *example)


class LossShares(NamedTuple):
    """The loss shares against one opponent."""

    opponent: Player
    with_tips: Estimate
    without_tips: Estimate

    @property
    def gain(self) -> float:
        return self.without_tips.value - self.with_tips.value


@dataclass(frozen=True)
class Proof:
    setting: Setting
    tips: list[ProvedTip]
    outcomes: list[LossShares]  # Against the two of the mix, and then the outsider.
    charts: list[Chart]

    def answer(self) -> Answer:
        listed = []
        for number, advice in enumerate((each.advice for each in self.tips), 1):
            example = [f"For example: {advice.example}"] if advice.example else []
            listed += [f"{number}. {advice.words} {advice.worth}", *example, ""]
        return Answer(
            title=titled([self.setting], "how should I play?"),
            verdict=str(self._finding),
            preface=[
                about(self.setting.rules),
                *self._caution,
                self._usual_play,
                "",
                *listed,
                f"{self._key} {ABOUT_LUCK}",
            ],
            tables={
                "tips": self._tips_table(),
                "opponents": self._opponents_table(),
                **{chart.name: table_behind(chart) for chart in self.charts},
            },
            sheets=[],
            charts=self.charts,
            cast=cast(each.opponent for each in self.outcomes),
            afterword=[self._ending],
        )

    def section(self) -> Section:
        return Section(
            topic=f"{TOPIC} {name_of(self.setting.rules)}",
            question=titled([self.setting], "how should I play?"),
            answer=[str(self._finding)],
            findings=[self._finding],
            notes=[" ".join([self._usual_play, *self._caution])],
            advice=[each.advice for each in self.tips],
            key=f"{self._key} {self._ending}",
            charts=self.charts,
            charts_shown=len(self.charts),
            sheets=[self._opponents_sheet()],
        )

    def brief_section(self) -> Section:
        """For the standard report, which folds all but the tips themselves."""
        whole_section, (rules, deck, players) = self.section(), self.setting
        table = f"{name_of(rules)}, for {players_in_words([players])} with {deck} cards"
        return replace(
            whole_section,
            topic=TOPIC,
            question="How should I play?",
            answer=[f"In {table}: {self._usual_words}"],
            notes=[],
            advice=[ShownTip(each.words, each.worth) for each in whole_section.advice],
            key="",
            findings=[],
            more=[str(self._finding), whole_section.key],
            charts_shown=0,
        )

    @property
    def _finding(self) -> Finding:
        if not self.tips:
            return Finding(
                "No tip clearly helped {where}, but more --games may find some.",
                where=where([self.setting]),
            )
        best, size = max(self.outcomes[:2], key=lambda each: each.gain), len(self.tips)
        return Finding(
            "{Tips} a beginner's losses from {before} games in 100 to {after} against {opponent}, "
            "a computer player, {where}.",
            tips="one tip cuts" if size == 1 else f"{spelled_out(size)} tips cut",
            before=whole(best.without_tips),
            after=whole(best.with_tips),
            opponent=best.opponent.label,
            where=where([self.setting]),
        )

    @property
    def _caution(self) -> list[str]:
        is_known = is_within_the_curriculum(self.setting.rules, self.setting.deck)
        return [] if is_known else ["master never learned a table like this, so don't copy it."]

    @property
    def _usual_play(self) -> str:
        return capitalised(self._usual_words)

    @property
    def _usual_words(self) -> str:
        exceptions = " The tips are exceptions, and a later one overrides an earlier."
        return f"as a rule, {usual_play(self.setting.rules)}.{exceptions if self.tips else ''}"

    @property
    def _key(self) -> str:
        simple, strong, _ = (each.opponent.label for each in self.outcomes)
        return (
            "A tip's saving is for a player who follows the others, "
            f"against an equal mix of {simple} and {strong}. A plain card is any but a trump."
        )

    @property
    def _ending(self) -> str:
        simple, strong, outsider = (
            f"{plus_minus(each.with_tips, 1)} against {each.opponent.label}"
            for each in self.outcomes
        )
        who = "side that" if self.setting.rules.has_teams else "player who"
        return (
            f"In 100 games, a {who} follows just these loses {simple}, {strong}, and "
            f"{outsider}, which had no part in choosing them. "
            f"Equals lose {self.setting.fair_loss * 100:.0f}."
        )

    def _tips_table(self) -> pd.DataFrame:
        mix = [each.opponent.label for each in self.outcomes[:2]]
        stems = ["worth", *(f"against_{name}" for name in mix)]
        figures = [f"{stem}{end}" for stem in stems for end in ("", "_low", "_high")]
        rows = [
            [
                each.advice.words,
                *(end for it in (each.worth, *each.worth_against.values()) for end in astuple(it)),
                each.advice.example,
            ]
            for each in self.tips
        ]
        return pd.DataFrame(rows, columns=["tip", *figures, "example"])

    def _opponents_table(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"opponent": each.opponent.label}
            | with_interval("loss_share", "loss", each.with_tips)
            | with_interval("without_tips", "without_tips", each.without_tips)
            for each in self.outcomes
        )

    def _opponents_sheet(self) -> Sheet:
        rows = [
            [each.opponent.label, plus_minus(each.without_tips, 1), plus_minus(each.with_tips, 1)]
            for each in self.outcomes
        ]
        return Sheet("Games lost in 100", ["Against", "Without tips", "With them"], rows)
