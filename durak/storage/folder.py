"""The folder that `--out` names. Files in it that we did not write are never replaced."""

import hashlib
from collections.abc import Iterable
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path

from durak.inputs.parsing import NEW_FOLDER
from durak.storage.locks import exclusive
from durak.storage.own_files import Manifest
from durak.storage.record import RUN_FILE
from reports.answer import Answer
from reports.render.formats import csv_bytes, csv_text
from simulator.errors import InputError, named, quoted
from simulator.shell import as_argument, command_text
from simulator.words import counted
from simulator.writing import DRAFTS, new_draft, write_whole, writing

PAGE = "report.html"
MANIFEST = ".durak-files.json"
LOCK_FILE = ".durak-lock"


def new_folder(stem: str) -> Path:
    """An empty folder under durak-results that no other run has used."""
    for number in count(1):
        path = NEW_FOLDER.with_name(f"{stem}-{number}")
        try:
            path.mkdir(parents=True)
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(
                f"Cannot make {path}: {error.strerror}. Choose a folder with {named('out')}."
            ) from None
        break
    return path


class Folder:
    def __init__(self, path: Path, names: Iterable[str]) -> None:
        """Refuses a folder that cannot be written, or where one of the names is taken."""
        self.path = path
        self._manifest = Manifest(path / MANIFEST, f"choose another folder for {named('out')}")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            probe = new_draft(path)  # tempfile would try for ever on Windows.
            probe.touch()
            probe.unlink(missing_ok=True)
            for name in names:
                self._manifest.refuse_if_taken(name)
        except InputError:
            raise
        except (OSError, ValueError) as error:
            reason = "it is a file" if isinstance(error, FileExistsError) else None
            raise InputError(
                f"Cannot write to the folder {quoted(str(path))}: "
                f"{reason or getattr(error, 'strerror', error)}. Choose another for {named('out')}."
            ) from None

    def held(self) -> AbstractContextManager[None]:
        refusal = f"Another run is using {self.path}. Wait for it, or change {named('out')}."
        return exclusive(self.path / LOCK_FILE, refusal)

    def clear(self) -> None:
        """Remove our tables and charts, which are about to be outdated, and any crash's drafts."""
        self._replace_ours({})
        for draft in self.path.glob(DRAFTS):
            draft.unlink(missing_ok=True)

    def attach(self, files: dict[str, bytes]) -> None:
        """Files that belong to the run itself, under names that follow from their content."""
        for name, content in files.items():
            with writing(self.path / name):
                (self.path / name).parent.mkdir(exist_ok=True)
            if not (self.path / name).exists():
                write_whole(self.path / name, content)

    def save(self, answer: Answer) -> list[str]:
        """Write the tables and charts, and say where they are."""
        from reports.render.charts import png  # matplotlib is slow to import.
        from reports.render.fonts import missing_letters

        files = {f"{name}.csv": csv_bytes(csv_text(table)) for name, table in answer.tables.items()}
        files |= {f"{chart.name}.png": png(chart) for chart in answer.charts}
        self._replace_ours(files)
        notes = []
        if letters := missing_letters(answer.charts):
            notes.append(f"No installed font has {letters[:20]}, so the charts show their codes.")
        tables, charts = counted(len(answer.tables), "table"), counted(len(answer.charts), "chart")
        run = "the run, " if (self.path / RUN_FILE).exists() else ""
        notes.append(f"Saved {run}{tables} and {charts} in {self.path}")
        if run:
            is_stale = (self.path / PAGE).exists()
            why = (
                f"{PAGE} is from before this run. Renew it:" if is_stale else "For a page to share:"
            )
            notes += [why, command_text("report", as_argument(self.path))]
        return notes

    def _replace_ours(self, files: dict[str, bytes]) -> None:
        for name in files:
            self._manifest.refuse_if_taken(name)
        stale = [name for name in self._manifest.names() if name not in files]
        checksums = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
        with self._manifest.listing(checksums):
            for name, content in files.items():
                write_whole(self.path / name, content)
            for name in stale:
                (self.path / name).unlink()


def folder_for_files(out: Path | None, command: str, files: tuple[str, ...]) -> Folder | None:
    """For a question that saves tables and charts, but stores no run."""
    if out and (out / RUN_FILE).exists():
        raise InputError(f"{out} holds a stored run. Choose another folder for {named('out')}.")
    if out is None:
        return None
    return Folder(new_folder(command) if out is NEW_FOLDER else out, files)
