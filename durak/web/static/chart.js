// The chart of a player's chance of losing through a game.

import { svg } from "./dom.js";

const [WIDTH, HEIGHT] = [340, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, WIDTH - 10, 10, HEIGHT - 22];

/** Returns a function that moves the chart's cursor to a scene. */
export function drawChart(parent, { scenes, chances, mistakes, fairShare }, goTo) {
  const last = Math.max(1, scenes.length - 1);
  const x = (scene) => LEFT + ((RIGHT - LEFT) * scene) / last;
  const y = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const level = (chance, kind) => svg("line", { class: kind, x1: LEFT, x2: RIGHT, y1: y(chance), y2: y(chance) });
  const points = chances.map(({ scene, chance }) => `${x(scene)},${y(chance)}`).join(" ");
  const floor = (place) => `${x(chances.at(place)?.scene ?? 0)},${BOTTOM}`;
  const cursor = svg("line", { class: "cursor", y1: TOP, y2: BOTTOM });

  const dot = ({ scene, bout }) => {
    const { chance } = chances.find((point) => point.scene === scene);
    const click = (event) => (event.stopPropagation(), goTo(scene));
    return svg("circle", { cx: x(scene), cy: y(chance), r: 5, onclick: click }, svg("title", {}, `A mistake in bout ${bout}`));
  };
  const clickAnywhere = (event) => {
    const box = chart.getBoundingClientRect();
    const across = ((event.clientX - box.x) / box.width) * WIDTH;
    goTo(Math.round(((across - LEFT) / (RIGHT - LEFT)) * last));
  };
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "chart", role: "img", "aria-label": "Your chance of losing", onclick: clickAnywhere },
    level(0, "grid"),
    level(1, "grid"),
    level(fairShare, "fair"),
    ...[0, fairShare, 1].map((chance) => svg("text", { x: LEFT - 6, y: y(chance) + 4, class: "end" }, `${Math.round(chance * 100)}%`)),
    svg("text", { x: LEFT, y: HEIGHT - 5 }, "bout 1"),
    svg("text", { x: RIGHT, y: HEIGHT - 5, class: "end" }, `bout ${scenes.at(-1).bout}`),
    svg("polygon", { points: `${floor(0)} ${points} ${floor(-1)}` }),
    svg("polyline", { points }),
    cursor,
    ...mistakes.map(dot),
  );
  parent.append(chart);
  return (scene) => ["x1", "x2"].forEach((end) => cursor.setAttribute(end, x(scene)));
}
