"""Every rule key, declared once, and a variant as values for those keys."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from simulator.errors import InputError, quoted
from simulator.game.cards import ALL_CARDS, DIAMONDS, NOTHING, SPADES, Cards
from simulator.game.keys import Key, Number, OneOf, Shapes
from simulator.game.shapes import MAX_LEAD, Shape, shape_mask
from simulator.limits import DECK_SIZES, MAX_PLAYERS
from simulator.native.records import Record, copy_of

OPENING_LIMIT = 5
TEAM_SIZES = (4, 6)  # The numbers of players that can form two sides.
# The values of `teams` that also say how many play.
SIZED_TEAMS = {
    f"{side}{sign}{side}": 2 * side
    for side in (2, 3)
    for sign in ("v", "vs", "_v_", "_vs_", "x", "х", "на", "_на_")
}


def _rule(title: str, key: Key, worth_telling: Callable[["Rules"], bool] = lambda _: True) -> Any:
    key.title = title
    return field(default=key.default, metadata={"key": key, "worth_telling": worth_telling})


@dataclass(frozen=True)
class Rules:
    """A variant. Two are equal if they make the same game, whatever they are called.

    The defaults are `classic`. Stored runs take a key's default for a key that they predate.
    """

    name: str = field(default="classic", compare=False)
    base: str = field(default="classic", compare=False)
    file: str = field(default="", compare=False)
    file_text: str = field(default="", compare=False)
    seats: int = field(default=0, compare=False)  # `teams=3v3` allows only six players.

    hand_size: int = _rule(
        "Cards in a hand", Number(5, 1, 8, "Players are dealt {0} and draw up to {0}.")
    )
    leads: tuple[Shape, ...] = _rule(
        "What may be led",
        Shapes(((1,), (2,), (3,), (2, 1), (4,), (2, 2), (4, 1), (3, 2), (2, 2, 1))),
    )
    defence: str = _rule(
        "The defence",
        OneOf(
            all="The defender beats the whole lead or takes all of it.",
            partial="The defender may beat part of the lead and take the rest.",
        ),
    )
    first_lead: str = _rule(
        "The first lead",
        OneOf(
            left_of_dealer="Seat 1, on the dealer's left, leads first.",
            right_of_dealer="The seat on the dealer's right leads first, to the dealer.",
            lowest_trump="Whoever is dealt the lowest trump leads first.",
        ),
    )
    refill: str = _rule(
        "Drawing cards",
        OneOf(
            attacker_first="After a bout the attacker draws first.",
            defender_first="After a bout the defender draws first.",
        ),
    )
    last_bout: str = _rule(
        "Going out together",
        OneOf(
            draw="If the last two go out together, it is a draw.",
            defender_loses="If the last two go out together, the defender is the fool.",
        ),
    )
    max_players: int = _rule("Most players", Number(5, 2, MAX_PLAYERS, "Up to {} can play."))
    stall_limit: int = _rule(
        "Idle bouts before a stall",
        Number(100, 10, 100_000, "Three or more stall after {:,} bouts with no discard or draw."),
        lambda rules: not rules.has_teams or rules.passing != "none",
    )

    throw_in: str = _rule(
        "Throwing in",
        OneOf(
            none="Nobody may add cards to an attack.",
            attacker="The attacker may throw in cards of any rank that is on the table.",
            neighbours="The defender's two neighbours may throw in cards of any rank that is on "
            "the table.",
            all="Everyone but the defender may throw in cards of any rank that is on the table.",
            true="all",
            false="none",
        ),
    )
    after_take: str = _rule(
        "After a take",
        OneOf(
            throw_in="Cards may still be thrown in once the defender has said that he takes.",
            nothing="Nothing may be thrown in once the defender has said that he takes.",
            true="throw_in",
            false="nothing",
        ),
        lambda rules: rules.throw_in != "none",
    )
    attack_limit: int = _rule(
        "Most cards in an attack",
        Number(6, 1, 52, "An attack has at most {} cards, and no more than the defender held."),
        lambda rules: rules.attack_can_grow or rules.attack_limit < MAX_LEAD,
    )
    opening_limit: str = _rule(
        "The first bout",
        OneOf(
            none="The first bout has the same limit as any other.",
            first_bout="The first bout has at most five attacking cards.",
            until_discard="Until a card is discarded, a bout has at most five attacking cards.",
            false="none",
        ),
        lambda rules: rules.opening_limit != "none",
    )
    passing: str = _rule(
        "Passing on",
        OneOf(
            none="A defender may not pass an attack on.",
            always="A defender may pass an attack of one rank on to the next player, by adding a "
            "card of that rank. Then two players can stall too.",
            after_first_bout="After the first bout, a defender may pass an attack of one rank on "
            "to the next player, by adding a card of that rank. Then two players can stall too.",
            true="always",
            false="none",
        ),
    )
    full_deal: str = _rule(
        "The deal",
        OneOf(
            no="The deal must leave a card to turn up.",
            yes="The deal may use the whole deck, and the dealer's last card then shows trumps.",
            true="yes",
            false="no",
        ),
        lambda rules: rules.full_deal == "yes" and rules.trumps == "turn_up",
    )

    teams: str = _rule(
        "Teams",
        OneOf(
            no="Everyone plays for himself.",
            yes="The odd seats play against the even seats. Partners take turns to lead and to "
            "defend, and a side wins once all its players are out.",
            true="yes",
            false="no",
            also=dict.fromkeys(("2", *SIZED_TEAMS), "yes"),
        ),
        lambda rules: rules.has_teams,
    )
    later_lead: str = _rule(
        "Later games of an evening",
        OneOf(
            same="Every game of an evening starts like the first.",
            left_of_dealer="After a game with a fool, he deals and the seat on his left leads.",
            right_of_dealer="After a game with a fool, he deals and the seat on his right leads.",
        ),
        lambda rules: rules.later_lead != "same",
    )

    trumps: str = _rule(
        "Trumps",
        OneOf(
            turn_up="The suit of the card that is turned up is trumps.",
            diamonds="Diamonds are always trumps, and no card is turned up.",
            none="There are no trumps, and no card is turned up.",
            two="A card lies face down under the turn-up. Once it is drawn, all see it and its "
            "suit is trumps.",
            true="turn_up",
            false="none",
            also={"2": "two", "два": "two", "бубны": "diamonds", "буби": "diamonds"}
            | {"fixed": "diamonds", "бескозырка": "none"},
        ),
        lambda rules: rules.trumps != "turn_up",
    )
    safe_suit: str = _rule(
        "A suit that trumps cannot beat",
        OneOf(
            none="A trump beats any card of another suit.",
            spades="A spade is beaten only by a higher spade.",
            true="spades",
            false="none",
            also={"пики": "spades"},
        ),
        lambda rules: rules.safe_suit != "none",
    )
    trump_swap: str = _rule(
        "Swapping the turn-up",
        OneOf(
            no="The turn-up stays under the stock until it is drawn.",
            yes="Whoever gets the lowest trump while the turn-up is under the stock swaps the two.",
            true="yes",
            false="no",
        ),
        lambda rules: rules.may_swap,
    )
    showing: str = _rule(
        "Passing on by showing a trump",
        OneOf(
            no="An attack is passed on only by adding a card.",
            once_a_bout="A defender may also pass an attack on by showing the trump of its rank, "
            "which he keeps. A card may be shown once in a bout.",
            once_a_game="A defender may also pass an attack on by showing the trump of its rank, "
            "which he keeps. A card may be shown once in a game.",
            true="once_a_bout",
            false="no",
            also={"none": "no", "проездной": "once_a_bout"},
        ),
        lambda rules: rules.may_show,
    )
    redeal: str = _rule(
        "Dealing again",
        OneOf(
            none="Every deal stands.",
            five_of_a_suit="The cards are dealt again if a hand has five of one suit.",
            one_colour="The cards are dealt again if a hand is all of one colour.",
            no_trump="The cards are dealt again if a hand has no trump.",
            false="none",
            also={"one_color": "one_colour", "no_trumps": "no_trump"},
        ),
        lambda rules: rules.may_redeal,
    )

    @property
    def turn_up_place(self) -> int:
        """From the bottom of the stock, where 1 is the last card. It is 0 with no turn-up."""
        return {"turn_up": 1, "two": 2}.get(self.trumps, 0)

    @property
    def fixed_trumps(self) -> Cards:
        """The trumps where no card is turned up."""
        return DIAMONDS if self.trumps == "diamonds" else NOTHING

    @property
    def has_safe_suit(self) -> bool:
        return self.safe_suit != "none" and self.trumps != "none"

    @property
    def may_swap(self) -> bool:
        return self.trump_swap == "yes" and self.turn_up_place > 0

    @property
    def may_show(self) -> bool:
        return self.showing != "no" and self.passing != "none" and self.trumps != "none"

    @property
    def may_redeal(self) -> bool:
        return self.redeal != "none" and (self.redeal, self.trumps) != ("no_trump", "none")

    @property
    def has_usual_trumps(self) -> bool:
        """Whether none of the `TRUMP_KEYS` changes the play. A redeal changes only the deal."""
        return not (self.turn_up_place != 1 or self.has_safe_suit or self.may_swap or self.may_show)

    @property
    def has_teams(self) -> bool:
        return self.teams == "yes"

    def sides(self, players: int) -> int:
        """Without teams, each player is a side of his own."""
        return 2 if self.has_teams else players

    def in_effect(self, players: int) -> "Rules":
        """With one value in place of all those that give so many players the same single game."""
        everyone = {2: ("attacker", "neighbours"), 3: ("neighbours",)}.get(players, ())
        is_left = players == 2 and self.first_lead == "right_of_dealer"
        return replace(
            self,
            throw_in="all" if self.throw_in in everyone else self.throw_in,
            after_take="nothing" if self.throw_in == "none" else self.after_take,
            first_lead="left_of_dealer" if is_left else self.first_lead,
            max_players=MAX_PLAYERS,
            later_lead="same",
            safe_suit=self.safe_suit if self.has_safe_suit else "none",
            trump_swap=self.trump_swap if self.may_swap else "no",
            showing=self.showing if self.may_show else "no",
            redeal=self.redeal if self.may_redeal else "none",
        )

    @property
    def idle_trump_keys(self) -> list[str]:
        """Those that are set, but have nothing to act on."""
        return [key for key in self.differences(self.in_effect(MAX_PLAYERS)) if key in TRUMP_KEYS]

    def led_by(self, first_lead: str) -> "Rules":
        """The rules of one game in an evening, in which `later_lead` may stand in for the rule."""
        is_as_usual = first_lead in ("same", self.first_lead)
        return self if is_as_usual else replace(self, first_lead=first_lead, file="")

    @property
    def attack_can_grow(self) -> bool:
        return self.throw_in != "none" or self.passing != "none"

    @property
    def is_open(self) -> bool:
        """Whether straight bouts will not do. They have fixed limits, and go to the left."""
        return self.attack_can_grow or self.opening_limit != "none" or self.has_teams

    @property
    def spec(self) -> str:
        """What to pass to `--variant` to get these rules."""
        changes = map(self.as_typed, self.differences(PRESETS[self.base]))
        return self.file or ":".join([self.base, *changes])

    def written(self, key: str) -> str:
        return KEYS[key].written(getattr(self, key))

    def as_typed(self, key: str) -> str:
        side = self.seats // 2
        return f"teams={side}v{side}" if key == "teams" and side else f"{key}={self.written(key)}"

    def sentence(self, key: str) -> str:
        rule = key, getattr(self, key)
        in_teams = self.has_teams and _IN_TEAMS.get(rule)
        without_trumps = self.trumps == "none" and _WITHOUT_TRUMPS.get(rule)
        return in_teams or without_trumps or KEYS[key].sentence(rule[1])

    @property
    def keys_worth_telling(self) -> list[str]:
        keys = (each for each in fields(self) if each.metadata)
        return [key.name for key in keys if key.metadata["worth_telling"](self)]

    def sentences(self) -> list[str]:
        return list(map(self.sentence, self.keys_worth_telling))

    def differences(self, other: "Rules") -> list[str]:
        return [key for key in KEYS if getattr(self, key) != getattr(other, key)]

    def obstacle(self, deck: int, players: int) -> str | None:
        """Why these cards cannot be dealt to so many, if they cannot."""
        if deck not in DECK_SIZES or not 2 <= players <= MAX_PLAYERS:  # A stored run may say so.
            return "there is no such table"
        if self.seats not in (0, players):
            return f"{self.as_typed('teams')} seats {self.seats} players"
        if self.has_teams and players not in TEAM_SIZES:
            return "two sides need four or six players"
        if players > self.max_players:
            raised = replace(self, max_players=players)
            how = (
                f"set max_players = {players} in {self.file}" if self.file else f"use {raised.spec}"
            )
            return f"these rules seat at most {self.max_players} (to raise that, {how})"
        if players * self.hand_size > deck - 2 and self.trumps == "two":
            return f"{players} hands of {self.hand_size} do not leave two cards for two trumps"
        if players * self.hand_size > deck and self.full_deal == "yes":
            return f"{players} hands of {self.hand_size} need more than {deck} cards"
        if players * self.hand_size >= deck and self.full_deal == "no":
            return f"{players} hands of {self.hand_size} leave no card to turn up"
        return None

    def setup(self, deck: int, players: int) -> "Setup":
        return copy_of(self._setup(deck, players))

    @lru_cache(maxsize=256)  # noqa: B019  Each task asks many times, and numpy's fields are slow.
    def _setup(self, deck: int, players: int) -> "Setup":
        setup = Setup.blank()
        setup.players, setup.deck_size = players, deck
        for name, key in KEYS.items():
            setattr(setup, name, key.encode(getattr(self, name)))
        setup.lead_stems = shape_mask(
            shape[:groups] for shape in self.leads for groups in range(1, len(shape))
        )
        setup.is_open = self.is_open
        setup.usual_leads = self._leads_within(self.attack_limit)
        setup.opening_cards = self.attack_limit
        if self.opening_limit != "none":
            setup.opening_cards = min(self.attack_limit, OPENING_LIMIT)
        setup.opening_leads = self._leads_within(setup.opening_cards)
        setup.ruffable = ALL_CARDS & ~(SPADES * self.has_safe_suit)
        setup.turn_up_place, setup.has_usual_trumps = self.turn_up_place, self.has_usual_trumps
        setup.may_swap, setup.may_show = self.may_swap, self.may_show
        setup.may_redeal, setup.fixed_trumps = self.may_redeal, self.fixed_trumps
        return setup

    def _leads_within(self, cards: int) -> int:
        return shape_mask(shape for shape in self.leads if sum(shape) <= cards)


KEYS: dict[str, Key] = {each.name: each.metadata["key"] for each in fields(Rules) if each.metadata}
TRUMP_KEYS = ("trumps", "safe_suit", "trump_swap", "showing", "redeal")

# The sentences that say something else with teams.
_IN_TEAMS = {
    ("throw_in", "all"): "The attacker's side may throw in cards of any rank that is on the table.",
    ("throw_in", "neighbours"): "The attacker and his next partner may throw in cards of any rank "
    "that is on the table.",
    ("last_bout", "draw"): "If both sides go out in the same bout, it is a draw.",
    ("last_bout", "defender_loses"): "If both sides go out in the same bout, the defender's loses.",
    **{
        ("later_lead", f"{hand}_of_dealer"): "After a game that a side lost, its player with the "
        f"most cards deals, and the seat on his {hand} leads."
        for hand in ("left", "right")
    },
}
_WITHOUT_TRUMPS = {("first_lead", "lowest_trump"): "Whoever is dealt the lowest card leads first."}

FIRST_LEADS = KEYS["first_lead"].values.split(", ")  # In the order of their codes.


def refuse_newer_rules(stored: Mapping[str, object], file: str) -> None:
    """Read without a key or a choice that we don't know, a stored variant would be another game."""
    for name, value in stored.items():
        key = KEYS.get(name)
        if key is None or (isinstance(key, OneOf) and value not in key.sentences):
            raise InputError(
                f"{file} is from a newer release, with the rule {quoted(f'{name}={value}')}. "
                "Upgrade durak-sim to open it."
            )


def code(key: str, value: str) -> int:
    """The number that stands for a key's value in a `Setup`."""
    return KEYS[key].encode(value)


class Setup(Record):
    """A setting as the engine holds it: these fields, and one for each rule key."""

    more_fields = tuple(KEYS)

    players: int
    deck_size: int
    lead_stems: int  # A mask of the shapes that grow into leads as groups are added.
    is_open: int
    usual_leads: int  # A mask of the leads that fit the attack limit.
    opening_cards: int  # The attack limit at the start of a game.
    opening_leads: int
    fixed_trumps: Cards
    ruffable: Cards  # All but a safe suit.
    # As in `Rules`. A key that has nothing to act on leaves these false.
    turn_up_place: int
    has_usual_trumps: int
    may_swap: int
    may_show: int
    may_redeal: int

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
    "Alexander Serebryakov's house version: pairs need a spare card, the spreader.",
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
_PODKIDNOY = {
    "hand_size": 6,
    "leads": "1/2/3/4",
    "first_lead": "lowest_trump",
    "throw_in": "all",
    "max_players": 6,
    "full_deal": "yes",
}
_preset(
    "podkidnoy",
    "Throw-in Durak, the usual game: six cards in hand, and anyone may add to an attack.",
    **_PODKIDNOY,
)
_preset(
    "perevodnoy",
    "Transfer Durak: podkidnoy in which the defender may pass an attack on.",
    **_PODKIDNOY,
    passing="always",
)

OTHER_NAMES = {
    "с_пар": "classic",
    "простой": "prostoy",
    "подкидной": "podkidnoy",
    "throw_in": "podkidnoy",
    "переводной": "perevodnoy",
    "transfer": "perevodnoy",
}
