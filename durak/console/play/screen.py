"""What the player sees and types."""

import re
import sys
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper

from rich.console import Console
from rich.text import Text

from reports.render.terminal import encodable, print_output
from reports.text.wrapping import line_width, wrapped
from simulator.errors import InputError
from simulator.game.cards import NOTHING, Cards, each
from simulator.game.describing import Sight, describe
from simulator.game.notation import card_names
from simulator.game.view import View

HELP = (
    "Type cards (7h 7s) or their numbers in your hand (1 3). To defend, name your covers, or type "
    "take. Enter alone declines to throw in or pass on, and show passes on by showing a trump if "
    "the rules allow it. You may also type hint, undo, help or quit."
)
_RED_CARDS = r"(?:10|[2-9JQKA])?[♦♥]"
_HAND_LABEL, _CARD_WIDTH = "Your hand: ", 7


class Screen:
    def __init__(self) -> None:
        self._console = Console()
        self._is_typed = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        if isinstance(sys.stdin, TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self._is_typed:
            with suppress(ImportError):  # Windows lacks it, but its console edits lines itself.
                import_module("readline")  # Once it is imported, `input` edits lines with it.

    def say(self, text: str = "") -> None:
        self._show(wrapped(text) + "\n")

    def ask(self, prompt: str) -> str:
        """Raises `EOFError` when the player has left."""
        *opening, last_line = wrapped(prompt).splitlines()
        self._show("".join(f"{line}\n" for line in opening))
        if self._is_typed:
            typed = input(f"{last_line} ").strip()
        else:
            self._show(f"{last_line} \n")
            typed = ((sys.stdin and sys.stdin.readline()) or "quit").strip()
        if typed.lower() in ("quit", "exit", "q"):
            raise EOFError
        return typed

    def show_position(self, view: View, names: list[str]) -> None:
        sight = Sight.of(view)._replace(hand=NOTHING, discards=NOTHING)
        self.say("\n".join(["", *describe(sight, names)]))
        cards = [f"{n}:{card_names(card)}" for n, card in enumerate(_in_order(view), 1)]
        cards_a_line = (line_width() - len(_HAND_LABEL)) // _CARD_WIDTH
        for start in range(0, len(cards), cards_a_line):
            line = "".join(card.ljust(_CARD_WIDTH) for card in cards[start:][:cards_a_line])
            self._show(f"{'' if start else _HAND_LABEL:<{len(_HAND_LABEL)}}{line.rstrip()}\n")

    def _show(self, text: str) -> None:
        if self._console.is_terminal:  # rich knows how to colour each kind of terminal.
            coloured = Text(encodable(text, self._console.encoding))
            coloured.highlight_regex(_RED_CARDS, "red")
            self._console.print(coloured, end="", soft_wrap=True)
        elif not print_output(text):
            raise EOFError


def _in_order(view: View) -> list[Cards]:
    return [*each(view.hand & ~view.trumps), *each(view.hand & view.trumps)]


def with_names_for_numbers(view: View, typed: str) -> str:
    """Cards may be typed by their numbers in the hand as it is shown."""
    if not re.fullmatch(r"[0-9][0-9 ,]{0,200}", typed):
        return typed
    hand, numbers = _in_order(view), set(map(int, re.findall(r"\d+", typed)))
    if not all(1 <= number <= len(hand) for number in numbers):
        raise InputError(f"Your cards are numbered from 1 to {len(hand)}.")
    return card_names(sum(hand[number - 1] for number in numbers))
