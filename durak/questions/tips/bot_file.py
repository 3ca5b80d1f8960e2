"""The file that --bot names. It is replaced only while it is as durak wrote it."""

from pathlib import Path

from durak.runs.own_files import Seal
from durak.runs.safe_files import new_draft, write_whole
from reports.text.escaping import printable
from reports.text.names import table_of
from simulator.errors import InputError, named, quoted
from simulator.game.setting import Setting
from strategies.tips.habit import Tips
from strategies.tips.source import plug_in_source

_SEAL = Seal("\n\n# By this checksum durak tips knows an unedited file: ", "\n")


def refuse_if_unfit(path: Path) -> None:
    if path.suffix.lower() != ".py":
        raise InputError(f"{named('bot')} needs a name that ends in .py, not {quoted(str(path))}.")
    try:
        _SEAL.refuse_if_broken(path, f"give {named('bot')} another name")
        probe = new_draft(path.parent)
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def write_bot(path: Path, tips: Tips, setting: Setting) -> None:
    refuse_if_unfit(path)  # Again, since a search takes a while.
    remark = printable(f"The tips are for {table_of(setting)}. A later one overrides an earlier.")
    write_whole(path, _SEAL.on(plug_in_source(tips, remark)))
