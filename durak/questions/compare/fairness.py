"""Whether a variant's seats are more even than the base's, and how to say so."""

from itertools import groupby, permutations

from durak.questions.compare.measures import Comparison, Measure
from durak.questions.compare.scoring import BASE, OTHER
from reports.text.numbers import players_in_words
from simulator.stats.moments import Contrast, minus
from simulator.words import joined

FELT = 0.01  # A change of less than one game in a hundred is too small to feel.
TOO_VAGUE = 0.03

FAIRER, LESS_FAIR, AS_FAIR, UNKNOWN = "fairer than", "less fair than", "about as fair as", ""


def where(comparisons: list[Comparison], among: list[Comparison]) -> str:
    """Such as `two or three players`. Decks are named only if `among` has several."""
    has_decks = len({each.setting.deck for each in among}) > 1
    return joined(
        players_in_words(each.setting.players for each in own)
        + (f" ({deck} cards)" if has_decks else "")
        for deck, own in groupby(comparisons, lambda each: each.setting.deck)
    )


def standing(comparison: Comparison, claims: int) -> str:
    before, after = (comparison.moments.estimate(_widest_gap(comparison, s)) for s in (BASE, OTHER))
    if abs(after.value - before.value) >= FELT:
        if _is_more_even(comparison, OTHER, BASE, claims):
            return FAIRER
        if _is_more_even(comparison, BASE, OTHER, claims):
            return LESS_FAIR
    vaguest = max(comparison.change(seat).margin for seat in comparison.family("seat_edge"))
    return UNKNOWN if vaguest > TOO_VAGUE else AS_FAIR


def in_words(own: list[Comparison], claims: int) -> str:
    """For one variant, at every player count."""
    name, base = own[0].setting.rules.name, own[0].base.name
    by_standing: dict[str, list[Comparison]] = {}
    for each in own:
        by_standing.setdefault(standing(each, claims), []).append(each)
    unknown = by_standing.pop(UNKNOWN, [])
    if not by_standing:
        return f"These games are too few to tell whether {name} is fairer than {base}."
    has_one_standing = len(by_standing) == 1 and not unknown
    claim = joined(
        f"{words} {base if n == 0 else 'it'}"
        + ("" if has_one_standing else f" with {where(found, own)}")
        for n, (words, found) in enumerate(by_standing.items())
    )
    known = [each for each in own if each not in unknown]
    told = "; ".join(_worst_seat(each, own, is_first=each is known[0]) for each in known)
    sentences = [f"{name} is {claim}: {told}."]
    if unknown:
        sentences.append(f"With {where(unknown, own)} these games are too few to tell.")
    first_leads = {own[0].base.first_lead, own[0].setting.rules.first_lead}
    if len(first_leads) > 1 and "lowest_trump" in first_leads:
        sentences.append(
            "But lowest_trump evens the seats only by letting the deal pick who leads first."
        )
    return " ".join(sentences)


def _worst_seat(comparison: Comparison, among: list[Comparison], is_first: bool) -> str:
    seats, base, name = (
        comparison.family("seat_edge"),
        comparison.base.name,
        comparison.setting.rules.name,
    )

    def worst(side: str) -> Measure:
        return min(seats, key=lambda seat: comparison.level(seat, side).value)

    before, after = comparison.shown(worst(BASE))[0], comparison.shown(worst(OTHER))[1]
    who = "the dealer" if worst(BASE) == worst(OTHER) == seats[-1] else "the worst seat"
    first, second = round(before.value * 100), round(after.value * 100)
    count = where([comparison], among)
    if not is_first:
        levels = f"{first} under both" if first == second else f"{first} and {second}"
        return f"with {count} {who} loses {levels}"
    levels = "under both" if first == second else f"under {base} and {second} under {name}"
    return f"with {count} {who} loses {first} games of 100 {levels}, counting a draw as half"


def _is_more_even(comparison: Comparison, side: str, than: str, claims: int) -> bool:
    """Whether one side's widest gap between seats clearly exceeds every gap on the other."""
    widest, gaps = _widest_gap(comparison, than), _gaps(comparison, side)
    return all(comparison.moments.estimate(minus(widest, gap), claims).low > 0 for gap in gaps)


def _gaps(comparison: Comparison, side: str) -> list[Contrast]:
    seats = [measure.on(side) for measure in comparison.family("seat_edge")]
    return [minus(first, second) for first, second in permutations(seats, 2)]


def _widest_gap(comparison: Comparison, side: str) -> Contrast:
    return max(_gaps(comparison, side), key=lambda gap: comparison.moments.estimate(gap).value)
