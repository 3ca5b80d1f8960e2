"""Keeping a study in a folder, and picking it up again."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from durak.inputs.commands import written
from durak.runs.play_checks import (
    change_in,
    change_in_meter,
    meter_with_a_check,
    why_unknown,
    with_a_check,
)
from durak.storage.record import (
    RUN_FILE,
    SAMPLE_BOUTS,
    StoredRun,
    encoded_study,
    read_run,
    write_run,
)
from durak.study import Kind, Study
from simulator.batch.runner import Job
from simulator.errors import InputError, named, quoted, switched_on
from simulator.game.rules import Rules
from simulator.game.steps import ENGINE_VERSION
from simulator.players.course import replay_deal
from simulator.players.course_json import as_json
from simulator.players.player import Player
from simulator.writing import FileInUse

COMMIT_SECONDS = 1.0


def _way_out() -> str:
    return (
        f"Choose another folder for {named('out')}, or replace it with {switched_on('overwrite')}."
    )


class Checkpoint:
    """Commits a study's progress to its folder."""

    def __init__(self, folder: Path, study: Study, jobs: list[Job]) -> None:
        self.folder, self.study, self.jobs = folder, study, jobs
        self.before_commit: Callable[[], None] = lambda: None
        first = jobs[0].experiment
        lineup = first.lineups(1)[0]
        sample = replay_deal(first.arms[0].rules, first.deck, lineup, first.seed, 1)
        self._sample = as_json(sample, most_bouts=SAMPLE_BOUTS)
        self._due = 0.0

    def commit(self) -> None:
        began = time.monotonic()
        try:
            self.before_commit()
            study, tallies = encoded_study(self.study), [job.tally for job in self.jobs]
            write_run(self.folder, StoredRun(ENGINE_VERSION, study, self._sample, tallies))
        finally:
            # Only a huge grid or a slow disk stretches the interval.
            self._due = began + max(COMMIT_SECONDS, 50 * (time.monotonic() - began))

    def commit_if_due(self) -> None:
        if time.monotonic() >= self._due:
            with suppress(FileInUse):  # A reader is no reason to stop playing.
                self.commit()


def resumed(
    folder: Path, study: Kind, any_seed: bool, overwrite: bool
) -> tuple[Kind, list[Job], bool]:
    """The study and its jobs, going on from what the folder holds. Nothing is written.

    With them comes whether the stored deals must first be played again, for a new measure.
    """
    stored = read_run(folder) if (folder / RUN_FILE).exists() else None
    meters = map(meter_with_a_check, study.meters, repeat(study.grid.settings))
    study = replace(study, meters=tuple(meters))
    if stored is None or overwrite:
        study = _with_checks(study)
        return study, study.jobs(), False
    if stored.engine_version != ENGINE_VERSION:
        raise InputError(f"The run in {folder} was played by another engine version. {_way_out()}")
    if stored.command != study.command:
        raise InputError(f"{folder} holds a run of durak {stored.command}. {_way_out()}")
    before = stored.study(type(study))
    study = replace(study, seed=before.seed) if any_seed else study
    refuse_unknown_players(folder, before)
    if difference := next(_differences(before, study), None):
        raise InputError(f"{folder} holds a different study: {difference}. {_way_out()}")
    study, tallies = _with_checks(study, before).going_on_from(before, stored.tallies)
    jobs = study.jobs(tallies)
    for job in jobs:
        if job.tally.deals > job.most_deals:
            games = job.tally.deals * study.games_a_deal(job.experiment)
            raise InputError(
                f"{folder} already holds {games:,} games at a table, more than {named('games')}. "
                "Ask for at least that many, see them with durak show, or replace them with "
                f"{switched_on('overwrite')}."
            )
    return study, jobs, bool(study.extra_sums - before.extra_sums)


def refuse_unknown_players(folder: Path, stored: Study) -> None:
    if reason := next(filter(None, map(why_unknown, stored.players)), None):
        raise InputError(
            f"The run in {folder} cannot go on, since {reason}. durak show still opens it. "
            f"{_way_out()}"
        )


def _differences(before: Study, now: Study) -> Iterator[str]:
    old_options, new_options = before.options(), now.options()
    for name in (each for each in old_options | new_options if each != "measure"):
        old, new = (written(each.get(name, "none"), _label) for each in (old_options, new_options))
        if old != new and name not in before.changeable:
            is_player = name == "strategies" or now.asked.entries()[name].is_argument
            yield f"it was played with {'' if is_player else f'{named(name)} '}{old}, not {new}"
    for old_rules, rules in zip(before.grid.variants, now.grid.variants, strict=True):
        for key in rules.differences(old_rules):
            yield f"{key} in {rules.name} was {old_rules.written(key)}, not {rules.written(key)}"
    settings = now.grid.settings
    for old_player, player in zip(before.players, now.players, strict=True):
        if _named_as(old_player) != _named_as(player):
            yield f"it was played with {quoted(old_player.spec)}, not {quoted(player.spec)}"
        elif change := change_in(player, old_player.hash_at(settings), old_player.check, settings):
            yield change
    meters = {each.name: each for each in now.meters}
    yield from filter(None, (change_in_meter(old, meters.get(old.name)) for old in before.meters))


def _with_checks(study: Kind, before: Study | None = None) -> Kind:
    passed = [each.check for each in before.players] if before else repeat(None)
    players = map(with_a_check, study.players, repeat(study.grid.settings), passed)
    return replace(study, players=tuple(players))


def _named_as(player: Player) -> object:
    """Two players of one alias may differ in these. A file that has only moved is the same."""
    return player.kind, player.name, dict(player.values)


def _label(each: Rules | Player) -> str:
    return each.label if isinstance(each, Player) else each.name
