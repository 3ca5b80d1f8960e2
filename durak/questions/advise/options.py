"""The options of `advise`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

from durak.inputs import parsing, shared
from durak.inputs.option import Option
from durak.inputs.parsing import CardsText, Name, Numbers
from durak.inputs.shared import RuleSets, Seeded, Sizes, Switch
from simulator.limits import MAX_PLAYERS


def _cards_option(help: str, metavar: str = "CARDS") -> Option[CardsText, int]:
    return Option(parsing.read_card_set, "", metavar, help)


@dataclass
class AdviseOptions(Seeded):
    command = "advise"

    hand: Option[CardsText | parsing.GameInPlay, Any] = Option(
        parsing.read_hand_or_game, None, "CARDS", "Your cards."
    )
    _: KW_ONLY
    game: Option[Name, parsing.RecordSource | None] = shared.record(
        "An unfinished game record, in place of the other options."
    )
    trump: Option[str, int | None] = Option(
        parsing.read_trumps, None, "SUIT", "The trump suit, or the card that shows it."
    )
    stock: Option[int | str, int | str | None] = Option(
        parsing.as_written, None, "N", "Cards left to draw.", shown_default="as many as can be"
    )
    lead: Option[CardsText, int] = _cards_option("The lead to be answered. Without it, you lead.")
    beaten: Option[CardsText, int] = _cards_option("Attacking cards of this bout that are beaten.")
    covers: Option[CardsText, int] = _cards_option("The cards that beat those.")
    throw_in: Switch = shared.switch("You are to throw in. With --lead, the defender takes that.")
    defender: Option[int | str, int] = Option(
        parsing.whole_from(1, MAX_PLAYERS - 1),
        1,
        "N",
        "When you throw in, or lead with teams: how many places to your left the defender sits.",
    )
    attacker: Option[int | str, int | None] = Option(
        parsing.whole_from(0, MAX_PLAYERS - 1),
        None,
        "N",
        "Where that is in doubt: how many places to your left the attacker sits, or 0 for you.",
    )
    turn_up: Option[CardsText, int] = _cards_option("The card under the stock.", "CARD")
    discards: Option[CardsText, int] = _cards_option("Cards known to have left the game.")
    others: Option[Numbers, list[Any] | None] = Option(
        parsing.listed, None, "N,N,...", "The other hands' sizes from your left, as they are now."
    )
    opponent: Option[CardsText | Iterable[CardsText], list[int]] = Option(
        parsing.read_hands,
        (),
        "CARDS",
        "Cards known to be in another hand; repeat it from your left.",
        is_list=True,
    )
    players: Sizes = shared.players(2)
    deck: Sizes = shared.deck(36)
    variant: RuleSets = shared.variant("classic")
    all: Switch = shared.switch("List every legal move, not only the best eight.")
    format = shared.output_format()

    @classmethod
    def read(
        cls,
        given: Mapping[str, Any],
        from_file: Mapping[str, Any],
        defaults: Mapping[str, Any] = {},
    ) -> Self:
        from simulator.game.typed_cards import in_one_notation

        # An iterator could be read only once.
        given = {name: [*v] if isinstance(v, Iterator) else v for name, v in given.items()}
        names = ("hand", "trump", "lead", "beaten", "covers", "turn_up", "discards", "opponent")
        with in_one_notation([given.get(name) for name in names]):
            return super().read(given, from_file, defaults)
