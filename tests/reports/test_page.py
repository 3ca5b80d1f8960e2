"""The report's page."""

import base64
import re

import pytest

import durak
from durak.questions.tips import shipped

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
    assert re.search("<h1>Durak: what [\\d,]+ games show", html)
    assert headings[0] == "Which way of playing wins most?"
    assert headings[-3:] == ["How is it played?", "Who played?", "How was this measured?"]
    assert "durak compare --strong" in html
    assert "hand_size = 1 # &lt;/pre&gt;" in html
    assert not re.search("<script>alert|<b>x|https?:", html)
    downloads = [base64.b64decode(data) for data in re.findall(r'base64,([^"]+)', html)]
    assert any(b"'=1+1" in data for data in downloads)
    assert not any(re.search(rb"(?m)(^|,)=1", data) for data in downloads)


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_on_a_phone(page, browser, scheme):
    tab, events = browser.new_page(viewport={"width": 375, "height": 700}, color_scheme=scheme), []
    for kind in ("console", "pageerror", "request"):
        tab.on(kind, lambda event: events.append(getattr(event, "url", event)))
    tab.goto(page.as_uri())
    assert events == [page.as_uri()]
    assert all(name in tab.inner_text("main") for name in NAMES)
    tab.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    assert tab.locator("figure").count() == tab.locator("[role=img][aria-label]").count() > 9


@pytest.mark.slow
def test_the_standard_page_is_short_and_opens_its_folds_for_print(browser):
    tab = browser.new_page(viewport={"width": 1280, "height": 720})
    tab.goto(durak.report(games="6k", seed=1, out="o").resolve().as_uri())
    assert tab.inner_text("h1").startswith("Fool with Couples and Five: what ")
    findings = tab.locator(".findings li").all_inner_texts()
    assert len(findings) == 5
    assert max(len(finding.split()) for finding in findings) <= 30
    assert all("Fool with Couples" in finding for finding in findings)
    assert findings[0].endswith("with 52 cards.")
    contents = tab.locator("nav").bounding_box()
    assert contents["y"] + contents["height"] <= 720
    assert tab.evaluate("document.documentElement.scrollHeight") <= 7000
    assert not re.search("classic|slips=|keep_from", tab.inner_text("main"))
    assert tab.locator("table:visible").count() == tab.locator(".scorecard").count() == 1
    tab.emulate_media(media="print")
    assert tab.locator("table:visible").count() == tab.locator("table").count() > 0


@pytest.mark.slow
def test_a_sweeps_table_sorts_by_any_column(browser):
    durak.sweep(strong="pairs", games=2000, seed=1, out="o")
    tab = browser.new_page()
    tab.goto(durak.report("o").resolve().as_uri())
    for is_descending in (False, True):
        tab.get_by_role("button", name="Length").click()
        cells = tab.locator(".sortable td:nth-last-child(3)").all_inner_texts()
        bouts = [float(cell.split()[0]) for cell in cells]
        assert (len(bouts), bouts) == (6, sorted(bouts, reverse=is_descending))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "perevodnoy"])
def test_tips_print_on_one_sheet(browser, name):
    tab = browser.new_page()
    tab.goto(durak.report(shipped.FOLDER / name, out="tips.html").resolve().as_uri())
    tab.emulate_media(media="print")
    assert tab.locator("figure:visible").count() == 3
    for paper in ("A4", "Letter"):
        printed = tab.pdf(format=paper, margin=dict.fromkeys(["top", "bottom", "left"], "15mm"))
        assert printed.count(b"/Type /Page\n") == 1
