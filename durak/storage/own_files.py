"""Telling the files that we wrote, and may replace, from the user's own and edited ones."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from simulator.errors import InputError
from simulator.files import checksum_of
from simulator.native.cache import digest
from simulator.writing import write_whole


def _refusal(path: Path, way_out: str) -> InputError:
    return InputError(
        f"{path} was not written by durak, or has been edited since. Move it, or {way_out}."
    )


class Manifest:
    """A file beside it is ours while it has a checksum that is listed under its name."""

    def __init__(self, path: Path, way_out: str) -> None:
        self._path, self._way_out = path, way_out

    def names(self) -> list[str]:
        """The names of the files that are ours."""
        return [name for name in self._listed() if self._is_ours(name)]

    def refuse_if_taken(self, name: str) -> None:
        path = self._path.parent / name
        if (path.exists() or path.is_symlink()) and not self._is_ours(name):
            raise _refusal(path, self._way_out)

    @contextmanager
    def listing(self, checksums: Mapping[str, str]) -> Iterator[None]:
        """While these files replace ours. Until then both are listed, in case we are stopped."""
        before, after = self._listed(), {name: [each] for name, each in checksums.items()}
        self._write({name: before.get(name, []) + after.get(name, []) for name in before | after})
        yield
        self._write(after)

    def _is_ours(self, name: str) -> bool:
        path = self._path.parent / name
        is_plain_file = path.name == name and path.is_file() and not path.is_symlink()
        return is_plain_file and checksum_of(path) in self._listed().get(name, [])

    def _listed(self) -> dict[str, list[str]]:
        try:
            listed = json.loads(self._path.read_bytes())
            return {name: list(checksums) for name, checksums in listed.items()}
        except (OSError, ValueError, AttributeError, TypeError):
            return {}

    def _write(self, listed: dict[str, list[str]]) -> None:
        write_whole(self._path, json.dumps(listed, indent=1).encode())


class Seal:
    """For a text that travels alone: it ends with its own checksum, in a comment."""

    def __init__(self, opening: str, closing: str) -> None:
        self._opening, self._closing = opening, closing

    def on(self, text: str) -> bytes:
        return f"{text}{self._opening}{digest(text)}{self._closing}".encode()

    def refuse_if_broken(self, path: Path, way_out: str) -> None:
        """A file that is missing or empty has nothing to lose."""
        if not path.exists():
            return
        if not path.is_file():
            raise _refusal(path, way_out)
        text = path.read_text(encoding="utf-8", errors="replace")
        if text and text.encode() != self.on(text.rpartition(self._opening)[0]):
            raise _refusal(path, way_out)
