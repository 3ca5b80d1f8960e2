"""Keeping users' text as text, wherever it is shown."""

import re
import unicodedata


def printable(text: str) -> str:
    """With nothing that a terminal would obey or that cannot be encoded. Line ends stay."""
    return "".join(
        repr(sign)[1:-1] if sign != "\n" and _is_control(sign) else sign for sign in text
    )


def _is_control(sign: str) -> bool:
    overrides_direction = unicodedata.bidirectional(sign) in ("RLO", "LRO")
    return overrides_direction or unicodedata.category(sign) in ("Cc", "Cs")


def for_spreadsheet(value: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    if not isinstance(value, str):
        return value
    return f"'{printable(value)}" if value.startswith(("=", "+", "-", "@")) else printable(value)


def for_markdown(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|$&~#]|(?<!\w)_|_(?!\w)", r"\\\g<0>", printable(text))
