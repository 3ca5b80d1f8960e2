// The Play screen. The server says what the picked cards allow, and plays the opponents.

import { face } from "./cards.js";
import { html, onKeys, place } from "./dom.js";
import { ask, attempt, pause } from "./server.js";
import { drawTable } from "./table.js";

const TIME_TO_LOOK = 900; // Milliseconds for which a scene stays before the next.

export async function showPlay({ root, game, signal }) {
  const whole = await ask("game", { game });
  await new PlayScreen(place("play", root), game, signal).start(whole);
}

class PlayScreen {
  news; // The server's last word on the game.
  offer = null; // What the picked cards allow, while it is the player's turn.
  picked = [];
  shown = { at: 0, isMine: false }; // Of the scene on the table.
  actions = Promise.resolve();
  usesKeys = false;

  constructor(parts, game, signal) {
    Object.assign(this, { parts, game, signal });
    parts.hint.onclick = () => this.inOrder(() => this.hint());
    parts.undo.onclick = () => this.inOrder(() => this.undo());
    parts.quick.checked = localStorage.quick === "true";
    parts.quick.onchange = () => (localStorage.quick = parts.quick.checked);
    const enter = (event) => this.enter(event);
    onKeys(
      {
        ArrowLeft: () => this.moveFocus(-1),
        ArrowRight: () => this.moveFocus(1),
        Enter: enter,
        NumpadEnter: enter,
        Escape: () => this.onMyTurn(() => this.pick([])),
        KeyT: () => this.onMyTurn(() => this.play(this.offer.withoutCards[0])),
        KeyH: () => parts.hint.click(),
        KeyU: () => parts.undo.click(),
      },
      signal,
    );
  }

  /** A quick player's next tap waits for the answer to his last. */
  inOrder(action) {
    this.actions = this.actions.then(attempt(action));
  }

  /** What is tapped while the others play, or twice in haste, must not become a later move. */
  onMyTurn(action) {
    const { mark } = this.news;
    if (this.offer) this.inOrder(() => this.offer && this.news.mark === mark && action());
  }

  ask(name, more) {
    return ask(name, { game: this.game, mark: this.news.mark, ...more });
  }

  async start(whole) {
    this.parts.title.textContent = whole.title;
    this.parts.rules.replaceChildren(...whole.rules.map((rule) => html("li", {}, rule)));
    this.parts.log.replaceChildren();
    this.log(whole.log);
    this.shown.at = 0;
    await this.follow(whole);
  }

  /** Shows what has happened, and goes on until it is the player's turn or the game is over. */
  async follow(news) {
    this.setOffer(null, []);
    try {
      while (news && !this.signal.aborted) {
        this.news = news;
        // The opponents think while the last move is drawn.
        const reply = news.offer || news.isOver ? null : this.ask("reply");
        [news] = await Promise.all([reply, this.showAll(news.scenes)]);
      }
    } finally {
      this.setOffer(this.news.offer, []);
      this.parts.undo.disabled = !this.news.canUndo;
    }
    if (this.news.isOver) this.showTheEnd();
    if (this.usesKeys) this.moveFocus(0);
  }

  async showAll(scenes) {
    for (const scene of scenes) await this.show(scene);
  }

  async show(scene) {
    const isMine = scene.mover === 0;
    const isAnAnswer = this.shown.isMine && scene.mover !== null;
    if (!(isMine || isAnAnswer || this.parts.quick.checked)) await pause(this.shown.at + TIME_TO_LOOK - Date.now());
    const tap = (code) => this.onMyTurn(() => this.toggle(code));
    drawTable(this.parts.table, scene, (code) => html("button", { value: code, onclick: () => tap(code) }, face(code)));
    this.parts.prompt.textContent = scene.told.join(" ");
    this.log(scene.told);
    this.shown = { at: Date.now(), isMine, told: scene.told };
  }

  log(sentences) {
    const { log } = this.parts;
    log.append(...sentences.map((sentence) => html("li", {}, sentence)));
    log.scrollTop = log.scrollHeight;
  }

  get hand() {
    return [...this.parts.table.querySelectorAll(".hand button")];
  }

  setOffer(offer, picked) {
    Object.assign(this, { offer, picked });
    for (const card of this.hand) {
      card.ariaPressed = picked.includes(card.value);
      card.className = !offer ? "" : offer.playable.includes(card.value) ? "playable" : "unplayable";
    }
    const button = (kind) => (move) =>
      html("button", { class: kind, onclick: () => this.onMyTurn(() => this.play(move)) }, move.words);
    this.parts.moves.replaceChildren(...(offer?.moves ?? []).map(button("main")), ...(offer?.withoutCards ?? []).map(button("")));
    this.parts.hint.disabled = !offer;
    this.parts.undo.disabled = !offer || !this.news.canUndo;
    if (!offer) return;
    const isIncomplete = picked.length && !offer.moves.length;
    this.parts.prompt.textContent = isIncomplete ? "Pick more of the marked cards." : offer.prompt;
  }

  showTheEnd() {
    this.parts.prompt.textContent = this.shown.told.at(-1);
    this.parts.moves.replaceChildren(
      html("a", { class: "button main", href: `#review/${this.game}` }, "Review"),
      html("button", { onclick: () => this.inOrder(() => this.playAgain()) }, "Play again"),
    );
  }

  /** A card that does not go with those already picked starts a new pick. */
  async toggle(code) {
    if (this.picked.includes(code)) await this.pick(this.picked.filter((other) => other !== code));
    else if (this.offer.playable.includes(code)) await this.pick([...this.picked, code]);
    else if (this.news.offer.playable.includes(code)) await this.pick([code]);
  }

  async pick(cards) {
    this.setOffer(await this.ask("pick", { cards: cards.join(" ") }), cards);
  }

  async play(move) {
    if (move) await this.follow(await this.ask("move", { choice: move.choice }));
  }

  async hint() {
    if (!this.offer) return;
    const { cards, words } = await this.ask("hint");
    await this.pick(cards);
    this.parts.prompt.textContent = words;
    if (document.activeElement === this.parts.hint) this.parts.moves.firstChild.focus();
  }

  async undo() {
    await this.start(await this.ask("undo"));
  }

  async playAgain() {
    location.hash = `play/${(await this.ask("deal_again")).game}`;
  }

  moveFocus(step) {
    const cards = this.hand.filter((card) => this.news.offer?.playable.includes(card.value));
    const place = cards.indexOf(document.activeElement);
    this.usesKeys = true;
    cards.at(place < 0 ? Math.min(step, 0) : (place + step) % cards.length)?.focus({ preventScroll: true });
  }

  /** Plays the picked cards, or else the card in focus. Other buttons keep their own Enter. */
  enter(event) {
    const card = event.target.closest(".hand button");
    if (!card && event.target.matches("a, button, summary")) return;
    event.preventDefault();
    this.onMyTurn(async () => {
      if (card && !this.picked.length) await this.toggle(card.value);
      await this.play(this.offer.moves[0]);
    });
  }
}
