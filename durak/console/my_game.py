"""durak.toml: the variant, the deck and the players that commands in this folder start from."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from durak.inputs.option import MY_GAME
from durak.inputs.parsing import read_decks, read_players, read_variants
from durak.inputs.reading_options import OTHER_SPELLINGS, Asked, reading
from simulator.errors import InputError
from simulator.files import parse_toml, read_text, with_known_keys
from simulator.game.rules import Rules

_READERS: dict[str, Callable[[Any, str], tuple[Any, ...]]] = {
    "variant": read_variants,
    "deck": read_decks,
    "players": read_players,
}


def reading_a_command(kind: type[Asked], given: dict[str, Any]) -> AbstractContextManager[Asked]:
    has_my_game = "variant" in kind.entries() and Path(MY_GAME).exists()
    return reading(kind, given, _my_game() if has_my_game else {})


def _my_game() -> dict[str, Any]:
    text = read_text(MY_GAME, "study file")
    try:
        written = with_known_keys(parse_toml(text), _READERS, OTHER_SPELLINGS)
        read = {name: _READERS[name](value, name) for name, value in written.items()}
        if several := [name for name, values in read.items() if values[1:]]:
            raise InputError(f"{several[0]} takes one value here, since this is your own game.")
    except InputError as error:
        raise InputError(f"{MY_GAME}: {error}") from None
    return {name: each.spec if isinstance(each, Rules) else each for name, (each,) in read.items()}
