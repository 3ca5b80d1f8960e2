"""The bout in a typed position: what lies on the table, and which decision is yours."""

from dataclasses import dataclass
from itertools import takewhile

from durak.questions.advise.options import AdviseOptions
from reports.text.names import name_of
from simulator.errors import InputError, named, switched_on
from simulator.game.beating import beats_one_for_one
from simulator.game.cards import NOTHING, Cards, count, same_rank
from simulator.game.legality import room_to_throw_in
from simulator.game.notation import card_names
from simulator.game.open_bouts import may_be_passed_on, next_to_ask, who_may_throw_in
from simulator.game.rules import Rules
from simulator.game.seats import left_of, side_of
from simulator.game.setting import Setting
from simulator.game.shapes import NO_SHAPE, SHAPES, shape_of
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, GameState

YOU = 1  # Your seat.


def require(holds: object, reason: str) -> None:
    if not holds:
        raise InputError(f"Impossible position: {reason}.")


@dataclass(frozen=True)
class TypedBout:
    lead: Cards
    beaten: Cards
    covers: Cards
    defender: int  # A seat, or 0 when you are to lead.
    has_teams: bool
    led_to: int = 0  # With teams, the seat that you are to lead to, if that was named.

    @classmethod
    def of(cls, asked: AdviseOptions, setting: Setting) -> "TypedBout":
        table, has_teams = (asked.lead, asked.beaten, asked.covers), setting.rules.has_teams
        if not asked.throw_in and (asked.lead or not has_teams or "defender" not in asked.given):
            asked.ignore("defender", f"it is for {switched_on('throw_in')}, or a lead with teams")
            return cls(*table, YOU if asked.lead else 0, has_teams)
        defender, option = YOU + asked.defender, named("defender")
        require(defender <= setting.players, f"{option} is past the last other player")
        require(not has_teams or asked.defender % 2, f"{option} names your partner")
        if not asked.throw_in:
            return cls(*table, 0, True, defender)
        return cls(*table, defender, has_teams)

    @property
    def attack(self) -> Cards:
        return self.lead | self.beaten

    @property
    def cards(self) -> Cards:
        return self.attack | self.covers

    @property
    def you_throw_in(self) -> bool:
        return self.defender > YOU

    def check(self, rules: Rules, game: GameState) -> None:
        has_throwing = rules.throw_in != "none"
        require(has_throwing or not self.you_throw_in, f"{name_of(rules)} has no throwing in")
        require(
            has_throwing or not self.beaten, f"in {name_of(rules)} a bout ends with its defence"
        )
        is_paired_off = count(self.beaten) == count(self.covers)
        require(
            is_paired_off and beats_one_for_one(game, self.covers, self.beaten),
            f"{named('covers')} must beat each card of {named('beaten')}, one for one",
        )
        require(self.attack or not self.you_throw_in, "there is no attack to add to")
        require(
            self.defender or not self.beaten,
            f"every card is beaten. Give {named('lead')}, or {switched_on('throw_in')}",
        )
        if self.defender == YOU and self.beaten:
            stray = self.lead & ~same_rank(self.beaten | self.covers)
            require(not stray, f"{card_names(stray)} matches no rank that was on the table")
        elif self.defender == YOU:
            is_led = shape_of(self.lead) != NO_SHAPE and SHAPES[shape_of(self.lead)] in rules.leads
            is_passed = rules.passing != "none" and count(same_rank(self.lead)) == 4
            require(
                is_led or is_passed,
                f"{card_names(self.lead)} is not a legal lead in {name_of(rules)}",
            )

    def attackers(self, sizes: list[int], has_stock: bool) -> list[int]:
        """The seats that could be the attacker, given the other hands, the nearest first.

        Once the stock is gone, a seat with no cards may be out, or may have led its last.
        """
        if not self.defender:
            return [YOU]
        seats = len(sizes) + 1
        to_the_right = [(self.defender - step - 1) % seats + 1 for step in range(1, seats)]
        may_be_out = {seat for seat, size in enumerate(sizes, 2) if not (size or has_stock)}
        rivals = to_the_right[:: 2 if self.has_teams else 1]
        # A side that is short of players meets the other side's in any order.
        if self.has_teams and may_be_out and (seats > 4 or may_be_out - {*rivals, self.defender}):
            return rivals
        skipped = len(list(takewhile(may_be_out.__contains__, rivals)))
        return rivals[: skipped + 1]

    def set_up(self, game: GameState, attacker: int) -> None:
        """In a game that has its hands and its limits."""
        game.lead, game.beaten, game.covers = self.lead, self.beaten, self.covers
        game.attacker = game.opener = attacker
        rivals = int(game.still_in) & (side_of(YOU + 1) if self.has_teams else -1)
        require(not self.led_to or rivals >> self.led_to & 1, "the defender has no cards")
        game.turn, game.defender = YOU, self.defender or self.led_to or left_of(YOU, rivals)
        game.phase = THROW_IN if self.you_throw_in else DEFEND if self.defender else LEAD
        require(count(self.attack) <= game.attack_limit, "the attack is over the bout's limit")
        whose = "you hold" if self.defender == YOU else "the defender held"
        require(room_to_throw_in(game) >= 0, f"the attack has more cards than {whose}")
        if self.you_throw_in:
            game.is_taking = self.lead != NOTHING
            game.to_ask = who_may_throw_in(game)
            require(game.to_ask >> YOU & 1, "these rules do not let you throw in now")
            while game.to_ask >> YOU & 1:  # The seats before you have had their turn.
                game.to_ask ^= 1 << next_to_ask(game)
        elif self.lead and not self.beaten and game.may_pass and may_be_passed_on(game):
            game.phase = PASS_ON
