"""A bout as people play it, who throw in when they like and cover one card at a time.

The engine still judges each move: it is asked as if it were that player's turn.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, islice

from durak.games.grammar import Verb
from durak.games.narration import clause
from durak.games.records.lines import Line
from simulator.errors import InputError
from simulator.game.beating import beats_one_for_one, why_unbeaten
from simulator.game.cards import NOTHING, Cards, count, each, same_rank
from simulator.game.legality import added_by, next_defender
from simulator.game.notation import card_names
from simulator.game.open_bouts import who_may_throw_in
from simulator.game.rules import Rules
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, GameState
from simulator.game.view import View
from simulator.native.records import copy_of
from simulator.players.course import after
from simulator.players.faults import broken_rule
from simulator.words import counted

_MOST_PAIRINGS = 5000


class WrittenBout:
    def __init__(self, game: GameState, rules: Rules, names: Sequence[str]) -> None:
        self.game, self.rules, self._names = copy_of(game), rules, names
        self.pairs: dict[Cards, Cards] = {}  # Each card's cover, where the record says which.
        self.lines: list[Line] = []  # A line keeps only the cards of a hand.
        self.loose_covers = NOTHING  # Covers of which it is not yet clear what they beat.
        self._has_left_some = False  # Whether the last defence left a card unbeaten.

    @property
    def cards(self) -> Cards:
        return int(self.game.lead | self.game.beaten | self.game.covers)

    def from_the_hand(self, line: Line) -> Cards:
        """A line may also name the cards that are beaten, or taken."""
        on_table = {Verb.BEATS: int(self.game.lead), Verb.TAKES: line.cards}
        return line.cards & ~on_table.get(line.verb, NOTHING)

    def refuse_out_of_turn(self, line: Line) -> None:
        game, seat = self.game, line.seat
        if line.verb == Verb.LEADS and seat != game.attacker:
            hint = ". For cards that are thrown in, write throws" * (self.rules.throw_in != "none")
            raise InputError(f"{self._says(game.attacker, 'leads now')}{hint}")
        if line.verb == Verb.THROWS and not who_may_throw_in(game) >> seat & 1:
            is_too_late = game.is_taking and self.rules.after_take == "nothing"
            is_partner = self.rules.has_teams and (seat - int(game.defender)) % 2 == 0
            key = "after_take" if is_too_late else "teams" if is_partner else "throw_in"
            raise InputError(
                f"{self._says(seat, 'may not throw in now')}. {self.rules.sentence(key)}"
            )
        if line.verb not in (Verb.LEADS, Verb.THROWS):
            if seat != game.defender:
                raise InputError(self._says(game.defender, "defends now"))
            if game.is_taking:
                raise InputError(self._says(seat, "has taken already"))

    def _says(self, seat: int, words: str) -> str:
        return clause(self._names[seat - 1], words)

    def add(self, line: Line) -> None:
        """Refuses cards that break the rules."""
        laid, unbeaten = self.from_the_hand(line), int(self.game.lead)
        plays: dict[Verb, Callable[[int, Cards], None]] = {
            Verb.LEADS: partial(self._attack, LEAD),
            Verb.THROWS: partial(self._attack, THROW_IN),
            Verb.PASSES: self._pass_on,
            Verb.SHOWS: self._show,
            Verb.BEATS: self._beat,
            Verb.TAKES: self._take,
        }
        plays[line.verb](line.seat, line.cards)
        # The engine keeps no pairs, so the order of the line says which card covers which.
        named = [card for card in line.in_order if card & unbeaten] or [unbeaten]
        self.pairs.update(zip(named, (c for c in line.in_order if c & laid), strict=False))
        self.game.hands[line.seat] ^= NOTHING if line.verb == Verb.SHOWS else laid
        self.game.shown |= laid
        self.lines.append(line._replace(cards=laid))

    def close(self, is_last: bool) -> None:
        """Under a partial defence, what was left unbeaten is taken without a word."""
        game = self.game
        if self.rules.defence == "partial" and self._has_left_some:
            game.is_taking = 1
            if self.loose_covers:
                beaten, *others = self._beaten_by(self.loose_covers)
                if others:
                    raise InputError(
                        f"{card_names(self.loose_covers)} could beat different cards, so say "
                        "which, as in beats 7C with 8C"
                    )
                self._mark_beaten(beaten)
        if game.lead and not game.is_taking and not is_last:
            left = f"has neither beaten nor taken all of {card_names(game.lead)}"
            raise InputError(f"the bout ends here, but {self._says(game.defender, left)}")

    def _show(self, seat: int, trump: Cards) -> None:
        if not self.rules.may_show:
            raise InputError("showing needs perevodnoy:showing=once_a_bout or the like, and trumps")
        self._pass_on(seat, trump | int(self.game.lead))
        self.game.spent_shows |= trump

    def _pass_on(self, seat: int, cards: Cards) -> None:
        game = self.game
        if not game.may_pass:
            why = "not in the first bout" if game.setup.passing else "that needs perevodnoy"
            raise InputError(f"this attack may not be passed on: {why}")
        if game.covers or count(same_rank(game.lead)) > 4:
            raise InputError(
                "by our ruling, an attack may be passed on only if it is all of one rank, and no "
                "card of it is beaten"
            )
        self._attack(PASS_ON, seat, cards)
        game.attacker, game.defender = seat, next_defender(game)

    def _attack(self, phase: int, seat: int, cards: Cards) -> None:
        self.game.turn, self.game.phase = seat, phase
        if after(self.game, cards) is None:
            raise InputError(broken_rule(View(self.game), cards, self.rules))
        self.game.lead |= added_by(cards, int(self.game.lead))

    def _beat(self, seat: int, cards: Cards) -> None:
        game = self.game
        named, covers = cards & int(game.lead), cards & ~int(game.lead)
        if not covers or (named and count(named) != count(covers)):
            raise InputError("name one cover for each card that is beaten")
        if named and not beats_one_for_one(game, covers, named):
            raise InputError(_cannot_beat(game, covers, named))
        if named:
            game.beaten |= named
            game.lead ^= named
        else:
            self.loose_covers |= covers
        if self.loose_covers and not self._beaten_by(self.loose_covers):
            raise InputError(_cannot_beat(game, self.loose_covers, int(game.lead)))
        game.covers |= covers
        if count(self.loose_covers) == count(game.lead):
            self._mark_beaten(int(game.lead))
        self._has_left_some = bool(game.lead)

    def _take(self, seat: int, cards: Cards) -> None:
        if stray := cards & ~self.cards:
            raise InputError(
                f"{card_names(stray)} is not on the table. For the stock, write draws or добрал"
            )
        self.game.is_taking = 1

    def _beaten_by(self, covers: Cards) -> list[Cards]:
        """Each set of the unbeaten cards that the covers could beat."""
        sets = map(sum, combinations(each(int(self.game.lead)), count(covers)))
        return [
            *filter(partial(beats_one_for_one, self.game, covers), islice(sets, _MOST_PAIRINGS))
        ]

    def _mark_beaten(self, cards: Cards) -> None:
        self.game.beaten |= cards
        self.game.lead ^= cards
        self.loose_covers = NOTHING

    def as_a_defence(self) -> GameState:
        """The position of a defender who has yet to answer all that lies unbeaten."""
        game = copy_of(self.game)
        game.turn, game.phase, game.may_pass = game.defender, DEFEND, 0
        return game


def _cannot_beat(game: GameState, covers: Cards, attack: Cards) -> str:
    if count(covers) > count(attack):
        return (
            f"that is {counted(count(covers), 'cover')}, and {card_names(attack)} is to be beaten"
        )
    return why_unbeaten(game, covers, attack)
