"""Trains MaskablePPO against `pairs`, and then duels it. It needs `pip install sb3-contrib`."""

from typing import Any

from sb3_contrib import MaskablePPO

import durak

model = MaskablePPO("MultiInputPolicy", durak.env(against="pairs"), batch_size=512, gamma=1, seed=1)
model.learn(500_000)


def choose(observation: Any, action_mask: Any) -> Any:
    seen = {"observation": observation, "action_mask": action_mask}
    return model.predict(seen, action_masks=action_mask, deterministic=True)[0]


ppo = durak.policy(choose)
for opponent in ("random", "lowest", "pairs"):
    print(durak.duel(ppo, opponent, games=2000, seed=2).verdict)
