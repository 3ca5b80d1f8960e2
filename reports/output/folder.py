"""The folder that `--out` names. Files in it that we did not write are never replaced."""

import hashlib
import json
import tempfile
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from reports.answer import Answer
from reports.options import Name
from reports.output.formats import csv_text
from reports.words import counted
from simulator.errors import InputError, quoted
from simulator.files import DRAFTS, write_whole

PAGE = "report.html"
MANIFEST = ".durak-files.json"
DEFAULT_PARENT = Path("durak-results")
NEW_FOLDER = DEFAULT_PARENT / "*"  # As `out`, this very object asks for a folder of its own.


def new_folder(stem: str) -> Path:
    """An empty folder under `DEFAULT_PARENT` that no other run has used."""
    for number in count(1):
        path = DEFAULT_PARENT / f"{stem}-{number}"
        try:
            path.mkdir(parents=True)
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(
                f"Cannot make {path}: {error.strerror}. Choose a folder with --out."
            ) from None
        break
    return path


def csv_bytes(text: str) -> bytes:
    """Spreadsheets read UTF-8 as such only after a byte-order mark."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Folder:
    """A file is ours while it has a checksum that the manifest lists under its name."""

    def __init__(self, out: Name, names: Iterable[str]) -> None:
        """Refuses a folder that cannot be written, or where one of the names is taken."""
        self.path = Path(str(out)).expanduser()
        try:
            if not str(out).strip():
                raise ValueError("it is empty")
            self.path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
            self._refuse_if_taken(names)
        except InputError:
            raise
        except (OSError, ValueError) as error:
            reason = "it is a file" if isinstance(error, FileExistsError) else None
            raise InputError(
                f"Cannot write to the folder {quoted(str(out))}: "
                f"{reason or getattr(error, 'strerror', error)}. Choose another --out."
            ) from None

    def clear(self) -> None:
        """Remove our tables and charts, which are about to be outdated, and any crash's drafts."""
        self._replace_ours({})
        for draft in self.path.glob(DRAFTS):
            draft.unlink()

    def save(self, answer: Answer) -> list[str]:
        """Write the tables and charts, and say where they are."""
        from reports.output.drawing import png
        from reports.output.lettering import missing_letters

        files = {f"{name}.csv": csv_bytes(csv_text(table)) for name, table in answer.tables.items()}
        files |= {f"{chart.name}.png": png(chart) for chart in answer.charts}
        self._replace_ours(files)
        notes = []
        if letters := missing_letters(answer.charts):
            notes.append(f"No installed font has {letters[:20]}, so the charts show their codes.")
        if (self.path / PAGE).exists():
            notes.append(f"{PAGE} is from before this run. Renew it: durak report {self.path}")
        tables, charts = counted(len(answer.tables), "table"), counted(len(answer.charts), "chart")
        return [*notes, f"Saved the run, {tables} and {charts} in {self.path}"]

    def _replace_ours(self, files: dict[str, bytes]) -> None:
        self._refuse_if_taken(files)
        before = self._manifest()
        stale = [name for name in before if name not in files and self._is_ours(name)]
        after = {name: [_checksum(content)] for name, content in files.items()}
        # Until the last file is written both versions are ours, in case we are stopped midway.
        self._write_manifest(
            {name: before.get(name, []) + after.get(name, []) for name in before | after}
        )
        for name, content in files.items():
            write_whole(self.path / name, content)
        for name in stale:
            (self.path / name).unlink()
        self._write_manifest(after)

    def _refuse_if_taken(self, names: Iterable[str]) -> None:
        for name in names:
            path = self.path / name
            if (path.exists() or path.is_symlink()) and not self._is_ours(name):
                raise InputError(
                    f"{path} was not written by durak, or has been edited since. "
                    "Move it, or choose another --out."
                )

    def _is_ours(self, name: str) -> bool:
        path = self.path / name
        is_plain_file = path.name == name and path.is_file() and not path.is_symlink()
        return is_plain_file and _checksum(path.read_bytes()) in self._manifest().get(name, [])

    def _manifest(self) -> dict[str, list[str]]:
        try:
            listed = json.loads((self.path / MANIFEST).read_bytes())
            return {name: list(checksums) for name, checksums in listed.items()}
        except (OSError, ValueError, AttributeError, TypeError):
            return {}

    def _write_manifest(self, manifest: dict[str, list[str]]) -> None:
        write_whole(self.path / MANIFEST, json.dumps(manifest, indent=1).encode())
