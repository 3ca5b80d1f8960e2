"""Commands that can be pasted as they are printed, in a POSIX shell and in cmd.exe."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence


def shell_word(word: object) -> str:
    text = str(word)
    if re.fullmatch(r"[\w@%+=:,./-]+", text):
        return text
    # Double quotes are the only ones that cmd.exe knows, but a POSIX shell looks inside them.
    if os.name != "nt" and re.search(r'[$`"!\\]', text):
        return shlex.quote(text)
    return f'"{text}"'


def as_argument(path: object) -> str:
    """A name that starts with a hyphen would be taken for a flag."""
    return f"./{path}" if str(path).startswith("-") else str(path)


class Command(str):
    """A line that is there to be copied, and so is never wrapped."""


def command_text(*words: object) -> Command:
    return Command(" ".join(["durak", *map(shell_word, words)]))


def call_text(function: str, keywords: Mapping[str, str]) -> Command:
    return Command(f"durak.{function}({', '.join(map('='.join, keywords.items()))})")


def command_in(name: str) -> str | None:
    """The command of an outside program, if a strategy's name has one after `exec:`."""
    found = re.fullmatch(r"(?:[^:=,]*=)?\s*exec:(.*)", name, re.IGNORECASE | re.DOTALL)
    return found[1].strip() if found else None


def as_flags(flag: str, names: Sequence[str]) -> list[str]:
    """A list for the command line. A program's command would swallow a comma after it."""
    lists = names if any(map(command_in, names[:-1])) else [",".join(names)]
    return [word for each in lists for word in (flag, each)]
