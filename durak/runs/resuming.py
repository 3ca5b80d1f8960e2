"""Options that a resumed run leaves out take their stored values, whatever today's defaults are."""

from typing import Any

from durak.inputs.parsing import NEW_FOLDER
from durak.inputs.reading_options import DISPLACES
from durak.inputs.shared_options import Storing
from durak.runs.record import RUN_FILE, read_run
from durak.runs.study import Study
from simulator.players.player import Player
from strategies.registry import found_again, with_distinct_labels


def take_stored_options(asked: Storing, kind: type[Study]) -> None:
    folder = asked.out
    if (
        folder is None
        or folder is NEW_FOLDER
        or asked.overwrite
        or not (folder / RUN_FILE).exists()
    ):
        return
    stored = read_run(folder)
    if stored.command != kind.asked.command:
        return
    displaced = {name for option in asked.given for name in DISPLACES.get(option, ())}
    displaced.add("seed")  # The stored seed is taken later, by `resumed`.
    if "vary" in asked.given:
        displaced.add("variant")
    for name, value in stored.study(kind).options().items():
        if name not in asked.given and name not in displaced:
            asked.settled[name] = _as_it_is_now(value)
            asked.given = {**asked.given, name: value}


def _as_it_is_now(value: Any) -> Any:
    if isinstance(value, Player):
        return found_again(value)
    if isinstance(value, tuple) and isinstance(value[0], Player):
        return tuple(with_distinct_labels(list(map(found_again, value))))
    return value
