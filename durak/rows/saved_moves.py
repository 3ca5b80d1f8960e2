"""Where a run's moves go: to a file for --save-moves, or to memory for `durak.moves`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pandas as pd
import psutil
from rich.filesize import decimal as size_in_words

from durak.rows.move_rows import MOVE_COLUMNS, Sample
from durak.rows.row_files import AsText, RowFile, Writer
from reports.text.numbers import roughly
from simulator.batch.runner import Job
from simulator.errors import InputError, named
from simulator.warnings import announce
from simulator.writing import writing

COPIES_IN_MEMORY = 2  # The parts, and the table that is made of them.
IF_MEMORY_LACKS = (
    'Ask for fewer games, or write the moves to a file with durak.run(save_moves="moves.parquet") '
    "or durak run --save-moves."
)
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


class SavedMoves(RowFile):
    rows = "moves"
    columns = MOVE_COLUMNS

    def foretell_size(self, jobs: list[Job], is_quiet: bool) -> None:
        """While the file is held. A run that may stop early is never refused."""
        sample, file = Sample.of(jobs), self.scratch / "sample"
        sizes = []
        for rows in (sample.rows[:1], sample.rows):  # The first shows what any file takes.
            with writing(self.path), self.writer_to(file, jobs) as write:
                write(rows)
            sizes.append(file.stat().st_size)
        size = sizes[0] + sample.scaled(sizes[1] - sizes[0])
        may_stop_early, free = any(job.shortfall for job in jobs), shutil.disk_usage(file).free
        forecast = f"{self.path} will take {'at most ' * may_stop_early}{_about(sample, size)}"
        if size > free and not may_stop_early:
            raise InputError(
                f"{forecast}, and its disk has {size_in_words(free)} free. "
                f"Ask for fewer {named('games')} or tables."
            )
        if not is_quiet:
            announce(f"{forecast}.")


class MovesInMemory:
    as_text: AsText = str

    def __init__(self) -> None:
        self._parts: list[pd.DataFrame] = []

    def foretell_size(self, jobs: list[Job], is_quiet: bool) -> None:
        sample, free = Sample.of(jobs), _free_memory()
        size = COPIES_IN_MEMORY * sample.scaled(_plain(sample.rows).memory_usage(deep=True).sum())
        if size > free:
            raise InputError(
                f"These games need {_about(sample, size)}, and {size_in_words(free)} of memory is "
                f"free. {IF_MEMORY_LACKS}"
            )

    @contextmanager
    def writer(self, jobs: list[Job]) -> Iterator[Writer]:
        yield lambda rows: self._parts.append(_plain(rows))

    def table(self) -> pd.DataFrame:
        return pd.concat(self._parts, ignore_index=True)


def _free_memory() -> int:
    """The least that the machine, a container and any limit on this process allow."""
    process = psutil.Process()
    used, rooms = process.memory_info(), [psutil.virtual_memory().available]
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            rooms.append(int(Path(file).read_bytes()) - used.rss)
    if hasattr(process, "rlimit"):
        for resource, size in ((psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)):
            if (limit := process.rlimit(resource)[0]) != psutil.RLIM_INFINITY:
                rooms.append(limit - size)
    return int(max(0, min(rooms)))


def _plain(rows: pd.DataFrame) -> pd.DataFrame:
    """With ordinary types, since small integers wrap round and categories surprise."""
    kinds: dict[str, Any] = {"string": str, "bool": "boolean"}
    return rows.astype({name: kinds.get(kind, kind) for name, kind in MOVE_COLUMNS.items()})


def _about(sample: Sample, size: float) -> str:
    rounded = size_in_words(int(float(f"{size:.2g}"))).replace(".0", "")
    return f"about {rounded} for {roughly(sample.expected_rows)} moves"
