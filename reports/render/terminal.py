"""Writing to standard output and error, whatever is on the other end."""

import codecs
import errno
import os
import sys
from typing import TextIO

from reports.text.escaping import printable

_STAND_INS = {
    "♣": "C",
    "♦": "D",
    "♥": "H",
    "♠": "S",
    "±": "+-",
    "→": "->",
    "─": "-",
    "–": "-",
    "−": "-",
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    return _STAND_INS.get(sign, ascii(sign)[1:-1]), error.start + 1


codecs.register_error("durak_stand_in", _stand_in)


def encodable(text: str, encoding: str) -> str:
    """With letters in place of the signs that the encoding lacks."""
    return text.encode(encoding, "durak_stand_in").decode(encoding)


def _write(stream: TextIO | None, text: str, encoding: str | None = None) -> bool:
    """Returns whether anyone is still reading."""
    if stream is None:
        return False
    try:
        stream.flush()
        stream.buffer.write(text.encode(encoding or stream.encoding, "durak_stand_in"))
        stream.buffer.flush()
    except OSError as error:
        # Python flushes again as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # EINVAL is Windows' closed pipe.
            raise
        return False
    return True


def print_output(text: str, format: str = "table") -> bool:
    """Data is always UTF-8; a table for people takes the terminal's encoding."""
    return _write(sys.stdout, text, None if format == "table" else "utf-8")


def print_remark(text: str) -> None:
    _write(sys.stderr, printable(text) + "\n")
