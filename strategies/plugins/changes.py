"""Whether a plug-in is still the player that a stored run or a training was begun with.

A change that is certain is refused. Where the two cannot be compared, a warning says so.
"""

from collections.abc import Iterable

from simulator.game.rules import Rules
from simulator.players.player import SCRIPT, Player
from simulator.warnings import warn
from simulator.words import joined
from strategies.plugins import scripts
from strategies.plugins.identity import Identity, is_old_fingerprint
from strategies.plugins.old_fingerprint import OldFingerprint
from strategies.plugins.player import PluginPlayer

# With any of these in its text, the text does not settle what a plug-in plays.
_READS_DATA = r"\b(open|load\w*|read_\w+|from(file|txt)|genfromtxt|environ|getenv)\b"


def change_since(
    stored_hash: str, stored: Player | None, player: PluginPlayer, variants: Iterable[Rules]
) -> str | None:
    """What has changed, in words. A training keeps only the hash, and has no `stored` player."""
    if stored and _has_other_text(stored, player):
        return _edited(player)
    if is_old_fingerprint(stored_hash):
        change = _by_fingerprint(stored_hash, stored, player, variants)
    else:
        change = _by_identity(Identity.read(stored_hash), player)
    unknown = dict.fromkeys(name for name, _ in player.plugin.dependencies.unknown)
    if unknown and not change:
        _warn_of_doubt(player, f"{joined(unknown)} cannot be compared")
    return change


def _has_other_text(stored: Player, player: Player) -> bool:
    if player.file == SCRIPT:
        return stored.file != SCRIPT
    return stored.source != player.source or (
        _kept_its_helpers(stored) and stored.helpers != player.helpers
    )


def _kept_its_helpers(stored: Player) -> bool:
    """A run of format 1 did not. Its hash is a single word, where later ones have parts."""
    return not stored.source_hash.isalnum()


def _by_identity(before: Identity, player: PluginPlayer) -> str | None:
    now = Identity.read(player.source_hash)
    if before.differs_from(now):
        return _edited(player, "reads other values or modules than it did")
    if before.bytecode != now.bytecode and player.file == SCRIPT:  # A file has its text to go by.
        _warn_of_doubt(player, f"its code was stored by Python {before.python}")
    return None


def _by_fingerprint(
    stored_hash: str, stored: Player | None, player: PluginPlayer, variants: Iterable[Rules]
) -> str | None:
    old = OldFingerprint(player.plugin)
    if mistaken := [kind for kind in old.mistaken_for_helpers if _is_asked(kind, variants)]:
        return (
            f"an earlier release took {joined(mistaken)} in {player.file} for a helper, and made "
            "that decision as pairs does, so the stored games are those of another player"
        )
    if stored_hash == old.first_half and old.has_helpers:
        _warn_of_doubt(player, "the run is too old to hold the text of its helpers")
    if stored_hash in (old.whole, old.first_half):
        return None
    if player.file == SCRIPT:
        is_same_python = stored is not None and scripts.has_native_bytecode(stored.source)
        is_certain, is_same_text = is_same_python, stored is not None
    else:
        is_certain = not old.depends_on_python
        is_same_text = stored is not None and (_kept_its_helpers(stored) or not old.has_helpers)
    if is_certain:
        return _edited(player, "reads other values or modules than it did")
    if not is_same_text or player.plugin.mentions(_READS_DATA):
        return _edited(player, "reads other values, or was stored under another version of Python")
    _warn_of_doubt(player, "its stored fingerprint differs, as an upgrade of Python would make it")
    return None


def _is_asked(kind: str, variants: Iterable[Rules]) -> bool:
    return any(
        (each.throw_in if kind == "throw_in" else each.passing) != "none" for each in variants
    )


def _name(player: Player) -> str:
    return f"the Strategy {player.stem}" if player.file == SCRIPT else f"the plug-in {player.file}"


def _edited(player: Player, or_else: str = "") -> str:
    return f"{_name(player)} has been edited or replaced" + (f", or {or_else}" if or_else else "")


def _warn_of_doubt(player: Player, reason: str) -> None:
    warn(f"Cannot tell whether {_name(player)} has changed, because {reason}. Going on with it.")
