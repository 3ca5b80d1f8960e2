"""Every rule key, declared once, and a variant as values for those keys."""

from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from simulator.game.keys import Choice, Key, Number, Shapes
from simulator.game.shapes import Shape, shape_mask
from simulator.limits import MAX_PLAYERS
from simulator.native.records import Record


def _rule(key: Key) -> Any:
    return field(default=key.default, metadata={"key": key})


@dataclass(frozen=True)
class Rules:
    """A variant. Two are equal if they make the same game, whatever they are called.

    The defaults are `classic`. Stored runs take a key's default for a key that they predate.
    """

    name: str = field(default="classic", compare=False)
    base: str = field(default="classic", compare=False)
    file: str = field(default="", compare=False)
    file_text: str = field(default="", compare=False)

    hand_size: int = _rule(Number(5, 1, 8, "Players are dealt {0} and draw up to {0}."))
    leads: tuple[Shape, ...] = _rule(
        Shapes(((1,), (2,), (3,), (2, 1), (4,), (2, 2), (4, 1), (3, 2), (2, 2, 1)))
    )
    defence: str = _rule(
        Choice(
            all="The defender beats the whole lead or takes all of it.",
            partial="The defender may beat part of the lead and take the rest.",
        )
    )
    first_lead: str = _rule(
        Choice(
            left_of_dealer="Seat 1, on the dealer's left, leads first.",
            right_of_dealer="The seat on the dealer's right leads first, to the dealer.",
            lowest_trump="Whoever is dealt the lowest trump leads first.",
        )
    )
    refill: str = _rule(
        Choice(
            attacker_first="After a bout the attacker draws first.",
            defender_first="After a bout the defender draws first.",
        )
    )
    last_bout: str = _rule(
        Choice(
            draw="If the last two go out together, it is a draw.",
            defender_loses="If the last two go out together, the defender is the fool.",
        )
    )
    max_players: int = _rule(Number(5, 2, MAX_PLAYERS, "Up to {} can play."))
    stall_limit: int = _rule(
        Number(100, 10, 100_000, "Three or more stall after {:,} bouts with no discard or draw.")
    )

    @property
    def spec(self) -> str:
        """What to pass to `--variant` to get these rules."""
        changes = (f"{key}={self.written(key)}" for key in self.differences(PRESETS[self.base]))
        return self.file or ":".join([self.base, *changes])

    def written(self, key: str) -> str:
        return KEYS[key].written(getattr(self, key))

    def sentence(self, key: str) -> str:
        return KEYS[key].sentence(getattr(self, key))

    def differences(self, other: "Rules") -> list[str]:
        return [key for key in KEYS if getattr(self, key) != getattr(other, key)]

    def obstacle(self, deck: int, players: int) -> str | None:
        """Why these cards cannot be dealt to so many, if they cannot."""
        if players > self.max_players:
            raised = replace(self, max_players=players)
            how = (
                f"set max_players = {players} in {self.file}" if self.file else f"use {raised.spec}"
            )
            return f"max_players is {self.max_players} (to raise it, {how})"
        if players * self.hand_size >= deck:
            return f"{players} hands of {self.hand_size} leave no card to turn up"
        return None

    def setup(self, deck: int, players: int) -> "Setup":
        setup = Setup.blank()
        setup.players, setup.deck_size = players, deck
        for name, key in KEYS.items():
            setattr(setup, name, key.encode(getattr(self, name)))
        setup.lead_stems = shape_mask(
            shape[:groups] for shape in self.leads for groups in range(1, len(shape))
        )
        return setup


KEYS: dict[str, Key] = {each.name: each.metadata["key"] for each in fields(Rules) if each.metadata}


def code(key: str, value: str) -> int:
    """The number that stands for a key's value in a `Setup`."""
    return KEYS[key].encode(value)


class Setup(Record):
    """A setting as the engine holds it: these fields, and one for each rule key."""

    more_fields = tuple(KEYS)

    players: int
    deck_size: int
    lead_stems: int  # A mask of the shapes that grow into leads as groups are added.

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> int: ...

        def __setattr__(self, key: str, value: int) -> None: ...


PRESETS: dict[str, Rules] = {}
ABOUT_PRESETS: dict[str, str] = {}


def _preset(name: str, about: str, **changes: Any) -> None:
    values = {key: KEYS[key].read(key, value) for key, value in changes.items()}
    PRESETS[name], ABOUT_PRESETS[name] = Rules(name, name, **values), about


_preset(
    "classic",
    "Fool with Couples: a lead is one card, or one or two pairs with or without a spare card.",
)
_preset(
    "five",
    "Alexander Serebryakov's house version: pairs need an unpaired card, the spreader.",
    leads="1/3/2+1/4+1/2+2+1",
)
_preset(
    "prostoy",
    "Prostoy Durak: leads of one, three or five cards, and the defender takes only what is not "
    "beaten.",
    leads="1/3/2+1/4+1/3+2/2+2+1",
    defence="partial",
)
_preset(
    "simple",
    "Six cards in hand, and one card a bout.",
    leads="1",
    hand_size=6,
    first_lead="lowest_trump",
)
