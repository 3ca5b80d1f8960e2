"""Study files: a command's options in TOML."""

from pathlib import Path
from typing import Any

from durak.inputs.option import Options
from durak.inputs.parsing import FILE_SUFFIX, beside, listed
from simulator.errors import InputError, quoted
from simulator.files import parse_toml, plain_word, read_text, with_known_keys
from simulator.game.rules import KEYS
from simulator.shell import command_in

_OTHER_SPELLINGS = {"strategy": "strategies", "variants": "variant", "decks": "deck"}


def read_study(path: str, kind: type[Options]) -> dict[str, Any]:
    """The options that a file gives, as it writes them."""
    text = read_text(path, "study file")
    try:
        return _read(text, kind, Path(path).expanduser().parent)
    except InputError as error:
        raise InputError(f"{quoted(path)}: {error}") from None


def _read(text: str, kind: type[Options], folder: Path) -> dict[str, Any]:
    written, entries = parse_toml(text), kind.entries()
    if not written:
        raise InputError("This study file is empty.")
    command = next((v for k, v in written.items() if plain_word(k) == "command"), kind.command)
    if plain_word(command) != kind.command:
        raise InputError(f"This study is for the command {quoted(command)}, not {kind.command}.")
    if "command" not in written and written.keys() & {"base", *KEYS}:
        raise InputError("This is a rule file, not a study. Give it as a variant.")
    known = dict.fromkeys(["command", "format", *(name for name in entries if name != "study")])
    options = with_known_keys(written, known, _OTHER_SPELLINGS)
    options = {name: value for name, value in options.items() if name in entries}
    for name, value in options.items():
        if not entries[name].metavar and not isinstance(value, bool):
            raise InputError(f"{name} must be true or false, not {quoted(value)}.")
        if entries[name].names_files:
            options[name] = [_beside(folder, item) for item in listed(value, name, folder=folder)]
    return options


def _beside(folder: Path, item: object) -> object:
    """A study names its files from its own folder, so that the folder can be shared."""
    from strategies.registry import split_alias

    if not (isinstance(item, str) and (suffix := FILE_SUFFIX.search(item))) or command_in(item):
        return item
    alias, rest = ("", item) if suffix[1].lower() == "toml" else split_alias(item, folder)
    return f"{alias}={beside(folder, rest.strip())}" if alias else beside(folder, item)
