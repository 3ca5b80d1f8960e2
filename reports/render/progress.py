"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from simulator.native.compiling import on_compiling


class Progress:
    """Shows nothing: for pipes and quiet runs."""

    def update(self, done: int, total: int, label: str = "Playing") -> None:
        pass


class _Bar(Progress):
    def __init__(self, stack: ExitStack) -> None:
        from rich import progress as parts
        from rich.console import Console

        self._bar = parts.Progress(
            parts.SpinnerColumn("line"),
            parts.TextColumn("{task.description}", markup=False),
            parts.BarColumn(bar_width=20),
            parts.TaskProgressColumn(),
            parts.TextColumn("{task.fields[pace]}"),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            speed_estimate_period=10,
        )
        self._task: Any = self._bar.add_task("Starting", total=None, pace="")
        stack.enter_context(self._bar)
        stack.enter_context(on_compiling(self._announce_compiling))

    def _announce_compiling(self) -> None:
        self._bar.update(self._task, description="Compiling (later runs skip this)")

    def update(self, done: int, total: int, label: str = "Playing") -> None:
        task = self._bar.tasks[0]
        # Games that were stored earlier, or played for another step, say nothing about the speed.
        if task.total is None or done < task.completed:
            self._bar.reset(self._task, total=total, completed=done, pace="")
        pace = ""
        if task.speed:
            minutes, seconds = divmod(round((total - done) / task.speed), 60)
            pace = f"{task.speed:,.0f} games/s, {minutes // 60}:{minutes % 60:02}:{seconds:02} left"
        self._bar.update(self._task, description=label, completed=done, total=total, pace=pace)


@contextmanager
def progress(quiet: bool, no_compile: bool = False) -> Iterator[Progress]:
    quiet = quiet or no_compile  # A bar would trample on a plain plug-in's prints and debugger.
    with ExitStack() as stack:
        yield Progress() if quiet or not sys.stderr.isatty() else _Bar(stack)
