// A bot in JavaScript. Try it with: durak duel "exec:node examples/bot.js" pairs
const readline = require("node:readline");

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

// What it gains by playing a card: low ones are worth shedding, and trumps are worth keeping.
function gain(card, view) {
  if (view.stock_size === 0) return 30 - RANKS.indexOf(card.slice(0, -1));
  return 10 - RANKS.indexOf(card.slice(0, -1)) - (view.trumps.includes(card) ? 11 : 0);
}

// A defence lists the beaten cards too, and the empty move takes or declines.
function score(move, decision, view) {
  if (move.length === 0 && decision === "defend") return -12;
  const own = move.filter((card) => view.hand.includes(card));
  return own.reduce((total, card) => total + gain(card, view), 0);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { type, decision, view, legal } = JSON.parse(line);
  if (type !== "move") return;
  let best = legal[0];
  for (const move of legal) {
    if (score(move, decision, view) > score(best, decision, view)) best = move;
  }
  console.log(JSON.stringify({ move: best }));
});
