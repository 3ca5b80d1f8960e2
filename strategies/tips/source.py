"""The player who follows some tips, as the text of a plug-in, made of the heuristics' own code."""

import builtins
import inspect
import re
import textwrap
from collections.abc import Callable
from symtable import symtable

from simulator.game.cards import JACK
from simulator.game.state import DECISIONS, DEFEND, LEAD
from simulator.limits import FULL_DECK_SIZE
from strategies.tips import usual
from strategies.tips.catalogue import HEURISTICS
from strategies.tips.heuristic import Tip, Tips
from strategies.tips.sentences import FACES, sentence

ABOUT = "Follows rules of thumb, and counts no cards."
INDENT, WIDTH = "    ", 100


def plug_in_source(tips: Tips, remark: str) -> str:
    phases = sorted({LEAD, DEFEND} | {HEURISTICS[tip.name].phase for tip in tips})
    functions = [_decision(phase, tips) for phase in phases]
    for helper in (usual.longest_lead, usual.as_many_as_fit):
        if any(helper.__name__ in each for each in functions):
            functions.append(inspect.getsource(helper).partition("\n")[2])  # Not its decorator.
    code = "\n\n".join(functions)
    names = ", ".join(sorted(_undefined_names(code)))
    imports = "".join(
        f"from durak import {line.rstrip(',')}\n" for line in textwrap.wrap(names, 80)
    )
    return f'"""{ABOUT}"""\n\n{_comment(remark)}{imports}\n\n{code}'


def _undefined_names(code: str) -> set[str]:
    module = symtable(code, "tips", "exec")
    scopes = [module, *module.get_children()]
    used = {name.get_name() for scope in scopes for name in scope.get_symbols() if name.is_global()}
    return used - {function.get_name() for function in scopes} - set(dir(builtins))


def _decision(phase: int, tips: Tips) -> str:
    first = {LEAD: usual.lead, DEFEND: usual.defend}.get(phase, usual.add)
    last = "move" if phase in (LEAD, DEFEND) else "as_many_as_fit(view, move)"
    changes = [_lines_of(tip) for tip in tips if HEURISTICS[tip.name].phase == phase]
    body = ("\n" if changes else "").join([_body(first), *changes, f"return {last}\n"])
    return f"def {DECISIONS[phase]}(view: View) -> Cards:\n{textwrap.indent(body, INDENT)}"


def _lines_of(tip: Tip) -> str:
    heuristic, threshold = HEURISTICS[tip.name], str(tip.threshold)
    if heuristic.threshold_is_a_rank and tip.threshold >= JACK:
        threshold = FACES[tip.threshold - JACK].upper()
    lines = re.sub(r"\b(rank|number)\b(?!\()", threshold, _body(heuristic.change))
    if condition := _stock_condition(tip.fewest, tip.most):
        lines = f"if {condition}:\n{textwrap.indent(lines, INDENT)}"
    return _comment(sentence(tip)) + lines


def _stock_condition(fewest: int, most: int) -> str:
    if most == FULL_DECK_SIZE:
        return f"view.stock_size >= {fewest}" if fewest else ""
    if fewest:
        return f"{fewest} <= view.stock_size <= {most}"
    return f"view.stock_size <= {most}" if most else "view.stock_size == 0"


def _body(function: Callable[..., int]) -> str:
    """The lines between its heading or docstring and its last line, which returns the move."""
    after_heading = re.split(r'-> Cards:\n|"""\n', inspect.getsource(function))[-1]
    return textwrap.dedent(after_heading).removesuffix("return move\n")


def _comment(words: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(words, WIDTH - len(f"{INDENT}# ")))
