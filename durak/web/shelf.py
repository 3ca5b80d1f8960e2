"""The saved games. Each is a full record in a file, so a restart loses none."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from durak.games.game import game_from
from durak.games.game_files import GameFile, claim_number, numbers_in, path_of
from durak.games.records.reading import GameRecord, read_record
from durak.games.sitting import Sitting
from durak.web.menu import Menu
from simulator.errors import InputError

MOST_GAMES = 2000
_KEPT_IN_MEMORY = 16


class Shelf:
    def __init__(self, folder: Path, menu: Menu) -> None:
        self.folder, self._menu, self._lock = folder, menu, RLock()
        self._open: dict[int, tuple[GameFile, Sitting]] = {}

    def add(self, sitting: Sitting) -> int:
        with self._lock:
            if len(numbers_in(self.folder)) >= MOST_GAMES:
                raise InputError(
                    f"{self.folder} holds {MOST_GAMES:,} games, which is the limit. Move some away."
                )
            number = claim_number(self.folder)
            self._save(number, self._file(number), sitting)
        return number

    def record(self, number: int) -> GameRecord:
        return read_record(self._file(number).text(), self._menu.rules)

    def saved_at(self, number: int) -> int:
        """In milliseconds, as the page counts time."""
        with suppress(OSError):
            return path_of(self.folder, number).stat().st_mtime_ns // 10**6
        return 0

    def remove(self, number: int, saved_at: object) -> None:
        with self._lock:
            file = self._file(number)
            if saved_at != self.saved_at(number):
                raise InputError(f"Game {number} has changed since it was listed, so it was kept.")
            file.remove()

    @contextmanager
    def opened(self, number: int) -> Iterator[Sitting]:
        """No other request touches a game meanwhile."""
        with self._lock:
            if number not in self._open or self._open[number][0].has_changed:
                self._read(number)
            yield self._open[number][1]

    @contextmanager
    def changing(self, number: int) -> Iterator[None]:
        """Use it inside `opened`. It saves the game, or raises `ChangedElsewhere`."""
        file, sitting = self._open.pop(number)  # If the change fails, the file is read again.
        yield
        self._save(number, file, sitting)

    def _file(self, number: int) -> GameFile:
        if not (path := path_of(self.folder, number)).exists():
            raise InputError(f"There is no game {number}.")
        return GameFile(path)

    def _save(self, number: int, file: GameFile, sitting: Sitting) -> None:
        file.save(sitting.game)
        self._keep(number, file, sitting)

    def _read(self, number: int) -> None:
        file, record = self._file(number), self.record(number)
        if not file.holds_only(game := game_from(record)):
            if file.has_changed:  # Another server saved it between the two readings.
                self._read(number)
                return
            raise InputError(
                f"Game {number} was edited, and playing would overwrite that. Review it, and play "
                "on from there."
            )
        opponents = list(map(self._menu.opponent, record.against or ["master"]))
        self._keep(number, file, Sitting(game, record.me, opponents))

    def _keep(self, number: int, file: GameFile, sitting: Sitting) -> None:
        self._open[number] = file, sitting
        if len(self._open) > _KEPT_IN_MEMORY:
            del self._open[next(iter(self._open))]
