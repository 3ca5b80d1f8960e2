"""Reading the text files that users write, however they were saved."""

import hashlib
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from simulator.errors import InputError, quoted, unknown

MAX_FILE_BYTES = 1_000_000

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"]
_WORD_PROCESSOR_SIGNS = str.maketrans("“”„‘’\u00a0\u202f", '"""\'\'  ', "\u200b\ufeff\x1a")


def is_file(path: str) -> bool:
    try:
        return Path(path).expanduser().is_file()
    except (OSError, ValueError, RuntimeError):
        return False


def stamp_of(path: str) -> object:
    """What changes when a file is written or replaced."""
    if not is_file(path):
        return None
    status = Path(path).expanduser().stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def checksum_of(path: Path) -> str:
    """Empty for what cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def read_text(path: str, kind: str) -> str:
    return text_of(_read_bytes(path, kind))


def text_of(data: bytes) -> str:
    """With Unix line ends."""
    import chardet  # It would slow down --help.

    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="cp1251")
    return re.sub(r"\r+\n?", "\n", data.decode(found["encoding"] or "utf-8", errors="replace"))


def read_source(path: str) -> str:
    """A Python file, as Python reads it."""
    data = _read_bytes(path, "strategy file")
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError):
        raise InputError(
            f"Python cannot read {quoted(path)} in this encoding. Save it as UTF-8."
        ) from None


def _read_bytes(path: str, kind: str) -> bytes:
    if not is_file(path):
        raise InputError(f"There is no {kind} {quoted(path)}. Check the name and the folder.")
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(path)}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{quoted(path)} is over the limit of 1 MB for a {kind}.")
    return data


def parse_toml(text: str) -> dict[str, Any]:
    for reading in (text, text.translate(_WORD_PROCESSOR_SIGNS)):
        try:
            return tomllib.loads(reading)
        except (ValueError, RecursionError) as error:
            problem = str(error)[:120]
    raise InputError(
        f"This is not valid TOML: {problem}. "
        'Write one key = value a line, with words in quotes, as in key = "word". '
        "A key in Russian needs quotes too."
    )


def plain_word(word: object) -> str:
    """A key or a value in the one spelling that the code uses."""
    text = unicodedata.normalize("NFKC", str(word)).strip().lower()
    return re.sub(r"[\s-]+", "_", text).replace("defense", "defence")


def with_known_keys(
    settings: Mapping[Any, Any], known: Collection[str], synonyms: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """The settings under their plain keys. Unknown and repeated keys are refused."""
    found: dict[str, Any] = {}
    for written, value in settings.items():
        key = plain_word(written)
        key = key if key in known else (synonyms or {}).get(key, key)
        if key not in known and isinstance(value, Mapping):
            raise InputError(f"Remove the heading [{written}]: the keys stand on their own.")
        if key not in known:
            raise unknown("key", written, known)
        if key in found:
            raise InputError(f"The key '{key}' is given twice. Keep one.")
        found[key] = value
    return found


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """An integer in a range, from a number or from its digits."""
    too_long = isinstance(value, int) and value.bit_length() > 64
    digits = not too_long and re.fullmatch(r"\s*\+?(\d[\d_]{0,30})(\.0*)?\s*", str(value))
    if digits and low <= (number := int(digits[1].replace("_", ""))) <= high:
        return number
    raise InputError(
        f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
    )
