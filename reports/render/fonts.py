"""Text for matplotlib: in a font that has its letters, never read as a formula, never too long."""

import textwrap
from functools import cache
from os.path import commonprefix
from typing import Any

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from reports.text.escaping import printable

MAIN_FONT = "DejaVu Sans"
_NOT_FOR_TEXT = ("Last Resort", "STIX", "cm")  # matplotlib's fonts for formulas and for boxes.


@cache
def _font_with(sign: str) -> str | None:
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda font: font.name != MAIN_FONT)
    for font in fonts:
        is_text = not font.name.startswith(_NOT_FOR_TEXT)
        is_usable = is_text and font.style == "normal" and font.weight == 400
        if is_usable and _has_letter(font.fname, sign):
            return font.name
    return None


def _has_letter(font_file: str, sign: str) -> bool:
    try:
        return bool(FT2Font(font_file).get_char_index(ord(sign)))
    except (OSError, RuntimeError):
        return False


def fonts_for(text: Any) -> list[str]:
    """The main font, then those that fill its gaps for this text."""
    needed = {_font_with(sign) for sign in set(str(text)) if not sign.isascii()}
    return [MAIN_FONT, *sorted(filter(None, needed - {MAIN_FONT}))]


def missing_letters(text: Any) -> str:
    return "".join(sorted(s for s in set(str(text)) if not s.isascii() and not _font_with(s)))


def lettered(text: str, width: int, lines: int = 1) -> str:
    """The text wrapped, or cut in the middle, since names often differ at their ends.

    A letter that no installed font has is shown as its code, rather than as a blank box.
    """
    text = "".join(
        sign if sign.isascii() or _font_with(sign) else f"[U+{ord(sign):04X}]"
        for sign in printable(text)
    )
    kept = len(text)
    rows = textwrap.wrap(text, width, break_on_hyphens=False)
    while len(rows) > lines:
        kept = min(kept - 2, width * lines)
        rows = textwrap.wrap(f"{text[: kept // 2]}…{text[-(kept // 2) :]}", width)
    return "\n".join(rows).replace("$", r"\$")


def told_apart(names: list[str], width: int, lines: int = 1) -> list[str]:
    """Each name `lettered`. Those that would come out alike show where they begin to differ."""
    labels = [lettered(name, width, lines) for name in names]
    for label in {each for each in labels if labels.count(each) > 1}:
        alike = [place for place, each in enumerate(labels) if each == label]
        start = commonprefix([names[place] for place in alike])  # noqa: RUF071, not for paths
        shared = max(0, len(start) - width // 4)
        for number, place in enumerate(alike, 1):
            labels[place] = lettered(f"{number}: …{names[place][shared:]}", width, lines)
    return labels
