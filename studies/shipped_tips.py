"""Plays the tips that ship for the presets. The findings and the standard report show them."""

import shutil
import tempfile
from pathlib import Path

import durak
from durak.questions.tips.shipped import DECK, FOLDER, PLAYERS
from durak.storage.record import RUN_FILE
from simulator.game.rules import PRESETS

SEED = 1001

if __name__ == "__main__":
    for name in PRESETS:
        with tempfile.TemporaryDirectory() as out:
            print(durak.tips(name, players=PLAYERS, deck=DECK, seed=SEED, out=out))
            (FOLDER / name).mkdir(parents=True, exist_ok=True)
            shutil.copy(Path(out, RUN_FILE), FOLDER / name)
