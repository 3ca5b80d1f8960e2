"""Options written back as a command, or as a call in Python."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from durak.inputs.option import Options
from simulator.batch.meters import Meter
from simulator.errors import named
from simulator.game.rules import Rules
from simulator.players.faults import as_python
from simulator.players.player import SCRIPT, Player
from simulator.shell import as_argument, as_flags, call_text, command_text


def command_for(kind: type[Options], options: Mapping[str, Any]) -> str:
    words, entries = [kind.command], kind.entries()
    for name, value in options.items():
        flag, text = entries[name].flags[-1], written(value, _as_typed)
        if entries[name].is_argument:
            words.append(as_argument(text))
        elif code := code_in({name: value}):
            specs = [each.spec for each in code]  # A file's measures all have the same.
            words += as_flags(flag, [*dict.fromkeys(specs)] if name == "measure" else specs)
        elif value is not False:
            words += [flag] if value is True else [flag, text]
    return command_text(*words)


def as_the_caller_asks(kind: type[Options], options: Mapping[str, Any]) -> str:
    """A call for a caller in Python, or where a player has no name that could be typed."""
    if named("out") != "out" and all(each.file != SCRIPT for each in code_in(options)):
        return command_for(kind, options)
    keywords = {
        name: _as_argument(name, value)
        for name, value in options.items()
        if name != "format" and value is not False
    }
    call = call_text(kind.command, keywords)
    return call if named("out") == "out" else f"{call}  # In Python."


def _as_argument(name: str, value: Any) -> str:
    if name == "measure":
        words = (each.spec if each.file == SCRIPT else repr(each.spec) for each in value)
        return f"[{', '.join(dict.fromkeys(words))}]"
    return as_python(written(value, _as_typed) if name == "variant" else value)


def code_in(options: Mapping[str, Any]) -> list[Player | Meter]:
    values = (each if isinstance(each, tuple) else (each,) for each in options.values())
    return [each for items in values for each in items if isinstance(each, Player | Meter)]


def written(value: Any, name: Callable[[Any], str]) -> str:
    """An option's value as text, with `name` standing for each variant and player."""
    if isinstance(value, tuple):
        return ",".join(written(each, name) for each in value)
    if isinstance(value, float):
        return f"{value * 100:.12g}%"
    return name(value) if isinstance(value, Rules | Player) else str(value)


def _as_typed(each: Rules | Player) -> str:
    """A sweep's `classic:hand_size=5` is `classic`, but only the longer form keeps its name."""
    is_spelled_out = isinstance(each, Rules) and re.fullmatch(rf"{each.base}(:\w+=\S+)+", each.name)
    return each.name if is_spelled_out and not each.file else each.spec
