// Shows the screen that the address names, such as #play/3, so a reload comes back to it.

import { showAdvise } from "./advise.js";
import { html } from "./dom.js";
import { showLobby, showRecords } from "./lobby.js";
import { showPlay } from "./play.js";
import { showReview } from "./review.js";
import { ask, attempt, leaveScreen, watchTheServer } from "./server.js";

let menu;

async function showScreen() {
  const signal = leaveScreen();
  const [name, game] = location.hash.slice(1).split("/");
  const tab = ["review", "advise"].includes(name) ? name : "play";
  const root = html("div");
  document.querySelector("main").replaceChildren(root);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.dataset.screen === tab ? "page" : null;
  menu ??= await ask("choices");
  const [showList, showGame] = { play: [showLobby, showPlay], review: [showRecords, showReview], advise: [showAdvise, showAdvise] }[tab];
  try {
    await (game ? showGame : showList)({ root, menu, game, signal });
  } catch (error) {
    if (signal.aborted || root.children.length) throw error;
    history.replaceState(null, "", `#${tab}`); // A game that does not open leads back to the list.
    await showList({ root, menu, signal });
    throw error;
  }
}

addEventListener("hashchange", attempt(showScreen));
attempt(showScreen)();
watchTheServer();
