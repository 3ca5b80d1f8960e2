"""The errors that users are meant to read."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches

_spellings: ContextVar[Mapping[str, str]] = ContextVar("spellings")


class DurakError(Exception):
    """A failure whose message is complete without a traceback."""


class InputError(DurakError, ValueError):
    """Input that was refused before any game was played."""


class StrategyError(DurakError):
    """A strategy or a measure raised an exception, or gave what it may not."""


@contextmanager
def spelled(spellings: Mapping[str, str]) -> Iterator[None]:
    """Have messages call these options as the caller wrote them: by a flag, or a key in a file."""
    token = _spellings.set({**_spellings.get({}), **spellings})
    try:
        yield
    finally:
        _spellings.reset(token)


def named(option: str) -> str:
    """An option's name for a message: `--games` on the command line, and `games` in Python."""
    return _spellings.get({}).get(option, option)


def switched_on(option: str) -> str:
    """How the caller turns a switch on: `--overwrite`, `overwrite=True`, or a label on the page."""
    return f"{option}=True" if named(option).startswith(option) else named(option)


def quoted(value: object) -> str:
    """A user's value, made short and safe to print."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:76]}...{text[-1]}"


def unknown(kind: str, word: object, known: Iterable[str], advice: str = "") -> InputError:
    """The refusal of a word that is not among the known ones, with the nearest of them."""
    choices = list(known)
    nearest = get_close_matches(str(word)[:80].lower(), choices, n=1)
    guess = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return InputError(
        f"Unknown {kind} {quoted(word)}.{guess} Choose from: {', '.join(choices)}{advice}."
    )
