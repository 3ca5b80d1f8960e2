"""The names of users' measures, which become columns, files, and values of --by and --sort."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from simulator.batch.meters import Meter
from simulator.errors import InputError
from simulator.files import plain_word

LONGEST_NAME = 60

# The factors, orders, columns and charts of run, compare and sweep. A test holds this to them.
_OURS = re.compile(
    r"""variant | rules | players | deck | seed | deals? | games | lineup | measure | counted
    | value | strategy | seat | trumps | pairs | seats_played | wins | fools | end | winner | bouts
    | (win|fool|draw|stall|take|pass)_rate | loss_share | (win|fool|loss|draw|stall)_(low|high)
    | fair_(win|fool|loss) | mean_(place|bouts|attack) | value_(low|high) | fool | first_leader
    | (winner|fool)_strategy | losers | seat_(effect|gap|edge|\d_edge) | first_lead(_edge)?
    | fairness(_and_skill)? | skill(_gap|_by_players)? | length | draws | stalls | no_fool
    | worst_seat | lead_(shapes|[\d_]+) | longest_tenth | panel | unbeaten | rank | recommended
    | within_limits | (seat_gap|first_lead_edge|skill_gap|mean_bouts|longest_tenth)_(low|high)""",
    re.VERBOSE,
)


def is_ours(name: str) -> bool:
    return bool(_OURS.fullmatch(name))


def factor_chart(factor: str) -> str:
    """The name of the chart of results by a user's measure."""
    return f"by_{factor}"


def with_free_names(meters: Iterable[Meter]) -> list[Meter]:
    """A measure that is given twice counts once."""
    owners: dict[str, Meter] = {}
    for meter in meters:
        name = plain_word(meter.name)
        if name in owners and replace(owners[name], is_named=meter.is_named) == meter:
            continue
        if len(name) > LONGEST_NAME:
            raise InputError(f"The name of {name[:20]}... has over {LONGEST_NAME} characters.")
        for made in (name, f"{name}_low", f"{name}_high", factor_chart(name)):
            if is_ours(made):
                raise InputError(
                    f"The measure {meter.name} needs another name, since durak has a {made} of "
                    "its own."
                )
            if made in owners:
                raise InputError(
                    f"The measures {owners[made].name} in {owners[made].file} and {meter.name} in "
                    f"{meter.file} both need the name {made}. Rename one."
                )
            owners[made] = meter
    return list(dict.fromkeys(owners.values()))


def by_typed_name(meters: Sequence[Meter]) -> dict[str, Meter]:
    return {plain_word(each.name): each for each in meters}
