"""What keeps a plug-in from being compiled, where numba itself would not say so."""

import dis
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from types import FunctionType

from strategies.plugins.compile_errors import at_line
from strategies.plugins.dependencies import Dependencies, codes_in


def obstacle(file: str, found: Dependencies) -> str | None:
    if found.uses_global_randomness:
        return (
            f"{file} draws from Python's or numpy's random numbers, so its games could "
            "not be replayed. Use random_below(view, bound) from durak."
        )
    calls = {function: dict(_calls(function, found)) for function in found.functions}
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        callee, caller = error.args[1][:2]
        problem = f"{callee.__name__} is recursive, which cannot be compiled. Write it as a loop."
        return at_line(caller.__code__.co_filename, calls[caller][callee], problem)
    return None


def _calls(
    function: FunctionType, found: Dependencies
) -> Iterator[tuple[FunctionType, int | None]]:
    """Each plain function that it names, with the line. One under `numba.njit` may recurse."""
    reads = found.functions[function]
    scopes = {"LOAD_GLOBAL": reads.globals, "LOAD_DEREF": reads.cells}
    for code in codes_in(function.__code__):
        for step in dis.get_instructions(code):
            value = scopes[step.opname].get(step.argval) if step.opname in scopes else None
            if isinstance(value, FunctionType) and value in found.functions:
                yield value, step.positions.lineno if step.positions else None
