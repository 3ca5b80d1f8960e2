"""From a caller's arguments, and any study file, to a question's settled options."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from durak.inputs.option import Options
from durak.inputs.parsing import FILE_SUFFIX, beside, listed
from simulator.batch.meters import Meter
from simulator.errors import InputError, named, quoted, spelled
from simulator.files import parse_toml, plain_word, read_text, with_known_keys
from simulator.game.rules import KEYS
from simulator.players.player import Player
from simulator.shell import command_in
from simulator.warnings import warn
from strategies.outside.program import running_programs, stopping_on_signals
from strategies.plugins.player import PluginPlayer

Asked = TypeVar("Asked", bound=Options)

# An option that the caller gives also overrides those of a study file that it would contradict.
DISPLACES = {
    "lineup": ("strategies", "players", "field"),
    "strategies": ("lineup",),
    "field": ("lineup",),
}
OTHER_SPELLINGS = {"strategy": "strategies", "variants": "variant", "decks": "deck"}
OTHER_SPELLINGS |= {"measures": "measure"}


@contextmanager
def reading(
    kind: type[Asked], given: Mapping[str, Any], defaults: Mapping[str, Any] = {}
) -> Iterator[Asked]:
    """The options given, over those of their study file. Within it, messages name that file."""
    given = {name: value for name, value in given.items() if value is not None}
    path = given.get("study")
    in_file = {} if path is None else read_study(str(path), kind)
    overridden = {*given, *(name for option in given for name in DISPLACES.get(option, ()))}
    from_file = {name: value for name, value in in_file.items() if name not in overridden}
    for name in sorted(in_file.keys() & overridden):
        _warn_of_override(name, in_file[name], given, str(path))
    with (
        spelled({name: f"{name} in {quoted(str(path))}" for name in from_file}),
        running_programs() as scope,
    ):
        asked = kind.read(given, from_file, defaults)
        scope.seconds = asked.settled.get("move_time") or scope.seconds
        with stopping_on_signals(scope):
            yield asked


def _warn_of_override(name: str, in_file: object, given: Mapping[str, Any], path: str) -> None:
    winner = name if name in given else next(o for o in given if name in DISPLACES.get(o, ()))
    if winner != name or _text(given[name]) != _text(in_file):
        warn(
            f"{named(winner)} overrides {name} in {quoted(path)}: "
            f"using {quoted(_text(given[winner]))}."
        )


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def read_study(path: str, kind: type[Options]) -> dict[str, Any]:
    """The options that a file gives, as it writes them."""
    text = read_text(path, "study file")
    try:
        return _read(text, kind, Path(path).expanduser().parent)
    except InputError as error:
        raise InputError(f"{quoted(path)}: {error}") from None


def _read(text: str, kind: type[Options], folder: Path) -> dict[str, Any]:
    written, entries = parse_toml(text), kind.entries()
    if not written:
        raise InputError("This study file is empty.")
    command = next((v for k, v in written.items() if plain_word(k) == "command"), kind.command)
    if plain_word(command) != kind.command:
        raise InputError(f"This study is for the command {quoted(command)}, not {kind.command}.")
    if "command" not in written and written.keys() & {"base", *KEYS}:
        raise InputError("This is a rule file, not a study. Give it as a variant.")
    known = dict.fromkeys(["command", "format", *(name for name in entries if name != "study")])
    options = with_known_keys(written, known, OTHER_SPELLINGS)
    options = {name: value for name, value in options.items() if name in entries}
    for name, value in options.items():
        if not entries[name].metavar and not isinstance(value, bool):
            raise InputError(f"{name} must be true or false, not {quoted(value)}.")
        if entries[name].names_files:
            options[name] = [_beside(folder, item) for item in listed(value, name, folder=folder)]
    return options


def _beside(folder: Path, item: object) -> object:
    """A study names its files from its own folder, so that the folder can be shared."""
    from strategies.registry import split_alias

    if not (isinstance(item, str) and (suffix := FILE_SUFFIX.search(item))) or command_in(item):
        return item
    alias, rest = ("", item) if suffix[1].lower() == "toml" else split_alias(item, folder)
    return f"{alias}={beside(folder, rest.strip())}" if alias else beside(folder, item)


def as_asked(players: tuple[Player, ...], asked: Options) -> tuple[Player, ...]:
    """The players, with the plug-ins among them in plain Python if that was asked for."""
    if not (asked.settled.get("measure") or any(isinstance(p, PluginPlayer) for p in players)):
        asked.ignore("no_compile", "only plug-ins run as plain Python, and none plays")
    is_asked = asked.settled["no_compile"]
    return tuple(
        replace(player, is_plain_python=is_asked and isinstance(player, PluginPlayer))
        for player in players
    )


def meters_as_asked(asked: Options) -> tuple[Meter, ...]:
    meters, is_plain_python = asked.settled["measure"] or (), asked.settled["no_compile"]
    return tuple(replace(each, is_plain_python=is_plain_python) for each in meters)
