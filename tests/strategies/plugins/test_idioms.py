"""Ordinary Python that numba would not compile by itself."""

from pathlib import Path

import pytest
from support import wins

import durak


def test_ordinary_idioms_compile_and_mean_what_they_do_in_python(write):
    source = """
        from durak import *
        def lead(view):
            total = sum(rank(card) for card in each(view.hand))
            cards = [card for card in each(view.hand) if card]
            order = sorted(cards, key=lambda card: rank(card) * total % 3, reverse=True)
            return min(order[:3], key=rank) if total % 2 else max(order, key=lambda c: rank(c) % 4)
    """
    unchanged = {}
    exec(Path(write("mine.py", source)).read_text(), unchanged)
    in_python = durak.Strategy(lead=unchanged["lead"])
    assert wins("mine.py", "pairs") == wins(in_python, "pairs", no_compile=True)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("x = any(card & view.trumps for card in each(view.hand))", "Write a for loop"),
        ("x = {1: [view.hand]}; x.setdefault(2, []).append(3)", "a dict cannot hold lists"),
        ("x = WORTH[6]", "a dict at the top level"),
        ("x = max(each(view.hand), key=lambda c: c + y, default=0)", "Keep the best so far"),
    ],
)
def test_an_idiom_that_cannot_compile_gets_its_line_and_a_cure(write, line, cure):
    top = "from durak import *\nWORTH = {6: 1}\ndef lead(view):\n    y = view.seat"
    write("mine.py", f"{top}\n    {line}\n    return lowest(view.hand) if x else y")
    with pytest.raises(durak.InputError, match=f"line 5: .*{cure}"):
        wins("mine.py", "pairs")
