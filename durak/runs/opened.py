"""Stored runs as they are found on disk, and once they are opened."""

from dataclasses import dataclass
from pathlib import Path

from durak.runs.record import RUN_FILE, StoredRun
from durak.runs.study import Study
from reports.answer import Answer


@dataclass(frozen=True)
class OpenedRun:
    folder: Path
    stored: StoredRun
    study: Study
    answer: Answer


def folders_of_runs(path: Path) -> list[Path]:
    """The folder itself or, as with a report's standard study, those in it that hold runs."""
    folder = path.parent if path.name == RUN_FILE else path
    inner = sorted(file.parent for file in folder.glob(f"*/{RUN_FILE}"))
    return [folder] if (folder / RUN_FILE).exists() or not inner else inner
