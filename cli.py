"""The `durak` command. Heavy packages are imported inside the commands, to keep --help quick."""

import gc
import inspect
import logging
import os
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

import durak
from durak.console import flags
from durak.console.completion import complete_path, complete_variant
from durak.console.play.options import PlayOptions
from durak.inputs.option import Options
from durak.inputs.parsing import NEW_FOLDER
from durak.questions.advise.options import AdviseOptions
from durak.questions.check.options import CheckOptions
from durak.questions.compare.options import CompareOptions
from durak.questions.duel.options import DuelOptions
from durak.questions.learn.options import LearnOptions
from durak.questions.replay.options import ReplayOptions
from durak.questions.report.options import ReportOptions
from durak.questions.review.options import ReviewOptions
from durak.questions.run.options import RunOptions
from durak.questions.series.options import SeriesOptions
from durak.questions.show.options import ShowOptions
from durak.questions.sweep.options import SweepOptions
from durak.questions.tips.options import TipsOptions
from durak.questions.tournament.options import TournamentOptions
from durak.questions.tune.options import TuneOptions
from durak.web.options import ServeOptions
from reports.render.terminal import print_output, print_remark
from simulator.errors import DurakError, InputError, spelled
from simulator.warnings import LOGGER, collecting_warnings

Command = Callable[..., None]


def asking(kind: type[Options], *arguments: click.Argument) -> Callable[[Command], click.Command]:
    """Declare a command with a question's options. It gets those that were typed."""

    def declare(command: Command) -> click.Command:
        @wraps(command)
        def invoke(**values: Any) -> None:
            # A message may also point to an option of run's, such as --out.
            with spelled(flags.spellings(RunOptions) | flags.spellings(kind)):
                command(flags.typed(kind, values))

        params = [*arguments, *flags.parameters(kind)]
        return commands.command(cls=flags.GroupedCommand, kind=kind, params=params)(invoke)

    return declare


def ask(kind: type[Options], given: dict[str, Any]) -> None:
    from durak.console.printing import ask_print_and_save

    ask_print_and_save(getattr(durak, kind.command), kind, given)


def with_variants(given: dict[str, Any]) -> dict[str, Any]:
    """Variants may be given as arguments, as flags, or both."""
    variants = given.pop("variants", ()) + given.get("variant", ())
    return given | {"variant": variants or None}


def with_a_folder(given: dict[str, Any]) -> dict[str, Any]:
    """A chart is saved unasked, unless the output is data or a study file has its say."""
    is_settled = given.keys() & {"out", "study"} or given.get("format", "table") != "table"
    return given if is_settled else given | {"out": NEW_FOLDER}


class Commands(click.Group):
    """Lists the commands by what people want to do."""

    PURPOSES = (
        ("Settle an argument", "run compare sweep series"),
        ("Play better", "tips serve play advise replay"),
        ("Write and improve a bot", "new check review duel tournament tune learn"),
        ("Share results", "report show"),
        ("Look things up", "rules strategies"),
    )

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for purpose, names in self.PURPOSES:
            with formatter.section(purpose):
                formatter.write_dl(
                    (name.ljust(10), self.commands[name].get_short_help_str(64))
                    for name in names.split()
                )


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="durak-sim", prog_name="durak")
def commands() -> None:
    """Study the card game Fool with Couples and its house rules.

    \b
    Examples:
      durak run
      durak run -s pairs -s mine.py --players 2-4
      durak rules five
    """


@asking(RunOptions)
def run(given: dict[str, Any]) -> None:
    """Win rates by player count, deck size and variant.

    With no strategies or tables named, it plays the default study and saves its charts in a new
    folder under durak-results.

    \b
    Examples:
      durak run
      durak run -s pairs -s mine.py --players 2-5 --deck 36 --games 1M
      durak run -s mine.py --field pairs
      durak run --lineup pairs,lowest,pairs --by seat --format csv
    """
    choices = {"strategies", "lineup", "field", "players", "deck", "variant", "out", "study"}
    if not given.keys() & choices and given.get("format", "table") == "table":
        given["out"] = NEW_FOLDER
    ask(RunOptions, given)


@asking(CompareOptions, click.Argument(["variants"], nargs=-1, shell_complete=complete_variant))
def compare(given: dict[str, Any]) -> None:
    """What a rule changes, measured on the same shuffles.

    Each variant is compared with the first. A panel of players shows whether the answer depends on
    who plays.

    \b
    Examples:
      durak compare classic five kitchen.toml
      durak compare five --vary hand_size=4,5,6 --players 3
      durak compare podkidnoy --vary deck=36,28
      durak compare classic kitchen.toml --players 3 --learn
    """
    ask(CompareOptions, with_variants(given))


@asking(SweepOptions, click.Argument(["variants"], nargs=-1, shell_complete=complete_variant))
def sweep(given: dict[str, Any]) -> None:
    """Recommend the fairest and most skilful of many rule sets.

    \b
    Examples:
      durak sweep --players 3-4 --max-bouts 20 --max-stalls 1%
      durak sweep --vary hand_size=4,5,6 --vary first_lead=left_of_dealer,lowest_trump
    """
    ask(SweepOptions, with_variants(given))


@asking(DuelOptions)
def duel(given: dict[str, Any]) -> None:
    """Which of two strategies is stronger.

    It plays only until that is known.

    A defaults to pairs, and B to expert.

    \b
    Examples:
      durak duel "exec:node bot.js" pairs
      durak duel mine.py
      durak duel hoarder pairs --players 4 --format json
    """
    ask(DuelOptions, given)


@asking(TournamentOptions)
def tournament(given: dict[str, Any]) -> None:
    """Every pair of strategies head to head, with Elo ratings.

    \b
    Examples:
      durak tournament
      durak tournament -s pairs -s hoarder -s mine.py --precision 0.2%
      durak tournament -s mine.py -s pairs -s expert -s master --gauntlet
    """
    ask(TournamentOptions, given)


@asking(SeriesOptions)
def series(given: dict[str, Any]) -> None:
    """How much of an evening is luck, and who stays the fool.

    \b
    Examples:
      durak series --length 10
      durak series --lineup pairs,pairs,lowest --variant simple
    """
    ask(SeriesOptions, given)


@asking(TipsOptions, click.Argument(["variants"], nargs=-1, shell_complete=complete_variant))
def tips(given: dict[str, Any]) -> None:
    """Rules of thumb for the table, each proved by play.

    It takes under a minute. Without --out, the run and its charts are saved in a new folder
    under durak-results.

    \b
    Examples:
      durak tips
      durak tips podkidnoy --players 3 --bot follower.py
    """
    ask(TipsOptions, with_a_folder(with_variants(given)))


@asking(ShowOptions)
def show(given: dict[str, Any]) -> None:
    """Print a stored run, without playing anything.

    \b
    Examples:
      durak show results
      durak show results --by seat --format csv
    """
    ask(ShowOptions, given)


@asking(ReportOptions)
def report(given: dict[str, Any]) -> None:
    """Make a page to send to someone.

    It shows stored runs, or plays a standard study first.

    \b
    Examples:
      durak report
      durak report --variant classic,kitchen.toml --players 3 --deck 36
      durak report results other-results --out page.html
    """
    from durak.console.my_game import reading_a_command

    with reading_a_command(ReportOptions, given) as asked:
        print_output(f"{inspect.unwrap(durak.report)(asked)}\n", "path")


@asking(ReplayOptions)
def replay(given: dict[str, Any]) -> None:
    """Show the games of a run, bout by bout.

    \b
    Examples:
      durak replay --lineup pairs,lowest --seed 1 --deal 7
      durak replay -s pairs -s counter --players 3 --seed 1 --fool counter --review
      durak replay --lineup pairs,pairs --seed 1 --deal 1-200 --format json
    """
    from durak.console.my_game import reading_a_command
    from durak.console.printing import print_games

    with reading_a_command(ReplayOptions, given) as asked:
        print_games(asked)


@asking(AdviseOptions)
def advise(given: dict[str, Any]) -> None:
    """Rank the moves of a position, with the chances of each.

    A card is a rank and a suit: 10h, 10♥, Qd or дч. D is a queen as a rank and diamonds as
    a suit. A Latin T is a ten, but an ace beside the ranks B or D. What is left out is sampled.

    \b
    Examples:
      durak advise --hand "7h 7s Qd Ac 10c" --trump S --stock 12
      durak advise --hand "9h As" --lead 7h --opponent "Kd 8s" --trump S --stock 0
      durak advise --variant podkidnoy --hand "7s 9d Qd Ac Kc" --trump S \\
        --beaten 7h --covers 9h --throw-in
      durak advise --game game.txt
    """
    ask(AdviseOptions, given)


@asking(TuneOptions)
def tune(given: dict[str, Any]) -> None:
    """Find better parameters for a strategy.

    \b
    Examples:
      durak tune hoarder --against pairs
      durak tune mine.py --against expert,pairs --players 2-4 --out tuning
    """
    ask(TuneOptions, given)


@asking(LearnOptions)
def learn(given: dict[str, Any]) -> None:
    """Teach master your rules, or an opponent's weaknesses.

    FILE ends in .npz, and is then a strategy. If training is stopped, the same command goes on from
    it. Without --out, the learning curve is saved in a new folder under durak-results.

    \b
    Examples:
      durak learn kitchen.npz --variant kitchen.toml --players 3
      durak learn hunter.npz --against mine.py --games 1M
    """
    ask(LearnOptions, with_a_folder(given))


@asking(ReviewOptions)
def review(given: dict[str, Any]) -> None:
    """Find the worst moves of your game, or a strategy's worst habits.

    NAME is a game record or a strategy. Each habit of a strategy is mended in turn with master's
    moves, to see what that gains. Without --out, the run and its charts are saved in a new folder
    under durak-results.

    \b
    Examples:
      durak review game.txt
      durak review mine.py
      durak review pairs --variant podkidnoy --players 3
    """
    ask(ReviewOptions, with_a_folder(given))


@asking(PlayOptions)
def play(given: dict[str, Any]) -> None:
    """Play in the terminal, with hints and a review.

    \b
    Examples:
      durak play
      durak play --against grandmaster
      durak play --variant podkidnoy --players 3 --against master:slips=0.25
      durak play --game durak-results/games/game-1.txt
    """
    from durak.console.my_game import reading_a_command
    from durak.console.play.evening import play

    with reading_a_command(PlayOptions, given) as asked:
        play(asked)


@asking(ServeOptions)
def serve(given: dict[str, Any]) -> None:
    """Play, review and get advice in the browser.

    It needs the web extra, and listens only on this computer.

    \b
    Examples:
      durak serve
      durak serve --variant kitchen.toml --against mine.py --port 8000
    """
    from durak.console.my_game import reading_a_command
    from durak.web.serving import serve

    with reading_a_command(ServeOptions, given) as asked:
        serve(asked)


@commands.command()
@click.argument("file", shell_complete=complete_path)
@click.option("--measure", is_flag=True, help="Write measures, not a strategy.")
def new(file: str, measure: bool) -> None:
    """Write a commented strategy, or some measures, to start from.

    \b
    Examples:
      durak new mine.py
      durak new --measure questions.py
    """
    from durak.console.new import write_starter

    print_output(write_starter(file, measure))


@asking(CheckOptions)
def check(given: dict[str, Any]) -> None:
    """Try a strategy's legality, speed and strength.

    It must play legally under every preset. Its speed and strength are measured under --variant.

    \b
    Examples:
      durak check mine.py
      durak check mine.py --variant podkidnoy
    """
    ask(CheckOptions, given)


@commands.command()
def strategies() -> None:
    """List the built-in strategies and their parameters.

    \b
    Example:
      durak strategies
    """
    from durak.console.catalogue import strategies_text

    print_output(strategies_text())


@commands.command()
@click.argument("variant", required=False, shell_complete=complete_variant)
def rules(variant: str | None) -> None:
    """List the variants, or explain one.

    \b
    Examples:
      durak rules
      durak rules five
      durak rules kitchen.toml
    """
    from durak.console.catalogue import rules_text

    print_output(rules_text(variant))


class _Remarks(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_remark(record.getMessage())


_REMARKS = _Remarks()


def execute(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    LOGGER.addHandler(_REMARKS)
    try:
        with collecting_warnings():
            return commands.main(arguments, prog_name="durak", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (DurakError, OSError) as error:
        print_remark(f"Error: {error}")
        return 2 if isinstance(error, InputError) else 1
    except (click.Abort, KeyboardInterrupt) as stop:
        print_remark("\n".join(["Stopped.", *getattr(stop.__cause__ or stop, "__notes__", [])]))
        return 130
    except MemoryError:
        print_remark("Error: There is not enough memory.")
        return 1
    finally:
        LOGGER.removeHandler(_REMARKS)


def main() -> None:
    gc.set_threshold(100_000)  # Importing numba and pandas makes many objects and no garbage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads would only spin at the start.
    os.environ.pop("MPLBACKEND", None)  # Jupyter sets its own, which we may lack and never need.
    if status := execute():
        print_output("")
        # Don't wait for threads, which may be compiling or stuck in a plug-in's loop.
        os._exit(status)
    gc.freeze()  # Spares the collection at exit.
