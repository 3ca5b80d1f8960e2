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
MY_TURN = ".playable, [data-part=moves] > *"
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
    tab, troubles = browser.new_page(viewport=size, color_scheme=scheme, has_touch=True), []
    tab.set_default_timeout(180_000)  # The server may have to compile.
    tab.on("console", lambda message: troubles.append(message.text))
    tab.on("pageerror", troubles.append)
    tab.on("request", lambda sent: "//127.0.0.1:" in sent.url or troubles.append(sent.url))
    yield tab
    assert troubles == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    tab.close()


def part(tab, name):
    return tab.locator(f"[data-part={name}]")


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def deal(tab, address, variant, teams=False):
    tab.goto(address)
    part(tab, "variant").select_option(variant)
    part(tab, "teams").set_checked(teams)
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
        tab.wait_for_selector("[data-part=prompt]:has-text('of games')")
        advised = part(tab, "moves").locator("button").first.inner_text()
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
        assert "<img src" in tab.locator(".others").inner_text()
        assert "Lead 7♣" in part(tab, "told").inner_text()
        assert tab.locator(".hand .better .card").get_attribute("data-card") == "8D"
        press(tab, "Forward")
        assert part(tab, "told").inner_text() == "You lead 7♣."
        tab.keyboard.press("ArrowLeft")
        press(tab, "Play on from here")
        part(tab, "quick").check()
        tab.wait_for_selector(".playable[value='8D']")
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
        press(tab, "Advise")
        expected = durak.advise("9H AS", lead="7H", opponent="KD 8S", trump="S", stock=0)
        tab.wait_for_selector(".ranking")
        assert tab.locator(".ranking meter").count() == len(expected.table)
        assert expected.verdict.split(". ")[-1] in part(tab, "advice").inner_text()
