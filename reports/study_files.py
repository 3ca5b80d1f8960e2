"""Study files: a command's options in TOML."""

import inspect
import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, get_args

from reports.options import listed
from simulator.errors import InputError, quoted
from simulator.files import parse_toml, plain_word, read_text, with_known_keys
from simulator.game.rules import KEYS

Options = ParamSpec("Options")
Value = TypeVar("Value")

_OTHER_SPELLINGS = {"strategy": "strategies", "variants": "variant", "decks": "deck"}
_MAY_NAME_FILES = "strategy strategies lineup variant first second field strong weak against"
_SWITCHES = ("quiet", "overwrite", "no_compile")
# A flag also overrides the file's options that it would contradict.
_DISPLACES = {"lineup": ("strategies", "players"), "strategies": ("lineup",)}


def question(function: Callable[Options, Value]) -> Callable[Options, Value]:
    """Lets a question take its options from `study=`, and refuses those that it doesn't know."""

    @wraps(function)
    def ask(*positional: Any, **options: Any) -> Value:
        try:
            bound = inspect.signature(function).bind_partial(*positional).arguments
        except TypeError:
            raise InputError(
                f"{function.__name__} got too many unnamed arguments. Put the values of one "
                "option in a list, and name the other options."
            ) from None
        if twice := bound.keys() & options.keys():
            raise InputError(f"'{twice.pop()}' is given twice.")
        merged = with_study(function, bound | options)
        if "format" not in options:  # A study file's is for the command line.
            merged.pop("format", None)
        known = with_known_keys(merged, _option_names(function))
        return function(**known)  # type: ignore[call-arg]

    shared = ", ".join(f"`{name}`" for name in _shared_options(function))
    ask.__doc__ = f"{inspect.getdoc(function)}\n\nAs on the command line, it also takes {shared}."
    return ask


def _shared_options(function: Callable[..., Any]) -> list[str]:
    """The keys of the TypedDict that the last parameter unpacks."""
    *_, last = inspect.signature(function).parameters.values()
    return list(get_args(last.annotation)[0].__annotations__)


def _option_names(function: Callable[..., Any]) -> list[str]:
    *own, _ = inspect.signature(function).parameters
    return [name for name in (*own, *_shared_options(function)) if name != "study"]


def with_study(function: Callable[..., Any], given: dict[str, Any]) -> dict[str, Any]:
    """The options given, over those of the study file that they name."""
    given = dict(given)
    if (path := given.pop("study", None)) is None:
        return given
    text = read_text(str(path), "study file")
    try:
        stored = _read(text, function, Path(str(path)).expanduser().parent)
    except InputError as error:
        raise InputError(f"{quoted(str(path))}: {error}") from None
    displaced = {name for flag in given for name in _DISPLACES.get(flag, ())}
    return {name: value for name, value in stored.items() if name not in displaced} | given


def _read(text: str, function: Callable[..., Any], folder: Path) -> dict[str, Any]:
    written = parse_toml(text)
    if not written:
        raise InputError("This study file is empty.")
    command = next((v for k, v in written.items() if plain_word(k) == "command"), function.__name__)
    if plain_word(command) != function.__name__:
        raise InputError(
            f"This study is for the command {quoted(command)}, not {function.__name__}."
        )
    if "command" not in written and written.keys() & {"base", *KEYS}:
        raise InputError("This is a rule file, not a study. Give it as a variant.")
    options = with_known_keys(
        written, ["command", "format", *_option_names(function)], _OTHER_SPELLINGS
    )
    options.pop("command", None)
    for name, value in options.items():
        if name in _SWITCHES and not isinstance(value, bool):
            raise InputError(f"{name} must be true or false, not {quoted(value)}.")
        if name in _MAY_NAME_FILES.split():
            options[name] = [_beside(folder, item) for item in listed(value, name)]
    return options


def _beside(folder: Path, item: object) -> object:
    """A study names its files from its own folder, so that the folder can be shared."""
    if isinstance(item, str) and re.search(r"\.toml$|\.py(:|$)", item, re.IGNORECASE):
        return item if item.startswith("~") else str(folder / item)
    return item
