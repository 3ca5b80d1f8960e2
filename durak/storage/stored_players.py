"""Players and measures as a run stores them. One that is read back holds no code that can run."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from simulator.batch.meters import Meter, Subject
from simulator.errors import DurakError
from simulator.players.decisions import Decisions
from simulator.players.player import SCRIPT, PlayCheck, Player, PlayerKind
from simulator.players.strategy import Strategy
from simulator.shell import command_in
from strategies.network.player import LearnedPlayer

_TEXTS = ("label", "name", "about", "source_hash", "file", "source", "alias")
_ADDED_HASHES = ("team_hash", "trumps_hash")
_MAPPINGS = {"values": (int, float), "parameters": (int, float), "helpers": (str,)}
# The patterns of each kind's name and file.
_POSSIBLE = {
    PlayerKind.BUILT_IN: (r"\w+", ""),
    PlayerKind.LEARNED: (r"\w+", r"|.+\.npz"),
    PlayerKind.PLUG_IN: (r"\w+|\(file\)", r".+\.py"),
    PlayerKind.OBJECT: ("strategy", r"\(script\)"),
    PlayerKind.POLICY: (r"\(policy\)", r"\(script\)"),
    PlayerKind.PROGRAM: ("exec:.+", ""),
}


class StoredPlayer(Player):
    def strategy(self) -> Strategy:
        raise DurakError(f"A stored run never runs {self.label}.")

    def compile(self, kinds: Sequence[str]) -> Decisions:
        return Decisions(self.strategy(), {}, None, kinds)


def encoded_player(player: Player) -> dict[str, Any]:
    record = {name: getattr(player, name) for name in ("kind", *_TEXTS, *_MAPPINGS, "check")}
    record["no_compile"] = player.is_plain_python
    if player.kind == PlayerKind.OBJECT:
        record["source"] = ""  # It is a pickle.
    if isinstance(player, LearnedPlayer):
        record |= {name: getattr(player, name) for name in _ADDED_HASHES}
    return record


def decoded_player(record: Mapping[str, Any]) -> Player:
    """Impossible fields raise `ValueError`, `TypeError`, `AttributeError` or `LookupError`."""
    kind = PlayerKind(record["kind"])
    fields = {name: record.get(name, "") for name in _TEXTS}
    is_possible = all(isinstance(text, str) for text in fields.values())
    for pattern, text in zip(_POSSIBLE[kind], (record["name"], record["file"]), strict=True):
        is_possible &= bool(re.fullmatch(pattern, text, re.IGNORECASE | re.DOTALL))
    for name, types in _MAPPINGS.items():
        fields[name] = record.get(name, {})
        is_possible &= all(isinstance(each, types) for each in fields[name].values())
    is_possible &= fields["values"].keys() <= fields["parameters"].keys()
    is_possible &= all(command_in(fields[name]) is None for name in ("file", "alias"))
    is_learned = kind == PlayerKind.LEARNED
    if not (is_possible and record["label"]) or (
        is_learned and "slips" not in record["parameters"]
    ):
        raise ValueError
    if is_learned:
        fields |= {name: str(record.get(name, "")) for name in _ADDED_HASHES}
        return LearnedPlayer(**fields)
    check = PlayCheck.read(record.get("check"))
    is_plain_python = bool(record.get("no_compile"))
    return StoredPlayer(kind=kind, **fields, check=check, is_plain_python=is_plain_python)


_METER_TEXTS = ("name", "about", "source_hash", "file", "source", "check")


def encoded_meter(meter: Meter) -> dict[str, Any]:
    record = {name: getattr(meter, name) for name in (*_METER_TEXTS, "helpers")}
    record |= {"per": meter.subject, "named": meter.is_named, "no_compile": meter.is_plain_python}
    return record | ({"source": ""} if meter.file == SCRIPT else {})  # It is a pickle.


def decoded_meter(record: Mapping[str, Any]) -> Meter:
    texts: dict[str, Any] = {name: str(record[name]) for name in _METER_TEXTS}
    if not texts["name"].isidentifier():  # It names a file.
        raise ValueError
    return Meter(
        **texts,
        helpers=dict(record["helpers"]),
        subject=Subject(record["per"]),
        is_named=bool(record["named"]),
        is_plain_python=bool(record["no_compile"]),
    )
