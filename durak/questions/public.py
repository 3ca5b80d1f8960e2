"""Making a question public: a function that takes options as arguments, and saves its files."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast, get_args

from durak.inputs.option import Options
from durak.inputs.reading_options import reading
from durak.runs.result import Result, save_files
from simulator.errors import InputError
from simulator.files import with_known_keys
from simulator.warnings import collecting_warnings
from strategies.outside.program import finish_programs

Arguments = ParamSpec("Arguments")
Asked = TypeVar("Asked", bound=Options)
Value = TypeVar("Value")


def question(
    declared: Callable[Arguments, Asked],
) -> Callable[[Callable[[Asked], Value]], Callable[Arguments, Value]]:
    """Turn a function of settled options into a public one that takes them as arguments."""
    kind = cast(type[Asked], declared)
    parameters = _parameters(kind)
    names = [parameter.name for parameter in parameters]

    def decorate(answer: Callable[[Asked], Value]) -> Callable[Arguments, Value]:
        signature = inspect.signature(answer).replace(parameters=parameters)

        @wraps(answer, assigned=("__module__", "__name__", "__qualname__"))
        def ask(*positional: Any, **keywords: Any) -> Value:
            try:
                given = signature.bind(*positional, **with_known_keys(keywords, names)).arguments
            except TypeError as error:
                raise InputError(
                    f"{kind.command} got {error}. Give each option once, by its name, and put "
                    "several values in a list."
                ) from None
            with collecting_warnings() as warnings, reading(kind, given) as asked:
                result = answer(asked)
                finish_programs()
                if isinstance(result, Result):  # A report is a path, and a replay a list.
                    save_files(result)
                    result.notes.extend(warnings)
            return result

        listing = (f"`{name}`: {kind.entries()[name].help}" for name in names)
        ask.__doc__ = "\n".join([f"{inspect.getdoc(answer)}\n", *listing])
        vars(ask)["__signature__"] = signature
        return ask

    return decorate


def _parameters(kind: type[Options]) -> list[inspect.Parameter]:
    """The dataclass's own, with the types that callers write."""
    fields = inspect.signature(kind).parameters
    parameters = [
        fields[name].replace(annotation=get_args(fields[name].annotation)[0])
        for name in kind.entries()
        if name in fields
    ]
    return sorted(parameters, key=lambda each: each.kind)  # Keyword-only ones must come last.
