"""The options of `serve`."""

from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from durak.inputs import parsing, shared
from durak.inputs.option import Option, Options
from durak.inputs.parsing import Name
from durak.inputs.shared import Pool, RuleSets, Switch


@dataclass
class ServeOptions(Options):
    command = "serve"

    _: KW_ONLY
    port: Option[int | str, int | None] = Option(
        parsing.whole_from(0, 65535),
        None,
        "N",
        "The port on 127.0.0.1; 0 takes any that is free.",
        shown_default="8036, if it is free",
    )
    no_browser: Switch = shared.switch("Only print the address.")
    against: Pool = Option(
        parsing.read_strategies,
        None,
        "NAME",
        "More opponents to offer, such as your own bot.",
        flags=("--against", "-s"),
        is_list=True,
    )
    variant: RuleSets = Option(
        parsing.read_variants,
        None,
        "NAME",
        "More rules to offer, such as a rule file.",
        is_list=True,
    )
    move_time: Option[float | str, float | None] = shared.move_time()
    out: Option[Name, Path | None] = shared.games_folder()
