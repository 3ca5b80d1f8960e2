"""The saved games. Each is a full record in a file, so a restart loses none."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any, cast

from durak.games.game import Game
from durak.games.records.reading import Record, read_record, text_of
from durak.games.sitting import Sitting, file_of, new_file
from durak.web.menu import Menu
from simulator.errors import InputError
from simulator.files import read_bytes, stamp_of

MOST_GAMES = 2000
_KEPT_IN_MEMORY = 16


class Shelf:
    def __init__(self, folder: Path, menu: Menu) -> None:
        self.folder, self._menu, self._lock = folder, menu, RLock()
        # With the stamp of its file, since `durak play` may go on with the same game.
        self._sittings: dict[int, tuple[object, Sitting]] = {}

    def numbers(self) -> list[int]:
        """The newest first."""
        names = (re.fullmatch(r"game-([1-9]\d{0,8})", f.stem) for f in self.folder.glob("*.txt"))
        return sorted((int(name[1]) for name in names if name), reverse=True)

    def add(self, sitting: Sitting) -> int:
        with self._lock:
            if len(self.numbers()) >= MOST_GAMES:
                raise InputError(
                    f"{self.folder} holds {MOST_GAMES:,} games, which is the limit. Move some away."
                )
            number = int(new_file(self.folder).stem.removeprefix("game-"))
            self._save(number, sitting)
        return number

    def record(self, number: int) -> Record:
        return read_record(self._text(number), self._menu.rules)

    @contextmanager
    def opened(self, number: int) -> Iterator[Sitting]:
        """No other request touches a game meanwhile."""
        with self._lock:
            stamp, sitting = self._sittings.get(number, (None, None))
            if sitting is None or stamp != stamp_of(str(file_of(self.folder, number))):
                sitting = self._read(number)
                self._keep(number, sitting)
            yield sitting

    @contextmanager
    def changing(self, number: int) -> Iterator[Sitting]:
        with self.opened(number) as sitting:
            del self._sittings[number]  # If the change fails half way, the file is read again.
            yield sitting
            self._save(number, sitting)

    def _save(self, number: int, sitting: Sitting) -> None:
        sitting.save(file_of(self.folder, number))
        self._keep(number, sitting)

    def _keep(self, number: int, sitting: Sitting) -> None:
        self._sittings[number] = stamp_of(str(file_of(self.folder, number))), sitting
        if len(self._sittings) > _KEPT_IN_MEMORY:
            del self._sittings[next(iter(self._sittings))]

    def _text(self, number: int) -> str:
        return text_of(read_bytes(str(file_of(self.folder, number)), "saved game"))

    def _read(self, number: int) -> Sitting:
        record = self.record(number)
        game = Game(record=cast(Any, record))
        if game.record().split() != self._text(number).split():
            raise InputError(
                f"Game {number} was edited, and playing would overwrite that. Review it, and play "
                "on from there."
            )
        return Sitting(
            game, record.me, list(map(self._menu.opponent, record.against or ["master"]))
        )
