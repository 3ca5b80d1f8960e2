import pytest

import durak
from durak.runs.shared_games import sharing_games

TABLES = {"variant": "classic,five", "players": "2,3", "deck": 36, "seed": 1}


@pytest.mark.parametrize(
    ("change", "found"),
    [({}, 340), ({"games": 50}, 200), ({"seed": 2}, 0), ({"strategies": "master:slips=0.1"}, 0)],
)
def test_a_run_takes_only_the_games_that_it_would_have_played(change, found):
    seats = TABLES | {"strategies": "master", "by": "seat", "games": 90} | change
    alone = durak.run(**seats)
    with sharing_games():
        durak.compare(**TABLES, strong="master", games=320)
        after = durak.run(**seats)
    assert after.table.equals(alone.table)
    assert (f"Found {found} games" if found else "Played 360") in " ".join(after.notes)


def test_two_names_for_the_same_rules_share_one_list_of_games():
    twins = TABLES | {"variant": ["classic", {"name": "ours", "base": "classic"}]}
    seats = twins | {"strategies": "master", "by": "seat", "games": 200}
    with sharing_games():
        durak.compare(**twins, strong="master", games=320)
        after = durak.run(**seats)
    assert after.table.equals(durak.run(**seats).table)
