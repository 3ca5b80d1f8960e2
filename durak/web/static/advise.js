// The Advise screen: cards are tapped into places, and the server ranks the moves.

import { RANKS, SUITS, face } from "./cards.js";
import { fillSelect, html, place, range } from "./dom.js";
import { placeRules } from "./rules.js";
import { ask, attempt } from "./server.js";

// By the names of the options of `durak advise`.
const PLACES = {
  hand: "Your hand",
  turn_up: "Turn-up",
  lead: "Unbeaten",
  beaten: "Beaten",
  covers: "Covers",
  discards: "Discards",
};
const FIELDS = ["trump", "stock", "others", "defender", "attacker"];

export function showAdvise({ root, menu }) {
  const parts = place("advise", root);
  const rules = placeRules(parts.rules, menu, "adviseRules", drawPlacesAndDeck);
  const readRules = rules.read;
  const before = JSON.parse(sessionStorage.position ?? "{}");
  const placeOf = new Map(before.cards); // By card. The place of another player's known cards is his number.
  let chosen = "hand";

  const opponents = () => range(1, readRules().players - 1);
  const cardsIn = (where) => [...placeOf.keys()].filter((code) => placeOf.get(code) === `${where}`);

  function tap(code) {
    const wasHere = placeOf.get(code) === chosen;
    if (chosen === "turn_up") cardsIn(chosen).forEach((other) => placeOf.delete(other));
    if (wasHere) placeOf.delete(code);
    else placeOf.set(code, chosen);
    drawCards();
  }

  function drawCards() {
    for (const button of parts.places.children) {
      button.ariaPressed = button.value === chosen;
      button.lastChild.replaceChildren(...cardsIn(button.value).map((code) => html("span", {}, face(code))));
      button.lastChild.style.setProperty("--count", cardsIn(button.value).length);
    }
    for (const button of parts.deck.children) {
      button.ariaPressed = placeOf.get(button.value) === chosen;
      button.className = placeOf.has(button.value) ? "placed" : "";
    }
    changed();
  }

  function changed() {
    const fields = FIELDS.map((name) => [name, parts[name].value]);
    sessionStorage.position = JSON.stringify({ cards: [...placeOf], throwIn: parts.throwIn.checked, ...Object.fromEntries(fields) });
    parts.advice.replaceChildren();
  }

  function drawPlacesAndDeck() {
    const { name, deck, players } = readRules();
    const known = opponents().map((left) => [`${left}`, players > 2 ? `Held ${left} to the left` : "Opponent’s"]);
    const places = Object.fromEntries([...Object.entries(PLACES), ...known]);
    const ranks = RANKS.slice(-deck / 4);
    const codes = Object.keys(SUITS).flatMap((suit) => ranks.map((rank) => rank + suit));
    for (const [code, where] of placeOf) if (!codes.includes(code) || !(where in places)) placeOf.delete(code);
    if (!(chosen in places)) chosen = "hand";

    const placeButton = ([value, label]) =>
      html("button", { type: "button", value, onclick: () => ((chosen = value), drawCards()) }, label, html("span", { class: "spread" }));
    parts.places.replaceChildren(...[...Object.entries(PLACES), ...known].map(placeButton));
    parts.deck.replaceChildren(...codes.map((code) => html("button", { type: "button", value: code, onclick: () => tap(code) }, face(code))));
    parts.deck.style.setProperty("--ranks", ranks.length);
    parts.rulesName.textContent = `${name}, ${deck} cards, ${players} players`;
    const others = opponents().map((left) => ({ value: left, label: `${left} to your left` }));
    fillSelect(parts.defender, others, parts.defender.length ? parts.defender.value : before.defender);
    fillSelect(parts.attacker, [{ value: "", label: "as usual" }, { value: 0, label: "0, yourself" }, ...others], parts.attacker.length ? parts.attacker.value : before.attacker);
    parts.defenderLabel.hidden = parts.attackerLabel.hidden = players === 2;
    drawCards();
  }

  function position() {
    const typed = {
      ...Object.fromEntries(Object.keys(PLACES).map((where) => [where, cardsIn(where).join(" ")])),
      trump: parts.trump.value,
      stock: parts.stock.value,
      others: parts.others.value.trim().replaceAll(/[\s,]+/g, ","),
      throw_in: parts.throwIn.checked,
      defender: parts.defender.selectedIndex && parts.defender.value,
      attacker: parts.attackerLabel.hidden ? "" : parts.attacker.value,
    };
    const given = Object.fromEntries(Object.entries(typed).filter(([, value]) => value));
    return { ...readRules(), hand: "", ...given, opponent: opponents().map((left) => cardsIn(left).join(" ")) };
  }

  for (const name of FIELDS) parts[name].value = before[name] ?? "";
  parts.throwIn.checked = before.throwIn;
  parts.form.oninput = changed;
  parts.clear.onclick = () => (placeOf.clear(), drawCards());
  parts.form.onsubmit = attempt(async () => {
    await rules.settled();
    const asked = position();
    const advice = await ask("advise", asked);
    if (JSON.stringify(asked) !== JSON.stringify(position())) return; // It was changed meanwhile.
    parts.advice.replaceChildren(...adviceElements(advice));
    parts.advice.scrollIntoView({ block: "nearest" });
  });
}

function adviceElements({ verdict, moves, line, remarks }) {
  const heading = (...names) => html("tr", {}, ...names.map((name) => html("th", {}, name)));
  const row = (cells, kind = false) => html("tr", { class: kind }, ...cells.map((cell) => html("td", {}, cell)));
  const ranked = moves.map(({ words, loses, loss_share, tied }) => row([words, html("meter", { value: loss_share }), loses], tied && "best"));
  return [
    html("p", { class: "prompt" }, verdict),
    html("table", { class: "ranking" }, heading("Move", "", "Loses, in 100"), ...ranked),
    ...line.map(({ title, rows }) => html("details", {}, html("summary", {}, title), html("table", {}, ...rows.map((cells) => row(cells))))),
    html("p", { class: "faint" }, remarks.join(" ")),
  ];
}
