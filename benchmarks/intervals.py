"""The checks of docs/statistics.md: whether intervals hold, and what pairing the deals saves."""

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

import durak

TABLE: dict[str, Any] = {"players": 3, "deck": 36, "quiet": True}
POOL: dict[str, Any] = {"strategies": "pairs,hoarder,lowest", "variant": "classic", **TABLE}
PAIRED: dict[str, Any] = {"strong": "pairs", **TABLE}
LONG_RUN_SEED = 0


def coverage(
    question: Callable[..., durak.Result],
    options: dict[str, Any],
    effort: dict[str, Any],
    stems: dict[str, str],
    seeds: int,
    long_run: int,
    table_name: str | None = None,
) -> pd.DataFrame:
    """For each row and column, the share of seeds whose interval holds a long run's value."""

    def asked(**more: Any) -> pd.DataFrame:
        result = question(**options, **more)
        return result.tables[table_name] if table_name else result.table

    truth = asked(games=long_run, seed=LONG_RUN_SEED)
    key = "measure" if "measure" in truth else "strategy"
    truth = truth.set_index(key)
    held = []
    for seed in range(1, seeds + 1):
        table = asked(seed=seed, threads=1, **effort).set_index(key)
        low, high = (
            table.loc[truth.index, [f"{s}_{end}" for s in stems.values()]]
            for end in ("low", "high")
        )
        true = truth[list(stems)]
        held.append((true >= low.to_numpy()) & (true <= high.to_numpy()))
    return pd.concat(held).groupby(level=0).mean()


def false_winners(seeds: int) -> Counter[str]:
    duels = (
        durak.duel("random:salt=1", "random:salt=2", margin="3%", seed=seed, threads=1, quiet=True)
        for seed in range(1, seeds + 1)
    )
    return Counter(duel.table.verdict[0] for duel in duels)


def saving_from_pairing() -> None:
    result = durak.compare(strong="pairs", players=2, games="2M", seed=1, quiet=True)
    table = result.table.set_index("measure")
    widths = {s: table[f"{s}_high"] - table[f"{s}_low"] for s in ("base", "value", "difference")}
    saving = (widths["base"] ** 2 + widths["value"] ** 2) / widths["difference"] ** 2
    print(saving[["first_lead_edge", "draw_rate", "mean_bouts", "skill_gap"]].round(2))
    two: dict[str, Any] = {"deck": 36, "variant": "classic", "seed": 1, "quiet": True}
    for rival in ("hoarder", "hoarder:keep_from=14"):
        mirrored = durak.run(strategies=[rival, "pairs"], players=2, games="1M", **two).table
        apart = [
            durak.run(lineup=lineup, games="500k", **two).table.query("strategy == 'pairs'")
            for lineup in ([rival, "pairs"], ["pairs", rival])
        ]
        unpaired = sum((each.loss_high - each.loss_low).item() ** 2 for each in apart) / 4
        print(f"{rival} v pairs: {unpaired / (mirrored.loss_high - mirrored.loss_low)[0] ** 2:.2f}")


def without_stalls(seeds: int) -> None:
    """Length, takes and leads as `compare` shows them, also where stalls are very long."""
    stems = {"value": "value", "difference": "difference"}
    for other in ("five", "five:stall_limit=2000"):
        for effort in ({"games": 10_000}, {"precision": "1.5%"}):
            options = PAIRED | {"variant": ["classic", other]}
            held = coverage(durak.compare, options, effort, stems, seeds, 10**7, "without_stalls")
            print(f"\n{other}, 3 players, {effort}\n{held.round(3)}", flush=True)


@durak.per_game
def rare_rate(game: durak.FinishedGame) -> bool | None:
    return game.winner == 1 if game.bouts > 21 else None


@durak.per_seat
def rare_mean(game: durak.FinishedGame, seat: int) -> int | None:
    return durak.count(game.hand(seat)) if game.bouts > 21 else None


def measures(seeds: int) -> None:
    """The examples that a deal does not settle, and two measures that skip most games."""
    file = Path(__file__).parents[1] / "examples" / "measures.py"
    names = ("epaulettes", "comeback", "beats_with_trump")
    options = PAIRED | {"variant": "podkidnoy,perevodnoy"}
    options["measure"] = [rare_rate, rare_mean, *(f"{file}:{name}" for name in names)]
    stems = {"value": "value", "difference": "difference"}
    held = coverage(durak.compare, options, {"games": 10_000}, stems, seeds, 10**7)
    print(f"\nMeasures\n{held.loc[['rare_rate', 'rare_mean', *names]].round(3)}", flush=True)


def main(seeds: int) -> None:
    rates = {"win_rate": "win", "fool_rate": "fool", "loss_share": "loss", "draw_rate": "draw"}
    checks: list[tuple[Callable[..., durak.Result], dict[str, Any], dict[str, str], str]] = [
        (durak.run, POOL, rates | {"stall_rate": "stall"}, "1%"),
        (durak.compare, PAIRED, {"difference": "difference"}, "1.5%"),
        (durak.compare, PAIRED | {"players": 2}, {"difference": "difference"}, "1%"),
        (durak.tournament, POOL | {"players": 2}, {"rating": "rating"}, "1.5%"),
    ]
    for question, options, stems, precision in checks:
        for effort in ({"games": 10_000}, {"precision": precision}):
            print(f"\n{question.__name__}, {options['players']} players, {effort}")
            print(
                coverage(question, options, effort, stems, seeds, 10_000_000).round(3), flush=True
            )
    without_stalls(seeds)
    measures(seeds)
    print(f"\nDuels between equals: {dict(false_winners(seeds // 2))}")
    print("\nIndependent games needed for each paired one:")
    saving_from_pairing()


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
