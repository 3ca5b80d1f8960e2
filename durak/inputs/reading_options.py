"""From a caller's arguments, and any study file, to a question's settled options."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from durak.inputs.option import Options
from durak.inputs.study_files import read_study
from simulator.errors import named, quoted, spelled
from simulator.warnings import warn
from strategies.outside.program import running_programs, stopping_on_signals

Asked = TypeVar("Asked", bound=Options)

# An option that the caller gives also overrides those of a study file that it would contradict.
DISPLACES = {
    "lineup": ("strategies", "players", "field"),
    "strategies": ("lineup",),
    "field": ("lineup",),
}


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
    with (
        spelled({name: f"{name} in {quoted(str(path))}" for name in from_file}),
        running_programs() as scope,
    ):
        asked = kind.read(given, from_file)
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
