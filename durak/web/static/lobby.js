// Choosing a game: a new one, a saved one or a pasted one.

import { face } from "./cards.js";
import { fillSelect, html, place } from "./dom.js";
import { placeRules } from "./rules.js";
import { ask, attempt, startGame } from "./server.js";

export async function showLobby({ root, menu }) {
  const parts = place("lobby", root);
  const rules = placeRules(parts.rules, menu, "newGame");
  parts.fan.append(...["6C", "7H", "7S", "QD", "KS", "AH"].map(face));
  offerOpponents(parts.against, menu);
  parts.form.onsubmit = attempt(async () => {
    await rules.settled();
    await startGame(root, "deal", { ...rules.read(), against: parts.against.value });
  });
  await listGames(parts.games, (isOver) => (isOver ? "review" : "play"));
}

export function offerOpponents(select, menu) {
  fillSelect(select, menu.opponents, menu.usualOpponent);
  if (menu.opponents.some(({ value }) => value === localStorage.against)) select.value = localStorage.against;
  select.onchange = () => (localStorage.against = select.value);
}

export async function showRecords({ root }) {
  const parts = place("records", root);
  const keep = () => (sessionStorage.draft = parts.text.value);
  parts.text.value = sessionStorage.draft ?? "";
  parts.text.oninput = keep;
  parts.file.onchange = attempt(async () => {
    const [file] = parts.file.files;
    parts.file.value = ""; // Or choosing the same file again would be no change.
    if (file) parts.text.value = (await ask("decode", file)).text;
    parts.refusal.hidden = true;
    keep();
  });
  parts.form.onsubmit = attempt(
    async () => {
      await ask("check", { text: parts.text.value });
      sessionStorage.pasted = parts.text.value;
      location.hash = "review/pasted";
    },
    ({ message, line }) => {
      Object.assign(parts.refusal, { textContent: message, hidden: false });
      if (line) selectLine(parts.text, line);
    },
  );
  await listGames(parts.games, () => "review");
}

function selectLine(area, number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * (number - 0.5)) / lines.length - area.clientHeight / 2;
}

async function listGames(parent, screenFor, before) {
  const { games, hasOlder } = await ask("games", { before });
  parent.append(...games.map((game) => savedGame(game, screenFor)));
  if (!parent.children.length) parent.append(html("p", { class: "faint" }, "Every game that you play is kept here."));
  if (!hasOlder) return;
  const more = html("button", {}, "Older games");
  more.onclick = attempt(() => (more.remove(), listGames(parent, screenFor, games.at(-1).game)));
  parent.append(more);
}

function savedGame({ game, savedAt, title, against, outcome, places, isOver }, screenFor) {
  const date = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const details = [places, against ? `${title}, against ${against}` : title, date];
  const remove = attempt(async () => {
    if (!confirm(`Remove game ${game} for good?`)) return;
    await ask("remove", { game, savedAt });
    entry.remove();
  });
  const entry = html(
    "div",
    { class: "saved" },
    html("a", { href: `#${screenFor(isOver)}/${game}` }, html("b", {}, `Game ${game}. ${outcome}`), ...details.map((words) => html("span", { class: "faint" }, words ?? ""))),
    html("button", { onclick: remove, "aria-label": `Remove game ${game}` }, "Remove"),
  );
  return entry;
}
