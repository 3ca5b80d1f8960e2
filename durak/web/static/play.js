// The Play screen. The server says what the picked cards allow, and plays the opponents.
// Each request names the position on the page, and each answer brings the page up to date.

import { face } from "./cards.js";
import { html, onKeys, place } from "./dom.js";
import { ask, attempt, pause, startGame, tell } from "./server.js";
import { drawTable } from "./table.js";

const TIME_TO_LOOK = 900; // Milliseconds for which a scene stays before the next.
const TIME_TO_SEE = 500; // Until a new position takes a move. A double tap is over by then.
const STALE = "This game has gone on elsewhere, so nothing was played. Here it is as it stands.";

export async function showPlay({ root, game, signal }) {
  const news = await ask("game", { game });
  await new PlayScreen(root, game, signal).follow(news);
}

class PlayScreen {
  news; // The server's last word on the game.
  offer = null; // What the picked cards allow, while it is the player's turn.
  shown = { at: 0, isMine: false }; // Of the scene on the table.
  seenMark = null; // Of the position, once the player has had time to see it.
  seeing; // The timer for that.
  isFollowing = false; // Whether moves are still being shown.
  isHinting = false; // A hint replaces the picked cards, so no tap may wait for it.
  actions = Promise.resolve();
  usesKeys = false;

  constructor(root, game, signal) {
    const parts = place("play", root);
    Object.assign(this, { root, parts, game, signal });
    parts.hint.onclick = () => this.inThisPosition(() => this.hint());
    parts.undo.onclick = () => this.onceSeen(() => this.act("undo"));
    parts.quick.checked = localStorage.quick === "true";
    parts.quick.onchange = () => (localStorage.quick = parts.quick.checked);
    const enter = (event) => this.enter(event);
    onKeys(
      {
        ArrowLeft: () => this.moveFocus(-1),
        ArrowRight: () => this.moveFocus(1),
        Enter: enter,
        NumpadEnter: enter,
        Escape: () => this.inThisPosition(() => this.pick([])),
        KeyT: ({ repeat }) => repeat || this.onceSeen(() => this.play(this.offer?.withoutCards[0])),
        KeyH: () => parts.hint.click(),
        KeyU: ({ repeat }) => repeat || parts.undo.click(),
      },
      signal,
    );
    addEventListener("focus", () => this.inThisPosition(() => this.catchUp()), { signal });
  }

  /** A quick player's next tap waits for the answer to his last, but is dropped if the game moves on. */
  inThisPosition(action) {
    const { mark } = this.news;
    if (this.isFollowing || this.isHinting) return;
    this.actions = this.actions.then(() => this.news.mark === mark && attempt(action)());
  }

  /** For whatever changes the game. */
  onceSeen(action) {
    const { seenMark } = this;
    if (seenMark === this.news.mark) this.inThisPosition(() => this.seenMark === seenMark && action());
  }

  ask(name, more) {
    return ask(name, { game: this.game, mark: this.news.mark, ...more });
  }

  async act(name, more) {
    const news = await this.ask(name, more);
    if (news.wasStale) tell(STALE);
    if (news.mark !== this.news.mark) await this.follow(news);
    else this.setOffer(news.offer);
  }

  /** Keeps the picked cards, unless another tab has moved or the opponents have yet to. */
  async catchUp() {
    const news = await this.ask("game");
    if (news.mark !== this.news.mark || !(this.offer || news.isOver)) await this.follow(news);
  }

  /** The buttons take no move until the player has had time to see them. */
  waitUntilSeen() {
    clearTimeout(this.seeing);
    this.seenMark = null;
    this.enableButtons();
    this.seeing = setTimeout(() => {
      this.seenMark = this.news.mark;
      this.enableButtons();
    }, TIME_TO_SEE);
  }

  /** Shows what has happened, and goes on until it is the player's turn or the game is over. */
  async follow(news) {
    Object.assign(this, { isFollowing: true, seenMark: null });
    clearTimeout(this.seeing);
    try {
      while (news && !this.signal.aborted) {
        this.news = news;
        this.setOffer(null);
        if (news.afresh) this.startAfresh(news.afresh);
        // The opponents think while the last move is drawn.
        const reply = news.offer || news.isOver ? null : this.ask("reply");
        [news] = await Promise.all([reply, this.showAll(news.scenes)]);
      }
    } finally {
      this.isFollowing = false;
      this.setOffer(this.news.offer);
      this.waitUntilSeen();
    }
    if (this.news.isOver) this.showTheEnd();
    if (this.usesKeys) this.moveFocus(0);
  }

  startAfresh({ title, rules, log }) {
    this.parts.title.textContent = title;
    this.parts.rules.replaceChildren(...rules.map((rule) => html("li", {}, rule)));
    this.parts.log.replaceChildren();
    this.log(log);
    this.shown.at = 0;
  }

  async showAll(scenes) {
    for (const scene of scenes) await this.show(scene);
  }

  async show(scene) {
    const isMine = scene.mover === 0;
    const isAnAnswer = this.shown.isMine && scene.mover !== null;
    if (!(isMine || isAnAnswer || this.parts.quick.checked)) await pause(this.shown.at + TIME_TO_LOOK - Date.now());
    const tap = (code) => this.inThisPosition(() => this.toggle(code));
    drawTable(this.parts.table, scene, (code) => html("button", { value: code, onclick: () => tap(code) }, face(code)));
    this.parts.told.textContent = [scene.lastMove, ...(scene.isOver ? [] : scene.told)].join(" ");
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

  setOffer(offer) {
    this.offer = offer;
    for (const card of this.hand) {
      card.ariaPressed = Boolean(offer?.picked.includes(card.value));
      card.className = !offer ? "" : card.value in offer.whyNot ? "unplayable" : "playable";
    }
    const button = (kind) => (move) => {
      // The button is out of date if a tap on a card was still on its way.
      const play = () => this.offer === offer && this.play(move);
      // Enter on a hint is meant for it, but a tap may have been aimed at the button before.
      const onclick = ({ detail: taps }) => (move.isAdvised && !taps ? this.inThisPosition(play) : this.onceSeen(play));
      return html("button", { class: `${kind} ${move.isAdvised ? "advised" : ""}`, onclick }, move.words);
    };
    this.parts.moves.replaceChildren(...(offer?.moves ?? []).map(button("main")), ...(offer?.withoutCards ?? []).map(button("")));
    this.parts.prompt.textContent = offer?.prompt ?? "";
    this.enableButtons();
  }

  enableButtons() {
    const { moves, hint, undo } = this.parts;
    for (const button of [...moves.children, undo]) button.ariaDisabled = this.seenMark !== this.news.mark;
    hint.disabled = !this.offer;
    undo.disabled = this.isFollowing || !this.news.canUndo;
  }

  showTheEnd() {
    const choice = (kind, words, action) => html("button", { class: kind, onclick: () => this.onceSeen(action) }, words);
    this.parts.prompt.textContent = this.shown.told.at(-1);
    this.parts.moves.replaceChildren(
      choice("main", "Review", () => (location.hash = `review/${this.game}`)),
      choice("", "Play again", () => startGame(this.root, "deal_again", { game: this.game })),
    );
    this.enableButtons();
  }

  /** A dimmed card says why. If it only does not go with those that are picked, it starts a new pick. */
  async toggle(code) {
    if (!this.offer) return;
    const { picked, usable, whyNot } = this.offer;
    const { mark } = this.news;
    if (picked.includes(code)) await this.pick(picked.filter((other) => other !== code));
    else if (usable.includes(code)) await this.pick(code in whyNot ? [code] : [...picked, code]);
    if (code in whyNot && this.news.mark === mark && !this.offer.picked.includes(code)) this.parts.prompt.textContent = whyNot[code];
  }

  async pick(cards) {
    if (this.offer) await this.act("pick", { cards: cards.join(" ") });
  }

  async play(move) {
    if (move) await this.act("move", { choice: move.choice });
  }

  async hint() {
    if (!this.offer) return;
    this.isHinting = true;
    this.parts.prompt.textContent = "Thinking about a hint…";
    await this.act("hint").finally(() => (this.isHinting = false));
    this.waitUntilSeen();
    this.parts.moves.querySelector(".advised")?.focus({ preventScroll: true });
  }

  moveFocus(step) {
    const cards = this.hand.filter((card) => this.offer?.usable.includes(card.value));
    const place = cards.indexOf(document.activeElement);
    this.usesKeys = true;
    cards.at(place < 0 ? Math.min(step, 0) : (place + step) % cards.length)?.focus({ preventScroll: true });
  }

  /** Plays the picked cards, or else the card in focus. Other buttons keep their own Enter. */
  enter(event) {
    const card = event.target.closest(".hand button");
    if (!event.repeat && !card && event.target.matches("a, button, summary")) return;
    event.preventDefault();
    if (event.repeat || !this.offer) return;
    this.onceSeen(async () => {
      const { mark } = this.news;
      if (card && !this.offer.picked.length) await this.toggle(card.value);
      if (this.news.mark !== mark) return;
      const { moves, withoutCards } = this.offer;
      const advised = [...moves, ...withoutCards].find(({ isAdvised }) => isAdvised);
      if (advised || moves.length < 2) return this.play(advised ?? moves[0]);
      this.parts.prompt.textContent = "These cards make more than one move. Choose which.";
      this.parts.moves.firstChild.focus();
      this.waitUntilSeen();
    });
  }
}
