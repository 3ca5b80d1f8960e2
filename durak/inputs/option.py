"""How an option is declared. One entry serves the command line, Python and study files."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from simulator.errors import InputError, named
from simulator.warnings import announce, warn
from simulator.words import joined

MY_GAME = "durak.toml"

Written = TypeVar("Written")
Settled = TypeVar("Settled")


@dataclass(eq=False)
class Option(Generic[Written, Settled]):
    """A field of an `Options` class. Callers give it as `Written`; questions read it `Settled`."""

    read: Callable[[Any, str], Any]  # From the value, and the option's name for messages.
    default: Any
    metavar: str  # Empty for a switch.
    help: str
    _: KW_ONLY
    shown_default: str = ""  # For --help, where the default's own text would mislead.
    flags: tuple[str, ...] = ()  # If it is not simply --name.
    is_argument: bool = False  # On the command line it has no flag.
    is_list: bool = False  # Its flag may be repeated.
    is_required: bool = False
    names_files: bool = False  # A study file names them from its own folder.
    group: str = "Options"  # Its heading in --help.
    name: str = field(init=False, default="")

    def __set_name__(self, _owner: type, name: str) -> None:
        self.name = name
        self.flags = self.flags or (f"--{name.replace('_', '-')}",)

    def __get__(self, options: "Options | None", _owner: type) -> Settled:
        value: Settled = self.default if options is None else options.settled[self.name]
        return value

    def __set__(self, options: "Options", value: Written | None) -> None:
        """This method exists so that type checkers know what callers may pass."""
        raise AttributeError(f"{self.name} is settled.")

    @property
    def spelling(self) -> str:
        """What messages on the command line call it."""
        return self.metavar.strip("[].") if self.is_argument else self.flags[0]


class Options:
    """A question's options, read and checked.

    A subclass is a dataclass of `Option`s, and its fields are the question's signature in Python.
    An `Option` with no annotation is no field, so only the command and study files have it.
    """

    command: ClassVar[str]

    given: Mapping[str, Any]  # As the caller or the study file wrote them.
    defaults: Mapping[str, Any]  # From a durak.toml. They yield to whatever says otherwise.
    settled: dict[str, Any]

    @classmethod
    def entries(cls) -> dict[str, Option[Any, Any]]:
        """The question's own options first."""
        found: dict[str, Option[Any, Any]] = {}
        for owner in cls.__mro__:
            for name, entry in vars(owner).items():
                if isinstance(entry, Option):
                    found.setdefault(name, entry)
        return found

    @classmethod
    def read(
        cls,
        given: Mapping[str, Any],
        from_file: Mapping[str, Any],
        defaults: Mapping[str, Any] = {},
    ) -> Self:
        options = object.__new__(cls)
        options.given, options.settled = {**from_file, **given}, {}
        options.defaults = defaults
        for name, entry in cls.entries().items():
            written = options.written(name)
            if written is None and entry.is_required:
                raise InputError(f"{cls.command} needs {named(name)}.")
            try:
                options.settled[name] = (
                    None if written is None else entry.read(written, named(name))
                )
            except InputError as error:
                if name in from_file and named(name) not in str(error):
                    raise InputError(f"{named(name)}: {error}") from None
                raise
        return options

    def written(self, name: str) -> Any:
        return self.given.get(name, self.defaults.get(name, self.entries()[name].default))

    def ignore(self, name: str, reason: str) -> None:
        """Warn if an option that will have no effect was given."""
        if self.given.get(name, False) is not False:
            warn(f"{named(name)} has no effect: {reason}.")

    def announce_defaults(self, names: Iterable[str], has_my_base: bool = False) -> None:
        """Say which of these options came from a durak.toml. A comparison's base may, as well."""
        mine = (self.defaults.keys() - self.given.keys()) | ({"variant"} if has_my_base else set())
        if used := [f"{name} {self.defaults[name]}" for name in names if name in mine]:
            announce(f"Using {joined(used)} from {MY_GAME}.")

    def refuse_all_but(self, allowed: set[str], holder: str) -> None:
        """For an option that settles what the others would."""
        if others := sorted(self.given.keys() - allowed):
            raise InputError(f"{holder} holds the whole game, so remove {named(others[0])}.")

    def passed_on(self, kind: type["Options"]) -> dict[str, Any]:
        """What was given of some shared options, for a question that this one asks in turn."""
        shared = kind.entries().keys() - {"study", "format"}
        return {name: value for name, value in self.given.items() if name in shared}
