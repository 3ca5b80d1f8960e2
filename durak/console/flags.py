"""A question's options as click's flags and arguments."""

from typing import Any

import click

from durak.console.completion import completer
from durak.inputs.option import Option, Options
from simulator.errors import quoted
from simulator.shell import command_in
from simulator.warnings import warn
from simulator.words import joined

# The options that name the players who are studied, and those that name whom they meet.
_ROLES = (("-s", "--strong", "--strategy", "--lineup"), ("--against", "--field", "--weak"))
_PLAYERS_ARE_ARGUMENTS = ("duel", "tune", "review", "check")


class GroupedCommand(click.Command):
    """A question's command, whose help lists each group of options under its own heading."""

    def __init__(self, *arguments: Any, kind: type[Options], **more: Any) -> None:
        super().__init__(*arguments, **more)
        self._headings = {name: entry.group for name, entry in kind.entries().items()}

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            commands = getattr(ctx.find_root().command, "commands", {})
            owners = [name for name, each in commands.items() if error.option_name in _flags(each)]
            if not owners:
                raise
            advice = (
                f"{error.option_name} is an option of {joined(owners)}, but not of {self.name}."
            )
            raise click.UsageError(
                f"{advice} {self._instead_of(error.option_name)}".strip(), ctx
            ) from None

    def _instead_of(self, flag: str) -> str:
        """The option that plays the same part here, or else the arguments that do."""
        roles = sorted(_ROLES, key=lambda role: flag not in role)
        if flag not in roles[0]:
            return ""
        named = [each.metavar or "" for each in self.params if isinstance(each, click.Argument)]
        ours = [[each for each in role if each in _flags(self)] for role in roles]
        if named and self.name in _PLAYERS_ARE_ARGUMENTS and (roles[0] is _ROLES[0] or not ours[0]):
            return f"Name the players as arguments: durak {self.name} {' '.join(named)}"
        return f"Use {found[0]} here." if (found := [*ours[0], *ours[1]]) else ""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                heading = self._headings.get(parameter.name or "", Option.group)
                groups.setdefault(heading, []).append(record)
        for heading, records in groups.items():
            with formatter.section(heading):
                formatter.write_dl(records)


def _flags(command: click.Command) -> list[str]:
    return [flag for parameter in command.params for flag in parameter.opts]


def parameters(kind: type[Options]) -> list[click.Parameter]:
    """click only collects the text. Reading it, and the defaults, are left to the options."""
    return [_parameter(entry) for entry in kind.entries().values()]


def _parameter(entry: Option[Any, Any]) -> click.Parameter:
    if entry.is_argument:
        return click.Argument(
            [entry.name],
            metavar=entry.metavar,
            nargs=-1 if entry.is_list else 1,
            required=not entry.metavar.startswith("["),
            shell_complete=completer(entry),
        )
    names = [*entry.flags, entry.name]
    if not entry.metavar:
        return click.Option(names, is_flag=True, help=entry.help)
    default = entry.shown_default or entry.default
    is_choice = "|" in entry.metavar
    return click.Option(
        names,
        type=click.Choice(entry.metavar.split("|"), case_sensitive=False) if is_choice else str,
        metavar=None if is_choice else entry.metavar,
        multiple=True,  # Otherwise click would drop all but the last in silence.
        shell_complete=completer(entry),
        required=entry.is_required,
        help=f"{entry.help} [default: {default}]".lstrip() if default else entry.help,
    )


def typed(kind: type[Options], values: dict[str, Any]) -> dict[str, Any]:
    """The options that were typed. If one that is no list is repeated, the last value counts.

    But a list of strategies can go on after an outside program's command only by repeating.
    """
    given = {name: value for name, value in values.items() if value not in (None, (), False)}
    for name, entry in kind.entries().items():
        if isinstance(given.get(name), tuple) and not entry.is_list:
            if given[name][1:] and any(
                command_in(part) for each in given[name] for part in str(each).split(",")
            ):
                continue
            *earlier, given[name] = given[name]
            if set(earlier) - {given[name]}:
                warn(f"{entry.spelling} is given more than once: using {quoted(given[name])}.")
    return given


def spellings(kind: type[Options]) -> dict[str, str]:
    return {name: entry.spelling for name, entry in kind.entries().items()}
