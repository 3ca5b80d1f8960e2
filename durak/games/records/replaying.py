"""Playing a record through the engine."""

from dataclasses import dataclass, field

from durak.games.grammar import Verb
from durak.games.narration import clause, in_a_sentence
from durak.games.records.lines import EVERYONE, Line
from durak.games.records.ordering import Ordering, as_a_move
from durak.games.records.reading import GameRecord
from durak.games.records.stand_ins import StandIns
from durak.games.records.written_bout import WrittenBout
from simulator.errors import InputError
from simulator.game.cards import NOTHING, Cards, count, deck_of, lowest
from simulator.game.notation import card_codes, card_names
from simulator.game.state import PASS_ON, THROW_IN, GameState
from simulator.game.trumps import awaited_low_trump, exchanged, face_up, follow_the_turn_up
from simulator.game.view import View
from simulator.players.course import Course, Step, Swap
from simulator.words import counted

_REFILLING = (Verb.DRAWS, Verb.SWAPS)


@dataclass
class Replay:
    """In a record of one seat, the cards that it never names are made up."""

    record: GameRecord
    course: Course
    reordered: list[int] = field(default_factory=list)  # The numbers of such bouts.
    untold: str = ""  # What `me` saw at the last refill and the record does not say, as a request.
    # The last bout, if cards were thrown in before `me` could answer. The course stops before it.
    open_defence: GameState | None = None
    pairs: list[dict[Cards, Cards]] = field(default_factory=list)  # By bout: `WrittenBout.pairs`.
    # Whether the last bout ended only since nobody is taken to throw in after the last line.
    is_end_assumed: bool = False

    def my_decision(self) -> GameState:
        """The position at which an unfinished record stops."""
        game, me = (
            self.course.now if self.open_defence is None else self.open_defence,
            self.record.me,
        )
        if self.course.is_over:
            raise InputError("The game in this record is over. Review it, or cut its last moves.")
        if game.turn != me:
            task = f"is to {'answer the attack' if game.lead else 'lead'}"
            raise InputError(
                f"The record stops where {clause(self.record.names[game.turn - 1], task)}, and you "
                f"are seat {me}. "
                "Add the moves up to your next decision."
            )
        if self.untold:
            raise InputError(f"The last bout is over, and {self.untold}.")
        return game


def replayed(record: GameRecord, to_my_turn: bool = True, stand_in_seed: int = 0) -> Replay:
    """With `to_my_turn`, the others decline to add cards after the last line."""
    stand_ins = StandIns(record, stand_in_seed)
    if not record.is_full:
        # Who is asked to throw in depends on the hidden cards, so a first pass settles those.
        _Replaying(record, stand_ins, to_my_turn).run()
    return _Replaying(record, stand_ins, to_my_turn).run()


class _Replaying:
    def __init__(self, record: GameRecord, stand_ins: StandIns, to_my_turn: bool) -> None:
        self._record, self._stand_ins, self._to_my_turn = record, stand_ins, to_my_turn
        self._course = Course.of(record.setting.rules, stand_ins.start)
        self._replay = Replay(record, self._course)

    def run(self) -> Replay:
        if line := self._record.first_swap:
            with line.source.blamed():
                self._check_swap(line, self._course.first_swap)
        for lines in self._record.bouts:
            first = lines[0].source
            if self._course.is_over:
                raise first.error("the game is over before this line")
            if self._replay.untold:
                raise first.error(f"before this, {self._replay.untold}")
            self._play_bout(lines, is_last=lines is self._record.bouts[-1])
        return self._replay

    def _play_bout(self, lines: list[Line], is_last: bool) -> None:
        course, start = self._course, self._course.now
        draws = [line for line in lines if line.verb in _REFILLING]
        is_open = is_last and not draws
        table = self._table(lines, is_open)
        self._replay.pairs.append(table.pairs)
        ordering = Ordering(start, table)
        if (moves := ordering.moves()) is None:
            if not (is_open and self._awaits_my_defence(table)):
                raise ordering.refusal()
            self._replay.open_defence = table.as_a_defence()
            return
        if not ordering.is_as_written(moves):
            self._replay.reordered.append(int(start.bouts) + 1)
        for move in moves:
            course.play(as_a_move(move, course.now))
        course.now.shown |= table.cards  # Covers that were taken back have been seen too.
        declining = self._declining_at_the_end(lines) if is_open else {EVERYONE}
        while course.now.phase in (THROW_IN, PASS_ON) and {EVERYONE, course.now.turn} & declining:
            course.play(NOTHING)
        self._name_draws(Step(start, NOTHING, course.now), draws)
        is_unsure = EVERYONE not in declining and course.rules.throw_in != "none"
        has_ended = course.now.bouts != start.bouts and not course.is_over
        self._replay.is_end_assumed = bool(is_unsure and has_ended and not self._record.is_full)

    def _table(self, lines: list[Line], is_open: bool) -> WrittenBout:
        table, has_drawn = (
            WrittenBout(self._course.now, self._course.rules, self._record.names),
            False,
        )
        for line in lines:
            has_drawn |= line.verb in _REFILLING
            if line.verb not in (*_REFILLING, Verb.DONE):
                with line.source.blamed():
                    if has_drawn:
                        raise InputError("cards have been drawn, so the next move is a lead")
                    table.refuse_out_of_turn(line)
                    self._hand_over(table.from_the_hand(line), line.seat, table.game)
                    table.add(line)
        with table.lines[-1].source.blamed():
            table.close(is_open)
        return table

    def _hand_over(self, cards: Cards, seat: int, table: GameState) -> None:
        """Make sure that a seat holds the cards that it plays."""
        self._refuse_strays(cards)
        hand = int(table.hands[seat])
        if lacking := self._stand_ins.bring(cards, hand, self._course.now, table):
            card = lowest(lacking)
            lacks = self._says(seat, f"does not hold {card_names(card)}")
            raise InputError(f"{lacks}{self._place(card, table)}")

    def _says(self, seat: int, words: str) -> str:
        return clause(self._record.names[seat - 1], words)

    def _name_draws(self, bout: Step, draws: list[Line]) -> None:
        named, swaps = NOTHING, [line for line in draws if line.verb == Verb.SWAPS]
        for line in swaps:
            with line.source.blamed():
                self._name_swap(bout, line)
        for line in (self._as_drawn(bout, line) for line in draws if line not in swaps):
            with line.source.blamed():
                self._refuse_strays(line.cards)
                if twice := line.cards & named:
                    raise InputError(f"{card_names(twice)} is named twice")
                drawn = bout.drawn_by(line.seat)
                truth = self._says(line.seat, f"draws {counted(count(drawn), 'card')} here")
                if line.number_drawn not in (None, count(drawn)) or count(line.cards) > count(
                    drawn
                ):
                    raise InputError(truth)
                if lacking := self._stand_ins.bring(line.cards, drawn, bout.before, bout.after):
                    card = lowest(lacking)
                    place = self._place(card, bout.after)
                    raise InputError(f"{truth}, and cannot draw {card_names(card)}{place}")
            named |= line.cards
        self._replay.untold = "" if self._record.is_full else self._untold(bout, bool(swaps))

    def _name_swap(self, bout: Step, line: Line) -> None:
        drawn = bout.drawn_by(line.seat)
        if awaited_low_trump(bout.before) and drawn and not self._record.is_full:
            self._stand_ins.bring_the_turn_up(drawn, bout.before, bout.after)
            follow_the_turn_up(bout.after, int(bout.before.stock_size))
        self._check_swap(line, bout.swap)

    def _check_swap(self, line: Line, swap: Swap | None) -> None:
        if not self._course.rules.may_swap:
            raise InputError("a swap needs trump_swap=yes in the variant, and a turn-up")
        if not swap or swap.seat != line.seat:
            raise InputError(self._says(line.seat, "has no swap to make here"))
        if line.cards & ~(swap.low | swap.turn_up):
            raise InputError(f"only {card_names(swap.low)} is swapped for the turn-up")

    def _as_drawn(self, bout: Step, line: Line) -> Line:
        """A swapper may name either card as the one that he drew."""
        swap = bout.swap
        if swap and swap.seat == line.seat and not swap.low & bout.drawn_by(line.seat):
            return line._replace(
                cards=exchanged(line.cards & ~swap.turn_up, swap.low | swap.turn_up)
            )
        return line

    def _untold(self, bout: Step, has_told_a_swap: bool) -> str:
        record, swap = self._record, bout.swap
        if swap and not has_told_a_swap:
            low = card_codes(swap.low)[0]
            return f"somebody has swapped {low} for the turn-up. Add a line such as 2 swaps {low}"
        if bout.second_trump and not record.second_trump:
            return "the face-down card has been shown. Add a line such as second trump: KH"
        if undrawn := count(bout.drawn_by(record.me) & ~self._stand_ins.named):
            return (
                f"you drew {counted(undrawn, 'card')} that the record does not name. Add a line "
                f"such as {record.me} draws 9H"
            )
        return ""

    def _refuse_strays(self, cards: Cards) -> None:
        deck = self._record.setting.deck
        if stray := cards & ~deck_of(deck):
            raise InputError(f"a deck of {deck} has no {card_names(stray)}")

    def _place(self, card: Cards, game: GameState) -> str:
        """A clause on where a card is, if the record has named it before."""
        view = View(game)
        if not card & self._stand_ins.named:
            return ""
        low = awaited_low_trump(game)
        if low and card & (low | view.turn_up) and not self._record.is_full:
            return f". If there was a swap, add a line such as 2 swaps {card_codes(low)[0]}"
        places = {
            "has been discarded already": view.discards,
            "is on the table already": view.lead | view.beaten | view.covers,
            "is the turn-up": face_up(game),
            "is in the stock": game.stock[view.stock_size],
            **{
                f"is held by {in_a_sentence(name)}": game.hands[seat]
                for seat, name in enumerate(self._record.names, 1)
            },
        }
        return next(f": that card {words}" for words, cards in places.items() if card & cards)

    def _declining_at_the_end(self, lines: list[Line]) -> set[int]:
        seats = set(range(1, self._record.setting.players + 1)) - {self._record.me}
        declining = seats if self._to_my_turn else set()
        for line in reversed(lines):
            if line.verb != Verb.DONE:
                break
            declining.add(line.seat)
        return declining

    def _awaits_my_defence(self, table: WrittenBout) -> bool:
        game = table.game
        is_mine = self._to_my_turn and game.defender == self._record.me and not game.is_taking
        return bool(is_mine and game.lead and game.setup.is_open and not table.loose_covers)
