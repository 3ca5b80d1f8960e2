"""durak tips."""

import shutil
from pathlib import Path

import pytest
from support import ROOT, position

import durak
from durak.questions.show.question import open_run
from durak.questions.tips import shipped
from durak.questions.tips.examples import TipExample
from durak.questions.tips.question import write_bot
from durak.runs import execute
from simulator.game.cards import deck_of, first_cards
from simulator.game.rules import PRESETS
from simulator.game.state import LEAD, PASS_ON, THROW_IN
from simulator.game.view import View
from strategies.tips.heuristic import Tip
from strategies.tips.player import TipsPlayer, as_numbers, move_by

SMALL = "tips --games 600 --seed 1 --format csv"

pytestmark = pytest.mark.usefixtures("without_pictures")


@pytest.fixture
def classic():
    """The shipped run, in a folder of its own."""
    return shutil.copytree(shipped.FOLDER / "classic", "o")


@pytest.mark.parametrize("name", PRESETS)
def test_each_shipped_tip_clearly_helps_and_has_an_example(name):
    result = durak.show(shipped.FOLDER / name)
    assert result.finished
    assert 1 <= len(result.table) <= 7
    assert (result.table.worth_low > 0.005).all()
    assert result.table.example.str.contains("Without this tip").all()


def test_the_written_player_does_as_the_tips_say_on_other_deals(command, classic):
    assert "Played 0 games" in command("tips --out o --bot follower.py").words
    source, claimed = Path("follower.py").read_text(), durak.show("o").tables["opponents"]
    comments = " ".join(line.strip("# ") for line in source.splitlines() if "# " in line)
    assert all(tip in comments for tip in durak.show("o").table.tip)
    table = {"players": 2, "deck": 36, "variant": "classic", "seed": 2}
    measured = durak.run("follower.py,pairs", games="100k", **table).table.iloc[0]
    margins = measured.loss_high - measured.loss_low + claimed.loss_high[0] - claimed.loss_low[0]
    assert measured.loss_share == pytest.approx(claimed.loss_share[0], abs=margins / 2)
    assert measured.loss_high < 0.42


def test_an_edited_or_foreign_bot_is_never_replaced(command, classic, write):
    line = "tips --out o --bot"
    assert command(line, "follower.py").status == command(line, "follower.py").status == 0
    edited = write("follower.py", "# Mine.\n" + Path("follower.py").read_text())
    for name in (edited, write("mine.py", "x = 1"), write("notes.txt", "x")):
        before = Path(name).read_bytes()
        assert (command(line, name).status, Path(name).read_bytes()) == (2, before)
    assert "Cannot write" in command(line, "no/such/folder.py").err


def test_a_stopped_search_goes_on_to_the_same_tips_on_any_threads(command, monkeypatch):
    whole, run_jobs, calls = command(SMALL, "--threads=1"), execute.run_jobs, iter(range(9))

    def stop_soon(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        run_jobs(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(execute, "run_jobs", stop_soon)
        assert command(SMALL, "--out=o").status == 130
    assert "unfinished" in command("show o").err
    assert command(SMALL, "--out=o", "--threads=3").out == whole.out
    assert "proved with 600 games" in command("tips --out o --games 599").words
    assert (whole.table.worth_low > 0.005).all()
    assert whole.table.worth.max() > 0.1


def test_a_tip_that_the_proof_leaves_in_doubt_is_dropped(command, monkeypatch):
    useless, good = Tip("lead_a_high_spare", 0, 25), Tip("lead_many_with_trumps", 0, 0, 2)
    monkeypatch.setattr("durak.questions.tips.search.Round.improve", lambda *_: (good, useless))
    (tip,) = command(SMALL, "--out=o").table.tip
    assert tip.endswith("trumps and all.")
    assert open_run(Path("o")).study.dropped == (useless,)


def test_no_tips_is_an_answer_too(command):
    done = command("tips --games 2 --seed 1 --out o --bot plain.py")
    assert (done.status, "No tip clearly helped" in done.words) == (0, True)
    assert list(durak.show("o").table)[:4] == ["tip", "worth", "worth_low", "worth_high"]
    assert command("report o").status == 0
    duel = durak.run("plain.py,lowest", players=2, deck=36, variant="classic", games=100)
    assert duel.table.loss_share.tolist() == [0.5, 0.5]


def test_the_pictures_count_what_the_moves_show():
    tables = durak.tips(games="12k", search_games=1, seed=2).tables
    moves = durak.moves(lineup="master,master", games=3000, seed=1)
    last_leads = moves[(moves.decision == "lead") & (moves.stock_size == 0)]
    drawn = tables["leads"].set_index(["stock", "lead"]).share
    assert drawn["none"].sum() == pytest.approx(1)
    assert drawn["none", "4 or more"] == pytest.approx(
        (last_leads.cards_played > 3).mean(), abs=0.02
    )
    takes = tables["takes"].set_index(["stock", "cover"]).take_rate["10 to 14"]
    assert takes["several trumps"] > takes["low plain cards"]
    cards = tables["cards"].set_index(["kind", "rank"])
    assert cards.worth_low["trump", 14] > cards.worth_high["plain"].max()
    assert cards.worth["plain"].mean() < 0


def test_an_example_reads_as_a_position_and_a_choice():
    hand, lead = durak.cards("7h Qs"), durak.cards("9h")
    spades = durak.same_suit(durak.cards("As"))
    example = TipExample(1, spades, 12, hand, lead, 0, 0, durak.TAKE, durak.cards("9h Qs"))
    assert example.words == (
        "Trumps ♠, stock 12. You hold 7♥ Q♠ and must answer 9♥. Take. "
        "Without this tip: beat with Q♠."
    )


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("--variant five --players 2", "come with durak-sim"),
        (
            "--variant classic:hand_size=4 --players 2",
            "tips --variant classic:hand_size=4 --deck 36 --players 2<",
        ),
        ("--variant classic --players 3", "tips --variant classic --deck 36 --players 3<"),
    ],
)
def test_the_standard_report_has_shipped_tips_or_the_command(command, table, words):
    command(f"report -s pairs --deck 36 --games 60 --out o {table}")
    page = Path("o/report.html").read_text(encoding="utf-8")
    assert ">How to play<" in page
    assert words in page


def test_the_readme_has_the_three_best_shipped_tips():
    best = durak.show(shipped.FOLDER / "classic").table.nlargest(3, "worth").tip
    assert all(tip in (ROOT / "README.md").read_text(encoding="utf-8") for tip in best)


def test_a_written_player_with_every_kind_of_decision_compiles_and_plays_the_same_games():
    study, table = open_run(shipped.FOLDER / "perevodnoy").study, {"variant": "perevodnoy"}
    write_bot(Path("bot.py"), study.tips, study.setting)
    written, inner = (
        durak.run(lineup=[each, "pairs"], deck=36, games=2000, seed=1, **table).table.wins.tolist()
        for each in ("bot.py", TipsPlayer.of(study.tips))
    )
    assert written == inner


@pytest.mark.parametrize("name", PRESETS)
def test_an_example_is_the_move_of_all_the_tips_given_only_what_it_shows(name):
    study = open_run(shipped.FOLDER / name).study
    for example in (TipExample(*each) for each in study.examples):
        game, laid = position(PRESETS[name], ["6C", "6D"]), example.lead | example.beaten
        spare = deck_of(36) & ~(example.hand | laid | example.covers)
        is_told = example.phase in (LEAD, THROW_IN)
        others = first_cards(spare, example.defenders_cards if is_told else 6)
        game.hands[1], game.hands[2] = example.hand, others
        for fact in ("trumps", "stock_size", "phase", "lead", "beaten", "covers"):
            setattr(game, fact, getattr(example, fact))
        game.attacker, game.defender = (1, 2) if is_told else (2, 1)
        game.is_taking = example.phase == THROW_IN and example.lead != 0
        if example.phase in (THROW_IN, PASS_ON):
            game.attack_limit = example.room + laid.bit_count()
        game.lead_shapes = game.setup.usual_leads
        assert (f"defender holds {example.defenders_cards}" in example.words) == is_told
        assert move_by(View(game), as_numbers(study.tips)) == example.move
