"""What the player sees and types."""

import re
import sys

from rich.console import Console

from reports.render.terminal import print_output
from reports.text.escaping import printable
from reports.text.wrapping import wrapped
from simulator.errors import InputError
from simulator.game.cards import NOTHING, Cards, each
from simulator.game.notation import SUIT_SIGNS, card_names, suit_index
from simulator.game.typed_cards import read_cards
from simulator.game.view import View

HELP = (
    "Type cards (7h 7s) or their numbers in your hand (1 3). To defend, name your covers, or type "
    "take. Enter alone declines to throw in or pass on. You may also type hint, help or quit."
)
_NO_CARDS = {"", "take", "pass", "done", "no", "none", "беру", "бито", "пас"}
_RED, _BOLD, _PLAIN = "\x1b[31m", "\x1b[1m", "\x1b[0m"
_CARDS_A_LINE = 9


class Screen:
    def __init__(self) -> None:
        console = Console()
        self._has_colour = console.color_system is not None and not console.no_color
        self._is_echoed = sys.stdin is not None and sys.stdin.isatty()

    def say(self, text: str = "") -> None:
        self._show(wrapped(printable(text)) + "\n")

    def ask(self, prompt: str) -> str:
        """Raises `EOFError` when the player has left."""
        self._show(f"{_BOLD}{prompt}{_PLAIN} " if self._has_colour else f"{prompt} ")
        line = sys.stdin.buffer.readline() if sys.stdin else b""
        if not line or not self._is_echoed:
            self._show("\n")
        typed = line.decode(sys.stdin.encoding, "replace").strip() if line else "quit"
        if typed.lower() in ("quit", "exit", "q"):
            raise EOFError
        return typed

    def show_position(self, view: View, names: list[str]) -> None:
        turn_up = f", turn-up {card_names(view.turn_up)}" if view.stock_size else ""
        others = [
            f"{name} holds {view.cards_held(seat)}"
            for seat, name in enumerate(names, 1)
            if seat != view.seat and view.is_in(seat)
        ]
        sign = SUIT_SIGNS[suit_index(view.trumps)]
        self.say(f"\nTrumps {sign}, stock {view.stock_size}{turn_up}; {', '.join(others)}.")
        if view.beaten:
            self.say(f"Beaten: {card_names(view.beaten)}, with {card_names(view.covers)}")
        if view.lead:
            self.say(f"{'Being taken' if view.taking else 'To beat'}: {card_names(view.lead)}")
        cards = [f"{n}:{card_names(card)}".ljust(7) for n, card in enumerate(_in_order(view), 1)]
        for start in range(0, len(cards), _CARDS_A_LINE):
            line = "".join(cards[start : start + _CARDS_A_LINE]).rstrip()
            self._show(f"{'' if start else 'Your hand:':<11}{line}\n")

    def _show(self, text: str) -> None:
        if self._has_colour:
            text = re.sub(r"(?:10|[2-9JQKA])?[♦♥]", rf"{_RED}\g<0>{_PLAIN}", text)
        if not print_output(text):
            raise EOFError


def _in_order(view: View) -> list[Cards]:
    return [*each(view.hand & ~view.trumps), *each(view.hand & view.trumps)]


def typed_cards(view: View, typed: str) -> Cards:
    """By name, or by their numbers in the hand as it is shown."""
    if typed.lower() in _NO_CARDS:
        return NOTHING
    if not re.fullmatch(r"[0-9][0-9 ,]{0,200}", typed):
        return read_cards(typed)
    hand, numbers = _in_order(view), set(map(int, re.findall(r"\d+", typed)))
    if not all(1 <= number <= len(hand) for number in numbers):
        raise InputError(f"Your cards are numbered from 1 to {len(hand)}.")
    return sum(hand[number - 1] for number in numbers)
