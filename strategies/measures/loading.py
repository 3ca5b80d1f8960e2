"""Finding measures by what users give: `FILE.py`, `FILE.py:NAME`, or a notebook's function."""

import inspect
import re
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import FunctionType

from simulator.batch.meters import MeasureFunction, Meter, Subject
from simulator.errors import InputError, quoted, unknown
from simulator.files import read_source
from simulator.native.closures import Closure
from simulator.players.player import SCRIPT
from strategies.measures.declaring import DECORATORS, subject_of
from strategies.plugins import scripts
from strategies.plugins.compile_errors import at_line
from strategies.plugins.dependencies import Dependencies, lines_naming
from strategies.plugins.project import Project
from strategies.plugins.user_code import UserCode, loading

LONGEST_LABEL = 200
_FOR_PLAYERS = ("random_below", "deal_hidden", "play_on", "master_move")


class _Code(UserCode):
    def __init__(self, file: str, source: str, project: Project | None, measure: FunctionType):
        super().__init__(file, source, project, {"measure": measure})
        self.measure = measure

    def texts(self) -> list[object]:
        """Only its own functions count, so that its file can gain other measures."""
        found = self.dependencies
        if not found.unknown and all(
            each.__globals__ is self.measure.__globals__ for each in found.functions
        ):
            return [inspect.getsource(each.__code__) for each in found.functions]
        return super().texts()

    def refuse_if_it_plays(self) -> None:
        for function in self.dependencies.functions:
            for name, line in lines_naming(function, _FOR_PLAYERS, ("memory",)):
                problem = f"A measure only looks at a game, so it cannot use {name}."
                raise InputError(at_line(function.__code__.co_filename, line, problem))


@dataclass(frozen=True, kw_only=True)
class PluginMeter(Meter):
    bytecode_hash: tuple[str, str]
    loaded: _Code | None = field(default=None, compare=False, repr=False)
    load_id: str = field(default="", compare=False)  # By this, a worker loads it only once.
    live: FunctionType | None = field(default=None, compare=False)  # A notebook's own function.

    def __getstate__(self) -> dict[str, object]:
        """Another process has the source to load it from."""
        return vars(self) | {"loaded": None, "live": None}

    @property
    def _code(self) -> _Code:
        if self.loaded:
            return self.loaded
        texts = self.file, self.source, tuple(self.helpers.items())
        code = _loaded_on_arrival(*texts, self.load_id)[self.name]
        code.check_arrival(self.source_hash, self.bytecode_hash)
        return code

    def function(self) -> MeasureFunction:
        return self.live or self._code.measure

    def compile(self) -> Closure:
        with self._code.compiling() as copy:
            return self.closure_over(copy.form_of(self._code.measure))


def find_meters(wanted: object) -> list[Meter]:
    if isinstance(wanted, Meter):
        return [wanted]
    live, name = None, None
    if isinstance(wanted, FunctionType) and subject_of(wanted):
        live, file, source = wanted, SCRIPT, scripts.frozen(wanted, Dependencies([wanted]))
    elif callable(wanted):
        label = getattr(wanted, "__name__", "it")
        raise InputError(f"To make {label} a measure, put {DECORATORS} above its def.")
    elif written := re.fullmatch(r"(.+?\.py)(?::(.*))?", str(wanted).strip(), re.I | re.S):
        file, name, source = written[1], written[2], read_source(written[1])
    else:
        raise InputError(f"Each measure is given as FILE.py or FILE.py:NAME, not {quoted(wanted)}.")
    codes, load_id = _load(file, source), uuid.uuid4().hex
    if name is not None and name.strip() not in codes:
        raise InputError(f"{file}: {unknown('measure', name, codes)}")
    meters: list[Meter] = []
    for code in [codes[name.strip()]] if name else codes.values():
        code.refuse_if_it_plays()
        label = (inspect.getdoc(code.measure) or "").partition("\n")[0]
        meter = PluginMeter(
            name=code.measure.__name__,
            about=" ".join(label.split()).removesuffix(".")[:LONGEST_LABEL],
            subject=Subject(subject_of(code.measure) or ""),
            source_hash=code.content_hash,
            bytecode_hash=code.bytecode_hash,
            file=file,
            is_named=bool(name),
            source=source,
            helpers=code.helpers,
            loaded=code,
            load_id=load_id,
            live=live,
        )
        meters.append(meter)
    return meters


def _load(file: str, source: str, helpers: Mapping[str, str] | None = None) -> dict[str, _Code]:
    with loading():
        project = None if file == SCRIPT else Project(file, source, helpers)
    values = vars(project.module).values() if project else [scripts.thawed(source)]
    codes: dict[str, _Code] = {}
    for measure in dict.fromkeys(filter(subject_of, values)):
        if measure.__name__ in codes:
            raise InputError(f"{file} has two measures called {measure.__name__}. Rename one.")
        codes[measure.__name__] = _Code(file, source, project, measure)
    if not codes:
        raise InputError(f"There is no measure in {file}. Put {DECORATORS} above a function.")
    return codes


@lru_cache(maxsize=64)
def _loaded_on_arrival(
    file: str, source: str, helpers: Iterable[tuple[str, str]], _load_id: str
) -> dict[str, _Code]:
    return _load(file, source, dict(helpers))
