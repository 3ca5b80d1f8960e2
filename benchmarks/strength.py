"""The figures of docs/strong-play.md. Run it with the names of parts, or with none."""

import sys
from functools import partial
from typing import Any

from timing import HERE, baseline_speed, report_ratio, speed

import durak

SEED = 20_001  # Tuning never saw it.
TABLE: dict[str, Any] = {"players": 2, "deck": 36, "variant": "classic", "quiet": True}
SIMPLER = ["random", "lowest", "pairs", "shedder", "saver", "hoarder", "counter"]


def match(strategy: str, opponent: str, games: int) -> None:
    row = durak.run(strategies=[strategy, opponent], games=games, seed=SEED, **TABLE).table.iloc[0]
    print(
        f"{strategy:28} against {opponent:7} "
        f"wins {row.win_rate:.1%} ±{row.win_high - row.win_rate:.1%}, "
        f"{row.wins / (row.wins + row.fools):.1%} of decided games",
        flush=True,
    )


def strength() -> None:
    match("expert", "pairs", 1_000_000)
    match("search", "pairs", 20_000)
    match("search", "expert", 2000)


def effort() -> None:
    sizes = ["rollouts=0:nodes=0", "rollouts=0", "rollouts=100", "rollouts=400", "rollouts=4000"]
    for setting in [*sizes, "nodes=0", "expert_rollouts=0", "shared_deals=0", "halving=0"]:
        match(f"search:{setting}", "pairs", 8000)


def every_table() -> None:
    """The narrowest lead over any simpler strategy, with all of them in one pool."""
    for pool, variants, games in (
        ([*SIMPLER, "expert"], "classic,five", 200_000),
        ([*SIMPLER, "expert"], "prostoy", 200_000),
        ([*SIMPLER, "expert"], "simple", 200_000),
        ([*SIMPLER, "expert", "search"], "classic,five", 3000),
    ):
        table = durak.run(pool, variant=variants, games=games, seed=SEED, quiet=True).table
        shares = table.pivot_table("loss_share", ["variant", "deck", "players"], "strategy")
        leads = shares[pool[:-1]].min(axis=1) - shares[pool[-1]]
        print(
            f"{pool[-1]} leads in {(leads > 0).sum()} of the {len(leads)} tables of {variants}, "
            f"by {leads.min():.1%} or more",
            flush=True,
        )


def cost() -> None:
    pairs = partial(speed, 500_000, lineup="pairs,pairs")
    for lineup in ("expert,pairs", "expert,expert"):
        report_ratio(f"{lineup} over pairs,pairs", partial(speed, 100_000, lineup=lineup), pairs, 5)
    search = partial(speed, 150, strategies="search,pairs", players=2)
    report_ratio("baseline games for one of search", partial(baseline_speed, 500_000), search, 3)
    plain = partial(speed, 2000, lineup=[HERE / "pairs_copy.py"] * 2, no_compile=True)
    report_ratio("compiled over --no-compile", pairs, plain, 3)


if __name__ == "__main__":
    for part in (strength, effort, every_table, cost):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
