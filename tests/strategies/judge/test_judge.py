"""Hints, advice and reviews come from one analysis, and so agree."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import durak
from durak.games.reviews import mistakes_of
from simulator.game.rules import PRESETS
from simulator.game.view import game_behind
from simulator.players.course import Course
from strategies.judge.rulings import hint


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


def course_of(variant, game, moves=()):
    return Course.of(PRESETS[variant], game_behind(game.view), moves)


def played(variant, game, choose):
    """Seat 1 chooses, against master."""
    course = course_of(variant, game)
    while not game.is_over:
        move = choose(game) if game.seat == 1 else game.suggest("master")
        game.play(move)
        course.play(move)
    return course


@pytest.mark.parametrize(
    ("variant", "players"), [("classic", 2), ("podkidnoy", 3), ("perevodnoy", 2), ("prostoy", 4)]
)
@pytest.mark.slow
def test_a_hinted_move_is_never_a_mistake_and_a_random_one_often_is(
    variant, players, hasty, threads
):
    def hinted(game):
        position = game_behind(game.view)
        return hint(position, 1, threads)[0].choice.moves_in(position)[0]

    rng, found = random.Random(1), {"hinted": [], "random": []}
    choosers = {"hinted": hinted, "random": lambda game: rng.choice(game.legal_moves())}
    for deal in range(1, 9):
        for name, choose in choosers.items():
            game = durak.Game(variant, players, seed=1, deal=deal)
            found[name] += mistakes_of(played(variant, game, choose), 1, 1, threads)
    assert (found["hinted"], len(found["random"]) > 2) == ([], True)


@pytest.mark.parametrize("variant", ["classic", "podkidnoy", "perevodnoy"])
def test_in_an_ending_just_the_moves_that_give_up_a_proven_result_are_mistakes(variant, threads):
    rng, marked = random.Random(1), 0
    for deal in range(1, 40):
        dealt = durak.Game(seed=1, deal=deal).hands
        hands = [durak.card_names(hand).split()[1:] for hand in dealt]
        game = durak.Game(variant, hands=hands, trump="s", seed=1)
        table = durak.advise(game, all=True).table
        losses = {durak.cards(" ".join(row.move)): row.loss_share for row in table.itertuples()}
        move = rng.choice(game.legal_moves())
        mistakes = mistakes_of(course_of(variant, game, [move]), game.seat, 1, threads)
        cost = losses[move] - min(losses.values())
        assert [(each.cost.value, each.is_proven) for each in mistakes] == [(cost, True)] * (
            cost > 0
        )
        marked += len(mistakes)
    assert marked > 3


def test_a_forced_win_that_the_network_dislikes_is_not_marked():
    (game,) = durak.replay(lineup="pairs,master", deck=36, seed=1, deal=231, review=True)
    lead, *_ = game["bouts"][11]["moves"]
    assert (lead["cards"], "better" in lead) == (["6H", "AD", "AH"], False)
    blunder, *_ = game["bouts"][12]["moves"]
    assert (blunder["better"], blunder["cost"], blunder["proven"]) == (["JC"], 1, True)


def test_failing_to_pass_on_is_marked_at_the_offer(threads):
    game = durak.Game("perevodnoy", hands=["7h 6d 6c", "7c"], trump="s", seed=1)
    game.play("7h")
    declining_and_taking = course_of("perevodnoy", game, [0, 0])
    (mistake,) = mistakes_of(declining_and_taking, 2, 1, threads)
    assert (mistake.turn, mistake.move, mistake.better) == (0, 0, durak.cards("7c"))


def test_declining_is_no_mistake_where_a_defence_wins_too(threads):
    game = durak.Game("perevodnoy", hands=["7h 7d 6d", "7c 8h 8d"], trump="s", seed=1)
    game.play("7h")
    declining_and_taking = course_of("perevodnoy", game, [0, 0])
    (mistake,) = mistakes_of(declining_and_taking, 2, 1, threads)
    assert (mistake.turn, mistake.better) == (1, durak.cards("7h 8h"))


def test_a_game_is_advised_from_its_view_and_left_as_it_is():
    game = durak.Game("podkidnoy", seed=1, deal=2)
    before, advised = repr(game), durak.advise(game)
    assert durak.cards(" ".join(advised.table.move[0])) in game.legal_moves()
    assert (repr(game), advised.seed) == (before, 1)
    assert advised.table.loss_share[0] == pytest.approx(game.loss_chance(), abs=0.1)
    with pytest.raises(durak.InputError, match="remove stock"):
        durak.advise(game, stock=3)


def test_the_chance_of_losing_is_borne_out_by_masters_games():
    chances, losses = [], []
    for deal in range(1, 601):
        game = durak.Game(seed=1, deal=deal)
        while game.view.stock_size > 4:
            game.play(game.suggest())
        seat = game.seat
        chances.append(game.loss_chance())
        while not game.is_over:
            game.play(game.suggest())
        losses.append(game.losses[seat - 1])
    for is_losing in (False, True):
        own = [pair for pair in zip(chances, losses, strict=True) if (pair[0] > 0.5) == is_losing]
        expected, real = (sum(column) / len(own) for column in zip(*own, strict=True))
        assert real == pytest.approx(expected, abs=3 * 0.5 / len(own) ** 0.5)
    with pytest.raises(durak.InputError, match="over"):
        game.loss_chance()
