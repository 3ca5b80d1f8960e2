"""The options of `show`."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from durak.inputs import parsing, shared
from durak.inputs.option import Option, Options
from durak.inputs.parsing import Name, Names
from durak.inputs.shared import Switch


@dataclass
class ShowOptions(Options):
    command = "show"

    folder: Option[Name, Path] = Option(
        parsing.read_path, None, "DIR", "", is_argument=True, is_required=True
    )
    _: KW_ONLY
    by: Option[Names, tuple[str, ...] | None] = Option(
        parsing.read_words, None, "WHAT", "strategy, seat or strategy,seat, for results of run."
    )
    all: Switch = shared.all_figures()
    format = shared.output_format()
    quiet = shared.quiet()
