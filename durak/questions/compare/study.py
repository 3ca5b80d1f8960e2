"""What `compare` plays, and how its tallies become an answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from durak.inputs.options import CompareOptions
from durak.inputs.parsing import MAX_SEED
from durak.questions.compare import charts, tables, trainings
from durak.questions.compare.measures import Comparison, Opinion
from durak.questions.compare.scoring import CompareScorer
from durak.questions.compare.verdicts import Findings
from durak.questions.skill import STRONG, usual_weak
from durak.runs.learned import unpractised
from durak.runs.study import Study, option, stored
from reports.answer import Answer
from reports.render.progress import Progress
from reports.text.rules import difference, house_rule_notes
from simulator.batch.experiment import Arm, Experiment, rotations
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.errors import InputError, switched_on
from simulator.game.rng import derive
from simulator.game.setting import Setting
from simulator.players.player import Player
from simulator.words import joined
from strategies.network.player import LearnedPlayer
from strategies.network.weights import weights_hash
from strategies.network.weights_file import WeightsFile


class _Trial(NamedTuple):
    """One experiment: a member of the panel, at the settings of one deck and player count."""

    member: int
    group: list[Setting]
    training: int | None


@dataclass(frozen=True, kw_only=True)
class Compare(Study):
    """Its players are each member of the panel, followed by the weak player that it meets."""

    asked = CompareOptions
    files = (*(f"{name}.csv" for name in tables.NAMES), *(f"{name}.png" for name in charts.NAMES))

    learn_games: int | None = option(None)
    trained_hashes: tuple[str, ...] = stored((), name="trained")  # By training, then by variant.
    trained: tuple[WeightsFile, ...] = field(default=(), compare=False)  # Only while it is played.

    @property
    def _panel(self) -> tuple[Player, ...]:
        return self.players[::2]

    @property
    def _chosen_weak(self) -> Player | None:
        """None, if each member has its usual one."""
        usual = [usual_weak(strong).spec for strong in self._panel]
        return None if usual == [weak.spec for weak in self.players[1::2]] else self.players[1]

    def player_options(self) -> dict[str, Any]:
        learn = True if self.learn_games else None
        return {"strong": self._panel, "weak": self._chosen_weak, "learn": learn}

    def going_on_from(self, before: Self, tallies: list[Tally]) -> tuple[Self, list[Tally]]:
        return replace(self, trained_hashes=before.trained_hashes), tallies

    def prepared(self, folder: Path | None, threads: int, shown: Progress) -> Self:
        if not self.learn_games:
            return self
        wanted = trainings.configs(self.grid, self.players[0], self.learn_games)
        files = tuple(trainings.trained(wanted, self.players[0], folder, threads, shown))
        hashes = tuple(weights_hash(file.weights) for file in files)
        if self.trained_hashes not in ((), hashes):
            raise InputError(
                "The stored run's trainings are lost, and new ones differ. Restore its folder "
                f"{trainings.FOLDER}, or replace the run with {switched_on('overwrite')}."
            )
        return replace(self, trained_hashes=hashes, trained=files)

    def players_to_vouch_for(self) -> tuple[Player, ...]:
        return self._panel[1:] if self.learn_games else self._panel

    def attachments(self) -> dict[str, bytes]:
        return {
            f"{trainings.FOLDER}/{trainings.file_name(file.config)}": file.to_bytes()
            for file in self.trained
        }

    def groups(self) -> list[list[Setting]]:
        return [group for group in self.grid.by_size() if len(group) > 1]

    @cached_property
    def _trials(self) -> list[_Trial]:
        repeats = range(trainings.TRAININGS if self.learn_games else 0)
        return [
            _Trial(member, group, training)
            for member in range(len(self._panel))
            for group in self.groups()
            for training in (repeats if member == 0 and repeats else [None])
        ]

    def _mixed_games(self, trial: _Trial) -> int:
        """A learned player is slow, so in a panel it plays only one seating with the weak one."""
        if trial.training is not None:
            return 2
        is_spared = len(self._panel) > 1 and self._panel[trial.member].is_learned
        return 1 if is_spared else trial.group[0].players

    def experiments(self) -> list[Experiment]:
        return [self._experiment(trial) for trial in self._trials]

    def _experiment(self, trial: _Trial) -> Experiment:
        (_, deck, players), mixed = trial.group[0], self._mixed_games(trial)
        variants = tuple(setting.rules for setting in trial.group)
        scorer, arms = CompareScorer(variants, players, mixed), list[Arm]()
        if trial.training is None:
            for rules in variants:
                arms += [Arm(rules, (STRONG,) * players), *rotations(rules, players)[:mixed]]
            pair = self.players[2 * trial.member :][:2]
            return Experiment(deck, pair, tuple(arms), scorer, self.seed, detailed=True)
        # Each variant has a pair of its own, whose two take alternate seats and then swap.
        pairs: tuple[Player, ...] = ()
        for rules in variants:
            own = [len(pairs) + (seat + swap) % 2 for swap in (0, 1) for seat in range(players)]
            lineups = [len(pairs)] * players, own[:players], own[players:]
            arms += [Arm(rules, tuple(lineup)) for lineup in lineups]
            pairs += self._trained_pair(trial.training, rules.name)
        seed = derive(self.seed, trial.training) & MAX_SEED
        return Experiment(deck, pairs, tuple(arms), scorer, seed, detailed=True)

    def _trained_pair(self, training: int, variant: str) -> tuple[Player, Player]:
        start, weak = self.players[:2]
        if not self.trained:
            return start, weak
        names = [rules.name for rules in self.grid.variants]
        file = self.trained[training * len(names) + names.index(variant)]
        path = f"{trainings.FOLDER}/{trainings.file_name(file.config)}"
        strong = LearnedPlayer.of(file, start.label, path).with_values(start.values)
        return strong, weak if self._chosen_weak else usual_weak(strong)

    def games_a_deal(self, experiment: Experiment) -> int:
        return 1 + experiment.seats

    def jobs(self, tallies: list[Tally] | None = None) -> list[Job]:
        """The trainings share out the deals between them."""
        jobs = super().jobs()
        for number, trial in enumerate(self._trials):
            most_deals = -(-jobs[number].most_deals // self._repeats(trial))
            jobs[number] = replace(jobs[number], most_deals=most_deals)
        for job, tally in zip(jobs, tallies or [], strict=False):
            job.add(tally)
        return jobs

    def _repeats(self, trial: _Trial) -> int:
        return 1 if trial.training is None else trainings.TRAININGS

    def _comparisons(self, trial: _Trial, tallies: list[Tally]) -> list[Comparison]:
        places, games = range(1, len(trial.group)), 1 + self._mixed_games(trial)
        return [Comparison.of(trial.group, place, tallies, games) for place in places]

    def widest_margin(self, number: int, tally: Tally) -> float:
        trial = self._trials[number]
        margins = (
            estimate.margin
            for comparison in self._comparisons(trial, [tally])
            for measure in comparison.measures
            if measure.is_of_losses
            for estimate in comparison.estimates(measure)
        )
        return max(margins) / math.sqrt(self._repeats(trial))

    def opinions(self, tallies: list[Tally]) -> list[Opinion]:
        """The opinion of each member who has played, at the settings that it has reached."""
        opinions = []
        for member, (strong, weak) in enumerate(
            zip(self.labels[::2], self.labels[1::2], strict=True)
        ):
            comparisons = []
            for number, trial in enumerate(self._trials):
                own = tallies[number : number + self._repeats(trial)]
                if (
                    trial.member == member
                    and not trial.training
                    and all(each.deals for each in own)
                ):
                    comparisons += self._comparisons(trial, own)
            if comparisons:
                opinions.append(Opinion(strong, weak, comparisons))
        return opinions

    def conclusion(self, runs: Sequence[tuple[Self, list[Tally]]]) -> str:
        opinions = [opinion for study, tallies in runs for opinion in study.opinions(tallies)]
        return Findings(opinions).verdict()

    def answer(self, tallies: list[Tally]) -> Answer:
        if not (opinions := self.opinions(tallies)):
            raise InputError("This run is unfinished, with no results yet. Run it again.")
        (base, *others), first, findings = self.grid.variants, opinions[0], Findings(opinions)
        who = f"{first.strong} plays every seat, and the weak player is {first.weak}."
        if self.learn_games:
            who += (
                f" It was trained further on each variant, {self._repeats(self._trials[0])} times "
                "over, and the ± includes the spread between those trainings."
            )
        names = joined((each.name for each in others), "or")
        changes = [*house_rule_notes((base,)), *(difference(rules, base) for rules in others)]
        return Answer(
            title=f"What changes from {base.name} to {names}?",
            verdict=" ".join(filter(None, [findings.verdict(), self._suggestion()])),
            preface=[*changes, f"{who} {tables.key(first.comparisons)}"],
            tables=tables.data(opinions),
            sheets=tables.summaries(first.comparisons),
            details=tables.details(opinions),
            charts=charts.of_measures(opinions, who, findings),
        )

    def _suggestion(self) -> str:
        unusual = None if self.learn_games else unpractised(self._panel[0], self.grid.settings)
        return (
            f"master has had little practice at {unusual}, so check this with --learn."
            if unusual
            else ""
        )
