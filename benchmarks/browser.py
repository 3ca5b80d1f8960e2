"""How long the page of `durak serve` keeps a player waiting, once it is warm."""

import shutil
import subprocess
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright
from timing import DURAK, SCRATCH

Waits = dict[str, list[float]]

GAMES = 3
MY_TURN = "main:has([data-part=undo][aria-disabled=false]) :is(.playable, [data-part=moves] > *)"

# Clicks, and gives the milliseconds until the frame that shows an opponent's answer, or a hint.
# If a move gets no answer, as when it ends the bout, it gives nothing.
TIMED_CLICK = """(button, isAMove) => new Promise((done) => {
  const part = (name) => document.querySelector(`[data-part=${name}]`);
  const lines = part("log").children.length;
  const began = performance.now();
  const isAnswered = () =>
    isAMove
      ? /^Master.* (beats|takes|throws|passes)/.test(part("log").children[lines + 1]?.textContent)
      : document.querySelector(".advised");
  const isMyTurnAgain = () =>
    !button.isConnected && (part("moves").firstChild || document.querySelector(".playable"));
  const look = () => {
    if (isAnswered()) done(performance.now() - began);
    else if (isAMove && isMyTurnAgain()) done(null);
    else requestAnimationFrame(look);
  };
  button.click();
  look();
})"""


def play(tab: Page, address: str, variant: str, players: int, waits: Waits) -> None:
    tab.goto(f"{address}#play")
    tab.select_option("[data-part=variant]", variant)
    tab.select_option("[data-part=players]", str(players))
    tab.get_by_role("button", name="Deal").click()
    tab.check("[data-part=quick]")
    while tab.wait_for_selector(MY_TURN) and not tab.get_by_text("Play again").count():
        waits["a hint"].append(tab.locator("[data-part=hint]").evaluate(TIMED_CLICK, False))
        move = tab.locator(".advised[aria-disabled=false]")
        waits["master's answer"].append(move.evaluate(TIMED_CLICK, True))


def report(name: str, waits: list[float]) -> None:
    print(
        f"{name}: median {median(waits):.0f} ms, nine in ten within "
        f"{quantiles(waits, n=10)[-1]:.0f}, longest {max(waits):.0f}, of {len(waits)}"
    )


def main() -> None:
    line = [DURAK, "serve", "--no-browser", "--port", "0", "--out", str(SCRATCH)]
    with (
        subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as p,
    ):
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            tab = p.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            tab.set_default_timeout(180_000)
            for variant, players in (("classic", 2), ("podkidnoy", 2), ("perevodnoy", 4)):
                for games in (1, GAMES):  # The first game only warms up.
                    waits: Waits = {"master's answer": [], "a hint": []}
                    for _ in range(games):
                        play(tab, address, variant, players, waits)
                for name, own in waits.items():
                    report(f"{variant} for {players}, {name}", list(filter(None, own)))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
