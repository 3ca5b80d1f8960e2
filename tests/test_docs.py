"""Every command and Python snippet in the README and docs runs, at a small size."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from support import ROOT

import cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SMALL = {"games": "12", "generations": "1", "learn-games": "12"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.fixture(autouse=True)
def like_a_clone(without_pictures):
    for folder in ("examples", "studies"):
        shutil.copytree(ROOT / folder, folder)


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_page_works(command, page):
    for line in "".join(blocks(page, "sh")).splitlines():
        if not line.startswith("durak "):
            check_set_up(line)
        elif "--scheduler" not in line:  # test_cluster.py runs those on a cluster of its own.
            name, *arguments = shlex.split(line)[1:]
            takes = {option.name.replace("_", "-") for option in cli.commands.commands[name].params}
            small = [f"--{key}={value}" for key, value in SMALL.items() if key in takes]
            reports_stored_runs = name == "report" and "--variant" not in line and arguments
            plays_no_deals = reports_stored_runs or line.endswith(".txt")
            done = command(name, *arguments, *([] if plays_no_deals else small))
            assert done.status == 0, f"{line}\n{done.err}"
    for snippet in blocks(page, "python"):
        if "Client(" not in snippet:
            exec(re.sub(r'games="\w+"', "games=12", snippet), {})
    for link in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
        assert link.startswith("https:") or (page.parent / link).exists(), link


def check_set_up(line):
    """Installing is left to CI, and starting a cluster to test_cluster.py."""
    ci = (ROOT / ".ci" / "run").read_text()
    assert line in ci or line.startswith(("dask ", "pip install", "python3 -m venv")), line
    assert "pytest" not in line or line in ci


def test_the_docs_show_the_examples_as_they_are():
    cautious = (ROOT / "examples" / "cautious.py").read_text()
    assert cautious in blocks(ROOT / "docs" / "strategies.md", "python")
    record = (ROOT / "examples" / "unfinished.txt").read_text()
    assert record in blocks(ROOT / "docs" / "records.md", "text")


@pytest.mark.slow
def test_the_notebook_runs_and_shows_charts_and_tables():
    script = (
        "import nbformat, nbclient; book = nbformat.read('tour.ipynb', 4);"
        "nbclient.execute(book, kernel_name='python3'); nbformat.write(book, 'done.ipynb')"
    )
    subprocess.run([sys.executable, "-c", script], cwd="examples", check=True)
    cells = nbformat.read(Path("examples/done.ipynb"), 4).cells
    charts = [each.outputs[-1].data for each in cells if each.get("id", "").endswith("-chart")]
    assert ["image/png" in each for each in charts] == [True] * 3
    shown = str(cells[3].outputs[-1].data["text/html"])
    assert shown.count("<img") == 4
    assert "<table" in shown
