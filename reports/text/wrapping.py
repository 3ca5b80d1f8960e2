"""Lines that fit a terminal."""

import textwrap

from reports.text.escaping import printable

WIDTH = 80


def wrapped(text: str, indent: str = "", keep_words_whole: bool = False) -> str:
    """Lines that fit the terminal. A command or a `-s` is there to be copied, and stays whole."""
    wrapper = textwrap.TextWrapper(
        WIDTH, indent, indent, break_long_words=not keep_words_whole, break_on_hyphens=False
    )
    lines = printable(text).splitlines()
    return "\n".join(
        line if line.startswith(("-s ", "durak ", "durak.")) else wrapper.fill(line)
        for line in lines
    )
