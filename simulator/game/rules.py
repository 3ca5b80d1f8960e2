"""Rule sets: the presets, and what a table needs in order to be dealt."""

from dataclasses import dataclass, field, replace
from typing import Any

from simulator.game.shapes import Shape, shape_mask, shape_name
from simulator.game.state import FIRST_LEADS, MAX_PLAYERS, Setup

CHOICES = {
    "defence": ("all", "partial"),
    "first_lead": FIRST_LEADS,
    "refill": ("attacker_first", "defender_first"),
    "last_bout": ("draw", "defender_loses"),
}
RANGES = {"hand_size": (1, 8), "max_players": (2, MAX_PLAYERS), "stall_limit": (10, 100_000)}
KEYS = ("hand_size", "leads", *CHOICES, "max_players", "stall_limit")

_CLASSIC_LEADS = ((1,), (2,), (3,), (2, 1), (4,), (2, 2), (4, 1), (3, 2), (2, 2, 1))


@dataclass(frozen=True)
class Rules:
    """A variant. Two are equal if they make the same game, whatever they are called."""

    name: str = field(default="classic", compare=False)
    base: str = field(default="classic", compare=False)
    file: str = field(default="", compare=False)
    file_text: str = field(default="", compare=False)

    hand_size: int = 5
    leads: tuple[Shape, ...] = _CLASSIC_LEADS
    defence: str = "all"
    first_lead: str = "left_of_dealer"
    refill: str = "attacker_first"
    last_bout: str = "draw"
    max_players: int = 5
    stall_limit: int = 100

    @property
    def spec(self) -> str:
        """What to pass to `--variant` to get these rules."""
        changes = (f"{key}={self.written(key)}" for key in self.differences(PRESETS[self.base]))
        return self.file or ":".join([self.base, *changes])

    def written(self, key: str) -> str:
        if key == "leads":
            return "/".join(map(shape_name, self.leads))
        return str(getattr(self, key))

    def differences(self, other: "Rules") -> list[str]:
        return [key for key in KEYS if getattr(self, key) != getattr(other, key)]

    def obstacle(self, deck: int, players: int) -> str | None:
        """Why this table cannot be dealt, if it cannot."""
        if players > self.max_players:
            return f"max_players is {self.max_players}"
        if players * self.hand_size >= deck:
            return f"{players} hands of {self.hand_size} leave no card to turn up"
        return None

    def setup(self, deck: int, players: int) -> Any:
        setup = Setup.blank()
        setup.players = players
        setup.deck_size = deck
        setup.hand_size = self.hand_size
        setup.leads = shape_mask(self.leads)
        setup.lead_stems = shape_mask(
            shape[:groups] for shape in self.leads for groups in range(1, len(shape))
        )
        setup.partial_defence = self.defence == "partial"
        setup.first_lead = FIRST_LEADS.index(self.first_lead)
        setup.defender_draws_first = self.refill == "defender_first"
        setup.defender_loses = self.last_bout == "defender_loses"
        setup.stall_limit = self.stall_limit
        return setup


def _preset(name: str, **changes: Any) -> Rules:
    return replace(Rules(name=name, base=name), **changes)


PRESETS = {
    rules.name: rules
    for rules in (
        _preset("classic"),
        _preset("five", leads=((1,), (3,), (2, 1), (4, 1), (2, 2, 1))),
        _preset(
            "prostoy", leads=((1,), (3,), (2, 1), (4, 1), (3, 2), (2, 2, 1)), defence="partial"
        ),
        _preset("simple", leads=((1,),), hand_size=6, first_lead="lowest_trump"),
    )
}
