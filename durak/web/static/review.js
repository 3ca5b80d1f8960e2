// The Review screen: a game's scenes beside its chart and its mistakes.

import { face } from "./cards.js";
import { drawChart } from "./chart.js";
import { html, onKeys, place } from "./dom.js";
import { offerOpponents } from "./lobby.js";
import { ask, attempt, startGame } from "./server.js";
import { drawTable } from "./table.js";

const MADE_UP = "If you play on, the cards that you have not seen are dealt at random.";

export async function showReview({ root, menu, game, signal }) {
  const source = game === "pasted" ? { text: sessionStorage.pasted ?? "" } : { game };
  const review = await ask("review", source);
  const parts = place("review", root);
  if (matchMedia("(width < 56rem)").matches) parts.told.before(parts.chart); // It must stay in sight.
  const moveCursor = drawChart(parts.chart, review, goTo);
  const buttons = review.mistakes.map((mistake) => mistakeButton(mistake, goTo));
  const last = review.scenes.length - 1;
  const hasHiddenCards = source.game ? !review.isOver : !review.isFull;
  let current;

  function goTo(wanted) {
    current = Math.max(0, Math.min(wanted, last));
    const scene = review.scenes[current];
    const mistake = review.mistakes.find((each) => each.scene === current);
    const marks = (code) => ["better", "played"].filter((kind) => mistake?.[`${kind}Cards`].includes(code)).join(" ");
    drawTable(parts.table, scene, (code) => html("span", { class: marks(code) }, face(code)));
    parts.told.replaceChildren(...(mistake ? comparison(mistake) : [scene.told.join(" ") || `Bout ${scene.bout}.`]));
    buttons.forEach((button, place) => (button.ariaCurrent = review.mistakes[place] === mistake));
    parts.slider.value = current;
    parts.playOn.disabled = scene.isOver;
    moveCursor(current);
  }

  parts.title.textContent = review.title;
  parts.summary.textContent = [review.outcome, review.places && `${review.places}.`, review.summary].filter(Boolean).join(" ");
  parts.notes.textContent = [...review.notes, ...(hasHiddenCards ? [MADE_UP] : [])].join(" ");
  parts.mistakes.append(...buttons.map((button) => html("li", {}, button)));
  offerOpponents(parts.against, menu);
  parts.slider.max = last;
  parts.slider.oninput = () => goTo(parts.slider.valueAsNumber);
  parts.back.onclick = () => goTo(current - 1);
  parts.forward.onclick = () => goTo(current + 1);
  onKeys({ ArrowLeft: parts.back.onclick, ArrowRight: parts.forward.onclick }, signal);
  parts.playOn.onclick = attempt(() => startGame(root, "play_on", { ...source, scene: current, against: parts.against.value }));
  parts.download.onclick = attempt(async () => {
    const text = source.text ?? (await ask("download", source)).text;
    html("a", { href: URL.createObjectURL(new Blob([text])), download: `game-${game}.txt` }).click();
  });
  goTo(0);
}

function mistakeButton({ scene, bout, played, cost }, goTo) {
  const onclick = () => {
    goTo(scene);
    document.querySelector(".columns > div").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  return html("button", { onclick }, html("b", {}, `Bout ${bout}: ${played}`), html("span", { class: "faint" }, cost));
}

function comparison({ played, better }) {
  return [html("span", { class: "tag played" }, "played"), ` ${played}. `, html("span", { class: "tag better" }, "better"), ` ${better}.`];
}
