"""Writing files so that a crash or a full disk loses nothing."""

import errno
import os
import shutil
import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from simulator.errors import DurakError

DRAFTS = ".durak-*.part"
REPLACE_ATTEMPTS, REPLACE_PAUSE = 20, 0.1


class FileInUse(DurakError):
    """Windows cannot replace a file while another program has it open."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Failures name this file, rather than a draft or none."""
    try:
        yield
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise DurakError(f"Cannot write {path}: {reason}.") from None
    except sqlite3.OperationalError as error:
        is_full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
        reason = os.strerror(errno.ENOSPC) if is_full else str(error)
        raise DurakError(f"Cannot write {path}: {reason}.") from None


def new_draft(folder: Path) -> Path:
    return folder / DRAFTS.replace("*", uuid.uuid4().hex)


@contextmanager
def replacing(path: Path, draft: Path | None = None) -> Iterator[Path]:
    """A draft to write. Once that is whole, it takes the file's place in one step."""
    draft = draft or new_draft(path.parent)
    try:
        with writing(path):
            yield draft
            sync(draft)
            with suppress(OSError):
                shutil.copymode(path, draft)
            _replace(draft, path)
            _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def sync(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())


def _replace(draft: Path, path: Path) -> None:
    for _ in range(REPLACE_ATTEMPTS):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(REPLACE_PAUSE)
    raise FileInUse(f"Cannot replace {path}. Close any program that has it open, and try again.")


def _sync_folder(folder: Path) -> None:
    """A power cut could otherwise undo the renaming. Not every system can sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
