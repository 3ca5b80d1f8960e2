"""Rebuilds what `master` adds under the rules about trumps. If stopped, it goes on where it was."""

from dataclasses import replace

from packing import packed
from rebuilding import RESULTS, finished, share_asked

from strategies.network.master import SHIPPED_TEAMS, SHIPPED_TRUMPS, shipped_parts
from strategies.network.traits import TRUMP_PARTS
from strategies.network.weights_file import TrainingConfig, WeightsFile, read_weights
from strategies.training.curriculum import trump_curriculum

GAMES, SEED = 8_000_000, 4
MOST_BYTES, SETTINGS_FOR_PACKING = 4_900_000, 600


def main(share: float) -> None:
    checkpoint, base = RESULTS / f"trumps-{share:g}.npz", shipped_parts(SHIPPED_TEAMS)
    config = TrainingConfig(tuple(trump_curriculum(SEED)), round(GAMES * share), SEED, "master")
    start = WeightsFile(base, config, games_done=0)
    trained = finished(read_weights(str(checkpoint)) if checkpoint.exists() else start, checkpoint)
    added = {needs: trained.weights[needs] for needs in TRUMP_PARTS}
    added = dict(packed(added, config.settings[:SETTINGS_FOR_PACKING], MOST_BYTES, base))
    file = WeightsFile(added, replace(config, settings=()), config.games)
    target = SHIPPED_TRUMPS if share == 1 else RESULTS / SHIPPED_TRUMPS.name
    target.write_bytes(file.to_bytes())
    checkpoint.unlink()
    print(f"Wrote {target}")


if __name__ == "__main__":
    main(share_asked())
