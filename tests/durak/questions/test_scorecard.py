"""The scorecard of a comparison, on the terminal and on the page."""

import re

import numpy as np
import pytest

import durak
from durak.questions.comparison import Comparison
from durak.questions.measures import FAIRNESS
from durak.questions.scorecard import score_of
from durak.runs.result import answer_of
from simulator.batch.scoring import moments_of, sums_of_products
from simulator.batch.tally import Tally
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.game.state import LOSS_UNIT

pytestmark = pytest.mark.usefixtures("without_pictures")

HEADINGS = ["Fairness", "First lead", "Skill", "Length", "No fool"]
PAIRS = {"strong": "pairs", "seed": 1}


def card_of(*variants, **options):
    return answer_of(durak.compare(list(variants), **PAIRS | options)).scorecard


def words_of(card):
    return [[word.text for word in line.words] for line in card.lines]


def test_the_five_rows_have_the_figures_of_the_tables():
    result = durak.compare("podkidnoy,perevodnoy", players=3, **PAIRS)
    lines, table = answer_of(result).scorecard.lines, result.table.set_index("measure").value
    length = result.tables["without_stalls"].set_index("measure").value["mean_bouts"]
    expected = [
        100 * (1 / 3 - table[table.index.str.startswith("seat_")].min()),
        100 * (1 / 3 - table["first_lead_edge"]),
        100 * table["skill_gap"],
        length,
        100 * (table["draw_rate"] + table["stall_rate"]),
    ]
    assert [line.heading for line in lines] == HEADINGS
    assert [float(line.figures[1]) for line in lines] == pytest.approx(expected, abs=0.051)
    assert result.verdict.startswith("Perevodnoy is as fair as podkidnoy with three players")
    assert "pass" not in result.verdict


def test_a_change_that_can_be_felt_gets_its_word_in_each_direction():
    lead = "classic:first_lead=lowest_trump"
    assert words_of(card_of("classic", lead, players=4))[0] == ["fairer"]
    assert words_of(card_of(lead, "classic", players=4))[0] == ["less fair"]
    hands = card_of("classic", "classic:hand_size=3", "classic:hand_size=7", players=2)
    assert words_of(hands)[3] == ["longer", "shorter"]


def test_the_games_that_it_asks_for_settle_what_is_unclear():
    few = card_of("classic", "five", players=3, games=2000)
    assert ["unclear"] in words_of(few)
    needed = re.search(r"About ([\d,]+) games at each table", " ".join(few.notes))[1]
    enough = card_of("classic", "five", players=3, games=needed)
    assert ["unclear"] not in words_of(enough)


def test_tables_that_disagree_get_a_line_each():
    lines = card_of("podkidnoy", "podkidnoy:hand_size=5", players="2,5").lines
    assert {"with two players", "with five players"} <= {line.label for line in lines}
    assert [line.heading for line in lines if line.heading] == HEADINGS
    assert any("–" in line.figures[0] for line in lines)


@pytest.mark.parametrize(
    ("change", "strong"),
    [
        ("throw_in=neighbours", "master"),
        ("later_lead=left_of_dealer", "pairs"),
        ("stall_limit=999", "pairs"),
    ],
)
def test_a_rule_that_never_came_into_play_is_called_that(change, strong):
    both = ["podkidnoy", f"podkidnoy:{change}"]
    idle = durak.compare(both, strong=strong, players="2-3", games=600, seed=1)
    assert "with two or three players, since its change never came into play" in idle.verdict


def test_a_rule_that_applies_at_one_table_is_idle_only_at_the_others():
    card = card_of("podkidnoy", "podkidnoy:throw_in=neighbours", players="3,5", games=3000)
    assert any("with three players, since its change never" in note for note in card.notes)


@pytest.mark.parametrize("other", [[0.25] * 4, [0.22, 0.26, 0.26, 0.26], [0.1, 0.2, 0.3, 0.4]])
def test_the_interval_for_fairness_holds_the_true_change(other):
    rng, table, held = np.random.default_rng(1), Setting(PRESETS["classic"], 36, 4), []
    for _ in range(200):
        seen = {
            f"{side} seat {seat + 1}": LOSS_UNIT * (fools == seat)
            for side, chances in (("base", [0.25] * 4), ("other", other))
            for fools in [rng.choice(4, 2000, p=chances)]
            for seat in range(4)
        }
        sums = moments_of(Tally(2000, sums_of_products("all", seen)), "all")
        five = table._replace(rules=PRESETS["five"])
        change = score_of(
            Comparison(table, five, sums, None, (None, None), 1, {}), FAIRNESS, 1
        ).change
        held.append(not change.excludes(max(other) - 0.25))
    assert np.mean(held) >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize("width", [390, 1280])
def test_it_is_the_first_screen_and_each_row_leads_to_its_chart(browser, width):
    durak.compare("podkidnoy,perevodnoy", players=3, out="o", **PAIRS)
    tab = browser.new_page(viewport={"width": width, "height": 800})
    tab.goto(durak.report("o").resolve().as_uri())
    box = tab.locator(".scorecard table").bounding_box()
    assert (box["x"] + box["width"] <= width, box["y"] + box["height"] <= 800) == (True, True)
    titles = ["What each seat", "to lead first", "skill counts", "length of a game", "Draws"]
    for heading, title in zip(HEADINGS, titles, strict=True):
        tab.locator(".scorecard").get_by_role("link", name=heading).click()
        assert title in tab.locator("h3:target").inner_text()
        assert 0 <= round(tab.locator("h3:target").bounding_box()["y"]) < 800


def test_a_rule_that_only_the_weak_player_uses_did_come_into_play():
    card = card_of("classic", "classic:leads=1", players=2, strong="lowest", weak="pairs")
    assert words_of(card)[2] == ["more"]


def test_a_variant_that_misses_a_table_is_not_set_beside_its_figures():
    card = card_of("classic", "classic:hand_size=8", "five", players="2,5", games=3000)
    assert not any("–" in figure for line in card.lines for figure in line.figures)
    assert words_of(card)[2][0] == "not dealt"
