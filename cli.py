"""The `durak` command. Heavy packages are imported inside the commands, to keep --help quick."""

import gc
import os
from collections.abc import Callable
from typing import Any

import click

import durak
from reports.output.terminal import print_output, print_remark
from simulator.errors import DurakError, InputError

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def option(*names: str, metavar: str, help: str, **settings: Any) -> Decorator:
    """An option whose text the reports package reads, and whose default it supplies."""
    return click.option(*names, metavar=metavar, help=help, **settings)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def pool(default: str) -> Decorator:
    return option(
        "-s",
        "--strategy",
        "strategies",
        metavar="NAME",
        multiple=True,
        help=f"A strategy or a .py file; repeat it to make a pool. [default: {default}]",
    )


def tables(players: str, deck: str, variant: str | None) -> Decorator:
    """The options that choose tables. A list has commas, or is made by repeating the option."""
    described = [
        ("--players", "N", "Players at a table, from 2 to 7.", players),
        ("--deck", "N", "Cards in the deck.", deck),
        ("--variant", "NAME", "A preset, PRESET:key=value or a .toml file.", variant),
    ]
    return together(
        *(
            option(name, metavar=metavar, multiple=True, help=f"{text} [default: {default}]")
            for name, metavar, text, default in described
            if default
        )
    )


def games(meaning: str, default: str) -> Decorator:
    return option("--games", metavar="N", help=f"{meaning} [default: {default}]")


def formats(*names: str) -> Decorator:
    choice = click.Choice(names, case_sensitive=False)
    return click.option("--format", type=choice, help="[default: table]")


lineup = option("--lineup", metavar="A,B,...", help="The strategy in each seat, instead of a pool.")
seed = option("--seed", metavar="N", help="Gives the same games again. [default: a fresh one]")
quiet = click.option("-q", "--quiet", is_flag=True, help="No progress, speed or notes.")
any_format = formats("table", "csv", "json", "markdown")
precision = option(
    "--precision",
    metavar="0.1%",
    help="Play until every loss share is known this well; --games is then a cap.",
)
threads = option("--threads", metavar="N", help="[default: every core that may be used]")
overwrite = click.option("--overwrite", is_flag=True, help="Replace a run stored in --out.")
study = option("--study", metavar="FILE", help="Take options from a TOML file. Flags override it.")
out = option(
    "--out", metavar="DIR", help="Store the run, tables and charts; it resumes from there."
)
no_compile = click.option(
    "--no-compile", is_flag=True, help="Run plug-ins as plain Python, to debug."
)
scheduler = option("--scheduler", metavar="tcp://HOST:PORT", help="Play on a Dask cluster.")
playing = together(study, seed, threads, scheduler, no_compile, quiet)
running = together(any_format, out, overwrite, playing)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed."""
    return {name: value for name, value in options.items() if value not in (None, (), False)}


def ask(question: Callable[..., "durak.Result"], **options: Any) -> None:
    from reports.printing import ask_and_print

    ask_and_print(question, given(options))


class Commands(click.Group):
    """Lists the commands by what people want to do."""

    PURPOSES = (
        ("Settle an argument", "run compare series"),
        ("Play better", "advise replay"),
        ("Write and improve a bot", "new check duel tournament tune"),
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


@commands.command()
@pool("lowest, pairs, hoarder, counter, expert")
@lineup
@tables(players="2-5", deck="36,52", variant="classic,five")
@option(
    "--by",
    metavar="WHAT",
    help="Any of strategy, seat, trumps and pairs. [default: strategy; seat for a lineup]",
)
@games("Games at each table, such as 500k or 1M.", "200k")
@precision
@option("--save-games", metavar="FILE", help="Write a row for each game, as .csv or .parquet.")
@running
def run(**options: Any) -> None:
    """Win rates by player count, deck size and variant.

    With no strategies or tables named, it plays the default study and saves its charts in a new
    folder under durak-results.

    \b
    Examples:
      durak run
      durak run -s pairs -s mine.py --players 2-5 --deck 36 --games 1M
      durak run --lineup pairs,lowest,pairs --by seat --format csv
    """
    from reports.output.folder import NEW_FOLDER

    chosen = given(options).keys() & {
        "strategies",
        "lineup",
        "players",
        "deck",
        "variant",
        "out",
        "study",
    }
    if not chosen and options["format"] in (None, "table"):
        options["out"] = NEW_FOLDER
    ask(durak.run, **options)


@commands.command()
@click.argument("variants", nargs=-1)
@option("--vary", metavar="KEY=A,B", multiple=True, help="Make the variants by changing one rule.")
@option("--strong", metavar="NAME", help="Who plays every seat. [default: expert]")
@option("--weak", metavar="NAME", help="Whom it meets to measure skill. [default: lowest]")
@tables(players="2-5", deck="36", variant="classic,five")
@games("Games at each table.", "300k")
@precision
@running
def compare(variants: tuple[str, ...], variant: tuple[str, ...], **options: Any) -> None:
    """What a rule changes, measured on the same shuffles.

    Each variant is compared with the first.

    \b
    Examples:
      durak compare classic five kitchen.toml
      durak compare five --vary hand_size=4,5,6 --players 3
    """
    ask(durak.compare, variant=variants + variant, **options)


@commands.command()
@click.argument("first", metavar="[A]", required=False)
@click.argument("second", metavar="[B]", required=False)
@option("--field", metavar="NAME", help="The others, with three players or more. [default: pairs]")
@option("--margin", metavar="0.5%", help="Loss shares this close are equal. [default: 0.5%]")
@tables(players="2", deck="36", variant="classic")
@games("Give up after this many games.", "10M")
@running
def duel(**options: Any) -> None:
    """Which of two strategies is stronger.

    It plays only until that is known.

    A defaults to pairs, and B to expert.

    \b
    Examples:
      durak duel mine.py
      durak duel hoarder pairs --players 4 --format json
    """
    ask(durak.duel, **options)


@commands.command()
@pool("every fast built-in one")
@tables(players="2", deck="36", variant="classic")
@games("Games between each pair.", "100k")
@precision
@running
def tournament(**options: Any) -> None:
    """Every pair of strategies head to head, with Elo ratings.

    \b
    Examples:
      durak tournament
      durak tournament -s pairs -s hoarder -s mine.py --precision 0.2%
    """
    ask(durak.tournament, **options)


@commands.command()
@option("--length", metavar="N", help="Games in an evening. [default: 10]")
@pool("expert")
@lineup
@tables(players="2-5", deck="36", variant="classic")
@games("Games at each table.", "200k")
@running
def series(**options: Any) -> None:
    """Whether the fool, who deals next, stays the fool.

    \b
    Examples:
      durak series --length 10
      durak series --lineup pairs,pairs,lowest --variant simple
    """
    ask(durak.series, **options)


@commands.command()
@click.argument("folder", metavar="DIR")
@option("--by", metavar="WHAT", help="strategy, seat or strategy,seat, for results of run.")
@any_format
@quiet
def show(**options: Any) -> None:
    """Print a stored run, without playing anything.

    \b
    Examples:
      durak show results
      durak show results --by seat --format csv
    """
    ask(durak.show, **options)


@commands.command()
@click.argument("folders", metavar="[DIR]...", nargs=-1)
@option("--out", metavar="PATH", help="An .html file or a folder. [default: the first DIR]")
@pool("that of run")
@tables(players="2-5", deck="36,52", variant="classic,five")
@games("Games at each table.", "that of each command")
@together(overwrite, playing)
def report(**options: Any) -> None:
    """Make a page to send to someone.

    It shows stored runs, or plays a standard study first.

    \b
    Examples:
      durak report
      durak report --variant classic,kitchen.toml --players 3 --deck 36
      durak report results other-results --out page.html
    """
    print_output(f"{durak.report(**given(options))}\n", "path")


@commands.command()
@pool("that of run")
@lineup
@tables(players="2", deck="36", variant="classic")
@option("--deal", metavar="N", help="A deal's number, or a range such as 1-200. [default: 1]")
@option("--fool", metavar="NAME", help="Show only games in which this strategy is the fool.")
@games("Stop after this many games.", "3 with --fool")
@seed
@formats("table", "json")
@option("--view", metavar="SEAT", help="Also show what this seat saw at each decision.")
@no_compile
@quiet
def replay(**options: Any) -> None:
    """Show the games of a run, bout by bout.

    \b
    Examples:
      durak replay --lineup pairs,lowest --seed 1 --deal 7
      durak replay -s pairs -s counter --players 3 --seed 1 --fool counter
      durak replay --lineup pairs,pairs --seed 1 --deal 1-200 --format json
    """
    from reports.questions.replay import replay

    replay(**given(options))


@commands.command()
@option("--hand", metavar="CARDS", required=True, help="Your cards.")
@option("--trump", metavar="SUIT", help="The trump suit, unless --turn-up gives it.")
@option("--stock", metavar="N", help="Cards left to draw. [default: as many as can be]")
@option("--lead", metavar="CARDS", help="The lead to be answered. Without it, you lead.")
@option("--turn-up", metavar="CARD", help="The card under the stock.")
@option("--discards", metavar="CARDS", help="Cards known to have left the game.")
@option(
    "--others", metavar="N,N,...", help="The other hands' sizes from your left, without the lead."
)
@option(
    "--opponent",
    metavar="CARDS",
    multiple=True,
    help="Cards known to be in another hand; repeat it from your left.",
)
@tables(players="2", deck="36", variant="classic")
@click.option("--all", is_flag=True, help="List every legal move, not only the best eight.")
@together(seed, any_format, quiet)
def advise(**options: Any) -> None:
    """Rank the moves of a position, with the chances of each.

    A card is a rank and then a suit: 10h, 10♥, Qd or дч. A Latin T is a ten and a Cyrillic Т an
    ace; D is a queen as a rank and diamonds as a suit. What is left out is sampled.

    \b
    Examples:
      durak advise --hand "7h 7s Qd Ac 10c" --trump S --stock 12
      durak advise --hand "9h As" --lead 7h --opponent "Kd 8s" --trump S --stock 0
    """
    ask(durak.advise, **options)


@commands.command()
@click.argument("strategy", metavar="NAME", required=False)
@option("--against", metavar="NAME", multiple=True, help="The opponents. [default: pairs]")
@option("--generations", metavar="N", help="Rounds of the search. [default: 40]")
@tables(players="2", deck="36", variant="classic")
@games("Games for each candidate in each round.", "10k")
@together(any_format, playing)
def tune(**options: Any) -> None:
    """Find better parameters for a strategy.

    \b
    Examples:
      durak tune hoarder --against pairs
      durak tune mine.py --against expert,pairs --players 2-4
    """
    ask(durak.tune, **options)


@commands.command()
@click.argument("file")
def new(file: str) -> None:
    """Write a commented strategy to start from.

    \b
    Example:
      durak new mine.py
    """
    from reports.questions.new import write_starter

    print_output(write_starter(file))


@commands.command()
@click.argument("strategy", metavar="NAME")
@games("Games against each built-in strategy.", "20k")
@together(any_format, playing)
def check(**options: Any) -> None:
    """Try a strategy's legality, speed and strength.

    \b
    Example:
      durak check mine.py
    """
    ask(durak.check, **options)


@commands.command()
def strategies() -> None:
    """List the built-in strategies and their parameters.

    \b
    Example:
      durak strategies
    """
    from reports.questions.catalogue import strategies_text

    print_output(strategies_text())


@commands.command()
@click.argument("variant", required=False)
def rules(variant: str | None) -> None:
    """List the variants, or explain one.

    \b
    Examples:
      durak rules
      durak rules five
      durak rules kitchen.toml
    """
    from reports.questions.catalogue import rules_text

    print_output(rules_text(variant))


def execute(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        return commands.main(arguments, prog_name="durak", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (DurakError, OSError) as error:
        print_remark(f"Error: {error}")
        return 2 if isinstance(error, InputError) else 1
    except (click.Abort, KeyboardInterrupt) as stop:
        print_remark(" ".join(["Stopped.", *getattr(stop.__cause__ or stop, "__notes__", [])]))
        return 130


def main() -> None:
    gc.set_threshold(100_000)  # Importing numba and pandas makes many objects and no garbage.
    if status := execute():
        print_output("")
        # Don't wait for threads, which may be compiling or stuck in a plug-in's loop.
        os._exit(status)
    gc.freeze()  # Spares the collection at exit.
