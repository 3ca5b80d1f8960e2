"""The report's page."""

import base64
import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

import durak

NAMES = ["<b>x</b>", "$\\frac$", "[red]", "=1+1", "кухня", "W" * 200]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "mine.py").write_text(
        '"""<script>alert(1)</script>"""\nfrom durak import lead_pairs as lead'
    )
    variants = [folder / f"{number}.toml" for number in range(len(NAMES))]
    for size, (path, name) in enumerate(zip(variants, NAMES, strict=True), 1):
        path.write_text(f"name = '{name}'\nhand_size = {size} # </pre>", encoding="utf-8")
    pool = ["lowest", folder / "mine.py"]
    return durak.report(
        strategies=pool, variant=variants, players=3, deck=36, games=240, seed=1, out=folder / "o"
    )


@pytest.mark.slow
def test_the_page_has_every_part_and_keeps_text_as_text(page):
    html = page.read_text(encoding="utf-8")
    headings = re.findall("<h2.*?>(.*?)<", html)
    assert re.search("<h1>What changes from", html)
    assert headings[-1] == "How this was measured"
    assert {"The rules", "The players", "A sample game", "Who beats whom?"} <= set(headings)
    assert "durak compare --strong" in html
    assert "hand_size = 1 # &lt;/pre&gt;" in html
    assert not re.search("<script|<b>x|https?:", html)
    downloads = [base64.b64decode(data) for data in re.findall(r'base64,([^"]+)', html)]
    assert any(b"'=1+1" in data for data in downloads)
    assert not any(re.search(rb"(?m)(^|,)=1", data) for data in downloads)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium") and not os.getenv("CI"), reason="needs chromium")
def test_the_page_in_a_browser(page):
    quietly = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quietly)
        for scheme in ("light", "dark"):
            tab = browser.new_page(viewport={"width": 375, "height": 700}, color_scheme=scheme)
            events = []
            for kind in ("console", "pageerror", "request"):
                tab.on(
                    kind, lambda event, events=events: events.append(getattr(event, "url", event))
                )
            tab.goto(page.as_uri())
            assert events == [page.as_uri()]
            assert tab.evaluate("document.documentElement.scrollWidth") <= 375
            assert all(name in tab.inner_text("main") for name in NAMES)
            assert (
                tab.locator("figure").count() == tab.locator("[role=img][aria-label]").count() > 9
            )
        browser.close()
