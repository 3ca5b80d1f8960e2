"""Bringing a run of an older format up to today's, as it is read."""

from itertools import combinations
from typing import Any

import numpy as np

from simulator.batch.tally import Tally

Json = dict[str, Any]


def migrated(
    version: int, study: Json, game: Json, tallies: list[Tally]
) -> tuple[Json, Json, list[Tally]]:
    """The study, the sample game and the tallies."""
    if version < 2:
        game = _game_with_moves(game)
        if study["command"] == "tournament":
            tallies = [_tournament_with_totals(each, len(study["strategies"])) for each in tallies]
    if version < 3:
        study = study | {"strategies": list(map(_player_with_a_kind, study["strategies"]))}
        if study["command"] == "tune" and not (study.get("trials") or study.get("restart")):
            study["restart"] = study["best"]  # Without its trials, a search cannot be retraced.
    return study, game, tallies


def _player_with_a_kind(player: Json) -> Json:
    """It has no check. Of the users' players, only a plug-in's hash of its content is of use."""
    name, file = player["name"], player["file"]
    if player.pop("learned", False):
        return player | {"kind": "learned"}
    if name.startswith("exec:"):
        return player | {"kind": "program"}
    if file == "(script)":  # A strategy's source was a pickle.
        kind = "policy" if name == "(policy)" else "Strategy"
        return player | {"kind": kind, "source": "", "source_hash": ""}
    if file:  # Its hash was `content:bytecode:version`, or at first a fingerprint of no parts.
        content, *others = player["source_hash"].split(":")
        return player | {"kind": "plug-in", "source_hash": content if others else ""}
    return player | {"kind": "built-in"}


def _game_with_moves(game: Json) -> Json:
    """In format 1 every bout was a lead and a defence, so a game listed no moves."""
    for bout in game["bouts"]:
        attacker, defender = bout["attacker"], bout["defender"]
        bout["moves"] = [
            {"seat": attacker, "decision": "lead", "cards": bout["lead"]},
            {"seat": defender, "decision": "defend", "cards": bout["beaten"] + bout["cover"]},
        ]
        draws = {attacker: bout["attacker_draws"], defender: bout["defender_draws"]}
        bout["draws"] = [draws.get(seat + 1, []) for seat in range(len(game["hands"]))]
    return game | {"turn_up": game["stock"][-1]}


def _tournament_with_totals(tally: Tally, strategies: int) -> Tally:
    """Format 1 kept the products of all pairings' losses, from which today's sums follow."""
    if not tally.sums:
        return tally
    (lower,) = tally.sums.values()
    products = lower + np.tril(lower, -1).T
    totals = np.zeros((1 + strategies, len(products)), object)
    totals[0, 0] = 1  # The deals.
    for pairing, (first, second) in enumerate(combinations(range(strategies), 2), 1):
        totals[1 + first, pairing], totals[1 + second, pairing] = 1, -1
    names = ", ".join(["deals", *map(str, range(strategies))])
    sums = {
        "pairings": np.stack([products[0, 1:], products.diagonal()[1:]], axis=1),
        f"totals: {names}": np.tril(totals @ products @ totals.T),
    }
    return Tally(tally.deals, sums)
