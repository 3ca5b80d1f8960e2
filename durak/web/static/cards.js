// Drawing a card from its code, such as 10H. Shapes are drawn in a square of 100.

import { svg } from "./dom.js";

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
export const SUITS = {
  C: {
    name: "clubs",
    shape: "M50 3a22 22 0 0 0-16 37A22 22 0 1 0 45 70c-1 13-5 21-13 28h36c-8-7-12-15-13-28a22 22 0 1 0 11-30A22 22 0 0 0 50 3z",
  },
  D: { name: "diamonds", shape: "M50 1Q67 28 89 50 67 72 50 99 33 72 11 50 33 28 50 1z" },
  H: { name: "hearts", shape: "M50 97C38 74 5 56 5 30 5 2 43-4 50 26 57-4 95 2 95 30 95 56 62 74 50 97z" },
  S: {
    name: "spades",
    shape: "M50 2C38 22 6 38 6 61c0 20 26 27 39 10-1 12-5 20-13 27h36c-8-7-12-15-13-27 13 17 39 10 39-10C94 38 62 22 50 2z",
  },
};
const COURT = {
  J: { name: "jack", emblem: "M14 22Q34 22 46 12V96C26 86 14 72 14 50zM86 22Q66 22 54 12V96C74 86 86 72 86 50z" },
  Q: { name: "queen", emblem: "M14 82 4 40Q26 66 34 52 44 38 50 20 56 38 66 52 74 66 96 40L86 82zM14 88h72v10H14zM50 2a8 8 0 1 0 .1 0z" },
  K: { name: "king", emblem: "M12 82 2 30 30 54 46 28V20H38V12H46V4h8v8h8v8H54v8L70 54 98 30 88 82zM12 88h76v10H12z" },
  A: { name: "ace" },
};

const STAR = "M50 2 62 37H99L69 59 80 95 50 73 20 95 31 59 1 37H38z";

const shapeAt = (shape, x, y, size, more = {}) =>
  svg("path", { d: shape, transform: `translate(${x} ${y}) scale(${size / 100})`, ...more });

export function nameOf(code) {
  const rank = code.slice(0, -1);
  return `${COURT[rank]?.name ?? rank} of ${SUITS[code.at(-1)].name}`;
}

export function face(code) {
  const [rank, suit] = [code.slice(0, -1), code.at(-1)];
  const { shape } = SUITS[suit];
  const emblem = COURT[rank]?.emblem;
  const narrow = rank === "10" ? { textLength: 36, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "svg",
    { viewBox: "0 0 100 140", class: `card suit-${suit}`, role: "img", "aria-label": nameOf(code), "data-card": code },
    svg("text", { x: 22, y: 36, ...narrow }, rank),
    shapeAt(shape, 9, 43, 26),
    ...(emblem ? [shapeAt(emblem, 43, 40, 44, { class: "emblem" }), shapeAt(shape, 44, 88, 42)] : [shapeAt(shape, 36, 74, 56)]),
  );
}

export function markAsTrump(card) {
  card.classList.add("trump");
  card.ariaLabel += ", a trump";
  card.append(shapeAt(STAR, 7, 102, 30, { class: "emblem" }));
}

export function back() {
  return svg("svg", { viewBox: "0 0 100 140", class: "card back", "aria-hidden": true });
}

export function suitSign(suit) {
  const attributes = { viewBox: "0 0 100 100", class: `sign suit-${suit}`, role: "img", "aria-label": SUITS[suit].name };
  return svg("svg", attributes, shapeAt(SUITS[suit].shape, 0, 0, 100));
}
