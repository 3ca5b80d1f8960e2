"""Rebuilds what `master` adds to its weights with teams. If stopped, it goes on where it was."""

from dataclasses import replace

from rebuilding import RESULTS, finished, share_asked

from strategies.network.master import SHIPPED_TEAMS, shipped_weights
from strategies.network.traits import TEAM_PARTS
from strategies.network.weights_file import TrainingConfig, WeightsFile, read_weights
from strategies.training.curriculum import team_curriculum

GAMES, SEED = 6_000_000, 3


def main(share: float) -> None:
    checkpoint = RESULTS / f"teams-{share:g}.npz"
    config = TrainingConfig(tuple(team_curriculum(SEED)), round(GAMES * share), SEED, "master")
    start = WeightsFile(shipped_weights().weights, config, games_done=0)
    trained = finished(read_weights(str(checkpoint)) if checkpoint.exists() else start, checkpoint)
    added = {needs: part for needs, part in trained.weights.items() if needs in TEAM_PARTS}
    file = WeightsFile(added, replace(config, settings=()), config.games)
    target = SHIPPED_TEAMS if share == 1 else RESULTS / SHIPPED_TEAMS.name
    target.write_bytes(file.to_bytes())
    checkpoint.unlink()
    print(f"Wrote {target}")


if __name__ == "__main__":
    main(share_asked())
