"""Ordinary Python that numba rejects, rewritten as Python that means the same and compiles.

Only what numba compiles is rewritten. Python itself runs the code as it was written.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from types import CodeType
from typing import Any

from simulator.native.compiling import compilable
from strategies.plugins.dependencies import codes_in

# Each reads all of its argument, so a list does as well as a generator.
_CONSUMERS = {"sum", "max", "min", "sorted"}
_OWN_SUFFIX = "_in_list_"


@compilable
def _max_by_key(keyed: list[Any]) -> Any:
    if not len(keyed):
        raise ValueError("max was given nothing")
    best = keyed[0]
    for pair in keyed:
        best = pair if pair[0] > best[0] else best
    return best[1]


@compilable
def _min_by_key(keyed: list[Any]) -> Any:
    if not len(keyed):
        raise ValueError("min was given nothing")
    best = keyed[0]
    for pair in keyed:
        best = pair if pair[0] < best[0] else best
    return best[1]


@compilable
def _sorted_by_key(keyed: list[Any], reverse: bool = False) -> list[Any]:
    """By insertion, which keeps equal items in order, as Python does."""
    for end in range(1, len(keyed)):
        pair, place = keyed[end], end
        while place and (
            keyed[place - 1][0] < pair[0] if reverse else pair[0] < keyed[place - 1][0]
        ):
            keyed[place], place = keyed[place - 1], place - 1
        keyed[place] = pair
    return [pair[1] for pair in keyed]


@compilable
def _key_of(key: Any, item: Any) -> Any:
    return item if key is None else key(item)


STAND_INS = {each.__name__: each for each in (_max_by_key, _min_by_key, _sorted_by_key, _key_of)}


def as_run(source: str, file: str) -> ast.Module:
    """A file as Python runs it. Functions that it hands to numba itself are rewritten at once."""
    tree = ast.parse(source, file)
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and _is_jit(node.func))
    handed_over = {ast.unparse(call.args[0]) for call in calls if call.args}
    rewriter = _Rewriter(tree, ())
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name, decorator_list=decorators):
                if name in handed_over or any(map(_is_jit, decorators)):
                    rewriter.visit(node)
    return ast.fix_missing_locations(tree)


def _is_jit(function: ast.expr) -> bool:
    return bool(re.search("jit|vectorize|cfunc", ast.unparse(function)))


@lru_cache(maxsize=64)
def compilable_versions(source: str, file: str, taken: frozenset[str]) -> dict[CodeType, CodeType]:
    """The rewritten code of each function in a file, by its own. `taken` are the file's globals."""
    trees = as_run(source, file), rewritten(ast.parse(source), taken)
    before, after = (_by_place(compile(tree, file, "exec", dont_inherit=True)) for tree in trees)
    return {
        original: version
        for place, codes in before.items()
        if len(codes) == len(after[place])  # Otherwise one of them was a key, and is gone.
        for original, version in zip(codes, after[place], strict=True)
    }


def _by_place(module: CodeType) -> dict[object, list[CodeType]]:
    """Only lambdas that share a line can share a place."""
    places: dict[object, list[CodeType]] = defaultdict(list)
    for code in codes_in(module):
        parameters = code.co_varnames[: code.co_argcount]
        places[code.co_name, code.co_firstlineno, parameters, code.co_freevars].append(code)
    return places


def rewritten(tree: ast.Module, taken: Collection[str] = ()) -> ast.Module:
    """The result needs `STAND_INS` among its globals. Every line keeps its number."""
    return ast.fix_missing_locations(_Rewriter(tree, taken).visit(tree))  # type: ignore[no-any-return]


def _bound_names(tree: ast.Module) -> tuple[set[str], set[str]]:
    """The names that the file gives to functions and imports, and those that it gives to values."""
    functions, variables = set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                functions.add(name)
            case ast.alias(original, renamed):
                functions.add(renamed or original)
            case ast.Name(name, ast.Store()) | ast.arg(name):
                variables.add(name)
    return functions, variables


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, taken: Collection[str]) -> None:
        functions, variables = _bound_names(tree)
        self.consumers = _CONSUMERS - functions - variables - set(taken)
        self.variables = variables - functions

    def visit_FunctionDef(self, function: ast.FunctionDef) -> ast.AST:
        """A parameter hides a function of the same name."""
        outside = self.variables
        parameters = (node for node in ast.walk(function.args) if isinstance(node, ast.arg))
        self.variables = outside | {each.arg for each in parameters}
        self.generic_visit(function)
        self.variables = outside
        return function

    def visit_Call(self, call: ast.Call) -> ast.Call:
        self.generic_visit(call)
        if not (isinstance(call.func, ast.Name) and call.func.id in self.consumers and call.args):
            return call
        name, items = call.func.id, call.args[0]
        if isinstance(items, ast.GeneratorExp) and (name == "sum" or len(call.args) == 1):
            call.args[0] = ast.copy_location(_listed(items.elt, items.generators), items)
        keywords = {each.arg: each.value for each in call.keywords}
        is_plain = name != "sum" and len(call.args) == 1 and not isinstance(items, ast.Starred)
        allowed = {"key", "reverse"} if name == "sorted" else {"key"}
        has_key = is_plain and "key" in keywords and keywords.keys() <= allowed
        if has_key and (keyed := self._keyed(call.args[0], keywords["key"])):
            call.func.id, call.args[0] = f"_{name}_by_key", ast.copy_location(keyed, items)
            call.keywords = [each for each in call.keywords if each.arg != "key"]
        return call

    def _keyed(self, items: ast.expr, key: ast.expr) -> ast.ListComp | None:
        """`[(key(item), item) for item in items]`, with a lambda's body written out."""
        name = "_item"
        match key:
            case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], [], None, []), body):
                if any(isinstance(node, ast.NamedExpr) for node in ast.walk(body)):
                    return None  # Written out, `:=` would assign to the function's own variable.
            case ast.Name() | ast.Constant() if self._may_be_none(key):
                body = ast.Call(_read("_key_of"), [key, _read(name)], [])
            case ast.Name() | ast.Attribute():
                body = ast.Call(key, [_read(name)], [])
            case _:
                return None
        loop = ast.comprehension(ast.Name(name, ast.Store()), items, [], 0)
        return _listed(ast.Tuple([body, _read(name)], ast.Load()), [loop])

    def _may_be_none(self, key: ast.expr) -> bool:
        return not isinstance(key, ast.Name) or key.id in self.variables


def _read(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _listed(item: ast.expr, loops: list[ast.comprehension]) -> ast.ListComp:
    """Its variables get names of their own, since from Python 3.12 it shares the function's."""
    first, *later = loops
    targets = (node for loop in loops for node in ast.walk(loop.target))
    bound = {node.id for node in targets if isinstance(node, ast.Name)}
    for part in (item, first.target, *first.ifs, *later):  # The first iterable lies outside.
        for node in ast.walk(part):
            if isinstance(node, ast.Name) and node.id in bound:
                node.id += _OWN_SUFFIX
            elif isinstance(node, ast.arg) and node.arg in bound:
                node.arg += _OWN_SUFFIX
    return ast.ListComp(item, loops)
