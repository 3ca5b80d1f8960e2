"""Each question's options: name, type, reader, default and help. It imports nothing heavy."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from durak.inputs import parsing
from durak.inputs.option import Option, Options
from durak.inputs.parsing import MAX_GAMES, Bot, CardsText, Count, Name, Names, Numbers, Variants
from durak.inputs.shared_options import (
    AnyPlayers,
    Games,
    OnePlayer,
    Playing,
    Pool,
    Precision,
    RuleSets,
    Seeded,
    Sizes,
    Storing,
    Switch,
    Working,
    all_option,
    deck_option,
    format_option,
    games_option,
    lineup_option,
    move_time_option,
    no_compile_option,
    players_option,
    pool_option,
    precision_option,
    quiet_option,
    strategy_option,
    switch,
    variant_option,
)
from simulator.limits import MAX_PLAYERS

if TYPE_CHECKING:
    from simulator.game.rules import Rules
    from simulator.players.player import Player

DEFAULT_POOL = "lowest, pairs, hoarder, counter, expert"
STRONGEST_FAST = "expert"

MAX_EVENING = 1000
MAX_GENERATIONS = 100_000


@dataclass
class RunOptions(Storing):
    command = "run"

    strategies: Pool = pool_option(DEFAULT_POOL)
    _: KW_ONLY
    lineup: AnyPlayers = lineup_option()
    field: Option[Bot, "Player | None"] = Option(
        parsing.read_strategy,
        None,
        "NAME",
        "Seat each strategy of the pool in turn, alone among copies of this one.",
        names_files=True,
    )
    players: Sizes = players_option("2-5")
    deck: Sizes = deck_option("36,52")
    variant: RuleSets = variant_option("classic,five")
    by: Option[Names, tuple[str, ...] | None] = Option(
        parsing.read_traits,
        None,
        "WHAT",
        "Any of strategy, seat, trumps and pairs.",
        shown_default="strategy; seat for a lineup",
    )
    games: Games = games_option("200k", "Games at each table, such as 500k or 1M.")
    precision: Precision = precision_option()
    save_games: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "FILE", "Write a row for each game, as .csv or .parquet."
    )
    save_moves: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "FILE", "Write a row for each move, as .csv or .parquet."
    )
    all: Switch = all_option()
    format = format_option()


@dataclass
class MovesOptions(RunOptions):
    """Every move of the usual run would fill the memory, so this has smaller defaults."""

    _: KW_ONLY
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    games: Games = games_option("10k", "Games at each table.")


def _weak_option() -> Option[Bot, Any]:
    shown_default = "a learned player with slips=0.25; otherwise lowest"
    return strategy_option(
        None, "NAME", "Whom it meets to measure skill.", shown_default=shown_default
    )


@dataclass
class CompareOptions(Storing):
    command = "compare"

    variant: RuleSets = variant_option("classic,five")
    _: KW_ONLY
    vary: Option[Names, list[Any] | None] = Option(
        partial(parsing.listed, split=False),
        None,
        "KEY=A,B",
        "Make the variants by changing one rule, or the deck.",
        is_list=True,
    )
    strong: Pool = Option(
        parsing.read_strategies,
        "master, expert, pairs",
        "NAME",
        "Who plays every seat. Repeat it for a panel, whose first member gives the figures.",
        is_list=True,
        names_files=True,
    )
    weak: Option[Bot, "Player | None"] = _weak_option()
    learn: Switch = switch("First train the first --strong further on each variant, several times.")
    learn_games: Games = games_option("100k", "Games in each of those trainings.")
    players: Sizes = players_option("2-5")
    deck: Sizes = deck_option(36)
    games: Games = Option(
        parsing.read_count,
        "300k",
        "N",
        "Games at each table.",
        shown_default="300k; 140k with a learned player",
    )
    precision: Precision = precision_option()
    all: Switch = all_option()
    format = format_option()


@dataclass
class SweepOptions(Storing):
    command = "sweep"

    variant: Option[Variants, tuple["Rules", ...] | None] = Option(
        parsing.read_variants,
        None,
        "NAME",
        "A preset, PRESET:key=value or a .toml file.",
        shown_default="every preset; classic with --vary",
        is_list=True,
        names_files=True,
    )
    _: KW_ONLY
    vary: Option[Names, list[Any] | None] = Option(
        partial(parsing.listed, split=False),
        None,
        "KEY=A,B",
        "Try each of these values; repeat it to try every combination.",
        is_list=True,
    )
    strong: OnePlayer = strategy_option("master", "NAME", "Who plays every seat.")
    weak: Option[Bot, "Player | None"] = _weak_option()
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    games: Games = games_option("80k", "Games for each rule set.")
    precision: Precision = precision_option()
    sort: Option[str, str] = Option(
        parsing.read_order, "fairness", "WHAT", "fairness, skill, length, draws or stalls."
    )
    max_bouts: Option[int | str, int | None] = Option(
        parsing.whole_from(1, MAX_GAMES), None, "N", "Recommend no rules that average more bouts."
    )
    max_draws: Option[float | str, float | None] = Option(
        parsing.read_rate, None, "5%", "Recommend no rules with more draws than this."
    )
    max_stalls: Option[float | str, float | None] = Option(
        parsing.read_rate, None, "1%", "Recommend no rules with more stalls than this."
    )
    format = format_option()


@dataclass
class DuelOptions(Storing):
    command = "duel"

    first: OnePlayer = strategy_option("pairs", "[A]", is_argument=True)
    second: OnePlayer = strategy_option(STRONGEST_FAST, "[B]", is_argument=True)
    _: KW_ONLY
    field: OnePlayer = strategy_option("pairs", "NAME", "The others, with three players or more.")
    margin: Option[float | str, float] = Option(
        parsing.read_share, "0.5%", "0.5%", "Loss shares this close are equal."
    )
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    games: Games = games_option("10M", "Give up after this many games.")
    format = format_option()


@dataclass
class TournamentOptions(Storing):
    command = "tournament"

    strategies: AnyPlayers = pool_option(None, "every fast built-in one")
    _: KW_ONLY
    gauntlet: Switch = switch("Play the first strategy against each other one, and no other pairs.")
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    games: Games = games_option("100k", "Games between each pair.")
    precision: Precision = precision_option()
    format = format_option()


@dataclass
class SeriesOptions(Storing):
    command = "series"

    _: KW_ONLY
    length: Option[int | str, int] = Option(
        parsing.whole_from(2, MAX_EVENING), 10, "N", "Games in an evening."
    )
    strategies: Pool = pool_option(STRONGEST_FAST)
    lineup: AnyPlayers = lineup_option()
    players: Sizes = players_option("2-5")
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    games: Games = games_option("200k", "Games at each table.")
    format = format_option()


@dataclass
class TipsOptions(Storing):
    command = "tips"

    variant: RuleSets = variant_option("classic")
    _: KW_ONLY
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    games: Games = games_option("30k", "Games against master that prove each tip.")
    search_games: Option[Count, int | None] = Option(
        parsing.read_count,
        None,
        "N",
        "The size of the search. A larger one finds smaller tips.",
        shown_default="as --games",
    )
    bot: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "FILE.py", "Write the player who follows the tips."
    )
    format = format_option()


@dataclass
class ShowOptions(Options):
    command = "show"

    folder: Option[Name, Path] = Option(
        parsing.read_path, None, "DIR", "", is_argument=True, is_required=True
    )
    _: KW_ONLY
    by: Option[Names, tuple[str, ...] | None] = Option(
        parsing.read_traits, None, "WHAT", "strategy, seat or strategy,seat, for results of run."
    )
    all: Switch = all_option()
    format = format_option()
    quiet = quiet_option()


@dataclass
class ReportOptions(Storing):
    command = "report"

    folders: Option[Names, list[Path] | None] = Option(
        parsing.read_paths, None, "[DIR]...", "", is_argument=True, is_list=True
    )
    _: KW_ONLY
    out: Option[Name, Path | None] = Option(
        parsing.read_destination,
        None,
        "PATH",
        "An .html file or a folder.",
        shown_default="the first DIR",
    )
    title: Option[str, str | None] = Option(
        parsing.read_title, None, "TEXT", "The page's title.", shown_default="the game's name"
    )
    strategies: Pool = pool_option(DEFAULT_POOL)
    players: Sizes = players_option("2-5")
    deck: Sizes = deck_option("36,52")
    variant: RuleSets = variant_option("classic,five")
    games: Option[Count, int | None] = Option(
        parsing.read_count, None, "N", "Games at each table.", shown_default="that of each command"
    )


@dataclass
class ReplayOptions(Seeded):
    command = "replay"

    _: KW_ONLY
    strategies: Pool = pool_option(DEFAULT_POOL)
    lineup: AnyPlayers = lineup_option()
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    deal: Option[int | str, range] = Option(
        partial(parsing.read_range, low=1, high=MAX_GAMES),
        1,
        "N",
        "A deal's number, or a range such as 1-200.",
    )
    fool: Option[str, str | None] = Option(
        parsing.as_written, None, "NAME", "Show only games in which this strategy is the fool."
    )
    games: Option[Count, int | None] = Option(
        parsing.read_count, None, "N", "Stop after this many games.", shown_default="3 with --fool"
    )
    view: Option[int | str, int | str | None] = Option(
        parsing.as_written, None, "SEAT", "Also show what this seat saw at each decision."
    )
    review: Switch = switch("Mark the mistakes, which takes a few seconds a game.")
    no_compile: Switch = no_compile_option()
    move_time: Option[float | str, float | None] = move_time_option()
    format = format_option("table", "json")


@dataclass
class ReviewOptions(Working):
    command = "review"

    strategy: Option[parsing.Bot, "Player | parsing.GameRecord"] = Option(
        parsing.read_strategy_or_record,
        None,
        "NAME",
        "A strategy, or a game record.",
        is_argument=True,
        is_required=True,
        names_files=True,
    )
    _: KW_ONLY
    against: OnePlayer = strategy_option("master", "NAME", "Who plays the other seats.")
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    games: Games = games_option("10k", "Games to review.")
    out: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "DIR", "Where to save the charts and the tables."
    )
    format = format_option()


def _record_option(help: str) -> Option[Name, parsing.GameRecord | None]:
    return Option(parsing.read_game_record, None, "FILE", help)


def _games_folder_option() -> Option[Name, Path | None]:
    return Option(
        parsing.read_destination,
        None,
        "DIR",
        "Where games are saved.",
        shown_default="durak-results/games",
    )


@dataclass
class PlayOptions(Seeded):
    command = "play"

    _: KW_ONLY
    against: Pool = Option(
        parsing.read_strategies,
        "master",
        "NAME",
        "Your opponents, from your left. From easy to hard: master:slips=0.25, master:slips=0.1, "
        "master and grandmaster.",
        flags=("--against", "-s"),
        is_list=True,
    )
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    game: Option[Name, parsing.GameRecord | None] = _record_option("A saved game to go on with.")
    move_time: Option[float | str, float | None] = move_time_option()
    out: Option[Name, Path | None] = _games_folder_option()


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
    no_browser: Switch = switch("Only print the address.")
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
    move_time: Option[float | str, float | None] = move_time_option()
    out: Option[Name, Path | None] = _games_folder_option()


def _cards_option(help: str, metavar: str = "CARDS") -> Option[CardsText, int]:
    return Option(parsing.read_card_set, "", metavar, help)


@dataclass
class AdviseOptions(Seeded):
    command = "advise"

    hand: Option[CardsText | parsing.GameInPlay, Any] = Option(
        parsing.read_hand_or_game, None, "CARDS", "Your cards."
    )
    _: KW_ONLY
    game: Option[Name, parsing.GameRecord | None] = _record_option(
        "An unfinished game record, in place of the other options."
    )
    trump: Option[str, int | None] = Option(
        parsing.read_trumps, None, "SUIT", "The trump suit, or the card that shows it."
    )
    stock: Option[int | str, int | str | None] = Option(
        parsing.as_written, None, "N", "Cards left to draw.", shown_default="as many as can be"
    )
    lead: Option[CardsText, int] = _cards_option("The lead to be answered. Without it, you lead.")
    beaten: Option[CardsText, int] = _cards_option("Attacking cards of this bout that are beaten.")
    covers: Option[CardsText, int] = _cards_option("The cards that beat those.")
    throw_in: Switch = switch("You are to throw in. With --lead, the defender takes that.")
    defender: Option[int | str, int] = Option(
        parsing.whole_from(1, MAX_PLAYERS - 1),
        1,
        "N",
        "When you throw in, or lead with teams: how many places to your left the defender sits.",
    )
    attacker: Option[int | str, int | None] = Option(
        parsing.whole_from(0, MAX_PLAYERS - 1),
        None,
        "N",
        "Where that is in doubt: how many places to your left the attacker sits, or 0 for you.",
    )
    turn_up: Option[CardsText, int] = _cards_option("The card under the stock.", "CARD")
    discards: Option[CardsText, int] = _cards_option("Cards known to have left the game.")
    others: Option[Numbers, list[Any] | None] = Option(
        parsing.listed, None, "N,N,...", "The other hands' sizes from your left, as they are now."
    )
    opponent: Option[CardsText | Iterable[CardsText], list[int]] = Option(
        parsing.read_hands,
        (),
        "CARDS",
        "Cards known to be in another hand; repeat it from your left.",
        is_list=True,
    )
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    all: Switch = switch("List every legal move, not only the best eight.")
    format = format_option()

    @classmethod
    def read(cls, given: Mapping[str, Any], from_file: Mapping[str, Any]) -> Self:
        from simulator.game.typed_cards import in_one_notation

        # An iterator could be read only once.
        given = {name: [*v] if isinstance(v, Iterator) else v for name, v in given.items()}
        names = ("hand", "trump", "lead", "beaten", "covers", "turn_up", "discards", "opponent")
        with in_one_notation([given.get(name) for name in names]):
            return super().read(given, from_file)


@dataclass
class TuneOptions(Storing):
    command = "tune"

    strategy: OnePlayer = strategy_option(None, "[NAME]", is_argument=True, is_required=True)
    _: KW_ONLY
    against: Pool = Option(
        parsing.read_pool, "pairs", "NAME", "The opponents.", is_list=True, names_files=True
    )
    generations: Option[Count, int] = Option(
        partial(parsing.read_count, most=MAX_GENERATIONS), 40, "N", "Rounds of the search."
    )
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    games: Games = games_option("10k", "Games for each candidate in each round.")
    format = format_option()


@dataclass
class LearnOptions(Working):
    command = "learn"

    file: Option[Name, Path] = Option(
        parsing.read_destination, None, "FILE", "", is_argument=True, is_required=True
    )
    _: KW_ONLY
    against: AnyPlayers = Option(
        parsing.read_pool,
        None,
        "NAME",
        "Train against these, to see how exploitable they are.",
        shown_default="self-play",
        is_list=True,
        names_files=True,
    )
    start: Option[Name, "Player | None"] = Option(
        parsing.read_start, "master", "NAME", "master, scratch or an .npz file.", names_files=True
    )
    players: Sizes = players_option(2)
    deck: Sizes = deck_option(36)
    variant: RuleSets = variant_option("classic")
    games: Games = games_option("200k", "Training games, shared among the tables.")
    out: Option[Name, Path | None] = Option(
        parsing.read_destination, None, "DIR", "Where to save the learning curve and the tables."
    )
    overwrite: Switch = switch("Replace a FILE that was trained in another way.")
    format = format_option()


@dataclass
class CheckOptions(Playing):
    command = "check"

    strategy: OnePlayer = strategy_option(None, "NAME", is_argument=True, is_required=True)
    _: KW_ONLY
    variant: RuleSets = variant_option("classic")
    games: Games = games_option("20k", "Games against each built-in strategy.")
    format = format_option()
