"""The files in which `play` and `serve` keep their games."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from durak.games.game import Game
from durak.inputs.parsing import NEW_FOLDER
from durak.storage.locks import exclusive
from simulator.errors import InputError
from simulator.files import checksum_of, read_text
from simulator.writing import write_whole, writing

GAMES_FOLDER = NEW_FOLDER.with_name("games")
LOCK_FILE, LOCK_SECONDS = ".durak-games.lock", 10


def numbers_in(folder: Path) -> list[int]:
    """Of its games, the newest first."""
    names = (re.fullmatch(r"game-([1-9]\d{0,7})", file.stem) for file in folder.glob("*.txt"))
    return sorted((int(name[1]) for name in names if name), reverse=True)


def path_of(folder: Path, number: int) -> Path:
    return folder / f"game-{number}.txt"


def claim_number(folder: Path) -> int:
    """For a new game. Its file is made empty, so that no other program takes it."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        number = max(numbers_in(folder), default=0)
        while True:
            number += 1
            with suppress(FileExistsError):
                path_of(folder, number).touch(exist_ok=False)
                return number


class ChangedElsewhere(InputError):
    """The file is no longer as it was when it was opened or saved here."""


class GameFile:
    """A person, or another `play` or `serve`, may write to it too, and that must not be lost."""

    def __init__(self, path: Path) -> None:
        self.path, self._checksum = path, checksum_of(path)

    @property
    def has_changed(self) -> bool:
        return checksum_of(self.path) != self._checksum

    def text(self) -> str:
        return read_text(str(self.path), "saved game")

    def holds_only(self, game: Game) -> bool:
        """Whether saving the game would lose no word of the file."""
        return self.text().split() == game.record().split()

    def save(self, game: Game) -> None:
        with self._unchanged():
            write_whole(self.path, game.record().encode())
            self._checksum = checksum_of(self.path)

    def remove(self) -> None:
        with self._unchanged(), writing(self.path):
            self.path.unlink()

    @contextmanager
    def _unchanged(self) -> Iterator[None]:
        """No other program comes between the check and the write."""
        busy = f"Another program keeps {self.path.parent} locked."
        with exclusive(self.path.with_name(LOCK_FILE), busy, LOCK_SECONDS):
            if self.has_changed:
                raise ChangedElsewhere(f"{self.path} was changed elsewhere.")
            yield
