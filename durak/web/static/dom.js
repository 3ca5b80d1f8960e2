// Building elements. Text only ever goes in as text, so nobody's words become markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Appends a copy of a template of index.html, and returns its parts by name. */
export function place(template, parent) {
  const copy = document.getElementById(template).content.cloneNode(true);
  const parts = [...copy.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
  parent.append(copy);
  return Object.fromEntries(parts);
}

export function fillSelect(select, choices, chosen) {
  select.replaceChildren(...choices.map(({ value, label }) => new Option(label, value)));
  if (choices.some(({ value }) => `${value}` === `${chosen}`)) select.value = chosen;
}

export function range(from, to) {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, place) => from + place);
}

/** Calls the action that has a key's code, unless the key is meant for a field or the browser. */
export function onKeys(actions, signal) {
  const pressed = (event) => {
    const isTyping = event.target.matches("input:not([type=checkbox]), select, textarea");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    actions[event.code]?.(event);
  };
  addEventListener("keydown", pressed, { signal });
}
