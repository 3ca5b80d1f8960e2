"""One self-contained page from stored runs."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from durak.inputs.commands import as_the_caller_asks
from durak.inputs.grid import Grid
from durak.inputs.parsing import listed
from durak.inputs.shared import Storing
from durak.questions.compare.question import compare
from durak.questions.public import question
from durak.questions.report.options import ReportOptions
from durak.questions.run.question import Run, run
from durak.questions.show.question import OpenedRun, folders_of_runs, open_run
from durak.questions.tips.shipped import how_to_play
from durak.questions.tournament.question import tournament
from durak.runs.result import Result
from durak.runs.resuming import as_given, take_options_from
from durak.runs.shared_games import sharing_games
from durak.storage.folder import PAGE, Folder, new_folder
from durak.storage.own_files import Seal
from durak.storage.record import RUN_FILE, blaming_damage
from durak.study import PlayedStudy, Study
from reports.html.contents import ReportedRun, SampleGame, Section
from reports.html.page import page
from reports.text.games import outcome
from reports.text.names import games_named, where
from reports.text.players import are_strong, computer_players
from simulator.errors import InputError, named
from simulator.game.rules import PRESETS, Rules
from simulator.game.steps import ENGINE_VERSION
from simulator.players.course_json import course_from
from simulator.players.player import Player, PlayerKind
from simulator.shell import as_argument, command_text
from simulator.writing import write_whole

SEATS = "seats"  # The one run that every standard study has.
SEAT_GAMES = 40_000
_SEAL = Seal("\n<!-- By this checksum durak knows an unedited page: ", " -->\n")
_TABLES = ("variant", "deck", "players")

PlannedRun = tuple[Callable[..., Result], dict[str, Any]]  # A question, and its own options.


@question(ReportOptions)
def report(asked: ReportOptions) -> Path:
    """Write a page on the runs stored in `folders`, and return its path.

    With no folder it plays a standard study first. `out` is an .html file or a folder.
    """
    target, home = asked.out, None  # The home of a standard study's runs, if `out` is a folder.
    if target and target.suffix.lower() not in (".html", ".htm"):
        home, target = target, target / PAGE
    if asked.folders is None:
        with sharing_games():
            homes = [_play_standard_study(home, target, asked)]
    elif asked.given.keys() & {"strategies", "players", "deck", "variant", "games", "seed"}:
        raise InputError("Stored runs are reported as they are. Give either folders or a study.")
    elif asked.measure:
        raise InputError(
            "Stored runs are reported as they are. To add a measure to one, give "
            f"{named('measure')} to the command that played it, with the same {named('out')}."
        )
    else:
        for option in ("threads", "scheduler", "wait", "no_compile", "overwrite"):
            asked.ignore(option, "stored runs are reported as they are, and nothing is played")
        homes = asked.folders
    runs, standard = _opened(homes)
    target = target or (homes[0] if homes[0].is_dir() else homes[0].parent) / PAGE
    _refuse_if_taken(target)
    sections = _sections(runs)
    if standard and not any(section.advice for section in sections):
        sections.append(how_to_play(standard))
    text = page(asked.title, sections, [*map(_source, runs)], _sample(runs[0]))
    write_whole(target, _SEAL.on(text))
    return target


def _opened(homes: list[Path]) -> tuple[list[OpenedRun], Grid | None]:
    """With the grid of a standard study: a folder of runs, one of them by seat with `master`."""
    runs, standard, labels = dict[Path, OpenedRun](), None, _Labels()
    for home in homes:
        found = [open_run(each, relabelled=labels.distinct) for each in folders_of_runs(home)]
        for each in sorted(found, key=_place_on_the_page):
            runs.setdefault(each.folder.resolve(), each)
            if each.folder not in (home, home.parent) and _is_of_strong_seats(each.study):
                standard = standard or each.study.grid
    return list(runs.values()), standard


class _Labels:
    """On one page, a label stands for one bot."""

    def __init__(self) -> None:
        self._bots: dict[str, list[object]] = {}

    def distinct(self, player: Player) -> Player:
        bot = (
            player.name,
            player.values,
            None if player.kind == PlayerKind.BUILT_IN else player.source_hash,
        )
        if bot not in (namesakes := self._bots.setdefault(player.label, [])):
            namesakes.append(bot)
        number = namesakes.index(bot) + 1
        return replace(player, label=f"{player.label} ({number})") if number > 1 else player


def _is_of_strong_seats(study: Study) -> bool:
    return isinstance(study, Run) and study.by == ("seat",) and are_strong(study.players)


def _place_on_the_page(opened: OpenedRun) -> tuple[bool, bool, bool]:
    """Who wins, the seats, the comparisons, and then the rest."""
    command = opened.study.command
    return command != "run", command != "compare", _is_of_strong_seats(opened.study)


def _source(opened: OpenedRun) -> ReportedRun:
    study = opened.study
    return ReportedRun(
        answer=opened.answer,
        command_line=study.command_line(),
        variants=study.grid.variants,
        players=study.players,
        games=sum(job.games for job in study.jobs(opened.stored.tallies)),
    )


def _sample(opened: OpenedRun) -> SampleGame | None:
    if opened.stored.engine_version != ENGINE_VERSION:  # Its moves might not replay.
        return None
    game, variants = opened.stored.sample_game, opened.study.grid.variants
    with blaming_damage(opened.folder):
        rules = {rules.name: rules for rules in variants}[game["variant"]]
        return SampleGame(course_from(game, rules), outcome(game["result"], game["lineup"]))


def _sections(runs: list[OpenedRun]) -> list[Section]:
    """Runs that differ only in their players are told together."""
    alike: list[list[PlayedStudy[Study]]] = []
    for each in runs:
        fitting = (kin for kin in alike if all(each.study.is_told_with(run.study) for run in kin))
        if not (group := next(fitting, [])):
            alike.append(group)
        group.append(PlayedStudy(each.study, each.stored.tallies, each.answer))
    sections = [(kin[0].study, each) for kin in alike for each in kin[0].study.sections(kin)]
    return [replace(each, topic=_topic(each, study, sections)) for study, each in sections]


def _topic(section: Section, study: Study, sections: list[tuple[Study, Section]]) -> str:
    """With the first thing that tells it from the other sections on that topic."""
    alike = [(its_study, each) for its_study, each in sections if each.topic == section.topic]
    if len(alike) == 1:
        return section.topic
    ways: list[Callable[[Study], str]] = [
        lambda each: games_named(each.grid.variants),
        lambda each: computer_players(each.players),
        lambda each: where(each.grid.settings),
    ]
    for way in ways:
        if len({way(its_study) for its_study, _ in alike}) == len(alike):
            return f"{section.topic} ({way(study)})"
    number = next(n for n, (_, each) in enumerate(alike, 1) if each is section)
    return f"{section.topic} ({number})"


def _refuse_if_taken(target: Path) -> None:
    Folder(target.parent, ())
    _SEAL.refuse_if_broken(target, f"change {named('out')}")


def _play_standard_study(home: Path | None, target: Path | None, asked: ReportOptions) -> Path:
    """Each run is stored in a folder of its own, under `home` or a new folder, which it returns."""
    if home and (home / RUN_FILE).exists():
        raise InputError(
            f"{home} holds a stored run. For a page on that, name it without {named('out')}, as in "
            f"{command_text('report', as_argument(home))}. For a new study, choose another folder."
        )
    again = as_given(asked, asked.entries().keys() - {"study", "overwrite", "out"})
    if home and (home / "strategies" / RUN_FILE).exists():
        take_options_from(home / "strategies", asked, Run, {"strategies", "measure", *_TABLES})
    elif home:
        take_options_from(home / SEATS, asked, Run, {"measure", *_TABLES})
    grid = Grid.of(asked).checked()
    if target:
        _refuse_if_taken(target)
    pool, planned = cast(Any, asked.strategies), dict[str, PlannedRun]()
    variants = listed(asked.written("variant"), named("variant"))
    measured = {"measure": asked.measure}
    # For the runs that seat no plug-in, where only a measure could run as plain Python.
    unplugged = measured if asked.measure else {"no_compile": False}
    if len(pool) > 1:
        planned["strategies"] = (run, {"strategies": pool, **measured})
    bases = _bases_to_compare_with(grid.variants)
    compared = replace(grid, variants=(*map(PRESETS.__getitem__, bases), *grid.variants))
    if any(len(group) > 1 for group in compared.by_size()):
        planned["variants"] = (compare, {"variant": [*bases, *variants], **unplugged})
    planned["seats"] = (run, {"by": "seat", **unplugged})  # The comparison has most of its games.
    if len(pool) == 1:  # But then it comes first, since it holds the options for resuming.
        planned = dict(reversed(planned.items()))
    if len(pool) > 1:
        rules, deck, players = grid.settings[0]
        first = {"variant": variants[grid.variants.index(rules)], "deck": deck, "players": players}
        planned["tournament"] = (tournament, {"strategies": pool, **first})
        if all(each.is_ours for each in pool):
            planned["tournament"][1].update(no_compile=False)
    if home is None:
        asked.ignore("overwrite", "the runs go to a new folder")
    home = home or new_folder("report")
    if not (home / "seats" / RUN_FILE).exists() or asked.overwrite:  # Else it has its own player.
        planned["seats"][1].update(strategies="master", games=asked.games or SEAT_GAMES)
    shared = asked.passed_on(Storing) | {"variant": variants, "games": asked.games}
    shared |= {"deck": grid.decks, "players": grid.players}
    # Stored runs go first: they have the seed, and any refusal comes before a new one is begun.
    waiting = sorted(planned, key=lambda name: not (home / name / RUN_FILE).exists())
    try:
        while waiting:
            ask, options = planned[waiting[0]]
            shared["seed"] = ask(**shared | options | {"out": home / waiting[0]}).seed
            del waiting[0]
    except KeyboardInterrupt as interruption:
        # A run that has begun has replaced the old one, and has noted how to resume it.
        untouched = waiting[1:] if getattr(interruption, "__notes__", None) else waiting
        has_old_runs = any((home / name / RUN_FILE).exists() for name in untouched)
        command = as_the_caller_asks(ReportOptions, {**again, "out": home})
        advice = f"This resumes the report:\n{command}"
        if asked.overwrite and has_old_runs:
            advice = (
                f"{home} still holds runs that were to be replaced. The same command begins again."
            )
        interruption.__notes__ = [advice]
        raise
    return home


def _bases_to_compare_with(variants: tuple[Rules, ...]) -> list[str]:
    """A lone house rule is compared with its base, and a lone preset with `classic`."""
    first = variants[0]
    if len(variants) > 1 or first == PRESETS["classic"]:
        return []
    return ["classic" if first == PRESETS[first.base] else first.base]
