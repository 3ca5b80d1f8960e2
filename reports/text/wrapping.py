"""Lines that fit a terminal."""

import shutil
import sys
import textwrap

from reports.text.escaping import printable
from simulator.shell import Command

WIDEST, NARROWEST = 80, 20


def line_width() -> int:
    """Lines shorten in a narrow terminal. Output to a file or a pipe is the same everywhere."""
    is_terminal = sys.stdout is not None and sys.stdout.isatty()
    columns = shutil.get_terminal_size().columns if is_terminal else WIDEST
    return max(NARROWEST, min(WIDEST, columns))


def wrapped(text: str, indent: str = "", keep_words_whole: bool = False) -> str:
    """Lines that fit the terminal."""
    if isinstance(text, Command):
        return printable(text)
    wrapper = textwrap.TextWrapper(
        line_width(), indent, indent, break_long_words=not keep_words_whole, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, printable(text).splitlines()))
