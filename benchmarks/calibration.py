"""How well `loss_chance` foretells `loss`: the table of docs/moves.md."""

import pandas as pd

import durak

SEED, GAMES = 70_001, 20_000  # Training never saw this seed.
TABLES = [("classic", "master,master"), ("podkidnoy", "master,master")]
TABLES += [("classic", "master,master,master,master"), ("classic", "pairs,master")]
EDGES = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1]

if __name__ == "__main__":
    for variant, lineup in TABLES:
        moves = durak.moves(lineup=lineup, variant=variant, games=GAMES, seed=SEED, quiet=True)
        own = moves[moves.strategy == lineup.partition(",")[0]]
        bands = own.groupby(pd.cut(own.loss_chance, EDGES, include_lowest=True), observed=True)
        means = bands[["loss_chance", "loss"]].mean().to_numpy() * 100
        print(variant, lineup, *(f"{said:.0f} → {lost:.0f}" for said, lost in means), sep=" | ")
