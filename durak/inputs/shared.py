"""The options that several questions have. --help loads all options, so none imports numba."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from durak.inputs import parsing
from durak.inputs.option import Option, Options
from durak.inputs.parsing import Bot, Bots, Count, Measures, Name, Names, Numbers, Variants
from simulator.limits import MAX_THREADS, MOVE_SECONDS

if TYPE_CHECKING:
    from simulator.batch.meters import Meter
    from simulator.game.rules import Rules
    from simulator.players.player import Player

DEFAULT_POOL = "lowest, pairs, hoarder, counter, expert"
STRONGEST_FAST = "expert"
CAP_WITH_PRECISION = 10**9
ON_A_CLUSTER = "On a Dask cluster"

Switch: TypeAlias = Option[bool, bool]
Sizes: TypeAlias = Option[Numbers, tuple[int, ...]]
Games: TypeAlias = Option[Count, int]
Precision: TypeAlias = Option[float | str, float | None]
RuleSets: TypeAlias = Option[Variants, tuple["Rules", ...]]
OnePlayer: TypeAlias = Option[Bot, "Player"]
Pool: TypeAlias = Option[Bots, tuple["Player", ...]]
AnyPlayers: TypeAlias = Option[Bots, tuple["Player", ...] | None]
Meters: TypeAlias = Option[Measures, tuple["Meter", ...] | None]


def switch(help: str, *flags: str) -> Switch:
    return Option(parsing.read_switch, False, "", help, flags=flags)


def all_figures() -> Switch:
    return switch("Print every table in full, not only the main figures.")


def quiet() -> Switch:
    return switch("No progress, speed or notes.", "--quiet", "-q")


def no_compile() -> Switch:
    return switch("Run plug-ins and measures as plain Python, to debug.")


def output_format(*formats: str) -> Option[str, str]:
    return Option(parsing.read_format, "table", "|".join(formats or parsing.FORMATS), "")


def players(default: Numbers) -> Sizes:
    return Option(
        parsing.read_players, default, "N", "Players at a table, from 2 to 7.", is_list=True
    )


def deck(default: Numbers) -> Sizes:
    return Option(parsing.read_decks, default, "N", "Cards in the deck.", is_list=True)


def variant(default: str) -> RuleSets:
    help = "A preset, PRESET:key=value or a .toml file."
    return Option(parsing.read_variants, default, "NAME", help, is_list=True, names_files=True)


def games(default: str, help: str) -> Games:
    return Option(parsing.read_count, default, "N", help)


def precision() -> Precision:
    help = "Play until every loss share is known this well; --games is then a cap."
    return Option(parsing.read_share, None, "0.1%", help)


def strategy(default: str | None, metavar: str, help: str = "", **more: Any) -> OnePlayer:
    return Option(parsing.read_strategy, default, metavar, help, names_files=True, **more)


def pool(default: str | None, shown_default: str = "") -> Option[Bots, Any]:
    return Option(
        parsing.read_pool,
        default,
        "NAME",
        "A strategy, a .py or .npz file, or exec:COMMAND; v2=mine.py names it v2. "
        "Repeat it to make a pool.",
        shown_default=shown_default,
        flags=("-s", "--strategy"),
        is_list=True,
        names_files=True,
    )


def lineup() -> AnyPlayers:
    help = "The strategy in each seat, instead of a pool."
    return Option(parsing.read_strategies, None, "A,B,...", help, names_files=True)


def measure() -> Meters:
    help = "Also take the measures in this file, or the one in FILE.py:NAME."
    return Option(parsing.read_measures, None, "FILE.py", help, is_list=True, names_files=True)


def move_time() -> Option[float | str, float | None]:
    help = "How long an exec: bot may take over a move."
    return Option(parsing.read_seconds, None, "TIME", help, shown_default=f"{MOVE_SECONDS}s")


def vary(help: str) -> Option[Names, list[Any] | None]:
    return Option(partial(parsing.listed, split=False), None, "KEY=A,B", help, is_list=True)


def weak() -> Option[Bot, Any]:
    shown_default = "a learned player with slips=0.25; otherwise lowest"
    return strategy(None, "NAME", "Whom it meets to measure skill.", shown_default=shown_default)


def record(help: str) -> Option[Name, parsing.RecordSource | None]:
    return Option(parsing.read_game_record, None, "FILE", help)


def games_folder() -> Option[Name, Path | None]:
    return Option(
        parsing.read_destination,
        None,
        "DIR",
        "Where games are saved.",
        shown_default="durak-results/games",
    )


@dataclass
class Seeded(Options):
    _: KW_ONLY
    seed: Option[int | str, int | None] = Option(
        parsing.whole_from(0, parsing.MAX_SEED),
        None,
        "N",
        "Gives the same games again.",
        shown_default="a fresh one",
    )
    quiet: Switch = quiet()

    @cached_property
    def seed_in_use(self) -> int:
        return parsing.fresh_seed() if self.seed is None else self.seed


@dataclass
class Working(Seeded):
    """The options of everything that plays many games."""

    _: KW_ONLY
    study: Option[Name, Name | None] = Option(
        parsing.as_written, None, "FILE", "Take options from a TOML file. Flags override it."
    )
    threads: Option[int | str, int | None] = Option(
        parsing.whole_from(1, MAX_THREADS),
        None,
        "N",
        "",
        shown_default="every core that may be used",
    )
    no_compile: Switch = no_compile()
    move_time: Option[float | str, float | None] = move_time()


@dataclass
class Playing(Working):
    """The options of a question whose games can be played on a cluster."""

    _: KW_ONLY
    # An address or a distributed.Client.
    scheduler: Option[Any, Any] = Option(
        parsing.as_written, None, "tcp://HOST:PORT", "Play on a Dask cluster.", group=ON_A_CLUSTER
    )
    wait: Option[float | str, float | None] = Option(
        parsing.read_seconds,
        None,
        "TIME",
        "How long to wait for a cluster's workers, such as 90s, 20m or 2h.",
        shown_default="5s; 30m if a cluster manager runs it",
        group=ON_A_CLUSTER,
    )


@dataclass
class Storing(Playing):
    """The options of a question whose run can be stored."""

    _: KW_ONLY
    out: Option[Name, Path | None] = Option(
        parsing.read_destination,
        None,
        "DIR",
        "Store the run, tables and charts; it resumes from there.",
    )
    overwrite: Switch = switch("Replace a run stored in --out.")


def games_or_cap(options: Options) -> int:
    """With a precision the games are only a cap, and the usual number would be too low a one."""
    is_open_ended = "precision" in options.given and "games" not in options.given
    return CAP_WITH_PRECISION if is_open_ended else int(options.settled["games"])
