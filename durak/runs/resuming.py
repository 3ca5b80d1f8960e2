"""Going on with a stored run: the options that it lends, and the command that resumes it.

Nothing in a stored run is ever run, so it lends no measure, and no player but our own.
"""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from durak.inputs.commands import as_the_caller_asks, code_in
from durak.inputs.option import Options
from durak.inputs.parsing import NEW_FOLDER
from durak.inputs.reading_options import DISPLACES
from durak.inputs.shared import Storing
from durak.runs.checkpoint import refuse_unknown_players
from durak.storage.record import RUN_FILE, blaming_damage, read_run
from durak.study import Study
from simulator.errors import InputError
from simulator.players.player import Player
from simulator.words import joined
from strategies.registry import found_again, with_distinct_labels

# Beside the study's own options, these are settled by the stored run, or would undo it.
_NOT_REPEATED = {"study", "out", "overwrite", "vary", "learn", "learn_games", "field", "weak"}


def take_stored_options(asked: Storing, kind: type[Study]) -> None:
    """Options that are left out take their stored values, whatever today's defaults are."""
    if asked.out and asked.out is not NEW_FOLDER:
        take_options_from(asked.out, asked, kind, asked.entries())


def take_options_from(
    folder: Path, asked: Storing, kind: type[Study], names: Collection[str]
) -> None:
    if asked.overwrite or not (folder / RUN_FILE).exists():
        return
    stored = read_run(folder)
    if stored.command != kind.asked.command:
        return
    displaced = {name for option in asked.given for name in DISPLACES.get(option, ())}
    displaced.add("seed")  # The stored seed is taken later, by `resumed`.
    if "vary" in asked.given:
        displaced.add("variant")
    wanted = set(names) - asked.given.keys() - displaced
    with blaming_damage(folder):
        study = stored.study(kind)
        study.jobs(stored.tallies)  # It fails if the players do not fit the study.
        lent = {name: value for name, value in study.options().items() if name in wanted}
    if theirs := dict.fromkeys(each.label for each in code_in(lent) if not each.is_ours):
        refuse_unknown_players(folder, study)
        raise InputError(
            f"The run in {folder} was played with {joined(theirs)}, and a stored run never runs "
            "any code by itself. If you trust that code, name it again, as it was named then:\n"
            + command_to_resume(study, asked, asked.out or folder)
        )
    for name, value in lent.items():
        asked.settled[name] = _as_it_is_now(value)
        asked.given = {**asked.given, name: value}


def _as_it_is_now(value: Any) -> Any:
    if isinstance(value, Player):
        return found_again(value)
    if isinstance(value, tuple) and isinstance(value[0], Player):
        return tuple(with_distinct_labels(list(map(found_again, value))))
    return value


def command_to_resume(study: Study, asked: Storing, folder: Path) -> str:
    """It leaves the tables to the stored run, which needs no rule file to know them."""
    code = study.player_options() | {"measure": study.meters}
    settled = (study.options().keys() - study.changeable) | _NOT_REPEATED
    options = {name: value for name, value in code.items() if value}
    options |= as_given(asked, asked.entries().keys() - settled)
    if study.is_plain_python:
        options["no_compile"] = True
    return as_the_caller_asks(type(asked), options | {"out": folder})


def as_given(asked: Options, names: Collection[str]) -> dict[str, Any]:
    """In forms that can be typed: a time gets its unit, and a Dask client is left out."""
    options = {name: asked.settled[name] for name in asked.given if name in names}
    for name in options.keys() & {"move_time", "wait"}:
        options[name] = f"{options[name]:f}".rstrip("0").rstrip(".") + "s"
    if not isinstance(options.get("scheduler", ""), str):
        del options["scheduler"]
    return options
