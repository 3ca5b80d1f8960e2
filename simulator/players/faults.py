"""Saying what a strategy did wrong, where, and how to see it again."""

import os
import traceback
from collections.abc import Sequence
from io import StringIO

from simulator.errors import StrategyError
from simulator.game.beating import why_unbeaten
from simulator.game.cards import ALL_CARDS, NOTHING, Cards, count, same_rank
from simulator.game.describing import Sight, describe
from simulator.game.legality import playable_by
from simulator.game.notation import card_names
from simulator.game.rules import Rules
from simulator.game.shapes import MAX_LEAD, SHAPES, shape_of, shapes_in_words
from simulator.game.state import DEFEND, LEAD, PASS_ON, THROW_IN, GameState
from simulator.game.steps import IllegalMove
from simulator.game.view import View, game_behind, phase_of
from simulator.players.decisions import Decisions
from simulator.players.player import SCRIPT, Player
from simulator.shell import as_flags, call_text, command_text
from simulator.streams import printing_to

_MOVE_NAMES = {LEAD: "lead", DEFEND: "defence", THROW_IN: "throw-in", PASS_ON: "pass"}


class Misconduct(Exception):
    """What an outside bot did wrong, in words that follow its name."""


def replay_command(
    lineup: Sequence[Player], rules: Rules, deck: int, seed: int, deal: int, *switches: str
) -> str:
    """For a strategy from a script, it is a call in Python."""
    table = {"variant": rules.spec, "deck": deck, "seed": seed, "deal": deal}
    if any(player.is_plain_python for player in lineup):
        switches += ("no_compile",)
    if any(player.file == SCRIPT for player in lineup):
        keywords = {"lineup": lineup, **table, **dict.fromkeys(switches, True)}
        return call_text("replay", {name: as_python(value) for name, value in keywords.items()})
    words = [word for key, value in table.items() for word in (f"--{key}", value)]
    words += [f"--{switch.replace('_', '-')}" for switch in switches]
    return command_text("replay", *as_flags("--lineup", [each.spec for each in lineup]), *words)


def as_python(value: object) -> str:
    """An argument as a script writes it. A strategy from a script goes by its variable."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_python, value))}]"
    if isinstance(value, Player):
        return value.spec if value.file == SCRIPT else repr(value.spec)
    return repr(os.fspath(value) if isinstance(value, os.PathLike) else value)


def strategy_error(
    error: Exception, game: GameState, rules: Rules, players: Sequence[Player], seed: int
) -> StrategyError:
    """Explain an error that stopped `game` at the decision of the seat to move."""
    fault = fault_in_words(error, game, rules, players[game.lineup[game.turn]])
    return with_replay(fault, game, rules, players, seed)


def with_replay(
    fault: str, game: GameState, rules: Rules, players: Sequence[Player], seed: int
) -> StrategyError:
    lineup = [players[game.lineup[seat]] for seat in range(1, game.setup.players + 1)]
    command = replay_command(lineup, rules, int(game.setup.deck_size), seed, int(game.deal))
    return StrategyError(f"{fault}\nTo see the game: {command}")


def fault_in_words(error: Exception, game: GameState, rules: Rules, culprit: Player) -> str:
    view = View(game)
    decisions = culprit.decisions(rules)
    raised = decisions.take_failure() or error
    if isinstance(raised, KeyboardInterrupt):  # It could not pass through the compiled code.
        culprit.release()
        raise raised
    raised, error_lines = culprit.diagnosed(raised)
    if isinstance(raised, IllegalMove):
        move = int(game.refused_move)
        what = f"made an illegal {_MOVE_NAMES[phase_of(view)]}"
        details = [f"Move: {_move_name(move)}", f"Rule: {broken_rule(view, move, rules)}"]
    elif isinstance(raised, Misconduct):
        what, details = raised.args[0], list(raised.args[1:])
    else:
        what = "raised an exception"
        details = [f"Error: {type(raised).__name__}: {raised}", *_origin(raised, decisions, view)]
    lines = [
        f"{culprit.label} {what} in bout {game.bouts + 1} of deal {game.deal}.",
        *(f"  {line}" for line in [*details, *error_lines, *describe(Sight.of(view))]),
    ]
    return "\n".join(lines)


def _move_name(move: int) -> str:
    return f"the number {move}" if move & ~ALL_CARDS else card_names(move)


def broken_rule(view: View, move: Cards, rules: Rules) -> str:
    if move & ~ALL_CARDS:
        return "a move must be a set of cards"
    phase = phase_of(view)
    if phase == PASS_ON and move & view.lead and game_behind(view).setup.may_show:
        return _broken_showing(view, move)
    if foreign := move & ~view.hand & ~(view.lead if phase == DEFEND else NOTHING):
        return f"a player may play only cards in hand, and does not hold {card_names(foreign)}"
    if phase == LEAD:
        return _broken_lead(view, move, rules)
    explain = {DEFEND: _broken_defence, THROW_IN: _broken_addition, PASS_ON: _broken_addition}
    return explain[phase](view, move)


def _broken_showing(view: View, move: Cards) -> str:
    trump = move & ~view.lead
    if trump != view.hand & view.trumps & same_rank(view.lead) or not trump:
        return "a defender may show only the trump of the attack's rank, from his own hand"
    if trump & game_behind(view).spent_shows:
        return f"{card_names(trump)} has been shown before"
    if view.room < 0:
        return "the attack has more cards than the next defender may be given"
    return "showing is the whole attack together with the trump, as show_trump gives it"


def _broken_addition(view: View, cards: Cards) -> str:
    is_pass = phase_of(view) == PASS_ON
    if stray := cards & ~playable_by(game_behind(view), view.seat):
        wanted = "the attack's rank" if is_pass else "a rank that is on the table"
        return f"an added card must be of {wanted}, unlike {card_names(stray)}"
    limit = view.room + count(view.lead | view.beaten)
    cause = f"{'the next player holds' if is_pass else 'the defender held'} no more"
    if limit == game_behind(view).attack_limit:
        cause = "the rules allow no more"
    return f"this attack is limited to {limit} cards, as {cause}, so only {view.room} may be added"


def _broken_lead(view: View, lead: Cards, rules: Rules) -> str:
    if not lead:
        return "the attacker must lead at least one card"
    if count(lead) > MAX_LEAD or SHAPES[shape_of(lead)] not in rules.leads:
        allowed = shapes_in_words(rules.leads, "or")
        return f"{card_names(lead)} cannot be led together. In {rules.name} a lead is {allowed}"
    if count(lead) > (limit := game_behind(view).attack_limit):
        return f"the rules limit this bout to {limit} attacking cards"
    held = view.cards_held(view.defender)
    return f"a lead may have no more cards than the defender, who holds {held}"


def _broken_defence(view: View, defence: Cards) -> str:
    beaten, cover = defence & view.lead, defence & ~view.lead
    if count(beaten) != count(cover):
        return (
            "a defence is the beaten cards together with one cover for each, "
            f"and this has {count(beaten)} beaten and {count(cover)} covering"
        )
    if beaten != view.lead and not view.partial_defence:
        return "the defender must beat every card of the lead, or take it all"
    return why_unbeaten(game_behind(view), cover, beaten)


def _origin(error: BaseException, decisions: Decisions, view: View) -> list[str]:
    """Compiled code keeps no line numbers, so repeat the decision in Python to find the line."""
    try:
        with printing_to(StringIO()):
            decisions.decide_in_python(view)
    except type(error) as again:
        frames = traceback.extract_tb(again.__traceback__)[2:]
        in_first_file = [frame for frame in frames if frame.filename == frames[0].filename]
        return [
            f"At: {frame.filename}, line {frame.lineno}: {frame.line}"
            for frame in in_first_file[-1:]
        ]
    except Exception:
        return []
    return []
