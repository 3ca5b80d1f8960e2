"""Finding strategies by what users type: `[ALIAS=]NAME[:key=value]`, with a file as a name."""

import importlib
import math
import pkgutil
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from simulator.errors import InputError, quoted, unknown
from simulator.files import is_file
from simulator.limits import MAX_STRATEGIES
from simulator.players.decisions import Decisions
from simulator.players.player import Player, written_values
from simulator.players.strategy import BuiltIn, Parameter, Strategy, Uncompiled, parameters_of
from simulator.shell import command_in
from strategies import builtin, network, search
from strategies.code_key import as_built_in, code_key
from strategies.network.master import grandmaster, master
from strategies.network.player import LearnedPlayer
from strategies.outside.player import PolicyPlayer, ProgramPlayer
from strategies.plugins import scripts
from strategies.plugins.player import PluginPlayer

_FILE = re.compile(r"(.+?\.(?:py|npz))(?::(.*))?", re.IGNORECASE | re.DOTALL)


@cache
def built_in() -> dict[str, BuiltIn]:
    """Every `BuiltIn` that a module of these packages assigns to a name."""
    found = {
        name: value
        for package in (builtin, network, search)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for name, value in vars(importlib.import_module(module.name)).items()
        if isinstance(value, BuiltIn)
    }
    return dict(sorted(found.items()))


def is_built_in(spec: str) -> bool:
    """Whether `find` would open no file for it."""
    _, spec = split_alias(spec)
    is_a_file = _FILE.fullmatch(spec.strip())
    return spec.partition(":")[0].strip().lower() in built_in() and not is_a_file


def fast_built_in() -> list[str]:
    """The names that defaults draw on."""
    return [name for name, strategy in built_in().items() if strategy.is_in_defaults]


class BuiltInPlayer(Player):
    def strategy(self) -> Strategy:
        return built_in()[self.name]

    def compile(self, kinds: Sequence[str]) -> Decisions:
        return Decisions(self.strategy(), self.values, as_built_in, kinds)


def split_alias(spec: str, folder: Path = Path()) -> tuple[str, str]:
    """`v2=mine.py:keep=3` has the alias `v2`, unless there is a file `v2=mine.py`."""
    alias, equals, rest = spec.partition("=")
    file = _FILE.fullmatch(spec.strip())
    is_path = file and is_file(str(folder / file[1]))
    if equals and not is_path and alias.strip() and not re.search(r"[:/\\~]", alias):
        return alias.strip(), rest
    return "", spec


def find(wanted: str | Strategy | Player) -> Player:
    if isinstance(wanted, Player):
        return wanted
    if isinstance(wanted, Uncompiled):
        return PolicyPlayer.of(wanted, scripts.name_of(wanted))
    if isinstance(wanted, Strategy):
        return _with_parameters(PluginPlayer.from_object(wanted), [])
    alias, spec = split_alias(wanted)
    found: Player
    if (command := command_in(spec)) is not None:
        found = ProgramPlayer.of(command)
    elif from_file := _FILE.fullmatch(spec.strip()):
        parts = from_file[2].split(":") if from_file[2] else []
        name = parts.pop(0).strip() if parts and "=" not in parts[0] else None
        found = _with_parameters(_from_file(from_file[1], name), parts)
    else:
        name, *parts = spec.split(":")
        found = _with_parameters(find_built_in(name), parts)
    return _with_alias(found, alias)


def found_again(player: Player) -> Player:
    """One of our own players from a stored run, as it is today, so that new weights are noticed.

    Its spec is never read back, since a run from elsewhere could hide a file or a command in that.
    """
    found = LearnedPlayer.from_file(player.file) if player.file else find_built_in(player.name)
    return _with_alias(_with_parameters(found, written_values(player.values)), player.alias)


def _with_alias(player: Player, alias: str) -> Player:
    return replace(player, label=alias, alias=alias) if alias else player


def _with_parameters(player: Player, parts: list[str]) -> Player:
    known = parameters_of(player.strategy())
    defaults = {name: parameter.default for name, parameter in known.items()}
    return replace(player, parameters=defaults).with_values(_values(parts, known, player.label))


def find_all(specs: Iterable[str | Strategy | Player]) -> list[Player]:
    return with_distinct_labels([find(spec) for spec in specs])


def with_distinct_labels(players: list[Player]) -> list[Player]:
    """Different strategies that would share a label keep their full names."""
    if len(set(players)) > MAX_STRATEGIES:
        raise InputError(f"A study can hold at most {MAX_STRATEGIES} strategies.")
    uses = Counter(player.label for player in set(players))
    labels: dict[Player, str] = {}
    for player in dict.fromkeys(players):
        label = player.spec if uses[player.label] > 1 else player.label
        is_taken = label in labels.values()  # Only strategies from a script can share a spec.
        labels[player] = f"{label} {len(labels) + 1}" if is_taken else label
    return [replace(each, label=labels[each]) for each in players]


def find_built_in(written: str) -> Player:
    name = written.strip().lower()
    if name not in built_in():
        files = (written + suffix for suffix in (".py", ".npz"))
        nearby = next(filter(is_file, files), "a .py or .npz file, or exec:COMMAND")
        raise unknown("strategy", written, built_in(), f", or give {nearby}")
    if built_in()[name] in (master, grandmaster):
        return LearnedPlayer.shipped(name, built_in()[name])
    return BuiltInPlayer(
        label=name, name=name, about=built_in()[name].about, source_hash=code_key()
    )


def _from_file(file: str, name: str | None) -> Player:
    if file.lower().endswith(".npz"):
        if name is not None:
            raise InputError(f"{file} holds one strategy, so remove {quoted(':' + name)}.")
        return LearnedPlayer.from_file(file)
    return PluginPlayer.from_file(file, name)


def _values(parts: list[str], parameters: dict[str, Parameter], owner: str) -> dict[str, float]:
    names = {name.lower(): name for name in parameters}
    values: dict[str, float] = {}
    for part in parts:
        key, equals, written = (piece.strip() for piece in part.partition("="))
        if not parameters:
            raise InputError(f"{owner} has no parameters, so remove {quoted(':' + part)}.")
        name = key if key in parameters else names.get(key.lower())
        if name is None:
            raise unknown(f"{owner} parameter", key, parameters)
        if not equals or name in values:
            raise InputError(f"Give the parameter '{name}' once, as {owner}:{name}=NUMBER.")
        values[name] = _number(written, parameters[name])
    return {name: values[name] for name in parameters if name in values}


def _number(written: str, parameter: Parameter) -> float:
    whole, allowed = isinstance(parameter.default, int), parameter.allowed
    try:
        number = float({"true": "1", "false": "0"}.get(written.lower(), written))
    except ValueError:
        number = math.nan
    if allowed.low <= number <= allowed.high and (number.is_integer() or not whole):
        return int(number) if whole else number
    raise InputError(
        f"{parameter.name} must be a {'whole ' if whole else ''}number "
        f"from {allowed.low:g} to {allowed.high:g}, not {quoted(written)}."
    )
