// The fields that choose rules, a deck and a number of players. The server lists the rule keys.

import { fillSelect, html, place } from "./dom.js";
import { ask, attempt } from "./server.js";

/** Once they have `settled`, `read` gives the fields as the server wants them. They outlast a reload. */
export function placeRules(parent, menu, memory, onChange = () => {}) {
  const fields = place("rules", parent);
  const controls = menu.keys.map(control);
  const chosen = () => menu.variants[fields.variant.selectedIndex];
  const changes = () => controls.filter((each) => each.get() !== chosen().rules[each.name]);
  const variant = () => [chosen().value, ...changes().map((each) => `${each.name}=${each.get()}`)].join(":");
  // What the command line names comes first, until the player chooses something else.
  const commandLine = `${menu.variants[0].value} ${menu.usualDeck} ${menu.usualPlayers}`;
  const stored = JSON.parse(localStorage[memory] ?? "{}");
  const isOnOffer = stored.commandLine === commandLine && menu.variants.some(({ value }) => value === stored.variant);
  const start = isOnOffer ? stored : { deck: menu.usualDeck, players: menu.usualPlayers };
  let { players } = start;
  let variantName;
  let updated;

  async function update() {
    fields.about.textContent = changes().length ? "" : chosen().about;
    fields.houseRules.textContent = `Teams and house rules${changes().length ? ` (${changes().length} changed)` : ""}`;
    if (fields.keys.querySelector(":invalid")) return; // A number is half typed.
    const asked = { variant: variant(), deck: fields.deck.value };
    const rules = Object.fromEntries(controls.map((each) => [each.name, each.get()]));
    localStorage[memory] = JSON.stringify({ commandLine, variant: chosen().value, deck: asked.deck, players, rules });
    const seats = await ask("seats", asked);
    if (asked.variant !== variant() || asked.deck !== fields.deck.value) return;
    const nearest = seats.players.find((count) => count >= players) ?? seats.players.at(-1);
    fillSelect(fields.players, seats.players.map((count) => ({ value: count, label: count })), nearest);
    fields.noSeats.hidden = seats.players.length > 0;
    for (const each of controls) each.sentence.textContent = seats.sentences[each.name];
    variantName = seats.name;
    onChange();
  }

  function startUpdate() {
    updated = attempt(update)();
  }

  function setControls(rules) {
    for (const each of controls) each.set(rules[each.name] ?? chosen().rules[each.name]);
    startUpdate();
  }

  fillSelect(fields.variant, menu.variants, start.variant);
  fillSelect(fields.deck, menu.decks.map((size) => ({ value: size, label: `${size} cards` })), start.deck);
  fields.keys.append(...controls.toSorted((a, b) => (b.name === "teams") - (a.name === "teams")).map(({ element }) => element));
  fields.variant.onchange = () => setControls({});
  fields.players.onchange = () => {
    players = Number(fields.players.value);
    startUpdate();
  };
  fields.deck.onchange = fields.keys.oninput = startUpdate;
  fields.keys.addEventListener("invalid", () => (fields.houseRules.parentElement.open = true), true);
  setControls(start.rules ?? {});
  const read = () => ({ variant: variant(), name: variantName, deck: Number(fields.deck.value), players: Number(fields.players.value) || players });
  return { read, settled: () => updated };
}

function control({ name, title, min, max, oneOf, anyOf }) {
  const sentence = html("span", { class: "faint" });
  if (anyOf) {
    // A single card may always be led.
    const boxes = anyOf.map(({ value }, index) => html("input", { type: "checkbox", value, disabled: index === 0 }));
    const labels = anyOf.map(({ label }, index) => html("label", { class: "tick" }, boxes[index], label));
    const element = html("fieldset", { name }, html("legend", {}, `${title}, as patterns of any ranks`), ...labels, sentence);
    const get = () => boxes.filter((box) => box.checked).map((box) => box.value).join("/");
    const set = (value) => boxes.forEach((box) => (box.checked = value.split("/").includes(box.value)));
    return { name, element, sentence, get, set };
  }
  const field = oneOf ? html("select", { name }) : html("input", { name, type: "number", min, max, required: true });
  if (oneOf) fillSelect(field, oneOf);
  const element = html("div", {}, html("label", {}, title, field), sentence);
  return { name, element, sentence, get: () => field.value, set: (value) => (field.value = value) };
}
