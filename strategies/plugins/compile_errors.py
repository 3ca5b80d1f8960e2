"""Turning numba's report on a plug-in into a line that its author can act on."""

import ast
import inspect
import linecache
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from simulator.errors import switched_on
from simulator.game.finished import FinishedGame
from simulator.game.state import OPEN_DECISIONS
from simulator.game.view import View
from strategies.plugins.idioms import rewritten

_ASSIGNMENT_TO_VIEW = r"(?:lowering View|setattr: \(View\))\.(\w+) ="
_GENERATOR = r"yield in a closure|<genexpr>"

_COMMON_MISTAKES = {
    rf"{_GENERATOR}|Untyped global name 'a(?:ny|ll)'": (
        "any, all and this generator work only in plain Python. Write a for loop or a list, as in "
        "sum([1 for card in each(cards) if ...])."
    ),
    r"Untyped global name '\w+'.*<class '(?:\w+\.)?\w*[dD]ict'>": (
        "a dict at the top level of the file must be a tuple or a numpy array. For values by rank, "
        "write WORTH = (0, 0, 5, ...) and WORTH[rank(card)]."
    ),
    r"as (?:value|key) is forbidden|setdefault|DictType.*list": (
        "a dict cannot hold lists here. A set of cards is one number, so group cards with "
        "cards & same_rank(card), or in np.zeros(15, np.int64)."
    ),
    r"Cannot capture the non-constant|make_function|keyword argument '(?:key|default)'": (
        "a key or a lambda cannot be used like this. Keep the best so far in a for loop."
    ),
    _ASSIGNMENT_TO_VIEW: "the view is read-only. Keep notes in view.memory.",
    r"getiter with parameters \(u?int": "to go through cards, write: for card in each(cards).",
    r">>> len\(u?int": "to count cards, write count(cards).",
    r">>> contains\(u?int": "to test for a card, write card & cards.",
    r"Untyped global name 'cards'": (
        'cards works only in plain Python. Call it at the top of the file, as in SIX = cards("6c").'
    ),
    r"Can't unify return type": "it must return the same kind of value each time.",
    r"reflected list": "a list at the top level of the file must be a tuple.",
}


def compile_failure(
    file: str, files: Sequence[str], functions: Mapping[str, Any], error: Exception
) -> str:
    """The gist of numba's report, at the innermost line of the user's `files` that it names."""
    report = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    by_name = {Path(each).name: each for each in files}
    any_file = "|".join(map(re.escape, by_name)) or "(?!)"
    named = re.findall(rf'(?<![\w.-])({any_file})(?:", line | \(|:)(\d+)', report)
    places = [(by_name[name], int(line)) for name, line in named]
    # For these mistakes numba names no line, or a wrong one.
    if undefined := re.search(r"name '(\w+)' is not defined", report):
        places = _lines_with(files, rf"\b{undefined[1]}\b") + places
    if assigned := re.search(_ASSIGNMENT_TO_VIEW, report):
        places = _lines_with(files, rf"\.{assigned[1]}\s*[-+|&^]?=(?!=)") + places
    if re.search(_GENERATOR, report):
        places = _generators(files) + places
    codes = [each.__code__ for each in functions.values()]
    culprits = [code for code in codes if code.co_name in report] or codes
    places += [
        (each.co_filename, each.co_firstlineno) for each in culprits if each.co_filename in files
    ]
    file, line = places[0] if places else (file, 0)
    names = {k: v for each in functions.values() for k, v in each.__globals__.items()}
    cause = _mistake(report, names, linecache.getline(file, line)) or _gist(report)
    failure = at_line(file, line, f"This does not compile: {cause}")
    for kind in OPEN_DECISIONS:
        if kind in functions and re.search(rf"\b{kind}\b", report):
            failure += (
                f"\nA function called {kind} makes that decision. If it is a helper, rename it."
            )
    return f"{failure}\nTo run it as plain Python, add {switched_on('no_compile')}."


def _lines_with(files: Sequence[str], pattern: str) -> list[tuple[str, int]]:
    return [
        (file, number)
        for file in files
        for number, line in enumerate(linecache.getlines(file), 1)
        if re.search(pattern, line.partition("#")[0])
    ]


def _generators(files: Sequence[str]) -> list[tuple[str, int]]:
    """The lines of the generators that are left in functions once the idioms are rewritten."""
    places = []
    for file in files:
        with suppress(SyntaxError):  # A notebook's cell may hold more than Python.
            tree = ast.parse("".join(linecache.getlines(file)))
            for version in (rewritten(deepcopy(tree)), tree):
                functions = (
                    each for each in ast.walk(version) if isinstance(each, ast.FunctionDef)
                )
                nodes = (node for function in functions for node in ast.walk(function))
                places += [
                    (file, each.lineno) for each in nodes if isinstance(each, ast.GeneratorExp)
                ]
    return places


def _mistake(report: str, names: dict[str, Any], line: str) -> str | None:
    """A fault with a known cure."""
    if typo := re.search(r"Unknown attribute '(\w+)' of type (View|FinishedGame)", report):
        word, facade = ("view", View) if typo[2] == "View" else ("game", FinishedGame)
        offered = [name for name in vars(facade) if not name.startswith("_")]
        guess = "".join(
            f" Did you mean {word}.{n}?" for n in get_close_matches(typo[1], offered, 1)
        )
        return f"the {word} has no '{typo[1]}'.{guess}"
    if typo := re.search(r"name '(\w+)' is not defined", report):
        guess = "".join(f" Did you mean {n}?" for n in get_close_matches(typo[1], names, 1))
        return f"name '{typo[1]}' is not defined.{guess}"
    if "Cannot bind" in report:
        called = (names.get(name) for name in re.findall(r"(\w+)\(", line))
        forms = [_form(each) for each in called if inspect.isfunction(each)]
        return f"a call has the wrong arguments. Compare: {', '.join(forms)}." if forms else None
    if wrong_type := re.search(r"a decision must return cards, not .*", report):
        return f"{wrong_type[0]}."
    return next((cure for sign, cure in _COMMON_MISTAKES.items() if re.search(sign, report)), None)


def _form(function: Any) -> str:
    return f"{function.__name__}({', '.join(inspect.signature(function).parameters)})"


def _gist(report: str) -> str:
    if name := re.search(r"Untyped global name '(\w+)'", report):
        return f"{name[1]} works only in plain Python."
    if call := re.search(r"Function\(<(?:built-in )?\w+ (\w+).*\s+>>> .*?(\(.*\))", report):
        return f"{call[1]} cannot take {call[2].replace('Literal', '')}."
    lines = (line.strip() for line in report.splitlines())
    return next((line for line in lines if line and not line.startswith("Failed in")), "")[:200]


def at_line(file: str, line: int | None, problem: str) -> str:
    if not line:
        return f"{file}: {problem}"
    return f"{file}, line {line}: {problem}\n    {linecache.getline(file, line).strip()[:200]}"
