"""A player whose strategy is the user's own: a file, or an object from a notebook."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Self

from simulator.files import read_source
from simulator.game.setting import Setting
from simulator.native.cache import digest
from simulator.native.records import Array
from simulator.players.decisions import Decisions
from simulator.players.player import SCRIPT, WHOLE_FILE, Player, PlayerKind
from simulator.players.strategy import Strategy, Uncompiled, decisions_of
from strategies.network.master import shipped_network
from strategies.plugins import scripts
from strategies.plugins.dependencies import Dependencies
from strategies.plugins.loading import Plugin, load


@dataclass(frozen=True, kw_only=True)
class PluginPlayer(Player):
    """Its `source_hash` is that of its text and values."""

    bytecode_hash: tuple[str, str]
    loaded: Plugin | None = field(default=None, compare=False, repr=False)
    load_id: str = field(default="", compare=False)  # By this, a worker loads it only once.
    live: Strategy | None = field(default=None, compare=False)  # A notebook's own object.
    live_description: object = field(default=None, compare=False, repr=False)
    # It tells apart two of a notebook's objects that differ only in values of unknown kinds.
    pickle_hash: str = ""

    @classmethod
    def from_file(cls, file: str, name: str | None) -> "PluginPlayer":
        plugin = load(file, read_source(file), name)
        return cls._of(plugin, Path(file).stem if plugin.name == WHOLE_FILE else plugin.name)

    @classmethod
    def from_object(cls, strategy: Strategy) -> "PluginPlayer":
        found = Dependencies(decisions_of(strategy))
        player = cls._of(load(SCRIPT, scripts.frozen(strategy, found)), scripts.name_of(strategy))
        return replace(player, live=strategy, live_description=found.description)

    @classmethod
    def _of(cls, plugin: Plugin, label: str) -> "PluginPlayer":
        return cls(
            kind=PlayerKind.PLUG_IN if plugin.project else PlayerKind.OBJECT,
            label=label,
            name=plugin.name,
            about=" ".join(plugin.strategy.about.split()),
            source_hash=plugin.content_hash,
            bytecode_hash=plugin.bytecode_hash,
            file=plugin.file,
            source=plugin.source,
            helpers=plugin.helpers,
            loaded=plugin,
            load_id=uuid.uuid4().hex,
            pickle_hash=digest(plugin.source) if plugin.dependencies.unknown else "",
        )

    def __getstate__(self) -> dict[str, object]:
        """Another process has the source to load it from."""
        return vars(self) | {"loaded": None, "live": None, "live_description": None}

    def afresh(self) -> Self:
        """From the text that it carries, with its globals as that text sets them."""
        if not (self.is_plain_python or isinstance(self.strategy(), Uncompiled)):
            return self  # Compiled code keeps nothing between games.
        plugin = load(self.file, self.source, self.name, self.helpers)
        return replace(self, loaded=plugin, live=None)

    @property
    def plugin(self) -> Plugin:
        if self.loaded:
            return self.loaded
        texts = self.file, self.source, self.name, tuple(self.helpers.items())
        plugin = _loaded_on_arrival(*texts, self.load_id)
        plugin.check_arrival(self.source_hash, self.bytecode_hash)
        return plugin

    def strategy(self) -> Strategy:
        return self.live or self.plugin.strategy

    def compile(self, kinds: Sequence[str]) -> Decisions:
        return self.plugin.compile(self.values, kinds)

    def cached_decisions(self, kinds: Sequence[str]) -> Decisions:
        # Two loads of a file give equal players, so each load keeps its own decisions.
        return self.plugin.decisions_of(self, kinds)

    def data_for(self, setting: Setting) -> Array | None:
        """The network that `master_move` plays by."""
        is_needed = self.plugin.dependencies.may_call("master_move") and not self.is_plain_python
        return shipped_network(setting.setup) if is_needed else None

    def has_changed(self) -> bool:
        if self.live:
            return Dependencies(decisions_of(self.live)).description != self.live_description
        return self.plugin.has_changed()


@lru_cache(maxsize=64)
def _loaded_on_arrival(
    file: str, source: str, name: str, helpers: Iterable[tuple[str, str]], _load_id: str
) -> Plugin:
    """The plug-in of a player that another process sent."""
    return load(file, source, name, dict(helpers))
