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
    return click.option("--format", type=choice, default="table", help="[default: table]")


lineup = option("--lineup", metavar="A,B,...", help="The strategy in each seat, instead of a pool.")
seed = option("--seed", metavar="N", help="Gives the same games again. [default: a fresh one]")
quiet = click.option("-q", "--quiet", is_flag=True, help="No progress, speed or notes.")
any_format = formats("table", "csv", "json", "markdown")
running = together(
    seed,
    option("--threads", metavar="N", help="[default: every core that may be used]"),
    any_format,
    option("--out", metavar="DIR", help="Save the tables and charts in this folder."),
    quiet,
)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed."""
    return {name: value for name, value in options.items() if value not in (None, (), False)}


def ask(question: Callable[..., "durak.Result"], format: str, **options: Any) -> None:
    from reports.output.printing import print_result

    result = question(**given(options))
    print_result(result, format, options.get("quiet", False), options.get("seed") is not None)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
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
@pool("lowest, pairs, shedder, hoarder, counter")
@lineup
@tables(players="2-5", deck="36,52", variant="classic,five")
@option(
    "--by", metavar="WHAT", help="strategy, seat, or both. [default: strategy; seat for a lineup]"
)
@games("Games at each table, such as 200k or 1M.", "250k")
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

    chosen = given(options).keys() & {"strategies", "lineup", "players", "deck", "variant", "out"}
    if not chosen and options["format"] == "table":
        options["out"] = NEW_FOLDER
    ask(durak.run, **options)


@commands.command()
@pool("that of run")
@lineup
@tables(players="2", deck="36", variant="classic")
@option("--deal", metavar="N", help="A deal's number, or a range such as 1-200. [default: 1]")
@option("--fool", metavar="NAME", help="Show only games in which this strategy is the fool.")
@games("Stop after this many games.", "3 with --fool")
@seed
@formats("table", "json")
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
    except (click.Abort, KeyboardInterrupt):
        print_remark("Stopped.")
        return 130


def main() -> None:
    gc.set_threshold(100_000)  # Importing numba and pandas makes many objects and no garbage.
    if status := execute():
        print_output("")
        # Don't wait for threads, which may be compiling or stuck in a plug-in's loop.
        os._exit(status)
    gc.freeze()  # Spares the collection at exit.
