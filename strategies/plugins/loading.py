"""Loading a user's strategy, from a file or from the frozen copy of a notebook's object."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from simulator.errors import InputError
from simulator.files import read_source
from simulator.game.state import DECISIONS
from simulator.players.decisions import Decisions
from simulator.players.player import SCRIPT, Player
from simulator.players.strategy import Strategy, decisions_of
from simulator.warnings import warn
from strategies.plugins import helpers, scripts
from strategies.plugins.dependencies import Dependencies
from strategies.plugins.discovery import checked, chosen_name, strategies_in
from strategies.plugins.project import Project
from strategies.plugins.user_code import UserCode, loading, silenced


class Plugin(UserCode):
    """One strategy. Nothing is shared with another load."""

    def __init__(
        self, file: str, source: str, name: str | None, sent_helpers: Mapping[str, str] | None
    ) -> None:
        project = None if file == SCRIPT else Project(file, source, sent_helpers)
        try:
            if project:
                strategies = strategies_in(project.module)
            else:
                strategies = {scripts.UNNAMED: checked(scripts.thawed(source))}
        except (InputError, NameError) as error:
            raise InputError(f"{file}: {error}") from None
        self.name = chosen_name(file, strategies, name)
        self.strategy: Strategy = strategies[self.name]
        decisions = {kind: getattr(self.strategy, kind) for kind in DECISIONS}
        super().__init__(file, source, project, decisions)
        self.decisions_of = lru_cache(maxsize=256)(Player.new_decisions)

    def has_changed(self) -> bool:
        """Whether its files have been edited, or a value that it reads in another module."""
        folder = Path(self.file).expanduser().parent
        files = {str(folder / path): text for path, text in self.helpers.items()}
        if any(
            read_source(file) != text for file, text in {self.file: self.source, **files}.items()
        ):
            return True
        if not any(map(helpers.helper_source, self.dependencies.other_modules)):
            return False
        now = Dependencies(decisions_of(self.strategy))
        return helpers.is_any_edited() or now.description != self.dependencies.description

    def compile(self, values: Mapping[str, float], kinds: Sequence[str]) -> Decisions:
        with self.compiling() as copy:
            return Decisions(self.strategy, values, copy.form_of, kinds)


def load(
    file: str, source: str, name: str | None = None, sent_helpers: Mapping[str, str] | None = None
) -> Plugin:
    with loading():
        plugin = Plugin(file, source, name, sent_helpers)
    if plugin.mentions(r"\brandom\b|\bsecrets\b|urandom"):
        _warn_of_random_constants(plugin, name)
    return plugin


def _warn_of_random_constants(plugin: Plugin, name: str | None) -> None:
    with silenced():
        again = Plugin(plugin.file, plugin.source, name, plugin.helpers)
    if again.dependencies.values != plugin.dependencies.values:
        warn(
            f"{plugin.file} makes other values each time that it is loaded, so a seed cannot "
            "replay its games. Write the values in the file, or give their generator a seed."
        )
