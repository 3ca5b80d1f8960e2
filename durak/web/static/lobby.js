// Choosing a game: a new one, a saved one or a pasted one.

import { face } from "./cards.js";
import { fillSelect, html, place } from "./dom.js";
import { placeRules } from "./rules.js";
import { ask, attempt } from "./server.js";

export async function showLobby({ root, menu }) {
  const parts = place("lobby", root);
  const readRules = placeRules(parts.rules, menu);
  parts.fan.append(...["6C", "7H", "7S", "QD", "KS", "AH"].map(face));
  fillSelect(parts.against, menu.opponents, localStorage.against ?? menu.usualOpponent);
  parts.form.onsubmit = attempt(async () => {
    localStorage.against = parts.against.value;
    const { game } = await ask("deal", { ...readRules(), against: parts.against.value });
    location.hash = `play/${game}`;
  });
  await listGames(parts.games, (isOver) => (isOver ? "review" : "play"));
}

export async function showRecords({ root }) {
  const parts = place("records", root);
  parts.text.value = sessionStorage.pasted ?? "";
  parts.file.onchange = attempt(async () => {
    const [file] = parts.file.files;
    if (file) parts.text.value = (await ask("decode", file)).text;
  });
  parts.form.onsubmit = attempt(async () => {
    await ask("check", { text: parts.text.value });
    sessionStorage.pasted = parts.text.value;
    location.hash = "review/pasted";
  });
  await listGames(parts.games, () => "review");
}

async function listGames(parent, screenFor) {
  const { games } = await ask("games");
  const links = games.map(({ game, title, outcome, isOver }) =>
    html(
      "a",
      { class: "saved", href: `#${screenFor(isOver)}/${game}` },
      html("b", {}, `Game ${game}. ${outcome}`),
      html("span", { class: "faint" }, title),
    ),
  );
  parent.append(...(games.length ? links : [html("p", { class: "faint" }, "Every game that you play is kept here.")]));
}
