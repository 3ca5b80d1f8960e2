// Drawing a scene: the other players, the stock, the bout and the player's own hand.

import { SUITS, back, face, markAsTrump, suitSign } from "./cards.js";
import { html, range } from "./dom.js";

const FLIGHT = { duration: 220, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** `holder` wraps each card of the player's hand. */
export function drawTable(parent, scene, holder = (code) => html("span", {}, face(code))) {
  const before = placesOfCards(parent);
  const [me, ...others] = scene.seats;
  const pairs = scene.table.map((pair) => html("div", { class: "pair" }, ...pair.filter(Boolean).map(face)));
  parent.replaceChildren(
    html(
      "div",
      { class: "felt table", "data-players": scene.seats.length },
      html("div", { class: "others" }, ...others.map(otherSeat)),
      html("div", { class: "middle" }, stock(scene), html("div", { class: "bout" }, ...pairs), discards(scene)),
      html("div", { class: "me" }, spread("hand", me.cards.map(holder)), nameplate(me)),
    ),
  );
  parent.querySelectorAll(`.card.suit-${scene.trumps}`).forEach(markAsTrump);
  if (before.size && !stillness.matches) flyIn(parent, scene, before);
}

function spread(kind, cards) {
  const element = html("div", { class: `spread ${kind}` }, ...cards);
  element.style.setProperty("--count", cards.length);
  return element;
}

function nameplate({ name, place, role, isPartner }, ...more) {
  const tags = [isPartner && "partner", place, role].filter(Boolean);
  return html("p", { class: "nameplate" }, html("b", {}, name), ...more, ...tags.map((tag) => html("span", { class: `tag ${tag}` }, tag)));
}

function otherSeat(seat) {
  const backs = range(1, seat.hidden).map(() => html("span", { class: "hidden" }, back()));
  const known = seat.cards.map((code) => html("span", {}, face(code)));
  const held = seat.hidden + seat.cards.length;
  const count = held ? [html("span", { class: "count", title: "Cards held" }, held)] : [];
  return html("div", { class: "seat" }, nameplate(seat, ...count), spread("held", [...backs, ...known]));
}

function stock({ stock, turnUp, trumps, isLastFaceDown }) {
  const bottom = turnUp ? face(turnUp) : trumps ? suitSign(trumps) : html("span");
  const cards = [bottom, ...(stock > (turnUp ? 1 : 0) ? [back()] : [])];
  const suit = trumps ? `Trumps: ${SUITS[trumps].name}` : "No trumps";
  const left = stock ? `${stock} to draw${isLastFaceDown ? ", then new trumps" : ""}` : "";
  return pile("stock", cards, html("b", {}, suit), left);
}

function discards({ discards }) {
  return pile("discards", range(1, Math.min(discards, 3)).map(back), discards ? `${discards} gone` : "");
}

function pile(kind, cards, ...captions) {
  return html("div", { class: `pile ${kind}` }, html("div", {}, ...cards), ...captions.map((words) => html("p", {}, words)));
}

function placesOfCards(parent) {
  const cards = [...parent.querySelectorAll("[data-card]")];
  return new Map(cards.map((card) => [card.dataset.card, card.getBoundingClientRect()]));
}

/** A card that was not in sight comes from the mover's hand, or else from the stock. */
function flyIn(parent, scene, before) {
  const source = parent.querySelectorAll(".held")[scene.mover - 1] ?? parent.querySelector(".stock");
  const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  for (const card of parent.querySelectorAll("[data-card]")) {
    const [fromX, fromY] = middle(before.get(card.dataset.card) ?? source.getBoundingClientRect());
    const [toX, toY] = middle(card.getBoundingClientRect());
    card.animate({ translate: [`${fromX - toX}px ${fromY - toY}px`, "0 0"] }, FLIGHT);
  }
}
