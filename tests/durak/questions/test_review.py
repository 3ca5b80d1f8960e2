import shlex

import pytest
from support import ROOT

import durak

HABITS = ROOT / "studies" / "habits.py"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "decision", "stages", "habit"),
    [
        ("beats_when_it_can", "defend", "early late ending", "beats when it should take"),
        ("leads_singles", "lead", "early late", "leads too few cards"),
        ("ends_like_pairs", "lead", "ending", "leads"),
    ],
)
def test_a_planted_fault_comes_first_and_is_clearly_worth_mending(bot, decision, stages, habit):
    name, options = f"{HABITS}:{bot}", {"games": 6000, "seed": 2}
    tables = durak.review(name, **options).tables
    top = tables["costs"].iloc[0]
    assert (top.decision, top.stage in stages) == (decision, True)
    assert tables["habits"].habit[0].startswith(habit)
    assert tables["habits"].gain_low[0] > 0.03


def test_master_has_no_mistakes():
    result = durak.review("master", games=200, seed=1)
    assert (result.table.cost.sum(), len(result.tables["worst_moves"])) == (0, 0)
    assert "next to nothing" in result.verdict


def test_each_worst_move_is_marked_in_its_replay_at_any_thread_count(command):
    options = {"variant": "podkidnoy", "players": 3, "games": 600, "seed": 1}
    one, two = (durak.review("pairs", threads=threads, **options) for threads in (1, 2))
    assert repr(one) == repr(two)
    worst = one.tables["worst_moves"]
    assert len(worst) == 10
    assert (worst.cost > 0).all()
    for row in worst.itertuples():
        told = command("", *shlex.split(row.replay)[1:]).out
        assert "?? A stronger player" in told.split(f"Bout {row.bout},")[1].split("Bout")[0]


def test_a_habits_gain_is_that_of_a_bot_without_it(write):
    bot = """
        from durak import TAKE, cheapest_cover, lead_pairs as lead, master_move

        def defend(view, mended=0):
            own = cheapest_cover(view)
            return TAKE if mended and own != TAKE and master_move(view) == TAKE else own
    """
    options = {"games": 3000, "seed": 1}
    result = durak.review(write("mine.py", bot), **options)
    habits = result.tables["habits"].set_index("habit")
    assert habits.gain.is_monotonic_decreasing
    table = {"players": 2, "deck": 36, "variant": "classic"}
    losses = durak.run(
        "mine.py,mine.py:mended=1", field="master", **table, **options
    ).table.loss_share
    assert habits.gain["beats when it should take"] == pytest.approx(losses[0] - losses[1])
    examples = result.tables["examples"]
    assert examples.habit[0] == habits.index[0]
    assert f"A typical case in which it {habits.index[0]}. Bout" in " ".join(repr(result).split())


def test_an_illegal_move_stops_a_review_with_its_rule(write):
    write("mine.py", "def lead(view): return view.unseen")
    with pytest.raises(durak.StrategyError, match="only cards in hand"):
        durak.review("mine.py", games=10, no_compile=True)


def test_a_few_games_get_no_verdict_and_no_figure_beyond_all_the_games():
    result = durak.review("random", games=1, seed=1)
    assert result.verdict == "One deal is too few to tell anything."
    assert result.table.cost_high.max() == 1


def test_a_review_is_extended_shown_and_put_on_a_page_without_playing_again(command, monkeypatch):
    line = "review lowest --seed 1"
    command(line, "--games", 150, "--out", "o")
    extended, fresh = command(line, "--games", 400, "--out", "o"), command(line, "--games", 400)
    assert "Found 150 games stored. Played 250 games" in extended.words
    assert extended.out == fresh.out
    assert "A typical case" in fresh.out
    monkeypatch.setattr("durak.questions.review.study.mistakes_in", None)
    assert command("review lowest --out o").out == command("show o").out == fresh.out
    assert len(durak.show("o").tables["worst_moves"]) == 10
    assert "where lowest loses its games" in durak.report("o").read_text(encoding="utf-8")


def test_a_review_that_is_stopped_while_the_judge_works_says_so_and_goes_on(command, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    line = "review pairs --games 200 --seed 1 --out o"
    with monkeypatch.context() as patch:
        patch.setattr("durak.questions.review.study.mistakes_in", stop)
        assert command(line).status == 130
    assert not durak.show("o").finished
    assert "Played 0 games" in command(line).words
    assert len(durak.show("o").tables["worst_moves"]) == 10
