"""The kinds of rule key. A key reads its values, encodes them for the engine and explains them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from simulator.errors import InputError, named, quoted, unknown
from simulator.files import plain_word, whole_number
from simulator.game.shapes import SHAPES, Shape, shape_mask, shape_name, shapes_in_words

YES, NO = ("true", "yes", "on", "да"), ("false", "no", "off", "нет")


class Key(ABC):
    default: Any
    title: str  # Of its control in the browser.

    @property
    @abstractmethod
    def values(self) -> str:
        """What may be written, for `durak rules`."""

    @abstractmethod
    def read(self, name: str, written: object) -> Any:
        """The value that a user's spelling means."""

    @abstractmethod
    def encode(self, value: Any) -> int:
        """The value as the engine holds it."""

    @abstractmethod
    def sentence(self, value: Any) -> str:
        """What the value means to a player."""

    def decode(self, number: int) -> Any:
        """What `encode` stands for, as plain data."""
        return number

    def written(self, value: Any) -> str:
        return str(value)

    def changes(self, value: Any, before: Any) -> list[str]:
        """Sentences on how the value differs from another."""
        return [self.sentence(value)]


@dataclass
class Number(Key):
    default: int
    low: int
    high: int
    template: str

    @property
    def values(self) -> str:
        return f"{self.low} to {self.high:,}"

    def read(self, name: str, written: object) -> int:
        return whole_number(written, named(name), self.low, self.high)

    def encode(self, value: int) -> int:
        return value

    def sentence(self, value: int) -> str:
        return self.template.format(value)


class OneOf(Key):
    """One of some words, each with its sentence. The first is the default, and encodes as 0."""

    def __init__(
        self, true: str = "", false: str = "", also: Mapping[str, str] = {}, **sentences: str
    ) -> None:
        """`true` and `false` are the values that yes and no stand for, if they stand for any.

        `also` has further words for the values.
        """
        self.synonyms = {**dict.fromkeys(YES, true), **dict.fromkeys(NO, false), **also}
        self.sentences, self.default = sentences, next(iter(sentences))

    @property
    def values(self) -> str:
        return ", ".join(self.sentences)

    def read(self, name: str, written: object) -> str:
        word = self.synonyms.get(plain_word(written), plain_word(written))
        if word not in self.sentences:
            raise unknown(name, written, self.sentences)
        return word

    def encode(self, value: str) -> int:
        return list(self.sentences).index(value)

    def decode(self, number: int) -> str:
        return list(self.sentences)[number]

    def sentence(self, value: str) -> str:
        return self.sentences[value]


@dataclass
class Shapes(Key):
    """A list of the shapes that may be led."""

    default: tuple[Shape, ...]

    @property
    def values(self) -> str:
        return 'shapes such as ["1", "2+1", "2+2+1"]'

    def read(self, name: str, written: object) -> tuple[Shape, ...]:
        entries = written if isinstance(written, list | tuple) else re.split(r"[,/]", str(written))
        shapes = {_shape(name, entry) for entry in entries}
        if (1,) not in shapes:
            raise InputError(
                f'{name} must include "1", or a hand without a pair would have no move.'
            )
        return tuple(shape for shape in SHAPES if shape in shapes)

    def encode(self, value: tuple[Shape, ...]) -> int:
        return shape_mask(value)

    def decode(self, number: int) -> list[str]:
        return [shape_name(shape) for place, shape in enumerate(SHAPES) if number >> place & 1]

    def sentence(self, value: tuple[Shape, ...]) -> str:
        return f"A lead may be {shapes_in_words(value, 'or')}."

    def written(self, value: tuple[Shape, ...]) -> str:
        return "/".join(map(shape_name, value))

    def changes(self, value: tuple[Shape, ...], before: tuple[Shape, ...]) -> list[str]:
        added = [shape for shape in value if shape not in before]
        dropped = [shape for shape in before if shape not in value]
        return [
            f"It {verb} a lead of {shapes_in_words(shapes, 'or')}."
            for verb, shapes in (("allows", added), ("forbids", dropped))
            if shapes
        ]


def _shape(name: str, written: object) -> Shape:
    groups = "".join(str(written).split())
    if re.fullmatch(r"\d(\+\d)*", groups):
        shape = tuple(sorted(map(int, groups.split("+")), reverse=True))
        if shape in SHAPES:
            return shape
    raise InputError(
        f"{quoted(written)} in {name} is not a shape. "
        'Write up to 6 cards in groups of 1 to 4, such as "2+2+1".'
    )
