// Asking the server, and telling the player when it is slow or refuses.

const waiting = document.getElementById("waiting");
const refusal = document.getElementById("refusal");
const PATIENCE = 400; // Milliseconds.
const COMPILING = "Compiling the players. This takes up to a minute, and only the first time.";
const GONE = "The server does not answer. Your games are saved: start durak serve again, and reload.";

const pending = new Set();
let isWatching = false;
let screen = new AbortController();

class Refusal extends Error {}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, Math.max(0, milliseconds)));

/** Drops the last screen's requests, so that the server drops its work. Returns the next screen's signal. */
export function leaveScreen() {
  screen.abort();
  screen = new AbortController();
  return screen.signal;
}

/** Sends an object, or a file. */
export async function ask(name, asked = {}) {
  const body = asked instanceof Blob ? asked : new Blob([JSON.stringify(asked)], { type: "application/json" });
  const { signal } = screen;
  const request = { began: Date.now() };
  const slow = setTimeout(watchTheServer, PATIENCE);
  pending.add(request);
  try {
    const response = await fetch(`/api/${name}`, { method: "POST", body, signal }).catch(() => null);
    const answer = await response?.json().catch(() => ({ error: response.statusText }));
    signal.throwIfAborted();
    if (!response?.ok) throw Object.assign(new Refusal(answer?.error ?? GONE), { line: answer?.line });
    return answer;
  } finally {
    clearTimeout(slow);
    pending.delete(request);
    if (!pending.size && waiting.textContent !== COMPILING) waiting.hidden = true;
  }
}

/** Shows a notice for as long as the server compiles, or a request is slow. */
export async function watchTheServer() {
  if (isWatching) return;
  isWatching = true;
  for (;;) {
    const { isCompiling } = await fetch("/api/status").then((response) => response.json(), () => ({}));
    const isSlow = [...pending].some(({ began }) => Date.now() - began >= PATIENCE);
    waiting.textContent = isCompiling ? COMPILING : "Thinking…";
    waiting.hidden = !isCompiling && !isSlow;
    if (waiting.hidden && !pending.size) break;
    await pause(PATIENCE);
  }
  isWatching = false;
}

/** Makes an event handler of an action, and shows any refusal that the action meets. */
export function attempt(action, show = ({ message }) => tell(message)) {
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    refusal.hidden = true;
    try {
      await action(event);
    } catch (error) {
      if (error instanceof Refusal) show(error);
      else if (error.name !== "AbortError") throw error;
    }
  };
}

export function tell(message) {
  refusal.textContent = message;
  refusal.hidden = false;
}

/** Asks for a new game, and goes to it. The screen takes no second click meanwhile. */
export async function startGame(root, name, asked) {
  if (root.inert) return;
  root.inert = true;
  try {
    location.hash = `play/${(await ask(name, asked)).game}`;
  } catch (error) {
    root.inert = false;
    throw error;
  }
}

refusal.onclick = () => (refusal.hidden = true);
