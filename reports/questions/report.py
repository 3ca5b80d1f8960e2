"""One self-contained page from stored runs."""

from pathlib import Path
from typing import Any, Unpack

from reports.conduct import Running
from reports.grid import Grid
from reports.options import Count, Names, Numbers, Variants, listed, read_path, read_pool
from reports.output.folder import PAGE, Folder, new_folder
from reports.page.building import MARK, page
from reports.questions.compare import compare
from reports.questions.run import run
from reports.questions.show import folders_of_runs, open_run
from reports.questions.tournament import tournament
from reports.seating import DEFAULT_POOL
from reports.study_files import question
from simulator.batch.store import RUN_FILE
from simulator.errors import InputError
from simulator.files import write_whole
from simulator.game.rules import PRESETS
from strategies.registry import STRONGEST_FAST

STANDARD_PARTS = ("strategies", "seats", "variants", "tournament")


@question
def report(
    folders: Names | None = None,
    *,
    strategies: Names | None = None,
    players: Numbers | None = None,
    deck: Numbers | None = None,
    variant: Variants | None = None,
    games: Count | None = None,
    **running: Unpack[Running],
) -> Path:
    """Write a page on the runs stored in `folders`, and return its path.

    With no folder it plays a standard study first. `out` is an .html file or a folder.
    """
    out = running.pop("out", None)
    target = None if out is None else Path(str(out)).expanduser()
    home = None  # For a standard study's runs, if `out` is a folder.
    if target and target.suffix.lower() not in (".html", ".htm"):
        home, target = target, target / PAGE
    named = {"strategies": strategies, "players": players, "deck": deck, "variant": variant}
    study = {name: value for name, value in {**named, "games": games}.items() if value is not None}
    if folders is None:
        paths = _play_standard_study(home, target, study, running)
        runs, target = [open_run(path) for path in paths], target or paths[0].parent / PAGE
    elif study or "seed" in running:
        raise InputError("Stored runs are reported as they are. Give either folders or a study.")
    else:
        names = listed(folders, "DIR", split=False)
        groups = (sorted(folders_of_runs(name), key=_place_on_the_page) for name in names)
        found = {path.resolve(): path for group in groups for path in group}
        runs = [open_run(path) for path in found.values()]
        first = read_path(names[0], "DIR")
        target = target or (first if first.is_dir() else first.parent) / PAGE
    _refuse_if_taken(target)
    write_whole(target, page(runs).encode())
    return target


def _place_on_the_page(folder: Path) -> int:
    return STANDARD_PARTS.index(folder.name) if folder.name in STANDARD_PARTS else 0


def _refuse_if_taken(target: Path) -> None:
    Folder(target.parent, ())
    if target.exists() and not (target.is_file() and MARK.encode() in target.read_bytes()):
        raise InputError(f"{target} was not written by durak. Move it, or choose another --out.")


def _play_standard_study(
    home: Path | None, target: Path | None, study: dict[str, Any], running: Running
) -> list[Path]:
    """Each part is stored in a folder of its own, under `home` or a new folder."""
    pool = listed(study.pop("strategies", DEFAULT_POOL), "-s")
    variants = listed(study.pop("variant", "classic,five"), "--variant")
    grid = Grid.read(variants, study.get("deck", "36,52"), study.get("players", "2-5"))
    read_pool(pool)
    if target:
        _refuse_if_taken(target)
    tables = {**study, "variant": variants, "deck": grid.decks, "players": grid.players}
    first, base = grid.tables[0], grid.variants[0].base
    parts: dict[str, tuple[Any, dict[str, Any]]] = {
        "strategies": (run, {"strategies": pool}),
        "seats": (run, {"strategies": STRONGEST_FAST, "by": "seat"}),
    }
    if len(variants) > 1 or grid.variants[0] != PRESETS["classic"]:
        is_preset = grid.variants[0] == PRESETS[base]
        against = [] if len(variants) > 1 else ["classic" if is_preset else base]
        compared = Grid.read([*against, *variants], grid.decks, grid.players)
        if any(len(group) > 1 for group in compared.by_size()):
            parts["variants"] = (compare, {"variant": [*against, *variants]})
    if len(pool) > 1:
        variant = variants[grid.variants.index(first.rules)]
        one_table = {"variant": variant, "deck": first.deck, "players": first.players}
        parts["tournament"] = (tournament, {"strategies": pool, **one_table})
    else:
        del parts["strategies"]
    home = home or new_folder("report")
    # Stored parts go first: they have the seed, and any refusal comes before a new one is begun.
    for name in sorted(parts, key=lambda name: not (home / name / RUN_FILE).exists()):
        ask, options = parts[name]
        running["seed"] = ask(**running, **tables | options, out=home / name).seed
    return [home / name for name in parts]
