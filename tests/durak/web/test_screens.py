"""The three screens, in Chromium, against the real command."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import ROOT

import durak

pytestmark = pytest.mark.slow

SEEDED = "import cli, secrets; secrets.randbelow = lambda bound: 77 % bound; cli.main()"
MY_TURN = "main:has([data-part=undo][aria-disabled=false]) :is(.playable, [data-part=moves] > *)"
CORNER = {"x": 8, "y": 30}  # Of a card, which no other card covers.


@contextmanager
def serving(port=0):
    line = [sys.executable, "-c", SEEDED, "serve", "--no-browser", "--port", str(port)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)


@pytest.fixture(params=[(1280, "light"), (390, "dark")], ids=["desk", "phone"])
def tab(browser, request):
    width, scheme = request.param
    size = {"width": width, "height": 800}
    tab, troubles = (
        browser.new_context(viewport=size, color_scheme=scheme, has_touch=True).new_page(),
        [],
    )
    tab.set_default_timeout(180_000)  # The server may have to compile.
    tab.on("console", lambda said: "status of 400" in said.text or troubles.append(said.text))
    tab.on("pageerror", troubles.append)
    tab.on("request", lambda sent: "//127.0.0.1:" in sent.url or troubles.append(sent.url))
    yield tab
    assert troubles == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    tab.context.close()


def part(tab, name):
    return tab.locator(f"[data-part={name}]")


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def saved_games():
    return sorted(Path("durak-results/games").glob("*.txt"))


def save_position(hands, variant, lead, number=1):
    """You are seat 2, and are to answer the lead. Spades are trumps."""
    game = durak.Game(variant, hands=hands, trump="S")
    game.play(lead)
    Path("durak-results/games").mkdir(parents=True, exist_ok=True)
    text = game.record().replace("me: 1", "me: 2\nagainst: lowest")
    Path(f"durak-results/games/game-{number}.txt").write_text(text)


def pick(tab, card):
    tab.wait_for_selector(MY_TURN)
    tab.tap(f".hand [value='{card}']", position=CORNER)
    tab.wait_for_selector(f".hand [value='{card}'][aria-pressed=true]")


def deal(tab, address, variant, teams=False):
    tab.goto(address)
    part(tab, "variant").select_option(variant)
    if teams:
        part(tab, "houseRules").click()
        tab.get_by_label("Teams").select_option("yes")
        expect(part(tab, "players").locator("option")).to_have_text(["4", "6"])
    press(tab, "Deal")
    part(tab, "quick").check()
    tab.wait_for_selector(MY_TURN)


def move(tab, by_keys=False):
    """Picks marked cards until they make a move, and otherwise takes or declines."""
    unpicked, ready = tab.locator(".playable[aria-pressed=false]"), tab.locator(".actions .main")
    while unpicked.count() and not ready.count():
        card = unpicked.first.get_attribute("value")
        if by_keys:
            while tab.evaluate("document.activeElement.value") != card:
                tab.keyboard.press("ArrowRight")
            tab.keyboard.press("Space")
        else:
            unpicked.first.tap(position=CORNER)
        tab.wait_for_selector(f".hand [value='{card}'][aria-pressed=true]")
    pressed = part(tab, "moves").locator("button").first.element_handle()
    tab.keyboard.press("Enter" if ready.count() else "t") if by_keys else pressed.click()
    pressed.wait_for_element_state("hidden")
    tab.wait_for_selector(MY_TURN)


def play_to_the_end(tab, by_keys=False):
    while not part(tab, "moves").get_by_text("Play again").count():
        move(tab, by_keys)


def test_a_whole_game_in_teams_and_its_review(tab):
    with serving() as address:
        deal(tab, address, "perevodnoy", teams=True)
        expect(tab.locator(".tag.partner")).to_have_count(1)
        play_to_the_end(tab, by_keys=tab.viewport_size["width"] > 400)
        ending = part(tab, "prompt").inner_text()
        assert "win" in ending or "draw" in ending
        expect(tab.locator(".tag", has_text=re.compile("1st|2nd"))).to_have_count(4)
        part(tab, "moves").get_by_text("Review").click()
        assert part(tab, "summary").inner_text().startswith(ending)
        with tab.expect_download() as download:
            press(tab, "Download")
        assert durak.Game(record=download.value.path()).is_over


def test_hint_undo_reload_and_restart(tab):
    with serving() as address:
        deal(tab, address, "classic")
        first = part(tab, "table").inner_text()
        press(tab, "Hint")
        tab.wait_for_selector("[data-part=prompt]:has-text('games in 100')")
        advised = tab.locator(".advised").inner_text()
        assert part(tab, "prompt").inner_text().startswith(advised)
        move(tab)
        assert part(tab, "table").inner_text() != first
        press(tab, "Undo")
        expect(part(tab, "table")).to_have_text(first, use_inner_text=True)
        move(tab)
        told = part(tab, "log").inner_text()
    with serving(port=int(re.search(r":(\d+)/", address)[1])):
        tab.reload()
        tab.wait_for_selector(MY_TURN)
        assert part(tab, "log").inner_text() == told


def test_a_record_is_opened_its_mistake_is_shown_and_play_goes_on_from_there(tab):
    record = (ROOT / "examples" / "game.txt").read_text() + "against: <img src=x>\n"
    Path("mine.txt").write_bytes(record.encode("utf-16"))
    with serving() as address:
        tab.goto(f"{address}#review")
        part(tab, "file").set_input_files("mine.txt")
        expect(part(tab, "text")).to_have_value(record)
        press(tab, "Review")
        tab.locator(".mistakes button").first.click()
        assert tab.locator(".chart circle").count() == tab.locator(".mistakes button").count()
        expect(tab.locator(".chart")).to_be_in_viewport()
        expect(part(tab, "forward")).to_be_in_viewport()
        assert "<img src" in tab.locator(".others").inner_text()
        assert "Lead 7♣" in part(tab, "told").inner_text()
        assert tab.locator(".hand .better .card").get_attribute("data-card") == "8D"
        press(tab, "Forward")
        assert part(tab, "told").inner_text() == "You lead 7♣."
        tab.keyboard.press("ArrowLeft")
        part(tab, "playOn").dblclick()
        part(tab, "quick").check()
        tab.wait_for_selector(".playable[value='8D']")
        tab.wait_for_selector(MY_TURN)
        assert len(saved_games()) == 1
        play_to_the_end(tab)


def test_a_position_is_tapped_in_and_its_moves_are_ranked(tab):
    with serving() as address:
        tab.goto(f"{address}#advise")
        for place, cards in {"hand": "9H AS", "lead": "7H", "1": "KD 8S"}.items():
            tab.tap(f".places [value='{place}']")
            for card in cards.split():
                tab.tap(f".deck [value='{card}']")
        part(tab, "trump").select_option("S")
        part(tab, "stock").fill("0")
        tab.reload()
        expect(tab.locator(".deck .placed")).to_have_count(5)
        press(tab, "Advise")
        expected = durak.advise("9H AS", lead="7H", opponent="KD 8S", trump="S", stock=0)
        tab.wait_for_selector(".ranking")
        assert tab.locator(".ranking meter").count() == len(expected.table)
        assert expected.verdict.split(". ")[0] in part(tab, "advice").inner_text()


def test_a_double_tap_plays_one_move_and_a_stale_tab_none(tab):
    save_position(["7H 7C 8D 9D AD", "8H 9H 6C 6D 6S"], "podkidnoy", "7H")
    with serving() as address:
        tab.goto(f"{address}#play/1")
        expect(tab.locator(".stock")).to_contain_text("Trumps: spades", timeout=180_000)
        expect(tab.locator(".hand .trump")).to_have_attribute("data-card", "6S")
        assert len({card.bounding_box()["y"] for card in tab.locator(".hand button").all()}) == 1
        tab.tap(".hand [value='6C']", position=CORNER)
        expect(part(tab, "prompt")).to_contain_text("6♣ cannot beat 7♥")
        pick(tab, "8H")
        press(tab, "Beat with 8♥")
        take = tab.get_by_role("button", name="Take")
        tab.wait_for_selector("[data-part=told]:has-text('lowest throws in')")
        take.click(force=True)
        tab.keyboard.press("t")
        tab.wait_for_selector(MY_TURN)
        expect(take).to_be_in_viewport()
        assert "takes" not in saved_games()[0].read_text()

        other = tab.context.new_page()
        other.goto(tab.url)
        press(other, "Undo")
        pick(other, "9H")
        press(other, "Beat with 9♥")
        other.wait_for_selector(".bout [data-card='9H']")
        other.wait_for_selector(MY_TURN)
        take.dispatch_event("click")  # Without the focus, which would bring the tab up to date.
        expect(tab.locator("#refusal")).to_contain_text("nothing was played")
        expect(tab.locator(".bout [data-card='9H']")).to_be_visible()
        assert "takes" not in saved_games()[0].read_text()


def test_enter_plays_the_hinted_move_and_never_guesses(tab):
    save_position(["6H 6D 7D AH AD", "7S 8C 9C 10C"], "classic:defence=partial", "6H 6D 7D")
    with serving() as address:
        tab.goto(f"{address}#play/1")
        pick(tab, "7S")
        tab.keyboard.press("Enter")
        expect(part(tab, "prompt")).to_contain_text("more than one move")
        tab.keyboard.press("h")
        advised = tab.locator(".advised").inner_text()
        tab.keyboard.press("Enter")
        told = tab.locator(".log li").nth(1).inner_text()
        assert re.findall(".[♣♦♥♠]", told.partition(" and takes")[0]) == re.findall(
            ".[♣♦♥♠]", advised
        )


def test_what_was_typed_or_chosen_is_kept(tab):
    with serving() as address:
        tab.goto(f"{address}#review")
        Path("mine.txt").write_text(bad := "hand: 6H 7H 8C JH JS\nturn-up: 6S\n2 leads 6H\nI take")
        part(tab, "file").set_input_files("mine.txt")
        expect(part(tab, "text")).to_have_value(bad)
        press(tab, "Review")
        expect(part(tab, "refusal")).to_contain_text("On line 3", timeout=180_000)
        selected = "area => area.value.slice(area.selectionStart, area.selectionEnd)"
        assert part(tab, "text").evaluate(selected) == "2 leads 6H"
        tab.reload()
        expect(part(tab, "text")).to_have_value(bad)
        for lead in ("6C", "6D"):
            Path("mine.txt").write_text(mended := bad.replace("leads 6H", f"leads {lead}"))
            part(tab, "file").set_input_files("mine.txt")
            expect(part(tab, "text")).to_have_value(mended)

        tab.get_by_role("link", name="Play").click()
        part(tab, "houseRules").click()
        tab.get_by_label("Cards in a hand").fill("8")
        expect(part(tab, "players").locator("option")).to_have_text(["2", "3", "4"])
        part(tab, "players").select_option("3")
        tab.reload()
        expect(part(tab, "players")).to_have_value("3")
        tab.get_by_role("button", name="Deal").dblclick()
        tab.wait_for_selector(".hand")
        (saved,) = saved_games()
        assert "classic:hand_size=8\nplayers: 3" in saved.read_text()


def test_the_list_is_always_within_reach(tab):
    for number in range(1, 14):
        save_position(["7H 7C", "8H 6C"], "podkidnoy", "7H", number)
    with serving() as address:
        tab.goto(f"{address}#play/99")
        expect(tab.locator("#refusal")).to_contain_text("no game 99")
        expect(tab.locator(".saved")).to_have_count(12, timeout=180_000)
        expect(tab.locator(".saved").first).to_contain_text(re.compile(r"against lowest.*20\d\d"))
        press(tab, "Older games")
        tab.get_by_text("Game 1. Unfinished.").click()
        tab.wait_for_selector(".hand")
        tab.get_by_role("link", name="Play", exact=True).click()
        tab.once("dialog", lambda dialog: dialog.accept())
        press(tab, "Remove game 13")
        expect(tab.locator(".saved")).to_have_count(11)
        assert len(saved_games()) == 12

        tab.evaluate(
            "text => sessionStorage.pasted = text", (ROOT / "examples/game.txt").read_text()
        )
        for _ in range(3):
            with tab.expect_request("**/api/review"):
                tab.goto(f"{address}#review/pasted")
            tab.goto(f"{address}#advise")
        tab.goto(f"{address}#review/pasted")
        tab.wait_for_selector(".chart")
