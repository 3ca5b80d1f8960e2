// The fields that choose rules, a deck and a number of players.

import { fillSelect, place, range } from "./dom.js";

/** Returns a function that reads the fields, as the server wants them. */
export function placeRules(parent, menu) {
  const fields = place("rules", parent);
  const chosen = () => menu.variants[fields.variant.selectedIndex];
  fillSelect(fields.variant, menu.variants);
  fillSelect(fields.players, range(2, menu.mostPlayers).map((count) => ({ value: count, label: count })));
  fields.players.value = menu.usualPlayers;
  fields.deck.value = menu.usualDeck;

  fields.teams.onchange = () => {
    if (fields.teams.checked) fields.players.value = Math.max(fields.players.value, menu.fewestInTeams);
  };
  fields.variant.onchange = () => {
    fields.about.textContent = chosen().about;
    fields.teams.checked ||= chosen().teams;
    fields.teams.onchange();
  };
  fields.variant.onchange();

  return () => {
    const teams = fields.teams.checked === chosen().teams ? "" : `teams=${fields.teams.checked ? "yes" : "no"}`;
    return {
      variant: [chosen().value, teams, fields.changes.value.trim()].filter(Boolean).join(":"),
      name: chosen().label,
      players: Number(fields.players.value),
      deck: Number(fields.deck.value),
    };
  };
}
