"""What `compare` plays, and how its tallies become an answer."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any, NamedTuple, Self

from durak.inputs.parsing import MAX_SEED
from durak.questions.compare import charts, tables, trainings
from durak.questions.compare.answer import Panel
from durak.questions.compare.options import CompareOptions
from durak.questions.compare.scoring import CompareScorer
from durak.questions.comparison import SIDES, Comparison, Opinion
from durak.questions.measures import users_measure
from durak.questions.skill import STRONG, usual_weak
from durak.runs.learned import unpractised
from durak.study import PlayedStudy, Study, option, stored
from reports.answer import Answer
from reports.html.contents import Section
from reports.render.progress import Progress
from reports.text.names import name_of
from simulator.batch.experiment import Arm, Experiment, rotations
from simulator.batch.meters import Meter
from simulator.batch.runner import Job
from simulator.batch.tally import Tally
from simulator.errors import InputError, switched_on
from simulator.game.rng import derive
from simulator.game.setting import Setting
from simulator.players.player import Player
from strategies.network.player import LearnedPlayer
from strategies.network.weights import weights_hash
from strategies.network.weights_file import WeightsFile


class _Trial(NamedTuple):
    """One experiment: a member of the panel, at settings that share their shuffles."""

    member: int
    group: list[Setting]
    training: int | None


@dataclass(frozen=True, kw_only=True)
class Compare(Study):
    """Its players are each member of the panel, followed by the weak player that it meets.

    With one variant it compares the decks, and the first of them is the base.
    """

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

    @property
    def _is_of_decks(self) -> bool:
        return len(self.grid.variants) == 1

    def options(self) -> dict[str, Any]:
        options = super().options()
        if self._is_of_decks:
            options["vary"] = (f"deck={','.join(map(str, options.pop('deck')))}",)
        return options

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
        """The settings of each experiment: several variants, or one if it compares decks."""
        if not self._is_of_decks:
            return [group for group in self.grid.by_size() if len(group) > 1]
        decks = {
            count: [s.deck for s in self.grid.settings if s.players == count]
            for count in self.grid.players
        }
        compared = [
            n for n, sizes in decks.items() if len(sizes) > 1 and sizes[0] == self.grid.decks[0]
        ]
        return [[setting] for setting in self.grid.settings if setting.players in compared]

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
        return 1 if is_spared else max(setting.sides for setting in trial.group)

    def experiments(self) -> list[Experiment]:
        return [self._experiment(trial) for trial in self._trials]

    def _experiment(self, trial: _Trial) -> Experiment:
        (_, deck, players), mixed = trial.group[0], self._mixed_games(trial)
        variants = tuple(setting.rules for setting in trial.group)
        scorer, arms = CompareScorer(variants, players, mixed, self.meters), list[Arm]()
        # One seed would give the shuffles of two decks something in common.
        seed = derive(self.seed, deck) & MAX_SEED if self._is_another_deck(trial) else self.seed
        experiment = partial(Experiment, detailed=True, meters=self.meters, metered_every=1 + mixed)
        if trial.training is None:
            for rules in variants:
                arms += [
                    Arm(rules, (STRONG,) * players),
                    *islice(cycle(rotations(rules, players)), mixed),
                ]
            pair = self.players[2 * trial.member :][:2]
            return experiment(deck, pair, tuple(arms), scorer, seed)
        # Each variant has a pair of its own, whose two take alternate seats and then swap.
        pairs: tuple[Player, ...] = ()
        for rules in variants:
            mixed_seats = [
                len(pairs) + (seat + swap) % 2 for swap in (0, 1) for seat in range(players)
            ]
            lineups = [len(pairs)] * players, mixed_seats[:players], mixed_seats[players:]
            arms += [Arm(rules, tuple(lineup)) for lineup in lineups]
            pairs += self._trained_pair(trial.training, rules.name)
        seed = derive(seed, trial.training) & MAX_SEED
        return experiment(deck, pairs, tuple(arms), scorer, seed)

    def _is_another_deck(self, trial: _Trial) -> bool:
        return self._is_of_decks and trial.group[0].deck != self.grid.decks[0]

    def _trained_pair(self, training: int, variant: str) -> tuple[Player, Player]:
        start, weak = self.players[:2]
        if not self.trained:
            return start, weak
        names = [rules.name for rules in self.grid.variants]
        file = self.trained[training * len(names) + names.index(variant)]
        path = f"{trainings.FOLDER}/{trainings.file_name(file.config)}"
        values = {name: value for name, value in start.parameters.items() if value}
        strong = LearnedPlayer.of(file, start.label, path).with_values(values)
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

    def widest_margin(self, number: int, tally: Tally) -> float:
        trial = self._trials[number]
        # A deck does not know the others' tallies here, and takes them to be as precise as its own.
        played = trial.group[0], [tally]
        comparisons = (
            [Comparison.of_decks(played, played, 1)]
            if self._is_of_decks
            else self._among_variants(trial, [tally], ())
        )
        margins = (
            estimate.margin
            for comparison in comparisons
            for measure in comparison.measures
            if measure.is_of_losses
            for estimate in comparison.estimates(measure)
        )
        return max(margins) / math.sqrt(self._repeats(trial))

    def _among_variants(
        self, trial: _Trial, tallies: list[Tally], meters: Sequence[Meter]
    ) -> list[Comparison]:
        places, games = range(1, len(trial.group)), 1 + self._mixed_games(trial)
        return [Comparison.of_rules(trial.group, place, tallies, games, meters) for place in places]

    def _comparisons(self, member: int, tallies: list[Tally]) -> Iterator[Comparison]:
        """At the settings that the member has reached."""
        bases: dict[int, tuple[Setting, list[Tally]]] = {}  # By player count.
        for number, trial in enumerate(self._trials):
            of_trial, first = tallies[number : number + self._repeats(trial)], trial.group[0]
            if trial.member != member or trial.training or not all(each.deals for each in of_trial):
                continue
            if not self._is_of_decks:
                yield from self._among_variants(trial, of_trial, self.meters)
            elif not self._is_another_deck(trial):
                bases[first.players] = first, of_trial
            elif base := bases.get(first.players):
                games = 1 + self._mixed_games(trial)
                yield Comparison.of_decks(base, (first, of_trial), games, self.meters)

    def opinions(self, tallies: list[Tally]) -> list[Opinion]:
        """The opinion of each member who has played."""
        found = [list(self._comparisons(member, tallies)) for member in range(len(self._panel))]
        measures = [
            users_measure(meter, [each.cases[meter.name] for each in chain(*found)], SIDES)
            for meter in self.meters
        ]
        return [
            Opinion(strong, weak, [replace(each, users_measures=measures) for each in comparisons])
            for strong, weak, comparisons in zip(
                self._panel, self.players[1::2], found, strict=True
            )
            if comparisons
        ]

    def answer(self, tallies: list[Tally]) -> Answer:
        if not (opinions := self.opinions(tallies)):
            raise InputError("This run is unfinished, with no results yet. Run it again.")
        return self._panel_of(opinions).answer()

    def is_told_with(self, other: Study) -> bool:
        """Their panels are joined, so they need like measures, other members and no training."""
        if not (self.has_other_players_than(other) and isinstance(other, Compare)):
            return False
        is_apart = self.learn_games or other.learn_games or self.meters != other.meters
        return not is_apart and set(self.labels[::2]).isdisjoint(other.labels[::2])

    def sections(self, runs: Sequence[PlayedStudy[Self]]) -> list[Section]:
        opinions = [opinion for run in runs for opinion in run.study.opinions(run.tallies)]
        return list(self._panel_of(opinions).sections())

    def _panel_of(self, opinions: list[Opinion]) -> Panel:
        return Panel(opinions, bool(self.learn_games), self._suggestion())

    def _suggestion(self) -> str:
        unusual = None if self.learn_games else unpractised(self._panel[0], self.grid.settings)
        if not unusual:
            return ""
        game = f"{name_of(unusual.rules)} with {unusual.deck} cards"
        return f"master has had little practice at {game}, so check this with --learn."
