// Shows the screen that the address names, such as #play/3, so a reload comes back to it.

import { showAdvise } from "./advise.js";
import { html } from "./dom.js";
import { showLobby, showRecords } from "./lobby.js";
import { showPlay } from "./play.js";
import { showReview } from "./review.js";
import { ask, attempt, watchTheServer } from "./server.js";

let menu;
let leaving = new AbortController();

async function showScreen() {
  leaving.abort();
  leaving = new AbortController();
  const [name, game] = location.hash.slice(1).split("/");
  const tab = ["review", "advise"].includes(name) ? name : "play";
  const root = html("div");
  const { signal } = leaving;
  document.querySelector("main").replaceChildren(root);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.screen === tab ? "page" : null;
    if (link.dataset.screen === "play" && tab === "play") link.hash = game ? `play/${game}` : "play";
  }
  menu ??= await ask("choices");
  const screens = {
    play: game ? showPlay : showLobby,
    review: game ? showReview : showRecords,
    advise: showAdvise,
  };
  await screens[tab]({ root, menu, game, signal });
}

addEventListener("hashchange", attempt(showScreen));
attempt(showScreen)();
watchTheServer();
