"""What the shell offers for an option's value."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from click.shell_completion import CompletionItem

from durak.inputs import parsing
from durak.inputs.option import Option

Completer = Callable[[Any, Any, str], list[CompletionItem]]


def completer(entry: Option[Any, Any]) -> Completer | None:
    if entry.read in (
        parsing.read_strategy,
        parsing.read_strategies,
        parsing.read_pool,
        parsing.read_start,
    ):
        return complete_strategy
    if entry.read is parsing.read_variants:
        return complete_variant
    return (
        complete_path if entry.metavar.strip("[].") in ("FILE", "FILE.py", "DIR", "PATH") else None
    )


def complete_path(_context: Any, _parameter: Any, begun: str) -> list[CompletionItem]:
    return [CompletionItem(begun, type="file")]


def _complete_list(
    names: Callable[[], Iterable[str]],
    suffixes: tuple[str, ...],
    context: Any,
    parameter: Any,
    begun: str,
) -> list[CompletionItem]:
    """Names and files for the last item. If there are none, the shell offers its own paths."""
    head, comma, last = begun.rpartition(",")
    folder = last[: last.rfind("/") + 1]
    paths = sorted(Path(folder).expanduser().glob("[!.]*"))
    files = (folder + path.name for path in paths if path.suffix in suffixes)
    offers = [head + comma + each for each in (*names(), *files) if each.startswith(last)]
    return [*map(CompletionItem, offers)] or complete_path(context, parameter, begun)


def _strategies() -> Iterable[str]:
    from strategies.registry import built_in

    return built_in()


def _presets() -> Iterable[str]:
    from simulator.game.rules import PRESETS

    return PRESETS


complete_strategy = partial(_complete_list, _strategies, (".py", ".npz"))
complete_variant = partial(_complete_list, _presets, (".toml",))
