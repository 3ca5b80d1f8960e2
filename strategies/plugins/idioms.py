"""Ordinary Python that numba rejects, rewritten as Python that means the same and compiles."""

import ast
from copy import deepcopy
from typing import Any

from simulator.native.compiling import compilable

# Each reads all of its argument, so a list does as well as a generator.
_CONSUMERS = {"sum", "max", "min", "sorted"}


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


STAND_INS = {each.__name__: each for each in (_max_by_key, _min_by_key, _sorted_by_key)}


def rewritten(tree: ast.Module) -> ast.Module:
    """The result needs `STAND_INS` among its globals. Every line keeps its number."""
    rewriter = _Rewriter(_CONSUMERS - _bound_names(tree))
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            rewriter.generic_visit(function)
    return ast.fix_missing_locations(tree)


def _bound_names(tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                names.add(name)
            case ast.alias(original, renamed):
                names.add(renamed or original)
    return names


class _Rewriter(ast.NodeTransformer):
    def __init__(self, consumers: set[str]) -> None:
        self.consumers = consumers

    def visit_Call(self, call: ast.Call) -> ast.Call:
        self.generic_visit(call)
        if not (isinstance(call.func, ast.Name) and call.func.id in self.consumers and call.args):
            return call
        name, items = call.func.id, call.args[0]
        if isinstance(items, ast.GeneratorExp) and (name == "sum" or len(call.args) == 1):
            call.args[0] = ast.copy_location(ast.ListComp(items.elt, items.generators), items)
        keywords = {each.arg: each.value for each in call.keywords}
        is_plain = len(call.args) == 1 and not isinstance(items, ast.Starred)
        if is_plain and keywords.keys() - {"reverse"} == {"key"}:
            keyed = _keyed(call.args[0], keywords["key"])
            if keyed and (name == "sorted" or "reverse" not in keywords):
                call.func.id, call.args[0] = f"_{name}_by_key", ast.copy_location(keyed, items)
                call.keywords = [each for each in call.keywords if each.arg != "key"]
        return call


def _keyed(items: ast.expr, key: ast.expr) -> ast.ListComp | None:
    """`[(key(item), item) for item in items]`, with a lambda's body written out."""
    match key:
        case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], [], None, []), body):
            pass
        case ast.Name() | ast.Attribute():
            name = "_item"
            body = ast.Call(deepcopy(key), [ast.Name(name, ast.Load())], [])
        case _:
            return None
    loop = ast.comprehension(ast.Name(name, ast.Store()), items, [], 0)
    return ast.ListComp(ast.Tuple([body, ast.Name(name, ast.Load())], ast.Load()), [loop])
