"""Telling whether a player or a measure is the one that a stored run or a training began with.

It must have the same text and values, and give the same moves or readings on fixed deals.
"""

import hashlib
import math
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from simulator.batch.experiment import Arm, Experiment
from simulator.batch.meters import Meter
from simulator.batch.workers import interruptibly
from simulator.game.setting import Setting
from simulator.players.course import replay_deal
from simulator.players.player import MOST_CHECKED_GAMES, UNREPEATABLE, PlayCheck, Player, PlayerKind
from simulator.warnings import warn
from strategies.plugins.user_code import silenced
from strategies.registry import find

SEED = 20_000_003  # Stored checks depend on it, and on how `_played` picks and hashes its games.
SECONDS = 2.0  # A slow player gets the games that fit.


def with_a_check(player: Player, settings: Sequence[Setting], passed: PlayCheck | None) -> Player:
    """It keeps a check that it has `passed`. One that is not compiled plays a new check twice, to
    find out whether its games repeat at all.
    """
    if player.is_ours or passed:
        return replace(player, check=passed)
    check = _check(player, settings, MOST_CHECKED_GAMES, SECONDS)
    is_compiled = player.decisions(settings[0].rules).entries
    if not is_compiled and check != _check(player, settings, check.games):
        check = UNREPEATABLE
        warn(
            f"{player.label} does not repeat its games, so a change in how it plays will not be "
            "noticed when you go on with it."
        )
    return replace(player, check=check)


def change_in(
    player: Player, stored_hash: str, check: PlayCheck | None, settings: Sequence[Setting]
) -> str | None:
    """Why it cannot go on in place of a stored player of its kind, if it cannot."""
    name = _name_of(player)
    if player.is_ours:
        has_other_weights = player.is_learned and stored_hash != player.hash_at(settings)
        return f"it was played with other weights for {player.label}" if has_other_weights else None
    if reason := why_unknown(replace(player, source_hash=stored_hash, check=check)):
        return reason
    if stored_hash != player.hash_at(settings):
        causes = [f"{name} has been edited or replaced"]
        if player.kind != PlayerKind.PROGRAM:
            causes.append("reads other values than it did")
        if check is None:
            causes.append("an older release kept too little to tell")
        return ", or ".join(causes)
    if check and check.games and check != _check(player, settings, check.games):
        return f"{name} has changed, since it makes other moves on the same deals than it did"
    return None


def meter_with_a_check(meter: Meter, settings: Sequence[Setting]) -> Meter:
    return replace(meter, check=interruptibly(partial(_readings, meter, settings)))


def _readings(meter: Meter, settings: Sequence[Setting]) -> str:
    """A hash of them, over games of `pairs` that are shared out among the tables."""
    readings, deals = hashlib.sha256(), -(-MOST_CHECKED_GAMES // len(settings))
    with silenced():
        for rules, deck, seats in settings:
            arms = (Arm(rules, (0,) * seats),)
            games = Experiment(deck, (find("pairs"),), arms, lambda _: {}, SEED, meters=(meter,))
            block = next(games.blocks(range(1, deals + 1)))
            readings.update(repr(block.readings.tolist()).encode())
    return readings.hexdigest()[:20]


def change_in_meter(stored: Meter, meter: Meter | None) -> str | None:
    """Why a checked meter cannot go on in place of a stored one, if it cannot."""
    name = f"the measure {stored.name}"
    if meter is None:
        return f"it was played with {name} too. To add a measure, name {stored.spec} as well"
    if (meter.subject, meter.source_hash) != (stored.subject, stored.source_hash):
        return f"{name} has been edited or replaced, or reads other values than it did"
    if meter.check != stored.check:
        return f"{name} has changed, since it gives other values on the same deals than it did"
    return None


def why_unknown(stored: Player) -> str | None:
    """Why no player can be shown to be this stored one, if none can."""
    has_its_text = stored.kind == PlayerKind.PLUG_IN and stored.source_hash
    if stored.is_ours or stored.check or has_its_text:
        return None
    return f"an older release kept too little to tell whether {_name_of(stored)} has changed"


def _name_of(player: Player) -> str:
    return f"the {player.kind} {player.label if player.kind == PlayerKind.PROGRAM else player.stem}"


def _check(
    player: Player, settings: Sequence[Setting], games: int, seconds: float = math.inf
) -> PlayCheck:
    return interruptibly(partial(_played, player, settings, games, seconds))


def _played(player: Player, settings: Sequence[Setting], games: int, seconds: float) -> PlayCheck:
    """It takes the tables in turn, and their seats in turn, among copies of `pairs`."""
    moves, pairs, spent = hashlib.sha256(), find("pairs"), 0.0
    with silenced():
        player = player.afresh()
        for rules in dict.fromkeys(setting.rules for setting in settings):
            for each in (player, pairs):
                each.decisions(rules)  # Compiling is no part of the pace.
        for deal in range(1, games + 1):
            turn, table = divmod(deal - 1, len(settings))
            rules, deck, seats = settings[table]
            lineup = [player if seat == turn % seats else pairs for seat in range(seats)]
            began = time.monotonic()
            game = replay_deal(rules, deck, lineup, SEED, deal)
            if game.fault:
                raise game.fault
            moves.update(repr(game.moves).encode())
            if deal > 1:  # The first game starts a program.
                spent += time.monotonic() - began
            if spent > seconds:
                break
        player.afresh()  # The run's own games go to other processes.
    return PlayCheck(deal, moves.hexdigest()[:20])
