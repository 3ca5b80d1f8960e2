"""--vary: variants made by changing one rule of a base, or its deck."""

from typing import Any

from durak.inputs.parsing import decks_in_order, listed
from simulator.errors import InputError, named, quoted
from simulator.files import plain_word
from simulator.game.house_rules import changed
from simulator.game.rules import Rules


def varied_decks(change: Any) -> tuple[int, ...]:
    """From `deck=36,28`, in that order. It is empty if the change is to a rule."""
    key, equals, values = str(change).partition("=")
    is_of_decks = equals and plain_word(key) in ("deck", "decks", "deck_size")
    return decks_in_order(values, f"{named('vary')} deck") if is_of_decks else ()


def varied(base: Rules, change: Any) -> list[Rules]:
    """From `key=a,b,c`. Each is named after its change."""
    option, (key, equals, values) = named("vary"), str(change).partition("=")
    if not equals or not isinstance(change, str) or "=" in values:
        raise InputError(f"{option} takes one key=a,b,c, not {quoted(change)}.")
    try:
        return [changed(base, key, value) for value in listed(values, option)]
    except InputError as error:
        hint = " Put / between a list's shapes: leads=1/2+1,1/2+1/3."
        raise InputError(f"{option}: {error}{hint if plain_word(key) == 'leads' else ''}") from None
