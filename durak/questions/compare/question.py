"""What a change of rules does, measured on the same shuffles by a panel of players."""

from typing import Any

from durak.inputs.grid import Grid
from durak.inputs.parsing import read_variants, with_distinct_names
from durak.inputs.reading_options import meters_as_asked
from durak.inputs.shared import games_or_cap
from durak.inputs.varying import varied, varied_decks
from durak.questions.compare.options import CompareOptions
from durak.questions.compare.study import Compare
from durak.questions.public import question
from durak.questions.skill import usual_weak
from durak.runs.execute import execute
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from simulator.errors import InputError, named
from simulator.game.rules import PRESETS, Rules
from simulator.warnings import warn
from strategies.registry import with_distinct_labels

MAX_VARIANTS = 12
GAMES_WITH_A_LEARNED_PLAYER = 140_000  # Enough to know each seat's change to 0.7 points.


@question(CompareOptions)
def compare(asked: CompareOptions) -> Result:
    """Compare a list of variants with the first of them; by default `five` with `classic`.

    `vary="hand_size=4,5,6"` makes the list from one base, and `vary="deck=36,28"` compares decks.
    The first of `strong` gives the figures, and the others show whether they depend on who plays.
    """
    take_stored_options(asked, Compare)
    grid = _grid(asked).checked()
    panel = dict.fromkeys(asked.strong)
    if len(panel) < len(asked.strong):
        warn(f"{named('strong')} names a player twice: using each once.")
    pairs = [player for strong in panel for player in (strong, asked.weak or usual_weak(strong))]
    is_usual = not asked.given.keys() & {"games", "precision"}
    is_learned = any(strong.is_learned for strong in panel)
    study = Compare(
        grid=grid,
        players=tuple(with_distinct_labels(pairs)),
        meters=meters_as_asked(asked),
        games=GAMES_WITH_A_LEARNED_PLAYER if is_usual and is_learned else games_or_cap(asked),
        precision=asked.precision,
        learn_games=asked.learn_games if asked.learn else None,
    )
    if not study.groups() and len({rules.seats for rules in grid.variants} - {0}) > 1:
        raise InputError(
            "These variants seat different numbers of players, so they share no deals. durak sweep "
            "sets them side by side."
        )
    if not study.groups():
        raise InputError(f"Nothing is left to compare. {study.grid.skipped[0]}")
    if not asked.learn:
        asked.ignore("learn_games", f"nothing is trained without {named('learn')}")
    elif not pairs[0].is_learned:
        raise InputError(
            f"{named('learn')} trains the first of {named('strong')}, which must be master or an "
            f".npz file, not {pairs[0].label}."
        )
    return execute(study, asked)


def _grid(asked: CompareOptions) -> Grid:
    variants = asked.variant
    if asked.vary is not None:
        (base, *others), (change, *more) = asked.variant, asked.vary
        if others and "variant" in asked.given:
            raise InputError(f"{named('vary')} makes the variants from one base, so name only one.")
        if more:
            raise InputError(f"{named('vary')} takes one key here. durak sweep takes several.")
        if decks := varied_decks(change):
            return Grid.of(asked, variants=(base,), decks=_with_a_base_deck(decks, asked))
        variants = _varied(base, change)
    elif len(variants) == 1 and "variant" in asked.defaults:
        return Grid.of(asked, has_my_base=True, variants=_against_my_game(asked))
    if not 2 <= len(variants) <= MAX_VARIANTS:
        raise InputError(
            f"compare needs from 2 to {MAX_VARIANTS} variants, such as classic and five, "
            f"or one with {named('vary')} hand_size=4,5,6 or {named('vary')} deck=36,28."
        )
    return Grid.of(asked, variants=variants)


def _against_my_game(asked: CompareOptions) -> tuple[Rules, ...]:
    """With none named, my game meets its own preset, or else the first that differs from it."""
    (mine,) = read_variants(asked.defaults["variant"], named("variant"))
    usual = (PRESETS[mine.base], PRESETS["classic"], PRESETS["five"])
    other = asked.variant[0] if "variant" in asked.given else next(r for r in usual if r != mine)
    return with_distinct_names([mine, other])


def _with_a_base_deck(decks: tuple[int, ...], asked: CompareOptions) -> tuple[int, ...]:
    """A single deck can only be meant against the usual one."""
    if len(decks) > 1:
        asked.ignore("deck", f"{named('vary')} names the decks")
        return decks
    if len(asked.deck) > 1 or asked.deck == decks:
        raise InputError(f"Give {named('vary')} two decks or more, as in deck=36,28.")
    return (*asked.deck, *decks)


def _varied(base: Rules, change: Any) -> tuple[Rules, ...]:
    variants = varied(base, change)
    if variants == [base]:
        raise InputError(f"{base.name} already has {change}. Give another value too.")
    # A single value can only be meant against the base.
    return with_distinct_names(variants if len(variants) > 1 else [base, *variants])
