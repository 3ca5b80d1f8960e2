"""One self-contained page from stored runs."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from reports.html.page import MARK, page
from reports.inputs.asking import question
from reports.inputs.grid import Grid
from reports.inputs.options import ReportOptions
from reports.inputs.parsing import listed
from reports.inputs.shared_options import Storing
from reports.questions.compare.question import compare
from reports.questions.run.question import run
from reports.questions.show import open_run
from reports.questions.tournament.question import tournament
from reports.runs.execute import how_to_resume
from reports.runs.folder import PAGE, Folder, new_folder
from reports.runs.opened import folders_of_runs
from reports.runs.record import RUN_FILE
from reports.runs.result import Result
from reports.runs.safe_files import write_whole
from simulator.errors import InputError, named
from simulator.game.rules import PRESETS, Rules

STANDARD_PARTS = ("variants", "strategies", "seats", "tournament")
SEAT_GAMES = 40_000

Part = tuple[Callable[..., Result], dict[str, Any]]  # A question, and its own options.


@question(ReportOptions)
def report(asked: ReportOptions) -> Path:
    """Write a page on the runs stored in `folders`, and return its path.

    With no folder it plays a standard study first. `out` is an .html file or a folder.
    """
    target, home = asked.out, None  # The home of a standard study's runs, if `out` is a folder.
    if target and target.suffix.lower() not in (".html", ".htm"):
        home, target = target, target / PAGE
    if asked.folders is None:
        paths = _play_standard_study(home, target, asked)
        runs, target = [open_run(path) for path in paths], target or paths[0].parent / PAGE
    elif asked.given.keys() & {"strategies", "players", "deck", "variant", "games", "seed"}:
        raise InputError("Stored runs are reported as they are. Give either folders or a study.")
    else:
        for option in ("threads", "scheduler", "wait", "no_compile", "overwrite"):
            asked.ignore(option, "stored runs are reported as they are, and nothing is played")
        groups = (sorted(folders_of_runs(each), key=_place_on_the_page) for each in asked.folders)
        found = {path.resolve(): path for group in groups for path in group}
        runs = [open_run(path) for path in found.values()]
        first = asked.folders[0]
        target = target or (first if first.is_dir() else first.parent) / PAGE
    _refuse_if_taken(target)
    write_whole(target, page(runs).encode())
    return target


def _place_on_the_page(folder: Path) -> int:
    return STANDARD_PARTS.index(folder.name) if folder.name in STANDARD_PARTS else 0


def _refuse_if_taken(target: Path) -> None:
    Folder(target.parent, ())
    if target.exists() and not (target.is_file() and MARK.encode() in target.read_bytes()):
        raise InputError(f"{target} was not written by durak. Move it, or change {named('out')}.")


def _play_standard_study(
    home: Path | None, target: Path | None, asked: ReportOptions
) -> list[Path]:
    """Each part is stored in a folder of its own, under `home` or a new folder."""
    grid = Grid(asked.variant, asked.deck, asked.players).checked()
    if target:
        _refuse_if_taken(target)
    pool, parts = cast(Any, asked.strategies), dict[str, Part]()
    variants = listed(asked.given.get("variant", ReportOptions.variant), named("variant"))
    compiled = {"no_compile": False}  # These parts seat no plug-in.
    if len(pool) > 1:
        parts["strategies"] = (run, {"strategies": pool})
    parts["seats"] = (run, {"by": "seat", **compiled})
    bases = _bases_to_compare_with(grid.variants)
    compared = replace(grid, variants=(*map(PRESETS.__getitem__, bases), *grid.variants))
    if any(len(group) > 1 for group in compared.by_size()):
        parts["variants"] = (compare, {"variant": [*bases, *variants], **compiled})
    if len(pool) > 1:
        rules, deck, players = grid.settings[0]
        first = {"variant": variants[grid.variants.index(rules)], "deck": deck, "players": players}
        parts["tournament"] = (tournament, {"strategies": pool, **first})
    if home is None:
        asked.ignore("overwrite", "the runs go to a new folder")
    home = home or new_folder("report")
    if not (home / "seats" / RUN_FILE).exists() or asked.overwrite:  # Else it has its own player.
        parts["seats"][1].update(strategies="master", games=asked.games or SEAT_GAMES)
    shared = asked.passed_on(Storing) | {"variant": variants, "games": asked.games}
    shared |= {"deck": grid.decks, "players": grid.players}
    # Stored parts go first: they have the seed, and any refusal comes before a new one is begun.
    waiting = sorted(parts, key=lambda name: not (home / name / RUN_FILE).exists())
    try:
        while waiting:
            ask, options = parts[waiting[0]]
            shared["seed"] = ask(**shared | options | {"out": home / waiting[0]}).seed
            del waiting[0]
    except KeyboardInterrupt as interruption:
        # A part that has begun has replaced its old run, and notes how to resume the new one.
        untouched = waiting[1:] if getattr(interruption, "__notes__", None) else waiting
        has_old_runs = any((home / name / RUN_FILE).exists() for name in untouched)
        advice = how_to_resume(home, asked)  # Not from the part's own folder.
        if asked.overwrite and has_old_runs:
            advice = (
                f"{home} still holds runs that were to be replaced. The same command begins again."
            )
        interruption.__notes__ = [advice]
        raise
    return sorted((home / name for name in parts), key=_place_on_the_page)


def _bases_to_compare_with(variants: tuple[Rules, ...]) -> list[str]:
    """A lone house rule is compared with its base, and a lone preset with `classic`."""
    first = variants[0]
    if len(variants) > 1 or first == PRESETS["classic"]:
        return []
    return ["classic" if first == PRESETS[first.base] else first.base]
