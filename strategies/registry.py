"""Finding strategies by what users type: `NAME[:key=value]` or `FILE.py[:NAME][:key=value]`."""

import importlib
import math
import pkgutil
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path

from simulator.batch.playing import MAX_STRATEGIES
from simulator.errors import InputError, quoted, unknown
from simulator.files import is_file, read_text
from simulator.game.player import Player
from simulator.game.strategy import Parameter, Strategy, parameters_of
from simulator.native.cache import package_digest
from strategies import builtin, plugins

STRONGEST_FAST = "expert"
SLOW = ("search",)  # Thousands of times slower than the rest, so no default includes it.


@cache
def built_in() -> dict[str, Strategy]:
    modules = pkgutil.iter_modules(builtin.__path__, f"{builtin.__name__}.")
    found = {
        name: value
        for module in modules
        for name, value in vars(importlib.import_module(module.name)).items()
        if isinstance(value, Strategy)
    }
    return dict(sorted(found.items()))


def fast_built_in() -> list[str]:
    """The names that defaults draw on."""
    return [name for name in built_in() if name not in SLOW]


@dataclass(frozen=True)
class Entrant:
    """A strategy as it takes part in a study. It is plain data, so it can be sent and stored."""

    label: str
    name: str
    about: str
    source_hash: str
    values: Mapping[str, float] = field(default_factory=dict, hash=False)  # Beyond the defaults.
    file: str = ""
    source: str = ""
    parameters: Mapping[str, float] = field(default_factory=dict, compare=False)  # All of them.

    @property
    def spec(self) -> str:
        own_name = "" if self.file and self.name == plugins.WHOLE_FILE else self.name
        return ":".join(filter(None, [self.file, own_name, *_written(self.values)]))

    def with_values(self, values: Mapping[str, float]) -> "Entrant":
        stem = self.label.removesuffix(":".join(["", *_written(self.values)]))
        label = ":".join([stem, *_written(values)])
        return replace(self, label=label, values=values, parameters={**self.parameters, **values})

    def strategy(self) -> Strategy:
        if self.file:
            return plugins.recall(self.file, self.source, self.source_hash).strategies[self.name]
        return built_in()[self.name]

    def player(self) -> Player:
        return _player(self)


@lru_cache(maxsize=1024)
def _player(entrant: Entrant) -> Player:
    if entrant.file:
        plugin = plugins.recall(entrant.file, entrant.source, entrant.source_hash)
        return plugin.compile(entrant.name, entrant.values, _code_key())
    return Player(entrant.strategy(), entrant.values, _code_key())


@dataclass(frozen=True)
class InPython:
    """A plug-in that runs as plain Python."""

    entrant: Entrant

    @property
    def label(self) -> str:
        return self.entrant.label

    @property
    def spec(self) -> str:
        return self.entrant.spec

    def player(self) -> Player:
        return _python_player(self.entrant)


@lru_cache(maxsize=1024)
def _python_player(entrant: Entrant) -> Player:
    return Player(entrant.strategy(), entrant.values, code_key=None)


def _code_key() -> str:
    return package_digest(Path(__file__).parent)


def find(spec: str) -> Entrant:
    from_file = re.fullmatch(r"(.+?\.py)(?::(.*))?", spec.strip(), re.IGNORECASE | re.DOTALL)
    if from_file:
        parts = from_file[2].split(":") if from_file[2] else []
        name = parts.pop(0).strip() if parts and "=" not in parts[0] else None
        entrant = _from_file(from_file[1], name)
    else:
        name, *parts = spec.split(":")
        entrant = _built_in(name)
    known = parameters_of(entrant.strategy())
    defaults = {name: parameter.default for name, parameter in known.items()}
    return replace(entrant, parameters=defaults).with_values(_values(parts, known, entrant.label))


def find_all(specs: Iterable[str]) -> list[Entrant]:
    return with_distinct_labels([find(spec) for spec in specs])


def with_distinct_labels(entrants: list[Entrant]) -> list[Entrant]:
    """Different strategies that would share a label keep their full names."""
    if len(set(entrants)) > MAX_STRATEGIES:
        raise InputError(f"A study can hold at most {MAX_STRATEGIES} strategies.")
    uses = Counter(entrant.label for entrant in set(entrants))
    return [replace(each, label=each.spec) if uses[each.label] > 1 else each for each in entrants]


def _built_in(written: str) -> Entrant:
    name = written.strip().lower()
    if name not in built_in():
        nearby = f"{written}.py" if is_file(f"{written}.py") else "a .py file"
        raise unknown("strategy", written, built_in(), f", or give {nearby}")
    return Entrant(name, name, built_in()[name].about, _code_key())


def _from_file(file: str, name: str | None) -> Entrant:
    source = read_text(file, "strategy file")
    plugin = plugins.load(file, source)
    name = plugin.choose(name)
    label = Path(file).stem if name == plugins.WHOLE_FILE else name
    about = " ".join(plugin.strategies[name].about.split())
    return Entrant(label, name, about, plugin.fingerprint, {}, file, source)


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


def _written(values: Mapping[str, float]) -> list[str]:
    return [f"{name}={str(value).removesuffix('.0')}" for name, value in values.items()]
