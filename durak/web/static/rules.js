// The fields that choose rules, a deck and a number of players. The server lists the rule keys.

import { fillSelect, html, place } from "./dom.js";
import { ask, attempt } from "./server.js";

/** Once they have `settled`, `read` gives the fields as the server wants them. They outlast a reload. */
export function placeRules(parent, menu, memory, onChange = () => {}) {
  const fields = place("rules", parent);
  const controls = menu.keys.map(control);
  const chosen = () => menu.variants[fields.variant.selectedIndex];
  const changes = () => controls.filter(({ name, read }) => read() !== chosen().rules[name]);
  const variant = () => [chosen().value, ...changes().map(({ name, read }) => `${name}=${read()}`)].join(":");
  const stored = JSON.parse(localStorage[memory] ?? "{}");
  // What the command line names comes first, until the player chooses something else.
  const usual = `${menu.variants[0].value} ${menu.usualDeck} ${menu.usualPlayers}`;
  const isOnOffer = stored.usual === usual && menu.variants.some(({ value }) => value === stored.variant);
  const before = isOnOffer ? stored : { deck: menu.usualDeck, players: menu.usualPlayers };
  let { players } = before;
  let name;

  async function update() {
    const asked = { variant: variant(), deck: fields.deck.value };
    const rules = Object.fromEntries(controls.map(({ name, read }) => [name, read()]));
    localStorage[memory] = JSON.stringify({ usual, variant: chosen().value, deck: asked.deck, players, rules });
    fields.about.textContent = chosen().about;
    fields.houseRules.textContent = `Teams and house rules${changes().length ? ` (${changes().length} changed)` : ""}`;
    if (fields.keys.querySelector(":invalid")) return; // It is half typed.
    const seats = await ask("seats", asked);
    if (asked.variant !== variant() || asked.deck !== fields.deck.value) return;
    const nearest = seats.players.find((count) => count >= players) ?? seats.players.at(-1);
    fillSelect(fields.players, seats.players.map((count) => ({ value: count, label: count })), nearest);
    fields.noSeats.hidden = seats.players.length > 0;
    for (const each of controls) each.sentence.textContent = seats.sentences[each.name];
    ({ name } = seats);
    onChange();
  }

  const fill = (rules) => controls.forEach(({ name, write }) => write(rules[name] ?? chosen().rules[name]));
  let updated;
  const startUpdate = () => (updated = attempt(update)());
  fillSelect(fields.variant, menu.variants, before.variant);
  fillSelect(fields.deck, menu.decks.map((size) => ({ value: size, label: `${size} cards` })), before.deck);
  fields.keys.append(...controls.toSorted((a, b) => (b.name === "teams") - (a.name === "teams")).map(({ element }) => element));
  fields.variant.onchange = () => (fill({}), startUpdate());
  fields.players.onchange = () => ((players = Number(fields.players.value)), startUpdate());
  fields.deck.onchange = fields.keys.oninput = startUpdate;
  fields.keys.addEventListener("invalid", () => (fields.houseRules.parentElement.open = true), true);
  fill(before.rules ?? {});
  const read = () => ({ variant: variant(), name, deck: Number(fields.deck.value), players: Number(fields.players.value) || players });
  startUpdate();
  return { read, settled: () => updated };
}

function control({ name, title, min, max, oneOf, anyOf }) {
  const sentence = html("span", { class: "faint" });
  if (anyOf) {
    // A single card may always be led.
    const boxes = anyOf.map(({ value }, place) => html("input", { type: "checkbox", value, disabled: place === 0 }));
    const labels = anyOf.map(({ label }, place) => html("label", { class: "tick" }, boxes[place], label));
    const element = html("fieldset", { name }, html("legend", {}, title), ...labels, sentence);
    const read = () => boxes.filter((box) => box.checked).map((box) => box.value).join("/");
    const write = (value) => boxes.forEach((box) => (box.checked = value.split("/").includes(box.value)));
    return { name, element, sentence, read, write };
  }
  const field = oneOf ? html("select", { name }) : html("input", { name, type: "number", min, max, required: true });
  if (oneOf) fillSelect(field, oneOf);
  const element = html("div", {}, html("label", {}, title, field), sentence);
  return { name, element, sentence, read: () => field.value, write: (value) => (field.value = value) };
}
