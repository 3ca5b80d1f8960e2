"""From a caller's arguments, and any study file, to a question's settled options."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast, get_args

from reports.inputs.option import Options
from reports.inputs.study_files import read_study
from simulator.errors import InputError, named, quoted, spelled
from simulator.files import with_known_keys
from simulator.warnings import collecting_warnings, warn

Arguments = ParamSpec("Arguments")
Asked = TypeVar("Asked", bound=Options)
Value = TypeVar("Value")

# An option that the caller gives also overrides those of a study file that it would contradict.
DISPLACES = {"lineup": ("strategies", "players"), "strategies": ("lineup",)}


@contextmanager
def reading(kind: type[Asked], given: Mapping[str, Any]) -> Iterator[Asked]:
    """The options given, over those of their study file. Within it, messages name that file."""
    given = {name: value for name, value in given.items() if value is not None}
    path = given.get("study")
    in_file = {} if path is None else read_study(str(path), kind)
    overridden = {*given, *(name for option in given for name in DISPLACES.get(option, ()))}
    from_file = {name: value for name, value in in_file.items() if name not in overridden}
    for name in sorted(in_file.keys() & overridden):
        _warn_of_override(name, in_file[name], given, str(path))
    with spelled({name: f"{name} in {quoted(str(path))}" for name in from_file}):
        yield kind.read(given, from_file)


def _warn_of_override(name: str, in_file: object, given: Mapping[str, Any], path: str) -> None:
    winner = name if name in given else next(o for o in given if name in DISPLACES.get(o, ()))
    if winner != name or _text(given[name]) != _text(in_file):
        warn(
            f"{named(winner)} overrides {name} in {quoted(path)}: "
            f"using {quoted(_text(given[winner]))}."
        )


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def question(
    declared: Callable[Arguments, Asked],
) -> Callable[[Callable[[Asked], Value]], Callable[Arguments, Value]]:
    """Turn a function of settled options into a public one that takes them as arguments."""
    kind = cast(type[Asked], declared)
    parameters = _parameters(kind)
    names = [parameter.name for parameter in parameters]
    unnamed = [each.name for each in parameters if each.kind != each.KEYWORD_ONLY]

    def decorate(answer: Callable[[Asked], Value]) -> Callable[Arguments, Value]:
        @wraps(answer, assigned=("__module__", "__name__", "__qualname__"))
        def ask(*positional: Any, **keywords: Any) -> Value:
            if len(positional) > len(unnamed):
                raise InputError(
                    f"{kind.command} got too many unnamed arguments. Put the values of one "
                    "option in a list, and name the other options."
                )
            given = dict(zip(unnamed, positional, strict=False))
            keywords = with_known_keys(keywords, names)
            if twice := given.keys() & keywords.keys():
                raise InputError(f"'{twice.pop()}' is given twice.")
            with collecting_warnings() as warnings, reading(kind, given | keywords) as asked:
                result = answer(asked)
            getattr(result, "notes", []).extend(warnings)  # A report is a path, with no notes.
            return result

        listing = (f"`{name}`: {kind.entries()[name].help}" for name in names)
        ask.__doc__ = "\n".join([f"{inspect.getdoc(answer)}\n", *listing])
        vars(ask)["__signature__"] = inspect.signature(answer).replace(parameters=parameters)
        return ask

    return decorate


def _parameters(kind: type[Options]) -> list[inspect.Parameter]:
    """The dataclass's own, with the types that callers write."""
    fields = inspect.signature(kind).parameters
    return [
        fields[name].replace(annotation=get_args(fields[name].annotation)[0])
        for name in kind.entries()
        if name in fields
    ]
